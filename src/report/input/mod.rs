//! Reads batch CSVs, tallies and census JSON, telling them apart by what they hold.

mod batch;
mod census;
#[cfg(test)]
mod fuzz;
mod location;
mod overlap;
mod sweep;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use ahash::AHashMap;

pub(crate) use location::Location;

use super::study::{Input, Study};
use crate::format::decoded;
use crate::format::sheet::{Sheet, SheetError};
use crate::format::text::counted;
use crate::game::Rules;
use crate::tally::{TallyError, VERSION_COLUMN};

const PART_MARK: &[u8] = b"#stackloop-part";

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("{name}: {problem}")]
    File { name: String, problem: Problem },
    #[error(transparent)]
    Folder(#[from] crate::format::ReadError),
    #[error("there is nothing to report: {0}")]
    NoGames(String),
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
    #[error("it is one shard of a run; join all the shards with `stackloop merge` first")]
    Shard,
    #[error("it is a workbook or a zip archive; save or unpack it as CSV")]
    Workbook,
    #[error(
        "it is not a result of `stackloop batch`, `sweep` or `census --json`: it is not JSON, and \
         no header row has the column `outcome` or `{VERSION_COLUMN}`"
    )]
    Unknown,
    #[error("it is JSON, but not from `stackloop census --json`: {0}")]
    OtherJson(String),
    #[error("{0}")]
    Census(String),
    #[error("the tallies hold over 10^18 games")]
    TooManyGames,
}

/// Reads every file, and every file of results in every folder but `output`.
///
/// `wrap` may watch the bytes go by. Also gives the files that were read.
pub(crate) fn read_study(
    arguments: &[PathBuf],
    output: &Path,
    mut wrap: impl FnMut(Box<dyn Read + Send>) -> Box<dyn Read + Send>,
) -> Result<(Study, Vec<Location>), InputError> {
    let mut collector = Collector::default();
    let mut read = Vec::new();
    for location in Location::expand(arguments, output, &mut collector.study.notes)? {
        let name = location.name();
        let opened = location.open().map_err(Problem::from);
        match opened.and_then(|input| collector.read(&name, wrap(input))) {
            Ok(()) => read.push(location),
            Err(Problem::Unknown | Problem::OtherJson(_)) if location.is_in_folder() => {
                collector.study.notes.push(format!("Skipped {name}: it holds no results."));
            }
            Err(problem) => return Err(InputError::File { name, problem }),
        }
    }
    Ok((collector.finish()?, read))
}

#[derive(Default)]
struct Collector {
    study: Study,
    sweeps: sweep::Sweeps,
    /// The first input with each fingerprint of a batch's games.
    batches: AHashMap<(Rules, (u64, u64)), usize>,
    overlaps: overlap::Overlaps,
}

impl Collector {
    fn read(&mut self, name: &str, input: impl Read + Send) -> Result<(), Problem> {
        let mut input = decoded(input, None)?;
        let mut head = Vec::new();
        input.by_ref().take(1024).read_to_end(&mut head)?;
        let opening = head.trim_ascii_start().to_vec();
        let input = Cursor::new(head).chain(input);
        let (kind, (results, contents)) = match opening.as_slice() {
            text if text.starts_with(PART_MARK) => return Err(Problem::Shard),
            [b'P', b'K', 3, 4, ..] => return Err(Problem::Workbook),
            [b'{', ..] => ("census", census::read(name, input, &mut self.study)?),
            _ => match Sheet::open(input, &["outcome", VERSION_COLUMN]) {
                Err(SheetError::NoHeader(_)) => return Err(Problem::Unknown),
                Err(error) => return Err(error.into()),
                Ok(sheet) if sheet.optional_column(VERSION_COLUMN)?.is_some() => {
                    ("sweep", self.sweeps.read(self.study.inputs.len(), sheet)?)
                }
                Ok(sheet) => ("batch", self.read_batch(name, sheet)?),
            },
        };
        self.study.inputs.push(Input { name: name.into(), kind, results, contents });
        Ok(())
    }

    fn read_batch(&mut self, name: &str, sheet: Sheet<impl Read>) -> Result<Contents, Problem> {
        let mut batch = batch::read(sheet)?;
        let contents = batch.contents();
        let Study { inputs, notes, .. } = &mut self.study;
        let this = inputs.len();
        for (rules, fingerprint) in batch.fingerprints.clone() {
            let first = *self.batches.entry((rules, fingerprint)).or_insert(this);
            if let Some(Input { name: first, .. }) = inputs.get(first) {
                batch.leave_out(rules);
                notes.push(format!(
                    "Left out the results under {rules} in {name}: it holds the same games as \
                     {first}."
                ));
            }
        }
        for other in self.overlaps.add(this, &batch.landmarks) {
            let place = match inputs.get(other) {
                Some(other) => format!("in both {} and {name}", other.name),
                None => format!("in {name} more than once"),
            };
            notes.push(format!(
                "Some games are {place}. They are counted each time, so the counts are too high \
                 and the intervals too narrow. Keep only the larger run, or give each its own seed."
            ));
        }
        if batch.restored > 0 {
            notes.push(format!(
                "A spreadsheet may have rounded {} in {name}; those games were played again for \
                 the exact values.",
                counted(batch.restored, "period"),
            ));
        }
        self.study.sample.merge(&batch.sample);
        Ok(contents)
    }

    fn finish(mut self) -> Result<Study, InputError> {
        self.sweeps.add_to(&mut self.study)?;
        if self.study.populations().next().is_some() {
            return Ok(self.study);
        }
        Err(InputError::NoGames(match self.study.inputs.as_slice() {
            [] => "no file holds results of `stackloop batch`, `sweep` or `census --json`".into(),
            [only] => format!("{} has a header but no games", only.name),
            _ => "the files have headers but no games".into(),
        }))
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
