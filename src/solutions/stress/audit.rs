//! Finds which misreadings some test data would let through.

use super::sample::Sample;
use crate::engine::game::Rules;
use crate::solutions::misreading::Misreading;

/// A running count of the games that catch each misreading.
pub(crate) struct Audit {
    rules: Rules,
    pub(crate) misreadings: Vec<Catches>,
}

/// How well the games catch one misreading.
pub(crate) struct Catches {
    pub(crate) misreading: &'static Misreading,
    /// For each form of the misreading, how many games it gets wrong.
    by_form: Vec<u64>,
}

impl Audit {
    /// An audit of the misreadings that can change an answer under these rules.
    pub(crate) fn new(rules: Rules) -> Self {
        let none = |misreading: &'static Misreading| Catches {
            misreading,
            by_form: vec![0; misreading.forms.len()],
        };
        Self { rules, misreadings: Misreading::harmful(rules).map(none).collect() }
    }

    pub(crate) fn add(&mut self, sample: &Sample) {
        for Catches { misreading, by_form } in &mut self.misreadings {
            for (fault, count) in misreading.forms.iter().zip(by_form) {
                *count += u64::from(fault.shows_on(sample, self.rules));
            }
        }
    }
}

impl Catches {
    /// How many games catch the misreading in the form that is caught least.
    pub(crate) fn fewest(&self) -> u64 {
        self.by_form.iter().copied().min().unwrap_or(0)
    }

    pub(crate) fn is_caught_in_some_form(&self) -> bool {
        self.by_form.iter().any(|&count| count > 0)
    }
}
