//! What reports claim about generated games whose truth is known.

use super::contest::{Conclusion, Contest};
use crate::engine::game::{Board, RandomGames, Rng, Rules};
use crate::formats::tally::Tally;
use crate::report::counts::{Counts, Measure};
use crate::report::document::Document;
use crate::report::findings::MAX_FINDINGS;
use crate::report::setting::Setting;
use crate::report::subset::Subset;
use crate::report::svg::GroupPath;
use crate::report::table::{Origin, Supply, Table, TableRow};
use crate::report::words::fixed;

/// A table that is filled with made-up counts under 17837.
struct Study {
    table: Table,
    rng: Rng,
}

impl Study {
    fn new(seed: u64, sets: &[&str]) -> Self {
        let mut table = Table::default();
        table.sets = sets.iter().map(|&name| table.name(name.into())).collect();
        table.add_lengths(&Tally::default(), Origin::default());
        Self { table, rng: Rng::new(&[seed]) }
    }

    fn uniform(&mut self) -> f64 {
        self.rng.next_u64() as f64 / u64::MAX as f64
    }

    /// A board's chance of ending, which is skewed as real ones are. Its mean is 1/5.
    fn skewed(&mut self) -> f64 {
        self.uniform().powi(4)
    }

    fn new_board(&mut self) -> Option<usize> {
        let number = self.table.board_names.len();
        let game = RandomGames::new(8..=8, 1..=1, 0.3, 0.3, 1).unwrap().game(number as u64);
        self.table.board_names.push(self.table.name(format!("b{number}")));
        Some(self.table.boards.number(game.board().code()))
    }

    /// Adds a row with the numbers of games, of endings and of late endings.
    fn add(&mut self, set: &str, board: Option<usize>, pieces: usize, counts: [u64; 3]) {
        let set = self.table.sets.iter().position(|it| it.name == set).unwrap();
        let [games, ends, ends_late] = counts;
        let counts = Counts { games, ends, ends_late, loops: games - ends, ..Counts::default() };
        let supply = if board.is_some() { Supply::RandomStarts } else { Supply::RandomBoards };
        let origin = Origin { source: 0, index: Some(self.table.rows.len() as u64) };
        let empty =
            TableRow::new(supply, Setting::counted(8, pieces, [0; 2]), Rules::P17837, origin);
        self.table.rows.push(TableRow { set, board, counts, ..empty });
    }

    /// Plays games that each end with a chance, and gives how many did.
    fn play(
        &mut self,
        set: &str,
        board: Option<usize>,
        pieces: usize,
        games: u64,
        chance: f64,
    ) -> u64 {
        let ends = (0..games).filter(|_| self.uniform() < chance).count() as u64;
        self.add(set, board, pieces, [games, ends, 0]);
        ends
    }

    fn as_censuses(&mut self, supply: Supply) {
        self.table.rows.iter_mut().for_each(|row| row.supply = supply);
    }

    /// Whether any pair is clear on these boards, and on others like them.
    fn alarms(&self) -> [bool; 2] {
        let contests = Contest::all(&Subset::all(&self.table));
        let verdicts = contests.iter().flat_map(|it| &it.pairs).map(|pair| pair.verdicts);
        [0, 1].map(|at| verdicts.clone().any(|both| matches!(both[at], Conclusion::Higher(_))))
    }

    fn findings(&self) -> Vec<String> {
        let document = Document::new(&self.table);
        let findings = Vec::from_iter(document.findings().map(|(it, _)| it.text.clone()));
        assert!(findings.len() <= MAX_FINDINGS);
        findings
    }

    /// The one finding with these words.
    #[track_caller]
    fn finding(&self, words: &str) -> String {
        let all = self.findings();
        let found = Vec::from_iter(all.iter().filter(|text| text.contains(words)));
        assert_eq!(found.len(), 1, "{words}: {all:#?}");
        found[0].clone()
    }

    fn file(&self, name: &str) -> String {
        Document::new(&self.table).files().into_iter().find(|file| file.0 == name).unwrap().1
    }
}

