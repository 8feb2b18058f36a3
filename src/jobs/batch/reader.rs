//! The games of files, folders and streams, one after another.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::entry::{EntryList, GameEntry, Place};
use super::notice::Notice;
use crate::engine::game::{Game, Rules};
use crate::formats::{
    Bytes, Encoding, Entry, Listing, ReadError, Source, SourceReader, Wanted, encoding_named,
};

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
    pub(super) current: Option<Box<OpenSource>>,
    /// Warnings about the listing, which are attached to the next entry.
    warnings: Vec<Notice>,
}

pub(super) struct OpenSource {
    name: Arc<str>,
    pub(super) reader: SourceReader,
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
        let listing = Listing::new(&paths, Wanted::Games, None)?;
        let warnings = listing.warnings.into_iter().map(Notice::Skipped).collect();
        Ok(Self { warnings, ..Self::of_sources(listing.sources, None) })
    }

    /// Reads a stream, which places and errors call by this name.
    pub fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        let bytes = Mutex::new(Some(Box::new(bytes) as Bytes));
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

    /// Adds the next entry to a list, or up to `most` entries if they are already in the buffer.
    /// Gives false if there are no more.
    pub(crate) fn read_into(&mut self, list: &mut EntryList, most: usize) -> bool {
        self.current.as_mut().is_some_and(|source| source.read_plain_games(list, most).is_some())
            || self.next().map(|entry| list.push(entry)).is_some()
    }

    /// Whether the entries that were just read came from a pipe.
    #[cfg(feature = "cli")]
    pub(crate) fn is_in_pipe(&self) -> bool {
        self.sources[..self.unopened.start].last().is_some_and(Source::is_pipe)
    }

    /// Adds entries to a list until it has `most`. Gives false if there are no more.
    pub(super) fn fill(&mut self, list: &mut EntryList, most: usize) -> bool {
        while list.len() < most {
            if !self.read_into(list, most - list.len()) {
                return false;
            }
        }
        true
    }

    pub(super) fn unopened_sources(&self) -> usize {
        self.unopened.len()
    }

    /// If files come next, moves up to `most` of them to a reader of their own, which another
    /// thread can read. A pipe is never moved, since two arguments may name the same one.
    pub(super) fn split_off_files(&mut self, most: usize) -> Option<Self> {
        if self.current.as_ref().is_some_and(|source| !source.reader.is_spent()) {
            return None;
        }
        let (start, next) = (self.unopened.start, &self.sources[self.unopened.clone()]);
        self.unopened.start += next.iter().take(most).take_while(|it| !it.is_pipe()).count();
        (self.unopened.start > start).then(|| Self {
            sources: Arc::clone(&self.sources),
            unopened: start..self.unopened.start,
            open: Arc::clone(&self.open),
            current: None,
            warnings: std::mem::take(&mut self.warnings),
            ..*self
        })
    }
}

impl Iterator for GameReader {
    type Item = GameEntry;

    fn next(&mut self) -> Option<GameEntry> {
        loop {
            if let Some(mut entry) = self.current.as_mut().and_then(|source| source.next_entry()) {
                entry.place.warnings.splice(..0, self.warnings.drain(..));
                return Some(entry);
            }
            self.current = None;
            let number = self.unopened.next()?;
            let source = &self.sources[number];
            let name = source.name().into();
            let read = |bytes| SourceReader::new(source, bytes, self.encoding, self.rules);
            match (self.open)(number, source).and_then(read) {
                Ok(reader) => {
                    let reader = reader.among_others(self.sources.len() > 1);
                    self.current = Some(OpenSource { name, reader, has_had_stacks: false }.into());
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

impl OpenSource {
    fn next_entry(&mut self) -> Option<GameEntry> {
        let Entry { index, game, expected } = self.reader.next()?;
        let answer_fault = self.reader.take_answer_fault();
        let mut place = Place { expected, answer_fault, ..Place::new(&self.name, index) };
        if let Ok(game) = &game {
            self.warn_of_stacks(game, &mut place);
        }
        Some(GameEntry { place, game })
    }

    /// Parses games straight into the list, which is much quicker than an entry at a time.
    fn read_plain_games(&mut self, list: &mut EntryList, most: usize) -> Option<()> {
        let start = list.games.len();
        let first_index = self.reader.read_plain_games(&mut list.games, most)?;
        self.add_places(list, start, first_index);
        Some(())
    }

    /// Gives a place to each game of a list from `start` on.
    pub(super) fn add_places(&mut self, list: &mut EntryList, start: usize, first_index: u64) {
        // With one copy of the name, all threads would contend for its reference count.
        let name = Arc::from(&*self.name);
        for (index, game) in (first_index..).zip(&list.games[start..]) {
            let mut place = Place::new(&name, index);
            self.warn_of_stacks(game, &mut place);
            list.places.push((place, None));
        }
    }

    /// Only the first game of a source that starts with a stack gets the warning.
    #[inline]
    fn warn_of_stacks(&mut self, game: &Game, place: &mut Place) {
        if !self.has_had_stacks && game.is_stacked_by_number() {
            self.has_had_stacks = true;
            let (source, index) = (Arc::clone(&self.name), place.index);
            place.warnings.push(Notice::Stacked { source, index });
        }
    }
}
