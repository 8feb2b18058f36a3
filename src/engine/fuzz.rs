//! The target of the fuzzer for certificates, in `.ci/fuzz`. It panics if the checker is fooled.

use crate::engine::check::Certificates;
use crate::engine::decide::decide;

/// Whatever the checker accepts is true.
pub fn read_certificates(bytes: &[u8]) {
    let read =
        Certificates::new(bytes).map_while(Result::ok).flat_map(|(_, certificate)| certificate);
    for certificate in read.filter(|certificate| certificate.verify_within(10_000).is_ok()) {
        let (game, rules) = (certificate.game(), certificate.rules());
        let truth = decide(game, rules).certificate(game, rules).expect("the game is decided").0;
        let claims = &certificate.0;
        assert_eq!(
            (claims.end_turn, claims.tail, claims.period),
            (truth.end_turn, truth.tail, truth.period)
        );
    }
}
