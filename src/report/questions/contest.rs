//! Sets compared two by two: whole, and at each setting that several of them have.
//!
//! Each pair is asked two questions. Whether they differ on these boards is a matter of counts.
//! Whether other boards like them would differ too depends on the boards' own shares.

use crate::report::setting::Setting;
use crate::report::stats::{Basis, BoardShares, Estimate, FALSE_ALARMS, holm};
use crate::report::subset::{MAX_DRAWN_SETS, MIN_GAMES, Subset};
use crate::report::table::TableRow;

/// The places of the two questions in a pair's verdicts.
const ON_THESE_BOARDS: usize = 0;
const ON_OTHER_BOARDS: usize = 1;

/// Two sets or more under one rule set.
pub(super) struct Contest<'a> {
    /// The place of their games in [`Subset::by_kind`].
    pub kind: usize,
    /// `None` for the whole sets.
    pub setting: Option<Setting>,
    /// Whether these are the whole sets, and there are contests at their settings too.
    pub is_compared_by_setting: bool,
    pub sides: Vec<Side<'a>>,
    /// The sides with the highest share and with the next.
    pub leaders: [usize; 2],
    /// Every pair, or if there are many sides, each with the leader.
    pub pairs: Vec<Pair>,
}

pub(super) struct Side<'a> {
    pub games: Subset<'a>,
    pub ends: Estimate,
    boards: BoardShares,
    /// Its games at each setting, if the sets are compared by setting too.
    mix: Vec<(Setting, u64)>,
}

