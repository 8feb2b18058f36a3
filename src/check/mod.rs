//! Certificates and their checker, which shares no rules with the engine.

mod certificate;
mod checker;
mod table;

pub use certificate::{Certificate, ParseCertificateError};
pub(crate) use certificate::{Claims, GroupClaim};
pub use checker::VerifyError;
#[cfg(test)]
pub(crate) use table::Table;
