//! The `stackloop` command.

fn main() -> std::process::ExitCode {
    // Windows leaves patterns like `part-*` for the program to expand.
    stackloop::internal::run_command(wild::args_os()).into()
}
