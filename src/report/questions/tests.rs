//! What reports claim about generated sets whose truth is known.

use super::comparisons::compare;
use super::parameters;
use crate::engine::game::{Rng, Rules};
use crate::report::counts::Counts;
use crate::report::group::Group;
use crate::report::setting::Setting;
use crate::report::table::{Origin, Row, Set, Supply, Table};

const REPORTS: u64 = 400;

/// A set for each mean, with a board for each number of games. A board's chance of ending lies
/// within `spread` of its set's mean, and changes by `slope` with each further piece.
fn families(seed: u64, means: &[f64], games: &[u64], spread: f64, slope: f64) -> Table {
    let (mut rng, mut table) = (Rng::new(&[seed]), Table::default());
    let mut uniform = || rng.next_u64() as f64 / u64::MAX as f64;
    for (set, mean) in means.iter().enumerate() {
        table.sets.push(Set { name: format!("set {set}"), label: format!("set {set}") });
        for (board, &games) in (set * games.len()..).zip(games) {
            let base = mean + spread * (uniform() - uniform());
            for (step, rules) in (0..3).flat_map(|step| Rules::BOTH.map(|rules| (step, rules))) {
                let chance = base + slope * step as f64;
                let ends = (0..games).filter(|_| uniform() < chance).count() as u64;
                let counts = Counts { games, ends, loops: games - ends, ..Counts::default() };
                let setting = Setting::counted(8, 4 + step, [0, 0]);
                let empty =
                    Row::new(Supply::Files, setting, rules, Origin { source: 0, index: None });
                table.rows.push(Row { set, board: Some(board), counts, ..empty });
            }
        }
    }
    table
}

#[test]
fn sets_drawn_alike_are_called_different_in_a_twentieth_of_reports_at_most() {
    let designs: [(f64, &[u64], f64); 5] = [
        (0.5, &[200; 5], 0.4),
        (0.5, &[200; 2], 0.4),
        (0.5, &[1000, 30, 30, 30, 30, 30], 0.4),
        (0.02, &[200; 5], 0.02),
        (0.3, &[500], 0.0),
    ];
    for (mean, games, spread) in designs {
        let raises_alarm = |&seed: &u64| {
            let table = families(seed, &[mean; 3], games, spread, 0.0);
            compare(&Group::all(&table)).iter().any(|pair| !pair.verdict().starts_with("cannot"))
        };
        let alarms = (0..REPORTS).filter(raises_alarm).count() as u64;
        assert!(alarms <= REPORTS / 20, "{alarms} alarms for {games:?}");
    }
}

#[test]
fn sets_that_differ_plainly_are_told_apart_and_none_the_wrong_way() {
    for seed in 0..50 {
        let table = families(seed, &[0.2, 0.7, 0.75], &[200; 5], 0.1, 0.0);
        for pair in compare(&Group::all(&table)) {
            let is_plain = pair.sets[1].name == "set 0";
            assert!(pair.winner() == Some(0) || !is_plain && pair.winner().is_none(), "{seed}");
        }
    }
}

#[test]
fn a_curve_is_told_only_in_the_direction_that_it_has() {
    let changes = |seed, slope| {
        let table = families(seed, &[0.4], &[100; 5], 0.2, slope);
        let text = parameters::section(&Group::all(&table)).findings.remove(0).text;
        let share = |text: &str| text.split('%').next().unwrap().parse::<f64>().unwrap();
        let legs = text.split("goes from ").skip(1).map(|leg| leg.split_once(" to ").unwrap());
        Vec::from_iter(legs.map(|(from, to)| share(to) - share(from)))
    };
    let alarms = (0..1000).filter(|&seed| !changes(seed, 0.0).is_empty()).count();
    assert!(alarms <= 50, "{alarms}");
    for seed in 0..30 {
        assert!(matches!(changes(seed, 0.12)[..], [a, b] if a.min(b) > 0.0), "{seed}");
        assert!(changes(seed, -0.03).iter().all(|&change| change < 0.0), "{seed}");
    }
}
