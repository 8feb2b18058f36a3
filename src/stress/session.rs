//! One stress test: look for a failure, explain it, and shrink it.

use std::convert::Infallible;
use std::mem::discriminant;
use std::slice;
use std::time::{Duration, Instant};

use super::misreading::Misreading;
use super::program::{Reply, Run, RunError};
use super::runner::{Deadline, Runner};
use super::sample::{self, Sample};
use super::shrink::shrink;
use super::suite::Suite;
use super::suspects::Suspects;
use crate::game::Rules;

/// How many random games are drawn at a time.
const ROUND: usize = 512;
/// How many random games a misreading must match, beyond the suite, to be named.
const WITNESSES: usize = 50;
/// How many games are searched for ones that confirm or separate misreadings.
const SEARCHED: usize = 2000;
/// How many small games are tried on the program, and on a model of it, which is far quicker.
const SMALL_GAMES: usize = 150;
const SMALL_GAMES_FOR_MODEL: usize = 5000;

/// How hard to look.
pub(crate) struct Effort {
    pub(crate) seed: u64,
    /// The most random games.
    pub(crate) count: u64,
    /// No random game starts this long after the test did.
    pub(crate) search_time: Duration,
    pub(crate) shrink_time: Duration,
}

/// What the program is being run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Suite,
    Random,
    Diagnosis,
    Shrinking,
}

pub(crate) enum Conclusion {
    /// The program was right on this many games, the suite's first.
    Passed(u64),
    Failed(Box<Counterexample>),
}

/// A game that a program fails on.
pub(crate) struct Counterexample {
    /// Which game failed first, counting from 1, the suite's first.
    pub(crate) found_at: u64,
    pub(crate) original: Sample,
    pub(crate) shrunk: Sample,
    /// The failing run on the shrunk game.
    pub(crate) run: Run,
    /// Whether the program replied otherwise when it was run on that game again.
    pub(crate) is_erratic: bool,
    /// Whether shrinking stopped before it ran out of ideas.
    pub(crate) cut_short: bool,
    /// The misreadings that match all `games_tried`.
    pub(crate) misreadings: Vec<&'static Misreading>,
    pub(crate) games_tried: u64,
}

/// Tests a program, calling `tick` after each run. An interrupt gives what is known by then.
pub(crate) fn stress(
    runner: &Runner<'_>,
    suite: &Suite,
    effort: &Effort,
    tick: &(dyn Fn(Stage) + Sync),
) -> Result<Conclusion, RunError> {
    let rules = suite.rules;
    let mut session = Session { runner, rules, tick, suspects: Suspects::new(rules), tried: 0 };
    let cases: Vec<Sample> = suite.cases.iter().map(|case| case.sample.clone()).collect();
    let Some((original, run)) = session.search(&cases, effort)? else {
        return Ok(Conclusion::Passed(session.tried));
    };
    let found_at = session.tried;
    session.diagnose(cases.get(found_at as usize..).unwrap_or_default())?;
    let deadline = after(effort.shrink_time).map_or(Deadline::Never, Deadline::Hard);
    let (shrunk, run) = session.shrink(original.clone(), run, deadline)?;
    let cut_short = deadline.has_passed() || runner.is_interrupted();
    let games_tried = session.tried;
    let again =
        session.run(Stage::Shrinking, slice::from_ref(&shrunk), Deadline::Never, is_wrong)?;
    Ok(Conclusion::Failed(Box::new(Counterexample {
        found_at,
        original,
        shrunk,
        is_erratic: again.iter().any(|again| again.reply != run.reply),
        run,
        cut_short,
        // A diagnosis that was interrupted has not had its chance to clear the suspects.
        misreadings: if runner.is_interrupted() { vec![] } else { session.suspects.misreadings() },
        games_tried,
    })))
}

fn after(time: Duration) -> Option<Instant> {
    Instant::now().checked_add(time)
}

fn is_wrong(sample: &Sample, reply: Reply) -> bool {
    reply != Reply::Answer(sample.answer())
}

struct Session<'a> {
    runner: &'a Runner<'a>,
    rules: Rules,
    tick: &'a (dyn Fn(Stage) + Sync),
    suspects: Suspects,
    tried: u64,
}

