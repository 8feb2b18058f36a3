//! The words for a failure that `stress` has found.

use std::io::{self, Write};
use std::process::ExitStatus;

use crate::cli::trace::{how_to_log, stdout_takes_colour};
use crate::engine::decide::Outcome;
use crate::engine::game::Colour;
use crate::formats::text::{counted, grouped, memory_size, printable};
use crate::solutions::stress::{
    Clutter, Counterexample, Diagnosis, Program, Reply, Run, Sample, SetupFault, Suite, is_unseen,
};
use crate::solutions::trace::{Comparison, Log, LogError, TextStyle, Trace, WhenToDraw};

/// A counterexample and the test that found it.
pub(super) struct FailureReport<'a> {
    pub(super) found: &'a Counterexample,
    /// Which game failed first, counting from 1, the suite's first.
    pub(super) found_at: u64,
    /// What the program prints besides its answers.
    pub(super) clutter: Option<Clutter>,
    pub(super) suite: &'a Suite,
    pub(super) program: &'a Program,
}

impl FailureReport<'_> {
    /// Says what failed.
    pub(super) fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let Counterexample { original, run: run @ Run { sample: shrunk, .. }, setup_fault, .. } =
            self.found;
        let (kind, actual) = self.failure();
        if let Some(fault) = setup_fault {
            writeln!(out, "{}\n", advice(*fault))?;
        }
        if let Some(clutter) = &self.clutter {
            writeln!(out, "{}\n", clutter_advice(clutter))?;
        }
        // All that is wrong may be what the program prints besides its answers.
        if !run.is_wrong() {
            let games = counted(self.found_at, "game");
            writeln!(out, "bad output; the answers are otherwise right, on all {games} tried")?;
            writeln!(out, "\n{}\nexpected: {}", shrunk.game, shrunk.answer())?;
            return excerpts(out, run);
        } else if let Some(SetupFault::NeverAnswers(_)) = setup_fault {
            writeln!(out, "{:9} {actual}", format!("{kind}:"))?;
            return excerpts(out, run);
        }

        let in_suite = self.found_at <= self.suite.cases.len() as u64;
        let origin = if in_suite { "from the suite" } else { "a random one" };
        writeln!(out, "{kind} on game {}, {origin}", grouped(self.found_at))?;
        if shrunk != original {
            let (board, count) = (original.game.board(), original.game.piece_count());
            let coloured = board.count(Colour::Red) + board.count(Colour::Blue);
            let (size, coloured) = (board.size(), counted(coloured, "coloured cell"));
            writeln!(out, "shrunk from N = {size}, K = {count} and {coloured} to:")?;
        }
        writeln!(out, "\n{}", shrunk.game)?;
        writeln!(out, "expected: {}{}", shrunk.answer(), why_minus_one(shrunk))?;
        writeln!(out, "actual:   {actual}")?;
        if run.answer().is_none() || run.clutter.is_some() {
            excerpts(out, run)?;
        }
        let rules = self.suite.rules;
        writeln!(out, "replay:   stackloop trace --rules {rules} {}", shrunk.game.code())?;
        if self.found.cut_short {
            writeln!(out, "Shrinking stopped early; --shrink-seconds gives it longer.")?;
        }
        if self.found.is_erratic {
            writeln!(
                out,
                "A second run on this game went differently, so the failure may not repeat."
            )?;
        }
        Ok(())
    }

    /// Says why it failed, as far as the program's log and answers tell.
    pub(super) fn explain(&self, out: &mut impl Write) -> io::Result<()> {
        let Counterexample { run, setup_fault, diagnosis, .. } = self.found;
        if !run.is_wrong() || setup_fault.is_some_and(SetupFault::hides_play) {
            return Ok(());
        }
        let mut log = Log::parse(&run.stderr, &run.sample.game, self.suite.rules);
        if let Ok(log) = &mut log {
            log.answer = run.answer();
            let trace = Trace::new(&run.sample.game, self.suite.rules);
            let style = TextStyle { boards: WhenToDraw::EachTurn, coloured: stdout_takes_colour() };
            write!(out, "\n{}", Comparison::new(&trace, log).text(style, true))?;
        }
        if run.answer().is_some() {
            writeln!(out, "\n{}", mistake(diagnosis))?;
        }
        let Err(error) = log else { return Ok(()) };
        if error != LogError::NoStates {
            writeln!(out, "\nThe program's standard error could not be compared: {error}.")?;
        }
        let words = std::iter::once(&self.program.path).chain(&self.program.arguments);
        let command: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        writeln!(out, "\nTo see the first move that goes wrong, add one line and run this again.")?;
        writeln!(out, "{}", how_to_log(&command.join(" ")))
    }

    /// The kind of failure, and what the program did.
    fn failure(&self) -> (&'static str, String) {
        let run = &self.found.run;
        match run.reply {
            Reply::Answer(answer) => ("wrong answer", answer.to_string()),
            Reply::NotAnInteger if run.stdout.trim().is_empty() => {
                ("bad output", "no output".into())
            }
            Reply::NotAnInteger => ("bad output", "output that is not one integer".into()),
            Reply::Crash(status) if run.stdout.trim() == run.sample.answer().to_string() => (
                "crash",
                format!("the right answer, but {}; a judge accepts only 0", crash(status)),
            ),
            Reply::Crash(status) => ("crash", crash(status)),
            Reply::TimeOut => {
                let limit = self.program.timeout.as_secs_f64();
                ("time-out", format!("still running after {limit} s (--timeout allows more)"))
            }
            Reply::Flood => {
                ("bad output", format!("a flood of over {}", memory_size(Run::MAX_OUTPUT as u64)))
            }
        }
    }
}

