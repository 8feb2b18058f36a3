//! Messages and progress on standard error, and Ctrl-C.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::Status;
use crate::format::text::{grouped, printable};

pub(super) fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

pub(super) fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

/// A remark that is no result, such as a summary or the seed that was picked.
pub(super) fn note(message: impl Display) {
    for line in message.to_string().split('\n') {
        // A closed standard error must not stop the work.
        let _ = writeln!(anstream::stderr(), "{}", printable(line));
    }
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = write!(anstream::stderr(), "{style}{label}{style:#}: ");
    note(message);
}

/// A bar that counts `unit`s, with rate and time left. It shows only on a terminal, and clears
/// itself when dropped.
pub(super) fn progress_bar(total: Option<u64>, unit: &'static str) -> ProgressBar {
    let template = match total {
        Some(_) => "{bar:24} {percent:>3}%  {rate}  {eta} left  {wide_msg}",
        None => "{spinner} {human_pos}  {rate}  {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid").with_key(
        "rate",
        move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{} {unit}/s", grouped(state.per_sec() as u64));
        },
    );
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// From now on Ctrl-C and SIGTERM only raise this flag, so that work can stop in good order.
/// A second signal ends the program at once.
pub(super) fn catch_interrupts() -> &'static AtomicBool {
    on_interrupt(None)
}

/// As [`catch_interrupts`], for work that loses little if it is cut off. It gets a moment to stop,
/// since it may be stuck waiting for input.
pub(super) fn catch_interrupts_briefly() -> &'static AtomicBool {
    on_interrupt(Some(Duration::from_secs(2)))
}

fn on_interrupt(grace: Option<Duration>) -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    // Without a handler the signal just ends the program, which every command survives.
    let _ = ctrlc::set_handler(move || {
        let is_second = INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_second || grace.map(std::thread::sleep).is_some() {
            std::process::exit(130);
        }
    });
    &INTERRUPTED
}

/// Whether standard error is a terminal.
pub(super) fn is_watched() -> bool {
    std::io::stderr().is_terminal()
}

/// Says that a run was interrupted, and gives the status for it.
pub(super) fn interrupted(advice: impl Display) -> Status {
    note(format_args!("interrupted: {advice}"));
    Status::Interrupted
}
