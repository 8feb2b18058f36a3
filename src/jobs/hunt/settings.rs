//! A hunt's settings, and its checked result.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::enlarge::enlarged;
use super::goal::Goal;
use super::mutate::Breeder;
use crate::engine::check::{Certificate, VerifyError};
use crate::engine::decide::{Decider, Outcome, Verdict};
use crate::engine::game::{
    Board, ENDING_HEIGHT, Game, JUDGE_TURN_LIMIT, RandomGames, RandomGamesError, Rules,
};
use crate::jobs::Control;

/// Searches for an extreme game. A seed and a number of steps find the same game on any machine.
///
/// ```
/// use stackloop::{Control, Goal, Hunt, Outcome, Rules};
///
/// let hunt = Hunt::new(Goal::EndTurn(50), Rules::P17837, 5, 4).seed(1).steps(1_000_000);
/// let found = hunt.run(&Control::new(), |_| {})?;
/// assert!(found.meets_goal);
/// assert_eq!(found.outcomes, [Outcome::Ends { turn: 50 }]);
/// # Ok::<(), stackloop::HuntError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Hunt {
    pub(super) goal: Goal,
    pub(super) rules: Rules,
    pub(super) breeder: Breeder,
    pub(super) seed: u64,
    pub(super) steps: u64,
    pub(super) decider: Decider,
}

/// The best game that a hunt found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HuntResult {
    /// How many games were tried. The same seed and this many steps find the same game.
    pub steps: u64,
    /// `None` if no game came near the goal.
    pub game: Option<Game>,
    /// Whether the game is what was asked for, and not only the nearest to it.
    pub meets_goal: bool,
    /// The game's outcome under each rule set that was played, 17780 first.
    pub outcomes: Vec<Outcome>,
    /// A certificate of each outcome, which has passed the checker.
    pub certificates: Vec<Certificate>,
}

/// A game that a hunt may start from.
pub(super) struct Scored {
    game: Game,
    score: u128,
    /// By this turn the game has ended, or each of its pieces has been round its cycle.
    turns: u64,
}

/// Why a hunt gave no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the fields")]
pub enum HuntError {
    /// No game has this size and piece count.
    #[error(transparent)]
    Impossible(#[from] RandomGamesError),
    /// A game to start from cannot be compared with the others.
    #[error("the game to start from, {code}, is undecided after {max_turns} turns")]
    #[non_exhaustive]
    Undecided { code: String, max_turns: u64 },
    /// The game to start from does not fit the hunt's size and piece count.
    #[error(
        "the game to start from has size {size} and {pieces} pieces, and cannot be made to fit"
    )]
    #[non_exhaustive]
    OtherShape { size: usize, pieces: usize },
    /// The board to keep has another size than the hunt, or is not that of the game to start from.
    #[error("the board to keep differs from the hunt's size, or from the game to start from")]
    OtherBoard,
    /// The goal needs an ending, and there are too few pieces for one.
    #[error("no game with fewer than 4 pieces ends")]
    NeverEnds,
    /// The end turn that is wanted is 0, or past the decider's budget.
    #[error("turn {turn} is not within the budget of 1 to {max_turns} turns")]
    #[non_exhaustive]
    PastBudget { turn: u64, max_turns: u64 },
    /// The checker refused the best game's verdict, which is a bug in this crate.
    #[error("the checker refused {code} under {rules}: {error}")]
    #[non_exhaustive]
    Refuted { code: String, rules: Rules, error: VerifyError },
}

impl Hunt {
    /// The default budget of turns for one game.
    pub const DEFAULT_MAX_TURNS: u64 = 10_000_000;

    /// A hunt among the games of this size and piece count, with seed 0 and no limit on its steps.
    /// [`Goal::RulesDiffer`] plays both rule sets, whatever `rules` is.
    pub fn new(goal: Goal, rules: Rules, size: usize, pieces: usize) -> Self {
        let breeder = Breeder { size, pieces, first_parent: None, board: None };
        let decider = Decider::new().max_turns(Self::DEFAULT_MAX_TURNS);
        Self { goal, rules, breeder, seed: 0, steps: u64::MAX, decider }
    }

    /// Improves on this game. The result is never worse than it.
    pub fn starting_from(mut self, game: Game) -> Self {
        self.breeder.first_parent = Some(game);
        self
    }

    /// Improves on the best of these games, which may have a smaller board and fewer pieces than
    /// the hunt. Such a game gets a border of blue, and more pieces where nothing reaches them.
    ///
    /// # Errors
    /// If none of the games can be made to fit, or the decider leaves one undecided.
    pub fn starting_from_best(self, games: Vec<Game>) -> Result<Self, HuntError> {
        let Some(first) = games.first() else { return Ok(self) };
        let (size, pieces) = (first.board().size(), first.piece_count());
        let best = self.best_start(&self.scored(games)?);
        Ok(self.starting_from(best.ok_or(HuntError::OtherShape { size, pieces })?))
    }

