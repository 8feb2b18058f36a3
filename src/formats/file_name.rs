//! What a file's name says about what it holds.

use std::path::Path;

pub(super) const ANSWER_EXTENSIONS: [&str; 6] = ["out", "ans", "OUT", "ANS", "Out", "Ans"];
/// What `suite`, Kattis and file managers leave beside test data.
const SKIPPED_NAMES: [&str; 5] =
    ["manifest.csv", "testdata.yaml", "test_group.yaml", "Thumbs.db", "desktop.ini"];
/// These are skipped whatever their extension.
const SKIPPED_STEMS: [&str; 4] = ["readme", "license", "licence", "makefile"];
/// The extensions of solutions' source files, and of Kattis's notes on a test.
const SKIPPED_EXTENSIONS: [&str; 16] = [
    "c", "cc", "cpp", "cs", "go", "h", "hpp", "java", "js", "kt", "py", "rs", "sh", "swift",
    "desc", "hint",
];
/// The extensions of the hidden files that a run keeps beside its output.
const WORKING_EXTENSIONS: [&str; 3] = ["partial", "checkpoint", "draft"];

/// The last part of a file's path. It is split only once, since one thread lists a whole folder.
#[derive(Clone, Copy)]
pub(super) struct FileName<'a> {
    whole: &'a [u8],
    stem: &'a [u8],
    extension: &'a [u8],
}

impl<'a> FileName<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        Self::new(path.file_name().unwrap_or_default().as_encoded_bytes())
    }

    pub(super) fn new(whole: &'a [u8]) -> Self {
        match whole.iter().rposition(|&byte| byte == b'.') {
            Some(dot @ 1..) => Self { whole, stem: &whole[..dot], extension: &whole[dot + 1..] },
            _ => Self { whole, stem: whole, extension: &[] },
        }
    }

    pub(super) fn is_hidden(self) -> bool {
        self.whole.starts_with(b".")
    }

    pub(super) fn is_gzip(self) -> bool {
        is_among(self.extension, &["gz"])
    }

    pub(super) fn is_working_file(self) -> bool {
        self.is_hidden() && is_among(self.extension, &WORKING_EXTENSIONS)
    }

    /// Whether such a file in a folder is not read for games.
    pub(super) fn is_skipped(self) -> bool {
        self.is_hidden()
            || SKIPPED_NAMES.iter().any(|skipped| self.whole == skipped.as_bytes())
            || is_among(self.stem, &SKIPPED_STEMS)
            || is_among(self.extension, &SKIPPED_EXTENSIONS)
    }

    pub(super) fn holds_answers(self) -> bool {
        let unzipped = if self.is_gzip() { Self::new(self.stem) } else { self };
        is_among(unzipped.extension, &ANSWER_EXTENSIONS)
    }

    /// Whether it could be the answer file of another.
    pub(super) fn may_hold_answers(self) -> bool {
        is_among(self.whole.get(..6).unwrap_or_default(), &["output"])
            || is_among(self.extension, &["a"])
            || self.holds_answers()
    }
}

#[inline(always)]
fn is_among(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|other| word.eq_ignore_ascii_case(other.as_bytes()))
}

#[test]
fn names_are_split_as_paths_split_them() {
    for path in
        ["a", "a.b/c", "a/b.in.gz", "a/.out", "a/.b.out", "a/b.", "a.out/", "a/..b", "가/나.다"]
    {
        let (path, name) = (Path::new(path), FileName::of(path.as_ref()));
        let parts = [path.file_name(), path.file_stem(), path.extension()];
        let parts = parts.map(|part| part.unwrap_or_default().as_encoded_bytes());
        assert_eq!([name.whole, name.stem, name.extension], parts, "{path:?}");
    }
}
