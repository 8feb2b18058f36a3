use std::collections::BTreeMap;

use super::*;
use crate::engine::decide::{Decider, Outcome, Verdict};
use crate::engine::game::{Game, RandomGames, Rng};
use crate::formats::sheet::whole_number;

fn point(size: usize, pieces: usize, max_turns: u64) -> Point {
    let [red, blue] = ["0.2", "0.05"].map(|share| share.parse().unwrap());
    let (rules, strategy) = (Rules::P17837, Strategy::Auto);
    Point {
        seed: 7,
        size,
        pieces,
        red,
        blue,
        rules,
        strategy,
        max_turns,
        board: None,
        origin: None,
    }
}

fn played(point: &Point, count: u64) -> Vec<(Game, Verdict)> {
    let Point { size, pieces, red, blue, seed, .. } = *point;
    let supply =
        RandomGames::new(size..=size, pieces..=pieces, red.to_f64(), blue.to_f64(), seed).unwrap();
    let games: Vec<Game> = (1..=count).map(|index| supply.game(index)).collect();
    let verdicts = Decider::new().max_turns(point.max_turns).decide_all(&games, point.rules);
    games.into_iter().zip(verdicts).collect()
}

fn tally_of(played: &[(Game, Verdict)]) -> Tally {
    let mut tally = Tally::default();
    played.iter().for_each(|(game, verdict)| tally.add(game, verdict));
    tally
}

fn csv(point: &Point, tally: &Tally) -> String {
    header(point.board.is_some(), point.origin.is_some()) + &rows(point, tally)
}

