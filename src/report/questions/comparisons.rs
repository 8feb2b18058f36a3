//! Sets compared two by two: whole, and at each setting that they share.

use crate::engine::game::Rules;
use crate::report::counts::Measure;
use crate::report::group::{Group, MIN_GAMES};
use crate::report::sets::MAX_DRAWN_SETS;
use crate::report::setting::{Parameter, Setting};
use crate::report::stats::{Estimate, FALSE_ALARMS, holm};
use crate::report::table::Set;
use crate::report::words::listed;

/// Two sets under one rule set.
pub(super) struct Comparison<'a> {
    /// The place of their games in [`Group::by_kind`].
    pub kind: usize,
    /// A set, and the earlier one that it is compared with.
    pub sets: [&'a Set; 2],
    pub rules: Rules,
    pub whole: Test,
    pub ends_late: [Estimate; 2],
    is_pooled: bool,
    pub by_setting: Vec<(Setting, Test)>,
}

pub(super) struct Test {
    /// The shares that end.
    pub shares: [Estimate; 2],
    /// Whether they differ by more than chance, allowing for all the tests of the report.
    pub is_clear: bool,
}

/// One set under one rule set, with what every comparison needs of it.
struct Side<'a> {
    games: Group<'a>,
    ends: Estimate,
    ends_late: Estimate,
    varying: Vec<Parameter>,
}

/// Every pair of sets of a kind, or if there are many, each against the first.
pub(super) fn compare<'a>(all: &Group<'a>) -> Vec<Comparison<'a>> {
    let mut found = Vec::new();
    for (kind, games) in all.by_kind().iter().enumerate() {
        let is_every_pair = games.by_set().len() <= MAX_DRAWN_SETS;
        let sides = Vec::from_iter(games.by_set_and_rules().into_iter().map(|games| {
            let ends_late = games.share(Measure::EndsLate).expect("it has games");
            Side { ends: games.ending(), ends_late, varying: games.varying(), games }
        }));
        let is_base =
            |side: &Side<'_>| is_every_pair || side.games.set().name == sides[0].games.set().name;
        for (place, base) in sides.iter().enumerate().filter(|(_, side)| is_base(side)) {
            let others = sides[place + 1..].iter();
            let others = others.filter(|it| it.games.rows[0].rules == base.games.rows[0].rules);
            found.extend(others.map(|other| Comparison::new(kind, [other, base], is_every_pair)));
        }
    }
    found.sort_by_key(|pair| (pair.kind, pair.rules));
    // The two families of tests share the risk, so that many settings do not blunt the main one.
    let families = if found.iter().all(|pair| pair.by_setting.is_empty()) { 1.0 } else { 2.0 };
    let settle = |tests: Vec<&mut Test>| {
        let p_values = Vec::from_iter(tests.iter().map(|it| it.shares[0].p_value(it.shares[1])));
        let verdicts = holm(&p_values, FALSE_ALARMS / families);
        tests.into_iter().zip(verdicts).for_each(|(test, is_clear)| test.is_clear = is_clear);
    };
    settle(found.iter_mut().map(|pair| &mut pair.whole).collect());
    settle(found.iter_mut().flat_map(|pair| &mut pair.by_setting).map(|(_, test)| test).collect());
    found
}

impl<'a> Comparison<'a> {
    fn new(kind: usize, sides: [&Side<'a>; 2], is_by_setting: bool) -> Self {
        // A parameter that is fixed in each set is part of what the sets are.
        let varying = sides.map(|side| side.varying.as_slice()).concat();
        let mut by_setting = Vec::new();
        if is_by_setting && !varying.is_empty() {
            let [ours, theirs] =
                sides.map(|it| it.games.by(|row| row.setting.chosen().only(&varying)));
            for (setting, own) in ours {
                let Some(other) = theirs.get(&setting) else { continue };
                let shares = [own.ending(), other.ending()];
                if shares.iter().all(|share| share.fraction.total >= MIN_GAMES) {
                    by_setting.push((setting, Test { shares, is_clear: false }));
                }
            }
        }
        Self {
            kind,
            sets: sides.map(|side| side.games.set()),
            rules: sides[0].games.rows[0].rules,
            whole: Test { shares: sides.map(|side| side.ends), is_clear: false },
            ends_late: sides.map(|side| side.ends_late),
            is_pooled: !varying.is_empty(),
            by_setting,
        }
    }

    /// The set that clearly ends more often on the whole, unless the other does at some setting.
    pub fn winner(&self) -> Option<usize> {
        self.whole.winner().filter(|&side| self.settings_won(1 - side).is_none())
    }

    /// Where one of the sets clearly ends more often, in words.
    fn settings_won(&self, side: usize) -> Option<String> {
        let won = self.by_setting.iter().filter(|(_, test)| test.winner() == Some(side));
        let told =
            won.clone().map(|(at, test)| format!("{} ({})", at.describe(), test.figures(side)));
        match (won.count(), self.by_setting.len()) {
            (0, _) => None,
            (..=3, _) => Some(format!("with {}", listed(told))),
            (count, all) => Some(format!("at {count} of the {all} settings that they share")),
        }
    }

    /// The verdict on the first set, for a table.
    pub fn verdict(&self) -> String {
        match (self.winner(), self.settings_won(0).or(self.settings_won(1))) {
            (None, Some(_)) => "depends on the setting".into(),
            _ => self.whole.verdict(),
        }
    }

    pub fn sentence(&self) -> String {
        let side = self.winner().unwrap_or(usize::from(self.settings_won(0).is_none()));
        let [ours, theirs] = [side, 1 - side].map(|side| &self.sets[side].label);
        let pooled = if self.is_pooled { ", pooled over settings" } else { "" };
        let whole = format!("({}{pooled})", self.whole.figures(side));
        let beats = format!("{ours} ends more often than {theirs}");
        let text = match (self.winner(), self.settings_won(side), self.settings_won(1 - side)) {
            (Some(_), None, _) => format!("{beats} {whole}"),
            (Some(_), Some(won), _) => format!("{beats} {whole}, and clearly so {won}"),
            (None, Some(won), Some(lost)) => format!("{beats} {won}, but {theirs} does {lost}"),
            (None, Some(won), None) => format!("{beats} {won}, but not clearly on the whole"),
            (None, None, _) => format!("{ours} and {theirs} {} {whole}", self.whole.verdict()),
        };
        format!("Under {}, {text}.", self.rules)
    }
}

impl Test {
    fn winner(&self) -> Option<usize> {
        self.is_clear.then(|| usize::from(self.shares[1].value() > self.shares[0].value()))
    }

    pub fn verdict(&self) -> String {
        match self.winner() {
            Some(0) => "ends more often".into(),
            Some(_) => "ends less often".into(),
            None => self.shares[0].why_not_clear(self.shares[1]),
        }
    }

    /// `16.5% to 13.9%`, with one side first.
    fn figures(&self, side: usize) -> String {
        format!("{} to {}", self.shares[side], self.shares[1 - side])
    }
}
