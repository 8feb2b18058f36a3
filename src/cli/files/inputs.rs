//! The files and pipes that a job reads, watched so that a run knows which bytes it decided.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::checksum::{Checksum, FileSum};
use super::error::RunError;
use super::identity::Identity;
use super::shard::Shard;
use crate::engine::game::Rules;
use crate::formats::errands::Errands;
use crate::formats::{Encoding, Source};
use crate::jobs::batch::{GameReader, Games, SharedReader, Stretch};
use crate::jobs::{FILES_PER_UNIT, map_in_order};

/// Beyond these, inputs are only summed up, to keep checkpoints small.
const NAMED_INPUTS: usize = 100;
/// The length of the input only serves to show progress, so a sample of the files is enough.
const MEASURED_INPUTS: usize = 1000;

/// The sources of one run. Its reader is made once.
pub(crate) struct Inputs {
    sources: Arc<[Source]>,
    threads: usize,
    encoding: Encoding,
    /// About how long all the files are; `None` if a pipe hides it.
    total_bytes: Option<u64>,
    seen: Arc<Seen>,
    piped: Mutex<Piped>,
}

/// How far the games of a run have been decided.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// Entries read, other shards' included; or random games drawn.
    pub(crate) entries: u64,
    /// Of the games from pipes, which cannot be read again to check them, as files can.
    piped: Checksum,
}

/// The checksum of the games that have come from pipes.
#[derive(Default)]
struct Piped {
    so_far: Checksum,
    /// Its value at each entry whose rows are not yet written, since the reader runs ahead.
    due: VecDeque<Checksum>,
    is_final: bool,
}

/// What the reader has taken so far.
#[derive(Default)]
struct Seen {
    bytes: AtomicU64,
    is_in_pipe: AtomicBool,
    sources: Vec<Mutex<FileSum>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no thread panics with the lock")
}

impl Inputs {
    pub(crate) fn new(sources: Vec<Source>, encoding: Encoding, threads: usize) -> Self {
        let step = sources.len().div_ceil(MEASURED_INPUTS).max(1);
        let sample = sources.iter().step_by(step).filter_map(|it| it.path()?.metadata().ok());
        let total_bytes = (!sources.iter().any(Source::is_pipe))
            .then(|| sample.map(|file| file.len() * step as u64).sum());
        let seen =
            Seen { sources: sources.iter().map(|_| Mutex::default()).collect(), ..Seen::default() };
        let (sources, seen, piped) = (sources.into(), seen.into(), Mutex::default());
        Self { sources, threads, encoding, total_bytes, seen, piped }
    }