impl Session<'_> {
    /// Every run goes through here, so that the suspects have matched them all.
    fn run(
        &mut self,
        stage: Stage,
        samples: &[Sample],
        deadline: Deadline,
        is_last: impl Fn(&Sample, Reply) -> bool + Sync,
    ) -> Result<Vec<Run>, RunError> {
        let tick = self.tick;
        let runs = self.runner.run_until(samples, deadline, is_last, || tick(stage))?;
        for (sample, run) in samples.iter().zip(&runs) {
            self.suspects.observe(sample, run.reply);
            self.tried += 1;
        }
        Ok(runs)
    }

    /// The index of the first game whose reply `fails`, and the run on it.
    fn find(
        &mut self,
        stage: Stage,
        samples: &[Sample],
        deadline: Deadline,
        fails: impl Fn(&Sample, Reply) -> bool + Sync,
    ) -> Result<Option<(usize, Run)>, RunError> {
        let last = self.run(stage, samples, deadline, &fails)?.into_iter().enumerate().next_back();
        Ok(last.filter(|(index, run)| fails(&samples[*index], run.reply)))
    }

    fn search(
        &mut self,
        cases: &[Sample],
        effort: &Effort,
    ) -> Result<Option<(Sample, Run)>, RunError> {
        let deadline = after(effort.search_time).map_or(Deadline::Never, Deadline::Soft);
        if let Some((index, run)) = self.find(Stage::Suite, cases, Deadline::Never, is_wrong)? {
            return Ok(Some((cases[index].clone(), run)));
        }
        let count = effort.count.try_into().unwrap_or(usize::MAX);
        let mut supply = sample::varied(self.rules, effort.seed).take(count).peekable();
        while !deadline.has_passed() && !self.runner.is_interrupted() && supply.peek().is_some() {
            let mut round: Vec<Sample> = supply.by_ref().take(ROUND).collect();
            if let Some((index, run)) = self.find(Stage::Random, &round, deadline, is_wrong)? {
                return Ok(Some((round.swap_remove(index), run)));
            }
        }
        Ok(None)
    }

    /// Tries to clear every suspect: on the rest of the suite, then on games picked for that.
    fn diagnose(&mut self, untried_cases: &[Sample]) -> Result<(), RunError> {
        self.question(untried_cases)?;
        if self.suspects.first().is_none() {
            return Ok(());
        }
        let supply: Vec<Sample> = sample::varied(self.rules, 0).take(SEARCHED).collect();
        let (witnesses, supply) = supply.split_at(WITNESSES);
        self.question(witnesses)?;
        self.question(&self.suspects.confirming(supply))?;
        while !self.runner.is_interrupted()
            && let Some(sample) = self.suspects.separating(supply)
        {
            self.question(&[sample])?;
        }
        Ok(())
    }

    /// Runs games for as long as a suspect is left.
    fn question(&mut self, samples: &[Sample]) -> Result<(), RunError> {
        const AT_ONCE: usize = 16;
        for some in samples.chunks(AT_ONCE) {
            if self.suspects.first().is_some() {
                let clears_all = |_: &Sample, reply| !matches!(reply, Reply::Answer(_));
                self.run(Stage::Diagnosis, some, Deadline::Never, clears_all)?;
            }
        }
        Ok(())
    }

    /// A lighter game on which the program fails in the same way, and the run on it.
    fn shrink(
        &mut self,
        original: Sample,
        mut run: Run,
        deadline: Deadline,
    ) -> Result<(Sample, Run), RunError> {
        if deadline.has_passed() {
            return Ok((original, run));
        }
        let (rules, kind) = (self.rules, discriminant(&run.reply));
        let small: Vec<Sample> = match self.suspects.first() {
            None => sample::small(rules).take(SMALL_GAMES).collect(),
            Some(fault) => {
                let small: Vec<_> = sample::small(rules).take(SMALL_GAMES_FOR_MODEL).collect();
                let Ok(lightest) = shrink(original.clone(), rules, &small, |samples| {
                    Ok::<_, Infallible>(samples.iter().position(|it| fault.shows_on(it, rules)))
                });
                vec![lightest]
            }
        };
        let fails =
            |sample: &Sample, reply| is_wrong(sample, reply) && discriminant(&reply) == kind;
        let shrunk = shrink(original, rules, &small, |samples| {
            let found = self.find(Stage::Shrinking, samples, deadline, fails)?;
            Ok::<_, RunError>(found.map(|(index, failing)| {
                run = failing;
                index
            }))
        })?;
        Ok((shrunk, run))
    }
}
