//! Sorts more items than memory holds, through one temporary file.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;

/// A run is this many items, which are sorted in memory at once. Tests take few, so that they reach the file.
const RUN: usize = if cfg!(test) { 16 } else { 1 << 18 };
/// So many items of a run are read back at once.
const BLOCK: usize = RUN.isqrt();

pub(super) struct Sorter<T> {
    unsorted: Vec<T>,
    runs: Vec<Run<T>>,
    file: SpooledTempFile,
}

/// Sorted items, the greatest first, so that they are taken from the end.
struct Run<T> {
    /// The offset and length in the file of each block.
    blocks: Vec<(u64, usize)>,
    loaded: Vec<T>,
}

/// The items of a [`Sorter`], the least first.
pub(super) struct Sorted<T> {
    sorter: Sorter<T>,
    /// The next item of each run.
    heads: BinaryHeap<Reverse<(T, usize)>>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { unsorted: Vec::new(), runs: Vec::new(), file: SpooledTempFile::new(1 << 16) }
    }
}

impl<T: Ord + Serialize + DeserializeOwned> Sorter<T> {
    pub(super) fn push(&mut self, item: T) -> io::Result<()> {
        self.unsorted.push(item);
        if self.unsorted.len() == RUN {
            self.unsorted.sort_unstable_by(|a, b| b.cmp(a));
            let mut blocks = Vec::new();
            for block in self.unsorted.chunks(BLOCK) {
                let bytes = postcard::to_allocvec(block).map_err(io::Error::other)?;
                blocks.push((self.file.stream_position()?, bytes.len()));
                self.file.write_all(&bytes)?;
            }
            self.unsorted.clear();
            self.runs.push(Run { blocks, loaded: Vec::new() });
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Sorted<T>> {
        self.unsorted.sort_unstable_by(|a, b| b.cmp(a));
        self.runs.push(Run { blocks: Vec::new(), loaded: std::mem::take(&mut self.unsorted) });
        let mut sorted = Sorted { sorter: self, heads: BinaryHeap::new() };
        (0..sorted.sorter.runs.len()).try_for_each(|run| sorted.advance(run))?;
        Ok(sorted)
    }
}

impl<T: Ord + DeserializeOwned> Sorted<T> {
    pub(super) fn peek(&self) -> Option<&T> {
        self.heads.peek().map(|Reverse((item, _))| item)
    }

    pub(super) fn next_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> io::Result<Option<T>> {
        if !self.peek().is_some_and(is_wanted) {
            return Ok(None);
        }
        self.heads.pop().map(|Reverse((item, run))| self.advance(run).map(|()| item)).transpose()
    }

    fn advance(&mut self, number: usize) -> io::Result<()> {
        let (run, file) = (&mut self.sorter.runs[number], &mut self.sorter.file);
        if run.loaded.is_empty()
            && let Some((offset, length)) = run.blocks.pop()
        {
            let mut bytes = vec![0; length];
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)?;
            run.loaded = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
        }
        self.heads.extend(run.loaded.pop().map(|item| Reverse((item, number))));
        Ok(())
    }
}

#[test]
fn any_number_of_items_comes_back_in_order() {
    let mut rng = crate::engine::game::Rng::new(&[1]);
    for length in [0, 1, RUN, RUN + 1, 20_000] {
        let mut items: Vec<u64> = (0..length).map(|_| rng.next_u64() | (u64::MAX << 12)).collect();
        let mut sorter = Sorter::default();
        items.iter().for_each(|&item| sorter.push(item).unwrap());
        let mut sorted = sorter.finish().unwrap();
        items.sort_unstable();
        assert!(std::iter::from_fn(|| sorted.next_if(|_| true).unwrap()).eq(items));
    }
}
