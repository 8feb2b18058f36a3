//! What does the share that ends depend on?

use std::collections::BTreeSet;

use super::MAX_NAMED_SETS;
use crate::engine::game::Rules;
use crate::report::figures;
use crate::report::group::{Group, MIN_GAMES};
use crate::report::output::{PageTable, cells, or_blank};
use crate::report::section::Section;
use crate::report::sets::MAX_DRAWN_SETS;
use crate::report::setting::Parameter;
use crate::report::slices::{Slice, spread_evenly};
use crate::report::table::Supply;
use crate::report::words::joined;

type Curve<'a> = Slice<'a, 1>;

pub fn section(all: &Group<'_>) -> Section {
    let intro = "Size, pieces, red and blue all change the outcome, so a curve or a map over some \
        of them holds the others still.";
    let mut section = Section::new("What does it depend on?", intro);
    let varying = all.filter(|row| row.board.is_none() && !row.supply.is_census()).varying();
    let curves = Parameter::ALL.map(|parameter| Slice::all(all, [parameter]));
    let told = Vec::from_iter(curves.iter().flat_map(|curves| best(curves, MAX_NAMED_SETS)));
    let tests = told.iter().map(|curve| curve.rule_sets().len()).sum();
    section.find(told.iter().filter_map(|curve| finding(curve, tests)));
    for (parameter, curves) in Parameter::ALL.into_iter().zip(&curves) {
        if curves.is_empty() && varying.contains(&parameter) {
            section.notes.push(format!(
                "The {} varies, but has no curve: that needs two of its values with {MIN_GAMES} \
                 games each, in one set and with all else equal. settings.csv has every count.",
                parameter.name()
            ));
        }
        let drawn = drawn(curves);
        section.figures.extend(figures::curves(&drawn, curves.len() - drawn.len()));
    }
    for first in Parameter::ALL {
        for second in Parameter::ALL.into_iter().filter(|&second| first < second) {
            let maps = Vec::from_iter(Slice::all(all, [first, second]).into_iter().filter(is_map));
            if let Some(best) = maps.iter().max_by_key(|map| map.merit()) {
                section.figures.extend(figures::maps(best, maps.len() - 1));
            }
        }
    }
    let sets = all.played().by_set();
    for census in sets.iter().filter(|set| set.has(Supply::EveryBoard)) {
        section.find([figures::usual_density(census)]);
        section.figures.extend(census.rows.iter().map(|row| figures::density_map(census, row)));
    }
    let boards = sets.iter().filter(|set| set.is_census() && set.only_board().is_some());
    let censuses = boards.flat_map(|set| set.split(|row| (row.pool, row.rules)));
    section.figures.extend(censuses.filter_map(figures::cell_map).take(2 * MAX_NAMED_SETS));
    section.tables.extend(shares_by_value(&sets));
    section
}

/// The best curve of each of the first sets. Those that run across sets count as one set's.
fn best<'s, 'a>(curves: &'s [Curve<'a>], sets: usize) -> Vec<&'s Curve<'a>> {
    let by_set = curves.chunk_by(|a, b| a.label == b.label).take(sets);
    by_set.filter_map(|curves| curves.iter().max_by_key(|curve| curve.merit())).collect()
}

/// As many curves as a plot can tell apart. Counted colours give many short ones, so each set
/// then shows its best.
fn drawn<'s, 'a>(curves: &'s [Curve<'a>]) -> Vec<&'s Curve<'a>> {
    let (best, are_too_many) = (best(curves, MAX_DRAWN_SETS), curves.len() > MAX_DRAWN_SETS);
    if curves.iter().any(Slice::is_over_counted_colour) || are_too_many && best.len() > 1 {
        return best;
    }
    let longest = curves.iter().map(Slice::places).max();
    let long = curves.iter().filter(|curve| !are_too_many || Some(2 * curve.places()) > longest);
    spread_evenly(long.collect(), MAX_DRAWN_SETS)
}

fn is_map(slice: &Slice<2>) -> bool {
    let [columns, rows] = [0, 1].map(|axis| slice.values(axis).len());
    // Counted colours may vary by chance, and a few such bands make no map.
    let is_chance =
        slice.is_over_counted_colour() && (!slice.varied[0].is_colour() || columns.min(rows) < 3);
    // Two sweeps that merely cross make none either.
    2 * slice.places() > columns * rows && !is_chance
}

