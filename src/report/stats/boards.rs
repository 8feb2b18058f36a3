//! What some boards say about other boards like them.
//!
//! Boards' shares are few and skewed, and late endings come from rare boards, so nothing here
//! assumes a distribution.
//!
//! The permutation test pools the boards of both sets into a *deck*, and splits them anew at random,
//! which is a *deal*. The smaller set is the *hand*. A deal is a *hit* if its sets are at least as
//! far apart as the real ones.

use statrs::function::beta::beta_reg;

use super::fraction::Fraction;
use crate::engine::game::Rng;

/// The permutation test tries every deal if there are no more than this, and otherwise this many.
const MAX_DEALS: u64 = 9999;
/// It draws no more boards than this in all its deals, which takes under a second.
const MAX_DRAWS: u64 = 100_000_000;
/// Random dealing stops once so many deals are as extreme as the real one (Besag and Clifford).
const ENOUGH_HITS: u64 = 100;

/// The games that end in one set, board by board.
pub struct BoardShares {
    /// The boards that have several games.
    pub boards: Vec<Fraction>,
    /// The games that have a board to themselves, whose own share is therefore 0 or 1.
    pub lone_games: Fraction,
}

/// The shares of the boards of two sets together. Lone games can be billions, so they are counted.
struct Deck {
    shares: Vec<f64>,
    ones: u64,
    size: u64,
}

impl BoardShares {
    /// `all` has the games of the boards, and the lone ones.
    pub fn new(boards: Vec<Fraction>, all: Fraction) -> Self {
        let rest = |of: fn(&Fraction) -> u64| of(&all) - boards.iter().map(of).sum::<u64>();
        let (count, total) = (rest(|it| it.count), rest(|it| it.total));
        Self { lone_games: Fraction { count, total, undecided: rest(|it| it.undecided) }, boards }
    }

    pub fn len(&self) -> u64 {
        self.boards.len() as u64 + self.lone_games.total
    }

    /// Whether each game has a board of its own, so that the games are the sample of boards.
    pub fn is_lone(&self) -> bool {
        self.boards.is_empty()
    }

    /// The least p-value that so many boards could give, whatever their shares.
    pub fn least_p_value(&self, other: &Self) -> f64 {
        let deals = count_deals(self.len() + other.len(), self.len().min(other.len()));
        // Sets of one size are as far apart when they swap all their boards.
        deals.map_or(0.0, |deals| if self.len() == other.len() { 2.0 } else { 1.0 } / deals as f64)
    }

    /// The permutation test: how often dealing the boards of both sets anew leaves their mean
    /// shares as far apart as they are. It is 1 unless this set has the higher mean. Undecided
    /// games count against the difference.
    pub fn p_value_above(&self, lower: &Self) -> f64 {
        let ours = Vec::from_iter(self.boards.iter().map(|board| board.value()));
        let theirs = lower.boards.iter().map(|board| board.at_most().value());
        let our_sum = ours.iter().sum::<f64>() + self.lone_games.count as f64;
        let mut deck = Deck {
            shares: ours.into_iter().chain(theirs).collect(),
            ones: self.lone_games.count + lower.lone_games.at_most().count,
            size: self.len() + lower.len(),
        };
        // The order of the sets and of their boards must not change the deals.
        deck.shares.sort_by(f64::total_cmp);
        // Each set's sum is equally far from what it would be on average, so the smaller is dealt.
        let gap = (our_sum - deck.mean() * self.len() as f64) * (1.0 - 1e-9);
        if gap > 1e-12 { deck.chance_of_gap(self.len().min(lower.len()), gap) } else { 1.0 }
    }
}

impl Deck {
    fn mean(&self) -> f64 {
        (self.shares.iter().sum::<f64>() + self.ones as f64) / self.size as f64
    }

