//! The search for extreme games: islands of games that are mutated, decided and selected.

mod goal;
mod island;
mod mutate;

use std::time::Instant;

pub(crate) use goal::Goal;
use island::Island;

use crate::decide::{Decider, Engine, Outcome};
use crate::game::{Game, Rng, Rules};
use crate::run::{self, Control, RunError};

/// These fix what a seed finds, so they must not depend on the number of threads.
const ISLANDS: usize = 4;
const BROODS_PER_ROUND: u64 = 32;
const BROOD: u64 = 512;

/// A search to run.
pub(crate) struct Hunt {
    pub(crate) goal: Goal,
    pub(crate) rules: Rules,
    pub(crate) size: usize,
    pub(crate) pieces: usize,
    /// A game of that size and piece count to improve on.
    pub(crate) from: Option<Game>,
    pub(crate) seed: u64,
    /// The most games to try.
    pub(crate) steps: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) decider: Decider,
}

/// A game and how well it meets the goal.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) game: Game,
    /// 0 for a game that is of no use.
    pub(crate) score: u128,
}

/// How far a hunt has come. The same seed and this many steps give the same best game.
#[derive(Default)]
pub(crate) struct Standing {
    pub(crate) steps: u64,
    pub(crate) best: Option<Candidate>,
}

impl Hunt {
    /// Runs until the goal is met, the budget is spent or an interrupt comes.
    pub(crate) fn run(
        &self,
        control: &Control<'_>,
        mut observe: impl FnMut(&Standing) + Send,
    ) -> Standing {
        let mut standing = self.opening();
        let mut islands = vec![Island::default(); ISLANDS];
        standing.best.iter().for_each(|given| islands[0].offer(given.clone()));
        while !self.is_over(&standing) && !control.is_interrupted() {
            let parents = islands.clone();
            let first = standing.steps / BROOD;
            let mut broods =
                (first..first + BROODS_PER_ROUND).take_while(|brood| brood * BROOD < self.steps);
            // This fails only by being cut short, and then the best so far still stands.
            let _ = run::in_order(
                control,
                || Engine::new(self.decider.with_long_lanes()),
                |_| broods.next(),
                |engine, brood| {
                    let stop = || control.is_interrupted() || self.is_late();
                    (brood, self.breed(engine, &parents[brood as usize % ISLANDS], brood, &stop))
                },
                |(brood, children)| {
                    for child in children {
                        // Steps count only up to the first gap, so that they can be repeated.
                        let child = child
                            .filter(|_| !self.is_met(&standing))
                            .ok_or(RunError::Interrupted)?;
                        standing.steps += 1;
                        if child.score > standing.best.as_ref().map_or(0, |best| best.score) {
                            standing.best = Some(child.clone());
                        }
                        islands[brood as usize % ISLANDS].offer(child);
                    }
                    observe(&standing);
                    Ok(())
                },
            );
            islands.iter_mut().for_each(Island::end_round);
        }
        standing
    }

    /// The given game stands before any step, so that no deadline can lose it.
    fn opening(&self) -> Standing {
        let scored = |game: &Game| {
            let outcome = |rules: Option<&Rules>| {
                self.decider.decide(game, *rules.unwrap_or(&self.rules)).outcome()
            };
            Candidate {
                game: game.clone(),
                score: self
                    .goal
                    .score([self.rule_sets().first(), self.rule_sets().last()].map(outcome)),
            }
        };
        Standing { steps: 0, best: self.from.as_ref().map(scored).filter(|given| given.score > 0) }
    }

    fn is_over(&self, standing: &Standing) -> bool {
        standing.steps >= self.steps || self.is_late() || self.is_met(standing)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn is_met(&self, standing: &Standing) -> bool {
        standing.best.as_ref().is_some_and(|best| Some(best.score) == self.goal.perfect_score())
    }

    /// The rule sets under which games are played.
    pub(crate) fn rule_sets(&self) -> &[Rules] {
        if self.goal == Goal::RulesDiffer {
            &Rules::BOTH
        } else {
            std::slice::from_ref(&self.rules)
        }
    }

    /// A brood's children; `None` for those still in play when it was told to stop.
    fn breed(
        &self,
        engine: &mut Engine,
        island: &Island,
        brood: u64,
        stop: &dyn Fn() -> bool,
    ) -> Vec<Option<Candidate>> {
        let mut rng = Rng::new(&[self.seed, brood]);
        let child = |_| match (island.parent(&mut rng), &self.from) {
            (Some(parent), _) | (None, Some(parent)) => mutate::mutant(parent, &mut rng),
            (None, None) => mutate::founder(self.size, self.pieces, &mut rng),
        };
        let games: Vec<Game> =
            (brood * BROOD..self.steps.min((brood + 1) * BROOD)).map(child).collect();

        let mut outcomes = vec![[None; 2]; games.len()];
        for (set, &rules) in self.rule_sets().iter().enumerate() {
            engine.decide_until(&games, rules, stop, &mut |place, verdict| {
                outcomes[place][set] = Some(verdict.outcome());
            });
        }
        let scored = |(game, outcomes): (Game, [Option<Outcome>; 2])| {
            let score = self.goal.score([outcomes[0]?, outcomes[self.rule_sets().len() - 1]?]);
            Some(Candidate { game, score })
        };
        games.into_iter().zip(outcomes).map(scored).collect()
    }
}
