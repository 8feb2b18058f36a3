//! `stackloop prove`

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::flags::{AnyRules, Deciding, Overwrite};
use super::{Failure, Status, explain, failure, input};
use crate::cli::files::{FileKind, Output};
use crate::engine::check::{Certificate, GroupClaim};
use crate::formats::text::{printable, printable_json};
use crate::jobs::batch::Row;
use crate::solutions::trace::{ApartBy, LoopFacts};

pub(super) const CERTIFICATES: FileKind = FileKind {
    name: "a file of certificates",
    matches: |lines| lines.iter().all(|line| line.parse::<Certificate>().is_ok()),
};

/// Give a game's exact outcome, and say why
///
/// That is the turn on which it ends, however late, or the tail and period of its loop.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop prove examples/corridors.txt --cert proof.json")]
pub(super) struct Args {
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: AnyRules,
    /// Print a JSON object a line, keyed like batch's CSV
    #[arg(long)]
    json: bool,
    /// Write a certificate for `verify`, a line for each game and rule set
    #[arg(long, value_name = "PATH")]
    cert: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Exit with 1 if an expected answer in or beside a file is wrong, or if there is none;
    /// needs one rule set
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    deciding: Deciding,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    row: Row,
    groups: &'a [GroupClaim],
    tallest_stack: Option<usize>,
    apart_by: Option<ApartBy>,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (rule_sets, decider) = (args.rules.sets_to_check(args.check)?, args.deciding.decider());
    let guard = args.overwrite.guard(input::paths(&args.files)?);
    let mut cert =
        args.cert.as_deref().map(|path| guard.file(Some(path), CERTIFICATES)).transpose()?;
    // With `--cert -`, the certificates are the output.
    let explains = args.cert.as_deref().is_none_or(|path| path != "-");
    let (mut out, mut games, mut certified) = (std::io::stdout().lock(), 0, false);

    let reader = input::reader(&args.files, args.text.encoding)?;
    let status = input::for_each_checked_game(reader, &rule_sets, args.check, |input| {
        let (source, game) = (&input.place.source, &input.game);

        let (mut text, mut status) = (String::new(), Status::Done);
        if !args.json {
            let (gap, size, pieces) =
                (if games > 0 { "\n" } else { "" }, game.board().size(), game.piece_count());
            let (name, index) = (printable(source), input.place.index);
            text = format!("{gap}{name}, game {index} ({size}×{size}, K = {pieces})\n");
        }
        for &rules in &rule_sets {
            let verdict = decider.decide(game, rules);
            let certificate = verdict.certificate(game, rules);
            if let (Some(cert), Some(certificate)) = (&mut cert, &certificate) {
                cert.write(format!("{certificate}\n").as_bytes())?;
                certified = true;
            }
            let facts = LoopFacts::new(game, rules, &verdict);
            if args.json {
                let row = Row::decided(&input.place, rules, game, (&verdict).into());
                let groups =
                    certificate.as_ref().map_or(&[][..], |certificate| &certificate.0.groups);
                let tallest_stack = facts.as_ref().map(|facts| facts.tallest_stack);
                let apart_by = facts.and_then(|facts| facts.apart_by());
                let json = Json { row, groups, tallest_stack, apart_by };
                text += &printable_json(&serde_json::to_string(&json)?);
                text.push('\n');
            } else {
                text += &format!("{rules}: {}\n", explain::headline(verdict.outcome()));
                for line in explain::reasons(&verdict, facts.as_ref()) {
                    text += &format!("  {line}\n");
                }
                if certificate.is_none() {
                    text += &format!(
                        "  No ending or proof was found by turn {}; \
                         a larger --max-turns looks further.\n",
                        decider.max_turns
                    );
                }
            }
            status = status.max(match verdict.outcome().judge_answer() {
                Some(answer) if rule_sets.len() == 1 => {
                    input::compare_answer(&input, answer, args.check)
                }
                Some(_) => Status::Done,
                None => Status::Incomplete,
            });
        }
        games += 1;
        if explains {
            failure::check_printing(out.write_all(text.as_bytes()), args.check || cert.is_some())?;
        }
        Ok(status)
    })?;

    // An empty file must not take the place of an earlier certificate.
    cert.filter(|_| certified).map(Output::finish).transpose()?;
    Ok(status)
}
