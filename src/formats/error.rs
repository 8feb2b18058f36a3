//! What is wrong with some input, and where.

use std::fmt::{self, Display};
use std::ops::Range;

use super::cause::{Cause, Hint};
use super::text::{is_undecoded, printable};

/// Why a game cannot be read. It prints as one line that names the place and the cause.
///
/// ```
/// let error = "2 1\n0 0\n0 7\n1 1 1".parse::<stackloop::Game>().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: colour is not 0, 1 or 2");
/// assert_eq!(error.line(), Some(3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source_name: Option<String>,
    line: Option<u64>,
    excerpt: Option<(String, Range<usize>)>,
    cause: Cause,
    hint: Option<Hint>,
    is_undecoded: bool,
}

impl ReadError {
    pub(super) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(Details {
            source_name: None,
            line: None,
            excerpt: None,
            cause: cause.into(),
            hint: None,
            is_undecoded: false,
        }))
    }

    pub(super) fn in_source(mut self, name: impl Display) -> Self {
        self.0.source_name = Some(name.to_string());
        self
    }

    pub(super) fn on_line(mut self, number: u64) -> Self {
        self.0.line = Some(number);
        self
    }

    pub(super) fn showing(mut self, line: &str, span: Range<usize>) -> Self {
        self.0.is_undecoded |= is_undecoded(line);
        self.0.excerpt = Some((line.into(), span));
        self
    }

    pub(super) fn hinting(mut self, hint: Hint) -> Self {
        self.0.hint = Some(hint);
        self
    }

    pub(super) fn undecoded(mut self) -> Self {
        self.0.is_undecoded = true;
        self
    }

    /// Whether the cause may be that the text is in another encoding.
    pub(crate) fn is_undecoded(&self) -> bool {
        self.0.is_undecoded
    }

    /// The line at fault, counted from 1, if the fault is in one line.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.0.cause
    }

    pub(crate) fn source_name(&self) -> Option<&str> {
        self.0.source_name.as_deref()
    }

    /// The text of the line at fault, and the bytes of it to point at.
    #[cfg(any(test, feature = "trace"))]
    pub(crate) fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }

    #[cfg(feature = "trace")]
    pub(crate) fn hint(&self) -> Option<Hint> {
        self.0.hint
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.source_name().map(printable), self.line()) {
            (Some(name), Some(line)) => write!(f, "{name}, line {line}: ")?,
            (Some(name), None) => write!(f, "{name}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        let doubt = if self.is_undecoded() { "; some bytes do not decode" } else { "" };
        write!(f, "{}{doubt}", printable(&self.0.cause.to_string()))
    }
}

impl std::error::Error for ReadError {}
