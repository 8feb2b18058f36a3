//! The overview in `--help`, `stackloop completions` and `stackloop man`, all from the definitions
//! of the commands.

use std::io::Write;

use anstyle::Style;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, Failure, Status, flags};
use crate::cli::files::OutputFolder;

const JOBS: [(&str, &[&str]); 5] = [
    ("One game", &["solve", "prove", "verify", "trace"]),
    ("Many games", &["gen", "export", "batch", "sweep", "merge", "report"]),
    ("Every start, and the extremes", &["census", "list", "hunt"]),
    ("Testing solutions", &["stress", "suite", "validate"]),
    ("Shell", &["completions", "man"]),
];

/// The command line, with its commands listed by job.
pub(super) fn command() -> Command {
    let (command, bold) = (Cli::command(), Style::new().bold());
    let (heading, mut listing) = (bold.underline(), String::new());
    for (job, names) in JOBS {
        listing += &format!("{heading}{job}:{heading:#}\n");
        for listed in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (listed.get_name(), listed.get_about().unwrap_or_default());
            listing += &format!("  {bold}{name:13}{bold:#}{about}\n");
        }
        listing.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(stackloop completions bash)")]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

pub(super) fn completions(args: CompletionsArgs) -> Result<Status, Failure> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command(), "stackloop", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop man | man -l -\n  stackloop man -o ~/.local/share/man/man1"
)]
pub(super) struct ManArgs {
    /// Write all pages to this folder
    #[arg(long, short, value_name = "DIR", value_parser = flags::folder())]
    output: Option<std::path::PathBuf>,
    #[command(flatten)]
    overwrite: flags::Overwrite,
}

pub(super) fn man(args: ManArgs) -> Result<Status, Failure> {
    let Some(folder) = args.output else {
        Man::new(command()).render(&mut std::io::stdout())?;
        return Ok(Status::Done);
    };
    let mut top = command().disable_help_subcommand(true);
    top.build();
    let (mut commands, mut pages) = (vec![&top], Vec::new());
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands());
        let (man, mut page) = (Man::new(command.clone()), Vec::new());
        man.render(&mut page)?;
        pages.push((man.get_filename(), page));
    }
    OutputFolder::open(&folder, "man", &args.overwrite.guard([]))?.write(&pages)?;
    Ok(Status::Done)
}

#[test]
fn every_command_is_listed_and_has_an_example() {
    command().debug_assert();
    for listed in command().get_subcommands() {
        let name = listed.get_name();
        assert!(JOBS.iter().any(|(_, names)| names.contains(&name)), "{name}");
        assert!(
            listed.get_after_help().unwrap().to_string().contains(&format!("stackloop {name}"))
        );
    }
}