/// A study for each of some seeds, with the sets in either order.
fn studies(sets: &[&str]) -> Vec<Study> {
    let reversed = Vec::from_iter(sets.iter().rev().copied());
    (0..4).flat_map(|seed| [Study::new(seed, sets), Study::new(seed, &reversed)]).collect()
}

fn percent(count: u64, total: u64) -> String {
    fixed(100.0 * count as f64 / total as f64, 1) + "%"
}

#[test]
fn sets_drawn_alike_are_clear_in_a_twentieth_of_reports_at_most() {
    const REPORTS: u64 = 1000;
    // No boards stands for random games, each on a board of its own.
    for design in [[1, 5], [5, 5], [3, 20], [5, 0], [40, 0], [0, 0]] {
        let raises_alarm = |&seed: &u64| {
            let mut study = Study::new(seed, &["a", "b"]);
            for (set, boards) in ["a", "b"].into_iter().zip(design) {
                for _ in 0..boards {
                    let (board, chance) = (study.new_board(), study.skewed());
                    study.play(set, board, 4, 60, chance);
                }
                if boards == 0 {
                    study.play(set, None, 4, if design[0] == 40 { 40 } else { 600 }, 0.2);
                }
            }
            study.alarms()[1]
        };
        let alarms = (0..REPORTS).filter(raises_alarm).count();
        println!("{design:?}: {alarms} of {REPORTS}");
        assert!(alarms <= 60, "{alarms} alarms for {design:?}");
    }
}

#[test]
fn many_sets_on_the_same_boards_are_clear_on_them_in_a_twentieth_of_reports_at_most() {
    let names = Vec::from_iter((0..14).map(|set| set.to_string()));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    for sets in [&names[..3], &names] {
        let raises_alarm = |&seed: &u64| {
            let mut study = Study::new(seed, sets);
            let board = study.new_board();
            for (set, pieces) in sets.iter().flat_map(|set| [(set, 4), (set, 5)]) {
                study.play(set, board, pieces, 100, 0.3);
            }
            study.alarms()[0]
        };
        assert!((0..400).filter(raises_alarm).count() <= 20);
    }
}

#[test]
fn an_interval_on_given_boards_covers_the_share_on_those_boards() {
    let is_covered = |&seed: &u64| {
        let (mut study, mut truth) = (Study::new(seed, &["a"]), 0.0);
        for _ in 0..5 {
            let (board, chance) = (study.new_board(), study.skewed());
            study.play("a", board, 4, 200, chance);
            truth += chance / 5.0;
        }
        let [low, high] = Subset::all(&study.table).ending().interval;
        (low..=high).contains(&truth)
    };
    let covered = (0..1000).filter(is_covered).count();
    println!("{covered} of 1000");
    assert!(covered >= 940, "{covered}");
}

#[test]
fn an_interval_over_random_boards_covers_the_share_on_all_boards() {
    // On one board in 50, half of the endings are late. Others have none.
    let truths = [
        (Measure::Ends, 0.2),
        (Measure::EndsLate, 0.002),
        (Measure::MissedByCap, 0.01),
        (Measure::MinusOneEnds, 0.002 / 0.802),
    ];
    for boards in [2, 5, 30, 200] {
        let mut covered = [0; 4];
        for seed in 0..200 {
            let mut study = Study::new(seed, &["a"]);
            for board in 0..boards {
                let ends = (1e6 * study.skewed()) as u64;
                let late = if study.uniform() < 0.02 { ends / 2 } else { 0 };
                study.add("a", Some(board), 4, [1_000_000, ends, late]);
            }
            study.as_censuses(Supply::RandomCensus);
            for (count, (measure, truth)) in covered.iter_mut().zip(truths) {
                let share = Subset::all(&study.table).share(measure);
                *count += u64::from(
                    share.is_none_or(|it| (it.interval[0]..=it.interval[1]).contains(&truth)),
                );
            }
        }
        println!("{boards} boards: {covered:?} of 200");
        assert!(covered.iter().all(|&count| count >= 188), "{boards}: {covered:?}");
    }
}

