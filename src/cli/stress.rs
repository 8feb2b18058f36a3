//! `stackloop stress`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use super::flags::{self, OneRules, Threads};
use super::{Failure, Status, terminal};
use crate::decide::Outcome;
use crate::format::text::{counted, grouped, printable};
use crate::game::Colour;
use crate::stress::{
    Conclusion, Counterexample, Effort, Folder, Program, Reply, Run, Runner, Sample, Stage, Suite,
    stress,
};

const DEFAULT_COUNT: u64 = 5_000;
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(45);

/// Find a game that a solution gets wrong
///
/// Runs the program on the games of `suite` and then on random ones, a game on standard input each
/// time. On a failure it prints a small game that still fails, names the likely mistake, and exits
/// with 1. Without --count or --seconds it stops after 5,000 random games or 45 seconds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop stress --rules 17837 -- python3 solution.py")]
pub(super) struct Args {
    #[command(flatten)]
    rules: OneRules,
    /// Write the failing game and its answer to this folder, as `.in` and `.out`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Try at most this many random games after the suite
    #[arg(long, value_name = "C", value_parser = flags::count)]
    count: Option<u64>,
    /// Start no random game after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The seconds that the program may take over one game
    #[arg(long, value_name = "S", default_value = "5", value_parser = some_seconds)]
    timeout: Duration,
    /// The seconds to spend on making a failing game smaller
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.ok_or("expected a number of seconds, like 10 or 0.5")
}

fn some_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("no program is that quick")
}

pub(super) fn run(mut args: Args) -> Result<Status, Failure> {
    let folder = args.save.as_deref().map(Folder::open).transpose()?;
    let path = args.command.remove(0);
    let program = Program { path, arguments: args.command, timeout: args.timeout };
    let suite = Suite::new(args.rules.rules, Suite::DEFAULT_SEED)?;
    let (count, search_time) = match (args.count, args.seconds) {
        (None, None) => (DEFAULT_COUNT, DEFAULT_SEARCH_TIME),
        (count, time) => (count.unwrap_or(u64::MAX), time.unwrap_or(Duration::MAX)),
    };
    let seed = if count == 0 { 0 } else { flags::seed_or_new(args.seed) };
    let effort = Effort { seed, count, search_time, shrink_time: args.shrink_seconds };
    let interrupted = terminal::catch_interrupts();
    let runner = Runner { program: &program, pool: &args.threads.pool()?, interrupted };

    let bar = terminal::progress_bar(None, "games");
    bar.enable_steady_tick(Duration::from_millis(100));
    let random_stage = match (args.count, args.seconds) {
        (Some(_), None) => format!("random games, up to {}", grouped(count)),
        _ => format!("random games, for up to {} s", search_time.as_secs_f64()),
    };
    let conclusion = stress(&runner, &suite, &effort, &|stage| {
        bar.inc(1);
        bar.set_message(match stage {
            Stage::Suite => "the suite".into(),
            Stage::Random => random_stage.clone(),
            Stage::Diagnosis => "found a failure; looking for the mistake".into(),
            Stage::Shrinking => "found a failure; shrinking it".into(),
        });
    });
    bar.finish_and_clear();

    let mut out = io::stdout().lock();
    match conclusion? {
        Conclusion::Passed(games) if runner.is_interrupted() => {
            Ok(terminal::interrupted(format_args!("no failure in {}", counted(games, "game"))))
        }
        Conclusion::Passed(games) => {
            let cases = suite.cases.len() as u64;
            let (all, random) = (counted(games, "game"), grouped(games - cases));
            writeln!(out, "passed {all}: {cases} of the suite and {random} random")?;
            Ok(Status::Done)
        }
        Conclusion::Failed(found) => {
            let saved = folder.map(|folder| folder.write_failure(&found.shrunk)).transpose();
            let shown = describe(&mut out, &found, &suite, &program).and_then(|()| {
                if runner.is_interrupted() { Ok(()) } else { diagnose(&mut out, &found) }
            });
            if let Some(path) = saved? {
                terminal::note(format_args!("saved {} and its .out", path.display()));
            }
            if runner.is_interrupted() {
                return Ok(terminal::interrupted("the failure was not examined to the end"));
            }
            Status::CheckFailed.after(shown)
        }
    }
}

