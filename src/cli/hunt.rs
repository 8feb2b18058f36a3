//! `stackloop hunt`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::flags::{self, AnyRules, Simd, Threads};
use super::{Failure, Status, explain, input, terminal};
use crate::decide::Decider;
use crate::format::text::counted;
use crate::game::{Game, RandomGames};
use crate::hunt::{Candidate, Goal, Hunt};
use crate::run::{Control, Output};

const USUAL_TIME: Duration = Duration::from_secs(10);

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
    #[command(flatten)]
    rules: AnyRules,
    /// The board size [default: 12]
    #[arg(long, short = 'n', value_name = "N")]
    size: Option<usize>,
    /// The number of pieces [default: 10]
    #[arg(long, short = 'k', value_name = "K")]
    pieces: Option<usize>,
    /// Improve on this game, a file or a code
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    text: super::flags::EncodingFlag,
    /// Stop after this long [default: 10, or no limit with --steps]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after trying this many games
    #[arg(long, value_name = "C", value_parser = flags::count)]
    steps: Option<u64>,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give up on a game whose proof needs a later turn than this
    #[arg(long, value_name = "T", default_value_t = 10_000_000, value_parser = flags::positive_count)]
    max_turns: u64,
    /// Write the game here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write its certificate here
    #[arg(long, value_name = "PATH")]
    cert: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    simd: Simd,
}

pub(super) fn run(args: Args) -> Result<Status, Failure> {
    let time = args.seconds.or(args.steps.is_none().then_some(USUAL_TIME));
    let hunt = plan(&args, time)?;
    let output = Output::create(args.output.as_deref(), args.from.as_slice())?;
    let cert = args
        .cert
        .as_deref()
        .map(|path| Output::create(Some(path), args.from.as_slice()))
        .transpose()?;

    let bar = terminal::progress_bar(args.steps.filter(|_| time.is_none()), "games");
    let control = Control {
        pool: &args.threads.pool()?,
        interrupt: terminal::catch_interrupts(),
        progress: &|_| {},
    };
    let standing = hunt.run(&control, |standing| {
        bar.set_position(standing.steps);
        let left = hunt.deadline.map(|end| {
            format!("{} s left  ", end.saturating_duration_since(Instant::now()).as_secs())
        });
        let best =
            standing.best.as_ref().map(|best| format!("best: {}", hunt.goal.describe(best.score)));
        bar.set_message(left.unwrap_or_default() + &best.unwrap_or_default());
    });
    bar.finish_and_clear();

    let (steps, seed) = (standing.steps, hunt.seed);
    terminal::note(format_args!(
        "tried {} (repeat with --seed {seed} --steps {steps})",
        counted(steps, "game")
    ));
    let mut status = match &standing.best {
        Some(best) => deliver(&hunt, &best.game, output, cert)?,
        None => Status::Done,
    };
    if !standing.best.is_some_and(|Candidate { score, .. }| hunt.goal.accepts(score)) {
        terminal::warning(format_args!(
            "no game for {} was found; more --seconds may find one",
            hunt.goal
        ));
        status = status.max(Status::Incomplete);
    }
    Ok(if control.is_interrupted() {
        terminal::interrupted("that was the best so far")
    } else {
        status
    })
}

fn plan(args: &Args, time: Option<Duration>) -> Result<Hunt, Failure> {
    let rules = match args.rules.sets()[..] {
        [rules] => rules,
        [rules, ..] if args.goal == Goal::RulesDiffer => rules,
        _ => {
            return Err(Failure::new(format_args!(
                "--for {} needs --rules 17780 or --rules 17837",
                args.goal
            )));
        }
    };
    let from = args
        .from
        .as_deref()
        .map(|file| input::read_one_game(file, args.text.encoding))
        .transpose()?;
    let shape = from.as_ref().map(|game| (game.board().size(), game.piece_count()));
    let (usual_size, usual_pieces) = shape.unwrap_or((12, 10));
    let (size, pieces) = (args.size.unwrap_or(usual_size), args.pieces.unwrap_or(usual_pieces));
    if shape.is_none() {
        RandomGames::new(size..=size, pieces..=pieces, 0.0, 0.0, 0)?;
    } else if shape != Some((size, pieces)) {
        return Err(Failure::new(format_args!(
            "the game of --from has --size {usual_size} and --pieces {usual_pieces}"
        )));
    }
    let max_turns = match args.goal {
        Goal::LongestGame | Goal::EndTurn(_) | Goal::RulesDiffer if pieces < 4 => {
            return Err(Failure::new("no game with fewer than 4 pieces ends"));
        }
        Goal::EndTurn(turn) if turn > args.max_turns => {
            return Err(Failure::new(format_args!(
                "turn {turn} is past --max-turns, {}",
                args.max_turns
            )));
        }
        // A game that ends much later is no nearer than one that ends much sooner.
        Goal::EndTurn(turn) => args.max_turns.min(turn.saturating_mul(2).max(1000)),
        _ => args.max_turns,
    };
    Ok(Hunt {
        goal: args.goal,
        rules,
        size,
        pieces,
        from,
        decider: Decider::new().max_turns(max_turns).instructions(args.simd.instructions()?),
        seed: flags::seed_or_new(args.seed),
        steps: args.steps.unwrap_or(u64::MAX),
        deadline: time.and_then(|time| Instant::now().checked_add(time)),
    })
}

/// Passes the game through the checker, then writes it.
fn deliver(
    hunt: &Hunt,
    game: &Game,
    mut output: Output<'_>,
    mut cert: Option<Output<'_>>,
) -> Result<Status, Failure> {
    for &rules in hunt.rule_sets() {
        let verdict = hunt.decider.decide(game, rules);
        let certificate = verdict.certificate(game, rules).expect("only a decided game scores");
        if let Err(error) = certificate.verify_within(u64::MAX) {
            terminal::error(format_args!(
                "the checker refused {} under {rules}: {error}",
                game.code()
            ));
            return Ok(Status::CheckFailed);
        }
        terminal::note(format_args!("{rules}: {} (checked)", explain::headline(verdict.outcome())));
        cert.iter_mut().try_for_each(|cert| cert.write(format!("{certificate}\n").as_bytes()))?;
    }
    terminal::note(format_args!("code: {}", game.code()));
    output.write(game.to_string().as_bytes())?;
    [Some(output), cert].into_iter().flatten().try_for_each(Output::finish)?;
    Ok(Status::Done)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, like 30 or 0.5")
}
