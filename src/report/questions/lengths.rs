//! How long do games take, and what does the judge's cap miss?

use crate::formats::text::grouped;
use crate::report::counts::{Measure, Quantity};
use crate::report::figures::{self, Panel};
use crate::report::output::{BLANK, Csv, PageTable, cells, or_blank, or_empty, setting_cells};
use crate::report::section::Section;
use crate::report::setting::Setting;
use crate::report::stats::Cap;
use crate::report::subset::{MIN_GAMES, Subset};
use crate::report::words::{joined, sentences};
use crate::report::{columns, findings};

/// A page lists the caps of this many sets and settings.
const MAX_LISTED_CAPS: usize = 8;

pub fn section(all: &Subset<'_>) -> Section {
    let intro = "A game ends the moment a stack holds four pieces. If it never does, then after a \
        tail of some turns it repeats itself with some period. The judge stops at turn 1000, so an \
        answer of −1 may be a game that ends later.";
    let mut section = Section::new("How long do games take?", intro);
    minus_ones(&mut section, all);
    caps(&mut section, all);
    section.tables.extend(Quantity::ALL.into_iter().filter_map(|of| percentiles(all, of)));
    for kind in all.by_kind() {
        let panels = Panel::all(&kind);
        for plot in [figures::survival, figures::end_turns, figures::tails, figures::periods] {
            section.figures.extend(panels.iter().filter_map(plot));
        }
        let by_rules = kind.without_copies().by_rules();
        section.figures.extend(by_rules.values().filter_map(figures::proofs));
    }
    section
}

/// Each set at each setting that a page tells apart, by the parameters that vary within the set. So
/// a batch and a sweep of one size are together, unless the colours vary.
fn by_named_setting<'a>(games: &Subset<'a>) -> Vec<(Setting, Subset<'a>)> {
    let split = |set: &Subset<'a>| {
        let varying = set.varying();
        set.by(|row| row.setting.chosen().only(&varying))
    };
    games.by_set().iter().flat_map(split).collect()
}

/// How many of the judge's answers of −1 are games that end: overall, and at the worst setting.
fn minus_ones(section: &mut Section, all: &Subset<'_>) {
    let (mut rows, mut quotes) = (Vec::new(), Vec::new());
    for (kind, games) in all.by_kind().iter().enumerate() {
        // The finding quotes the row for all games of this kind. With one set, that is the set's own
        // row. With several, it is a total above their rows.
        for (row, template) in games.by_rules().values().filter_map(minus_one_row) {
            quotes.push((rows.len(), template, kind));
            rows.push(row);
        }
        for games in games.by_rules().values().filter(|games| games.by_set().len() > 1) {
            rows.extend(games.by_set().iter().filter_map(minus_one_row).map(|(row, _)| row));
        }
    }
    let caption = "Of the games that the judge answers with −1, those that really end, with a 95% \
        interval unless exact. The worst setting has the highest share among those with 30 such \
        answers.";
    let columns = "Set,Rules,Answers of −1,Really end,Share,Low,High,Worst setting,Share there";
    section.tables.extend(PageTable::new(caption, columns, rows, "sets.csv"));
    quotes.into_iter().for_each(|(row, template, kind)| _ = section.quote(row, template, kind));
}

/// The row of one set, or of several together, and the template that fits it.
fn minus_one_row(games: &Subset<'_>) -> Option<(Vec<String>, &'static str)> {
    let is_sum = games.common(|row| row.set).is_none();
    let (name, counted) = match (is_sum, games.is_census()) {
        (false, _) => (games.set().label.as_str(), games.clone()),
        (true, false) => ("all sets together", games.without_copies()),
        (true, true) => ("all censuses together", games.without_copies()),
    };
    let share = counted.share(Measure::MinusOneEnds)?;
    let settings = by_named_setting(games);
    let worst = (settings.iter().filter(|_| settings.len() > 1))
        .filter_map(|named| Some((named, named.1.share(Measure::MinusOneEnds)?)))
        .filter(|(_, share)| share.fraction.count > 0 && share.fraction.total >= MIN_GAMES)
        .max_by(|a, b| a.1.fraction.compare(b.1.fraction));
    let place = worst.map(|((setting, at), _)| {
        joined(&[if is_sum { &at.set().label } else { "" }, &setting.describe()], " with ")
    });
    // Where only the colours of sweeps vary, the games of a batch have no setting to name.
    let (worst, place) = worst.zip(place).filter(|(_, place)| !place.is_empty()).unzip();
    let [count, total] = [share.fraction.count, share.fraction.total].map(grouped);
    let [low, high] = share.bounds().unwrap_or([BLANK; 2].map(String::from));
    let there = or_blank(worst.map(|(_, share)| share));
    let row = cells![name, games.rules(), total, count, share, low, high, or_blank(place), there];
    Some((row, if worst.is_some() { findings::MINUS_ONE_AT_WORST } else { findings::MINUS_ONE }))
}