fn describe(
    out: &mut impl Write,
    found: &Counterexample,
    suite: &Suite,
    program: &Program,
) -> io::Result<()> {
    let Counterexample { original, shrunk, run, .. } = found;
    let (kind, actual) = match run.reply {
        Reply::Answer(answer) => ("wrong answer", answer.to_string()),
        Reply::NotAnInteger if run.stdout.trim().is_empty() => ("bad output", "no output".into()),
        Reply::NotAnInteger => ("bad output", "output that is not one integer".into()),
        Reply::Crash(status) => ("crash", crash(status, run, shrunk)),
        Reply::TimeOut => {
            let limit = program.timeout.as_secs_f64();
            ("time-out", format!("still running after {limit} s (--timeout allows more)"))
        }
        Reply::Flood => {
            ("bad output", format!("a flood of over {}", counted(Run::MAX_OUTPUT, "byte")))
        }
    };
    let number = grouped(found.found_at);
    let in_suite = found.found_at <= suite.cases.len() as u64;
    let origin = if in_suite { "from the suite" } else { "a random one" };
    writeln!(out, "{kind} on game {number}, {origin}")?;
    if shrunk != original {
        let (board, count) = (original.game.board(), original.game.piece_count());
        let coloured = board.count(Colour::Red) + board.count(Colour::Blue);
        let (size, coloured) = (board.size(), counted(coloured, "coloured cell"));
        writeln!(out, "shrunk from N = {size}, K = {count} and {coloured} to:")?;
    }
    writeln!(out, "\n{}", shrunk.game)?;
    writeln!(out, "expected: {}{}", shrunk.answer(), reason(shrunk))?;
    writeln!(out, "actual:   {actual}")?;
    if !matches!(run.reply, Reply::Answer(_)) {
        excerpt(out, "stdout:", &run.stdout)?;
        excerpt(out, "stderr:", &run.stderr)?;
    }
    writeln!(out, "replay:   stackloop trace --rules {} {}", suite.rules, shrunk.game.code())?;
    if found.cut_short {
        writeln!(out, "Shrinking stopped early; --shrink-seconds gives it longer.")?;
    }
    if found.is_erratic {
        writeln!(
            out,
            "A second run on this game went differently, so the failure may not repeat."
        )?;
    }
    Ok(())
}

fn crash(status: ExitStatus, run: &Run, sample: &Sample) -> String {
    match status.code() {
        Some(code) if run.stdout.trim() == sample.answer().to_string() => {
            format!("the right answer, but exit status {code}; a judge accepts only 0")
        }
        Some(code) => format!("exit status {code}"),
        None => format!("ended by {status}"),
    }
}

/// Why the answer is -1, if it is.
fn reason(sample: &Sample) -> String {
    match sample.verdict.outcome() {
        _ if sample.answer() > 0 => String::new(),
        Outcome::Ends { turn } => format!(" (the game ends on turn {turn}, past the limit)"),
        Outcome::Loops { .. } => " (the game never ends)".into(),
        Outcome::Undecided => " (the game does not end within the limit)".into(),
    }
}

/// The last lines of a program's output.
fn excerpt(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    const LINES: usize = 8;
    const WIDTH: usize = 160;
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let skipped = lines.len().saturating_sub(LINES);
    let shown = (skipped > 0).then_some("…").into_iter().chain(lines[skipped..].iter().copied());
    for (line, label) in shown.zip(std::iter::once(label).chain(std::iter::repeat(""))) {
        let end = line.floor_char_boundary(WIDTH);
        let more = if end < line.len() { "…" } else { "" };
        writeln!(out, "{label:9} {}{more}", printable(&line[..end]))?;
    }
    Ok(())
}

fn diagnose(out: &mut impl Write, found: &Counterexample) -> io::Result<()> {
    let tried = counted(found.games_tried, "game");
    match found.misreadings[..] {
        [] if !matches!(found.run.reply, Reply::Answer(_)) => Ok(()),
        [] => writeln!(out, "\nNo known misreading matches the program's answers."),
        [only] => {
            writeln!(out, "\nlikely mistake: {}", only.mistake)?;
            writeln!(out, "A program with it gives the same answers on all {tried} tried.")
        }
        ref several => {
            writeln!(out, "\nEach of these mistakes gives the same answers on all {tried} tried:")?;
            several.iter().try_for_each(|known| writeln!(out, "  {}", known.mistake))
        }
    }
}
