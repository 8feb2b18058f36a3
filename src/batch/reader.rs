//! The games of files, folders and streams, one after another.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::notice::Notice;
use crate::format::{Encoding, Entry, ReadError, Reader, Source, encoding_named};
use crate::game::{Game, Rules};

type Bytes = Box<dyn Read + Send>;
type Opener = Box<dyn FnMut(&Source) -> Result<Bytes, ReadError> + Send>;

/// Reads many games as people save them, in bounded memory. A broken game is an entry with an
/// error, and the games after it go on. `docs/input.md` says what is accepted.
///
/// ```
/// use stackloop::GameReader;
///
/// let text = "n2k1-3i-11d\n2 1\n0 7\n0 0\n1 1 1\n";
/// let entries: Vec<_> = GameReader::new("pasted", text.as_bytes()).collect();
/// assert!(entries[0].game.is_ok());
/// assert_eq!(entries[1].place.index, 2);
/// assert_eq!(entries[1].game.as_ref().unwrap_err().line(), Some(3));
///
/// assert_eq!(GameReader::open(["examples"])?.count(), 3);
/// # Ok::<(), stackloop::ReadError>(())
/// ```
pub struct GameReader {
    sources: std::vec::IntoIter<Source>,
    has_several_sources: bool,
    encoding: Encoding,
    rules: Option<Rules>,
    open: Opener,
    current: Option<OpenSource>,
    /// These go out with the next entry.
    warnings: Vec<Notice>,
}

struct OpenSource {
    name: Arc<str>,
    reader: Reader,
    has_had_stacks: bool,
}

/// One game of a [`GameReader`], or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEntry {
    /// Where it stands.
    pub place: Place,
    /// The game, unless it is broken.
    pub game: Result<Game, ReadError>,
}

/// Where a game came from, and what its source says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the file or stream.
    pub source: Arc<str>,
    /// Counts from 1 within the source, broken games included.
    pub index: u64,
    /// The judge's answer that the source gives for the game.
    pub expected: Option<i64>,
    /// What was doubtful on the way to the game.
    pub warnings: Vec<Notice>,
    answer_fault: Option<ReadError>,
}

impl Place {
    #[inline]
    pub(crate) fn new(source: &Arc<str>, index: u64) -> Self {
        let source = Arc::clone(source);
        Self { source, index, expected: None, warnings: Vec::new(), answer_fault: None }
    }

    /// Compares the expected answer with the true one, and gives what is wrong, if anything.
    #[inline]
    pub fn check_answer(&self, answer: i64) -> impl Iterator<Item = Notice> + use<> {
        let wrong = self.expected.filter(|&expected| expected != answer).map(|expected| {
            let (source, index) = (Arc::clone(&self.source), self.index);
            Notice::WrongAnswer { source, index, expected, answer }
        });
        self.answer_fault().into_iter().chain(wrong)
    }

    #[inline]
    pub(super) fn answer_fault(&self) -> Option<Notice> {
        let fault = self.answer_fault.clone()?;
        Some(if fault.is_undecoded() {
            Notice::Undecoded(fault)
        } else {
            Notice::AnswerFile(fault)
        })
    }
}

impl GameReader {
    /// Reads files, folders and game codes, as the command reads its arguments. `-` is standard
    /// input.
    ///
    /// # Errors
    /// If a path does not exist, or a folder holds no file of games.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, ReadError> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        if paths.is_empty() {
            return Ok(Self::of_sources(Vec::new(), None));
        }
        let listing = Source::expand(&paths)?;
        let warnings = listing.warnings.into_iter().map(Notice::Skipped).collect();
        Ok(Self { warnings, ..Self::of_sources(listing.sources, None) })
    }

    /// Reads a stream, which places and errors call by this name.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        let mut bytes: Option<Bytes> = Some(Box::new(bytes));
        Self::of_sources(vec![Source::Named(name.into())], None)
            .opening_with(move |_| Ok(bytes.take().expect("a source is opened once")))
    }

    /// Reads the sources in this encoding, such as `cp949` or `utf-16le`, and not as UTF-8.
    /// A byte order mark still wins.
    ///
    /// ```
    /// use stackloop::GameReader;
    ///
    /// let bytes: &[u8] = b"n2k1-3i-11d\n\x93\x9a\x82\xa6: 7";
    /// let entry = GameReader::new("tests", bytes).encoding("shift_jis")?.next().unwrap();
    /// assert_eq!(entry.place.expected, Some(7));
    /// # Ok::<(), stackloop::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If no encoding has this name.
    pub fn encoding(self, name: &str) -> Result<Self, ReadError> {
        Ok(Self { encoding: Some(encoding_named(name)?), ..self })
    }

    /// Also takes the answers that are labelled with this rule set.
    ///
    /// ```
    /// use stackloop::{GameReader, Rules};
    ///
    /// let text = "n2k1-3i-11d\n17780 answer: 5\n17837 answer: 7";
    /// let mut games = GameReader::new("tests", text.as_bytes()).answers_under(Rules::P17837);
    /// assert_eq!(games.next().unwrap().place.expected, Some(7));
    /// ```
    #[must_use]
    pub fn answers_under(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    pub(crate) fn of_sources(sources: Vec<Source>, encoding: Encoding) -> Self {
        Self {
            has_several_sources: sources.len() > 1,
            sources: sources.into_iter(),
            encoding,
            rules: None,
            open: Box::new(Source::open),
            current: None,
            warnings: Vec::new(),
        }
    }

    /// Lets the caller open each source when its turn comes, and so watch its bytes.
    pub(crate) fn opening_with(
        self,
        open: impl FnMut(&Source) -> Result<Bytes, ReadError> + Send + 'static,
    ) -> Self {
        Self { open: Box::new(open), ..self }
    }
}

impl Iterator for GameReader {
    type Item = GameEntry;

    #[inline]
    fn next(&mut self) -> Option<GameEntry> {
        loop {
            if let Some(OpenSource { name, reader, has_had_stacks }) = &mut self.current
                && let Some(Entry { index, game, expected }) = reader.next()
            {
                let mut warnings = std::mem::take(&mut self.warnings);
                // A code with heights states its own order.
                let is_stacked_in_order =
                    |game: &Game| game.starts_stacked() && game.stacks_in_number_order();
                if !*has_had_stacks && game.as_ref().is_ok_and(is_stacked_in_order) {
                    *has_had_stacks = true;
                    warnings.push(Notice::Stacked { source: Arc::clone(name), index });
                }
                let (source, answer_fault) = (Arc::clone(name), reader.take_answer_fault());
                let place = Place { source, index, expected, warnings, answer_fault };
                return Some(GameEntry { place, game });
            }
            self.current = None;
            let source = self.sources.next()?;
            let name = source.name().into();
            let read = |bytes| Reader::new(&source, bytes, self.encoding, self.rules);
            match (self.open)(&source).and_then(read) {
                Ok(reader) => {
                    let reader = reader.among_others(self.has_several_sources);
                    self.current = Some(OpenSource { name, reader, has_had_stacks: false })
                }
                Err(error) => {
                    let warnings = std::mem::take(&mut self.warnings);
                    let place = Place { warnings, ..Place::new(&name, 1) };
                    return Some(GameEntry { place, game: Err(error) });
                }
            }
        }
    }
}
