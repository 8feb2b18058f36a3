//! Picks a few games that between them meet every requirement.

use ahash::AHashSet;

use super::requirement::{self, CandidateCase, Requirement};
use super::sample::{self, Sample};
use super::{edit, rare};
use crate::engine::game::{Colour, Rng, Rules};
use crate::solutions::misreading::Misreading;

/// How many random games are drawn before any is picked.
const FIRST_DRAW: usize = 400;
/// The search gives up after this many.
const MAX_DRAW: usize = 100_000;
/// How many games that meet a requirement are compared for the other requirements that they meet.
const COMPARED: usize = 5;

/// A seeded set of judge-legal tests.
pub(crate) struct Suite {
    pub(crate) rules: Rules,
    /// The easiest to follow by hand comes first.
    pub(crate) cases: Vec<Case>,
}

/// One test of a suite.
pub(crate) struct Case {
    pub(crate) name: String,
    /// What the case was picked for.
    pub(crate) purpose: String,
    /// The names of all the requirements that it meets, other than misreadings.
    pub(super) covers: Vec<String>,
    /// The names of the misreadings that it catches.
    pub(super) catches: Vec<String>,
    pub(crate) sample: Sample,
}

/// A seed for which the search came up short.
#[derive(Debug, thiserror::Error)]
#[error("this seed gives too few games for the purpose `{0}`; try another")]
pub(crate) struct UnmetRequirement(String);

/// A chosen candidate. All three fields are indices.
struct Pick {
    candidate: usize,
    chosen_for: Option<usize>,
    meets: Vec<usize>,
}

impl Suite {
    pub(crate) const DEFAULT_SEED: u64 = 1;
    pub(crate) const MAX_CASES: usize = 10_000;

    /// A suite of `count` cases, or else of as many as its requirements need.
    pub(crate) fn new(
        rules: Rules,
        seed: u64,
        count: Option<usize>,
    ) -> Result<Self, UnmetRequirement> {
        let requirements = requirement::all(rules);
        let mut supply = candidates(rules, seed).take(MAX_DRAW);
        let mut pool: Vec<CandidateCase> = supply.by_ref().take(FIRST_DRAW).collect();
        let mut picks: Vec<Pick> = Vec::new();
        for (index, requirement) in requirements.iter().enumerate() {
            while times_met(&picks, index) < requirement.wanted {
                if let Some(pick) = best_pick(&pool, &picks, &requirements, index) {
                    picks.push(pick);
                } else {
                    let found = supply.find(|candidate| candidate.meets(&requirements, index));
                    pool.push(found.ok_or_else(|| UnmetRequirement(requirement.name.clone()))?);
                }
            }
        }
        drop_spare(&mut picks, &requirements);
        let count = count.unwrap_or(picks.len());
        if count < picks.len() {
            picks = most_useful(picks, &requirements, count);
        }
        let mut games: AHashSet<_> =
            picks.iter().map(|it| pool[it.candidate].sample.game.clone()).collect();
        let fresh = supply.filter(|candidate| games.insert(candidate.sample.game.clone()));
        for candidate in fresh.take(count - picks.len()) {
            let meets = candidate.requirements_met(&requirements);
            picks.push(Pick { candidate: pool.len(), chosen_for: None, meets });
            pool.push(candidate);
        }
        picks.sort_by_key(|pick| pool[pick.candidate].sample.weight());

        let digits = count.to_string().len().max(2);
        let case = |(number, pick): (usize, &Pick)| {
            let (name, purpose) = match pick.chosen_for {
                Some(requirement) => {
                    (&*requirements[requirement].name, &*requirements[requirement].purpose)
                }
                None => ("random", "a random game, to make up the count"),
            };
            let names = pick.meets.iter().map(|&met| requirements[met].name.clone());
            let (catches, covers) = names.partition(|name| is_misreading(name));
            Case {
                name: format!("{number:0digits$}-{name}"),
                purpose: purpose.into(),
                covers,
                catches,
                sample: pool[pick.candidate].sample.clone(),
            }
        };
        Ok(Self { rules, cases: (1..).zip(&picks).map(case).collect() })
    }

