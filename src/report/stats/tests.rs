use super::boards::interval_of_mean;
use super::*;
use crate::engine::game::Rng;
use crate::engine::histogram::Histogram;
use crate::formats::tally::Distribution;

fn sampled(count: u64, total: u64, undecided: u64) -> Estimate {
    Estimate::over_games(Fraction { count, total, undecided })
}

fn family(ends: &[u64], lone_games: [u64; 2]) -> BoardShares {
    let boards = ends.iter().map(|&count| Fraction::new(count, 1000)).collect();
    BoardShares { boards, lone_games: Fraction::new(lone_games[0], lone_games[1]) }
}

#[test]
fn a_rare_share_never_reads_as_none_or_all() {
    let text = |share: Estimate| format!("{share} {}", share.span());
    assert_eq!(text(sampled(0, 10, 0)), "0% 0–27.8%");
    assert_eq!(text(sampled(3, 50_000_000, 0)), "0.0000060% 0.0000020–0.0000176%");
    assert_eq!(text(Estimate::exact(Fraction::new(999_998, 1_000_000))), "99.999800% exact");
    assert_eq!(text(sampled(0, 10, 10)), "≥0% 0–100%");
}

#[test]
fn differences_match_statsmodels() {
    // confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
    let [low, high] = sampled(56, 70, 0).minus(sampled(48, 80, 0)).interval;
    assert!((low - 0.0524315).abs() < 1e-6 && (high - 0.3338727).abs() < 1e-6);
    assert_eq!(holm(vec![0.04, 0.01, 0.02, 0.3], 4, 0.05), 0.02);
    assert_eq!(holm(vec![0.04, 0.01, 0.02, 0.3], 6, 0.05), 0.01);
}

#[test]
fn the_permutation_test_is_exact_for_few_boards() {
    let (a, b) =
        (family(&[610, 720, 550, 680, 800], [0; 2]), family(&[300, 520, 180, 410], [0; 2]));
    // scipy.stats.permutation_test((a, b), lambda a, b: abs(mean(a) - mean(b)), alternative="greater")
    assert_eq!([a.p_value_above(&b), b.p_value_above(&a)], [1.0 / 126.0, 1.0]);
    // One board can be no further out than one in six.
    assert_eq!(family(&[999], [0; 2]).p_value_above(&family(&[1, 2, 3, 4, 5], [0; 2])), 1.0 / 6.0);
}

#[test]
fn random_deals_and_the_bound_agree_with_the_exact_chance() {
    // With lone games alone it is Fisher's test: scipy.stats.fisher_exact([[20, 10], [10, 20]]).
    let p_value = family(&[], [20, 30]).p_value_above(&family(&[], [10, 30]));
    assert!((p_value / 0.019_383 - 1.0).abs() < 0.25, "{p_value}");
    // Past what deals can measure, the bound is above the truth, which is 2.3e-20 here.
    let p_value = family(&[], [240, 300]).p_value_above(&family(&[], [130, 300]));
    assert!((2.3e-20..1e-6).contains(&p_value), "{p_value}");
    let billions = family(&[], [10_000_000_000, 1_000_000_000_000]);
    assert!(family(&[900; 5], [0; 2]).p_value_above(&billions) < 0.002);
}

#[test]
fn the_interval_over_boards_is_clopper_and_pearsons_for_shares_of_0_and_1() {
    // scipy.stats.binomtest(count, 20).proportion_ci()
    for (count, expected) in [(0, [0.0, 0.168_433_47]), (7, [0.153_909_20, 0.592_188_53])] {
        let found = interval_of_mean((0..20).map(|board| f64::from(board < count)));
        assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 1e-7), "{found:?}");
    }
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
