//! Reads results of every kind into the table, telling the kinds apart by what they hold.
//!
//! A new kind needs a file here that makes its rows, with a
//! [`Detail`](super::table::Detail) for whatever only it records, and an arm in `Collector::read`.

mod batch;
mod batches;
mod boards;
mod census;
mod census_csv;
mod census_json;
mod copies;
mod counter;
mod cycles;
mod error;
mod location;
mod played;
mod sorter;
mod source;
mod sweep;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use batches::Batches;
pub(crate) use error::{InputError, Problem};
use location::Location;

use super::sets::{Request, Splitter};
use super::table::{ResultsFile, ResultsKind, Table};
use crate::formats::sheet::Sheet;
use crate::formats::tally::VERSION_COLUMN;
use crate::formats::{Encoding, decoded};
use crate::jobs::Control;

const PART_MARK: &[u8] = b"#stackloop-part";
/// The columns by which a tally, a batch, a census of some boards, `layouts.csv`, a list of
/// cycles and a list of boards are known.
const KEY_COLUMNS: &[&str] = &[VERSION_COLUMN, "outcome", "witness", "layout", "shape", "copies"];

/// Reads every file, and every file of results in every folder but `output`.
///
/// `wrap` may watch the bytes go by. Also gives the files that were read.
pub(crate) fn read_table(
    arguments: &[PathBuf],
    output: &Path,
    encoding: Encoding,
    request: &Request,
    control: &Control<'_>,
    wrap: impl Fn(Box<dyn Read + Send>) -> Box<dyn Read + Send>,
) -> Result<(Table, Vec<PathBuf>), InputError> {
    let mut notes = Vec::new();
    let locations = Location::expand(arguments, output, &mut notes)?;
    let read_all = |is_sorted| {
        let (mut collector, mut read) = (Collector::new(request, is_sorted), Vec::new());
        collector.table.notes.clone_from(&notes);
        for location in &locations {
            let (name, opened) = (location.name(), location.open().map_err(Problem::from));
            match opened.and_then(|input| collector.read(&name, wrap(input), encoding, control)) {
                Ok(()) => read.extend(location.path.clone()),
                Err(Problem::NoResults(why)) if location.is_in_folder => {
                    let note = format!("Skipped {name}, which holds no results: {why}.");
                    collector.table.notes.push(note);
                }
                Err(problem) => return Err(InputError::File { name, problem }),
            }
        }
        Ok((collector.finish(request)?, read))
    };
    // Batches are read without sorting until a row shows the need. A pipe cannot be read twice.
    match read_all(!locations.iter().all(|it| it.path.as_deref().is_some_and(Path::is_file))) {
        Err(InputError::File { problem: Problem::NeedsSorting, .. }) => read_all(true),
        result => result,
    }
}

/// What has been read so far.
pub(super) struct Collector {
    table: Table,
    batches: Batches,
    tallies: sweep::Draws,
    censuses: census::Censuses,
}

impl Collector {
    pub(super) fn new(request: &Request, is_sorted: bool) -> Self {
        let (table, tallies, censuses) = Default::default();
        Self { table, batches: Batches::new(request.by, is_sorted), tallies, censuses }
    }

    pub(super) fn read(
        &mut self,
        name: &str,
        input: impl Read + Send,
        encoding: Encoding,
        control: &Control<'_>,
    ) -> Result<(), Problem> {
        let Self { table, batches, tallies, censuses } = self;
        let first_source = table.sources.all.len();
        let mut input = decoded(input, encoding)?;
        let mut head = Vec::new();
        input.by_ref().take(1024).read_to_end(&mut head)?;
        let opening = head.trim_ascii_start().to_vec();
        let input = Cursor::new(head).chain(input);
        let (kind, (results, contents)) = match opening.as_slice() {
            text if text.starts_with(PART_MARK) => return Err(Problem::Shard),
            [b'P', b'K', 3, 4, ..] => return Err(Problem::Workbook),
            [b'{', ..] => {
                let names_rules = memchr::memmem::find(&opening, b"\"rules\"").is_some();
                (ResultsKind::Census, census_json::read(name, input, names_rules, table, censuses)?)
            }
            _ => {
                let sheet = Sheet::open(input, KEY_COLUMNS).map_err(Problem::other_csv)?;
                match sheet.key_column() {
                    VERSION_COLUMN => (ResultsKind::Sweep, tallies.read(name, sheet, table)?),
                    "outcome" => {
                        (ResultsKind::Batch, batch::read(name, sheet, table, batches, control)?)
                    }
                    "witness" => (
                        ResultsKind::Census,
                        census_csv::read_boards(name, sheet, table, censuses)?,
                    ),
                    "shape" => (ResultsKind::Cycles, cycles::read(name, sheet, table)?),
                    "copies" => (ResultsKind::Boards, boards::read(name, sheet, table)?),
                    _ => (ResultsKind::Layouts, census_csv::read_layouts(name, sheet, censuses)?),
                }
            }
        };
        source::convert_windows_paths(&mut table.sources.all[first_source..]);
        table.files.push(ResultsFile { name: name.into(), kind, results, contents });
        Ok(())
    }

    pub(super) fn finish(self, request: &Request) -> Result<Table, InputError> {
        let Self { mut table, mut batches, mut tallies, censuses } = self;
        let files = Vec::from_iter(table.sample_files().map(|file| file.name.as_str()));
        if let Some(file) = batches.without_codes.take().filter(|_| files.len() > 1) {
            return Err(InputError::WithoutCodes(file, files.join(", ")));
        }
        if !batches.close_unsorted(&mut table, &tallies) {
            return Err(InputError::File { name: String::new(), problem: Problem::NeedsSorting });
        }
        censuses.check_layouts(&mut table)?;
        let waiting = Vec::from_iter(batches.waiting.drain());
        if table.rows.is_empty() && waiting.is_empty() && !table.has_lists() {
            return Err(InputError::NoGames(match table.files.as_slice() {
                [] => "no file holds the results of a batch, a sweep or a census".into(),
                [only] => format!("{} has a header but no games", only.name),
                _ => "the files have headers but no games".into(),
            }));
        }
        let splitter = Splitter::new(request, &mut table, &waiting)?;
        let mut copies = copies::Copies::default();
        census::remove_copies(&mut table, &mut copies);
        tallies.remove_copies(&mut table, &mut copies);
        batches.add_sorted(&mut table, &splitter, &tallies, &mut copies)?;
        copies.into_notes(&mut table);
        splitter.name_all(&mut table);
        Ok(table)
    }
}
