//! The checker: confirms each claim of a certificate by replaying the game up to `proved_at`.

use num_integer::{gcd, lcm};

use super::claims::{Claims, GroupClaim};
use super::replay::{CellIndex, Placements, Replay, coordinates};

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// A claim is false.
    #[error("the claim `{claim}` is false: {reason}")]
    False {
        /// The certificate's key for the claim.
        claim: &'static str,
        /// What the checker found instead.
        reason: String,
    },
    /// The proof needs more turns than the checker was allowed.
    #[error(
        "the claim `proved_at` needs {proved_at} turns replayed, past the limit of {max_turns}"
    )]
    TooLong {
        /// The turn that the proof needs.
        proved_at: u64,
        /// The limit.
        max_turns: u64,
    },
}

/// Refutes `$claim`, for the reason given, unless `$holds`.
macro_rules! require {
    ($holds:expr, $claim:literal, $($reason:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(VerifyError::False { claim: $claim, reason: format!($($reason)+) });
        }
    };
}

/// Every replay is cut short once this gives true. The caller must then discard the result.
type Stop<'a> = &'a dyn Fn() -> bool;

pub(super) fn check(claims: &Claims, max_turns: u64, stop: Stop<'_>) -> Result<(), VerifyError> {
    let proved_at = claims.proved_at;
    if proved_at > max_turns {
        return Err(VerifyError::TooLong { proved_at, max_turns });
    }
    match (claims.outcome.as_str(), claims.end_turn, claims.tail, claims.period) {
        ("ends", Some(turn), None, None) if claims.groups.is_empty() => {
            check_end(claims, turn, stop)
        }
        ("loops", None, Some(tail), Some(period)) => check_loop(claims, tail, period, stop),
        _ => Err(VerifyError::False {
            claim: "outcome",
            reason: "it is neither `ends` with end_turn nor `loops` with tail, period and groups"
                .into(),
        }),
    }
}

fn check_end(claims: &Claims, end_turn: u64, stop: Stop<'_>) -> Result<(), VerifyError> {
    require!(end_turn >= 1, "end_turn", "turns count from 1");
    let mut replay = Replay::new(&claims.game, claims.rules);
    // The replay comes first, so that a wrong end turn is named rather than what follows from it.
    let replayed = end_turn.min(claims.proved_at);
    let ended = play(&mut replay, replayed, stop);
    require!(
        ended.is_none_or(|turn| turn == end_turn),
        "end_turn",
        "the game ends on turn {}",
        ended.unwrap_or(0)
    );
    require!(claims.proved_at == end_turn, "proved_at", "it differs from end_turn, {end_turn}");
    require!(ended.is_some(), "end_turn", "the game is still going after turn {end_turn}");

    let answer = if end_turn <= 1000 { end_turn as i64 } else { -1 };
    require!(claims.judge_answer == answer, "judge_answer", "the judge expects {answer}");
    require!(claims.method == "play", "method", "an ending is shown by `play`");
    Ok(())
}

