//! The game, the deciders, the checker, and playing backwards.
//!
//! Every verdict and count that stackloop gives rests on this tier. It imports nothing from the
//! rest of the crate, opens no file and starts no thread. Read it in this order:
//!
//! 1. [`game`] defines a board, its pieces and one turn of play.
//! 2. [`check`] replays a certificate on rules of its own, and so confirms or refutes a verdict.
//! 3. [`decide`] finds verdicts quickly. The checker does not trust it.
//! 4. [`endings`] undoes moves, to count the starts that end without playing the others.

pub(crate) mod check;
pub(crate) mod decide;
pub(crate) mod endings;
#[cfg(fuzzing)]
pub(crate) mod fuzz;
pub(crate) mod game;
pub(crate) mod histogram;
