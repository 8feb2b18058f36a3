//! `stackloop suite`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{FileKind, OutputFolder};
use super::flags::{self, Choice, OneRules, Overwrite};
use super::{Failure, Status, input, terminal};
use crate::engine::game::Rules;
use crate::formats::Encoding;
use crate::formats::text::{counted, grouped, printable};
use crate::solutions::stress::{Audit, Sample, Suite};

const MANIFEST: FileKind = FileKind {
    name: "the manifest of a suite",
    matches: |lines| lines.are_csv(Suite::MANIFEST_HEADER),
};

const MANIFEST_ADVICE: &str =
    "\n`oj test` refuses a folder with a manifest in it; --manifest PATH writes it elsewhere";

/// Write test data that catches wrong solutions, or audit yours
///
/// The tests are legal for the judge, and a manifest says what each is for. The folder must be
/// new, empty, or hold only an unchanged earlier suite, which is replaced.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop suite --rules 17837 -o test --manifest manifest.csv\n  \
                  stackloop suite --rules 17837 --audit test",
    group = clap::ArgGroup::new("job").required(true)
)]
pub(super) struct Args {
    #[command(flatten)]
    rules: OneRules,
    /// The folder to write to
    #[arg(long, short, value_name = "DIR", group = "job", value_parser = flags::folder())]
    output: Option<PathBuf>,
    /// How to name the files
    #[arg(long, default_value = "oj", value_parser = flags::choice(LAYOUTS), conflicts_with = "audit")]
    layout: &'static str,
    /// Write the manifest here, since `oj test` refuses a folder that holds it [default:
    /// DIR/manifest.csv]
    #[arg(long, value_name = "PATH", conflicts_with = "audit")]
    manifest: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Write this many tests: the most useful ones, or all and then random games [default: about 60]
    #[arg(long, value_name = "C", value_parser = test_count, conflicts_with = "audit")]
    count: Option<usize>,
    /// Another seed gives other games for the same purposes
    #[arg(long, value_name = "S", default_value_t = Suite::DEFAULT_SEED, conflicts_with = "audit")]
    seed: u64,
    #[command(flatten)]
    text: flags::EncodingFlag,
    /// Say which misreadings these folders or files let through; exit with 1 if any, or if an
    /// answer in them is wrong
    #[arg(long, value_name = "DIR", num_args = 1.., group = "job")]
    audit: Vec<PathBuf>,
}

/// Each layout stands for the extension of its answer files.
const LAYOUTS: &[Choice<&str>] = &[
    ("oj", "NAME.in and NAME.out, as online-judge-tools has them", "out"),
    ("kattis", "NAME.in and NAME.ans", "ans"),
];

fn test_count(text: &str) -> Result<usize, String> {
    let count = flags::count(text)?.try_into().ok().filter(|&count| count <= Suite::MAX_CASES);
    count.ok_or_else(|| format!("a suite holds at most {}", counted(Suite::MAX_CASES, "test")))
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    match &args.output {
        Some(path) => write(&args, path),
        None => audit(&args.audit, args.text.encoding, args.rules.rules),
    }
}

