//! A row of the batch CSV. Users store these, so columns are only ever added at the end.

use serde::Serialize;

use crate::decide::{Method, Outcome, Verdict};
use crate::format::text::spreadsheet_text;
use crate::game::{Colour, Game, Rules};

pub(super) const HEADER: &str = "source,index,rules,n,k,red,blue,outcome,end_turn,judge_answer,\
                                 tail,period,method,proved_at,game,error\n";

/// What a row needs of a [`Verdict`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub(super) outcome: Outcome,
    proof: Option<(Method, u64)>,
}

impl Finding {
    pub(super) const UNDECIDED: Self = Self { outcome: Outcome::Undecided, proof: None };
}

impl From<&Verdict> for Finding {
    fn from(verdict: &Verdict) -> Self {
        Self { outcome: verdict.outcome(), proof: verdict.method().zip(verdict.proved_at()) }
    }
}

/// One game under one rule set, for CSV or JSON.
#[derive(Serialize)]
pub(crate) struct Row<'a> {
    source: &'a str,
    index: u64,
    rules: Rules,
    n: Option<usize>,
    k: Option<usize>,
    red: Option<usize>,
    blue: Option<usize>,
    outcome: &'static str,
    end_turn: Option<u64>,
    judge_answer: Option<i64>,
    tail: Option<u64>,
    period: Option<u128>,
    method: Option<&'static str>,
    proved_at: Option<u64>,
    game: Option<&'a Game>,
    error: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub(crate) fn decided(
        source: &'a str,
        index: u64,
        rules: Rules,
        game: &'a Game,
        finding: Finding,
    ) -> Self {
        let (end_turn, tail, period) = match finding.outcome {
            Outcome::Ends { turn } => (Some(turn), None, None),
            Outcome::Loops { tail, period } => (None, Some(tail), Some(period)),
            Outcome::Undecided => (None, None, None),
        };
        Self {
            outcome: finding.outcome.name(),
            end_turn,
            judge_answer: finding.outcome.judge_answer(),
            tail,
            period,
            method: finding.proof.map(|(method, _)| method.name()),
            proved_at: finding.proof.map(|(_, turn)| turn),
            error: None,
            ..Self::failed(source, index, rules, Some(game), "")
        }
    }

    pub(super) fn failed(
        source: &'a str,
        index: u64,
        rules: Rules,
        game: Option<&'a Game>,
        error: &'a str,
    ) -> Self {
        Self {
            source,
            index,
            rules,
            n: game.map(|game| game.board().size()),
            k: game.map(Game::piece_count),
            red: game.map(|game| game.board().count(Colour::Red)),
            blue: game.map(|game| game.board().count(Colour::Blue)),
            outcome: "error",
            end_turn: None,
            judge_answer: None,
            tail: None,
            period: None,
            method: None,
            proved_at: None,
            game,
            error: Some(error),
        }
    }

    /// Appends the row as one line of CSV.
    pub(super) fn push_csv(self, out: &mut Vec<u8>) {
        let (source, error) = (spreadsheet_text(self.source), self.error.map(spreadsheet_text));
        push_record(out, Row { source: &source, error: error.as_deref(), ..self });
    }
}

fn push_record(out: &mut Vec<u8>, record: impl Serialize) {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(out);
    writer.serialize(record).expect("a flat record can be written to memory");
}

/// A source's name as the start of a row, with its comma.
pub(super) struct SourceCell(Vec<u8>);

impl SourceCell {
    pub(super) fn new(source: &str) -> Self {
        let mut cell = Vec::new();
        push_record(&mut cell, (spreadsheet_text(source), ""));
        cell.pop();
        Self(cell)
    }

