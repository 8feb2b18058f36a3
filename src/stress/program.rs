//! Runs someone's program on one game.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::process::{KEPT_BYTES, Process};
use crate::format::text::printable;
use crate::game::Game;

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
    /// It printed one integer and exited with 0.
    Answer(i64),
    /// It printed something else and exited with 0.
    NotAnInteger,
    /// It exited with another status, or a signal ended it.
    Crash(ExitStatus),
    TimeOut,
    /// It printed more than [`Run::MAX_OUTPUT`] bytes.
    Flood,
}

/// A reply and the output behind it.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) reply: Reply,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) const MAX_OUTPUT: usize = KEPT_BYTES;
}

/// Why a program cannot be judged at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("cannot start {name}: {cause}{hint}")]
    Start { name: String, cause: io::Error, hint: String },
    #[error("cannot write a game to a temporary file: {0}")]
    Input(io::Error),
    #[error("cannot watch the program: {0}")]
    Watch(#[from] io::Error),
}

impl Program {
    /// Runs the program to its end. `None` if the run became `unwanted` first.
    pub(super) fn run(
        &self,
        game: &Game,
        unwanted: impl Fn() -> bool,
    ) -> Result<Option<Run>, RunError> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(input_file(game).map_err(RunError::Input)?);
        let mut process = Process::spawn(command).map_err(|cause| self.cannot_start(cause))?;
        let started = Instant::now();
        // An exit wakes nobody, so look often while the run is young.
        let patience = || {
            (started.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(10))
        };
        let timed_out = loop {
            let overdue = started.elapsed() > self.timeout;
            if process.poll(patience())? || process.stdout.overflowed {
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
        let reply = if process.stdout.overflowed {
            Reply::Flood
        } else if timed_out {
            Reply::TimeOut
        } else if status.success() {
            one_integer(&stdout).map_or(Reply::NotAnInteger, Reply::Answer)
        } else {
            Reply::Crash(status)
        };
        Ok(Some(Run { reply, stdout, stderr }))
    }

    fn cannot_start(&self, cause: io::Error) -> RunError {
        let path = Path::new(&self.path);
        let name = printable(&path.to_string_lossy()).into_owned();
        let hint = match cause.kind() {
            ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
                format!("\nfor the file in this folder, write ./{name}")
            }
            ErrorKind::NotFound if name.contains(' ') && !path.exists() => {
                "\nno shell splits the command, so give its words without quotes around them".into()
            }
            _ if path.is_file() => {
                "\nif that is source code, compile it or put its interpreter before it".into()
            }
            _ => String::new(),
        };
        RunError::Start { name, cause, hint }
    }
}

/// A file, as the judge gives: fast readers ask for its size or map it, which a pipe refuses.
fn input_file(game: &Game) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(game.to_string().as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// The judge compares text, so `+7` and `07` are not 7.
fn one_integer(output: &str) -> Option<i64> {
    let word = output.trim_ascii();
    word.parse().ok().filter(|number: &i64| number.to_string() == word)
}

#[cfg(test)]
mod tests {
    use super::one_integer;

    #[test]
    fn an_answer_is_one_plain_integer() {
        assert_eq!(["7", "-1\r\n", " 7 \n\n"].map(one_integer), [Some(7), Some(-1), Some(7)]);
        for output in ["", "+7", "07", "7.0", "7\n7\n", "answer: 7", "99999999999999999999"] {
            assert_eq!(one_integer(output), None, "{output:?}");
        }
    }
}
