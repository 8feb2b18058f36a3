//! Which misreadings explain what a program has printed.

use super::misreading::{Fault, Misreading};
use super::program::Reply;
use super::sample::{NO_END, Sample};
use crate::game::Rules;

/// How many games are picked to show each suspect's fault again.
const CONFIRMATIONS: usize = 20;

/// The faults that would have replied as the program did on every game so far.
pub(super) struct Suspects {
    rules: Rules,
    faults: Vec<Fault>,
    /// The replies by which the nearest misreading is judged, if no suspect is left.
    replies: Vec<(Sample, Reply)>,
    games: usize,
}

/// What a program's answers say about its mistake.
pub(crate) enum Diagnosis {
    /// Each of these gives the program's answer on all of the games.
    Matches {
        misreadings: Vec<&'static Misreading>,
        games: usize,
    },
    /// None does, but this one differs from the program on only a few.
    Nearest {
        misreading: &'static Misreading,
        score: Score,
    },
    Unknown,
}

/// How like the program's answers those of a fault are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Score {
    pub(crate) games: usize,
    /// The games on which the two give the same answer.
    pub(crate) same: usize,
    /// The games that the program gets wrong.
    pub(crate) wrong: usize,
    /// Those of them on which the two give the same answer.
    pub(crate) same_and_wrong: usize,
    /// Those of them on which that answer is -1.
    both_miss_the_end: usize,
}

impl Suspects {
    pub(super) fn new(rules: Rules) -> Self {
        let faults = Misreading::harmful(rules).flat_map(|known| known.forms).copied().collect();
        Self { rules, faults, replies: Vec::new(), games: 0 }
    }

    /// Clears the suspects that would have replied otherwise. Only a game that does, or one that
    /// `is_typical` of all games, counts towards the nearest misreading.
    pub(super) fn observe(&mut self, sample: &Sample, reply: Reply, is_typical: bool) {
        let before = self.faults.len();
        self.faults.retain(|fault| reply == Reply::Answer(fault.answer(&sample.game, self.rules)));
        if is_typical || self.faults.len() < before {
            self.replies.push((sample.clone(), reply));
        }
        self.games += 1;
    }

    pub(super) fn first(&self) -> Option<Fault> {
        self.faults.first().copied()
    }

    fn misreadings(&self) -> Vec<&'static Misreading> {
        let is_suspect = |fault| self.faults.contains(fault);
        Misreading::ALL.iter().filter(|known| known.forms.iter().any(is_suspect)).collect()
    }

    pub(super) fn diagnosis(&self) -> Diagnosis {
        if !self.faults.is_empty() {
            return Diagnosis::Matches { misreadings: self.misreadings(), games: self.games };
        }
        Misreading::harmful(self.rules)
            .flat_map(|known| known.forms.iter().map(move |&fault| (known, self.score(fault))))
            .filter(|(_, score)| score.is_near())
            .max_by_key(|(_, score)| score.same)
            .map_or(Diagnosis::Unknown, |(misreading, score)| Diagnosis::Nearest {
                misreading,
                score,
            })
    }

    fn score(&self, fault: Fault) -> Score {
        let mut score = Score { games: self.replies.len(), ..Score::default() };
        for (sample, reply) in &self.replies {
            let is_same = *reply == Reply::Answer(fault.answer(&sample.game, self.rules));
            let is_wrong = *reply != Reply::Answer(sample.answer());
            score.same += usize::from(is_same);
            score.wrong += usize::from(is_wrong);
            score.same_and_wrong += usize::from(is_same && is_wrong);
            score.both_miss_the_end +=
                usize::from(is_same && is_wrong && *reply == Reply::Answer(NO_END));
        }
        score
    }

    /// Games that the suspects get wrong, which a program that only resembles them gets otherwise.
    pub(super) fn confirming(&self, supply: &[Sample]) -> Vec<Sample> {
        let shows = |it: &&Sample| self.faults.iter().any(|fault| fault.shows_on(it, self.rules));
        supply.iter().filter(shows).take(CONFIRMATIONS).cloned().collect()
    }

    /// A game that clears at least one suspect, whatever the reply, while several misreadings are left.
    pub(super) fn separating(&self, supply: &[Sample]) -> Option<Sample> {
        let (first, others) = self.faults.split_first().filter(|_| self.misreadings().len() > 1)?;
        let separates = |sample: &&Sample| {
            let answer = |fault: &Fault| fault.answer(&sample.game, self.rules);
            let expected = answer(first);
            others.iter().any(|other| answer(other) != expected)
        };
        supply.iter().find(separates).cloned()
    }
}

impl Score {
    /// Games that both get right say nothing, so the same wrong answer must be given on at least
    /// three games, and on twice as many as the two differ on.
    fn is_near(self) -> bool {
        // Any two programs that are often wrong share many a -1 by chance.
        let by_chance = if 4 * self.wrong > self.games { self.both_miss_the_end } else { 0 };
        self.same_and_wrong - by_chance >= (2 * (self.games - self.same)).max(3)
    }
}