#[test]
fn a_share_is_its_count_over_the_games_however_they_fall_on_boards() {
    for mut study in studies(&["a"]) {
        let mut ends = 0;
        for (games, chance) in [(2000, 0.15), (100, 0.6), (100, 0.2)] {
            let board = study.new_board();
            ends += study.play("a", board, 4, games, chance);
        }
        let claim =
            format!("Under 17837, {ends} of the 2,200 games end: {}, with", percent(ends, 2200));
        assert!(study.finding("games end").starts_with(&claim));
        study.as_censuses(Supply::Census);
        assert!(study.finding("games end").contains(&format!("exactly {ends} of the 2,200 games")));
        study.as_censuses(Supply::RandomCensus);
        assert!(
            study.finding("these random boards").contains("For all boards that are drawn like")
        );

        study.as_censuses(Supply::RandomStarts);
        study.table.rows[0].counts.loops -= 7;
        let claim =
            format!("at least {ends} of the 2,200 games end (≥{}). The", percent(ends, 2200));
        assert!(study.finding("left 7 undecided").contains(&claim));
        assert!(!study.findings().concat().contains("−1"));
    }
}

#[test]
fn a_leader_is_clear_on_other_boards_only_if_there_are_enough() {
    for (boards, on_others) in [(2, "too few boards to tell"), (6, "high ends most often")] {
        for mut study in studies(&["low", "high"]) {
            let mut ends = [0; 2];
            for (at, (set, chance)) in [("low", 0.2), ("high", 0.7)].into_iter().enumerate() {
                for _ in 0..boards {
                    let (board, chance) = (study.new_board(), chance + 0.1 * study.uniform());
                    ends[at] += study.play(set, board, 4, 200, chance);
                }
            }
            let [low, high] = ends.map(|ends| percent(ends, 200 * boards));
            assert_eq!(
                study.finding("has the highest share of games"),
                format!(
                    "Under 17837, high has the highest share of games that end ({high}), and low \
                     the next ({low}). On these boards: high ends most often. On other boards like \
                     them: {on_others}."
                )
            );
        }
    }
}

#[test]
fn sets_with_the_same_counts_have_no_clear_leader() {
    for mut study in studies(&["a", "b"]) {
        let boards = [study.new_board(), study.new_board()];
        ["a", "b"].iter().zip(boards).for_each(|(set, on)| study.add(set, on, 4, [500, 90, 0]));
        assert!(study.finding("On these boards").contains("these boards: too few games to tell."));
        study.as_censuses(Supply::Census);
        assert!(study.finding("On these boards").contains("these boards: exactly alike."));
    }
}

#[test]
fn one_set_that_beats_thirteen_others_is_the_clear_leader_and_is_drawn() {
    let names = Vec::from_iter((0..14).map(|set| format!("set {set}")));
    for mut study in studies(&Vec::from_iter(names.iter().map(String::as_str))) {
        for name in &names {
            let chance = if name == "set 13" { 0.94 } else { 0.2 * study.uniform() };
            study.play(name, None, 4, 200, chance);
        }
        assert!(study.finding("On these boards").ends_with("like them: set 13 ends most often."));
        assert!(study.file("shares-17837.csv").contains("set 13,"));
        let rows = study.file("differences.csv");
        assert_eq!(rows.matches(",set 13,17837,").count(), 13);
        assert_eq!(rows.matches("true,ends less often,true").count(), 13);
    }
}

#[test]
fn a_set_that_wins_at_every_setting_is_not_outvoted_by_the_mix() {
    for mut study in studies(&["A", "B"]) {
        for (set, pieces, games, chance) in
            [("A", 4, 5000, 0.3), ("A", 10, 500, 0.95), ("B", 4, 500, 0.1), ("B", 10, 5000, 0.8)]
        {
            study.play(set, None, pieces, games, chance);
        }
        let leader = study.finding("On these boards");
        assert!(leader.starts_with("Under 17837 with 4 pieces, A has the highest"), "{leader}");
        let page = study.file("report.md");
        assert_eq!(page.matches("| A ends most often | A ends most often |").count(), 2);
        assert!(!page.contains("B ends") && !page.contains("shares-17837"));
        assert!(study.file("differences.csv").ends_with(",false,compared by setting,false\n"));
    }
}

