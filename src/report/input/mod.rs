//! Reads the results of batches, sweeps and censuses, telling them apart by what they hold.

mod batch;
mod batch_row;
mod census;
mod census_csv;
mod census_json;
mod location;
mod overlap;
mod sweep;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

pub(crate) use location::Location;

use super::sets::{By, NamingError, Numbering, Splitter, rename};
use super::study::{Input, Study};
use crate::format::decoded;
use crate::format::sheet::{Sheet, SheetError};
use crate::tally::{TallyError, VERSION_COLUMN};

const PART_MARK: &[u8] = b"#stackloop-part";
/// The columns by which a tally, a batch, a census of some boards and `layouts.csv` are known.
const KEY_COLUMNS: &[&str] = &[VERSION_COLUMN, "outcome", "witness", "layout"];

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("{name}: {problem}")]
    File { name: String, problem: Problem },
    #[error(transparent)]
    Folder(#[from] crate::format::ReadError),
    #[error("there is nothing to report: {0}")]
    NoGames(String),
    #[error(
        "some games are {0}, and would be counted twice; keep one of the runs, or give each its \
         own games or seed"
    )]
    Overlap(String),
    #[error(transparent)]
    Naming(#[from] NamingError),
    #[error("cannot keep the tallies in a temporary file: {0}")]
    Spool(#[from] TallyError),
}

/// What is wrong with one file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Tally(#[from] TallyError),
    #[error("it is one shard of a run")]
    Shard,
    #[error("it covers only some of the starts")]
    Unfinished,
    #[error("it is a workbook or a zip archive; save or unpack it as CSV")]
    Workbook,
    #[error("it is not a result of a batch, a sweep or a census: {0}")]
    NoResults(String),
    #[error("{0}")]
    Census(String),
    #[error("the tallies hold over 10^18 games")]
    TooManyGames,
}

impl Problem {
    /// For a CSV whose header shows that it is something else.
    fn other_csv(error: SheetError) -> Self {
        match error {
            SheetError::Io(error) => Self::Io(error),
            _ => Self::NoResults(error.to_string()),
        }
    }
}

/// How to split the sampled games into sets, and what to call those.
#[derive(Default)]
pub(crate) struct Split {
    pub(crate) by: Option<By>,
    pub(crate) names: Vec<String>,
}

/// Reads every file, and every file of results in every folder but `output`.
///
/// `wrap` may watch the bytes go by. Also gives the files that were read.
pub(crate) fn read_study(
    arguments: &[PathBuf],
    output: &Path,
    split: Split,
    mut wrap: impl FnMut(Box<dyn Read + Send>) -> Box<dyn Read + Send>,
) -> Result<(Study, Vec<Location>), InputError> {
    let mut collector = Collector { split, ..Collector::default() };
    let mut read = Vec::new();
    for location in Location::expand(arguments, output, &mut collector.notes)? {
        let name = location.name();
        let opened = location.open().map_err(Problem::from);
        match opened.and_then(|input| collector.read(&name, wrap(input))) {
            Ok(()) => read.push(location),
            Err(Problem::NoResults(why)) if location.is_in_folder() => {
                collector.notes.push(format!("Skipped {name}, which holds no results: {why}."));
            }
            Err(problem) => return Err(InputError::File { name, problem }),
        }
    }
    Ok((collector.finish()?, read))
}

/// What has been read so far.
#[derive(Default)]
pub(super) struct Collector {
    split: Split,
    inputs: Vec<Input>,
    notes: Vec<String>,
    names: Names,
    batches: batch::Batches,
    sweeps: sweep::Sweeps,
    censuses: census::Censuses,
}

/// The folders and the fixed boards of all the inputs.
#[derive(Default)]
struct Names {
    folders: Numbering,
    boards: Numbering,
}

impl Collector {
    pub(super) fn read(&mut self, name: &str, input: impl Read + Send) -> Result<(), Problem> {
        let mut input = decoded(input, None)?;
        let mut head = Vec::new();
        input.by_ref().take(1024).read_to_end(&mut head)?;
        let opening = head.trim_ascii_start().to_vec();
        let input = Cursor::new(head).chain(input);
        let (kind, (results, contents)) = match opening.as_slice() {
            text if text.starts_with(PART_MARK) => return Err(Problem::Shard),
            [b'P', b'K', 3, 4, ..] => return Err(Problem::Workbook),
            [b'{', ..] => ("census", census_json::read(name, input, &mut self.censuses)?),
            _ => {
                self.read_csv(name, Sheet::open(input, KEY_COLUMNS).map_err(Problem::other_csv)?)?
            }
        };
        self.inputs.push(Input { name: name.into(), kind, results, contents });
        Ok(())
    }

    fn read_csv(
        &mut self,
        name: &str,
        sheet: Sheet<impl Read>,
    ) -> Result<(&'static str, Contents), Problem> {
        let Self { names, censuses, .. } = self;
        let (input, by) = (self.inputs.len(), self.split.by);
        Ok(match sheet.key_column() {
            VERSION_COLUMN => ("sweep", self.sweeps.read(input, name, sheet, names)?),
            "outcome" => ("batch", self.batches.read(input, name, sheet, names, by)?),
            "witness" => ("census", census_csv::read_boards(name, sheet, censuses)?),
            _ => ("layouts", census_csv::read_layouts(name, sheet, censuses)?),
        })
    }

    pub(super) fn finish(self) -> Result<Study, InputError> {
        let Self { split, inputs, notes, names, batches, sweeps, censuses } = self;
        let mut study = Study { inputs, notes, boards: names.boards.names, ..Study::default() };
        let origins: Vec<_> = batches.origins().chain(sweeps.origins()).collect();
        let mut splitter = Splitter::new(split.by.unwrap_or_else(|| By::natural(&origins)));
        batches.add_to(&mut study, &mut splitter)?;
        sweeps.add_to(&mut study, &mut splitter)?;
        censuses.add_to(&mut study)?;
        let files: Vec<&str> = study.inputs.iter().map(|input| input.name.as_str()).collect();
        [study.samples, study.pools] = splitter.finish(&files, &names.folders.names);
        if study.sets().next().is_none() {
            return Err(InputError::NoGames(match files.as_slice() {
                [] => "no file holds the results of a batch, a sweep or a census".into(),
                [only] => format!("{only} has a header but no games"),
                _ => "the files have headers but no games".into(),
            }));
        }
        study.is_split_by_request = split.by.is_some();
        if !split.names.is_empty() {
            study.samples = rename(study.samples, &split.names)?;
        }
        Ok(study)
    }
}

/// How many results a file holds, and a few words on them.
type Contents = (u64, String);

/// `size 4–12`, or `size 4`; nothing if there are no values.
fn span<T: Ord + Copy + Display>(
    name: &str,
    values: impl Iterator<Item = T> + Clone,
) -> Option<String> {
    let (least, most) = (values.clone().min()?, values.max()?);
    Some(if least == most { format!("{name} {least}") } else { format!("{name} {least}–{most}") })
}

fn listed(spans: impl IntoIterator<Item = Option<String>>) -> String {
    spans.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
