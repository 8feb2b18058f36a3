//! `stackloop hunt`

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::flags::{self, EncodingFlag, Overwrite, RuleSets, Simd, Threads};
use super::prove::CERTIFICATES;
use super::{Failure, Status, explain, input, long_job, signals, terminal};
use crate::cli::files::FileKind;
use crate::engine::decide::{Decider, Outcome};
use crate::engine::game::Rules;
use crate::formats::text::counted;
use crate::jobs::hunt::{Goal, Hunt, HuntError};

const USUAL_TIME: Duration = Duration::from_secs(10);
const ONE_GAME: FileKind = FileKind {
    name: "one game as stackloop prints it",
    matches: |lines| lines.count_games() == Some(1),
};

/// Search for an extreme game, and print the best one found
///
/// The game passes the checker before it is printed. Ctrl-C prints the best so far. A seed and a
/// number of steps give the same game on any machine.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stackloop hunt --rules 17837 --size 6 --pieces 5 --for end-turn=1000"
)]
pub(super) struct Args {
    /// longest-game, longest-tail, longest-period, end-turn=T or rules-differ
    #[arg(long = "for", value_name = "GOAL")]
    goal: Goal,
    /// The problem whose rules apply; every goal but rules-differ needs one
    #[arg(long, short, value_name = "R", value_parser = flags::rule_sets())]
    rules: Option<RuleSets>,
    /// The board size [default: 12]
    #[arg(long, short = 'n', value_name = "N")]
    size: Option<usize>,
    /// The number of pieces [default: 10]
    #[arg(long, short = 'k', value_name = "K")]
    pieces: Option<usize>,
    /// Improve on this game, a file or a code
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the board of this file or code, and change only the pieces
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    #[command(flatten)]
    text: EncodingFlag,
    /// Stop after this long [default: 10, or no limit with --steps]
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,
    /// Stop after trying this many games
    #[arg(long, value_name = "C", value_parser = flags::count)]
    steps: Option<u64>,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give up on a game whose proof needs a later turn than this
    #[arg(long, value_name = "T", default_value_t = Hunt::DEFAULT_MAX_TURNS, value_parser = flags::positive_count)]
    max_turns: u64,
    /// Write the game here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write its certificate here
    #[arg(long, value_name = "PATH")]
    cert: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    simd: Simd,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let (hunt, rule_sets) = args.hunt()?;
    let guard = args.overwrite.guard(args.from.iter().chain(&args.board).cloned());
    let mut output = guard.file(args.output.as_deref(), ONE_GAME)?;
    let cert = args.cert.as_deref().map(|path| guard.file(Some(path), CERTIFICATES)).transpose()?;
    let seed = flags::seed_or_new(args.seed);

    let time = args.seconds.or(args.steps.is_none().then_some(USUAL_TIME));
    let deadline = time.and_then(|time| Instant::now().checked_add(time));
    let interrupted = signals::catch_interrupts();
    let stop =
        || interrupted.load(Ordering::Relaxed) || deadline.is_some_and(|end| Instant::now() >= end);
    let bar = terminal::progress_bar(args.steps.filter(|_| time.is_none()), "games");
    let progress = |steps| bar.set_position(steps);
    let on_better = |outcomes: &[Outcome]| {
        let headlines = Vec::from_iter(outcomes.iter().copied().map(explain::headline));
        bar.set_message(format!("best: {}", headlines.join("; ")));
    };
    let found = hunt
        .seed(seed)
        .run(&args.threads.control().stop_when(&stop).on_progress(&progress), on_better);
    bar.finish_and_clear();
    let found = match found {
        Err(error @ HuntError::Refuted { .. }) => {
            terminal::error(error);
            return Ok(Status::CheckFailed);
        }
        found => found?,
    };

    let (steps, tried) = (found.steps, counted(found.steps, "game"));
    terminal::note(format_args!("tried {tried} (repeat with --seed {seed} --steps {steps})"));
    if let Some(game) = &found.game {
        for (rules, &outcome) in rule_sets.iter().zip(&found.outcomes) {
            terminal::note(format_args!("{rules}: {} (checked)", explain::headline(outcome)));
        }
        terminal::note(format_args!("code: {}", game.code()));
        if let Some(mut cert) = cert {
            found
                .certificates
                .iter()
                .try_for_each(|line| cert.write(format!("{line}\n").as_bytes()))?;
            long_job::finish(cert, found.meets_goal)?;
        }
        if let Err(error) = game.judge_text() {
            terminal::warning(format_args!("{error}, so it is written as its code"));
        }
        output.write(game.to_string().as_bytes())?;
        // A near miss must not take the place of an earlier find.
        long_job::finish(output, found.meets_goal)?;
    }
    if !found.meets_goal {
        terminal::warning(format_args!(
            "no game for {} was found; a hunt cannot tell whether there is one",
            args.goal
        ));
    }
    Ok(match (interrupted.load(Ordering::Relaxed), found.meets_goal) {
        (true, _) => Status::interrupted("that was the best so far"),
        (false, true) => Status::Done,
        (false, false) => Status::Incomplete,
    })
}

impl Args {
    /// The hunt, checked but for its seed, and the rule sets that it plays.
    fn hunt(&self) -> Result<(Hunt, &[Rules]), Failure> {
        let rule_sets = match self.rules.as_ref().map(|sets| &sets.0[..]) {
            _ if self.goal == Goal::RulesDiffer => &Rules::BOTH,
            Some(one @ [_]) => one,
            _ => {
                return Err(Failure::new(format_args!(
                    "--for {} needs --rules 17780 or --rules 17837",
                    self.goal
                )));
            }
        };
        let encoding = self.text.encoding;
        let from =
            self.from.as_deref().map(|file| input::read_one_game(file, encoding)).transpose()?;
        let board = self
            .board
            .as_deref()
            .map(|file| input::read_board(Some(file), encoding))
            .transpose()?;
        let given_board = from.as_ref().map(|game| game.board()).or(board.as_ref());
        let size = self.size.or(given_board.map(|board| board.size())).unwrap_or(12);
        let pieces = self.pieces.or(from.as_ref().map(|game| game.piece_count())).unwrap_or(10);

        let decider =
            Decider::new().max_turns(self.max_turns).instructions(self.simd.instructions()?);
        let hunt = Hunt::new(self.goal, rule_sets[0], size, pieces)
            .decider(decider)
            .steps(self.steps.unwrap_or(u64::MAX));
        let hunt = board
            .into_iter()
            .fold(from.into_iter().fold(hunt, Hunt::starting_from), Hunt::on_board);
        match hunt.validate() {
            Ok(()) => Ok((hunt, rule_sets)),
            Err(error @ HuntError::PastBudget { .. }) => {
                Err(Failure::with_hint(error, "--max-turns raises it"))
            }
            Err(error) => Err(error.into()),
        }
    }
}