    /// The chance that the sum of a random hand is at least `gap` from its mean.
    fn chance_of_gap(mut self, hand: u64, gap: f64) -> f64 {
        let mean = self.mean();
        let is_hit = |sum: f64| (sum - mean * hand as f64).abs() >= gap;
        if let Some(hands) = count_deals(self.size, hand) {
            self.shares.extend((0..self.ones).map(|_| 1.0));
            self.shares.resize(self.size as usize, 0.0);
            return count_hits(&self.shares, hand, 0.0, &is_hit) as f64 / hands as f64;
        }
        // Bernstein's inequality bounds the chance, also below what random deals can measure.
        let squares = self.shares.iter().map(|share| share * share).sum::<f64>() + self.ones as f64;
        let variance = hand as f64 * (squares / self.size as f64 - mean * mean).max(0.0);
        let bound = 2.0 * (-gap * gap / (2.0 * (variance + gap / 3.0))).exp();
        let (mut rng, mut hits) = (Rng::new(&[0]), 0);
        let deals = MAX_DEALS.min(MAX_DRAWS / hand);
        if bound * (deals as f64) < 1.0 {
            return bound.min(1.0);
        }
        for dealt in 1..=deals {
            hits += u64::from(is_hit(self.deal(hand, &mut rng)));
            if hits == ENOUGH_HITS {
                return bound.min(hits as f64 / dealt as f64);
            }
        }
        // The real deal counts as one more.
        bound.min((hits + 1) as f64 / (deals + 1) as f64)
    }

    /// The sum of a hand that is drawn without replacement.
    fn deal(&mut self, hand: u64, rng: &mut Rng) -> f64 {
        let (mut shares, mut ones, mut sum) = (self.shares.len(), self.ones as usize, 0.0);
        for taken in 0..hand {
            let pick = rng.below((self.size - taken) as usize);
            if pick < shares {
                shares -= 1;
                self.shares.swap(pick, shares);
                sum += self.shares[shares];
            } else if pick < shares + ones {
                ones -= 1;
                sum += 1.0;
            }
        }
        sum
    }
}

/// The ways to take a hand from so many boards, or `None` if there are too many to try.
fn count_deals(boards: u64, hand: u64) -> Option<u64> {
    (0..hand).try_fold(1_u64, |ways, taken| {
        Some(ways.saturating_mul(boards - taken) / (taken + 1)).filter(|&ways| ways <= MAX_DEALS)
    })
}

/// How many ways to add `more` of the shares to `sum` make a hit.
fn count_hits(shares: &[f64], more: u64, sum: f64, is_hit: &dyn Fn(f64) -> bool) -> u64 {
    if more == 0 {
        return is_hit(sum).into();
    }
    let taking = |at: usize| count_hits(&shares[at + 1..], more - 1, sum + shares[at], is_hit);
    (0..shares.len()).map(taking).sum()
}

/// A 95% interval for the mean of values from 0 to 1 that were drawn at random.
///
/// It is Gaffke's, with a beta curve fitted to its moments. Each end allows for one unseen board
/// at that extreme. With values of only 0 and 1 it is Clopper and Pearson's.
pub(super) fn interval_of_mean(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    [(0.0, 0.025), (1.0, 0.975)].map(|(unseen, quantile)| {
        let points = values.clone().chain([unseen]);
        let count = points.clone().count() as f64;
        let mean = points.clone().sum::<f64>() / count;
        let variance = points.map(|it| (it - mean).powi(2)).sum::<f64>() / count / (count + 1.0);
        if variance < 1e-30 {
            return mean;
        }
        let weight = mean * (1.0 - mean) / variance - 1.0;
        // Bisection holds for the extreme shapes that rare endings give. It stops at 10^-15.
        let mut bounds = [0.0_f64, 1.0];
        for _ in 0..50 {
            let middle = bounds[0].midpoint(bounds[1]);
            let is_past = beta_reg(mean * weight, (1.0 - mean) * weight, middle) > quantile;
            bounds[usize::from(is_past)] = middle;
        }
        bounds[unseen as usize]
    })
}