#[test]
fn a_curve_is_told_only_if_it_changes_and_by_its_true_extremes() {
    let study = |seed, chances: [f64; 3]| {
        let mut study = Study::new(seed, &["a"]);
        let ends = [0, 1, 2].map(|at| study.play("a", None, 4 + at, 400, chances[at]));
        (study, ends.map(|ends| percent(ends, 400)))
    };
    let is_told = |&seed: &u64| {
        !super::parameters::section(&Subset::all(&study(seed, [0.4; 3]).0.table))
            .findings
            .is_empty()
    };
    assert!((0..400).filter(is_told).count() <= 20);
    for seed in 0..5 {
        let (study, [_, trough, last]) = study(seed, [0.5, 0.2, 0.8]);
        let claim = format!("lowest with 5 pieces ({trough}), and highest with 6 pieces ({last})");
        assert!(study.finding("changes with the piece count").contains(&claim));
        let pooled = percent(Subset::all(&study.table).counts().ends, 1200);
        assert!(study.finding("only this mix").contains(&format!("1,200 games end: {pooled}.")));
    }
}

#[test]
fn a_difference_between_boards_is_not_blamed_on_a_parameter() {
    for is_one_board in [true, false] {
        let mut study = Study::new(1, &["a"]);
        let first = study.new_board();
        let second = if is_one_board { first } else { study.new_board() };
        study.play("a", first, 4, 400, 0.2);
        study.play("a", second, 5, 400, 0.8);
        assert_eq!(study.findings().concat().contains("changes with"), is_one_board);
    }
}

#[test]
fn the_answers_of_minus_one_that_end_are_counted_overall_and_at_the_worst_setting() {
    for mut study in studies(&["a", "b"]) {
        let late = 40 + study.rng.below(30) as u64;
        study.add("a", None, 4, [100, 20, 20]);
        study.add("b", None, 4, [200, 100 + late, late]);
        study.add("b", None, 5, [200, 100 + late, 0]);
        // This is too few answers to be the worst setting.
        study.add("a", None, 5, [100, 100, 3]);
        let (answers, ends) = (303 - late, 23 + late);
        assert_eq!(
            study.finding("−1"),
            format!(
                "In all sets together under 17837, the judge answers −1 for {answers} of the games, \
                 and {ends} of those really end ({}). The worst setting is b with 4 pieces, where \
                 {late}.0% do.",
                percent(ends, answers)
            )
        );
    }
}

#[test]
fn where_no_game_ends_late_no_set_or_setting_is_named_as_the_worst() {
    for mut study in studies(&["a", "b"]) {
        study.add("a", None, 4, [100, 20, 0]);
        study.add("b", None, 4, [100, 30, 0]);
        assert!(
            study.finding("−1").ends_with("for 150 of the games, and 0 of those really end (0%).")
        );
    }
}

#[test]
fn the_highest_and_the_lowest_board_are_named_and_a_tie_is_no_name() {
    for mut study in studies(&["a", "b"]) {
        let best = study.rng.below(3);
        for board in 0..3 {
            let on = study.new_board();
            study.add(["a", "b"][board % 2], on, 4, [100, if board == best { 70 } else { 20 }, 0]);
        }
        let claim =
            format!("3 boards is 70.0% (b{best}), and the lowest is 20.0% (a tie of 2 boards).");
        assert!(study.finding("on any of the").ends_with(&claim));
    }
}

#[test]
fn a_groups_path_is_its_own_even_where_another_group_crosses_it() {
    // Pieces 1 and 4 go up and down the last column, and pieces 2 and 3 along the first row.
    let cycle = "n3k4-3ai-13u12l12l13u-1010".parse().unwrap();
    let steps =
        |path: &GroupPath| Vec::from_iter(path.steps.iter().map(|it| it.map(Board::coordinates)));
    let paths = super::shapes::paths(&cycle, Rules::P17837);
    assert_eq!([&paths[0].name, &paths[1].name], ["pieces 1, 4", "pieces 2, 3"]);
    assert_eq!(steps(&paths[0]), [[(1, 3), (2, 3)], [(2, 3), (3, 3)]]);
    assert_eq!(steps(&paths[1]), [[(1, 1), (1, 2)], [(1, 2), (1, 3)]]);
}
