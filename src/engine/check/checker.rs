//! The checker: confirms each claim of a certificate by replaying the game up to `proved_at`.

use std::collections::HashSet;

use num_integer::{gcd, lcm};

use super::claims::{Claims, GroupClaim};
use super::replay::{Coordinates, Replay};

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

/// Cuts every replay short once it is true. The caller must then discard the result.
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
    let mut numbers: Vec<usize> = groups.iter().flat_map(|group| group.pieces.clone()).collect();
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
    let before_tail = (tail > 0).then(|| replay.clone());
    let ended = ended.or_else(|| (tail > 0 && replay.turn_ends_game()).then_some(tail));
    require!(ended.is_none(), "outcome", "the game ends on turn {}", ended.unwrap_or(0));

    for (index, group) in groups.iter().enumerate() {
        for other in &groups[..index] {
            let (ours, theirs) = (replay.only(&group.pieces), replay.only(&other.pieces));
            let shared =
                ours.pieces.iter().any(|a| theirs.pieces.iter().any(|b| a.place == b.place));
            require!(
                !shared,
                "groups",
                "pieces {:?} and {:?} share a cell",
                other.pieces,
                group.pieces
            );
        }
    }
    // The tail is least if some group, one turn before it, is not where its cycle would have it.
    let mut tail_is_least = tail == 0;
    for group in groups {
        let last = go_round(replay.only(&group.pieces), group, tail, stop)?;
        tail_is_least |=
            before_tail.as_ref().is_some_and(|t| t.only(&group.pieces).pieces != last.pieces);
    }
    for (index, group) in groups.iter().enumerate() {
        for other in &groups[..index] {
            check_apart(&replay, other, group, stop)?;
        }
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

/// Plays up to `turns` turns, and gives the one that ended the game, if any did.
fn play(replay: &mut Replay<'_>, turns: u64, stop: Stop<'_>) -> Option<u64> {
    (1..=turns).take_while(|_| !stop()).find(|_| replay.turn_ends_game())
}

/// Confirms that a group alone first returns after its period, and gives its last state before.
fn go_round<'a>(
    start: Replay<'a>,
    group: &GroupClaim,
    tail: u64,
    stop: Stop<'_>,
) -> Result<Replay<'a>, VerifyError> {
    let GroupClaim { pieces, period } = group;
    let mut replay = start.clone();
    let mut last = start.clone();
    for turn in (1..=*period).take_while(|_| !stop()) {
        if turn == *period {
            last = replay.clone();
        }
        require!(!replay.turn_ends_game(), "outcome", "pieces {pieces:?} alone end the game");
        let is_back = replay.pieces == start.pieces;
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
    replay: &Replay<'_>,
    a: &GroupClaim,
    b: &GroupClaim,
    stop: Stop<'_>,
) -> Result<(), VerifyError> {
    let common = gcd(a.period, b.period);
    let mut held = HashSet::new();
    each_holding(replay, a, common, stop, |holding| {
        held.insert(holding);
    });
    let mut meeting = None;
    each_holding(replay, b, common, stop, |holding| {
        meeting = meeting.or(held.contains(&holding).then_some(holding.0));
    });
    require!(
        meeting.is_none(),
        "groups",
        "pieces {:?} and {:?} meet at row and column {:?}",
        a.pieces,
        b.pieces,
        meeting.unwrap_or_default()
    );
    Ok(())
}

/// Runs a group alone for its period, and reports each cell that it holds after each move of the
/// game, with the turn modulo `common` and the number of that move.
fn each_holding(
    whole: &Replay<'_>,
    group: &GroupClaim,
    common: u64,
    stop: Stop<'_>,
    mut report: impl FnMut((Coordinates, u64, usize)),
) {
    let mut replay = whole.only(&group.pieces);
    for turn in (0..group.period).take_while(|_| !stop()) {
        for number in 1..=whole.pieces.len() {
            replay.move_ends_game(number);
            for piece in replay.pieces.iter().filter(|piece| piece.height == 0) {
                report((piece.place, turn % common, number));
            }
        }
    }
}
