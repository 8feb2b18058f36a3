//! Judge-legal games with their true outcomes, and seeded supplies of them.

use std::ops::RangeInclusive;

use crate::engine::decide::{Decider, Outcome, Verdict};
use crate::engine::game::{
    Colour, Game, JUDGE_PIECES, JUDGE_SIZES, JUDGE_TURN_LIMIT, RandomGames, Rng, Rules,
};
use crate::solutions::fault::{Fault, NO_END};
use crate::solutions::misreading::Misreading;

/// How far games are played: well past the judge's limit, so that an undecided one gets -1.
const HORIZON: u64 = 20 * JUDGE_TURN_LIMIT;
/// How many games go to the decider at once.
const BATCH: usize = 256;

/// A game with its true verdict, to test a program on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) game: Game,
    pub(crate) verdict: Verdict,
}

impl Sample {
    pub(crate) fn new(game: Game, rules: Rules) -> Self {
        Self { verdict: Decider::new().max_turns(HORIZON).decide(&game, rules), game }
    }

    pub(super) fn all(games: Vec<Game>, rules: Rules) -> Vec<Self> {
        let verdicts = Decider::new().max_turns(HORIZON).decide_all(&games, rules);
        games.into_iter().zip(verdicts).map(|(game, verdict)| Self { game, verdict }).collect()
    }

    /// What the judge expects.
    pub(crate) fn answer(&self) -> i64 {
        self.verdict.outcome().judge_answer().unwrap_or(NO_END)
    }

    /// The names and contents of this game's input file and answer file.
    pub(crate) fn files(&self, name: &str, answer_extension: &str) -> [(String, Vec<u8>); 2] {
        [
            (format!("{name}.in"), self.game.to_string().into()),
            (format!("{name}.{answer_extension}"), format!("{}\n", self.answer()).into()),
        ]
    }

    pub(super) fn end_turn(&self) -> Option<u64> {
        match self.verdict.outcome() {
            Outcome::Ends { turn } => Some(turn),
            _ => None,
        }
    }

    /// How much work the game is to follow by hand. Shrinking lowers it.
    pub(super) fn weight(&self) -> (usize, usize, u64) {
        let board = self.game.board();
        let coloured = board.size().pow(2) - board.count(Colour::White);
        let turns = self.verdict.proved_at().unwrap_or(HORIZON);
        (board.size(), self.game.piece_count(), coloured as u64 + turns)
    }
}

impl Fault<'_> {
    /// Whether a program with this fault gets the game wrong.
    pub(super) fn shows_on(self, sample: &Sample, rules: Rules) -> bool {
        // Once the true end has passed, the program is wrong whatever it prints.
        let last_turn = u64::try_from(sample.answer()).unwrap_or(u64::MAX);
        self.answer_by(&sample.game, rules, last_turn) != sample.answer()
    }
}

impl Misreading {
    /// Whether a program with this misreading gets the game wrong, whichever form it takes.
    pub(super) fn shows_on(&self, sample: &Sample, rules: Rules) -> bool {
        self.forms.iter().all(|fault| fault.shows_on(sample, rules))
    }
}

/// Endless games of every legal size and many densities.
pub(super) fn varied(rules: Rules, seed: u64) -> impl Iterator<Item = Sample> {
    drawn(rules, seed, JUDGE_SIZES, JUDGE_PIECES)
}

/// Endless games that are small enough to follow by hand.
pub(super) fn small(rules: Rules) -> impl Iterator<Item = Sample> {
    // A white board that ends on turn 1, for a program that fails on everything.
    let plainest = Game::from_code("n4k4-00000000-11r12r13r14l").expect("this is a game code");
    std::iter::once(Sample::new(plainest, rules)).chain(drawn(rules, 0, 4..=4, 4..=6))
}

/// Most random games loop, and a wrong program prints -1 for those too, so few of them are kept.
fn drawn(
    rules: Rules,
    seed: u64,
    sizes: RangeInclusive<usize>,
    pieces: RangeInclusive<usize>,
) -> impl Iterator<Item = Sample> {
    let mut rng = Rng::new(&[seed]);
    let mut draw = move || {
        // The limits are where array bounds go wrong, so they come up more often.
        let [size, count] = [&sizes, &pieces].map(|range| match rng.below(8) {
            0 => *range.start(),
            1 | 2 => *range.end(),
            _ => rng.within(range),
        });
        let red = rng.pick(&[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65]);
        let blue = rng.pick(&[0.0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.25, 0.35]);
        let games = RandomGames::new(size..=size, count..=count, red, blue, rng.next_u64());
        games.expect("the judge's limits are within ours").game(1)
    };
    let batch = move || {
        let games: Vec<Game> = (0..BATCH).map(|_| draw()).collect();
        let verdicts = Decider::new().max_turns(JUDGE_TURN_LIMIT).decide_all(&games, rules);
        let keep = move |(index, (game, verdict)): (usize, (Game, Verdict))| match verdict.outcome()
        {
            Outcome::Ends { .. } => Some(Sample { game, verdict }),
            _ => index.is_multiple_of(16).then(|| Sample::new(game, rules)),
        };
        games.into_iter().zip(verdicts).enumerate().filter_map(keep)
    };
    std::iter::repeat_with(batch).flatten()
}

#[test]
fn misreadings_called_harmless_change_no_answer() {
    let is_harmful = |name| Misreading::harmful(Rules::P17780).any(|it| it.name == name);
    for sample in varied(Rules::P17780, 2).take(1000) {
        let harmless = Misreading::ALL.iter().filter(|it| !is_harmful(it.name));
        assert_eq!(harmless.filter(|it| !it.shows_on(&sample, Rules::P17780)).count(), 3);
    }
}
