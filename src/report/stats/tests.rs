use super::*;
use crate::engine::game::Rng;
use crate::engine::histogram::Histogram;
use crate::formats::tally::Distribution;

fn sampled(count: u64, total: u64, undecided: u64) -> Estimate {
    Estimate::of_games(Fraction { count, total, undecided }, false)
}

fn family(ends: &[u64]) -> Estimate {
    let units =
        Vec::from_iter(ends.iter().map(|&count| Unit::board(Fraction::new(count, 1000), 1.0)));
    Estimate::of_boards(Fraction::new(ends.iter().sum(), 1000 * ends.len() as u64), &units)
}

#[test]
fn a_rare_share_never_reads_as_none_or_all() {
    let text = |share: Estimate| format!("{share} {}", share.span());
    assert_eq!(text(sampled(0, 10, 0)), "0% 0–27.8%");
    assert_eq!(text(sampled(3, 50_000_000, 0)), "0.0000060% 0.0000020–0.0000176%");
    assert_eq!(text(sampled(999_998, 1_000_000, 0).over_games(true)), "99.999800% exact");
    assert_eq!(text(sampled(0, 10, 10)), "≥0% 0–100%");
}

#[test]
fn differences_match_statsmodels_and_scipy() {
    // confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
    let [low, high] = sampled(56, 70, 0).minus(sampled(48, 80, 0)).interval;
    assert!((low - 0.0524315).abs() < 1e-6 && (high - 0.3338727).abs() < 1e-6);
    // ttest_ind(a, b, equal_var=False)
    let (a, b) = (family(&[610, 720, 550, 680, 800]), family(&[300, 520, 180, 410]));
    assert!(
        (a.p_value(b) - 0.01298926).abs() < 1e-7
            && (a.minus(b).interval[0] - 0.1016576).abs() < 1e-6
    );
    assert_eq!(holm(&[0.04, 0.01, 0.02, 0.3], 0.05), [false, true, false, false]);
}

#[test]
fn a_difference_allows_for_whatever_the_undecided_games_do() {
    let [low, high] = sampled(30, 100, 20).minus(sampled(40, 100, 10)).interval;
    for (ours, theirs) in [(30, 50), (50, 40), (41, 44)] {
        let settled = sampled(ours, 100, 0).minus(sampled(theirs, 100, 0));
        assert!(low <= settled.interval[0] && settled.interval[1] <= high);
    }
}

#[test]
fn a_caps_bound_is_too_low_one_time_in_twenty_at_most() {
    let mut rng = Rng::new(&[1]);
    let mut bounds = |endings: u64| {
        let turns = Vec::from_iter((0..endings).map(|_| (1 + rng.below(100_000) as u128, 1)));
        let turns = Distribution::of(&Histogram::from(turns)).unwrap();
        Vec::from_iter(Cap::all(&turns, 2 * endings, false).iter().map(|cap| cap.bound))
    };
    assert_eq!(bounds(298), [Err(600), Err(6000), Err(60_000)]);
    assert!(bounds(299)[0].is_ok());
    let too_low = (0..1000).filter(|_| bounds(1000)[0].unwrap() < 99_000).count();
    assert!((10..=50).contains(&too_low), "{too_low}");
}
