//! The search itself. In each round, every island breeds some broods of games, which are decided on
//! all threads and offered back to it in a fixed order.

use super::goal::Goal;
use super::island::{Candidate, Island};
use super::mutate::Breeder;
use crate::decide::{Decider, Engine, Outcome};
use crate::game::{Game, Rng, Rules};
use crate::job::{Control, JobError, in_order};

/// These fix what a seed finds, so they must not depend on the number of threads.
const ISLANDS: usize = 4;
const BROODS_PER_ROUND: u64 = 32;
const BROOD: u64 = 512;

pub(super) struct Search<'a> {
    pub(super) goal: Goal,
    pub(super) rule_sets: &'a [Rules],
    pub(super) breeder: &'a Breeder,
    pub(super) seed: u64,
    pub(super) steps: u64,
    pub(super) decider: Decider,
}

/// A new game, and its outcome under each rule set; `None` while it is still in play.
type Child = (Game, [Option<Outcome>; 2]);

impl Search<'_> {
    /// Gives the number of steps taken, and the best game.
    pub(super) fn run(
        &self,
        control: &Control<'_>,
        mut on_better: impl FnMut(&[Outcome]) + Send,
    ) -> (u64, Option<Candidate>) {
        let (mut steps, mut best) = (0, self.first_parent());
        let mut islands = vec![Island::default(); ISLANDS];
        best.iter().for_each(|given| islands[0].offer(given.clone()));
        while steps < self.steps && !self.is_perfect(best.as_ref()) && !control.is_stopped() {
            let parents = islands.clone();
            let first = steps / BROOD;
            let mut broods =
                (first..first + BROODS_PER_ROUND).take_while(|brood| brood * BROOD < self.steps);
            let absorb = |(island, children): (usize, Vec<Child>)| {
                for (game, outcomes) in children {
                    // Steps count only up to the first gap, so that they can be repeated.
                    let (Some(first), Some(last), false) = (
                        outcomes[0],
                        outcomes[self.rule_sets.len() - 1],
                        self.is_perfect(best.as_ref()),
                    ) else {
                        return Err(JobError::Stopped);
                    };
                    let child = Candidate { game, score: self.goal.score([first, last]) };
                    steps += 1;
                    if child.score > best.as_ref().map_or(0, |best| best.score) {
                        on_better(&[first, last][..self.rule_sets.len()]);
                        best = Some(child.clone());
                    }
                    islands[island].offer(child);
                }
                control.report(steps);
                Ok(())
            };
            // This fails only by being cut short, and then the best so far still stands.
            let _ = in_order(
                control,
                || Engine::new(self.decider.with_long_lanes()),
                |_| broods.next(),
                |engine, brood| {
                    let island = brood as usize % ISLANDS;
                    Some((island, self.breed(engine, &parents[island], brood, control)))
                },
                absorb,
            );
            islands.iter_mut().for_each(Island::end_round);
        }
        (steps, best)
    }

    /// The given game stands before any step, so that stopping early cannot lose it.
    fn first_parent(&self) -> Option<Candidate> {
        let game = self.breeder.first_parent.clone()?;
        let outcomes: Vec<Outcome> = self
            .rule_sets
            .iter()
            .map(|&rules| self.decider.decide(&game, rules).outcome())
            .collect();
        let score = self.goal.score([outcomes[0], outcomes[outcomes.len() - 1]]);
        (score > 0).then_some(Candidate { game, score })
    }

    fn is_perfect(&self, best: Option<&Candidate>) -> bool {
        best.is_some_and(|best| Some(best.score) == self.goal.perfect_score())
    }

    fn breed(
        &self,
        engine: &mut Engine,
        island: &Island,
        brood: u64,
        control: &Control<'_>,
    ) -> Vec<Child> {
        let mut rng = Rng::new(&[self.seed, brood]);
        let steps = brood * BROOD..self.steps.min((brood + 1) * BROOD);
        let games: Vec<Game> =
            steps.map(|_| self.breeder.child(island.parent(&mut rng), &mut rng)).collect();
        let mut outcomes = vec![[None; 2]; games.len()];
        for (set, &rules) in self.rule_sets.iter().enumerate() {
            engine.decide_until(&games, rules, &|| control.is_stopped(), &mut |child, verdict| {
                outcomes[child][set] = Some(verdict.outcome());
            });
        }
        games.into_iter().zip(outcomes).collect()
    }
}
