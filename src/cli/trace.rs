//! `stackloop trace`

use super::{Failure, Status};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status, Failure> {
    Err(Failure::new("trace is not built yet"))
}
