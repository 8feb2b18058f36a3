//! The census of one board or of all boards, as a job.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufWriter, Write};

use serde::{Deserialize, Serialize};

use super::kind::CENSUS;
use crate::cli::files::{
    FileKind, Identity, JobOutput, Output, OutputFolder, Parts, RunError, Shard, Summary,
};
use crate::cli::long_job::{Job, Merging};
use crate::cli::{Failure, terminal};
use crate::jobs::Control;
use crate::jobs::census::{self, Census, Units};

/// Adds up the units of a census under each rule set.
pub(in crate::cli) struct SumJob<C> {
    pub(super) censuses: Vec<C>,
    pub(super) identity: Identity,
    /// The size of the work in words, which is printed before it starts.
    pub(super) plan: String,
    pub(super) json: bool,
    /// A part holds JSON, whatever the whole result will be.
    pub(super) is_part: bool,
    pub(super) tables: Option<OutputFolder>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::cli) struct SumProgress {
    /// The sums of the rule sets that are done.
    #[serde(default)]
    finished: Vec<Census>,
    /// How many of the shard's units are done before the first that is not.
    #[serde(rename = "parts_done")]
    units_done: u64,
    /// The later units that are done.
    #[serde(default)]
    also_done: BTreeSet<u64>,
    census: Census,
}

impl<C: Units> Job for SumJob<C> {
    type State = SumProgress;

    const COMMAND: &'static str = "census";
    const UNITS: &'static str = "units";
    const WRITES: FileKind = CENSUS;
    const WRITES_SUM: bool = true;

    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn start(&self) -> (Vec<u8>, SumProgress) {
        let (finished, units_done, also_done) = Default::default();
        (
            Vec::new(),
            SumProgress { finished, units_done, also_done, census: self.censuses[0].empty() },
        )
    }

    fn size(&self, shard: Shard, _: u64) -> Option<u64> {
        Some(self.censuses.len() as u64 * shard.count_among(self.censuses[0].units()))
    }

    fn run(
        &self,
        shard: Shard,
        output: &mut JobOutput<'_, SumProgress>,
        control: &Control<'_>,
    ) -> Result<Summary, RunError> {
        terminal::note(&self.plan);
        while let Some(job) = self.censuses.get(output.state.finished.len()) {
            let SumProgress { finished, units_done, also_done, .. } = &output.state;
            let units = shard.positions(*units_done, job.units());
            let units = Vec::from_iter(units.filter(|unit| !also_done.contains(unit)));
            let mut done =
                (finished.len() as u64 + 1) * shard.count_among(job.units()) - units.len() as u64;
            control.report(done);
            job.count_each(units.into_iter(), &control.on_progress(&|_| {}), |unit, counts| {
                let SumProgress { units_done, also_done, census, .. } = &mut output.state;
                census.add(counts);
                also_done.insert(unit);
                while also_done.remove(&shard.position(*units_done)) {
                    *units_done += 1;
                }
                done += 1;
                control.report(done);
                output.checkpoint()
            })?;

            let SumProgress { finished, units_done, census, .. } = &mut output.state;
            let next = self.censuses.get(finished.len() + 1).unwrap_or(job);
            finished.push(std::mem::replace(census, next.empty()));
            *units_done = 0;
        }

        let sums = std::mem::take(&mut output.state.finished);
        let write = &mut |bytes: &[u8]| output.write(bytes);
        if self.is_part {
            write_json(&sums, write)?;
        } else {
            write_result(sums, self.json, self.tables.as_ref(), write)?;
        }
        Ok(Summary::default())
    }

    fn merge(parts: &Parts, merging: &Merging, output: &mut Output) -> Result<(), Failure> {
        let mut sums: Vec<Census> = Vec::new();
        for part in &parts.parts {
            for (index, line) in part.body().split(b'\n').enumerate() {
                let line = line.map_err(RunError::reading(&part.path))?;
                let census: Census =
                    serde_json::from_slice(&line).map_err(|error| part.malformed(error))?;
                match sums.get_mut(index) {
                    Some(sum) if sum.kind.name() == census.kind.name() => sum.add(census),
                    Some(_) => return Err(part.malformed("it has another kind of census").into()),
                    None => sums.push(census),
                }
            }
        }
        if sums.is_empty() || sums.iter().any(|sum| !sum.complete) {
            return Err(RunError::CannotMerge("the parts do not add up to a census".into()).into());
        }
        let write = &mut |bytes: &[u8]| output.write(bytes);
        Ok(write_result(sums, merging.json, merging.tables.as_ref(), write)?)
    }
}

type WriteBytes<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), RunError>;

/// Writes the census of each rule set for the user.
fn write_result(
    mut sums: Vec<Census>,
    json: bool,
    tables: Option<&OutputFolder>,
    write: WriteBytes<'_>,
) -> Result<(), RunError> {
    tables.map(|folder| folder.write(&census::tables(&sums))).transpose()?;
    if !json {
        return write(Vec::from_iter(sums.iter().map(Census::to_string)).join("\n").as_bytes());
    }
    sums.iter_mut().filter(|sum| sum.complete).for_each(|sum| sum.layouts.clear());
    write_json(&sums, write)
}

/// Writes a line for each census, a little at a time, since one can be 50 MB long.
fn write_json(sums: &[Census], write: WriteBytes<'_>) -> Result<(), RunError> {
    let mut out = BufWriter::new(Writer(write));
    let written = sums.iter().try_for_each(|sum| {
        serde_json::to_writer(&mut out, sum)?;
        out.write_all(b"\n")
    });
    written
        .and_then(|()| out.flush())
        .map_err(|error| error.downcast().expect("a census is plain data"))
}

struct Writer<'a>(WriteBytes<'a>);

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.0)(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
