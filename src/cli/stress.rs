//! `stackloop stress`

mod words;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::files::{OutputFolder, OutputGuard, RunError};
use super::flags::{self, OneRules, Threads};
use super::{Failure, Status, signals, terminal};
use crate::formats::text::{counted, grouped};
use crate::solutions::stress::{
    Effort, Program, ProgramError, Reply, Runner, Sample, SetupFault, Stage, StressResult, Suite,
    stress,
};
use words::FailureReport;

const DEFAULT_COUNT: u64 = 5_000;
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(45);

/// Find a game that a solution gets wrong
///
/// Runs the program on the games of `suite` and then on random ones, a game on standard input each
/// time. On a failure it prints a small game that still fails, names the likely mistake, and exits
/// with 1. If the program logs its states, it also shows the first move that goes wrong. Without
/// --count or --seconds it stops after 5,000 random games or 45 seconds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop stress --rules 17837 -- python3 solution.py")]
pub(super) struct Args {
    #[command(flatten)]
    rules: OneRules,
    /// Write the failing game and its answer to this folder, as `.in` and `.out`
    #[arg(long, value_name = "DIR", value_parser = flags::folder())]
    save: Option<PathBuf>,
    /// Try at most this many random games after the suite
    #[arg(long, value_name = "C", value_parser = flags::count)]
    count: Option<u64>,
    /// Start no random game after this many seconds
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,
    /// The seconds that the program may take over one game
    #[arg(long, value_name = "S", default_value = "5", value_parser = some_seconds)]
    timeout: Duration,
    /// The seconds to spend on making a failing game smaller
    #[arg(long, value_name = "S", default_value = "10", value_parser = flags::seconds)]
    shrink_seconds: Duration,
    /// The seed of the random games [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments; no shell is involved
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn some_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(flags::seconds(text)?).filter(|time| !time.is_zero()).ok_or("no program is that quick")
}

pub(super) fn run(mut args: Args) -> Result<Status, Failure> {
    let open = |path| OutputFolder::open(path, "stress", &OutputGuard::default());
    let folder = args.save.as_deref().map(open).transpose()?;
    let path = args.command.remove(0);
    let program = Program { path, arguments: args.command, timeout: args.timeout };
    let suite = Suite::new(args.rules.rules, Suite::DEFAULT_SEED, None)?;
    let (count, search_time) = match (args.count, args.seconds) {
        (None, None) => (DEFAULT_COUNT, DEFAULT_SEARCH_TIME),
        (count, time) => (count.unwrap_or(u64::MAX), time.unwrap_or(Duration::MAX)),
    };
    let seed = if count == 0 { 0 } else { flags::seed_or_new(args.seed) };
    let effort = Effort { seed, count, search_time, shrink_time: args.shrink_seconds };
    let interrupted = signals::catch_interrupts();
    let mut runner = Runner::new(&program, args.threads.control().thread_count(), interrupted);

    let bar = terminal::progress_bar(None, "games");
    bar.enable_steady_tick(Duration::from_millis(100));
    let random_stage = match (args.count, args.seconds) {
        (Some(_), None) => format!("random games, up to {}", grouped(count)),
        _ => format!("random games, for up to {} s", search_time.as_secs_f64()),
    };
    let result = stress(&mut runner, &suite, &effort, &|stage| {
        bar.inc(1);
        bar.set_message(match stage {
            Stage::Suite => "the suite".into(),
            Stage::Random => random_stage.clone(),
            Stage::Diagnosis => "found a failure; looking for the mistake".into(),
            Stage::Shrinking => "found a failure; shrinking it".into(),
        });
    });
    bar.finish_and_clear();

    let StressResult { games, pads_answer, clutter, failure } = result.map_err(with_advice)?;
    if runner.has_seen_interference {
        terminal::warning(
            "a run failed beside other copies of the program but went differently alone, so the test went on \
             with one thread; the copies may use one file, or slow each other down, or the program may be erratic",
        );
    }
    if pads_answer {
        terminal::warning(
            "the program prints blank lines or spaces before its answer; \
             that passes here, but Baekjoon is reported to reject it",
        );
    }
    let mut out = io::stdout().lock();
    let Some(found) = failure else {
        let (all, cases) = (counted(games, "game"), suite.cases.len() as u64);
        if runner.is_interrupted() {
            return Ok(Status::interrupted(format_args!("no failure in {all}")));
        }
        writeln!(out, "passed {all}: {cases} of the suite and {} random", grouped(games - cases))?;
        return Ok(Status::Done);
    };

    let never_answers = matches!(found.setup_fault, Some(SetupFault::NeverAnswers(_)));
    let saved = folder.filter(|_| !never_answers).map(|folder| save(&folder, &found.run.sample));
    let report =
        FailureReport { found: &found, found_at: games, clutter, suite: &suite, program: &program };
    // An interrupted diagnosis has not ruled out the wrong explanations, so none is shown.
    let shown = report
        .describe(&mut out)
        .and_then(|()| if runner.is_interrupted() { Ok(()) } else { report.explain(&mut out) });
    if let Some(path) = saved.transpose()? {
        terminal::note(format_args!("saved {} and its .out", path.display()));
    }
    if runner.is_interrupted() {
        return Ok(Status::interrupted("the failure was not examined to the end"));
    }
    // An interpreter that exits with an error every time has most likely not found the program.
    let exits = matches!(found.run.reply, Reply::Crash(status) if status.code().is_some());
    if never_answers && exits { Status::Trouble } else { Status::CheckFailed }.after(shown)
}

/// Writes a game and its answer under a name that is free, and gives the path of the game.
fn save(folder: &OutputFolder, sample: &Sample) -> Result<PathBuf, RunError> {
    let taken = folder.names()?;
    let is_free = |name: &String| !taken.iter().any(|it| it.starts_with(&format!("{name}.")));
    let name = (1..=u64::MAX).map(|number| format!("failure-{number}")).find(is_free);
    let [input, answer] = sample.files(&name.expect("a folder cannot hold every name"), "out");
    folder.add(&answer.0, &answer.1)?;
    folder.add(&input.0, &input.1)
}

fn with_advice(error: ProgramError) -> Failure {
    let ProgramError::Start { path, cause } = &error else { return error.into() };
    let hint = match cause.kind() {
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("for the file in this folder, write ./{}", path.display())
        }
        ErrorKind::NotFound if path.to_string_lossy().contains(' ') && !path.exists() => {
            "no shell splits the command, so give its words without quotes around them".into()
        }
        _ if path.is_file() => {
            "if that is source code, compile it or put its interpreter before it".into()
        }
        _ => return error.into(),
    };
    Failure::with_hint(error, hint)
}