    /// The files that no output may replace.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let files = |source: &Source| Vec::from_iter(source.files());
        map_in_order(&self.sources, FILES_PER_UNIT, self.threads, files)
            .into_iter()
            .flatten()
            .collect()
    }

    fn reader(&self) -> GameReader {
        let seen = Arc::clone(&self.seen);
        let open = move |number: usize, source: &Source| {
            seen.is_in_pipe.store(source.is_pipe(), Relaxed);
            let seen = Arc::clone(&seen);
            Ok(source.open()?.watched(move |offset, bytes| {
                let piece = Checksum::of_bytes(bytes);
                seen.bytes.fetch_add(piece.bytes, Relaxed);
                locked(&seen.sources[number]).add(offset, piece);
            }))
        };
        GameReader::of_sources(Arc::clone(&self.sources), self.encoding).opening_with(open)
    }

    /// A shard's games, from the bookmark on.
    pub(crate) fn games(
        &self,
        rule_sets: &[Rules],
        shard: Shard,
        start: Bookmark,
    ) -> Result<Games<'_>, RunError> {
        let mut reader = SharedReader::new(match *rule_sets {
            [rules] => self.reader().answers_under(rules),
            _ => self.reader(),
        });
        let mut passed = 0;
        while passed < start.entries
            && let Some(stretch) =
                reader.take(&Errands::among(1), (start.entries - passed) as usize)
        {
            self.sum_piped(&stretch, |_| false);
            passed += stretch.len() as u64;
        }
        if start != (Bookmark { entries: passed, piped: locked(&self.piped).so_far }) {
            let cause = "the piped input differs from the unfinished run's";
            return Err(RunError::CannotResume(cause.into()));
        }
        let step = shard.count as usize;
        let ours = Games::of_stretches(move |errands, most| {
            loop {
                let stretch = reader.take(errands, most * step)?;
                self.sum_piped(&stretch, |nth| shard.takes(passed + nth));
                let first = shard.position(shard.share_of(passed)) - passed;
                passed += stretch.len() as u64;
                if let Some(ours) = stretch.every(step, first as usize) {
                    return Some(ours);
                }
            }
        });
        let done = shard.share_of(start.entries);
        let estimate = move |taken| Some(self.extrapolate(done + taken)?.saturating_sub(done));
        Ok(ours.estimated_by(estimate))
    }

    fn sum_piped(&self, stretch: &Stretch, is_to_decide: impl Fn(u64) -> bool) {
        if self.total_bytes.is_some() {
            return;
        }
        let Piped { so_far, due, .. } = &mut *locked(&self.piped);
        for (nth, game) in (0..).zip(stretch.games()) {
            match game {
                _ if !self.seen.is_in_pipe.load(Relaxed) => {}
                Some(game) => {
                    so_far.add(game.board().numbers());
                    so_far.add(&game.start().to_bits().to_le_bytes());
                }
                None => so_far.add(b"error"),
            }
            due.extend(is_to_decide(nth).then_some(*so_far));
        }
    }

    /// The bookmark once a shard has written the rows of `more` entries, which make `done` in all.
    pub(crate) fn bookmark(&self, shard: Shard, done: u64, more: u64) -> Bookmark {
        let due = &mut locked(&self.piped).due;
        let piped = due.drain(..due.len().min(more as usize)).next_back().unwrap_or_default();
        Bookmark { entries: shard.position(done - 1) + 1, piped }
    }

    /// Says that all has been read, so that what the pipes held is now part of the identity.
    pub(crate) fn finish(&self) {
        locked(&self.piped).is_final = true;
    }

    /// How many there will be in all, if the rest of the files is like what gave `so_far`.
    pub(crate) fn extrapolate(&self, so_far: u64) -> Option<u64> {
        let (total, read) = (self.total_bytes?, self.seen.bytes.load(Relaxed));
        (so_far > 0 && read > 0)
            .then(|| (so_far as f64 * total.max(read) as f64 / read as f64) as u64)
    }

    /// Adds the name of each input, and the checksum of each file.
    pub(crate) fn identify(&self, mut identity: Identity) -> Identity {
        // The threads share out either many files, or the pieces of a few.
        let threads_per_file = if self.sources.len() > FILES_PER_UNIT { 1 } else { self.threads };
        let described = |&(source, seen): &(&Source, &Mutex<FileSum>)| match source {
            Source::File(path, _) if !source.is_pipe() => {
                let seen = locked(seen).so_far();
                let own = |file: &Path| if file == path { seen } else { Default::default() };
                let files =
                    source.files().map(|file| describe(&file, own(&file), threads_per_file));
                files.collect::<Vec<_>>().join(" with ")
            }
            Source::Code(code) => code.clone(),
            _ => source.name(),
        };
        let all = Vec::from_iter(self.sources.iter().zip(&self.seen.sources));
        let descriptions = map_in_order(&all, FILES_PER_UNIT, self.threads, described);
        let mut rest = Checksum::default();
        for (number, description) in descriptions.into_iter().enumerate() {
            if number < NAMED_INPUTS {
                identity = identity.with(format_args!("input {}", number + 1), description);
            } else {
                rest.add(description.as_bytes());
            }
        }
        let Piped { so_far, is_final, .. } = *locked(&self.piped);
        identity
            .with_optional("the list of further inputs", (rest.bytes > 0).then_some(rest))
            .with_optional("the piped input", (is_final && so_far.bytes > 0).then_some(so_far))
    }
}

/// The checksum is of the bytes that were read, and then of any still to come. So a file that is
/// replaced during a run never passes for the one that was decided.
fn describe(path: &Path, (read, is_all): (Checksum, bool), threads: usize) -> String {
    // A file that cannot be read has its error row, and the others go on.
    let content = if is_all { Ok(read) } else { read.with_rest_of(path, threads) };
    format!("{} ({})", path.display(), content.map_or("unreadable".into(), |sum| sum.to_string()))
}
