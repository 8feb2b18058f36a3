//! What does the share that ends depend on?

use std::collections::BTreeSet;

use ahash::AHashSet;

use crate::engine::game::Rules;
use crate::report::output::{MAX_LISTED, PageTable, cells, or_blank};
use crate::report::section::Section;
use crate::report::setting::Parameter;
use crate::report::slices::{Slice, spread_evenly};
use crate::report::stats::FALSE_ALARMS;
use crate::report::subset::{MAX_DRAWN_SETS, MIN_GAMES, Subset};
use crate::report::table::Supply;
use crate::report::words::{fixed, joined};
use crate::report::{figures, findings};

/// A page maps the cells of this many censuses.
const MAX_CELL_MAPS: usize = 8;

type Curve<'a> = Slice<'a, 1>;

pub fn section(all: &Subset<'_>) -> Section {
    let intro = "Size, pieces, red and blue all change the outcome, so a curve or a map over some \
        of them holds the others still.";
    let mut section = Section::new("What does it depend on?", intro);
    let varying = all.filter(|row| row.board.is_none() && !row.supply.is_census()).varying();
    let curves = Parameter::ALL.map(|parameter| Slice::all(all, [parameter]));
    ranges(&mut section, curves.iter().flat_map(|curves| best(curves)));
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
    for (kind, census) in all.by_kind().iter().enumerate() {
        if census.has(Supply::EveryBoard) {
            densities(&mut section, census, kind);
        }
    }
    let sets = all.played().by_set();
    let boards = sets.iter().filter(|set| set.is_census() && set.only_board().is_some());
    let censuses = boards.flat_map(|set| set.split(|row| (row.pool, row.rules)));
    section.figures.extend(censuses.filter_map(figures::cell_map).take(MAX_CELL_MAPS));
    section.tables.extend(shares_by_value(&all.played()));
    section
}

/// The best curve of each set. Those that run across sets count as one set's.
fn best<'s, 'a>(curves: &'s [Curve<'a>]) -> Vec<&'s Curve<'a>> {
    let by_set = curves.chunk_by(|a, b| a.label == b.label);
    by_set.filter_map(|curves| curves.iter().max_by_key(|curve| curve.merit())).collect()
}

/// As many curves as a plot can tell apart. Counted colours give many short ones, so each set
/// then shows its best.
fn drawn<'s, 'a>(curves: &'s [Curve<'a>]) -> Vec<&'s Curve<'a>> {
    let (best, are_too_many) = (best(curves), curves.len() > MAX_DRAWN_SETS);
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

/// A table of the lowest and the highest point of each curve over a parameter that someone chose.
fn ranges<'s, 'a: 's>(section: &mut Section, curves: impl Iterator<Item = &'s Curve<'a>>) {
    let mut ranges = Vec::new();
    for curve in curves.filter(|curve| !curve.is_over_counted_colour()) {
        for rules in curve.rule_sets() {
            let mut points = Vec::from_iter(curve.under(rules));
            points.sort_by(|a, b| a.1.ends().compare(b.1.ends()));
            if let [lowest, .., highest] = points[..] {
                ranges.push((
                    curve,
                    rules,
                    [lowest, highest],
                    points.len() * (points.len() - 1) / 2,
                ));
            }
        }
    }
    // The two points are picked for differing, so every pair counts as a test (Bonferroni).
    let tests: usize = ranges.iter().map(|(.., pairs)| pairs).sum();
    let (mut rows, mut widest) = (Vec::new(), [(0.0, None); 2]);
    for (curve, rules, [(low_at, lowest), (high_at, highest)], _) in ranges {
        let is_clear = p_value(highest, lowest) * (tests as f64) < FALSE_ALARMS;
        let [lowest, highest] = [lowest, highest].map(Subset::ending);
        let width = highest.value() - lowest.value();
        if is_clear && rows.len() < MAX_LISTED && width > widest[rules as usize].0 {
            widest[rules as usize] = (width, Some(rows.len()));
        }
        let ([of], games) = (curve.varied, joined(&[curve.label, &curve.held.describe()], ", "));
        let [low_at, high_at] = [low_at, high_at].map(|[value]| of.describe(value));
        let verdict = if is_clear { "clear" } else { "not clear" };
        rows.push(cells![of.name(), games, rules, lowest, low_at, highest, high_at, verdict]);
    }
    let caption = "The lowest and the highest share that ends along one curve for each parameter, \
        and whether they clearly differ.";
    let columns = "Parameter,Games,Rules,Lowest,Lowest with,Highest,Highest with,Difference";
    section.tables.extend(PageTable::new(caption, columns, rows, "settings.csv"));
    widest.iter().flat_map(|it| it.1).for_each(|row| _ = section.quote(row, findings::RANGE, 0));
}

/// Points on the same boards are tested by their counts. On different boards, the boards' own
/// shares must agree, or the difference may be that of the boards and not of the parameter.
fn p_value(higher: &Subset<'_>, lower: &Subset<'_>) -> f64 {
    let on_counts = higher.ending().p_value_above(lower.ending());
    let boards = |point: &Subset<'_>| AHashSet::from_iter(point.rows.iter().map(|row| row.board));
    let [ours, theirs] = [higher, lower].map(Subset::board_shares);
    let has_same_boards = higher.is_of_given_boards() && boards(higher) == boards(lower);
    match has_same_boards || ours.is_lone() && theirs.is_lone() {
        true => on_counts,
        false => on_counts.max(ours.p_value_above(&theirs)),
    }
}

/// What a census of every board means for the boards that a sweep draws.
fn densities(section: &mut Section, census: &Subset<'_>, kind: usize) {
    let by_rules = census.by_rules();
    let row = |(rules, games): (&Rules, &Subset<'_>)| {
        let usual = figures::chance_of_ending(games.rows[0], 0.2, 0.1);
        cells![rules, games.ending(), fixed(100.0 * usual, 2) + "%"]
    };
    let caption = format!(
        "The exact share of the games of {} that end. Counting each board once makes a third of \
         all cells blue, which is far more than a sweep draws by default.",
        census.describe()
    );
    let columns = "Rules,With every board once,With 20% red and 10% blue";
    section.tables.extend(PageTable::new(&caption, columns, by_rules.iter().map(row), ""));
    (0..by_rules.len()).for_each(|row| _ = section.quote(row, findings::USUAL_DENSITY, kind));
    section.figures.extend(by_rules.values().map(|it| figures::density_map(census, it.rows[0])));
}

/// The main table of a paper: a column for each value of the one parameter that varies in the sets.
fn shares_by_value(games: &Subset<'_>) -> Option<PageTable> {
    let [parameter] = games.varying_within_sets()[..] else { return None };
    let settings = games.settings().into_iter();
    let values = BTreeSet::from_iter(settings.filter_map(|setting| setting.get(parameter)));
    let sets = Vec::from_iter(games.by_rules().values().flat_map(Subset::by_set));
    let rows = sets.iter().map(|set| {
        let points = set.by(|row| row.setting.chosen().get(parameter));
        let share = |&value| or_blank(points.get(&Some(value)).map(Subset::ending));
        [cells![set.set().label, set.rules()], values.iter().map(share).collect()].concat()
    });
    let headings = Vec::from_iter(values.iter().map(|&value| parameter.describe(value))).join(",");
    let caption =
        format!("The share that ends, by {}. settings.csv has the intervals.", parameter.name());
    let table = PageTable::new(&caption, &format!("Set,Rules,{headings}"), rows, "settings.csv");
    table.filter(|_| values.len() <= MAX_DRAWN_SETS)
}
