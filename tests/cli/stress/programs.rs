//! Compiles the programs of `tests/solutions`, and names their faults.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{Run, Scratch, finish, repository};

pub static SOLVER: LazyLock<PathBuf> = LazyLock::new(|| compile("solver"));
pub static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| compile("unruly"));

/// The solver's faults that are known misreadings, with words of the diagnosis, and whether they
/// matter under 17780.
const MISREADINGS: [(&str, &str, bool); 20] = [
    ("lower-pieces-go", "below the mover", false),
    ("red-ignored", "red is ignored\n", true),
    ("red-ignored-after-bounce", "red is ignored after a bounce", true),
    ("destination-reversed", "whole destination stack", true),
    ("carried-left-behind", "left behind", true),
    ("carried-turn-too", "turn too", true),
    ("up-down-swapped", "up and down", true),
    ("blocked-turns-back", "turns back again", false),
    ("blocked-reverses-on-red", "while on red", true),
    ("checked-after-turn", "end of a turn", false),
    ("unchecked-after-edge", "edge bounce", true),
    ("exactly-four", "== 4", true),
    ("bounces-onto-blue", "onto blue after a bounce", true),
    ("new-direction-lost", "is not kept", true),
    ("moves-alone", "leaves the pieces above", true),
    ("red-of-origin", "the cell that the mover leaves", true),
    ("reversed-by-adding-2", "(d + 2) % 4", true),
    ("turns-from-0", "counted from 0", true),
    ("limit=999", "turn 1000 gets -1", true),
    ("limit=1001", "turn 1001", true),
];

/// The solver's arguments for each misreading that matters under the rules, with words of its
/// diagnosis.
pub fn misreadings(rules: &str) -> Vec<(String, &'static str)> {
    let other = if rules == "17780" { "17837" } else { "17780" };
    MISREADINGS
        .into_iter()
        .filter(|&(_, _, under_17780)| under_17780 || rules == "17837")
        .map(|(fault, words, _)| (format!("{rules} {fault}"), words))
        .chain([(other.into(), "other problem")])
        .collect()
}

/// Builds a program once for each version of its source.
fn compile(name: &str) -> PathBuf {
    let source = repository(&format!("tests/solutions/{name}.rs"));
    let mut hasher = DefaultHasher::new();
    std::fs::read(&source).unwrap().hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let file = format!("{name}-{:x}{}", hasher.finish(), std::env::consts::EXE_SUFFIX);
    let program = folder.join(&file);
    if !program.exists() {
        let building = tempfile::tempdir_in(folder).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-Copt-level=1", "-o"]).arg(building.path().join(&file));
        finish(rustc.arg(source), b"").exits(0);
        std::fs::rename(building.path().join(&file), &program).unwrap();
    }
    program
}

/// The words of a command, with `solver` and `unruly` as paths.
fn words(command: &str) -> impl Iterator<Item = &OsStr> {
    command.split_whitespace().map(|word| match word {
        "solver" => SOLVER.as_os_str(),
        "unruly" => UNRULY.as_os_str(),
        _ => word.as_ref(),
    })
}

pub fn stress_command(scratch: &Scratch, flags: &str, program: &str) -> Command {
    let mut command = scratch.command(&format!("stress {flags} --"));
    command.args(words(program));
    command
}

pub fn stress(scratch: &Scratch, flags: &str, program: &str) -> Run {
    finish(&mut stress_command(scratch, flags, program), b"")
}

/// Whether the solver with these arguments gets the test with this input file right.
pub fn passes(arguments: &str, input: &Path) -> bool {
    let output = Command::new(&*SOLVER)
        .args(arguments.split_whitespace())
        .env_remove("RUST_BACKTRACE")
        .stdin(std::fs::File::open(input).unwrap())
        .output()
        .unwrap();
    output.status.success() && output.stdout == std::fs::read(input.with_extension("out")).unwrap()
}
