//! Which set ends most often, and is the difference real?

use super::MAX_NAMED_SETS;
use super::comparisons::{Comparison, compare};
use crate::engine::game::Rules;
use crate::formats::text::{counted, grouped};
use crate::report::columns;
use crate::report::counts::{Counts, Measure};
use crate::report::figures::{self, Panel};
use crate::report::group::{Group, MIN_GAMES};
use crate::report::output::{Csv, PageTable, cells, decimal, or_blank, setting_cells};
use crate::report::section::Section;
use crate::report::stats::{Basis, Difference, Estimate};
use crate::report::table::Supply;
use crate::report::words::sentences;

pub const FROM_FILES: &str = "An interval assumes that the games were drawn at random. Those read \
    from files may have been picked, and then only the counts hold.";
const OVER_BOARDS: &str = "Where games share boards, the board is the unit: the interval takes \
    the boards to be drawn at random from their family.";

pub fn section(all: &Group<'_>) -> Section {
    let pairs = compare(all);
    let title =
        if pairs.is_empty() { "How often do games end?" } else { "Which set ends most often?" };
    let mut section = Section::new(title, "");
    for (number, kind) in all.by_kind().iter().enumerate() {
        let sets = kind.by_set();
        for (rules, group) in kind.by_rules() {
            let own =
                Vec::from_iter(pairs.iter().filter(|it| (it.kind, it.rules) == (number, rules)));
            match own.len() {
                0 => section.find(group.by_set().iter().take(MAX_NAMED_SETS).map(one_set)),
                1 => {}
                _ => section.find([leader(&group, &own)]),
            }
            section
                .find(own.iter().filter(|_| sets.len() <= MAX_NAMED_SETS).map(|it| it.sentence()));
        }
        if sets.len() > 1 || kind.is_of_given_boards() && kind.only_board().is_none() {
            section.figures.extend(Panel::all(kind).iter().map(figures::set_shares));
        }
    }
    gaps(&mut section, all);
    section.tables.extend(outcomes(all));
    differences(&mut section, &pairs);
    paired(&mut section, all);
    section
}

fn one_set(set: &Group<'_>) -> String {
    let (counts, ends, about) = (set.counts(), set.ending(), set.describe());
    let (games, loops) = (counted(counts.games, "game"), or_blank(set.share(Measure::Loops)));
    let text = match range_of_settings(set) {
        Some(range) => range,
        None if ends.basis == Basis::Exact => {
            let count = grouped(counts.ends);
            format!("exactly {count} of the {games} of {about} end ({ends}); the others loop")
        }
        None => {
            let about = if about.is_empty() { about } else { format!(" ({about})") };
            format!("{ends} ({}) of {games} end and {loops} loop for ever{about}", ends.span())
        }
    };
    let name =
        if set.table.sets.len() > 1 { format!(" in {}", set.set().label) } else { "".into() };
    format!("Under {}{name}, {text}.", set.rows[0].rules)
}

/// A figure that pools settings describes only their mix, so their extremes are told instead.
fn range_of_settings(set: &Group<'_>) -> Option<String> {
    let settings = set.by(|row| row.setting.chosen()).into_iter();
    let mut shares =
        Vec::from_iter(settings.map(|(setting, at)| (setting.describe(), at.ending())));
    shares.retain(|(_, share)| share.fraction.total >= MIN_GAMES);
    shares.sort_by(|a, b| a.1.value().total_cmp(&b.1.value()));
    let [(low_at, lowest), .., (high_at, highest)] = shares.as_slice() else { return None };
    let range =
        format!("the share that ends runs from {lowest} ({low_at}) to {highest} ({high_at})");
    lowest.differs_among(*highest, shares.len(), 2).then_some(range)
}

/// Names the set with the highest share, and says whether it clearly beats all the others.
fn leader(games: &Group<'_>, pairs: &[&Comparison<'_>]) -> String {
    let mut sets = Vec::from_iter(games.by_set().into_iter().map(|set| (set.ending(), set)));
    sets.sort_by(|a, b| b.0.value().total_cmp(&a.0.value()));
    let ((share, top), rules, count) = (&sets[0], pairs[0].rules, grouped(sets.len()));
    let winners = pairs.iter().filter_map(|pair| Some(pair.sets[pair.winner()?]));
    let beaten = winners.filter(|winner| winner.name == top.set().name).count();
    let pooled = if top.varying().is_empty() { "" } else { ", pooled over settings" };
    let top = format!("{} ({share}{pooled})", top.set().label);
    match sets.len() - 1 - beaten {
        0 => format!("Under {rules}, {top} ends most often of the {count} sets."),
        close => format!(
            "Under {rules}, none of the {count} sets clearly ends most often: {top} has the \
             highest share, but is not shown to beat {} of the others.",
            grouped(close)
        ),
    }
}

