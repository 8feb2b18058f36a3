//! What the name of an output leads to, once its links are followed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many links as Linux follows in one name.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    /// An ordinary file, which may not exist yet. The last part of this path is no link.
    File(PathBuf),
    StandardOutput,
    StandardError,
    /// A pipe, a device, or any other open descriptor. It is written in place.
    Stream,
}

impl Target {
    /// Follows one link at a time. The name of a descriptor is itself a link, often to an ordinary
    /// file, but that file's owner has it open and would lose it if it were replaced.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        let own_descriptors = ["/proc/self/fd", "/dev/fd"].map(|it| fs::canonicalize(it).ok());
        for _ in 0..=MOST_LINKS {
            let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
            let is_own = folder.is_some() && own_descriptors.contains(&folder);
            if is_own || folder.is_some_and(|it| it.starts_with("/proc") && it.ends_with("fd")) {
                return Ok(match path.file_name() {
                    Some(number) if is_own && number == "1" => Self::StandardOutput,
                    Some(number) if is_own && number == "2" => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            match fs::read_link(&path) {
                Ok(next) => path.set_file_name(next),
                Err(_) if path.exists() && !path.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// The hidden file that serves this purpose for an output, unless that is a stream.
    pub(super) fn hidden_file(output: &Path, purpose: &str) -> Option<PathBuf> {
        let Ok(Self::File(target)) = Self::of(output) else { return None };
        Some(beside(&target, purpose))
    }
}

/// The hidden file `.NAME.PURPOSE` beside a file.
pub(super) fn beside(file: &Path, purpose: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([file.file_name().unwrap_or_default(), ".".as_ref(), purpose.as_ref()]);
    file.with_file_name(name)
}
