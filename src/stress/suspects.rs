//! Which misreadings explain everything that a program has printed.

use super::misreading::{Fault, Misreading};
use super::program::Reply;
use super::sample::Sample;
use crate::game::Rules;

/// How many games are picked to show each suspect's fault again.
const CONFIRMATIONS: usize = 20;

/// The faults that would have replied as the program did on every game so far.
pub(super) struct Suspects {
    rules: Rules,
    faults: Vec<Fault>,
}

impl Suspects {
    pub(super) fn new(rules: Rules) -> Self {
        let faults = Misreading::harmful(rules).flat_map(|known| known.forms).copied().collect();
        Self { rules, faults }
    }

    pub(super) fn observe(&mut self, sample: &Sample, reply: Reply) {
        self.faults.retain(|fault| reply == Reply::Answer(fault.answer(&sample.game, self.rules)));
    }

    pub(super) fn first(&self) -> Option<Fault> {
        self.faults.first().copied()
    }

    pub(super) fn misreadings(&self) -> Vec<&'static Misreading> {
        let is_suspect = |fault| self.faults.contains(fault);
        Misreading::ALL.iter().filter(|known| known.forms.iter().any(is_suspect)).collect()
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
