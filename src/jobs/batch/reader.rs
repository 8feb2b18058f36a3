//! The games of files, folders and streams, one after another.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::entry::{GameEntry, Place};
use super::notice::Notice;
use super::stretch::{PlainGames, Stretch};
use crate::engine::game::{Game, Rules};
use crate::formats::errands::Errands;
use crate::formats::{Bytes, Encoding, Entry, ReadError, Reader, Source, encoding_named};

/// Opens a source, given its position among all.
type Opener = Arc<dyn Fn(usize, &Source) -> Result<Bytes, ReadError> + Send + Sync>;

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
    sources: Arc<[Source]>,
    unopened: Range<usize>,
    encoding: Encoding,
    rules: Option<Rules>,
    open: Opener,
    current: Option<Box<OpenSource>>,
    /// These have been read, and not yet taken.
    ready: VecDeque<Stretch>,
    /// These go out with the next entry.
    warnings: Vec<Notice>,
}

struct OpenSource {
    name: Arc<str>,
    reader: Reader,
    is_pipe: bool,
    has_had_stacks: bool,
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
        let bytes = Mutex::new(Some(Bytes::stream(bytes)));
        Self::of_sources(vec![Source::Named(name.into())], None).opening_with(move |_, _| {
            Ok(bytes.lock().ok().and_then(|mut bytes| bytes.take()).expect("it is opened once"))
        })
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

    pub(crate) fn of_sources(sources: impl Into<Arc<[Source]>>, encoding: Encoding) -> Self {
        let sources = sources.into();
        Self {
            unopened: 0..sources.len(),
            sources,
            encoding,
            rules: None,
            open: Arc::new(|_, source| source.open()),
            current: None,
            ready: VecDeque::new(),
            warnings: Vec::new(),
        }
    }

    /// Lets the caller open each source, and so watch its bytes.
    pub(crate) fn opening_with(
        self,
        open: impl Fn(usize, &Source) -> Result<Bytes, ReadError> + Send + Sync + 'static,
    ) -> Self {
        Self { open: Arc::new(open), ..self }
    }

    pub(super) fn unopened(&self) -> &[Source] {
        &self.sources[self.unopened.clone()]
    }

    /// Moves what has been opened, and so many more sources, to a reader of their own.
    pub(super) fn split_front(&mut self, sources: usize) -> Self {
        self.unopened.start += sources;
        Self {
            sources: Arc::clone(&self.sources),
            unopened: self.unopened.start - sources..self.unopened.start,
            open: Arc::clone(&self.open),
            current: self.current.take(),
            ready: std::mem::take(&mut self.ready),
            warnings: if sources > 0 { std::mem::take(&mut self.warnings) } else { Vec::new() },
            ..*self
        }
    }

    /// Reads at least so many entries, or all, to be taken later. Tells how many it has read.
    pub(super) fn read_ahead(&mut self, least: usize) -> usize {
        let mut entries = 0;
        while entries < least
            && let Some(stretch) = self.read(&Errands::among(1))
        {
            entries += stretch.len();
            self.ready.push_back(stretch);
        }
        entries
    }

    /// The next entries: at least one, and at most `most`.
    pub(super) fn take_stretch(&mut self, errands: &Errands, most: usize) -> Option<Stretch> {
        let mut stretch = self.ready.pop_front().or_else(|| self.read(errands))?;
        if let Some(rest) = stretch.split_off(most) {
            self.ready.push_front(rest);
        }
        Some(stretch)
    }

    fn read(&mut self, errands: &Errands) -> Option<Stretch> {
        loop {
            if let Some(current) = &mut self.current
                && let Some(stretch) = current.read(&mut self.warnings, errands)
            {
                return Some(stretch);
            }
            self.current = None;
            let number = self.unopened.next()?;
            let source = &self.sources[number];
            let name = source.name().into();
            let read = |bytes| Reader::new(source, bytes, self.encoding, self.rules);
            match (self.open)(number, source).and_then(read) {
                Ok(reader) => {
                    let reader = reader.among_others(self.sources.len() > 1);
                    self.current = Some(Box::new(OpenSource {
                        name,
                        reader,
                        is_pipe: source.is_pipe(),
                        has_had_stacks: false,
                    }));
                }
                Err(error) => {
                    let warnings = std::mem::take(&mut self.warnings);
                    let place = Place { warnings, ..Place::new(&name, 1) };
                    return Some(Stretch::One(GameEntry { place, game: Err(error) }));
                }
            }
        }
    }
}

impl OpenSource {
    fn read(&mut self, warnings: &mut Vec<Notice>, errands: &Errands) -> Option<Stretch> {
        let Self { name, reader, is_pipe, has_had_stacks } = self;
        // The writer of a pipe may be waiting for the rows of what it has sent, so none is read ahead.
        let errands = if *is_pipe { &Errands::among(1) } else { errands };
        let mut is_first_stacked = || !std::mem::replace(has_had_stacks, true);
        if warnings.is_empty()
            && let Some((first_index, run)) = reader.next_run(errands)
        {
            return Some(Stretch::Plain(PlainGames {
                // With one copy of the name, all threads would fight over its count of owners.
                source: Arc::from(&**name),
                first_index,
                stacked: run
                    .first_stacked
                    .filter(|_| is_first_stacked())
                    .map(|at| first_index + at as u64),
                range: 0..run.games.len(),
                step: 1,
                run: Arc::new(run.games),
            }));
        }
        let Entry { index, game, expected } = reader.next()?;
        let mut warnings = std::mem::take(warnings);
        if game.as_ref().is_ok_and(Game::is_stacked_by_number) && is_first_stacked() {
            warnings.push(Notice::Stacked { source: Arc::clone(name), index });
        }
        let (source, answer_fault) = (Arc::clone(name), reader.take_answer_fault());
        let place = Place { source, index, expected, warnings, answer_fault };
        Some(Stretch::One(GameEntry { place, game }))
    }
}

impl Iterator for GameReader {
    type Item = GameEntry;

    fn next(&mut self) -> Option<GameEntry> {
        self.take_stretch(&Errands::among(1), 1).map(Stretch::into_first)
    }
}
