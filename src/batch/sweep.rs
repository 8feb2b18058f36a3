//! `sweep`: a tally for each point of a grid of parameters.

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Gaps, OutcomeCounts};
use crate::decide::{Decider, Engine};
use crate::game::{Game, RandomGames, RandomGamesError, Rules, Share};
use crate::run::{self, Control, Destination, Identity, JobKind, Output, Parts, RunError, Shard};
use crate::tally::{self, MAX_GAMES, Point, Tally, TallyReader};

const MAX_POINTS: u64 = 1_000_000;

/// The values of each parameter. Every combination is a point.
pub(crate) struct Grid {
    pub(crate) sizes: Vec<usize>,
    pub(crate) pieces: Vec<usize>,
    pub(crate) reds: Vec<Share>,
    pub(crate) blues: Vec<Share>,
    pub(crate) seed: u64,
    /// The games at each point.
    pub(crate) count: u64,
}

/// Why a grid cannot be swept.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GridError {
    #[error(
        "the point --size {size} --pieces {pieces} --red {red} --blue {blue} is impossible: {cause}"
    )]
    Impossible { size: usize, pieces: usize, red: Share, blue: Share, cause: RandomGamesError },
    #[error("a sweep has at most {MAX_POINTS} points and 10^18 games")]
    TooLarge,
}

impl Grid {
    pub(crate) fn points(&self) -> u64 {
        [self.sizes.len(), self.pieces.len(), self.reds.len(), self.blues.len()]
            .into_iter()
            .fold(1, |points: u64, values| points.saturating_mul(values as u64))
    }

    /// The games of a point. Blue changes fastest from point to point, and size slowest.
    fn games(&self, mut point: u64) -> Result<RandomGames, GridError> {
        fn take<T: Copy>(point: &mut u64, values: &[T]) -> T {
            let value = values[(*point % values.len() as u64) as usize];
            *point /= values.len() as u64;
            value
        }
        let (blue, red) = (take(&mut point, &self.blues), take(&mut point, &self.reds));
        let (pieces, size) = (take(&mut point, &self.pieces), take(&mut point, &self.sizes));
        RandomGames::new(size..=size, pieces..=pieces, red.to_f64(), blue.to_f64(), self.seed)
            .map_err(|cause| GridError::Impossible { size, pieces, red, blue, cause })
    }
}

/// A sweep whose every point is possible.
pub(crate) struct Sweep {
    grid: Grid,
    rules: Vec<Rules>,
    decider: Decider,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The games of this shard that are done, over all points.
    done: u64,
    /// Of the point in hand, by rule set.
    tallies: [Tally; 2],
    /// Of the points before it.
    counts: Counts,
}

impl Sweep {
    pub(crate) fn new(grid: Grid, rules: Vec<Rules>, decider: Decider) -> Result<Self, GridError> {
        if grid.points() > MAX_POINTS || grid.points().saturating_mul(grid.count) > MAX_GAMES {
            return Err(GridError::TooLarge);
        }
        (0..grid.points()).try_for_each(|point| grid.games(point).map(drop))?;
        Ok(Self { grid, rules, decider })
    }

    /// How many games a shard plays.
    pub(crate) fn extent(&self, shard: Shard) -> u64 {
        self.grid.points() * shard.share_of(self.grid.count)
    }

