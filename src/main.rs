//! The `stackloop` command.

fn main() -> std::process::ExitCode {
    stackloop::internal::run_command()
}
