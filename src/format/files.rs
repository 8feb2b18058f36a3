//! The files that reading a source depends on.

use std::path::PathBuf;

use super::{Reader, Source};

impl Source {
    /// The answer file beside this source, unless what has that name holds no answer. It may
    /// well be the output of an earlier run.
    fn answers(&self) -> Option<PathBuf> {
        let file = self.answer_file().filter(|_| self.path().is_some_and(|path| path.is_file()))?;
        Reader::open(self, None).ok()?.next()?.expected.map(|_| file)
    }

    /// The files that no output may replace.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.path().map(PathBuf::from).into_iter().chain(self.answers())
    }
}
