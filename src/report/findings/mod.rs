//! The sentences that open a report. They do not lead with a figure that pools settings, quote a
//! point with few games, or claim what a budget of turns forced.

mod curves;

use std::collections::BTreeMap;

use super::estimate::Estimate;
use super::results::{Counts, Results};
use super::setting::Setting;
use super::study::{Kind, Set, Study};
use super::trends::{MIN_GAMES, Trend};
use crate::format::text::{counted, grouped};
use crate::game::{JUDGE_TURN_LIMIT, Rules};
use crate::tally::Distribution;

/// Of more sets than this, a sentence names only the lowest and the highest.
const MAX_NAMED_SETS: usize = 4;

/// The counts of some named groups of games, by rule set.
type Groups = BTreeMap<Rules, Vec<(String, Counts)>>;

pub(super) fn findings(study: &Study, trends: &[Trend]) -> Vec<String> {
    let mut findings = Vec::new();
    let groups = match study.samples.as_slice() {
        _ if study.leads_with_settings() => settings(study),
        sets => named(sets),
    };
    match study.samples.as_slice() {
        [only] if !study.leads_with_settings() => {
            findings.extend(only.played().filter_map(|(rules, results)| outcomes(rules, results)));
            findings.extend(paired(only));
        }
        _ => findings.extend(groups.iter().filter_map(|(&rules, groups)| range(rules, groups))),
    }
    findings.extend(late_ends(&groups));
    findings.extend(trends.iter().filter_map(curves::trend));
    if findings.is_empty() && study.leads_with_settings() {
        findings.push(format!(
            "The games are of different settings, with too few of each to compare ({MIN_GAMES} are \
             needed). The figures below pool them, and describe this mix alone."
        ));
    }
    if study.censuses.len() > MAX_NAMED_SETS {
        let boards = named(&study.censuses);
        findings.extend(boards.iter().filter_map(|(&rules, boards)| range(rules, boards)));
    } else {
        findings.extend(study.censuses.iter().flat_map(census));
    }
    findings.extend(gaps(study));
    findings
}

fn named(sets: &[Set]) -> Groups {
    let mut groups = Groups::new();
    for set in sets {
        let about =
            (set.is_exact() || set.mix().is_some()).then(|| format!(" ({})", set.describe()));
        let name = set.name.clone() + &about.unwrap_or_default();
        for (rules, results) in set.played() {
            groups.entry(rules).or_default().push((format!("for {name}"), results.counts));
        }
    }
    groups
}

