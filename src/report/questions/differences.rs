//! Which set ends most often, and is the difference real?

use super::contest::{Conclusion, Contest, Pair};
use crate::engine::game::Rules;
use crate::formats::text::grouped;
use crate::report::counts::{Counts, Measure};
use crate::report::figures::{self, Panel};
use crate::report::output::{Csv, MAX_LISTED, PageTable, cells, decimal, or_blank, setting_cells};
use crate::report::section::Section;
use crate::report::stats::{Basis, Difference};
use crate::report::subset::Subset;
use crate::report::words::sentences;
use crate::report::{columns, findings};

const QUESTIONS: &str = "On these boards,On other boards like them";
const VERDICTS: &str = "The verdict on these boards tests the counts. That on other boards tests \
    the boards' own shares, and takes them to be typical of their set. Both allow for the number \
    of comparisons.";

pub fn section(all: &Subset<'_>) -> Section {
    let contests = Contest::all(all);
    let title =
        if contests.is_empty() { "How often do games end?" } else { "Which set ends most often?" };
    let mut section = Section::new(title, "");
    // Where sets are compared by setting, the page says nothing of their pools.
    let shown = Vec::from_iter(contests.iter().filter(|contest| !contest.is_compared_by_setting));
    let place = |it: &Contest<'_>| (it.kind, it.setting.map(|_| it.sides[0].games.rules()));
    shown.chunk_by(|a, b| place(a) == place(b)).for_each(|own| leaders(&mut section, own));
    outcomes(&mut section, all, &contests);
    pairs_table(&mut section, &shown);
    pairs_files(&mut section, &contests);
    paired(&mut section, all);
    for (kind, games) in all.by_kind().iter().enumerate() {
        let is_fair = contests.iter().filter(|it| it.kind == kind).all(Contest::has_equal_mixes);
        let has_boards = games.is_of_given_boards() && games.only_board().is_none();
        if is_fair && (games.by_set().len() > 1 || has_boards) {
            section.figures.extend(Panel::all(games).iter().map(figures::set_shares));
        }
    }
    section
}

/// The two verdicts as a page has them. `clear` is what to say of a set that wins.
fn in_words(contest: &Contest<'_>, verdicts: [Conclusion; 2], clear: &str) -> Vec<String> {
    Vec::from(verdicts.map(|verdict| match verdict {
        Conclusion::Higher(side) => format!("{} {clear}", contest.sides[side].games.set().label),
        Conclusion::Unclear(why) => why.into(),
    }))
}

/// A table for the whole sets of one kind, or for their settings under one rule set.
fn leaders(section: &mut Section, contests: &[&Contest<'_>]) {
    let rows = contests.iter().map(|contest| {
        let [first, next] = contest.leaders.map(|side| &contest.sides[side]);
        let setting = or_blank(contest.setting.map(|setting| setting.describe()));
        let mut row = cells![setting, first.games.rules(), contest.sides.len()];
        row.extend([first, next].iter().flat_map(|it| cells![it.games.set().label, it.ends]));
        [row, in_words(contest, contest.leader_verdicts(), "ends most often")].concat()
    });
    let is_by_setting = contests[0].setting.is_some();
    let is_pooled = contests[0].sides.iter().any(|side| side.games.settings().len() > 1);
    let caption = sentences([
        (true, "The set with the highest share of games that end, and whether it clearly beats"),
        (!is_by_setting, "each of the others."),
        (is_by_setting, "each of the others that have 30 games at that setting."),
        (true, VERDICTS),
        (!is_by_setting && is_pooled, "Each set's settings are pooled."),
    ]);
    let columns = format!("Setting,Rules,Sets,Leader,Share,Next,Its share,{QUESTIONS}");
    section.tables.extend(PageTable::new(&caption, &columns, rows, "differences-by-setting.csv"));
    let lead = |&row: &usize| {
        let [first, next] =
            contests[row].leaders.map(|side| contests[row].sides[side].ends.value());
        let wins = contests[row].leader_verdicts().map(|it| matches!(it, Conclusion::Higher(_)));
        (wins, (first - next).to_bits())
    };
    // Of many settings, the one with the clearest and then the widest lead is quoted.
    let (listed, kind) = (0..contests.len().min(MAX_LISTED), contests[0].kind);
    match listed.clone().max_by_key(lead).filter(|_| is_by_setting) {
        Some(row) => _ = section.quote(row, findings::LEADER_AT_SETTING, kind),
        None => listed.for_each(|row| _ = section.quote(row, findings::LEADER, kind)),
    }
}

fn outcomes(section: &mut Section, all: &Subset<'_>, contests: &[Contest<'_>]) {
    let sets = all.by_set_and_rules();
    let bases = Vec::from_iter(sets.iter().map(|it| it.share(Measure::Ends).map(|it| it.basis)));
    let has = |basis| bases.contains(&Some(basis));
    let caption = sentences([
        (true, "What becomes of the games of each set."),
        (has(Basis::Games), "Low and high bound the 95% interval of the share that ends."),
        (
            sets.iter().any(|it| it.is_of_given_boards() && !it.is_census()),
            "On given boards it is about those boards alone.",
        ),
        (
            has(Basis::Boards),
            "For a census of random boards, low and high bound the 95% interval for all such boards.",
        ),
        (has(Basis::Exact), "A share with no interval is exact."),
        (
            sets.iter().any(|it| it.settings().len() > 1),
            "A pooled figure describes its own mix of settings, and no other.",
        ),
    ]);
    let columns = "Set=label,About=about,Rules=rules,Games=games,Ends=ends,Share=ends_share,\
        Low=ends_low,High=ends_high,End after turn 1000=ends_late_share,Loop=loops_share,\
        Undecided=any_undecided,Errors=any_errors";
    section.tables.extend(columns::page_table(&caption, columns, sets.clone(), "sets.csv"));
    // A sentence that names no set is given only for the first kind of games, if it is one set.
    let kinds = all.by_kind();
    let Some(only) = kinds.first().and_then(|games| games.common(|row| row.set)) else { return };
    for (row, set) in sets.iter().enumerate().filter(|(_, set)| set.rows[0].set == only) {
        let template = match bases[row].filter(|_| contests.iter().all(|it| it.kind > 0)) {
            None => continue,
            Some(_) if set.counts().undecided() > 0 => findings::ENDS_AT_LEAST,
            Some(Basis::Games) if set.settings().len() > 1 => findings::ENDS_POOLED,
            Some(Basis::Games) => findings::ENDS,
            Some(Basis::Exact) => findings::ENDS_EXACTLY,
            Some(Basis::Boards) => findings::ENDS_ON_RANDOM_BOARDS,
        };
        section.quote(row, template, 0);
    }
}

