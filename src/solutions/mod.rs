//! Help for people who solve the judge's problem or set tests for it.
//!
//! [`trace`] replays a game move by move and compares a program's log with that replay. `stress`
//! runs other people's programs, shrinks the games that they fail, and builds test suites.
//! [`browser`] gives the traces to the page in `web/`.

pub(crate) mod browser;
#[cfg(feature = "cli")]
pub(crate) mod stress;
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unused_imports, reason = "the page uses only some")
)]
pub(crate) mod trace;
