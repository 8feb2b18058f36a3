//! Certificates and their checker, which shares no rules with the engine.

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
pub(crate) use replay::Replay;
