//! Certificates and their checker.
//!
//! The checker plays by its own copy of the rules, in `replay.rs`, and uses nothing of the deciders
//! or of the packed state. A mistake in those therefore cannot make it accept a false claim.

mod certificate;
mod checker;
mod claims;
#[cfg(any(test, feature = "trace"))]
mod lines;
mod replay;
#[cfg(test)]
mod tests;

pub use certificate::{Certificate, ParseCertificateError};
pub use checker::VerifyError;
pub(crate) use claims::{Claims, GroupClaim};
#[cfg(any(test, feature = "trace"))]
pub(crate) use lines::Certificates;
#[cfg(test)]
pub(crate) use replay::{Replay, coordinates};