    /// For each misreading that matters under the rules, how many cases catch it.
    pub(crate) fn catches(&self) -> Vec<usize> {
        let catches = |known: &Misreading| {
            self.cases.iter().filter(|case| case.catches.iter().any(|it| it == known.name)).count()
        };
        Misreading::harmful(self.rules).map(catches).collect()
    }
}

/// The rare games, then random games without end, a few of them painted all red or all blue.
fn candidates(rules: Rules, seed: u64) -> impl Iterator<Item = CandidateCase> {
    let mut rng = Rng::new(&[seed, u16::from(rules).into()]);
    let rare = rare::varied(rules, &mut rng);
    let random = sample::varied(rules, rng.next_u64()).map(move |sample| {
        let paint = [Colour::Red, Colour::Blue].get(rng.below(50)).copied();
        let plain = paint.and_then(|colour| edit::painted(&sample.game, |_, _| Some(colour)));
        plain.map_or(sample, |game| Sample::new(game, rules))
    });
    rare.into_iter().chain(random).map(move |sample| CandidateCase::new(sample, rules))
}

fn is_misreading(name: &str) -> bool {
    Misreading::ALL.iter().any(|known| known.name == name)
}

fn times_met(picks: &[Pick], requirement: usize) -> usize {
    picks.iter().filter(|pick| pick.meets.contains(&requirement)).count()
}

/// Of the first few unpicked candidates that meet a requirement, the one that meets most unmet requirements.
fn best_pick(
    pool: &[CandidateCase],
    picks: &[Pick],
    requirements: &[Requirement],
    requirement: usize,
) -> Option<Pick> {
    let is_unmet =
        |&&requirement: &&usize| times_met(picks, requirement) < requirements[requirement].wanted;
    (0..pool.len())
        .filter(|&candidate| picks.iter().all(|pick| pick.candidate != candidate))
        .filter(|&candidate| pool[candidate].meets(requirements, requirement))
        .take(COMPARED)
        .map(|candidate| Pick {
            candidate,
            chosen_for: Some(requirement),
            meets: pool[candidate].requirements_met(requirements),
        })
        .max_by_key(|pick| pick.meets.iter().filter(is_unmet).count())
}

/// Drops each pick that later ones have made needless.
fn drop_spare(picks: &mut Vec<Pick>, requirements: &[Requirement]) {
    for index in (0..picks.len()).rev() {
        if picks[index]
            .meets
            .iter()
            .all(|&requirement| times_met(picks, requirement) > requirements[requirement].wanted)
        {
            picks.remove(index);
        }
    }
}

/// Keeps `count` picks, each time the one that catches the most misreadings that are not yet caught,
/// and of those the one that meets the most unmet requirements.
fn most_useful(mut picks: Vec<Pick>, requirements: &[Requirement], count: usize) -> Vec<Pick> {
    let mut kept = Vec::new();
    while kept.len() < count {
        picks.sort_by_cached_key(|pick| {
            let unmet =
                pick.meets.iter().filter(|&&it| times_met(&kept, it) < requirements[it].wanted);
            let is_uncaught =
                |&&it: &&usize| times_met(&kept, it) == 0 && is_misreading(&requirements[it].name);
            (unmet.clone().filter(is_uncaught).count(), unmet.count())
        });
        kept.extend(picks.pop());
    }
    kept
}

#[test]
fn every_seed_meets_every_requirement_with_few_legal_games() {
    for (rules, seed) in Rules::BOTH.into_iter().flat_map(|rules| [(rules, 0), (rules, u64::MAX)]) {
        let cases = Suite::new(rules, seed, None).unwrap().cases;
        assert!(cases.len() <= 80 && cases.iter().all(|case| case.sample.game.is_judge_legal()));
        let afresh = |case: Case| CandidateCase::new(Sample::new(case.sample.game, rules), rules);
        let cases: Vec<_> = cases.into_iter().map(afresh).collect();
        for requirement in requirement::all(rules) {
            let count = cases.iter().filter(|case| (requirement.is_met_by)(case)).count();
            assert!(count >= requirement.wanted, "{rules} {seed} {}", requirement.name);
        }
    }
}
