//! The files and pipes that a job reads, watched so that a run knows which bytes it decided.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::checksum::Checksum;
use super::identity::Identity;
use crate::batch::GameReader;
use crate::format::{Encoding, Source};

/// Beyond these, inputs are only summed up, to keep checkpoints small.
const NAMED_INPUTS: usize = 100;

/// The sources of one run. Its reader is made once.
pub(crate) struct Inputs {
    sources: Vec<Source>,
    encoding: Encoding,
    /// The length of all the files; `None` if a pipe hides it.
    total_bytes: Option<u64>,
    seen: Arc<Seen>,
}

/// What the reader has taken so far.
#[derive(Default)]
struct Seen {
    bytes: AtomicU64,
    is_in_pipe: AtomicBool,
    /// For each source that has been opened: its bytes so far, and whether they are all.
    sources: Mutex<Vec<(Checksum, bool)>>,
}

impl Seen {
    fn sources(&self) -> MutexGuard<'_, Vec<(Checksum, bool)>> {
        self.sources.lock().expect("no thread panics with the lock")
    }
}

impl Inputs {
    pub(crate) fn new(sources: Vec<Source>, encoding: Encoding) -> Self {
        let total_bytes = sources.iter().map(length).sum();
        Self { sources, encoding, total_bytes, seen: Arc::default() }
    }

    /// The files that no output may replace.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.sources.iter().flat_map(Source::files).collect()
    }

    pub(super) fn reader(&self) -> GameReader {
        let seen = Arc::clone(&self.seen);
        GameReader::of_sources(self.sources.clone(), self.encoding).opening_with(move |source| {
            seen.sources().push(Default::default());
            seen.is_in_pipe.store(length(source).is_none(), Relaxed);
            Ok(Box::new(Watched { bytes: source.open()?, seen: Arc::clone(&seen) }))
        })
    }

    pub(super) fn has_pipe(&self) -> bool {
        self.total_bytes.is_none()
    }

    /// Whether the reader's last entry came from a pipe.
    pub(super) fn is_in_pipe(&self) -> bool {
        self.seen.is_in_pipe.load(Relaxed)
    }

    /// How many there will be in all, if the rest of the files is like what gave `so_far`.
    pub(super) fn extrapolate(&self, so_far: u64) -> Option<u64> {
        let (total, read) = (self.total_bytes?, self.seen.bytes.load(Relaxed));
        (so_far > 0 && read > 0).then(|| (so_far as f64 * total as f64 / read as f64) as u64)
    }

    /// Adds the name of each input, and the checksum of each file.
    pub(crate) fn identify(&self, mut identity: Identity) -> Identity {
        let (seen, mut rest) = (self.seen.sources().clone(), Checksum::default());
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
        if rest.bytes > 0 { identity.with("the list of further inputs", rest) } else { identity }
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
        if let Some((checksum, is_all)) = self.seen.sources().last_mut() {
            checksum.add(&out[..count]);
            *is_all |= count == 0 && !out.is_empty();
        }
        Ok(count)
    }
}