    /// Appends what [`Row::decided`] and [`Row::push_csv`] would, several times faster.
    #[inline]
    pub(super) fn push_row(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        rules: Rules,
        game: &Game,
        finding: Finding,
    ) {
        out.extend_from_slice(&self.0);
        let mut cells = Cells { bytes: [0; _], len: 0 };
        let (size, red, blue) = (
            game.board().size(),
            game.board().count(Colour::Red),
            game.board().count(Colour::Blue),
        );
        cells.number(index);
        cells.text(if rules == Rules::P17780 { b"17780," } else { b"17837," });
        for number in [size, game.piece_count(), red, blue] {
            cells.number(number as u64);
        }
        match finding.outcome {
            Outcome::Ends { turn } => {
                cells.text(b"ends,");
                cells.number(turn);
                match finding.outcome.judge_answer() {
                    Some(-1) => cells.text(b"-1,"),
                    _ => cells.number(turn),
                }
                cells.text(b",,");
            }
            Outcome::Loops { tail, period } => {
                cells.text(b"loops,,-1,");
                cells.number(tail);
                match u64::try_from(period) {
                    Ok(period) => cells.number(period),
                    Err(_) => cells.long_number(period),
                }
            }
            Outcome::Undecided => cells.text(b"undecided,,,,,,,"),
        }
        if let Some((method, proved_at)) = finding.proof {
            cells.text(method.name().as_bytes());
            cells.text(b",");
            cells.number(proved_at);
        }
        out.extend_from_slice(&cells.bytes[..cells.len]);
        game.push_code(out);
        out.extend_from_slice(b",\n");
    }
}

/// The cells between `source` and `game`, each with its comma.
struct Cells {
    bytes: [u8; 160],
    len: usize,
}

impl Cells {
    #[inline(always)]
    fn text(&mut self, text: &[u8]) {
        self.bytes[self.len..][..text.len()].copy_from_slice(text);
        self.len += text.len();
    }

    /// Most numbers have under 8 digits, which are found all at once with no branch.
    #[inline(always)]
    fn number(&mut self, number: u64) {
        if number >= 10_000_000 {
            return self.long_number(number.into());
        }
        // Split 8 digits into halves, quarters and single digits, the first in the lowest byte.
        let halves = (number / 1000) | ((number % 1000 * 10) << 32);
        let hundreds = ((halves * 10_486) >> 20) & 0x0000_007f_0000_007f;
        let quarters = hundreds | ((halves - 100 * hundreds) << 16);
        let tens = ((quarters * 103) >> 10) & 0x000f_000f_000f_000f;
        let digits = tens | ((quarters - 10 * tens) << 8);
        let leading_zeros = (digits | 1 << 48).trailing_zeros() / 8;
        let text = (digits + u64::from_le_bytes(*b"0000000,")) >> (8 * leading_zeros);
        self.text(&text.to_le_bytes());
        self.len -= leading_zeros as usize;
    }

    fn long_number(&mut self, number: u128) {
        self.text(itoa::Buffer::new().format(number).as_bytes());
        self.text(b",");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::arbitrary::{any_game, any_rules, seeded};

    fn any_number() -> impl Strategy<Value = u64> {
        (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
    }

    fn any_finding() -> impl Strategy<Value = Finding> {
        let ends = any_number().prop_map(|turn| Finding {
            outcome: Outcome::Ends { turn },
            proof: Some((Method::Play, turn)),
        });
        let method = prop::sample::select(vec![Method::Hash, Method::Groups]);
        let loops = (any_number(), any::<u128>(), 0..128, method, any_number()).prop_map(
            |(tail, bits, shift, method, turn)| Finding {
                outcome: Outcome::Loops { tail, period: bits >> shift },
                proof: Some((method, turn)),
            },
        );
        prop_oneof![ends, loops, Just(Finding::UNDECIDED)]
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn the_fast_row_is_the_serde_row(
            source in "[-=a,\"\n 가]{0,6}",
            index in any_number(),
            rules in any_rules(),
            game in any_game(),
            finding in any_finding(),
        ) {
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            SourceCell::new(&source).push_row(&mut fast, index, rules, &game, finding);
            Row::decided(&source, index, rules, &game, finding).push_csv(&mut plain);
            prop_assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
        }
    }

    #[test]
    fn the_header_names_the_fields() {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(Row::failed("a", 1, Rules::P17780, None, "b")).unwrap();
        assert!(writer.into_inner().unwrap().starts_with(HEADER.as_bytes()));
    }
}