    pub(super) fn scored(&self, games: Vec<Game>) -> Result<Vec<Scored>, HuntError> {
        let rule_sets = self.rule_sets();
        let score = |game: Game| {
            let verdicts =
                Vec::from_iter(rule_sets.iter().map(|&it| self.decider.decide(&game, it)));
            let max_turns = self.decider.max_turns;
            let turns = verdicts.iter().map(Verdict::proved_at).try_fold(0, |a, b| Some(b?.max(a)));
            let turns =
                turns.ok_or_else(|| HuntError::Undecided { code: game.code(), max_turns })?;
            let score = self.goal.score([0, verdicts.len() - 1].map(|at| verdicts[at].outcome()));
            Ok(Scored { game, score, turns })
        };
        games.into_iter().map(score).collect()
    }

    /// The best of these games that can be enlarged to fit this hunt, as it is then.
    pub(super) fn best_start(&self, known: &[Scored]) -> Option<Game> {
        let (mut known, [size, pieces]) = (Vec::from_iter(known), self.shape());
        known.sort_by_key(|it| Reverse((it.score, it.game.board().size(), it.game.piece_count())));
        known.iter().find_map(|it| enlarged(&it.game, self.rule_sets(), it.turns, size, pieces))
    }

    /// The size and the number of pieces.
    pub(crate) fn shape(&self) -> [usize; 2] {
        [self.breeder.size, self.breeder.pieces]
    }

    /// Keeps this board, and changes only the pieces.
    pub fn on_board(mut self, board: Board) -> Self {
        self.breeder.board = Some(board);
        self
    }

    /// Picks the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries this many games at most.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Decides with these settings. A game that they leave undecided is of no use.
    pub fn decider(self, decider: Decider) -> Self {
        Self { decider, ..self }
    }

    /// Checks the settings, as [`run`](Self::run) does first.
    ///
    /// # Errors
    /// If they contradict each other, or no game can meet the goal.
    pub fn validate(&self) -> Result<(), HuntError> {
        let Breeder { size, pieces, first_parent, board } = &self.breeder;
        match first_parent.as_ref().map(|game| (game.board().size(), game.piece_count())) {
            None => drop(RandomGames::new(*size..=*size, *pieces..=*pieces, 0.0, 0.0, 0)?),
            Some(shape) if shape == (*size, *pieces) => {}
            Some((size, pieces)) => return Err(HuntError::OtherShape { size, pieces }),
        }
        if let Some(board) = board
            && (board.size() != *size || first_parent.iter().any(|game| game.board() != board))
        {
            return Err(HuntError::OtherBoard);
        }
        let max_turns = self.decider.max_turns;
        match self.goal {
            Goal::LongestGame | Goal::EndTurn(_) | Goal::RulesDiffer
                if *pieces < ENDING_HEIGHT.into() =>
            {
                Err(HuntError::NeverEnds)
            }
            Goal::EndTurn(turn) if !(1..=max_turns).contains(&turn) => {
                Err(HuntError::PastBudget { turn, max_turns })
            }
            _ => Ok(()),
        }
    }

    /// Searches until the goal is met, the steps are spent, or `control` stops it, which is no
    /// error. `on_better` hears the outcomes of each new best game.
    ///
    /// # Errors
    /// As for [`validate`](Self::validate), or if the checker refuses the result.
    pub fn run(
        &self,
        control: &Control<'_>,
        on_better: impl FnMut(&[Outcome]) + Send,
    ) -> Result<HuntResult, HuntError> {
        self.validate()?;
        let decider = match self.goal {
            // A game that ends much later is no nearer than one that ends much sooner.
            Goal::EndTurn(turn) => {
                let enough = turn.saturating_mul(2).max(JUDGE_TURN_LIMIT);
                self.decider.max_turns(self.decider.max_turns.min(enough))
            }
            _ => self.decider,
        };
        let (steps, best) = self.clone().decider(decider).evolve(control, on_better);
        let meets_goal = best.as_ref().is_some_and(|best| self.goal.accepts(best.score));
        let game = best.map(|best| best.game);

        let (mut outcomes, mut certificates) = (Vec::new(), Vec::new());
        for (game, &rules) in game.iter().cycle().zip(self.rule_sets()) {
            let verdict = decider.decide(game, rules);
            let certificate = verdict.certificate(game, rules).expect("only a decided game scores");
            let refuted = |error| HuntError::Refuted { code: game.code(), rules, error };
            certificate.verify_within(u64::MAX).map_err(refuted)?;
            outcomes.push(verdict.outcome());
            certificates.push(certificate);
        }
        Ok(HuntResult { steps, game, meets_goal, outcomes, certificates })
    }

    /// The rule sets under which each game is played.
    pub(crate) fn rule_sets(&self) -> &[Rules] {
        if self.goal == Goal::RulesDiffer {
            &Rules::BOTH
        } else {
            std::slice::from_ref(&self.rules)
        }
    }
}
