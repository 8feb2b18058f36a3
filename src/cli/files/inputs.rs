//! The files and pipes that a job reads, watched so that a run knows which bytes it decided.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::shard::Shard;
use crate::engine::game::{Game, Rules};
use crate::formats::{Bytes, Encoding, Source};
use crate::jobs::batch::{EntryList, GameEntry, GameReader, Games};
use crate::jobs::{JobError, map_in_order};

/// Beyond these, inputs are only summed up, to keep checkpoints small.
const NAMED_INPUTS: usize = 100;
/// The length of the input only serves to show progress, so a sample of the files is enough.
const MEASURED_INPUTS: usize = 1000;
/// The thread that reads a pipe sends lists of up to so many entries, and keeps so many lists ahead.
const ENTRIES_PER_LIST: usize = 256;
const LISTS_AHEAD: usize = 64;
/// When a pipe has been silent for this long, the games that have come are decided.
const LONGEST_SILENCE: Duration = Duration::from_millis(50);

/// The sources of one run. Its reader is made once.
pub(crate) struct Inputs {
    sources: Arc<[Source]>,
    encoding: Encoding,
    /// About how long all the files are; `None` if a pipe hides it.
    total_bytes: Option<u64>,
    seen: Arc<Seen>,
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
    /// For each source, the checksum of the bytes that were read, and whether they are all of it.
    sources: Vec<Mutex<(Checksum, bool)>>,
    piped: Mutex<Piped>,
}

impl Seen {
    /// Notes the game that was just read, or `None` for an error. `is_decided` says whether this
    /// run will write its rows.
    fn add_entry(&self, game: Option<&Game>, is_decided: bool) {
        let Piped { so_far, due, .. } = &mut *locked(&self.piped);
        match game {
            _ if !self.is_in_pipe.load(Relaxed) => {}
            Some(game) => {
                so_far.add(game.board().numbers());
                so_far.add(&game.start().to_bits().to_le_bytes());
            }
            None => so_far.add(b"error"),
        }
        due.extend(is_decided.then_some(*so_far));
    }
}

/// A source whose bytes are added to its checksum as they are read.
struct Watched {
    bytes: Bytes,
    number: usize,
    seen: Arc<Seen>,
}

impl Read for Watched {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(out)?;
        self.seen.bytes.fetch_add(count as u64, Relaxed);
        let (sum, is_whole) = &mut *locked(&self.seen.sources[self.number]);
        sum.add(&out[..count]);
        *is_whole |= count == 0 && !out.is_empty();
        Ok(count)
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no thread panics with the lock")
}

impl Inputs {
    pub(crate) fn new(sources: Vec<Source>, encoding: Encoding) -> Self {
        let step = sources.len().div_ceil(MEASURED_INPUTS).max(1);
        let sample = sources.iter().step_by(step).filter_map(|it| it.path()?.metadata().ok());
        let total_bytes = (!sources.iter().any(Source::is_pipe))
            .then(|| sample.map(|file| file.len() * step as u64).sum());
        let seen =
            Seen { sources: sources.iter().map(|_| Mutex::default()).collect(), ..Seen::default() };
        Self { sources: sources.into(), encoding, total_bytes, seen: seen.into() }
    }

    fn reader(&self, rule_sets: &[Rules]) -> GameReader {
        let seen = Arc::clone(&self.seen);
        let open = move |number: usize, source: &Source| {
            seen.is_in_pipe.store(source.is_pipe(), Relaxed);
            Ok(Box::new(Watched { bytes: source.open()?, number, seen: Arc::clone(&seen) })
                as Bytes)
        };
        let reader =
            GameReader::of_sources(Arc::clone(&self.sources), self.encoding).opening_with(open);
        if let [rules] = *rule_sets { reader.answers_under(rules) } else { reader }
    }

