//! Tells a fault in how a program is started, reads or prints from a fault in how it plays.

use super::answer;
use super::program::{ProgramError, Reply, Run};
use super::runner::{Deadline, IsLast, Runner};
use super::sample::Sample;

/// How many games a program that hangs or floods its output is tried on.
/// Any other is tried on the whole suite.
const HANGS: usize = 5;

/// Why a program fails, whatever its play is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupFault {
    /// It crashes, hangs, floods its output or prints nothing, on all of these many games.
    NeverAnswers(usize),
    /// It prints the same on all of these many games, and shows no sign of reading them.
    IgnoresInput(usize),
    /// It prints the same on all of these many games although it reads them, so its play may be at fault.
    SameOutput(usize),
    /// It is right once a line with `1` comes before the game.
    ExpectsGameCount,
    /// It starts its output with `#1`.
    NumbersItsAnswer,
}

impl SetupFault {
    /// Looks behind the `run` that failed on a game, with the help of the suite's `cases`.
    pub(super) fn find(
        runner: &mut Runner<'_>,
        cases: &[Sample],
        run: &Run,
    ) -> Result<Option<Self>, ProgramError> {
        // No constant output is right on these.
        let probes = [1, 2, 1000].map(|answer| cases.iter().find(|it| it.answer() == answer));
        let probes: Vec<Sample> = probes.into_iter().flatten().cloned().collect();
        let is_same = |other: &Run| other.reply == run.reply && other.stdout == run.stdout;
        let fails = |other: &Run| !ends_right(other) || is_same(other);
        let is_endless = matches!(run.reply, Reply::TimeOut | Reply::Flood);
        let games = if is_endless { &cases[..HANGS] } else { cases };

        Ok(if run.stdout.trim_start().starts_with("#1") {
            Some(Self::NumbersItsAnswer)
        } else if !always(runner, &probes, &fails)? {
            None
        } else if is_right_after_a_count(runner, &probes)? {
            Some(Self::ExpectsGameCount)
        } else if always(runner, games, &gives_no_answer)? {
            Some(Self::NeverAnswers(games.len()))
        } else if always(runner, cases, &is_same)? {
            let fault = if run.has_read_input { Self::SameOutput } else { Self::IgnoresInput };
            Some(fault(cases.len()))
        } else {
            None
        })
    }

    /// Whether this hides the program's play, so that there is no mistake to look for.
    pub(crate) fn hides_play(self) -> bool {
        !matches!(self, Self::SameOutput(_))
    }
}

/// Whether something `holds` for the program's run on each of these games.
fn always(
    runner: &mut Runner<'_>,
    games: &[Sample],
    holds: IsLast<'_>,
) -> Result<bool, ProgramError> {
    let runs = runner.run_until(games, Deadline::default(), &|run| !holds(run), &|| {})?;
    Ok(runs.len() == games.len() && runs.iter().all(holds))
}

fn ends_right(run: &Run) -> bool {
    answer::find(&run.stdout).is_some_and(|(answer, _)| answer == run.sample.answer())
}

fn gives_no_answer(run: &Run) -> bool {
    match run.reply {
        Reply::Answer(_) => false,
        Reply::NotAnInteger => run.stdout.trim().is_empty(),
        Reply::Crash(_) | Reply::TimeOut | Reply::Flood => true,
    }
}

fn is_right_after_a_count(runner: &Runner<'_>, samples: &[Sample]) -> Result<bool, ProgramError> {
    for sample in samples {
        let run = runner.program.run("1\n", sample, || runner.is_interrupted())?;
        if !run.is_some_and(|run| ends_right(&run)) {
            return Ok(false);
        }
    }
    Ok(true)
}