/// The caps that catch nearly all endings, for each set whole and at each of its settings.
fn caps(section: &mut Section, all: &Subset<'_>) {
    let mut csv =
        Csv::new("set,rules,games,ends,n,k,red,blue,catches,observed_cap,cap,games_needed");
    let mut rows = Vec::new();
    for set in all.played().by_set() {
        let (mut parts, varying) = (set.by_set_and_rules(), set.varying());
        if parts.iter().any(|whole| whole.settings().len() > 1) {
            let settings = set.split(|row| (row.setting.chosen(), row.rules));
            parts.extend(settings.into_iter().filter(|it| it.counts().games >= MIN_GAMES));
        }
        for games in parts {
            let Some(missed) = games.share(Measure::MissedByCap) else { continue };
            let (counts, setting) = (games.counts(), games.common(|row| row.setting.chosen()));
            // A census that does not record its end turns has no caps.
            let turns = Quantity::EndTurn.of(&games.tally(), counts);
            let caps =
                turns.map_or(Vec::new(), |it| Cap::all(&it, counts.games, games.is_census()));
            for &Cap { share, observed, bound } in &caps {
                let numbers = cells![share, observed, or_empty(bound.ok()), or_empty(bound.err())];
                let setting = setting_cells(setting.unwrap_or_default());
                csv.row([columns::cells(&games, "set,rules,games,ends"), setting, numbers]);
            }
            let shares = "label,rules,missed_by_cap_share,missed_by_cap_low,missed_by_cap_high";
            let mut row = columns::shown(&games, shares);
            let setting = setting.map_or("all".into(), |it| it.only(&varying).describe());
            row.insert(1, or_blank(Some(setting).filter(|setting| !setting.is_empty())));
            let cap = |at: usize| caps.get(at).and_then(|cap| cap.bound.ok());
            row.extend((0..3).map(|at| or_blank(cap(at).map(grouped))));
            rows.push((missed.interval[0], row));
        }
    }
    section.csv("caps.csv", csv);
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let caption = sentences([
        (
            true,
            "Of the games that end, the share that a cap of 1000 turns misses, with a 95% \
         interval unless exact. Each other cap catches that share of the endings on these boards: exactly in a \
         census, and otherwise with 95% confidence. Where one is missing, caps.csv says how many \
         games it needs.",
        ),
        (
            rows.len() > MAX_LISTED_CAPS,
            "These rows have the highest low bounds, and caps.csv has all.",
        ),
    ]);
    let columns = "Set,Setting,Rules,Missed,Low,High,Cap for 99%,Cap for 99.9%,Cap for 99.99%";
    let rows = rows.into_iter().take(MAX_LISTED_CAPS).map(|(_, row)| row);
    section.tables.extend(PageTable::new(&caption, columns, rows, "caps.csv"));
}

/// The mean, percentiles and maximum of a quantity.
fn percentiles(all: &Subset<'_>, quantity: Quantity) -> Option<PageTable> {
    let (name, sets) = (quantity.name(), all.by_set_and_rules());
    let verb = if quantity == Quantity::EndTurn { "end" } else { "loop" };
    let caption = sentences([
        (true, &format!("The {}s of the games that {verb}.", name.replace('_', " "))),
        (sets.iter().any(|set| set.settings().len() > 1), "Each set's settings are pooled."),
        (all.counts().undecided() > 0, "The undecided games, which are the longest, are missing."),
    ]);
    let columns = format!(
        "Set=label,Rules=rules,Mean={name}_mean,Median={name}_median,90th percentile={name}_p90,\
         99th percentile={name}_p99,Maximum={name}_max"
    );
    let known = sets.into_iter().filter(|set| quantity.of(&set.tally(), set.counts()).is_some());
    columns::page_table(&caption, &columns, known, "sets.csv")
}
