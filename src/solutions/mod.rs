//! Help for people who solve the judge's problem or set tests for it.
//!
//! [`trace`] replays a game move by move and compares a program's log with that replay. `stress`
//! runs other people's programs, shrinks the games that they fail, and builds test suites.
//! [`misreading`] lists the known mistakes, and [`fault`] plays a game with one of them.
//! [`browser`] gives the traces and the misreadings to the page in `web/`.

pub(crate) mod browser;
mod fault;
mod misreading;
#[cfg(feature = "cli")]
pub(crate) mod stress;
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unused_imports, reason = "the page uses only some")
)]
pub(crate) mod trace;
