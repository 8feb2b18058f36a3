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

    /// Gives `visit` all the items in order, a group of neighbours at a time.
    pub(super) fn visit_groups<E: From<io::Error>>(
        mut self,
        are_alike: impl Fn(&T, &T) -> bool,
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.unsorted.sort_unstable_by(|a, b| b.cmp(a));
        self.runs.push(Run { blocks: Vec::new(), loaded: std::mem::take(&mut self.unsorted) });
        let (mut heads, mut group) = (BinaryHeap::new(), Vec::new());
        for run in 0..self.runs.len() {
            heads.extend(self.next_of(run)?);
        }
        while let Some(Reverse((item, run))) = heads.pop() {
            heads.extend(self.next_of(run)?);
            group.push(item);
            if heads.peek().is_none_or(|Reverse((next, _))| !are_alike(next, &group[0])) {
                visit(&group)?;
                group.clear();
            }
        }
        Ok(())
    }

    /// The least item that is left in a run, as an entry for a heap that gives the least first.
    fn next_of(&mut self, number: usize) -> io::Result<Option<Reverse<(T, usize)>>> {
        let (run, file) = (&mut self.runs[number], &mut self.file);
        if run.loaded.is_empty()
            && let Some((offset, length)) = run.blocks.pop()
        {
            let mut bytes = vec![0; length];
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)?;
            run.loaded = postcard::from_bytes(&bytes).map_err(io::Error::other)?;
        }
        Ok(run.loaded.pop().map(|item| Reverse((item, number))))
    }
}

#[test]
fn any_number_of_items_comes_back_in_order() {
    let mut rng = crate::engine::game::Rng::new(&[1]);
    for length in [0, 1, RUN, RUN + 1, 20_000] {
        let mut items: Vec<u64> = (0..length).map(|_| rng.next_u64() | (u64::MAX << 12)).collect();
        let mut sorter = Sorter::default();
        items.iter().for_each(|&item| sorter.push(item).unwrap());
        let mut groups = Vec::new();
        let keep = |group: &[u64]| {
            groups.push(group.to_vec());
            io::Result::Ok(())
        };
        sorter.visit_groups(u64::eq, keep).unwrap();
        items.sort_unstable();
        assert!(items.chunk_by(u64::eq).eq(groups));
    }
}
