//! `stackloop hunt`

mod table;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::flags::{self, EncodingFlag, Overwrite, RuleSets, Simd, Threads};
use super::prove::CERTIFICATES;
use super::ranges::Values;
use super::{Failure, Status, explain, input, long_job, signals, terminal};
use crate::cli::files::FileKind;
use crate::engine::decide::{Decider, Outcome};
use crate::engine::game::{Board, Game, Rules};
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
///
/// With several sizes, piece counts or rule sets, it hunts the longest game of each, and writes a
/// table as CSV. Each of those hunts starts from the best games of the smaller cases.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stackloop hunt --rules 17837 --size 6 --pieces 5 --for end-turn=1000\n  \
                  stackloop hunt --size 4..6 --pieces 4..5 --for longest-game --seconds 1"
)]
pub(super) struct Args {
    /// longest-game, longest-tail, longest-period, end-turn=T or rules-differ
    #[arg(long = "for", value_name = "GOAL")]
    goal: Goal,
    /// The problem whose rules apply; one hunt needs one, unless it is for rules-differ
    /// [default for a table: both]
    #[arg(long, short, value_name = "R", value_parser = flags::rule_sets())]
    rules: Option<RuleSets>,
    /// The board size, or for a table several, as in 4..12 or 4,8 [default: 12]
    #[arg(long, short = 'n', value_name = "N")]
    size: Option<Values<usize>>,
    /// The number of pieces, or for a table several [default: 10]
    #[arg(long, short = 'k', value_name = "K")]
    pieces: Option<Values<usize>>,
    /// Improve on the best game of this file, table or code; it may be smaller than the hunt's
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
    /// Keep the board of this file or code, and change only the pieces
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    #[command(flatten)]
    text: EncodingFlag,
    /// Stop each hunt after this long [default: 10, or no limit with --steps]
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,
    /// Stop each hunt after trying this many games
    #[arg(long, value_name = "C", value_parser = flags::count)]
    steps: Option<u64>,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give up on a game whose proof needs a later turn than this
    #[arg(long, value_name = "T", default_value_t = Hunt::DEFAULT_MAX_TURNS, value_parser = flags::positive_count)]
    max_turns: u64,
    /// Write the game or the table here; a name that ends in .csv implies a table [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write the certificates here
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
    let is_several = |values: &Option<Values<usize>>| values.iter().any(|it| it.0.len() > 1);
    let has_both = args.rules.as_ref().is_some_and(|sets| sets.0.len() > 1);
    let is_csv = args.output.iter().any(|path| path.extension().is_some_and(|it| it == "csv"));
    let implies_table = args.goal == Goal::LongestGame && (has_both || is_csv);
    let is_table = is_several(&args.size) || is_several(&args.pieces) || implies_table;
    if is_table { table::run(&args) } else { hunt_one(&args) }
}

fn hunt_one(args: &Args) -> Result<Status, Failure> {
    let hunt = args.one_hunt()?;
    let rule_sets = hunt.rule_sets().to_vec();
    let guard = args.overwrite.guard(args.inputs()?);
    let mut output = guard.file(args.output.as_deref(), ONE_GAME)?;
    let cert = args.cert.as_deref().map(|path| guard.file(Some(path), CERTIFICATES)).transpose()?;
    let seed = flags::seed_or_new(args.seed);

    let time = args.time();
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
    /// The hunt, checked but for its seed.
    fn one_hunt(&self) -> Result<Hunt, Failure> {
        let rules = match self.rules.as_ref().map(|sets| &sets.0[..]) {
            Some(&[one]) => one,
            _ if self.goal == Goal::RulesDiffer => Rules::P17780,
            _ => {
                let needs = "needs --rules 17780 or --rules 17837";
                return Err(Failure::new(format_args!("--for {} {needs}", self.goal)));
            }
        };
        let read_board = |file| input::read_board(Some(file), self.text.encoding);
        let (games, board) = (self.games_to_start_from()?, self.board.as_deref().map(read_board));
        let board = board.transpose()?;
        let [size, pieces] = self.shapes(&games, board.as_ref()).map(|values| values[0]);
        let hunt = self.plan(rules, size, pieces).starting_from_best(games)?;
        let hunt = board.into_iter().fold(hunt, Hunt::on_board);
        match hunt.validate() {
            Ok(()) => Ok(hunt),
            Err(error @ HuntError::PastBudget { .. }) => {
                Err(Failure::with_hint(error, "--max-turns raises it"))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn plan(&self, rules: Rules, size: usize, pieces: usize) -> Hunt {
        let decider = Decider::new().max_turns(self.max_turns).instructions(self.simd.instructions);
        let hunt = Hunt::new(self.goal, rules, size, pieces);
        hunt.decider(decider).steps(self.steps.unwrap_or(u64::MAX))
    }

    /// The sizes and the piece counts, least first. Where a flag is missing, the largest of the
    /// given games decides.
    fn shapes(&self, games: &[Game], board: Option<&Board>) -> [Vec<usize>; 2] {
        let size = games.iter().map(Game::board).chain(board).map(Board::size).max();
        let pieces = games.iter().map(Game::piece_count).max();
        [(&self.size, size.unwrap_or(12)), (&self.pieces, pieces.unwrap_or(10))].map(
            |(flag, usual)| {
                let mut values = flag.as_ref().map_or(vec![usual], |values| values.0.clone());
                values.sort_unstable();
                values
            },
        )
    }

    fn games_to_start_from(&self) -> Result<Vec<Game>, Failure> {
        let mut games = Vec::new();
        // Each is read alone, since a reader refuses a CSV of results among other files.
        for file in self.from.chunks(1) {
            for entry in input::reader(file, self.text.encoding)? {
                games.push(entry.game?);
            }
        }
        Ok(games)
    }

    fn inputs(&self) -> Result<Vec<PathBuf>, Failure> {
        input::paths(&Vec::from_iter(self.from.iter().chain(&self.board).cloned()))
    }

    /// How long each hunt may take.
    fn time(&self) -> Option<Duration> {
        self.seconds.or(self.steps.is_none().then_some(USUAL_TIME))
    }
}
