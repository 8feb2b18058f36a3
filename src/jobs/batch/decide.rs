//! Deciding a stream of games on all threads, with the results in order.

use super::games::Games;
use super::row::{BriefVerdict, Row};
use super::rows::Rows;
use crate::engine::decide::{Decider, Workspace};
use crate::engine::game::Rules;
use crate::formats::tally::Tally;
use crate::jobs::{Control, JobError, in_order};

/// The checker is far slower than the deciders, so it gets fewer games at a time.
const GAMES_PER_VERIFIED_CHUNK: u64 = 1024;

/// Decides a stream of [`Games`] on all cores, and gives the results in order.
///
/// ```
/// use stackloop::{Batch, Control, GameReader, Games, Outcome, Rules};
///
/// let games = Games::from(GameReader::open(["examples/late-end.txt"])?);
/// let mut rows = Vec::new();
/// Batch::new(&Rules::BOTH).run(games, &Control::new(), |row| rows.push(row))?;
/// assert_eq!(rows[0].outcome, Some(Outcome::Loops { tail: 4, period: 12 }));
/// assert_eq!(rows[1].outcome, Some(Outcome::Ends { turn: 1170 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Batch {
    pub(crate) rules: Vec<Rules>,
    pub(crate) decider: Decider,
    verify: bool,
}

impl Batch {
    /// Plays each game under each of these rule sets, always 17780 first.
    pub fn new(rules: &[Rules]) -> Self {
        let rules = Rules::BOTH.into_iter().filter(|set| rules.contains(set)).collect();
        Self { rules, decider: Decider::new(), verify: false }
    }

    /// Decides with these settings instead of the default ones.
    pub fn decider(self, decider: Decider) -> Self {
        Self { decider, ..self }
    }

    /// Passes each verdict through the checker. One that it refuses becomes a row with an error.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Gives `each` a row for every game and rule set, in order.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn run(
        &self,
        games: Games<'_>,
        control: &Control<'_>,
        mut each: impl FnMut(Row) + Send,
    ) -> Result<(), JobError> {
        let collect = |rows: &Rows| rows.iter().collect::<Vec<Row>>();
        self.stream(games, control, collect, |rows| {
            rows.into_iter().for_each(&mut each);
            Ok(())
        })
    }

    /// A tally of the games under each rule set. Broken games are left out.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn tally(&self, games: Games<'_>, control: &Control<'_>) -> Result<Vec<Tally>, JobError> {
        let mut sums = vec![Tally::default(); self.rules.len()];
        self.stream(games, control, Rows::tallies, |tallies| {
            sums.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
            Ok::<(), JobError>(())
        })?;
        Ok(sums)
    }

    /// The general form: `convert` turns some [`Rows`] into a value, on any thread, and `each`
    /// takes those values in order.
    ///
    /// # Errors
    /// The first error of `each`, or that it was stopped.
    pub fn stream<T: Send, E: From<JobError> + Send>(
        &self,
        mut games: Games<'_>,
        control: &Control<'_>,
        convert: impl Fn(&Rows) -> T + Sync,
        mut each: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let largest =
            if self.verify { GAMES_PER_VERIFIED_CHUNK } else { self.decider.games_per_unit() };
        let (threads, mut done) = (control.thread_count() as u64, 0);
        in_order(
            control,
            || (Workspace::new(self.decider), Rows::new(&self.rules)),
            |(_, rows)| games.take(&mut rows.chunk, largest, threads).then_some(()),
            |(workspace, rows), ()| {
                let games = self.decide(workspace, rows, control);
                // Not every game is decided then, and the last one read may have been cut short.
                let is_empty = rows.chunk.entries.len() == 0;
                let converted = || (!is_empty).then(|| convert(rows));
                let done = (!control.is_stopped()).then(|| (converted(), games));
                rows.chunk.entries.clear();
                done
            },
            |(converted, games)| {
                // A chunk is empty if its pipe was silent, or its files were still being read.
                converted.map(&mut each).transpose()?;
                done += games as u64;
                control.report(done);
                Ok(())
            },
        )
    }

    /// Decides the chunk in `rows`, and gives the number of its games.
    fn decide(&self, workspace: &mut Workspace, rows: &mut Rows, control: &Control<'_>) -> usize {
        let Rows { chunk, verdicts, refusals } = rows;
        chunk.complete();
        refusals.clear();
        let games = Vec::from_iter(&chunk.entries.games);
        for (rules, verdicts) in verdicts {
            verdicts.resize(games.len(), BriefVerdict::UNDECIDED);
            workspace.decide_until(
                &games,
                *rules,
                &|| control.is_stopped(),
                &mut |game, verdict| {
                    verdicts[game] = verdict.into();
                    if self.verify
                        && let Some(certificate) = verdict.certificate(games[game], *rules)
                        && let Some(Err(error)) =
                            certificate.verify_until(u64::MAX, &|| control.is_stopped())
                    {
                        refusals.insert((game, *rules), error);
                    }
                },
            );
        }
        games.len()
    }
}