/// What the figures assume, and what is missing from them.
fn gaps(section: &mut Section, all: &Group<'_>) {
    section.find(all.has(Supply::Files).then(|| FROM_FILES.into()));
    let mut errors = 0;
    for (rules, group) in all.by_rules() {
        errors = errors.max(group.counts().errors);
        if let undecided @ 1.. = group.counts().undecided() {
            section.find([format!(
                "Under {rules}, the budget of turns left {} undecided. They may end or loop, so a \
                 share marked ≥ is a lower bound, and lengths are those of decided games only.",
                counted(undecided, "game")
            )]);
        }
    }
    let unread = format!("No share counts {} that could not be read.", counted(errors, "game"));
    section.find((errors > 0).then_some(unread));
}

fn outcomes(all: &Group<'_>) -> Option<PageTable> {
    let groups = all.by_set_and_rules();
    let bases = Vec::from_iter(groups.iter().filter_map(|it| Some(it.share(Measure::Ends)?.basis)));
    let is_pooled = groups.iter().any(|group| group.settings().len() > 1);
    let is_sampled = bases.iter().any(|&basis| basis != Basis::Exact);
    let caption = sentences([
        (true, "What becomes of the games of each set."),
        (is_sampled, "Low and high bound the 95% interval of the share that ends."),
        (bases.contains(&Basis::Boards), OVER_BOARDS),
        (all.has(Supply::Files), FROM_FILES),
        (all.counts().undecided() > 0, "The interval holds whatever the undecided games do."),
        (is_pooled, "A pooled figure describes its mix, and no single setting."),
        (bases.contains(&Basis::Exact), "A share with no interval is exact."),
    ]);
    let columns = "Set=label,About=about,Rules=rules,Games=games,End=ends_share,Low=ends_low,\
        High=ends_high,End after turn 1000=ends_late_share,Loop=loops_share,\
        Undecided=any_undecided,Errors=any_errors";
    columns::page_table(&caption, columns, groups, "sets.csv")
}

fn difference_cells(Difference { value, interval: [low, high] }: Difference) -> Vec<String> {
    [value, low, high].map(decimal).into()
}

fn differences(section: &mut Section, pairs: &[Comparison<'_>]) {
    let mut whole = Csv::new(
        "set,minus_set,rules,ends_difference,ends_low,ends_high,ends_late_difference,\
         ends_late_low,ends_late_high,clear,verdict",
    );
    let mut by_setting = Csv::new(
        "set,minus_set,rules,n,k,red,blue,ends_difference,ends_low,ends_high,clear,verdict",
    );
    let minus = |[ours, theirs]: [Estimate; 2]| difference_cells(ours.minus(theirs));
    for pair in pairs {
        let names = || cells![pair.sets[0].name, pair.sets[1].name, pair.rules];
        let verdict = cells![pair.whole.is_clear, pair.verdict()];
        whole.row([names(), minus(pair.whole.shares), minus(pair.ends_late), verdict]);
        for (setting, test) in &pair.by_setting {
            let verdict = cells![test.is_clear, test.verdict()];
            by_setting.row([names(), setting_cells(*setting), minus(test.shares), verdict]);
        }
    }
    section.csv("differences.csv", whole);
    section.csv("differences-by-setting.csv", by_setting);
    let rows = pairs.iter().map(|pair| {
        let names = cells![pair.sets[0].label, pair.sets[1].label, pair.rules, pair.verdict()];
        [names, pair.whole.shares[0].minus(pair.whole.shares[1]).in_points()].concat()
    });
    let caption = "The share of one set that ends less that of another, in percentage points, with \
        its 95% interval. Each interval stands alone, but the verdicts allow for the number of pairs.";
    let columns = "Set,Against,Rules,Verdict,Difference,Low,High";
    section.tables.extend(PageTable::new(caption, columns, rows, "differences.csv"));
}

/// How the same games fare under the two rule sets.
fn paired(section: &mut Section, all: &Group<'_>) {
    let mut csv = Csv::new("set,games,both,only_17780,only_17837,neither,difference,low,high");
    let mut rows = Vec::new();
    for set in all.played().by_set() {
        let [first, second] = Rules::BOTH.map(|rules| set.filter(|row| row.rules == rules));
        let Some(cases) = Counts::paired_cases([first.counts(), second.counts()]) else { continue };
        let difference = match first.ending().basis {
            Basis::Boards => second.ending().minus(first.ending()),
            _ => Difference::paired(cases),
        };
        let counts = cases.map(|count| count.to_string()).into();
        csv.row([
            cells![set.set().name, first.counts().games],
            counts,
            difference_cells(difference),
        ]);
        let counts = cases.map(grouped).into();
        rows.push([cells![set.set().label], counts, difference.in_points()].concat());
    }
    section.csv("paired.csv", csv);
    let caption = "How many of the same games end under both rule sets, one, or neither. The \
        difference is the share that ends under 17837 less that under 17780, in percentage points, \
        with its 95% interval.";
    let columns = "Set,Both,17780 only,17837 only,Neither,Difference,Low,High";
    section.tables.extend(PageTable::new(caption, columns, rows, "paired.csv"));
}
