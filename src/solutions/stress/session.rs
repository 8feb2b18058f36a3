//! One stress test: look for a failure, explain it, and shrink it.

use std::convert::Infallible;
use std::mem::discriminant;
use std::slice;
use std::time::{Duration, Instant};

use super::answer::Clutter;
use super::program::{ProgramError, Run};
use super::runner::{Deadline, IsLast, Runner, has_passed};
use super::sample::{self, Sample};
use super::setup::SetupFault;
use super::shrink::shrink;
use super::suite::Suite;
use super::suspects::{Diagnosis, Suspects};
use crate::engine::game::Rules;
use crate::solutions::trace::{Comparison, Evidence, Log, Trace};

/// How many random games are drawn at a time.
const ROUND: usize = 512;
/// How many random games a diagnosis rests on, beyond the suite.
const RANDOM_CHECKS: usize = 50;
/// How many games are searched for ones that confirm or separate misreadings.
const SEARCHED: usize = 2000;
/// How many small games are tried on the program, and on a model of it, which is far quicker.
const SMALL_GAMES: usize = 150;
const SMALL_GAMES_FOR_MODEL: usize = 5000;

/// The budget of a stress test, and the seed of its random games.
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

/// The result of a stress test.
pub(crate) struct StressResult {
    /// How many games were run, the suite's first, up to and including any with a wrong answer.
    pub(crate) games: u64,
    /// Whether the program ever put blank lines or spaces before its answer.
    pub(crate) pads_answer: bool,
    /// The first thing that it printed besides an answer.
    pub(crate) clutter: Option<Clutter>,
    pub(crate) failure: Option<Counterexample>,
}

/// A game that a program fails on.
pub(crate) struct Counterexample {
    pub(crate) original: Sample,
    /// The failing run on the shrunk game.
    pub(crate) run: Run,
    /// Whether the program replied otherwise when it was run on that game again.
    pub(crate) is_erratic: bool,
    /// Whether shrinking stopped before it ran out of ideas.
    pub(crate) cut_short: bool,
    pub(crate) setup_fault: Option<SetupFault>,
    pub(crate) diagnosis: Diagnosis,
}

/// Tests a program, calling `tick` after each run. An interrupt gives what is known by then.
pub(crate) fn stress(
    runner: &mut Runner<'_>,
    suite: &Suite,
    effort: &Effort,
    tick: &(dyn Fn(Stage) + Sync),
) -> Result<StressResult, ProgramError> {
    let (rules, suspects) = (suite.rules, Suspects::new(suite.rules));
    let mut session =
        Session { runner, rules, tick, suspects, tried: 0, pads_answer: false, cluttered: None };
    let cases: Vec<Sample> = suite.cases.iter().map(|case| case.sample.clone()).collect();
    let first = session.search(&cases, effort)?.or_else(|| session.cluttered.clone());
    let games = session.tried;
    let failure = first.map(|first| session.examine(first, &cases, effort)).transpose()?;
    let clutter = session.cluttered.and_then(|run| run.clutter);
    Ok(StressResult { games, pads_answer: session.pads_answer, clutter, failure })
}

/// What a failing run's standard error shows of its mistake. `None` if it has no states.
fn evidence(Run { sample, stderr, .. }: &Run, rules: Rules) -> Option<Evidence> {
    let log = Log::parse(stderr, &sample.game, rules).ok()?;
    Some(Comparison::new(&Trace::new(&sample.game, rules), &log).evidence())
}

fn after(time: Duration) -> Option<Instant> {
    Instant::now().checked_add(time)
}

fn is_no_answer(run: &Run) -> bool {
    run.answer().is_none()
}

/// What is known of the program so far.
struct Session<'a, 'p> {
    runner: &'a mut Runner<'p>,
    rules: Rules,
    tick: &'a (dyn Fn(Stage) + Sync),
    suspects: Suspects,
    tried: u64,
    pads_answer: bool,
    /// The first run that printed more than its answer.
    cluttered: Option<Run>,
}

impl Session<'_, '_> {
    /// Runs games up to the first that `is_last`, and shows every reply to the suspects.
    fn run(
        &mut self,
        stage: Stage,
        samples: &[Sample],
        deadline: Deadline,
        is_last: IsLast<'_>,
    ) -> Result<Vec<Run>, ProgramError> {
        let tick = self.tick;
        let runs = self.runner.run_until(samples, deadline, is_last, &|| tick(stage))?;
        for run in &runs {
            self.suspects.observe(&run.sample, run.answer());
            self.pads_answer |= run.pads_answer();
            if self.cluttered.is_none() && run.clutter.is_some() {
                self.cluttered = Some(run.clone());
            }
            self.tried += 1;
        }
        Ok(runs)
    }

    /// The run on the first game that `fails`.
    fn find(
        &mut self,
        stage: Stage,
        samples: &[Sample],
        deadline: Deadline,
        fails: IsLast<'_>,
    ) -> Result<Option<Run>, ProgramError> {
        Ok(self.run(stage, samples, deadline, fails)?.pop().filter(fails))
    }

