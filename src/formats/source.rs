//! One place that games are read from: a file, standard input or a game code.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::error::ReadError;

/// The bytes of an open source.
pub(crate) type Bytes = Box<dyn Read + Send>;

/// Somewhere to read games from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Stdin,
    File {
        path: PathBuf,
        is_pipe: bool,
        /// The files beside it that give the expected answers to its games.
        answer_files: Vec<PathBuf>,
    },
    Code(String),
    /// Bytes that the caller supplies, under this name.
    Named(String),
}

impl Source {
    /// A file that is read without any answer files.
    pub(crate) fn file(path: &Path) -> Self {
        Self::File { path: path.into(), is_pipe: !path.is_file(), answer_files: Vec::new() }
    }

    /// The name for messages and for the `source` column.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File { path, .. } => path_as_text(path),
            Self::Code(_) => "code".into(),
            Self::Named(name) => name.clone(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File { path, .. } = self { Some(path) } else { None }
    }

    pub(crate) fn answer_files(&self) -> &[PathBuf] {
        if let Self::File { answer_files, .. } = self { answer_files } else { &[] }
    }

    /// Whether its bytes can be read only once, and may be slow to come.
    pub(crate) fn is_pipe(&self) -> bool {
        matches!(self, Self::Stdin | Self::Named(_) | Self::File { is_pipe: true, .. })
    }

    pub(crate) fn open(&self) -> Result<Bytes, ReadError> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File { path, .. } => open_file(path)?,
            Self::Code(code) => Box::new(Cursor::new(code.clone())),
            Self::Named(_) => Box::new(io::empty()),
        })
    }
}

pub(super) fn open_file(path: &Path) -> Result<Bytes, ReadError> {
    let file = File::open(path).map_err(|error| ReadError::new(error).in_source(path.display()))?;
    Ok(Box::new(file))
}

/// Writes each byte that is not UTF-8 like `%BF`, so that different paths keep different names.
pub(crate) fn path_as_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}
