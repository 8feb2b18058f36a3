//! The CSV row of a decided game, built by hand.
//!
//! Many games take less time to decide than serde takes to write their rows. The benchmark
//! `deciders` compares the two, and docs/performance.md has its figure.

use std::sync::Arc;

use super::entry::Place;
use super::row::{BriefVerdict, push_record};
use crate::engine::decide::Outcome;
use crate::engine::game::{Colour, Game, Rules};
use crate::formats::text::spreadsheet_text;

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
        verdict: BriefVerdict,
    ) {
        if self.source.as_ref().is_none_or(|last| *last != place.source) {
            self.source = Some(Arc::clone(&place.source));
            self.source_cell.clear();
            push_record(&mut self.source_cell, (spreadsheet_text(&place.source), ""));
            self.source_cell.pop();
        }
        out.extend_from_slice(&self.source_cell);
        push_number(out, place.index);
        out.extend_from_slice(if rules == Rules::P17780 { b"17780," } else { b"17837," });
        let board = game.board();
        let [red, blue] = [Colour::Red, Colour::Blue].map(|colour| board.count(colour));
        for count in [board.size(), game.piece_count(), red, blue] {
            push_number(out, count);
        }
        match verdict.outcome {
            Outcome::Ends { turn } => {
                out.extend_from_slice(b"ends,");
                push_number(out, turn);
                push_number(out, verdict.outcome.judge_answer().unwrap_or(-1));
                out.extend_from_slice(b",,");
            }
            Outcome::Loops { tail, period } => {
                out.extend_from_slice(b"loops,,-1,");
                push_number(out, tail);
                push_number(out, period);
            }
            Outcome::Undecided => out.extend_from_slice(b"undecided,,,,,,,"),
        }
        if let Some((method, proved_at)) = verdict.proof {
            out.extend_from_slice(method.name().as_bytes());
            out.push(b',');
            push_number(out, proved_at);
        }
        game.push_code(out);
        out.extend_from_slice(b",\n");
    }
}

/// The cell of each number below 1000 with its comma, and its length.
static SMALL_CELLS: [([u8; 4], u8); 1000] = {
    let mut cells = [([b'0', b',', 0, 0], 2); 1000];
    let mut number = 1;
    while number < 1000 {
        let (mut cell, len) = if number < 10 { ([0; 4], 1) } else { cells[number / 10] };
        (cell[len as usize - 1], cell[len as usize]) = (b'0' + (number % 10) as u8, b',');
        cells[number] = (cell, len + 1);
        number += 1;
    }
    cells
};

/// Writes a cell with its comma.
#[inline(always)]
fn push_number<N: itoa::Integer + TryInto<usize>>(out: &mut Vec<u8>, number: N) {
    if let Some((cell, len)) = number.try_into().ok().and_then(|small| SMALL_CELLS.get(small)) {
        // Copying a fixed length takes no call and no branch.
        let end = out.len() + usize::from(*len);
        out.extend_from_slice(cell);
        out.truncate(end);
    } else {
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        out.push(b',');
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::decide::Method;
    use crate::engine::game::arbitrary::{any_game, any_rules, seeded};
    use crate::jobs::batch::Row;

    fn any_number() -> impl Strategy<Value = u64> {
        (any::<u64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)
    }

    fn any_finding() -> impl Strategy<Value = BriefVerdict> {
        let ends = any_number().prop_map(|turn| BriefVerdict {
            outcome: Outcome::Ends { turn },
            proof: Some((Method::Play, turn)),
        });
        let method = prop::sample::select(vec![Method::Hash, Method::Groups]);
        let loops = (any_number(), any::<u128>(), 0..128, method, any_number()).prop_map(
            |(tail, bits, shift, method, turn)| BriefVerdict {
                outcome: Outcome::Loops { tail, period: bits >> shift },
                proof: Some((method, turn)),
            },
        );
        prop_oneof![ends, loops, Just(BriefVerdict::UNDECIDED)]
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn the_fast_row_is_the_serde_row_which_reads_back(
            source in "[-=a,\"\n 가]{0,6}",
            index in any_number(),
            rules in any_rules(),
            game in any_game(),
            verdict in any_finding(),
        ) {
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            let place = Place::new(&source.into(), index);
            FastRowWriter::default().push(&mut fast, &place, rules, &game, verdict);
            let row = Row::decided(&place, rules, &game, verdict);
            row.push_csv(&mut plain);
            prop_assert_eq!(&serde_json::from_str::<Row>(&serde_json::to_string(&row)?)?, &row);
            prop_assert_eq!(String::from_utf8(fast), String::from_utf8(plain));
        }
    }
}
