//! Runs someone's program on one game.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::answer::{self, Clutter};
use super::process::Process;
use super::sample::Sample;

/// A command that reads a game and prints an answer.
pub(crate) struct Program {
    pub(crate) path: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// How long it may take over one game.
    pub(crate) timeout: Duration,
}

/// How a program's run on one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// Its output ended with this integer, and it exited with 0.
    Answer(i64),
    /// It printed something else and exited with 0.
    NotAnInteger,
    /// It exited with another status, or a signal ended it.
    Crash(ExitStatus),
    TimeOut,
    /// It printed more than [`Run::MAX_OUTPUT`] bytes.
    Flood,
}

/// One run of the program: the game, the reply, and the output behind it.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) sample: Sample,
    pub(crate) reply: Reply,
    pub(crate) clutter: Option<Clutter>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    /// Whether it is known to have read its input. Mapping or reopening the file leaves no trace.
    pub(super) has_read_input: bool,
}

impl Run {
    /// Enough for a program that prints the whole board after every move, many times over.
    pub(crate) const MAX_OUTPUT: usize = 64 << 20;

    /// Whether it gave anything but the right answer.
    pub(crate) fn is_wrong(&self) -> bool {
        self.reply != Reply::Answer(self.sample.answer())
    }

    /// The answer that it gave, if it gave one and exited with 0.
    pub(crate) fn answer(&self) -> Option<i64> {
        if let Reply::Answer(answer) = self.reply { Some(answer) } else { None }
    }

    /// Whether blank lines or spaces come before an answer.
    pub(super) fn pads_answer(&self) -> bool {
        self.answer().is_some()
            && self.clutter.is_none()
            && self.stdout.starts_with(char::is_whitespace)
    }
}

/// Why a program cannot be judged at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgramError {
    #[error("cannot start {}: {cause}", path.display())]
    Start { path: PathBuf, cause: io::Error },
    #[error("cannot write a game to a temporary file: {0}")]
    Input(io::Error),
    #[error("cannot watch the program: {0}")]
    Watch(#[from] io::Error),
}

impl Program {
    /// Runs the program to its end on a game, which follows any `opening` on its input. `None` if
    /// the run became `unwanted` first.
    pub(super) fn run(
        &self,
        opening: &str,
        sample: &Sample,
        unwanted: impl Fn() -> bool,
    ) -> Result<Option<Run>, ProgramError> {
        let mut command = Command::new(&self.path);
        let mut input =
            input_file(&format!("{opening}{}", sample.game)).map_err(ProgramError::Input)?;
        command.args(&self.arguments).stdin(input.try_clone()?);
        let mut process = Process::spawn(command)
            .map_err(|cause| ProgramError::Start { path: self.path.clone().into(), cause })?;
        let started = Instant::now();
        // An exit does not end the wait for output, so a short run is polled often.
        let patience = || {
            (started.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(10))
        };
        let floods = |process: &Process| process.stdout.total > Run::MAX_OUTPUT;
        let timed_out = loop {
            let overdue = started.elapsed() > self.timeout;
            if process.poll(patience())? || floods(&process) {
                break false;
            } else if overdue {
                break true;
            } else if unwanted() {
                return Ok(None);
            }
        };
        let status = process.end()?;
        let [stdout, stderr] = [&process.stdout, &process.stderr]
            .map(|capture| String::from_utf8_lossy(&capture.bytes).into_owned());
        let (reply, clutter) = match answer::find(&stdout) {
            _ if floods(&process) => (Reply::Flood, None),
            _ if timed_out => (Reply::TimeOut, None),
            _ if !status.success() => (Reply::Crash(status), None),
            Some((answer, clutter)) => (Reply::Answer(answer), clutter),
            None => (Reply::NotAnInteger, None),
        };
        let has_read_input = input.stream_position()? > 0;
        Ok(Some(Run { sample: sample.clone(), reply, clutter, stdout, stderr, has_read_input }))
    }
}

/// The judge gives a file too. Fast readers ask for its size or map it, which a pipe refuses.
fn input_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
