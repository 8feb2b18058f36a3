//! Reads results of every kind into the table, telling the kinds apart by what they hold.
//!
//! A new kind needs a file here that makes its [`Row`](super::table::Row)s, with a
//! [`Detail`](super::table::Detail) for whatever only it records, and an arm in `Collector::read`.

mod batch;
mod census;
mod census_csv;
mod census_json;
mod cycles;
mod error;
mod location;
mod once;
mod played;
mod repeats;
mod sorter;
mod source;
mod sweep;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub(crate) use error::{InputError, Problem};
use location::Location;

use super::sets::{Request, Splitter};
use super::table::{Input, InputKind, Table};
use crate::formats::sheet::Sheet;
use crate::formats::tally::VERSION_COLUMN;
use crate::formats::{Encoding, decoded};

const PART_MARK: &[u8] = b"#stackloop-part";
/// The columns by which a tally, a batch, a census of some boards, `layouts.csv` and a list of
/// cycles are known.
const KEY_COLUMNS: &[&str] = &[VERSION_COLUMN, "outcome", "witness", "layout", "shape"];

/// Reads every file, and every file of results in every folder but `output`.
///
/// `wrap` may watch the bytes go by. Also gives the files that were read.
pub(crate) fn read_table(
    arguments: &[PathBuf],
    output: &Path,
    encoding: Encoding,
    request: Request,
    mut wrap: impl FnMut(Box<dyn Read + Send>) -> Box<dyn Read + Send>,
) -> Result<(Table, Vec<PathBuf>), InputError> {
    let (mut collector, mut read) = (Collector::default(), Vec::new());
    for location in Location::expand(arguments, output, &mut collector.table.notes)? {
        let name = location.name();
        let opened = location.open().map_err(Problem::from);
        match opened.and_then(|input| collector.read(&name, wrap(input), encoding)) {
            Ok(()) => read.extend(location.path().map(PathBuf::from)),
            Err(Problem::NoResults(why)) if location.is_in_folder() => {
                let note = format!("Skipped {name}, which holds no results: {why}.");
                collector.table.notes.push(note);
            }
            Err(problem) => return Err(InputError::File { name, problem }),
        }
    }
    Ok((collector.finish(request)?, read))
}

/// What has been read so far. Rows wait outside the table until their repeats are known.
#[derive(Default)]
pub(super) struct Collector {
    table: Table,
    batches: once::Results,
    sweeps: sweep::Sweeps,
    censuses: census::Censuses,
}

impl Collector {
    pub(super) fn read(
        &mut self,
        name: &str,
        input: impl Read + Send,
        encoding: Encoding,
    ) -> Result<(), Problem> {
        let Self { table, batches, sweeps, censuses } = self;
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
                (InputKind::Census, census_json::read(name, input, names_rules, table, censuses)?)
            }
            _ => {
                let sheet = Sheet::open(input, KEY_COLUMNS).map_err(Problem::other_csv)?;
                match sheet.key_column() {
                    VERSION_COLUMN => (InputKind::Sweep, sweeps.read(name, sheet, table)?),
                    "outcome" => (InputKind::Batch, batch::read(name, sheet, table, batches)?),
                    "witness" => {
                        (InputKind::Census, census_csv::read_boards(name, sheet, table, censuses)?)
                    }
                    "shape" => (InputKind::Cycles, cycles::read(name, sheet, table)?),
                    _ => (InputKind::Layouts, census_csv::read_layouts(name, sheet, censuses)?),
                }
            }
        };
        table.inputs.push(Input { name: name.into(), kind, results, contents });
        Ok(())
    }

    pub(super) fn finish(self, request: Request) -> Result<Table, InputError> {
        let Self { mut table, mut batches, sweeps, censuses } = self;
        let mut repeats = repeats::Repeats::default();
        let tallies = sweeps.without_repeats(&table, &mut repeats);
        batches.meet(&tallies, &table)?;
        let mut settings = std::mem::take(&mut batches.settings);
        settings.extend(tallies.iter().map(|(_, row)| row.setting.chosen()));
        table.rows.extend(tallies.into_iter().map(|(_, row)| row));
        censuses.add_to(&mut table, &mut repeats)?;
        let splitter = Splitter::new(request, &table, &settings)?;
        batches.add_to(&mut table, &splitter, &mut repeats)?;
        repeats.note(&mut table);
        table.rows.retain(|row| row.counts.games + row.counts.errors > 0);
        if table.rows.is_empty() && table.shapes.is_empty() {
            return Err(InputError::NoGames(match table.inputs.as_slice() {
                [] => "no file holds the results of a batch, a sweep or a census".into(),
                [only] => format!("{} has a header but no games", only.name),
                _ => "the files have headers but no games".into(),
            }));
        }
        splitter.assign(&mut table)?;
        Ok(table)
    }
}
