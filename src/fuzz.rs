//! A seeded mutation fuzzer for tests. `STACKLOOP_FUZZ_SECONDS` makes each use run for that long.

use std::time::{Duration, Instant};

use crate::game::Rng;

const BYTES: &[u8] = b"0011223459 \n\n\r\t,;-:#/nkrludeq\"{}[].\0\xa0\xff";

/// The numbers of the rounds to run: `least` of them, and more while there is time.
pub(crate) fn rounds(least: u64) -> impl Iterator<Item = u64> {
    let seconds = std::env::var("STACKLOOP_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    (0..).take_while(move |&round| round < least || Instant::now() < deadline)
}

/// Checks at least `rounds` damaged samples. `words` are worth splicing into this kind of text.
pub(crate) fn fuzz(
    rounds: u64,
    words: &[&str],
    sample: impl Fn(&mut Rng) -> String,
    mut check: impl FnMut(&[u8]),
) {
    for round in self::rounds(rounds) {
        let mut rng = Rng::new(&[round]);
        let mut bytes = sample(&mut rng).into_bytes();
        for _ in 0..rng.within(&(1..=4)) {
            mutate(&mut bytes, words, &mut rng);
        }
        check(&bytes);
    }
}

fn mutate(bytes: &mut Vec<u8>, words: &[&str], rng: &mut Rng) {
    let start = rng.below(bytes.len() + 1);
    let end = bytes.len().min(start + rng.pick(&[0, 1, 1, 1, 2, 8, 40]));
    let new = match rng.below(6) {
        0 => Vec::new(),
        1 => bytes[start..end].repeat(2),
        2 => rng.pick(words).into(),
        3 => vec![rng.next_u64() as u8],
        _ => vec![rng.pick(BYTES)],
    };
    bytes.splice(start..end, new);
}
