//! The three censuses behind one interface, for checkpoints, shards and `merge`.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::RunError;
use crate::census::{
    AllBoards, AllBoardsCensus, Census, Endings, EndingsCensus, TableCensus, Tables,
};
use crate::job::Control;

/// The result of some parts of a census.
pub(crate) trait Mergeable: Tables + Display + Serialize + DeserializeOwned + Send {
    fn merge(&mut self, other: Self);
    fn is_complete(&self) -> bool;

    /// Writes the JSON for users, which can leave out what only `merge` needs.
    fn write_json(&self, out: impl Write) -> serde_json::Result<()> {
        serde_json::to_writer(out, self)
    }
}

type EachPart<'a, C> = &'a mut (dyn FnMut(u64, C) -> Result<(), RunError> + Send);

/// Any of the three censuses.
pub(crate) trait CensusJob {
    type Counts: Mergeable;

    fn parts(&self) -> u64;
    fn empty(&self) -> Self::Counts;
    /// Gives `each` the number and the counts of each part, in any order.
    fn stream(
        &self,
        parts: Vec<u64>,
        control: &Control<'_>,
        each: EachPart<'_, Self::Counts>,
    ) -> Result<(), RunError>;
}

impl CensusJob for TableCensus {
    type Counts = Census;

    fn parts(&self) -> u64 {
        self.parts()
    }

    fn empty(&self) -> Census {
        self.empty()
    }

    fn stream(
        &self,
        parts: Vec<u64>,
        control: &Control<'_>,
        each: EachPart<'_, Census>,
    ) -> Result<(), RunError> {
        let mut numbers = parts.iter().copied();
        self.stream(parts.clone(), control, |census| {
            each(numbers.next().expect("parts come in order"), census)
        })
    }
}

impl Mergeable for Census {
    fn merge(&mut self, other: Self) {
        self.merge(other);
    }

    fn is_complete(&self) -> bool {
        self.complete
    }
}

impl CensusJob for EndingsCensus {
    type Counts = Endings;

    fn parts(&self) -> u64 {
        self.parts()
    }

    fn empty(&self) -> Endings {
        self.empty()
    }

    fn stream(
        &self,
        parts: Vec<u64>,
        control: &Control<'_>,
        each: EachPart<'_, Endings>,
    ) -> Result<(), RunError> {
        self.stream(parts.into_iter(), control, each)
    }
}

impl Mergeable for Endings {
    fn merge(&mut self, other: Self) {
        self.merge(other);
    }

    fn is_complete(&self) -> bool {
        self.complete
    }
}

impl CensusJob for AllBoardsCensus {
    type Counts = AllBoards;

    fn parts(&self) -> u64 {
        self.parts()
    }

    fn empty(&self) -> AllBoards {
        self.empty()
    }

    fn stream(
        &self,
        parts: Vec<u64>,
        control: &Control<'_>,
        each: EachPart<'_, AllBoards>,
    ) -> Result<(), RunError> {
        self.stream(parts.into_iter(), control, each)
    }
}

impl Mergeable for AllBoards {
    fn merge(&mut self, other: Self) {
        self.merge(other);
    }

    fn is_complete(&self) -> bool {
        self.complete
    }

    fn write_json(&self, out: impl Write) -> serde_json::Result<()> {
        let mut summary = self.clone();
        if self.complete {
            summary.layouts.clear();
        }
        serde_json::to_writer(out, &summary)
    }
}