fn advice(fault: SetupFault) -> String {
    match fault {
        SetupFault::NeverAnswers(games) => format!(
            "The program fails on all {games} games tried, so check the command,\n\
             and that the program reads standard input and not a file."
        ),
        SetupFault::IgnoresInput(games) => format!(
            "The program gives the same output for every game of the suite, all {games}.\n\
             It probably reads a file, not standard input: look for freopen, open or System.setIn."
        ),
        SetupFault::SameOutput(games) => format!(
            "The program gives the same output for every game of the suite, all {games},\n\
             although it reads standard input. Does it go on to use a file or fixed values?"
        ),
        SetupFault::ExpectsGameCount => "The program expects a count of games before `N K`, \
             and is right when it gets one.\nThis judge gives one game, with no count."
            .into(),
        SetupFault::NumbersItsAnswer => "The program prints `#1` first, as for a judge that gives \
             a count of games.\nThis judge gives one game, with no count, and wants the answer alone."
            .into(),
    }
}

fn clutter_advice(clutter: &Clutter) -> String {
    let name = |&character: &char| match character {
        '\u{feff}' => "a byte order mark".into(),
        '\0' => "a NUL".into(),
        '\x1b' => "a colour code".into(),
        char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8".into(),
        _ => format!("U+{:04X}", u32::from(character)),
    };
    match clutter {
        Clutter::Lines => "There seem to be debug prints: other lines come before the answer.\n\
             Remove them, or send them to standard error. Here the last number counts as the answer."
            .into(),
        Clutter::Words => "Words come before the answer, but the judge wants it alone.".into(),
        Clutter::Unseen(characters) => format!(
            "The output holds {}, which a terminal does not show but a judge rejects.",
            characters.iter().map(name).collect::<Vec<_>>().join(" and ")
        ),
    }
}

fn mistake(Diagnosis { misreadings, games, lacks_answer }: &Diagnosis) -> String {
    let same = format!("gives the same answers on all {} tried", counted(games, "game"));
    let mistakes: Vec<&str> = misreadings.iter().map(|known| known.mistake).collect();
    match mistakes[..] {
        [] if *lacks_answer => {
            "No mistake is named, since the program gave no answer on some other game.".into()
        }
        [] => "No known misreading matches the program's answers.".into(),
        [only] => format!("likely mistake: {only}\nA program with it {same}."),
        _ => format!("Each of these mistakes {same}:\n  {}", mistakes.join("\n  ")),
    }
}

fn crash(status: ExitStatus) -> String {
    status.code().map_or_else(|| format!("ended by {status}"), exit_status)
}

/// Windows reports a crash as a status with its top bit set, and everyone knows those in hex.
fn exit_status(code: i32) -> String {
    let name = match code.cast_unsigned() {
        0xC000_0005 => " (access violation: an index out of range, or a bad pointer)",
        0xC000_001D => " (illegal instruction)",
        0xC000_0094 => " (division by zero)",
        0xC000_00FD => " (stack overflow)",
        0xC000_0135 => " (a DLL was not found)",
        0xC000_0374 => " (heap corruption)",
        0xC000_0409 => " (abort, or a buffer overrun)",
        // A small negative status is the program's own, as in `return -1`.
        0x8000_0000..0xFFFF_0000 => "",
        _ => return format!("exit status {code}"),
    };
    format!("exit status {code:#010X}{name}")
}

fn why_minus_one(sample: &Sample) -> String {
    match sample.verdict.outcome() {
        _ if sample.answer() > 0 => String::new(),
        Outcome::Ends { turn } => format!(" (the game ends on turn {turn}, past the limit)"),
        Outcome::Loops { .. } => " (the game never ends)".into(),
        Outcome::Undecided => " (the game does not end within the limit)".into(),
    }
}

/// The first and the last lines of each stream. Node explains a crash first, and Python last.
fn excerpts(out: &mut impl Write, run: &Run) -> io::Result<()> {
    const AT_EACH_END: usize = 7;
    const WIDTH: usize = 160;
    let stdout: Vec<&str> = run.stdout.trim_end().lines().collect();
    let stderr = run.stderr.trim().lines().filter(|line| !Log::is_state_line(line)).collect();
    for (mut label, mut lines) in [("stdout:", stdout), ("stderr:", stderr)] {
        if lines.len() > 2 * AT_EACH_END + 1 {
            lines.splice(AT_EACH_END..lines.len() - AT_EACH_END, ["…"]);
        }
        for line in lines {
            let end = line.floor_char_boundary(WIDTH);
            let more = if end < line.len() { "…" } else { "" };
            let shown =
                |it: char| if is_unseen(it) { it.escape_debug().to_string() } else { it.into() };
            let line: String = line[..end].replace('\t', "    ").chars().map(shown).collect();
            writeln!(out, "{:9} {}{more}", std::mem::take(&mut label), printable(&line))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::exit_status;

    #[test]
    fn the_crash_codes_of_windows_are_in_hex() {
        assert!(
            exit_status(-1_073_741_819).starts_with("exit status 0xC0000005 (access violation")
        );
        assert_eq!(exit_status(-532_462_766), "exit status 0xE0434352");
        assert_eq!([255, -1].map(exit_status), ["exit status 255", "exit status -1"]);
    }
}
