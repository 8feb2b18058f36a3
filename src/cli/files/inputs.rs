//! The files and pipes that a job reads, watched so that a run knows which bytes it decided.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::shard::Shard;
use crate::engine::game::{Game, Rules};
use crate::formats::{Bytes, Encoding, Source, read_boards};
use crate::jobs::batch::{EntryList, GameReader, Games};
use crate::jobs::{JobError, map_in_order};

/// An identity names this many inputs. The rest share one checksum, which keeps checkpoints small.
const NAMED_INPUTS: usize = 100;
/// The length of the input only serves to show progress, so a sample of the files is enough.
const MEASURED_INPUTS: usize = 1000;
/// A pipe or a shard is read in lists of up to so many entries, which fit the processor's cache.
const ENTRIES_PER_LIST: usize = 256;
/// The thread that reads a pipe keeps so many lists ahead of the workers.
const LISTS_AHEAD: usize = 64;
/// When a pipe has been silent for this long, the games that have come are decided.
const LONGEST_SILENCE: Duration = Duration::from_millis(50);

/// The sources of one run. They are read only once, since every byte is added to a checksum.
pub(crate) struct Inputs {
    sources: Arc<[Source]>,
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
    /// The checksum of the games that came from pipes. A file can be read again to see whether it
    /// has changed, but a pipe cannot.
    piped: Checksum,
}

/// The checksum of the games that have come from pipes.
#[derive(Default)]
struct Piped {
    so_far: Checksum,
    /// The checksum after each entry that has been read, but whose rows are not yet written.
    unwritten: VecDeque<Checksum>,
    /// Whether all the input has been read.
    is_final: bool,
}

impl Piped {
    /// Adds a game that has come from a pipe, or `None` for an error.
    fn add(&mut self, game: Option<&Game>) {
        match game {
            Some(game) => {
                self.so_far.add(game.board().numbers());
                self.so_far.add(&game.start().to_bits().to_le_bytes());
            }
            None => self.so_far.add(b"error"),
        }
    }
}

/// What the reader has taken so far.
struct Seen {
    bytes: AtomicU64,
    /// For each source, the checksum of the bytes that were read, and whether they are all of it.
    sources: Vec<Mutex<(Checksum, bool)>>,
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
        let checksums = sources.iter().map(|_| Mutex::default()).collect();
        let seen = Arc::new(Seen { bytes: AtomicU64::new(0), sources: checksums });
        Self { sources: sources.into(), encoding, total_bytes, seen, piped: Mutex::default() }
    }

    fn reader(&self, rule_sets: &[Rules]) -> GameReader {
        let seen = Arc::clone(&self.seen);
        let open = move |number: usize, source: &Source| {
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
        if self.pass_over(&mut reader, start.entries) != start {
            let cause = "the piped input differs from the unfinished run's";
            return Err(RunError::CannotResume(cause.into()));
        }
        let mut positions = start.entries..;
        let takes_next = move || positions.next().is_some_and(|position| shard.takes(position));
        let games = match self.total_bytes {
            None => self.read_on_own_thread(reader, takes_next)?,
            Some(_) if shard == Shard::WHOLE => Games::from(reader),
            Some(_) => games_of_shard(reader, takes_next),
        };
        let done = shard.count_among(start.entries);
        let estimate = move |taken| Some(self.extrapolate(done + taken)?.saturating_sub(done));
        Ok(games.estimated_by(estimate))
    }

    /// Reads past the entries that an unfinished run has decided, and tells how far that came.
    fn pass_over(&self, reader: &mut GameReader, count: u64) -> Bookmark {
        let (mut piped, mut entries) = (locked(&self.piped), 0);
        while entries < count
            && let Some(entry) = reader.next()
        {
            entries += 1;
            if reader.is_in_pipe() {
                piped.add(entry.game.as_ref().ok());
            }
        }
        Bookmark { entries, piped: piped.so_far }
    }

    /// Reads sources of which some are pipes. Nothing waits for the thread that does so, and so a
    /// run that fails or is stopped ends at once, even if its pipe stays open.
    fn read_on_own_thread<'a>(
        &'a self,
        mut reader: GameReader,
        mut takes_next: impl FnMut() -> bool + Send + 'a,
    ) -> Result<Games<'a>, JobError> {
        let (sender, lists) = mpsc::sync_channel(LISTS_AHEAD);
        let read_all = move || {
            loop {
                let mut list = EntryList::with_capacity(ENTRIES_PER_LIST);
                if !reader.read_into(&mut list, ENTRIES_PER_LIST) {
                    return sender.send(None);
                }
                sender.send(Some((list, reader.is_in_pipe())))?;
            }
        };
        let thread = std::thread::Builder::new().spawn(read_all);
        thread.map_err(|error| JobError::NoThreads(error.to_string()))?;

        let mut take_ours = move |(mut read, is_piped): (EntryList, bool), list: &mut EntryList| {
            let piped = &mut *locked(&self.piped);
            read.move_to(list, |game| {
                if is_piped {
                    piped.add(game);
                }
                let is_ours = takes_next();
                piped.unwritten.extend(is_ours.then_some(piped.so_far));
                is_ours
            });
        };
        let mut has_ended = false;
        Ok(Games::arriving(move |list, most| {
            while !has_ended && list.len() < most {
                match lists.recv_timeout(LONGEST_SILENCE) {
                    Ok(Some(read)) => take_ours(read, list),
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
        let unwritten = &mut locked(&self.piped).unwritten;
        let mut written = unwritten.drain(..unwritten.len().min(more as usize));
        let piped = written.next_back().unwrap_or_default();
        Bookmark { entries: shard.position(done - 1) + 1, piped }
    }

    /// Says that all has been read, so that what the pipes held is now part of the identity.
    pub(crate) fn finish(&self) {
        locked(&self.piped).is_final = true;
    }

    /// Whether the first file starts with a sound board, with pieces or without.
    pub(crate) fn first_file_has_board(&self) -> bool {
        let file = self.sources.iter().find(|source| !source.is_pipe());
        let first = file.and_then(|file| read_boards(file, self.encoding, false).ok()?.next());
        first.is_some_and(|board| board.is_ok())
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
        let Piped { so_far, is_final, .. } = *locked(&self.piped);
        identity
            .with_optional("the list of further inputs", (rest.bytes > 0).then_some(rest))
            .with_optional("the piped input", (is_final && so_far.bytes > 0).then_some(so_far))
    }
}

/// A shard needs each entry's position in the whole input, so even short files are read in order.
fn games_of_shard<'a>(
    mut reader: GameReader,
    mut takes_next: impl FnMut() -> bool + Send + 'a,
) -> Games<'a> {
    let mut read = EntryList::default();
    Games::arriving(move |list, most| {
        while list.len() < most && reader.read_into(&mut read, ENTRIES_PER_LIST) {
            read.move_to(list, |_| takes_next());
        }
        list.len() > 0
    })
}

/// The checksum is of the bytes that were read, and then of any still to come. So a file that is
/// replaced during a run never passes for the one that was decided.
fn describe(path: &Path, (read, is_all): (Checksum, bool)) -> String {
    // A file that cannot be read has its error row, and the others go on.
    let content = if is_all { Ok(read) } else { read.with_rest_of(path) };
    format!("{} ({})", path.display(), content.map_or("unreadable".into(), |sum| sum.to_string()))
}
