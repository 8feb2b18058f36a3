//! `stackloop suite`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::flags::OneRules;
use super::{Failure, Status, input, terminal};
use crate::format::text::{counted, grouped, printable};
use crate::game::Rules;
use crate::stress::{Audit, Folder, Layout, Sample, Suite};

/// Write test data that catches wrong solutions, or audit yours
///
/// The tests are legal for the judge, and `manifest.csv` says what each is for. The folder must be
/// new, empty, or hold only an unchanged earlier suite, which is replaced.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop suite --rules 17837 -o test\n  \
                  stackloop suite --rules 17837 --audit test",
    group = clap::ArgGroup::new("job").required(true)
)]
pub(super) struct Args {
    #[command(flatten)]
    rules: OneRules,
    /// The folder to write to
    #[arg(long, short, value_name = "DIR", group = "job")]
    output: Option<PathBuf>,
    /// How to name the files
    #[arg(long, value_enum, default_value_t = LayoutFlag::Oj, conflicts_with = "audit")]
    layout: LayoutFlag,
    /// Another seed gives other games for the same purposes
    #[arg(long, value_name = "S", default_value_t = Suite::DEFAULT_SEED, conflicts_with = "audit")]
    seed: u64,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Say which misreadings these folders or files let through; exit with 1 if any, or if an
    /// answer in them is wrong
    #[arg(long, value_name = "DIR", num_args = 1.., group = "job")]
    audit: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutFlag {
    /// NAME.in and NAME.out, as online-judge-tools has them
    #[value(alias = "online-judge-tools")]
    Oj,
    /// NAME.in and NAME.ans
    Kattis,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    match &args.output {
        Some(path) => write(&args, path),
        None => audit(&args.audit, args.text.encoding, args.rules.rules),
    }
}

fn write(args: &Args, path: &Path) -> Result<Status, Failure> {
    let folder = Folder::open(path)?;
    let suite = Suite::new(args.rules.rules, args.seed)?;
    let layout = match args.layout {
        LayoutFlag::Oj => Layout::OnlineJudgeTools,
        LayoutFlag::Kattis => Layout::Kattis,
    };
    if folder.write_suite(&suite, layout)? {
        terminal::note("replaced the suite that was there");
    }
    let (misreadings, times) = suite.strength();
    writeln!(
        io::stdout(),
        "wrote {} and manifest.csv to {}\n\
         each of {misreadings} known misreadings fails at least {times} of them",
        counted(suite.cases.len(), "test"),
        printable(&path.to_string_lossy()),
    )?;
    Ok(Status::Done)
}

/// What an audit finds apart from the misreadings.
#[derive(Default)]
struct Counts {
    games: u64,
    illegal: u64,
    answers: u64,
    wrong_answers: u64,
}

fn audit(
    paths: &[PathBuf],
    encoding: crate::format::Encoding,
    rules: Rules,
) -> Result<Status, Failure> {
    let mut audit = Audit::new(rules);
    let mut counts = Counts::default();
    let bar = terminal::progress_bar(None, "games");
    let status = input::for_each_game(paths, encoding, |input| {
        let sample = Sample::new(input.game.clone(), rules);
        let status = input::compare_answer(&input, sample.answer(), true);
        audit.add(&sample);
        counts.games += 1;
        counts.illegal += u64::from(!input.game.is_judge_legal());
        counts.answers += u64::from(input.expected.is_some() || status == Status::CheckFailed);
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
    let missed = audit.findings.iter().filter(|finding| finding.fewest_catches() == 0).count();
    let verdict = if missed > 0 { Status::CheckFailed } else { Status::Done };
    status.max(verdict).after(print_audit(&audit, &counts, missed))
}

fn print_audit(audit: &Audit, counts: &Counts, missed: usize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for finding in &audit.findings {
        let result = match finding.fewest_catches() {
            0 if finding.is_caught_in_some_form() => "let through in some forms".into(),
            0 => "let through".into(),
            games => format!("caught by {}", counted(games, "game")),
        };
        writeln!(out, "{result:25}  {}", finding.misreading.mistake)?;
    }
    let (games, known) = (counted(counts.games, "game"), audit.findings.len());
    writeln!(out, "\n{games}: {missed} of {known} misreadings let through")?;
    match counts.answers {
        0 => writeln!(out, "no expected answers to check"),
        answers => {
            let (answers, wrong) = (counted(answers, "expected answer"), counts.wrong_answers);
            writeln!(out, "{answers}: {} wrong", grouped(wrong))
        }
    }
}