fn difference(contest: &Contest<'_>, pair: &Pair) -> Difference {
    let [ours, theirs] = pair.sides.map(|side| contest.sides[side].ends);
    ours.minus(theirs)
}

fn difference_cells(Difference { value, interval: [low, high] }: Difference) -> Vec<String> {
    [value, low, high].map(decimal).into()
}

fn pairs_table(section: &mut Section, contests: &[&Contest<'_>]) {
    let rows = contests.iter().filter(|contest| contest.setting.is_none()).flat_map(|contest| {
        contest.pairs.iter().map(|pair| {
            let [ours, theirs] = pair.sides.map(|side| &contest.sides[side].games);
            let names = cells![ours.set().label, theirs.set().label, ours.rules()];
            let verdicts = in_words(contest, pair.verdicts, "ends more often");
            [names, difference(contest, pair).in_points(), verdicts].concat()
        })
    });
    let caption = "The share of one set that ends less that of another, in percentage points. Its \
        95% interval rests on the two sets' own, and does not allow for the number of pairs.";
    let columns = format!("Set,Against,Rules,Difference,Low,High,{QUESTIONS}");
    section.tables.extend(PageTable::new(caption, &columns, rows, "differences.csv"));
}

fn pairs_files(section: &mut Section, contests: &[Contest<'_>]) {
    let (ends, verdicts) =
        ("ends_difference,ends_low,ends_high", "clear,verdict,clear_on_these_boards");
    let mut whole = Csv::new(&format!(
        "set,minus_set,rules,{ends},ends_late_difference,ends_late_low,ends_late_high,{verdicts}"
    ));
    let mut by_setting = Csv::new(&format!("set,minus_set,rules,n,k,red,blue,{ends},{verdicts}"));
    for contest in contests {
        let late =
            Vec::from_iter(contest.sides.iter().flat_map(|it| it.games.share(Measure::EndsLate)));
        for pair @ &Pair { sides: [ours, theirs], verdicts, .. } in &contest.pairs {
            let [a, b] = [ours, theirs].map(|side| &contest.sides[side].games);
            let names = cells![a.set().name, b.set().name, a.rules()];
            let verdict = match verdicts[1] {
                Conclusion::Higher(side) if side == ours => "ends more often",
                Conclusion::Higher(_) => "ends less often",
                Conclusion::Unclear(why) => why,
            };
            let [on_these, on_others] = verdicts.map(|it| matches!(it, Conclusion::Higher(_)));
            let verdicts = cells![on_others, verdict, on_these];
            let ends = difference_cells(difference(contest, pair));
            match contest.setting {
                Some(setting) => by_setting.row([names, setting_cells(setting), ends, verdicts]),
                None => {
                    whole.row([
                        names,
                        ends,
                        difference_cells(late[ours].minus(late[theirs])),
                        verdicts,
                    ]);
                }
            }
        }
    }
    section.csv("differences.csv", whole);
    section.csv("differences-by-setting.csv", by_setting);
}

/// How the same games fare under the two rule sets.
fn paired(section: &mut Section, all: &Subset<'_>) {
    let mut csv = Csv::new("set,games,both,only_17780,only_17837,neither,difference,low,high");
    let mut rows = Vec::new();
    for set in all.played().by_set() {
        let counts = Rules::BOTH.map(|rules| set.filter(|row| row.rules == rules).counts());
        let Some(cases) = Counts::paired_cases(counts) else { continue };
        let (difference, first) =
            (Difference::paired(cases), cells![set.set().name, counts[0].games]);
        csv.row([first, cases.map(|it| it.to_string()).into(), difference_cells(difference)]);
        rows.push(
            [cells![set.set().label], cases.map(grouped).into(), difference.in_points()].concat(),
        );
    }
    section.csv("paired.csv", csv);
    let caption = "How many of the same games end under both rule sets, one, or neither. The \
        difference is the share that ends under 17837 less that under 17780, in percentage points, \
        with its 95% interval.";
    let columns = "Set,Both,17780 only,17837 only,Neither,Difference,Low,High";
    section.tables.extend(PageTable::new(caption, columns, rows, "paired.csv"));
}
