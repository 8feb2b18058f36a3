//! A population that evolves apart from the others.

use crate::engine::decide::Outcome;
use crate::engine::game::{Game, Rng};

const POPULATION: usize = 64;
/// An island that has not improved for this many rounds, and for as long as it took to get where
/// it is, starts again.
const PATIENCE: u32 = 12;

/// A game and how well it meets the goal.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) game: Game,
    /// Under the first and the last rule set that is played.
    pub(super) outcomes: [Outcome; 2],
    /// 0 for a game that is of no use.
    pub(super) score: u128,
}

/// The best games of distinct scores, best first.
#[derive(Clone, Default)]
pub(super) struct Island {
    members: Vec<Candidate>,
    age: u32,
    improved_at: u32,
}

impl Island {
    /// A member, more likely a better one; `None` while there are none.
    pub(super) fn parent(&self, rng: &mut Rng) -> Option<&Game> {
        let among = rng.below(self.members.len()) + 1;
        self.members.get(rng.below(among)).map(|member| &member.game)
    }

    pub(super) fn holds(&self, score: u128) -> bool {
        self.members.iter().any(|member| member.score == score)
    }

    /// A child replaces a member of its own score. That keeps one family from filling the island,
    /// and lets games drift through changes that make no difference yet.
    pub(super) fn offer(&mut self, child: Candidate) {
        match self.members.binary_search_by(|member| child.score.cmp(&member.score)) {
            _ if child.score == 0 => {}
            Ok(place) => self.members[place] = child,
            Err(POPULATION..) => {}
            Err(place) => {
                self.members.insert(place, child);
                self.members.truncate(POPULATION);
                if place == 0 {
                    self.improved_at = self.age;
                }
            }
        }
    }

    pub(super) fn end_round(&mut self) {
        self.age += 1;
        if self.age - self.improved_at > PATIENCE.max(self.improved_at) {
            *self = Self::default();
        }
    }
}
