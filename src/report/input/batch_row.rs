//! One row of a batch CSV.

use serde::Deserialize;

use crate::decide::{Outcome, decide};
use crate::format::sheet::{Sheet, SheetError, is_rounded};
use crate::game::{Game, JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE, Rules, Share};
use crate::report::results::Counts;
use crate::report::setting::{Boards, Setting};
use crate::tally::{Extreme, Tally};

/// Without any of the other columns, only the plots that need it are missing.
pub(super) const NEEDED_COLUMNS: &[&str] = &["rules", "outcome", "end_turn", "tail", "period"];
/// A spreadsheet keeps 15 digits, and writes zeros for the rest.
const FIRST_UNSAFE_NUMBER: u128 = 1_000_000_000_000_000;

/// The cells that every row has.
#[derive(Deserialize)]
pub(super) struct Row<'a> {
    pub(super) outcome: Word,
    pub(super) rules: Option<Rules>,
    pub(super) source: Option<&'a str>,
    pub(super) index: Option<&'a str>,
    pub(super) game: Option<&'a str>,
    pub(super) error: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Word {
    Ends,
    Loops,
    Undecided,
    Error,
}

#[derive(Deserialize)]
struct Ending {
    end_turn: u64,
}

#[derive(Deserialize)]
struct Tail<'a> {
    tail: u64,
    /// As it is written, which may be rounded.
    period: &'a str,
}

#[derive(Deserialize)]
struct Period {
    period: u128,
}

#[derive(Deserialize)]
struct Proof {
    method: Option<ProofKind>,
    proved_at: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ProofKind {
    Hash,
    Groups,
}

#[derive(Deserialize)]
struct Shape {
    n: Option<usize>,
    k: Option<usize>,
    red: Option<usize>,
    blue: Option<usize>,
}

impl Row<'_> {
    fn decode<R>(&self, sheet: &Sheet<R>) -> Result<Option<Game>, SheetError> {
        let decode = |code| Game::from_code(code).map_err(|why| sheet.bad_cell("game", why));
        self.game.map(decode).transpose()
    }

    /// Adds the outcome to a tally, and gives it as the counts of one game.
    pub(super) fn add_to<R>(
        &self,
        tally: &mut Tally,
        sheet: &Sheet<R>,
        rules: Rules,
        restored_periods: &mut u64,
    ) -> Result<Counts, SheetError> {
        let turn = |name, turn| match turn {
            0 => Err(sheet.bad_cell(name, "turns count from 1")),
            _ => Ok(turn),
        };
        // Few games can take a record, and only those are decoded.
        let offer = |extreme: &mut Extreme, value| {
            if extreme.is_within_reach(value)
                && let Some(game) = self.decode(sheet)?
            {
                extreme.offer(value, &game);
            }
            Ok::<_, SheetError>(())
        };
        let mut counts = Counts { games: 1, ..Counts::default() };
        match self.outcome {
            Word::Ends => {
                let end_turn = turn("end_turn", sheet.read::<Ending>()?.end_turn.into())?;
                tally.end_turns.add(end_turn, 1);
                offer(&mut tally.longest_game, end_turn)?;
                (counts.ends, counts.ends_late) = (1, (end_turn > JUDGE_TURN_LIMIT.into()).into());
            }
            Word::Loops => {
                let (tail, period) = self.loop_lengths(sheet, rules, restored_periods)?;
                tally.tails.add(tail.into(), 1);
                tally.periods.add(turn("period", period)?, 1);
                offer(&mut tally.longest_tail, tail.into())?;
                offer(&mut tally.longest_period, period)?;
                if let Proof { method: Some(kind), proved_at: Some(proved_at) } = sheet.read()? {
                    let proofs = match kind {
                        ProofKind::Hash => &mut tally.proved_by_hash,
                        ProofKind::Groups => &mut tally.proved_by_groups,
                    };
                    proofs.add(turn("proved_at", proved_at.into())?, 1);
                }
                counts.loops = 1;
            }
            Word::Undecided | Word::Error => tally.undecided += 1,
        }
        Ok(counts)
    }

    /// The tail and the exact period. A rounded period comes from playing the game again.
    fn loop_lengths<R>(
        &self,
        sheet: &Sheet<R>,
        rules: Rules,
        restored: &mut u64,
    ) -> Result<(u64, u128), SheetError> {
        let Tail { tail, period: text } = sheet.read()?;
        let written = sheet.read().map(|Period { period }| period);
        let is_suspect = match written {
            Ok(period) => period >= FIRST_UNSAFE_NUMBER,
            Err(_) => is_rounded(text),
        };
        let Some(game) = is_suspect.then(|| self.decode(sheet)).transpose()?.flatten() else {
            return Ok((tail, written?));
        };
        match decide(&game, rules).outcome() {
            Outcome::Loops { tail: true_tail, period } if true_tail == tail => {
                *restored += u64::from(written.ok() != Some(period));
                Ok((tail, period))
            }
            _ => Err(sheet.error("the row's game does not have the loop that the row gives it")),
        }
    }
}

/// The row's setting, and its shares of red and of blue cells in millionths.
pub(super) fn setting<R>(
    sheet: &Sheet<R>,
    boards: Boards,
) -> Result<(Setting, [u128; 2]), SheetError> {
    let Shape { n: Some(size), k: Some(pieces), red: Some(red), blue: Some(blue) } =
        sheet.read()?
    else {
        return Ok((Setting::unknown(boards), [0; 2]));
    };
    let require = |name, holds: bool, what| match holds {
        true => Ok(()),
        false => Err(sheet.bad_cell(name, format_args!("not {what}"))),
    };
    require("n", (1..=MAX_SIZE).contains(&size), "a board size")?;
    require("k", (1..=MAX_PIECES).contains(&pieces), "a piece count")?;
    let cells = size.pow(2);
    require("red", red <= cells, "a count of cells on this board")?;
    require("blue", blue <= cells - red, "a count of cells on this board")?;
    let shares = [red, blue].map(|count| (count * Share::WHOLE as usize / cells) as u128);
    Ok((Setting::counted(boards, size, pieces, [red, blue]), shares))
}