fn finding(curve: &Curve<'_>, tests: usize) -> Option<String> {
    let told = |rules| Some(format!("under {rules} {}", course(curve, rules, tests)?));
    let courses = Vec::from_iter(curve.rule_sets().into_iter().filter_map(told)).join("; ");
    let boards = if curve.has_same_boards() { "on the same boards" } else { "" };
    let held = joined(&[curve.label, &curve.held.describe(), boards], ", ");
    let name = curve.varied[0].name();
    (!courses.is_empty()).then(|| format!("By {name} ({held}), the share that ends {courses}."))
}

/// Tells a curve by its two ends, and by any trough or peak. Each step that it tells is clear, and
/// is between points that differ in nothing else.
fn course(curve: &Curve<'_>, rules: Rules, tests: usize) -> Option<String> {
    let (places, points): (Vec<_>, Vec<_>) = curve.under(rules).unzip();
    let shares = Vec::from_iter(points.iter().map(|point| point.ending()));
    // Boards that are held still add no doubt to what is said of them.
    let has_same_boards = curve.has_same_boards();
    let tested = |at: usize| match has_same_boards {
        true => shares[at].over_games(points[at].is_census()),
        false => shares[at],
    };
    let is_fair = |a: usize, b: usize| curve.holds_the_rest(points[a], points[b]);
    let is_clear = |&[a, b]: &[usize; 2]| {
        is_fair(a, b) && tested(a).differs_among(tested(b), points.len(), tests)
    };
    let order = |&a: &usize, &b: &usize| shares[a].value().total_cmp(&shares[b].value());
    let turns = |[a, b, c]: &[usize; 3]| order(a, b) != order(b, c);

    let (lowest, highest) = ((0..points.len()).min_by(order)?, (0..points.len()).max_by(order)?);
    let (early, late, last) = (lowest.min(highest), lowest.max(highest), points.len() - 1);
    let routes: [&[usize]; 5] =
        [&[0, early, late, last], &[0, early, last], &[0, late, last], &[0, last], &[early, late]];
    let is_told =
        |route: &&[usize]| route.array_windows().all(turns) && route.array_windows().all(is_clear);
    let Some(route) = routes.into_iter().find(is_told) else {
        let why = tested(lowest).why_not_clear(tested(highest));
        // Counted colours vary by mere chance, and that they show nothing is no finding.
        return (!curve.is_over_counted_colour() && last > 0 && is_fair(lowest, highest)).then(
            || format!("lies between {} and {}, which {why}", shares[lowest], shares[highest]),
        );
    };
    let stop =
        |&at: &usize| format!("{} at {}", shares[at], curve.varied[0].describe(places[at][0]));
    let stops = Vec::from_iter(route.iter().map(stop));
    Some(format!("goes from {} to {}", stops[0], stops[1..].join(", then to ")))
}

/// The main table of a paper: a column for each value of the one parameter that varies in the sets.
fn shares_by_value(sets: &[Group<'_>]) -> Option<PageTable> {
    let varying = BTreeSet::from_iter(sets.iter().flat_map(Group::varying));
    let &parameter = varying.first().filter(|_| varying.len() == 1)?;
    let settings = sets.iter().flat_map(Group::settings);
    let values = BTreeSet::from_iter(settings.filter_map(|setting| setting.get(parameter)));
    let mut groups = Vec::from_iter(sets.iter().flat_map(Group::by_rules));
    groups.sort_by_key(|&(rules, _)| rules);
    let rows = groups.iter().map(|(rules, set)| {
        let points = set.by(|row| row.setting.chosen().get(parameter));
        let share = |&value| or_blank(points.get(&Some(value)).map(Group::ending));
        [cells![set.set().label, rules], values.iter().map(share).collect()].concat()
    });
    let headings = Vec::from_iter(values.iter().map(|&value| parameter.describe(value))).join(",");
    let caption =
        format!("The share that ends, by {}. settings.csv has the intervals.", parameter.name());
    let table = PageTable::new(&caption, &format!("Set,Rules,{headings}"), rows, "settings.csv");
    table.filter(|_| values.len() <= MAX_DRAWN_SETS)
}