/// Each setting that has enough games.
fn settings(study: &Study) -> Groups {
    let mut chosen: BTreeMap<(Rules, Setting), Counts> = BTreeMap::new();
    for (&(setting, rules), counts) in &study.grid.0 {
        chosen.entry((rules, setting.chosen())).or_default().merge(counts);
    }
    let mut groups = Groups::new();
    for ((rules, setting), counts) in chosen.into_iter().filter(|(_, at)| at.games >= MIN_GAMES) {
        groups.entry(rules).or_default().push((format!("({})", setting.describe()), counts));
    }
    groups
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn outcomes(rules: Rules, Results { counts, tally, .. }: &Results) -> Option<String> {
    let turns = Distribution::of(&tally.end_turns);
    let mut text = match (counts.games, &turns) {
        (1, Some(turns)) => format!("the one game ends on turn {}.", grouped(turns.max)),
        (1, None) if counts.loops == 1 => "the one game loops for ever.".into(),
        (1, None) => return None,
        (games, _) => {
            let (ends, loops) = (counts.ending(), counts.share(counts.loops));
            format!("{ends} of {} end and {loops} loop for ever.", counted(games, "game"))
        }
    };
    if counts.undecided() == 0 && counts.games > 1 {
        if let Some(turns) = turns.filter(|turns| turns.total > 1) {
            let (median, longest) = (grouped(turns.percentile(50)), counted(turns.max, "turn"));
            text += &format!(
                " Half of those that end are over by turn {median}; the longest lasts {longest}."
            );
        }
        let proofs = [&tally.proved_by_hash, &tally.proved_by_groups];
        let late: u64 = proofs.iter().map(|turns| turns.count_above(JUDGE_TURN_LIMIT.into())).sum();
        if let total @ MIN_GAMES.. = proofs.iter().map(|turns| turns.total()).sum() {
            let proved = Estimate::sampled(total - late, total);
            text += &format!(" Of the loops, {proved} are proved by turn 1000.");
        }
    }
    Some(format!("Under {rules}, {text}"))
}

fn paired(set: &Set) -> Option<String> {
    let [both, first, second, neither] = set.paired().filter(|pairs| pairs.games > 1)?.shares();
    Some(format!(
        "Of the same games, {both} end under both rule sets, {first} under 17780 only, {second} \
         under 17837 only, and {neither} under neither."
    ))
}

fn range(rules: Rules, groups: &[(String, Counts)]) -> Option<String> {
    let tell = |(name, counts): &(String, Counts)| format!("{} {name}", counts.ending());
    if groups.len() <= MAX_NAMED_SETS {
        return Some(format!(
            "Under {rules}, the share that ends is {}.",
            listed(groups.iter().map(tell))
        ));
    }
    let quotable = groups.iter().filter(|(_, counts)| counts.games >= MIN_GAMES);
    let [lowest, highest] = lowest_and_highest(quotable, |(_, counts)| counts.ending())?;
    let is_clear = lowest.1.ending().is_clearly_below(highest.1.ending());
    let doubt = if is_clear || lowest.1.is_exact { "" } else { ", but their intervals overlap" };
    let (lowest, highest) = (tell(lowest), tell(highest));
    Some(format!("Under {rules}, the share that ends runs from {lowest} to {highest}{doubt}."))
}

fn lowest_and_highest<T>(
    items: impl Iterator<Item = T> + Clone,
    share: impl Fn(&T) -> Estimate,
) -> Option<[T; 2]> {
    let order = |a: &T, b: &T| share(a).value().total_cmp(&share(b).value());
    Some([items.clone().min_by(order)?, items.max_by(order)?])
}

fn late_ends(groups: &Groups) -> Option<String> {
    let sentence = |(rules, groups): (&Rules, &Vec<(String, Counts)>)| {
        let known = groups.iter().filter_map(|(name, at)| Some((name, at.hidden_endings()?)));
        // The lower bound is compared, so that a lucky few games do not make the finding.
        let lowest_bound = |(_, share): &(_, Estimate)| share.interval()[0];
        let most = known.max_by(|a, b| lowest_bound(a).total_cmp(&lowest_bound(b)));
        let late: u64 = groups.iter().map(|(_, counts)| counts.ends_late).sum();
        Some(match most.filter(|(_, share)| share.count > 0) {
            Some((name, share)) if groups.len() > 1 => {
                format!(" Under {rules}, as many as {share} of the −1 answers really end {name}.")
            }
            Some((_, share)) => format!(" Under {rules}, {share} of the −1 answers really end."),
            None if late > 0 => format!(" Under {rules}, at least {} of them end.", grouped(late)),
            None => return None,
        })
    };
    let sentences: String = groups.iter().filter_map(sentence).collect();
    (!sentences.is_empty()).then(|| format!("The judge's −1 answers are not all loops.{sentences}"))
}

fn census(set: &Set) -> Vec<String> {
    let games = set.played().map(|(_, results)| results.counts.games).max().unwrap_or(0);
    let mut sentences =
        vec![set.title(&format!("all {} of {}.", counted(games, set.noun()), set.describe()))];
    for (rules, Results { counts, tally, .. }) in set.played() {
        let mut text =
            format!("Under {rules}, exactly {} ({}) end", grouped(counts.ends), counts.ending());
        if let Some((turns, _)) = tally.longest_game.get() {
            let late = if counts.ends_late > 0 { grouped(counts.ends_late) } else { "none".into() };
            text += &format!(
                ", {late} of them after turn 1000; the longest lasts {}",
                counted(turns, "turn")
            );
        }
        sentences.push(text + ".");
    }
    sentences.push("All the others loop for ever.".into());
    let Kind::EveryBoard(all) = &set.kind else { return vec![sentences.join(" ")] };
    let chances = all.by_colours.keys().map(|&rules| {
        format!("{:.4}% under {rules}", 100.0 * all.chance_of_ending(rules, 0.2, 0.1))
    });
    sentences.push(format!(
        "These shares count every board once, so a third of all cells are blue. If each cell is red \
         with a chance of 20% and blue with 10%, the share that ends is {}.",
        listed(chances)
    ));
    sentences
}

/// What is missing from the figures.
fn gaps(study: &Study) -> Vec<String> {
    let total = |rules, of: fn(&Results) -> u64| -> u64 {
        study.pools.iter().filter_map(|pool| pool.results.get(&rules)).map(of).sum()
    };
    let undecided = Rules::BOTH.into_iter().filter_map(|rules| {
        let games = Some(total(rules, |results| results.counts.undecided())).filter(|&n| n > 0)?;
        Some(format!("{} under {rules}", counted(games, "game")))
    });
    let mut sentences = Vec::new();
    if let Some(games) = Some(listed(undecided)).filter(|games| !games.is_empty()) {
        sentences.push(format!(
            "The budget of turns left undecided {games}. They may end or loop, so a share marked ≥ \
             is a lower bound, and lengths are those of decided games only."
        ));
    }
    let errors = Rules::BOTH.map(|rules| total(rules, |results| results.errors));
    if let errors @ 1.. = errors[0].max(errors[1]) {
        let errors = counted(errors, "game");
        sentences.push(format!("{errors} could not be read. No share counts an unread game."));
    }
    sentences
}