fn write(args: &Args, path: &Path) -> Result<Status, Failure> {
    let suite = Suite::new(args.rules.rules, args.seed, args.count)?;
    let guard = args.overwrite.guard([]);
    let folder = OutputFolder::open(path, "suite", &guard)?;
    // Any other file would be taken for a test of the suite.
    folder.reserve(folder.names()?)?;
    let replaces_suite = folder.has_own_files()?;

    let mut files =
        Vec::from_iter(suite.cases.iter().flat_map(|it| it.sample.files(&it.name, args.layout)));
    let manifest = args.manifest.clone().unwrap_or_else(|| path.join("manifest.csv"));
    if let Some(name) = folder.name_of(&manifest) {
        files.push((name, suite.manifest()?));
        folder.write(&files)?;
    } else {
        let mut output = guard.file(Some(&manifest), MANIFEST)?;
        output.write(&suite.manifest()?)?;
        folder.write(&files)?;
        output.finish()?;
    }
    if replaces_suite {
        terminal::note("replaced the suite that was there");
    }
    if let others @ 1.. = folder.names()?.len().saturating_sub(files.len()) {
        terminal::note(format_args!("left {} in the folder", counted(others, "other file")));
    }

    let shown = |path: &Path| printable(&path.to_string_lossy()).into_owned();
    let (tests, path) = (counted(suite.cases.len(), "test"), shown(path));
    let (written, advice) = match &args.manifest {
        Some(to) => (format!("{tests} to {path}, and the manifest to {}", shown(to)), ""),
        None => (format!("{tests} and manifest.csv to {path}"), MANIFEST_ADVICE),
    };
    let summary = format!("wrote {written}\n{}{advice}", strength(&suite));
    if manifest == Path::new("-") {
        summary.lines().for_each(terminal::note);
    } else {
        writeln!(io::stdout(), "{summary}")?;
    }
    Ok(Status::Done)
}

fn strength(suite: &Suite) -> String {
    let catches = suite.catches();
    let (known, missed) = (catches.len(), catches.iter().filter(|&&count| count == 0).count());
    match catches.into_iter().min() {
        Some(times @ 1..) => {
            format!("each of {known} known misreadings fails at least {times} of them")
        }
        _ => format!(
            "they let {missed} of {known} known misreadings through; a larger --count catches more"
        ),
    }
}

/// What an audit finds apart from the misreadings.
#[derive(Default)]
struct AuditCounts {
    games: u64,
    illegal: u64,
    answers: u64,
    wrong_answers: u64,
}

fn audit(paths: &[PathBuf], encoding: Encoding, rules: Rules) -> Result<Status, Failure> {
    let mut audit = Audit::new(rules);
    let mut counts = AuditCounts::default();
    let bar = terminal::progress_bar(None, "games");
    let status =
        input::for_each_game(input::reader(paths, encoding)?.answers_under(rules), |input| {
            let sample = Sample::new(input.game.clone(), rules);
            let status = input::compare_answer(&input, sample.answer(), true);
            audit.add(&sample);
            counts.games += 1;
            counts.illegal += u64::from(!input.game.is_judge_legal());
            counts.answers +=
                u64::from(input.place.expected.is_some() || status == Status::CheckFailed);
            counts.wrong_answers += u64::from(status == Status::CheckFailed);
            bar.inc(1);
            Ok(status)
        })?;
    bar.finish_and_clear();
    if counts.games == 0 {
        return Err(Failure::new("there are no games to audit"));
    }
    if counts.illegal > 0 {
        let games = counted(counts.illegal, "game");
        terminal::warning(format_args!("{games} past the judge's limits; `validate` says how"));
    }
    let missed = audit.misreadings.iter().filter(|catches| catches.fewest() == 0).count();
    let verdict = if missed > 0 { Status::CheckFailed } else { Status::Done };
    status.max(verdict).after(print_audit(&audit, &counts, missed))
}

fn print_audit(audit: &Audit, counts: &AuditCounts, missed: usize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for catches in &audit.misreadings {
        let result = match catches.fewest() {
            0 if catches.is_caught_in_some_form() => "let through in some forms".into(),
            0 => "let through".into(),
            games => format!("caught by {}", counted(games, "game")),
        };
        writeln!(out, "{result:25}  {}", catches.misreading.mistake)?;
    }
    let (games, known) = (counted(counts.games, "game"), audit.misreadings.len());
    writeln!(out, "\n{games}: {missed} of {known} misreadings let through")?;
    match counts.answers {
        0 => writeln!(out, "no expected answers to check"),
        answers => {
            let (answers, wrong) = (counted(answers, "expected answer"), counts.wrong_answers);
            writeln!(out, "{answers}: {} wrong", grouped(wrong))
        }
    }
}
