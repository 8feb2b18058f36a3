//! A sweep to a tally file, resumable and in shards.

use serde::{Deserialize, Serialize};

use super::checkpoint::{Destination, Identify};
use super::counts::{Counts, Gaps};
use super::error::RunError;
use super::part::{JobKind, Part};
use crate::batch::{Batch, Games, Rows, Sweep};
use crate::game::{RandomGames, Rules};
use crate::job::Control;
use crate::tally::{self, Point, Tally, TallyReader};

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The games of this shard that are done, over all points.
    done: u64,
    /// Of the point in hand, in the order of the batch's rule sets.
    tallies: [Tally; 2],
    /// Of the points before it.
    counts: Counts,
}

/// Writes the tallies of a sweep, each as soon as its point is done.
pub(crate) fn write(
    sweep: &Sweep,
    batch: &Batch,
    identify: Identify<'_>,
    destination: &Destination,
    control: &Control<'_>,
) -> Result<Counts, RunError> {
    let header = header(sweep.points().iter().any(|supply| supply.board.is_some()));
    let mut output = destination.open(JobKind::Sweep, identify, &header, Progress::default())?;
    let (shard, done) = (destination.share(), output.progress.done);
    let per_point = shard.share_of(sweep.count());

    let streams = (0..).zip(sweep.points()).map(|(number, supply)| {
        let positions = shard.positions(done.saturating_sub(number * per_point), sweep.count());
        Games::random(supply.clone(), positions.map(|position| position + 1))
    });
    let games_left = (sweep.points().len() as u64 * per_point).saturating_sub(done);
    let games = Games::chain(streams).estimated_by(move |_| Some(games_left));
    let convert = |rows: &Rows| (rows.places().len() as u64, rows.tallies());
    let each = |(games, tallies): (u64, Vec<Tally>)| {
        let progress = &mut output.progress;
        let supply = &sweep.points()[(progress.done / per_point) as usize];
        progress.tallies.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
        progress.done += games;
        if progress.done.is_multiple_of(per_point) {
            let tallies = std::mem::take(&mut progress.tallies);
            progress.counts += Counts::of_tallies(&tallies);
            for (&rules, tally) in batch.rules.iter().zip(&tallies) {
                output.write(&rows(&point(supply, rules, batch), tally))?;
            }
        }
        output.checkpoint()
    };
    let work = control.resuming(done, |control| batch.stream(games, control, convert, each));
    output.save_if_stopped(work)?;
    Ok(output.finish()?.counts)
}

fn point(supply: &RandomGames, rules: Rules, batch: &Batch) -> Point {
    Point {
        seed: supply.seed,
        size: *supply.sizes.start(),
        pieces: *supply.pieces.start(),
        red: supply.red,
        blue: supply.blue,
        board: supply.board.as_deref().cloned(),
        rules,
        strategy: batch.decider.strategy,
        max_turns: batch.decider.max_turns,
    }
}

/// Joins parts by adding their tallies. Each has every point, or none if it got no games.
pub(crate) fn merge(
    parts: &[Part],
    has_board: bool,
    mut write: impl FnMut(&[u8]) -> Result<(), RunError>,
) -> Result<Gaps, RunError> {
    let mut readers: Vec<_> =
        parts.iter().map(|part| (part, TallyReader::new(part.body()).peekable())).collect();
    readers.retain_mut(|(_, reader)| reader.peek().is_some());
    write(&header(has_board))?;
    let mut gaps = Gaps::default();
    let Some(((first, points), others)) = readers.split_first_mut() else { return Ok(gaps) };
    for read in points {
        let (point, mut sum) = read.map_err(|error| first.malformed(error))?;
        for (part, reader) in &mut *others {
            match reader.next().transpose().map_err(|error| part.malformed(error))? {
                Some((same, tally)) if same == point => sum.merge(&tally),
                _ => return Err(part.malformed("its points differ from those of the first part")),
            }
        }
        gaps.undecided += sum.undecided();
        write(&rows(&point, &sum))?;
    }
    Ok(gaps)
}

fn header(has_board: bool) -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_header(&mut csv, has_board).expect("memory can be written");
    csv
}

fn rows(point: &Point, tally: &Tally) -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_tally(&mut csv, point, tally).expect("memory can be written");
    csv
}
