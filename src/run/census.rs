//! A census to a file, resumable and in shards.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};

pub(crate) use super::census_job::{CensusJob, Mergeable};
use super::checkpoint::{Destination, Identify};
use super::error::RunError;
use super::part::{JobKind, Part};
use crate::job::Control;

/// How a census is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Words for one census, and CSV for a set of boards.
    Plain,
    Json,
}

impl Style {
    /// Writes the census of each rule set.
    pub(crate) fn write<C: Mergeable>(
        self,
        censuses: &[C],
        mut write: impl FnMut(&[u8]) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        match self {
            Self::Plain => {
                write(Vec::from_iter(censuses.iter().map(C::to_string)).join("\n").as_bytes())
            }
            Self::Json => write_lines(censuses, |census, out| census.write_json(out), write),
        }
    }
}

/// Writes a line of JSON for each census, a little at a time, since one can be 50 MB long.
fn write_lines<C>(
    censuses: &[C],
    to_json: impl Fn(&C, &mut dyn Write) -> serde_json::Result<()>,
    write: impl FnMut(&[u8]) -> Result<(), RunError>,
) -> Result<(), RunError> {
    let mut out = BufWriter::new(Writer(write));
    let written = censuses.iter().try_for_each(|census| {
        to_json(census, &mut out)?;
        out.write_all(b"\n")
    });
    written
        .and_then(|()| out.flush())
        .map_err(|error| error.downcast().expect("a census is plain data"))
}

struct Writer<F>(F);

impl<F: FnMut(&[u8]) -> Result<(), RunError>> Write for Writer<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.0)(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Progress<C> {
    /// The censuses of the rule sets that are done.
    #[serde(default = "Vec::new")]
    finished: Vec<C>,
    /// How many of the shard's parts are done before the first that is not.
    parts_done: u64,
    /// The later parts that are done.
    #[serde(default)]
    also_done: BTreeSet<u64>,
    census: C,
}

/// Counts a shard's parts of a job for each rule set, and writes their sums. Progress is in parts.
/// A shard that goes to a file is a part for `merge`, whatever the style; with no file it is
/// printed as a partial census.
pub(crate) fn write<J: CensusJob>(
    jobs: &[J],
    style: Style,
    identify: Identify<'_>,
    destination: &Destination,
    control: &Control<'_>,
) -> Result<Vec<J::Counts>, RunError> {
    let (share, shard) =
        (destination.share(), destination.shard.filter(|_| destination.path.is_some()));
    let start = Progress {
        finished: Vec::new(),
        parts_done: 0,
        also_done: BTreeSet::new(),
        census: jobs[0].empty(),
    };
    let mut output =
        Destination { shard, ..destination.clone() }.open(JobKind::Census, identify, b"", start)?;

    while let Some(job) = jobs.get(output.progress.finished.len()) {
        let Progress { finished, parts_done, also_done, .. } = &output.progress;
        let parts: Vec<u64> = share
            .positions(*parts_done, job.parts())
            .filter(|part| !also_done.contains(part))
            .collect();
        let mut done =
            (finished.len() as u64 + 1) * share.share_of(job.parts()) - parts.len() as u64;
        control.report(done);
        let work = job.stream(parts, &control.on_progress(&|_| {}), &mut |part, counts| {
            let Progress { parts_done, also_done, census, .. } = &mut output.progress;
            census.merge(counts);
            also_done.insert(part);
            while also_done.remove(&share.position(*parts_done)) {
                *parts_done += 1;
            }
            done += 1;
            control.report(done);
            output.checkpoint()
        });
        output.save_if_stopped(work)?;

        let Progress { finished, parts_done, census, .. } = &mut output.progress;
        let next = jobs.get(finished.len() + 1).unwrap_or(job);
        finished.push(std::mem::replace(census, next.empty()));
        *parts_done = 0;
    }

    let censuses = std::mem::take(&mut output.progress.finished);
    let write = |bytes: &[u8]| output.write(bytes);
    match shard {
        Some(_) => write_lines(&censuses, |census, out| serde_json::to_writer(out, census), write),
        None => style.write(&censuses, write),
    }?;
    output.finish()?;
    Ok(censuses)
}

/// Adds parts up to the census of each rule set that one run would have made.
pub(crate) fn merge<C: Mergeable>(parts: &[Part]) -> Result<Vec<C>, RunError> {
    let mut whole: Vec<C> = Vec::new();
    for part in parts {
        for (index, census) in
            serde_json::Deserializer::from_reader(part.body()).into_iter().enumerate()
        {
            let census = census.map_err(|error| part.malformed(error))?;
            match whole.get_mut(index) {
                Some(sum) => sum.merge(census),
                None => whole.push(census),
            }
        }
        if whole.is_empty() {
            return Err(part.malformed("it holds no census"));
        }
    }
    Ok(whole)
}
