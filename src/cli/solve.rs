//! `stackloop solve`

use std::io::Write;
use std::path::PathBuf;

use super::flags::OneRules;
use super::{Failure, Status, failure, input};
use crate::engine::decide::Decider;
use crate::engine::game::JUDGE_TURN_LIMIT;

/// Print the judge's answer, a line a game
///
/// The answer is the turn on which the game ends, or -1 if that is past 1000 or never comes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stackloop solve --rules 17837 < examples/late-end.txt")]
pub(super) struct Args {
    #[command(flatten)]
    rules: OneRules,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Exit with 1 if an expected answer in or beside a file is wrong, or if there is none
    #[arg(long)]
    check: bool,
    /// Files, folders or game codes [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let decider = Decider::new().max_turns(JUDGE_TURN_LIMIT);
    let mut out = std::io::stdout().lock();
    let (games, rules) = (input::reader(&args.files, args.text.encoding)?, args.rules.rules);
    input::for_each_checked_game(games, &[rules], args.check, |input| {
        // A game that is undecided after the judge's last turn has not ended by then.
        let answer = decider.decide(&input.game, rules).outcome().judge_answer().unwrap_or(-1);
        failure::check_printing(writeln!(out, "{answer}"), args.check)?;
        Ok(input::compare_answer(&input, answer, args.check))
    })
}
