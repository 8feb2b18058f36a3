//! What was left out because another input, or another part of the same, has the same games.

use std::collections::BTreeMap;

use crate::formats::text::counted;
use crate::report::table::{Origin, Table};

/// For an input and the one that is counted in its place: how many results, and one such pair.
#[derive(Default)]
pub(super) struct Repeats(BTreeMap<[usize; 2], (u64, [Origin; 2])>);

impl Repeats {
    /// Takes the origin of the copy, and that of what is kept.
    pub(super) fn add(&mut self, table: &Table, origins: [Origin; 2], results: u64) {
        let inputs = origins.map(|origin| table.source(origin).input);
        let (total, _) = self.0.entry(inputs).or_insert((0, origins));
        *total = total.saturating_add(results);
    }

    pub(super) fn note(self, table: &mut Table) {
        for (inputs, (results, origins)) in self.0 {
            let [ours, theirs] = inputs.map(|input| &table.inputs[input].name);
            let results = counted(results, "result");
            let mut note = format!("Left out {results} in {ours}: {theirs} has the same games.");
            let [copy, original] = origins.map(|origin| table.describe(origin));
            if origins[0].index.is_some() && copy != original {
                note += &format!(" For one, {copy} is counted as {original}.");
            }
            table.notes.push(note);
        }
    }
}
