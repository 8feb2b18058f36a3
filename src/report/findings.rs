//! The sentences that open a report.

use super::figures::describe_curve;
use super::grid::{BlueCurve, Counts};
use super::study::{Population, Study, shape};
use crate::format::text::{counted, grouped};
use crate::game::{JUDGE_TURN_LIMIT, Rules};
use crate::tally::Tally;
use crate::tally::{Distribution, Proportion};

/// Later censuses are only in the table.
const MAX_TOLD_CENSUSES: usize = 3;

pub(super) fn findings(study: &Study, curve: Option<&BlueCurve>) -> Vec<String> {
    let sample = study.sample();
    let each = |sentence: fn(Rules, &Tally) -> Option<String>| {
        sample.tallies().filter_map(move |(rules, tally)| sentence(rules, tally))
    };
    let mut findings: Vec<String> = each(outcomes).collect();
    findings.extend(late_ends(sample));
    findings.extend(paragraph(each(loops)));
    // The ends of a batch's curve are its rarest boards, which are too few to quote.
    findings.extend(curve.filter(|curve| curve.red.is_some()).map(blue_density));
    findings.extend(study.populations().filter_map(census).take(MAX_TOLD_CENSUSES));
    findings.extend(paragraph(each(undecided)));
    if let Some(errors @ 1..) = sample.results.values().map(|results| results.errors).max() {
        let errors = counted(errors, "game");
        findings.push(format!("{errors} could not be read. No share counts an unread game."));
    }
    findings
}

fn paragraph(sentences: impl Iterator<Item = String>) -> Option<String> {
    sentences.reduce(|text, next| format!("{text} {next}"))
}

fn percent(count: u64, total: u64) -> String {
    Proportion { count, total }.percent()
}

fn outcomes(rules: Rules, tally: &Tally) -> Option<String> {
    let movers = match rules {
        Rules::P17780 => "only a piece at the bottom of its stack moves",
        Rules::P17837 => "every piece moves",
    };
    let (games, turns) = (tally.games(), Distribution::of(&tally.end_turns));
    let result = match (games, &turns) {
        (1, Some(turns)) => format!("the one game ends on turn {}.", grouped(turns.max)),
        (1, None) if tally.loops() == 1 => "the one game loops for ever.".into(),
        (1, None) => return None,
        _ => format!(
            "{} of {} end and {} loop for ever.",
            percent(tally.ends(), games),
            counted(games, "game"),
            percent(tally.loops(), games)
        ),
    };
    let lengths = turns.filter(|turns| turns.total > 1).map_or(String::new(), |turns| {
        let (median, longest) = (grouped(turns.percentile(50)), counted(turns.max, "turn"));
        format!(" Half of those that end are over by turn {median}; the longest lasts {longest}.")
    });
    Some(format!("Under {rules}, where {movers}, {result}{lengths}"))
}

fn late_ends(sample: Population<'_>) -> Option<String> {
    let late = sample.tallies().filter(|(_, tally)| tally.ends_late() > 0).map(|(rules, tally)| {
        let late = tally.ends_late();
        format!(
            "Under {rules}, {} {} after turn 1000: {} of the answers known to be −1.",
            counted(late, "game"),
            if late == 1 { "ends" } else { "end" },
            percent(late, late + tally.loops())
        )
    });
    match paragraph(late) {
        Some(late) => Some(format!("The judge's −1 does not always mean a loop. {late}")),
        None => (sample.tallies().any(|(_, tally)| tally.loops() > 0))
            .then(|| "No game here was found to end after turn 1000, the judge's limit.".into()),
    }
}

fn loops(rules: Rules, tally: &Tally) -> Option<String> {
    let period = counted(tally.periods.max()?, "turn");
    let proofs = [&tally.proved_by_hash, &tally.proved_by_groups];
    let total: u64 = proofs.iter().map(|turns| turns.total()).sum();
    let late: u64 = proofs.iter().map(|turns| turns.count_above(JUDGE_TURN_LIMIT.into())).sum();
    let proved = Proportion::new(total - late, total).map_or(String::new(), |share| {
        format!("{} of the loops are proved by turn 1000, and ", share.percent())
    });
    Some(format!("Under {rules}, {proved}the longest period is {period}."))
}

fn undecided(rules: Rules, tally: &Tally) -> Option<String> {
    (tally.undecided() > 0).then(|| {
        format!(
            "Under {rules}, the budget of turns left {} undecided, so the other shares and the \
             lengths may be too low.",
            counted(tally.undecided(), "game")
        )
    })
}

fn blue_density(curve: &BlueCurve) -> String {
    let at = |counts: &Counts| {
        let blue = (1000.0 * counts.colours()[1]).round() / 10.0;
        format!("{} at {blue}% blue", counts.share(counts.ends).percent())
    };
    let changes = curve.points.iter().map(|(rules, points)| {
        format!("from {} to {} under {rules}", at(&points[0]), at(&points[points.len() - 1]))
    });
    let changes = changes.collect::<Vec<_>>().join(", and ");
    format!("With {}, the share that ends goes {changes}.", describe_curve(curve))
}

fn census(population: Population<'_>) -> Option<String> {
    let (number, census) = population.census?;
    let starts = counted(population.tallies().next()?.1.games(), "start");
    let ends = population.tallies().map(|(rules, tally)| {
        let share = percent(tally.ends(), tally.games());
        format!("{} ({share}) under {rules}", grouped(tally.ends()))
    });
    Some(format!(
        "Census {number} plays all {starts} of {}. Those that end are exactly {}; the rest loop.",
        shape(census.board.size(), census.pieces),
        ends.collect::<Vec<_>>().join(" and ")
    ))
}
