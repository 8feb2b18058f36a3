//! Finds which misreadings some test data would let through.

use super::sample::Sample;
use crate::engine::game::Rules;
use crate::solutions::misreading::Misreading;

/// A running count of the games that catch each misreading.
pub(crate) struct Audit {
    rules: Rules,
    pub(crate) findings: Vec<Finding>,
}

/// How well the games catch one misreading.
pub(crate) struct Finding {
    pub(crate) misreading: &'static Misreading,
    /// For each form of the misreading, how many games it gets wrong.
    catches: Vec<u64>,
}

impl Audit {
    /// An audit of the misreadings that can change an answer under these rules.
    pub(crate) fn new(rules: Rules) -> Self {
        let finding = |misreading: &'static Misreading| Finding {
            misreading,
            catches: vec![0; misreading.forms.len()],
        };
        Self { rules, findings: Misreading::harmful(rules).map(finding).collect() }
    }

    pub(crate) fn add(&mut self, sample: &Sample) {
        for Finding { misreading, catches } in &mut self.findings {
            for (fault, count) in misreading.forms.iter().zip(catches) {
                *count += u64::from(fault.shows_on(sample, self.rules));
            }
        }
    }
}

impl Finding {
    /// How many games catch the misreading in the form that is caught least.
    pub(crate) fn fewest_catches(&self) -> u64 {
        self.catches.iter().copied().min().unwrap_or(0)
    }

    pub(crate) fn is_caught_in_some_form(&self) -> bool {
        self.catches.iter().any(|&count| count > 0)
    }
}
