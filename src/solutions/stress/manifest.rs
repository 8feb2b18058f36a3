//! The CSV that says what each test of a suite is for.

use std::io;

use super::suite::{Case, Suite};

impl Suite {
    pub(crate) const MANIFEST_HEADER: &str =
        "name,rules,n,k,judge_answer,outcome,end_turn,purpose,catches,covers,game\n";

    /// The manifest, with a row for each test.
    pub(crate) fn manifest(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::from(Self::MANIFEST_HEADER));
        for Case { name, purpose, covers, catches, sample } in &self.cases {
            let game = &sample.game;
            writer.serialize((
                (name, self.rules, game.board().size(), game.piece_count()),
                (sample.answer(), sample.verdict.outcome().name(), sample.end_turn()),
                (purpose, catches.join(" "), covers.join(" "), game),
            ))?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
