//! The CSV row of a decided game, built by hand.

use std::sync::Arc;

use super::reader::Place;
use super::row::{Finding, push_record};
use crate::decide::Outcome;
use crate::format::text::spreadsheet_text;
use crate::game::{Colour, Game, Rules};

/// Writes the bytes that serde would, which a test holds it to.
#[derive(Default)]
pub(super) struct FastRowWriter {
    /// The source of the last row, and its cell with the comma after it.
    source: Option<Arc<str>>,
    source_cell: Vec<u8>,
}

impl FastRowWriter {
    #[inline]
    pub(super) fn push(
        &mut self,
        out: &mut Vec<u8>,
        place: &Place,
        rules: Rules,
        game: &Game,
        finding: Finding,
    ) {
        if self.source.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &place.source)) {
            self.source = Some(Arc::clone(&place.source));
            self.source_cell.clear();
            push_record(&mut self.source_cell, (spreadsheet_text(&place.source), ""));
            self.source_cell.pop();
        }
        out.extend_from_slice(&self.source_cell);
        let mut cells = Cells { bytes: [0; _], len: 0 };
        let (size, red, blue) = (
            game.board().size(),
            game.board().count(Colour::Red),
            game.board().count(Colour::Blue),
        );
        cells.number(place.index);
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
    use crate::batch::Row;
    use crate::decide::Method;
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
        fn the_fast_row_is_the_serde_row_which_reads_back(
            source in "[-=a,\"\n 가]{0,6}",
            index in any_number(),
            rules in any_rules(),
            game in any_game(),
            finding in any_finding(),
        ) {
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            let place = Place::new(&source.into(), index);
            FastRowWriter::default().push(&mut fast, &place, rules, &game, finding);
            let row = Row::decided(&place, rules, &game, finding);
            row.push_csv(&mut plain);
            prop_assert_eq!(&serde_json::from_str::<Row>(&serde_json::to_string(&row)?)?, &row);
            prop_assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
        }
    }
}