    pub(crate) fn run(
        &self,
        destination: &Destination,
        control: &Control<'_>,
    ) -> Result<Counts, RunError> {
        let identify = || Ok(self.identity());
        let (mut output, resumed) =
            Output::for_job::<State>(destination, JobKind::Sweep, &identify)?;
        if resumed.is_none() {
            output.write(&header())?;
        }
        let mut state = resumed.unwrap_or_default();
        let shard = destination.shard.unwrap_or(Shard::WHOLE);
        let (per_point, total) = (shard.share_of(self.grid.count), self.extent(shard));
        (control.progress)(state.done);

        let mut taken = state.done;
        let work = run::in_order(
            control,
            || (Engine::new(self.decider), Vec::<Game>::new()),
            |_| {
                let first = Some(taken).filter(|&taken| taken < total)?;
                let most = run::unit_size(control, total - first, self.decider.games_per_unit());
                taken += most.min(per_point - first % per_point);
                Some(first..taken)
            },
            |(engine, games), unit| {
                let supply =
                    self.grid.games(unit.start / per_point).expect("every point was checked");
                games.clear();
                games.extend(
                    unit.clone().map(|nth| supply.game(shard.position(nth % per_point) + 1)),
                );
                let mut tallies = <[Tally; 2]>::default();
                for (&rules, tally) in self.rules.iter().zip(&mut tallies) {
                    engine.decide_each(games, rules, &mut |place, verdict| {
                        tally.add(&games[place], verdict)
                    });
                }
                (unit.end, supply, tallies)
            },
            |(done, supply, tallies)| {
                for (sum, tally) in state.tallies.iter_mut().zip(&tallies) {
                    sum.merge(tally);
                }
                state.done = done;
                if done.is_multiple_of(per_point) {
                    self.close_point(&supply, &mut state, &mut output)?;
                }
                (control.progress)(done);
                output.reached(&state)
            },
        );
        output.settle(work, &state)?;
        output.finish()?;
        Ok(state.counts)
    }

    fn close_point(
        &self,
        supply: &RandomGames,
        state: &mut State,
        output: &mut Output<'_>,
    ) -> Result<(), RunError> {
        state.counts.games += state.tallies[0].games();
        for (set, (&rules, tally)) in
            self.rules.iter().zip(std::mem::take(&mut state.tallies)).enumerate()
        {
            let point = Point {
                seed: supply.seed,
                size: *supply.sizes.start(),
                pieces: *supply.pieces.start(),
                red: supply.red,
                blue: supply.blue,
                rules,
                strategy: self.decider.strategy,
                max_turns: self.decider.max_turns,
                board: None,
            };
            output.write(&rows(&point, &tally))?;
            state.counts.outcomes[set] += OutcomeCounts {
                ends: tally.ends(),
                ends_late: tally.ends_late(),
                loops: tally.loops(),
                undecided: tally.undecided(),
            };
        }
        Ok(())
    }

    fn identity(&self) -> Identity {
        Identity::default()
            .with_list("--size", &self.grid.sizes)
            .with_list("--pieces", &self.grid.pieces)
            .with_list("--red", &self.grid.reds)
            .with_list("--blue", &self.grid.blues)
            .with("--seed", self.grid.seed)
            .with("--count", self.grid.count)
            .with_deciding(&self.rules, &self.decider)
    }

    /// Joins parts by adding their tallies. Each has every point, or none if it got no games.
    pub(crate) fn merge(parts: &Parts, output: &mut Output<'_>) -> Result<Gaps, RunError> {
        let mut gaps = Gaps::default();
        let count = parts
            .identity
            .get("--count")
            .and_then(|count| count.parse().ok())
            .unwrap_or(usize::MAX);
        let mut readers: Vec<_> = parts
            .parts
            .iter()
            .take(count)
            .map(|part| (part, TallyReader::new(part.body())))
            .collect();
        output.write(&header())?;
        let Some(((first, points), others)) = readers.split_first_mut() else { return Ok(gaps) };
        for read in points {
            let (point, mut sum) = read.map_err(|error| first.malformed(error))?;
            for (part, reader) in &mut *others {
                match reader.next().transpose().map_err(|error| part.malformed(error))? {
                    Some((same, tally)) if same == point => sum.merge(&tally),
                    _ => {
                        return Err(
                            part.malformed("its points differ from those of the first part")
                        );
                    }
                }
            }
            gaps.undecided += sum.undecided();
            output.write(&rows(&point, &sum))?;
        }
        Ok(gaps)
    }
}

fn header() -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_header(&mut csv, false).expect("memory can be written");
    csv
}

fn rows(point: &Point, tally: &Tally) -> Vec<u8> {
    let mut csv = Vec::new();
    tally::write_tally(&mut csv, point, tally).expect("memory can be written");
    csv
}
