//! On which turns to try the proof by groups. No verdict depends on that.

use crate::engine::game::JUDGE_TURN_LIMIT;

/// Lanes play this many turns at a time, so every attempt at a proof is on a multiple of it.
pub(super) const TURNS_AT_A_TIME: usize = 8;
/// The turns of the first attempts. The last is the judge's limit, so that every loop which can be
/// proved by then is.
const EARLY_TURNS: [u64; 7] = [32, 64, 128, 256, 512, 720, JUDGE_TURN_LIMIT];
/// Attempts on an early turn are made this many times before their success is judged.
const TRIAL: u64 = 64;

/// The turn of the next attempt.
///
/// An attempt costs as much as dozens of turns, so a young game gets few. Later a game grows a
/// third older between two, and so is played a sixth past its proof on average.
pub(super) fn next_attempt(turn: u64) -> u64 {
    EARLY_TURNS
        .into_iter()
        .find(|&next| next > turn)
        .unwrap_or((turn + turn / 3).next_multiple_of(TURNS_AT_A_TIME as u64))
}

/// Leaves out the early attempts that have seldom succeeded on the games so far.
pub(super) struct Schedule {
    /// How many turns in a lane take as long as an attempt that fails.
    cost: u64,
    /// For each of the early turns but the last, the attempts and the proofs.
    counts: [(u64, u64); EARLY_TURNS.len() - 1],
}

impl Schedule {
    pub(super) fn new(cost: u64) -> Self {
        Self { cost, counts: Default::default() }
    }

    #[inline]
    pub(super) fn record(&mut self, turn: u64, is_proved: bool) {
        let mut early = EARLY_TURNS.iter().zip(&mut self.counts);
        if let Some((_, (attempts, proofs))) = early.find(|(early, _)| **early == turn) {
            (*attempts, *proofs) = (*attempts + 1, *proofs + u64::from(is_proved));
        }
    }

    /// The turn of the next attempt that saves more turns than it costs.
    #[inline]
    pub(super) fn next(&self, turn: u64) -> u64 {
        let pays = |&stage: &usize| {
            let ((attempts, proofs), saved) =
                (self.counts[stage], EARLY_TURNS[stage + 1] - EARLY_TURNS[stage]);
            attempts < TRIAL || proofs * saved >= (attempts - proofs) * self.cost
        };
        let mut later = (0..self.counts.len()).filter(|&stage| EARLY_TURNS[stage] > turn);
        later.find(pays).map_or_else(
            || next_attempt(turn.max(JUDGE_TURN_LIMIT - 1)),
            |stage| EARLY_TURNS[stage],
        )
    }
}

#[test]
fn attempts_that_fail_are_left_out_but_for_the_judges_last_turn() {
    let mut schedule = Schedule::new(16);
    assert_eq!(schedule.next(0), 32);
    for turn in EARLY_TURNS.repeat(TRIAL as usize) {
        schedule.record(turn, turn == 128);
    }
    assert_eq!([0, 128, 1000].map(|turn| schedule.next(turn)), [128, 1000, next_attempt(1000)]);
}
