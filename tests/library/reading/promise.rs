//! Every game in the input is read or refused. None is dropped, and none is invented.

use std::io::Cursor;

use proptest::collection::vec;
use proptest::prelude::*;

use super::examples::{BOARD, GAME, check};
use super::{entries, game, read, seeded};

const UNREAD: &str = "this could be a board, in a form that is not read";

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_rewritten_game_is_read_or_refused(
        games in [game(1), game(1), game(1)],
        rewritten in 0..3_usize,
        // The texts take turns between the numbers, and round the lines.
        between in vec("[ ,;]{1,2}|[ -/:-~]{1,6}|[^0-9\\x00\\pN]{1,3}", 1..3),
        round in vec("[ -/:-~]{0,4}|[^0-9\\x00\\pN]{0,3}|\\x1b\\[3[0-7]m", 1..4),
        line_end in "\n| |\n\n",
    ) {
        let (mut between, mut round) = (between.iter().cycle(), round.iter().cycle());
        let mut texts = games.each_ref().map(ToString::to_string);
        let lines = texts[rewritten].lines().map(|line| {
            let (first, others) = line.split_once(' ').unwrap_or((line, ""));
            let others = others.split_whitespace().flat_map(|number| [between.next().unwrap(), number]);
            let (before, after) = (round.next().unwrap(), round.next().unwrap());
            format!("{before}{first}{}{after}{line_end}", others.collect::<String>())
        });
        texts[rewritten] = lines.collect::<String>() + "\n";
        let found: Vec<_> = read(texts.concat()).into_iter().map(|entry| entry.game).collect();
        let sound: Vec<_> = found.iter().flatten().collect();
        let is_refused = sound.len() < found.len() && sound.iter().all(|game| games.contains(game));
        prop_assert!(is_refused || sound.iter().copied().eq(&games), "{}{:?}", texts.concat(), found);
    }
}

#[test]
fn a_board_in_any_form_is_one_error_between_its_neighbours() {
    let cells = BOARD.replace('\n', " ");
    let boards = [
        "board = [[0, 0, 1, 0], [0, 2, 0, 0], [1, 0, 0, 0], [0, 0, 0, 2]]".into(),
        "board = [[0, 1, 0], [2, 0, 0], [0, 0, 1]]".into(),
        "rows = ['0010'] + ['0200'] + ['1000'] + ['0002']".into(),
        "array([0.0, 0.0, 1.0, 0.0], [0.0, 2.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0])".into(),
        "4/2/0/0/1/0/0/2/0/0/1/0/0/0/0/0/0/2".into(),
        format!("?input={}", cells.replace(' ', "%20")),
        format!("<td>{}", cells.replace(' ', "</td>\n<td>")),
        format!("cells {}", cells.replace('0', "０").replace('1', "\x1b[31m1\x1b[0m")),
        BOARD.lines().map(|row| format!("2020-12-21 10:20:00 INFO {row}\n")).collect(),
        "size 3, 1 piece: 0 then 1 or 0; 2 a 0 b 0, c 0 d 0 e 1; from 2 by 3 going 4".into(),
    ];
    for board in boards {
        check(&[(&format!("{GAME}{board}\n-> 5\n{GAME}"), &format!("G | line 8: {UNREAD} | G"))]);
    }
}

#[test]
fn the_guard_sees_all_text_that_is_skipped() {
    let hidden = format!("x = [{}]", BOARD.replace('\n', " "));
    for (text, wanted) in [
        ("4 2\n{B}# {H}\n1 1 1\n2 3 2\n", "line 6: {U} | G"),
        ("4 2\n{B}1 1 1 // {H}\n2 3 2\n", "line 6: {U} | G"),
        ("{G}{H}\n1 1 1\n", "G | line 8: {U}"),
        ("{L} x {L}\n# 3 x\n", "G | line 1: {U}"),
        ("{L} # {H}\n{C} {H}\n", "G | line 1: {U} | G | line 2: {U}"),
        ("4 2\n{B}1 1 5\n2 3 2\n{H}\n", "line 6: direction is not 1 to 4 | line 8: {U}"),
        (r#"{"board": [[0]], "pieces": [[1, 1, 1]], "a": "{H}"}"#, "line 1: {U} | n1k1-0-11r"),
    ] {
        check(&[(&text.replace("{H}", &hidden), &wanted.replace("{U}", UNREAD))]);
    }
}

#[test]
fn a_board_of_digits_that_do_not_decode_is_refused() {
    let wide = BOARD.replace('0', "０").replace('1', "１").replace('2', "２");
    let found = read(encoding_rs::EUC_KR.encode(&format!("예제 입력\n{GAME}{wide}")).0);
    let errors: Vec<_> = found.into_iter().filter_map(|entry| entry.game.err()).collect();
    assert!(
        matches!(&errors[..], [error] if error.line() == Some(9) && error.to_string().ends_with("decode"))
    );
}

#[test]
fn rows_of_a_board_are_no_tiny_games() {
    check(&[
        (&"1 1 1 1 1 1\n".repeat(6), "line 1: these numbers belong to no game"),
        (&"row: 1 1 1 1 1 1\n".repeat(6), &format!("line 1: {UNREAD}")),
        (&"[1, 1, 1, 1, 1, 1]".repeat(6), &format!("line 1: {UNREAD}")),
    ]);
}

#[test]
fn a_game_in_json_is_read_whole_or_refused() {
    let board = r#""board": [[0, 0, 1, 0], [0, 2, 0, 0], [1, 0, 0, 0], [0, 0, 0, 2.0]]"#;
    let game = format!(r#"{{{board}, "pieces": [[1, 1, 1], [2, 3, 2]], "n": 4, "code": "{{C}}"}}"#);
    let spread = game.replace(", ", ",\n  ");
    check(&[
        (&format!("{game}\n{game}\n[{game}, {game}]"), "G | G | G | G"),
        (
            &format!("[\n{spread},\n{spread}\n]\n40 2"),
            "G | G | line 51: size is past the limit of 14",
        ),
        (&game.replace("\"n\"", "\"k\""), "line 1: `k` is 4, but `pieces` has 2"),
        (
            &game.replace("[1, 1, 1]", "[0, 0, 0]"),
            "line 1: row is 0, but rows and columns count from 1",
        ),
        (&game.replace("2.0", "0.5"), "line 1: colour is not 0, 1 or 2"),
        (&game.replace("2.0", "null"), "line 1: invalid type: null, expected a JSON number"),
        (&format!("{{{board}}}"), "line 1: the game has no `pieces`"),
        (&format!("{game}\n{{{board}"), "G | line 2: the JSON is cut short"),
    ]);
    let many = vec![game.replace("{C}", ""); 9000].join(", ");
    assert!(many.len() > 1 << 20);
    assert_eq!(
        entries(Cursor::new(format!("[{many}]"))).iter().filter(|entry| entry.game.is_ok()).count(),
        9000
    );
}

#[test]
fn rows_of_a_batch_csv_too_far_apart_to_be_paired_are_refused() {
    let rows = |rules| (0..=100_000).map(move |index| format!("{rules},{index},n1k1-0-11r\n"));
    let text = format!("rules,index,game\n{}", rows(17780).chain(rows(17837)).collect::<String>());
    let mut found = entries(Cursor::new(text));
    assert_eq!(found.pop().unwrap().game.unwrap_err().line(), Some(100_003));
    assert_eq!(found.len(), 100_001);
}
