//! The files and pipes that a job reads, watched so that a run knows which bytes it decided.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::error::RunError;
use super::identity::Identity;
use super::shard::Shard;
use crate::batch::{GameEntry, GameReader, Games};
use crate::format::{Encoding, Source};
use crate::game::Rules;

/// Beyond these, inputs are only summed up, to keep checkpoints small.
const NAMED_INPUTS: usize = 100;

/// The sources of one run. Its reader is made once.
pub(crate) struct Inputs {
    sources: Vec<Source>,
    encoding: Encoding,
    /// The length of all the files; `None` if a pipe hides it.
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
    /// For each source that has been opened: its bytes so far, and whether they are all.
    sources: Mutex<Vec<(Checksum, bool)>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no thread panics with the lock")
}

impl Inputs {
    pub(crate) fn new(sources: Vec<Source>, encoding: Encoding) -> Self {
        let total_bytes = sources.iter().map(length).sum();
        Self { sources, encoding, total_bytes, seen: Arc::default(), piped: Mutex::default() }
    }

    /// The files that no output may replace.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.sources.iter().flat_map(Source::files).collect()
    }

    fn reader(&self) -> GameReader {
        let seen = Arc::clone(&self.seen);
        GameReader::of_sources(self.sources.clone(), self.encoding).opening_with(move |source| {
            locked(&seen.sources).push(Default::default());
            seen.is_in_pipe.store(length(source).is_none(), Relaxed);
            Ok(Box::new(Watched { bytes: source.open()?, seen: Arc::clone(&seen) }))
        })
    }

    /// A shard's games, from the bookmark on.
    pub(crate) fn games(
        &self,
        rule_sets: &[Rules],
        shard: Shard,
        start: Bookmark,
    ) -> Result<Games<'_>, RunError> {
        let mut entries = (0..).zip(match *rule_sets {
            [rules] => self.reader().answers_under(rules),
            _ => self.reader(),
        });
        let earlier = entries.by_ref().take(start.entries as usize);
        let passed = earlier.inspect(|(_, entry)| self.pass(entry, false)).count() as u64;
        if start != (Bookmark { entries: passed, piped: locked(&self.piped).so_far }) {
            let cause = "the piped input differs from the unfinished run's";
            return Err(RunError::CannotResume(cause.into()));
        }
        let ours = entries.filter_map(move |(position, entry)| {
            self.pass(&entry, shard.takes(position));
            shard.takes(position).then_some(entry)
        });
        let done = shard.share_of(start.entries);
        let estimate = move |taken| Some(self.extrapolate(done + taken)?.saturating_sub(done));
        Ok(Games::read(ours).estimated_by(estimate))
    }

    #[inline]
    fn pass(&self, entry: &GameEntry, is_to_decide: bool) {
        if self.total_bytes.is_some() {
            return;
        }
        let Piped { so_far, due, .. } = &mut *locked(&self.piped);
        match &entry.game {
            _ if !self.seen.is_in_pipe.load(Relaxed) => {}
            Ok(game) => {
                so_far.add(game.board().numbers());
                so_far.add(&game.start().to_bits().to_le_bytes());
            }
            Err(_) => so_far.add(b"error"),
        }
        due.extend(is_to_decide.then_some(*so_far));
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
        (so_far > 0 && read > 0).then(|| (so_far as f64 * total as f64 / read as f64) as u64)
    }

    /// Adds the name of each input, and the checksum of each file.
    pub(crate) fn identify(&self, mut identity: Identity) -> Identity {
        let (seen, mut rest) = (locked(&self.seen.sources).clone(), Checksum::default());
        for (number, source) in self.sources.iter().enumerate() {
            let description = match source {
                Source::File(path) if length(source).is_some() || !path.exists() => {
                    let own = |file: &Path| seen.get(number).copied().filter(|_| file == path);
                    let files =
                        source.files().map(|file| describe(&file, own(&file).unwrap_or_default()));
                    files.collect::<Vec<_>>().join(" with ")
                }
                Source::Code(code) => code.clone(),
                _ => source.name(),
            };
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
fn describe(path: &Path, (read, is_all): (Checksum, bool)) -> String {
    let with_rest = || {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(read.bytes))?;
        read.followed_by(file)
    };
    // A file that cannot be read has its error row, and the others go on.
    let content = if is_all { Ok(read) } else { with_rest() };
    format!("{} ({})", path.display(), content.map_or("unreadable".into(), |sum| sum.to_string()))
}

fn length(source: &Source) -> Option<u64> {
    match source {
        Source::Code(_) => Some(0),
        _ => source.path()?.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()),
    }
}

struct Watched {
    bytes: Box<dyn Read + Send>,
    seen: Arc<Seen>,
}

impl Read for Watched {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(out)?;
        self.seen.bytes.fetch_add(count as u64, Relaxed);
        if let Some((checksum, is_all)) = locked(&self.seen.sources).last_mut() {
            checksum.add(&out[..count]);
            *is_all |= count == 0 && !out.is_empty();
        }
        Ok(count)
    }
}