fn check_loop(claims: &Claims, tail: u64, period: u128, stop: Stop<'_>) -> Result<(), VerifyError> {
    let (groups, piece_count) = (&claims.groups, claims.game.piece_count());
    let mut numbers: Vec<usize> = groups.iter().flat_map(|group| &group.pieces).copied().collect();
    numbers.sort_unstable();
    require!(numbers.into_iter().eq(1..=piece_count), "groups", "they do not hold each piece once");
    let is_proper = |group: &GroupClaim| !group.pieces.is_empty() && group.period > 0;
    require!(groups.iter().all(is_proper), "groups", "one has no pieces, or a period of 0");

    let longest = groups.iter().map(|group| group.period).max().unwrap_or(0);
    require!(
        tail.checked_add(longest) == Some(claims.proved_at),
        "proved_at",
        "it is not the tail, {tail}, plus the longest period of a group, {longest}"
    );

    let mut replay = Replay::new(&claims.game, claims.rules);
    let ended = play(&mut replay, tail.saturating_sub(1), stop);
    let before_tail = replay.placements;
    let ended = ended.or_else(|| (tail > 0 && replay.turn_ends_game(|_| ())).then_some(tail));
    require!(ended.is_none(), "outcome", "the game ends on turn {}", ended.unwrap_or(0));

    let pairs = || (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let cells_of = |group: &GroupClaim| {
        group.pieces.iter().map(|number| replay.placements[number - 1].cell).collect()
    };
    let mut cells: Vec<CellSet> = groups.iter().map(cells_of).collect();
    for (a, b) in pairs() {
        require!(
            !cells[a].overlaps(&cells[b]),
            "groups",
            "pieces {:?} and {:?} share a cell",
            groups[a].pieces,
            groups[b].pieces
        );
    }
    // The tail is least if some group, one turn before it, is not where its cycle would have it.
    let mut tail_is_least = tail == 0;
    for (group, cells) in groups.iter().zip(&mut cells) {
        let last = go_round(&replay, group, tail, cells, stop)?;
        tail_is_least |=
            group.pieces.iter().any(|number| before_tail[number - 1] != last[number - 1]);
    }
    // Two groups that never use the same cell cannot meet, and most pairs are like that.
    for (a, b) in pairs().filter(|&(a, b)| cells[a].overlaps(&cells[b])) {
        check_apart(&replay, &groups[a], &groups[b], stop)?;
    }
    require!(tail_is_least, "tail", "the game is already in its cycle at turn {}", tail - 1);

    let multiple = groups.iter().map(|group| u128::from(group.period)).fold(1, lcm);
    require!(
        period == multiple,
        "period",
        "the groups first return together after {multiple} turns"
    );
    require!(claims.judge_answer == -1, "judge_answer", "the judge expects -1");
    let method = if period == longest.into() { "hash" } else { "groups" };
    require!(claims.method == method, "method", "this is a proof by `{method}`");
    Ok(())
}

/// The turns from 1 to `last`, or fewer if the check is stopped.
fn turns(last: u64, stop: Stop<'_>) -> impl Iterator<Item = u64> {
    (0..last).take_while(move |played| played % 1024 != 0 || !stop()).map(|played| played + 1)
}

/// Plays up to turn `last`, and gives the turn that ended the game, if any did.
fn play(replay: &mut Replay, last: u64, stop: Stop<'_>) -> Option<u64> {
    turns(last, stop).find(|_| replay.turn_ends_game(|_| ()))
}

/// Confirms that a group alone first returns after its period, and gives its last state before
/// that. It adds every cell on which the group lands to `cells`.
fn go_round(
    whole: &Replay,
    group: &GroupClaim,
    tail: u64,
    cells: &mut CellSet,
    stop: Stop<'_>,
) -> Result<Placements, VerifyError> {
    let GroupClaim { pieces, period } = group;
    let (mut replay, mut last) = (whole.only(pieces), whole.placements);
    for turn in turns(*period, stop) {
        if turn == *period {
            last = replay.placements;
        }
        let ends_game = replay.turn_ends_game(|cell| cells.insert(cell));
        require!(!ends_game, "outcome", "pieces {pieces:?} alone end the game");
        let is_back = replay.is_as_in(&whole.placements);
        require!(
            !is_back || turn == *period,
            "period",
            "pieces {pieces:?} return after {turn} turns, not {period}"
        );
        require!(
            is_back || turn < *period,
            "period",
            "pieces {pieces:?} are not back {period} turns after the tail, turn {tail}"
        );
    }
    Ok(last)
}

/// Confirms that two groups never hold one cell at moments that agree modulo their periods' gcd.
fn check_apart(
    whole: &Replay,
    a: &GroupClaim,
    b: &GroupClaim,
    stop: Stop<'_>,
) -> Result<(), VerifyError> {
    let common = gcd(a.period, b.period);
    let mut held_by_a: Vec<CellSet> = Vec::new();
    each_moment(whole, a, common, stop, |moment, _, held| match held_by_a.get_mut(moment) {
        Some(earlier) => earlier.insert_all(held),
        None => held_by_a.push(*held),
    });
    let mut meeting = None;
    each_moment(whole, b, common, stop, |moment, replay, held| {
        if meeting.is_none() && held_by_a[moment].overlaps(held) {
            meeting = replay.stacks().find(|&cell| held_by_a[moment].contains(cell));
        }
    });
    require!(
        meeting.is_none(),
        "groups",
        "pieces {:?} and {:?} meet at row and column {:?}",
        a.pieces,
        b.pieces,
        coordinates(meeting.unwrap_or(0))
    );
    Ok(())
}

/// Runs a group alone for its period. After each move of the whole game, its own or not, `report`
/// hears the moment, the group, and the cells that it holds. Moments count from 0, and start
/// again after every `common` turns.
fn each_moment(
    whole: &Replay,
    group: &GroupClaim,
    common: u64,
    stop: Stop<'_>,
    mut report: impl FnMut(usize, &Replay, &CellSet),
) {
    let (mut replay, piece_count) = (whole.only(&group.pieces), whole.movers().len());
    let mut held = replay.stacks().collect();
    for turn in turns(group.period, stop) {
        let first_moment = ((turn - 1) % common) as usize * piece_count;
        for mover in 0..piece_count {
            if replay.movers().contains(&mover) {
                replay.move_ends_game(mover);
                held = replay.stacks().collect();
            }
            report(first_moment + mover, &replay, &held);
        }
    }
}

/// A set of cells, with one bit for each.
#[derive(Clone, Copy, Default)]
struct CellSet([u64; 4]);

impl CellSet {
    fn insert(&mut self, cell: CellIndex) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    fn insert_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    fn contains(&self, cell: CellIndex) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

impl FromIterator<CellIndex> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellIndex>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
