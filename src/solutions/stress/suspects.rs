//! Narrows the known misreadings down to those that give a program's answers. A *suspect* is a form of
//! a misreading that no answer has yet ruled out.

use super::sample::Sample;
use crate::engine::game::Rules;
use crate::solutions::fault::Fault;
use crate::solutions::misreading::Misreading;

/// How many games are picked to show each suspect's fault again.
const CONFIRMATIONS: usize = 20;

/// The faults that would have replied as the program did on every game so far.
pub(super) struct Suspects {
    rules: Rules,
    faults: Vec<(&'static Misreading, Fault<'static>)>,
    games: usize,
    lacks_answer: bool,
}

/// The misreadings, if any, that each give the program's answer on all of so many games.
pub(crate) struct Diagnosis {
    pub(crate) misreadings: Vec<&'static Misreading>,
    pub(crate) games: usize,
    /// Whether some were cleared only because the program gave no answer on a game.
    pub(crate) lacks_answer: bool,
}

impl Suspects {
    pub(super) fn new(rules: Rules) -> Self {
        let forms = |known: &'static Misreading| known.forms.iter().map(move |&form| (known, form));
        Self {
            rules,
            faults: Misreading::harmful(rules).flat_map(forms).collect(),
            games: 0,
            lacks_answer: false,
        }
    }

    /// Clears the suspects that would have replied otherwise.
    pub(super) fn observe(&mut self, sample: &Sample, answer: Option<i64>) {
        self.lacks_answer |= answer.is_none() && !self.faults.is_empty();
        self.faults.retain(|form| answer == Some(form.1.answer(&sample.game, self.rules)));
        self.games += 1;
    }

    pub(super) fn first(&self) -> Option<Fault<'static>> {
        self.faults.first().map(|&(_, fault)| fault)
    }

    pub(super) fn diagnosis(&self) -> Diagnosis {
        let mut misreadings: Vec<_> = self.faults.iter().map(|&(known, _)| known).collect();
        misreadings.dedup_by_key(|known| known.name);
        Diagnosis { misreadings, games: self.games, lacks_answer: self.lacks_answer }
    }

    /// Games that the suspects get wrong, which a program that only resembles them gets otherwise.
    pub(super) fn confirming(&self, supply: impl Iterator<Item = Sample>) -> Vec<Sample> {
        let shows = |it: &Sample| self.faults.iter().any(|form| form.1.shows_on(it, self.rules));
        supply.filter(shows).take(CONFIRMATIONS).collect()
    }

    /// A game that clears at least one suspect, whatever the reply, while several misreadings are left.
    pub(super) fn separating(&self, mut supply: impl Iterator<Item = Sample>) -> Option<Sample> {
        let are_several = self.diagnosis().misreadings.len() > 1;
        let (first, others) = self.faults.split_first().filter(|_| are_several)?;
        let separates = |sample: &Sample| {
            let answer = |(_, fault): &(_, Fault<'_>)| fault.answer(&sample.game, self.rules);
            let expected = answer(first);
            others.iter().any(|other| answer(other) != expected)
        };
        supply.find(separates)
    }
}