pub(super) struct Pair {
    /// A side, and the earlier or the leading one that it is compared with.
    pub sides: [usize; 2],
    /// On these boards, and on other boards like them.
    pub verdicts: [Conclusion; 2],
    p_values: [f64; 2],
    least_p_values: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Conclusion {
    /// The side with this place in the contest clearly ends more often.
    Higher(usize),
    /// Why neither does.
    Unclear(&'static str),
}

impl<'a> Contest<'a> {
    pub fn all(all: &Subset<'a>) -> Vec<Self> {
        let mut contests = Vec::new();
        for (kind, games) in all.by_kind().iter().enumerate() {
            // A parameter that is fixed in each set is part of what the sets are.
            let varying = games.varying_within_sets();
            let setting = |row: &TableRow| row.setting.chosen().only(&varying);
            for games in games.by_rules().values() {
                let before = contests.len();
                for (setting, games) in games.by(setting).iter().filter(|_| !varying.is_empty()) {
                    let mut sets = games.by_set();
                    sets.retain(|set| set.counts().games >= MIN_GAMES);
                    contests.extend(Self::new(kind, Some(*setting), sets, None));
                }
                let mix = (contests.len() > before).then_some(&setting as &dyn Fn(&TableRow) -> _);
                contests.extend(Self::new(kind, None, games.by_set(), mix));
            }
        }
        let (mut by_setting, mut whole): (Vec<_>, Vec<_>) =
            contests.iter_mut().partition(|contest| contest.setting.is_some());
        for question in [ON_THESE_BOARDS, ON_OTHER_BOARDS] {
            // Comparisons of whole sets and comparisons at single settings each get half of the risk,
            // so that many settings do not weaken the former. If no setting has enough boards ever
            // to be clear, the whole sets get all of it (Tarone's method).
            let (tests, half) = (count_tests(&by_setting) as f64, FALSE_ALARMS / 2.0);
            let could_stand = |pair: &Pair| pair.least_p_values[question] * tests <= half;
            let shares_risk = by_setting.iter().flat_map(|it| &it.pairs).any(could_stand);
            settle(&mut by_setting, question, half);
            settle(&mut whole, question, if shares_risk { half } else { FALSE_ALARMS });
        }
        contests
    }

    fn new(
        kind: usize,
        setting: Option<Setting>,
        sets: Vec<Subset<'a>>,
        mix: Option<&dyn Fn(&TableRow) -> Setting>,
    ) -> Option<Self> {
        let sides = Vec::from_iter(sets.get(1).and(Some(&sets))?.iter().map(|games| {
            let parts = mix.map(|setting| games.by(setting)).into_iter().flatten();
            let mix = parts.map(|(setting, games)| (setting, games.counts().games)).collect();
            Side { games: games.clone(), ends: games.ending(), boards: games.board_shares(), mix }
        }));
        let mut order = Vec::from_iter(0..sides.len());
        order.sort_by(|&a, &b| sides[b].ends.fraction.compare(sides[a].ends.fraction));
        let places = 0..sides.len();
        let pairs: Vec<[usize; 2]> = if sides.len() <= MAX_DRAWN_SETS {
            places.flat_map(|base| (base + 1..sides.len()).map(move |it| [it, base])).collect()
        } else {
            places.filter(|&it| it != order[0]).map(|it| [it, order[0]]).collect()
        };
        let pairs = pairs.into_iter().map(|pair| Pair::new(pair, &sides)).collect();
        Some(Self {
            kind,
            setting,
            is_compared_by_setting: mix.is_some(),
            leaders: [order[0], order[1]],
            sides,
            pairs,
        })
    }

    /// Whether the leader clearly ends more often than every other set, for each of the questions.
    pub fn leader_verdicts(&self) -> [Conclusion; 2] {
        let won = Conclusion::Higher(self.leaders[0]);
        let own = self.pairs.iter().filter(|pair| pair.sides.contains(&self.leaders[0]));
        [0, 1].map(|at| own.clone().map(|it| it.verdicts[at]).find(|&it| it != won).unwrap_or(won))
    }

    /// Whether the whole sets can be set side by side: a set that has more of its games at an easy
    /// setting can lead on the whole, and trail at every setting.
    pub fn has_equal_mixes(&self) -> bool {
        self.sides.iter().all(|side| side.has_mix_of(&self.sides[0]))
    }
}

impl Side<'_> {
    fn has_mix_of(&self, other: &Self) -> bool {
        let scaled = |of: &Self, by: &Self| -> Vec<_> {
            let total = u128::from(by.ends.fraction.total);
            of.mix.iter().map(|&(setting, games)| (setting, u128::from(games) * total)).collect()
        };
        scaled(self, other) == scaled(other, self)
    }
}

impl Pair {
    /// Works out the p-values, and why the pair is unclear if they do not stand.
    fn new(places: [usize; 2], sides: &[Side<'_>]) -> Self {
        let [higher, lower] = Self::in_order(places, sides).map(|place| &sides[place]);
        let (ours, theirs) = (higher.ends.fraction, lower.ends.fraction);
        let is_lone = higher.boards.is_lone() && lower.boards.is_lone();
        let is_fair = higher.has_mix_of(lower);
        let on_these = if is_fair { higher.ends.p_value_above(lower.ends) } else { 1.0 };
        let on_others = match !is_lone && on_these < FALSE_ALARMS {
            true => on_these.max(higher.boards.p_value_above(&lower.boards)),
            false => on_these,
        };
        let is_open = theirs.undecided > 0 && theirs.at_most().compare(ours).is_ge();
        let reasons = match higher.ends.basis {
            _ if !is_fair => ["compared by setting"; 2],
            _ if is_open => ["too many games undecided to tell"; 2],
            Basis::Exact | Basis::Boards => ["exactly alike", "too few boards to tell"],
            Basis::Games if is_lone => ["too few games to tell"; 2],
            Basis::Games => ["too few games to tell", "too few boards to tell"],
        };
        Self {
            sides: places,
            verdicts: reasons.map(Conclusion::Unclear),
            p_values: [on_these, on_others],
            least_p_values: [0.0, higher.boards.least_p_value(&lower.boards)],
        }
    }

    /// The side with the higher share first.
    fn in_order([a, b]: [usize; 2], sides: &[Side<'_>]) -> [usize; 2] {
        if sides[a].ends.fraction.compare(sides[b].ends.fraction).is_ge() { [a, b] } else { [b, a] }
    }
}

/// A leader is picked for its share, so every pair counts as a test, even if it was not compared.
fn count_tests(family: &[&mut Contest<'_>]) -> usize {
    family.iter().map(|it| it.sides.len() * (it.sides.len() - 1) / 2).sum()
}

/// Gives a verdict to each test of a family that stands.
fn settle(family: &mut [&mut Contest<'_>], question: usize, level: f64) {
    let p_values = family.iter().flat_map(|it| &it.pairs).map(|pair| pair.p_values[question]);
    let limit = holm(p_values.collect(), count_tests(family), level);
    for Contest { pairs, sides, .. } in family.iter_mut().map(|contest| &mut **contest) {
        for pair in pairs.iter_mut().filter(|pair| pair.p_values[question] < limit) {
            pair.verdicts[question] = Conclusion::Higher(Pair::in_order(pair.sides, sides)[0]);
        }
    }
}
