//! Notices batches that share some of their rows, by remembering a few rows of each.
//!
//! The few are chosen by their index, so two runs choose alike whatever their length and order.

use std::collections::BTreeSet;

use ahash::AHashMap;

use crate::game::Rules;

/// Chooses the indexes 1 to 32, and then 16 in each doubling.
const SIGNIFICANT_BITS: u32 = 5;
/// Reached only by a file that joins hundreds of sources.
const MAX_LANDMARKS: usize = 1 << 16;

/// The hashes of one batch's chosen rows, each with how often it came.
#[derive(Default)]
pub(super) struct Landmarks(AHashMap<(Rules, u64), u64>);

impl Landmarks {
    pub(super) fn offer(&mut self, rules: Rules, index: u64, hash: impl FnOnce() -> u64) {
        let is_chosen = index.leading_zeros() + index.trailing_zeros() + SIGNIFICANT_BITS >= 64;
        if is_chosen && self.0.len() < MAX_LANDMARKS {
            *self.0.entry((rules, hash())).or_default() += 1;
        }
    }

    pub(super) fn leave_out(&mut self, rules: Rules) {
        self.0.retain(|&(known, _), _| known != rules);
    }
}

/// The first input to hold each landmark.
#[derive(Default)]
pub(super) struct Overlaps(AHashMap<(Rules, u64), usize>);

impl Overlaps {
    /// The inputs that this one shares rows with, itself too if it repeats its own.
    pub(super) fn add(&mut self, input: usize, landmarks: &Landmarks) -> BTreeSet<usize> {
        let holders = landmarks.0.iter().filter_map(|(&landmark, &times)| {
            let first = *self.0.entry(landmark).or_insert(input);
            (first != input || times > 1).then_some(first)
        });
        holders.collect()
    }
}
