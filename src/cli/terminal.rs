//! Messages and progress on standard error. A name in a message never starts a new line.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::formats::ReadError;
use crate::formats::text::{grouped, printable};

pub(super) const ENCODING_HINT: &str =
    "if the text is not UTF-8, name its encoding, as in --encoding cp949";

/// Bars are drawn through this, so that a message can be printed above them.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

fn print(line: impl Display) {
    // A closed standard error must not stop the work.
    let _ = BARS.suspend(|| writeln!(anstream::stderr(), "{line}"));
}

pub(super) fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

pub(super) fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

/// Advice on the error before it.
pub(super) fn hint(message: impl Display) {
    labelled("hint", AnsiColor::Cyan, message);
}

/// A remark that is no result, such as a summary or the seed that was picked.
pub(super) fn note(message: impl Display) {
    print(printable(&message.to_string()));
}

/// Prints an error with its line, a pointer to the place, and its hint.
pub(super) fn read_error(error: &ReadError) {
    let mut report = Group::with_title(Level::ERROR.primary_title(error.to_string()));
    if let Some(((text, span), line)) = error.excerpt().zip(error.line()) {
        let [before, culprit, after] =
            [&text[..span.start], &text[span.clone()], &text[span.end..]]
                .map(|part| printable(&part.replace('\t', " ")).into_owned());
        let pointer = AnnotationKind::Primary.span(before.len()..before.len() + culprit.len());
        let snippet = Snippet::source(before + &culprit + &after)
            .line_start(line as usize)
            .path(error.source_name().map(printable));
        report = report.element(snippet.annotation(pointer));
    }
    let hints = error.is_undecoded().then(|| ENCODING_HINT.into()).into_iter();
    let hints = hints.chain(error.hint().map(|hint| hint.to_string()));
    let report = report.elements(hints.map(|hint| Level::HELP.with_name("hint").message(hint)));
    print(Renderer::styled().term_width(100).render(&[report]));
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    print(format_args!("{style}{label}{style:#}: {}", printable(&message.to_string())));
}

/// A bar that counts `unit`s, with rate and time left. It shows only on a terminal, and clears
/// itself when dropped.
pub(super) fn progress_bar(total: Option<u64>, unit: &'static str) -> ProgressBar {
    let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{} {unit}/s", grouped(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template("{spinner} {human_pos}  {rate}  {wide_msg}");
    let bar = BARS
        .add(ProgressBar::no_length())
        .with_style(style.expect("the template is valid").with_key("rate", rate))
        .with_finish(ProgressFinish::AndClear);
    total.inspect(|&total| set_total(&bar, total));
    bar
}

/// Lets a bar show its share done and its time left.
pub(super) fn set_total(bar: &ProgressBar, total: u64) {
    if bar.length().is_none() {
        let style = bar.style().template("{bar:24} {percent:>3}%  {rate}  {eta} left  {wide_msg}");
        bar.set_style(style.expect("the template is valid"));
    }
    bar.set_length(total);
}

/// Whether standard error is a terminal.
pub(super) fn is_interactive() -> bool {
    std::io::stderr().is_terminal()
}