    /// A shard's games, from the bookmark on.
    pub(crate) fn games(
        &self,
        rule_sets: &[Rules],
        shard: Shard,
        start: Bookmark,
    ) -> Result<Games<'_>, RunError> {
        let mut reader = self.reader(rule_sets);
        let passed = reader.by_ref().take(start.entries as usize);
        let add = |entry: &GameEntry| self.seen.add_entry(entry.game.as_ref().ok(), false);
        let entries = passed.inspect(add).count() as u64;
        if start != (Bookmark { entries, piped: locked(&self.seen.piped).so_far }) {
            let cause = "the piped input differs from the unfinished run's";
            return Err(RunError::CannotResume(cause.into()));
        }
        let games = match shard == Shard::WHOLE && self.total_bytes.is_some() {
            true => Games::from(reader),
            false => self.read_on_own_thread(reader, shard, entries)?,
        };
        let done = shard.count_among(start.entries);
        let estimate = move |taken| Some(self.extrapolate(done + taken)?.saturating_sub(done));
        Ok(games.estimated_by(estimate))
    }

    /// A shard and a pipe need each entry's position in the whole input, so one thread reads them in
    /// order. Nothing waits for that thread, so a run that fails or is stopped ends at once, even if
    /// its pipe stays open.
    fn read_on_own_thread(
        &self,
        mut reader: GameReader,
        shard: Shard,
        mut position: u64,
    ) -> Result<Games<'_>, JobError> {
        let (sender, lists) = mpsc::sync_channel(LISTS_AHEAD);
        let (seen, has_pipe) = (Arc::clone(&self.seen), self.total_bytes.is_none());
        let read_all = move || {
            let new_list = || EntryList::with_capacity(ENTRIES_PER_LIST);
            let mut list = new_list();
            while reader.read_into(&mut list, ENTRIES_PER_LIST) {
                list.retain(|game| {
                    let is_ours = shard.takes(position);
                    position += 1;
                    if has_pipe {
                        seen.add_entry(game, is_ours);
                    }
                    is_ours
                });
                sender.send(Some(std::mem::replace(&mut list, new_list())))?;
            }
            sender.send(None)
        };
        let thread = std::thread::Builder::new().spawn(read_all);
        thread.map_err(|error| JobError::NoThreads(error.to_string()))?;

        let mut has_ended = false;
        Ok(Games::arriving(move |list, most| {
            while !has_ended && list.len() < most {
                match lists.recv_timeout(LONGEST_SILENCE) {
                    Ok(Some(entries)) => list.extend(entries),
                    Ok(None) => has_ended = true,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => panic!("the reading thread panicked"),
                }
            }
            !has_ended || list.len() > 0
        }))
    }

    /// The bookmark once a shard has written the rows of `more` entries, which make `done` in all.
    pub(crate) fn bookmark(&self, shard: Shard, done: u64, more: u64) -> Bookmark {
        let due = &mut locked(&self.seen.piped).due;
        let piped = due.drain(..due.len().min(more as usize)).next_back().unwrap_or_default();
        Bookmark { entries: shard.position(done - 1) + 1, piped }
    }

    /// Says that all has been read, so that what the pipes held is now part of the identity.
    pub(crate) fn finish(&self) {
        locked(&self.seen.piped).is_final = true;
    }

    /// How many there will be in all, if the rest of the files is like what gave `so_far`.
    pub(crate) fn extrapolate(&self, so_far: u64) -> Option<u64> {
        let (total, read) = (self.total_bytes?, self.seen.bytes.load(Relaxed));
        (so_far > 0 && read > 0)
            .then(|| (so_far as f64 * total.max(read) as f64 / read as f64) as u64)
    }

    /// Adds the name of each input, and the checksum of each file.
    pub(crate) fn identify(&self, mut identity: Identity, threads: usize) -> Identity {
        let described = |&(source, seen): &(&Source, &Mutex<(Checksum, bool)>)| match source {
            Source::File { path, is_pipe: false, .. } => {
                let seen = *locked(seen);
                let own = |file: &Path| if file == path { seen } else { Default::default() };
                Vec::from_iter(source.files().map(|file| describe(&file, own(&file))))
                    .join(" with ")
            }
            Source::Code(code) => code.clone(),
            _ => source.name(),
        };
        // A checkpoint waits for this, and it opens every file that the run has not yet read.
        let all = Vec::from_iter(self.sources.iter().zip(&self.seen.sources));
        let descriptions = map_in_order(&all, 256, threads, described).into_iter();
        let mut rest = Checksum::default();
        for (number, description) in descriptions.enumerate() {
            if number < NAMED_INPUTS {
                identity = identity.with(format_args!("input {}", number + 1), description);
            } else {
                rest.add(description.as_bytes());
            }
        }
        let Piped { so_far, is_final, .. } = *locked(&self.seen.piped);
        identity
            .with_optional("the list of further inputs", (rest.bytes > 0).then_some(rest))
            .with_optional("the piped input", (is_final && so_far.bytes > 0).then_some(so_far))
    }
}

/// The checksum is of the bytes that were read, and then of any still to come. So a file that is
/// replaced during a run never passes for the one that was decided.
fn describe(path: &Path, (read, is_all): (Checksum, bool)) -> String {
    // A file that cannot be read has its error row, and the others go on.
    let content = if is_all { Ok(read) } else { read.with_rest_of(path) };
    format!("{} ({})", path.display(), content.map_or("unreadable".into(), |sum| sum.to_string()))
}
