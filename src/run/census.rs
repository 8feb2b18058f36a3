//! A census to a file, resumable and in shards.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::checkpoint::{Destination, Identify};
use super::error::RunError;
use super::part::{JobKind, Part};
use crate::census::{Census, TableCensus};
use crate::job::Control;

/// How a census is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Words,
    Json,
}

impl Style {
    pub(crate) fn render(self, census: &Census) -> String {
        match self {
            Self::Words => census.to_string(),
            Self::Json => serde_json::to_string(census).expect("a census is plain data") + "\n",
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Progress {
    parts_done: u64,
    census: Census,
}

/// Counts a shard's parts and writes their sum. A shard that goes to a file is a part for `merge`,
/// whatever the style; with no file it is printed as a partial census.
pub(crate) fn write(
    job: &TableCensus,
    style: Style,
    identify: Identify<'_>,
    destination: &Destination,
    control: &Control<'_>,
) -> Result<Census, RunError> {
    let shard = destination.shard.filter(|_| destination.path.is_some());
    let start = Progress { parts_done: 0, census: job.empty() };
    let mut output =
        Destination { shard, ..destination.clone() }.open(JobKind::Census, identify, b"", start)?;

    let parts = destination.share().positions(output.progress.parts_done, job.parts());
    let work = control.resuming(output.progress.census.starts, |control| {
        job.stream(parts, control, |part| {
            output.progress.census.merge(part);
            output.progress.parts_done += 1;
            output.checkpoint()
        })
    });
    output.save_if_stopped(work)?;
    let style = if shard.is_some() { Style::Json } else { style };
    output.write(style.render(&output.progress.census).as_bytes())?;
    Ok(output.finish()?.census)
}

/// Adds parts up to the census that one run would have made. There is at least one.
pub(crate) fn merge(parts: &[Part]) -> Result<Census, RunError> {
    let read = |part: &Part| {
        let mut json = String::new();
        part.body().read_to_string(&mut json).map_err(RunError::reading(&part.path))?;
        serde_json::from_str::<Census>(&json).map_err(|error| part.malformed(error))
    };
    let mut whole = read(&parts[0])?;
    for part in &parts[1..] {
        whole.merge(read(part)?);
    }
    Ok(whole)
}