    /// Looks for a wrong run, in the suite's `cases` and then in random games.
    fn search(&mut self, cases: &[Sample], effort: &Effort) -> Result<Option<Run>, ProgramError> {
        let deadline = Deadline { to_start: after(effort.search_time), to_finish: None };
        let mut found = self.find(Stage::Suite, cases, Deadline::default(), &Run::is_wrong)?;
        let count = effort.count.try_into().unwrap_or(usize::MAX);
        let mut supply = sample::varied(self.rules, effort.seed).take(count).peekable();
        while found.is_none()
            && !has_passed(deadline.to_start)
            && !self.runner.is_interrupted()
            && self.cluttered.is_none()
            && supply.peek().is_some()
        {
            let round: Vec<Sample> = supply.by_ref().take(ROUND).collect();
            found = self.find(Stage::Random, &round, deadline, &Run::is_wrong)?;
        }
        Ok(found)
    }

    /// Explains a failing run, and shrinks its game.
    fn examine(
        &mut self,
        mut run: Run,
        cases: &[Sample],
        effort: &Effort,
    ) -> Result<Counterexample, ProgramError> {
        let original = run.sample.clone();
        let setup_fault = SetupFault::find(self.runner, cases, &run)?;
        let (mut cut_short, mut is_erratic) = (false, false);
        if run.is_wrong() && !setup_fault.is_some_and(SetupFault::hides_play) {
            let untried = cases.get(self.tried as usize..).unwrap_or_default();
            let clearest = self.diagnose(untried, run.clone())?;
            if !effort.shrink_time.is_zero() {
                let deadline = Deadline { to_start: None, to_finish: after(effort.shrink_time) };
                run = self.shrink(clearest, deadline)?;
                cut_short = has_passed(deadline.to_finish) || self.runner.is_interrupted();
            }
            let once = slice::from_ref(&run.sample);
            let again = self.run(Stage::Shrinking, once, Deadline::default(), &Run::is_wrong)?;
            is_erratic = again.iter().any(|again| again.reply != run.reply);
        }
        let diagnosis = self.suspects.diagnosis();
        Ok(Counterexample { original, run, is_erratic, cut_short, setup_fault, diagnosis })
    }

    /// Runs the rest of the suite and some random games, then games picked to clear the suspects.
    /// Gives the first wrong answer whose log has a wrong state, or else the `first` of all.
    fn diagnose(&mut self, untried: &[Sample], first: Run) -> Result<Run, ProgramError> {
        if is_no_answer(&first) {
            return Ok(first);
        }
        let rules = self.rules;
        let random = sample::varied(rules, 0).take(RANDOM_CHECKS);
        let games: Vec<_> = untried.iter().cloned().chain(random).collect();
        let runs = self.run(Stage::Diagnosis, &games, Deadline::default(), &is_no_answer)?;
        // To search on for a log that names a move would favour those that do so by chance.
        let shows_wrong_state = |run: &Run| evidence(run, rules) >= Some(Evidence::WrongState);
        let wrong = runs.into_iter().filter(|run| run.is_wrong() && !is_no_answer(run));
        let clearest = [first.clone()].into_iter().chain(wrong).find(shows_wrong_state);

        if self.suspects.first().is_some() {
            // Each search draws these afresh, since it seldom needs more than the first few.
            let supply = || sample::varied(rules, 0).take(SEARCHED).skip(RANDOM_CHECKS);
            let confirming = self.suspects.confirming(supply());
            self.run(Stage::Diagnosis, &confirming, Deadline::default(), &is_no_answer)?;
            while !self.runner.is_interrupted()
                && let Some(sample) = self.suspects.separating(supply())
            {
                self.run(Stage::Diagnosis, &[sample], Deadline::default(), &is_no_answer)?;
            }
        }
        Ok(clearest.unwrap_or(first))
    }

    /// The run on a lighter game on which the program fails in the same way, and shows as much of why.
    fn shrink(&mut self, mut run: Run, deadline: Deadline) -> Result<Run, ProgramError> {
        let (rules, kind) = (self.rules, discriminant(&run.reply));
        let (start, least) = (run.sample.clone(), evidence(&run, rules));
        let mut small: Vec<Sample> = sample::small(rules).take(SMALL_GAMES).collect();
        if let Some(fault) = self.suspects.first() {
            let many: Vec<_> = sample::small(rules).take(SMALL_GAMES_FOR_MODEL).collect();
            let Ok(lightest) = shrink(start.clone(), rules, &many, |samples| {
                Ok::<_, Infallible>(samples.iter().position(|it| fault.shows_on(it, rules)))
            });
            small.retain(|sample| fault.shows_on(sample, rules));
            small.push(lightest);
        }
        let fails = |run: &Run| {
            run.is_wrong() && discriminant(&run.reply) == kind && evidence(run, rules) >= least
        };
        shrink(start, rules, &small, |samples| {
            let Some(failing) = self.find(Stage::Shrinking, samples, deadline, &fails)? else {
                return Ok(None);
            };
            run = failing;
            Ok::<_, ProgramError>(samples.iter().position(|sample| *sample == run.sample))
        })?;
        Ok(run)
    }
}
