//! The hunt's search, a genetic algorithm. In each round, every island breeds some *broods* of new
//! games, which are decided on all threads and offered back to the island in a fixed order.
//!
//! After each brood, one game is extended backwards. The result competes for the best game, and
//! joins no island, where it would crowd out the children that lead to other boards.

use super::island::{Candidate, Island};
use super::settings::Hunt;
use super::tries::Tries;
use crate::engine::decide::{Outcome, Workspace};
use crate::engine::game::{Board, Game, Rng};
use crate::jobs::{Control, JobError, in_order};

/// These fix what a seed finds, so they must not depend on the number of threads.
const ISLANDS: usize = 4;
const BROODS_PER_ROUND: u64 = 32;
const BROOD: u64 = 512;

/// What all broods of a round start from.
struct Round<'a> {
    islands: Vec<Island>,
    best: Option<Candidate>,
    tries: &'a Tries,
}

/// Some new games from one island's parents. Each counts as one of the hunt's steps.
#[derive(Default)]
struct Brood {
    /// Fewer than were bred, if the hunt was stopped.
    children: Vec<Candidate>,
    /// The turns that deciding them took.
    turns: u64,
    /// The board of the game that was extended.
    tried_board: Option<Board>,
    extended: Option<Candidate>,
}

impl Hunt {
    /// Gives the number of steps taken, and the best game.
    pub(super) fn evolve(
        &self,
        control: &Control<'_>,
        mut on_better: impl FnMut(&[Outcome]) + Send,
    ) -> (u64, Option<Candidate>) {
        let stop = || control.is_stopped();
        // The given game stands before any step, so that stopping early cannot lose it.
        let given = Vec::from_iter(self.breeder.first_parent.clone());
        let given = self.decide(&mut Workspace::new(self.decider), given, &|| false).children.pop();
        let (mut steps, mut best) = (0, given.filter(|given| given.score > 0));
        let (mut islands, mut tries) = (vec![Island::default(); ISLANDS], Tries::new());
        best.iter().for_each(|given| islands[0].offer(given.clone()));
        let mut compete = |best: &mut Option<Candidate>, new: &Candidate| {
            if new.score > best.as_ref().map_or(0, |best| best.score) {
                on_better(&new.outcomes[..self.rule_sets().len()]);
                *best = Some(new.clone());
            }
        };
        while steps < self.steps && !self.is_perfect(best.as_ref()) && !stop() {
            let round = Round { islands: islands.clone(), best: best.clone(), tries: &tries };
            let (first, mut tried) = (steps / BROOD, Vec::new());
            let mut broods =
                (first..first + BROODS_PER_ROUND).take_while(|brood| brood * BROOD < self.steps);
            let absorb = |(number, brood): (u64, Brood)| {
                let is_whole = brood.children.len() as u64 == BROOD;
                for child in brood.children {
                    if self.is_perfect(best.as_ref()) {
                        return Err(JobError::Stopped);
                    }
                    steps += 1;
                    compete(&mut best, &child);
                    islands[number as usize % ISLANDS].offer(child);
                }
                brood.extended.inspect(|extended| compete(&mut best, extended));
                tried.extend(brood.tried_board);
                control.report(steps);
                // Steps count only up to the first gap, so that they can be repeated.
                if is_whole { Ok(()) } else { Err(JobError::Stopped) }
            };
            // This fails only by being cut short, and then the best so far still stands.
            let _ = in_order(
                control,
                || Workspace::new(self.decider),
                |_| broods.next(),
                |workspace, number| {
                    let brood = self.breed(workspace, &round, number, &stop);
                    Some((number, self.with_extension(workspace, brood, &round, number, &stop)))
                },
                absorb,
            );
            islands.iter_mut().for_each(Island::end_round);
            tried.iter().for_each(|board| tries.note_try(board));
        }
        (steps, best)
    }

    fn is_perfect(&self, best: Option<&Candidate>) -> bool {
        best.is_some_and(|best| Some(best.score) == self.goal.perfect_score())
    }

    fn breed(
        &self,
        workspace: &mut Workspace,
        round: &Round<'_>,
        number: u64,
        stop: &dyn Fn() -> bool,
    ) -> Brood {
        let island = &round.islands[number as usize % ISLANDS];
        let mut rng = Rng::new(&[self.seed, number]);
        let steps = number * BROOD..self.steps.min((number + 1) * BROOD);
        let games: Vec<Game> =
            steps.map(|_| self.breeder.child(island.parent(&mut rng), &mut rng)).collect();
        self.decide(workspace, games, stop)
    }

    fn decide(
        &self,
        workspace: &mut Workspace,
        games: Vec<Game>,
        stop: &dyn Fn() -> bool,
    ) -> Brood {
        let (mut outcomes, mut turns) = (vec![[None; 2]; games.len()], 0);
        for (set, &rules) in self.rule_sets().iter().enumerate() {
            workspace.decide_until(&Vec::from_iter(&games), rules, stop, &mut |child, verdict| {
                outcomes[child][set] = Some(verdict.outcome());
                turns += verdict.proved_at().unwrap_or(0);
            });
        }
        let decided = games.into_iter().zip(outcomes).map_while(|(game, outcomes)| {
            let outcomes = [outcomes[0]?, outcomes[self.rule_sets().len() - 1]?];
            Some(Candidate { game, outcomes, score: self.goal.score(outcomes) })
        });
        Brood { children: decided.collect(), turns, ..Brood::default() }
    }

    /// The first brood of a round extends the best game so far. Every other brood extends one of its
    /// own children. The extension counts as part of a full brood's last step, so if the hunt is
    /// stopped during it, that step is dropped too.
    fn with_extension(
        &self,
        workspace: &mut Workspace,
        mut brood: Brood,
        round: &Round<'_>,
        number: u64,
        stop: &dyn Fn() -> bool,
    ) -> Brood {
        let extension = |candidate: &Candidate| self.goal.extension(candidate.outcomes[0]);
        let extendable = |candidate: &&Candidate| extension(candidate).is_some();
        let best = round.best.as_ref().filter(|_| number.is_multiple_of(BROODS_PER_ROUND));
        let chosen = best.filter(extendable).or_else(|| {
            let island = &round.islands[number as usize % ISLANDS];
            round.tries.choose(brood.children.iter().filter(extendable), island)
        });
        if let Some(chosen) = chosen.filter(|_| brood.children.len() as u64 == BROOD)
            && let Some(extension) = extension(chosen)
        {
            let game = &chosen.game;
            let steps = round.tries.steps(game.board(), brood.turns * game.piece_count() as u64);
            let extended = extension.of(game, self.rule_sets()[0], steps, stop);
            brood.tried_board = Some(game.board().clone());
            brood.extended = self.decide(workspace, Vec::from_iter(extended), stop).children.pop();
            if stop() {
                brood.children.pop();
                brood.extended = None;
            }
        }
        brood
    }
}
