//! Certificates and their checker, which shares no rules with the engine.

mod certificate;
mod checker;
mod lines;
mod table;
#[cfg(test)]
mod tests;

pub use certificate::{Certificate, ParseCertificateError};
pub(crate) use certificate::{Claims, GroupClaim};
pub use checker::VerifyError;
pub(crate) use lines::Certificates;
#[cfg(test)]
pub(crate) use table::Table;