fn read(text: &str) -> Result<Vec<(Point, Tally)>, String> {
    TallyReader::new(text.as_bytes()).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[test]
fn a_tally_counts_what_plain_maps_count() {
    let played = played(&point(12, 10, 6000), 2000);
    let [mut turns, mut tails, mut periods] = [(); 3].map(|()| BTreeMap::<u128, u64>::new());
    let (mut late, mut undecided) = (0, 0);
    for (_, verdict) in &played {
        match verdict.outcome() {
            Outcome::Ends { turn } => {
                *turns.entry(turn.into()).or_default() += 1;
                late += u64::from(turn > 1000);
            }
            Outcome::Loops { tail, period } => {
                *tails.entry(tail.into()).or_default() += 1;
                *periods.entry(period).or_default() += 1;
            }
            Outcome::Undecided => undecided += 1,
        }
    }
    let tally = tally_of(&played);
    assert!(late > 0 && undecided > 0 && tally.periods.max() > Some(4096));
    assert_eq!((tally.games(), tally.ends_late(), tally.undecided()), (2000, late, undecided));
    for ((_, extreme, histogram), plain) in
        tally.extremes().into_iter().zip([turns, tails, periods])
    {
        assert_eq!(extreme.get().map(|(value, _)| value), plain.keys().max().copied());
        assert_eq!(histogram.bins(), Vec::from_iter(plain));
    }
}

#[test]
fn no_order_or_grouping_changes_a_byte() {
    let mut rng = Rng::new(&[1]);
    // On the small board nearly every extreme is a tie.
    for point in [point(3, 1, 100), point(2, 4, 100), point(12, 10, 6000)] {
        let mut played = played(&point, 400);
        let whole = tally_of(&played);
        for _ in 0..5 {
            played.sort_by_cached_key(|_| rng.next_u64());
            let mut sum = Tally::default();
            played.chunks(1 + rng.below(150)).for_each(|part| sum.merge(&tally_of(part)));
            assert_eq!(sum, whole);
            assert_eq!(csv(&point, &sum), csv(&point, &whole));
            assert_eq!(serde_json::to_vec(&sum).unwrap(), serde_json::to_vec(&whole).unwrap());
        }
    }
}

#[test]
fn tallies_come_back_from_json_and_from_concatenated_files() {
    let (large, small) = (point(12, 10, 6000), point(4, 4, 1000));
    let mut huge = tally_of(&played(&small, 50));
    let game = &played(&small, 1)[0].0;
    huge.periods.add(u128::MAX, 1);
    huge.longest_period.offer(u128::MAX, game);
    huge.tails.add(0, 1);
    huge.proved_by_groups.add(9, 1);
    let all = [
        (large.clone(), tally_of(&played(&large, 3000))),
        (small.clone(), huge),
        (small, Tally::default()),
    ];
    let text: String = all.iter().map(|(point, tally)| csv(point, tally)).collect();
    assert_eq!(read(&text).unwrap(), all);
    for (_, tally) in all {
        let json = serde_json::to_string(&tally).unwrap();
        assert_eq!(serde_json::from_str::<Tally>(&json).unwrap(), tally);
    }
}

#[test]
fn a_board_and_a_paired_count_come_back() {
    let mut point = point(5, 6, 1000);
    let played = played(&point, 40);
    point.board = Some(played[0].0.board().clone());
    let tally = Tally { ends_under_both: Some(3), ..tally_of(&played) };
    let random = Point { board: None, ..point.clone() };
    let named = Point { origin: Some(("a, \"b\"/c.txt".into(), 2)), ..point.clone() };
    let joined = [&random, &point, &named, &random].map(|point| csv(point, &tally)).concat();
    let expected = [random.clone(), point, named, random].map(|point| (point, tally.clone()));
    assert_eq!(read(&joined).unwrap(), expected);
}

#[test]
fn a_paired_count_is_known_only_if_it_is_known_for_every_game() {
    let unknown = tally_of(&played(&point(5, 6, 1000), 40));
    let (known, empty) = (Tally { ends_under_both: Some(3), ..unknown.clone() }, Tally::default());
    for (a, b, expected) in
        [(&known, &known, Some(6)), (&known, &empty, Some(3)), (&known, &unknown, None)]
    {
        for (mut sum, other) in [(a.clone(), b), (b.clone(), a)] {
            sum.merge(other);
            assert_eq!(sum.ends_under_both, expected);
        }
    }
}

#[test]
fn a_tally_cut_anywhere_or_missing_any_row_is_refused() {
    let point = point(5, 6, 1000);
    let text = csv(&point, &tally_of(&played(&point, 40)));
    let (first_row, last_cell) = (text.find('\n').unwrap() + 2, text.rfind(',').unwrap());
    for cut in first_row..=last_cell {
        assert!(read(&text[..cut]).is_err(), "cut at {cut}");
    }
    for row in text.split_inclusive('\n') {
        assert!(read(&text.replace(row, "")).is_err(), "without {row}");
        let twice = read(&text.replace(row, &row.repeat(2)));
        assert!(twice.is_err() || twice == read(&text), "twice {row}");
    }
}

#[test]
fn errors_name_the_cause() {
    let point = point(5, 6, 1000);
    let text = csv(&point, &tally_of(&played(&point, 40)));
    for (from, to, cause) in [
        ("\n1,7,", "\n2,7,", "tally version 2"),
        ("\n1,7,", "\n1,1.2E+13,", "line 2: `seed` is \"1.2E+13\": a spreadsheet may"),
        ("games,40", "games,41", "line 2 is cut short or altered: `games` is 41"),
        (",5,6,", ",2,6,", "6 pieces do not fit"),
        (",counts,", ",c,", "no column `counts`"),
        ("auto,1000", "auto,3", "past `max_turns`"),
    ] {
        let error = read(&text.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_tally_survives_a_spreadsheet() {
    let point = point(5, 6, 1000);
    let text = csv(&point, &tally_of(&played(&point, 40)));
    let saved = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(";").replace("0.", "0,");
    let rows: Vec<String> = text.lines().map(saved).collect();
    let saved = format!("\u{feff}My sweep;;\r\n;;\r\n{}\r\n;;;\r\n", rows.join("\r\n"));
    assert_eq!(read(&saved), read(&text));
}

#[test]
fn whole_numbers_are_read_in_any_form_but_never_rounded() {
    for text in ["1170", "1170.0", "1170,00", "1,170", "1.170", "1\u{a0}170", "1,170.00"] {
        assert_eq!(whole_number(text), Some(1170_u64), "{text}");
    }
    for text in ["", "1.17E+3", "11.7", "1170.5", "-1", "0.170", "1170.000", "1,17,0", "1e3"] {
        assert_eq!(whole_number::<u64>(text), None, "{text}");
    }
}
