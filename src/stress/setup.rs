//! Tells a fault in how a program is started, reads or prints from a fault in how it plays.

use super::program::{ProgramError, Reply, Run};
use super::runner::{Deadline, Runner};
use super::sample::Sample;

/// How many games, each with another answer, a program is tried on.
const PROBES: usize = 5;

/// Why a program fails, whatever its play is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupFault {
    /// It crashes, hangs, floods its output or prints nothing, on all of these many games.
    NeverAnswers(usize),
    /// It prints the same on all of these many games, and shows no sign of reading them.
    IgnoresInput(usize),
    /// It does read them, so this one is only a hint.
    SameOutput(usize),
    /// It is right once a line with `1` comes before the game.
    ExpectsGameCount,
    /// It starts its output with `#1`.
    NumbersItsAnswer,
    /// Its last line is right, but there are others before it.
    ExtraLines,
    /// Its last word is right, but there are others before it.
    ExtraWords,
}

impl SetupFault {
    /// Looks behind the `run` that failed on a game, with the help of the suite's `cases`.
    pub(super) fn find(
        runner: &Runner<'_>,
        cases: &[Sample],
        failed: &Sample,
        run: &Run,
    ) -> Result<Option<Self>, ProgramError> {
        if run.stdout.trim_start().starts_with("#1") {
            return Ok(Some(Self::NumbersItsAnswer));
        }
        let mut probes: Vec<Sample> = Vec::new();
        for case in cases {
            if probes.len() < PROBES && probes.iter().all(|it| it.answer() != case.answer()) {
                probes.push(case.clone());
            }
        }
        let is_same = |other: &Run| other.reply == run.reply && other.stdout == run.stdout;
        let works = |sample: &Sample, other: &Run| ends_right(sample, other) && !is_same(other);
        let runs = runner.run_until(&probes, Deadline::Never, works, || {})?;
        let never_works = runs.len() == PROBES && !works(&probes[PROBES - 1], &runs[PROBES - 1]);

        let gives_no_answer = |it: &Run| match it.reply {
            Reply::Answer(_) => false,
            Reply::NotAnInteger => it.stdout.trim().is_empty(),
            Reply::Crash(_) | Reply::TimeOut | Reply::Flood => true,
        };
        Ok(if never_works && is_right_after_a_count(runner, &probes[1..3])? {
            Some(Self::ExpectsGameCount)
        } else if never_works && runs.iter().all(gives_no_answer) {
            Some(Self::NeverAnswers(PROBES))
        } else if never_works && runs.iter().all(is_same) {
            Some(if run.has_read_input {
                Self::SameOutput(PROBES)
            } else {
                Self::IgnoresInput(PROBES)
            })
        } else if run.reply == Reply::NotAnInteger && ends_right(failed, run) {
            let last_line = run.stdout.trim().lines().next_back().unwrap_or_default();
            let is_alone = last_line.trim() == failed.answer().to_string();
            Some(if is_alone { Self::ExtraLines } else { Self::ExtraWords })
        } else {
            None
        })
    }

    /// Whether this hides the program's play, so that there is no mistake to look for.
    pub(crate) fn hides_play(self) -> bool {
        !matches!(self, Self::SameOutput(_))
    }
}

fn ends_right(sample: &Sample, run: &Run) -> bool {
    run.stdout.split_ascii_whitespace().next_back() == Some(&sample.answer().to_string())
}

fn is_right_after_a_count(runner: &Runner<'_>, samples: &[Sample]) -> Result<bool, ProgramError> {
    for sample in samples {
        let run = runner.program.run(&format!("1\n{}", sample.game), || runner.is_interrupted())?;
        if !run.is_some_and(|run| ends_right(sample, &run)) {
            return Ok(false);
        }
    }
    Ok(true)
}
