//! One example for each kind of text, with what it must be read as.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use stackloop::Game;

use super::{entries, message, read};

pub(super) const GAME: &str = "4 2\n0 0 1 0\n0 2 0 0\n1 0 0 0\n0 0 0 2\n1 1 1\n2 3 2\n";
pub(super) const CODE: &str = "n4k2-1060900i-11r23l";
pub(super) const BOARD: &str = "0 0 1 0\n0 2 0 0\n1 0 0 0\n0 0 0 2\n";

/// The entries in short: `G` for the game above, `G=7` with an answer, or the error.
/// In the text, `{G}` is that game, `{B}` its board, `{L}` its one line and `{C}` its code.
fn summary(text: &str) -> String {
    let text = (text.replace("{G}", GAME).replace("{B}", BOARD))
        .replace("{L}", GAME.replace('\n', " ").trim())
        .replace("{C}", CODE);
    let parts: Vec<String> = (read(text).into_iter())
        .map(|entry| match (entry.game, entry.place.expected) {
            (Ok(game), None) => game.code().replace(CODE, "G"),
            (Ok(game), Some(answer)) => format!("{}={answer}", game.code().replace(CODE, "G")),
            (Err(error), _) => message(&error, "text"),
        })
        .collect();
    parts.join(" | ")
}

#[track_caller]
pub(super) fn check(examples: &[(&str, &str)]) {
    let wrong: Vec<String> = (examples.iter())
        .filter(|(text, wanted)| summary(text) != *wanted)
        .map(|(text, wanted)| format!("{text:?}\n  gives {}\n  not   {wanted}", summary(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_pasted_file_gives_the_clean_games() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pasted");
    let games = |path: &Path| -> Vec<Game> {
        read(fs::read(path).unwrap()).into_iter().map(|entry| entry.game.unwrap()).collect()
    };
    let clean = fs::read_to_string(folder.join("clean.txt")).unwrap();
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let written: String = games(&path).iter().map(Game::to_string).collect();
        assert_eq!(written, clean, "{}", path.display());
    }
}

#[test]
fn notes_around_games_are_passed_over() {
    check(&[
        ("```text\n{G}```\n", "G"),
        ("## Test 1, 2\n{G}---\nsaved 2020-12-21 10:20:00\n", "G"),
        ("17837\n1. 첫 번째\n{G}2) second\n{G}[3]\n(4)\n", "G | G"),
        ("# 4 2\n{G}", "G"),
        (&format!("# 2 1\n{}# 1 2\n# 2 1\n# 1 1 1", "# a note\n".repeat(100)), "n2k1-fl-11r"),
        ("# 1 2 3 4 5 6 7 8 9 10\n{G}turns: 3 5 8 13 21 34\n", "G"),
        ("0 1 2 = white red blue\n{G}1 2 are swapped\n", "G"),
        ("N,K\n4 2 // size\nboard\n{B}2 pieces\n1 1 1 first\n# 3 3 3\n2 3 2(2번)\n", "G"),
        ("4 2\n{B}1 1 1\norder: 3 2 1\n2 3 2\n", "G"),
        ("# from n12k10-open\n{G}", "G"),
        ("/* 4 2\n{B}1 1 1\n2 3 2 */", "G"),
        ("Input: 4 2\n{B}1 1 1\n2 3 2\n", "G"),
    ]);
    for margin in ["// ", "# ", " * ", "> ", "-- "] {
        let commented: String = GAME.lines().map(|line| format!("{margin}{line}\n")).collect();
        assert_eq!(summary(&format!("{commented}{margin}7\n")), "G=7");
    }
}

#[test]
fn numbers_may_be_spelled_and_separated_in_many_ways() {
    check(&[
        ("4 2\n0010\n0200\n1000\n0002\n1 1 1\n2 3 2", "G"),
        ("// 4 2\n// 0010\n// 0200\n// 1000\n// 0002\n// 1 1 1\n// 2 3 2", "G"),
        ("４　２\n{B}\"1\";\"1\";\"1\"\n2.0,3.00E+00,2.0\u{1a}", "G"),
        ("| 4 | 2 |\n|---|---|\n{B}|1|1|1|\n|2|3|2|", "G"),
        ("4&nbsp;2\u{2028}{B}1 1 1\u{85}2 3 2", "G"),
        (&format!("text = {GAME:?};"), "G"),
        ("{L} {L}\n2 {L} {L}\n", "G | G | G | G"),
        ("{C}\n{C} {C}\n{\"rules\":17780,\"game\":\"{C}\"}", "G | G | G | G"),
        ("# code: {C}\n{G}{G}code: {C}\n", "G | G"),
    ]);
}

#[test]
fn answers_belong_to_the_game_before() {
    check(&[
        ("{G}7\n{G}{G}-> −1\n", "G=7 | G | G=-1"),
        ("{L} 69\n{L} => 3\n{C} 4\n{C} → 5 turns", "G=69 | G=3 | G=4 | G=5"),
        ("4 2\n{B}1 1 1\n2 3 2->7", "G=7"),
        ("{G}Sample Output 2\n```\n7\n```\n{G}예제 출력 3\n", "G=7 | G"),
        ("{G}Answer 1\n7\n{G}정답 8\n{G}Output #3: 9\n", "G=7 | G=8 | G=9"),
        ("{G}출력: 5\n정답: 7\n", "G=7"),
        ("{G}my output\n5\nexpected output\n7\n{G}wrong answer: 5\n", "G=7 | G"),
        ("{G}answer (17837): 7\n{G}17780 정답\n5\n", "G | G"),
        ("{G}=> 3 pieces meet\n{G}piece 1 -> 2\n{G}# 2\n", "G | G | G"),
        ("{G}{G}7\n8\n", "G | G=7 | line 16: this number belongs to no game"),
    ]);
}

#[test]
fn what_could_be_a_damaged_game_is_an_error() {
    let stray = "these numbers belong to no game";
    check(&[
        ("{B}1 1 1\n2 3 2\n{G}", &format!("line 1: {stray} | G")),
        ("4 x\n{B}1 1 1\n2 3 2\n", &format!("line 2: {stray}")),
        ("{G}12 10 // next", "G | line 8: the game ends after 0 of 12 rows"),
        ("4\n2\n{B}1 1 1\n2 3 2\n", "line 2: the header has 1 number, not 2"),
        ("{G}3 3 3 // new\n{G}", "line 8: the game has more pieces than its header says | G"),
        (
            "4 2\n{B}1 1 1\n{G}",
            "line 7: the game ends after 1 of 2 pieces: this line has 2 numbers, not 3 | G",
        ),
        ("4 2\n{B}1 1 1\n{C}\n", "line 7: the game ends after 1 of 2 pieces | G"),
        ("4 2\n{B}1 1 1\norder: 2 3 2\n", "line 6: the game ends after 1 of 2 pieces"),
        (
            "4 2\n{B}1 1 1\n2 3 (2)\n",
            "line 7: the game ends after 1 of 2 pieces: this line has 2 numbers, not 3",
        ),
        ("4 2\n{B}1 1 1\n2 3 2.5\n", "line 7: `2.5` is not a number"),
        ("4 2\nO 0 1 0\n", "line 2: `O` is not a number"),
        ("4 2\n{B}1 1 R\n", "line 6: `R` is not a number"),
        ("3 1 0 0 0 0 0 0 0 0 0 1 1 3 4", "line 1: the game has a number too many"),
        ("3\n{G}{G}", "G | G | line 1: the count says 3 games, but the input holds 2"),
        ("1\n{G}{G}", "G | G | line 1: the count says 1 game, but the input holds 2"),
        ("4k2-1060900i-11r23l", "line 1: a game code has three parts, like n2k1-00-11r"),
        ("{C},rules,game\n", "G"),
        ("n4k2-1060", "line 1: a game code has three parts, like n2k1-00-11r"),
        (
            "1 4\n0\n1 1 1\n1 1 1\n1 1 1\n1 1 1\n",
            "line 6: piece 4 is the fourth on its cell, so the game is over before it starts",
        ),
        ("just words\n", "holds no game"),
    ]);
}

#[test]
fn a_sentence_is_no_piece() {
    let short = "line 6: the game ends after 1 of 2 pieces";
    let doubt = "line 7: the game ends after 1 of 2 pieces: this line reads as a sentence";
    check(&[
        ("4 2\n{B}1 1 1\n\n1, 2, 3 순서로 이동합니다\n", short),
        ("4 2\n{B}1 1 1\n1, 2, 3 are stacked here\n", short),
        ("4 2\n{B}1, 2, 3 are stacked here\n1 1 1\n", &short.replace('6', "7")),
        ("4 2\n{B}1 1 1\n1 2 3 are stacked here\n", doubt),
        ("4 2\n{B}1,1,1\n1, 2, 3 순서입니다\n", doubt),
        ("{G}1, 2, 3 순서로 이동합니다\n{G}1 2 3 are stacked here\n", "G | G"),
        ("4 2\n{B}1 1 1\n1, 2, 3 (order)\n", short),
        ("4 2\n{B}1 1 1\n1, 2, 3 // order\n", short),
        ("4 2\n{B}1 1 1\n1 2 3 (order)\n", doubt),
        ("{G}1, 2, 3 순서입니다\n{G}1, 2, 3 (order)\n", "G | G"),
        ("4 2\n{B}1 1 1\n1, 2, 3 are stacked here\n2 3 2\n", "G"),
        ("4 2\n{B}1 1 1 the first\n2 3 2 the last\n4 2\n{B}1 1 1\n2 3 2 left", "G | G"),
        ("4 2\n{B}1 1 1\n2 3 2 => 마지막 말 (2번 확인)\n", "G"),
    ]);
}

#[test]
fn damage_does_not_pass_for_a_note() {
    for piece in ["0 3 1 # new", "3 3 up", "3 3 ↑", "3 l 1", "3 3 3 new", "3 3 3 1 // new"] {
        let wanted = "line 8: the game has more pieces than its header says";
        assert_eq!(summary(&format!("{GAME}{piece}\n")), wanted, "{piece}");
    }
    check(&[
        ("4 2\n0 0 1 0 l 2\n", "line 2: `l` is not a number"),
        ("4 2\n0 0 1 0 O // top\n", "line 2: `O` is not a number"),
        ("4 2\n{B}1 1 1 l 2\n", "line 6: `l` is not a number"),
        ("{G}// 4 2\n// 1 3 1\n// 4 2 1\n{G}", "G | line 9: row has 3 cells, not 4 | G"),
        ("2 1\n0 0 row 1\n0 0 I think\n1 1 1 A\n", "n2k1-00-11r"),
        ("{G}0 1 2 = white red blue\n4 x 4\n4 2 size\n{B}1 1 1\n2 3 2\n# 3 3 3\n", "G | G"),
    ]);
}

#[test]
fn an_answer_above_the_first_game_sets_the_layout() {
    check(&[
        ("// expected: -1\n{G}// expected: 1\n{G}{G}{G}", "G=-1 | G=1 | G | G"),
        ("2\n정답 7\n{C}\n정답 8\n{L}\n", "G=7 | G=8"),
        ("Expected:\n7\n{G}Expected:\n8\n{G}", "G=7 | G=8"),
        ("answer: 7\n{G}output: 5\n{G}-> 8\n", "G=7 | G=8"),
        ("answer: 7\n4 2\n0 0\nanswer: 8\n{G}", "line 3: row has 2 cells, not 4 | G=8"),
        ("answer: 7\n{L}\n# {C}\nanswer: 8\n{G}{G}", "G=7 | G=8 | G"),
        ("answer: 7\n{G}answer: 8\n", "G=7 | line 9: this answer has no game below it"),
        ("If it never ends, the answer is -1.\n{G}answer: 7\n{G}", "G=7 | G"),
        ("Games with their expected output\n2\n{G}answer: 7\n{G}", "G=7 | G"),
    ]);
}

#[test]
fn answers_are_read_as_people_write_them() {
    for form in [
        "정답: 7입니다",
        "정답은 7입니다.",
        "답: 7턴",
        "7 (정답)",
        "The answer is 7.",
        "answer: **7**",
        "**Answer:** 7",
        "Case #1: 7",
        "#1 7",
        "[출력]\n7",
        "<!-- answer: 7 -->",
        "answer: 7 (got 5)",
        "5 (오답)\n7",
    ] {
        assert_eq!(summary(&format!("{GAME}{form}\n{GAME}")), "G=7 | G", "{form}");
    }
    check(&[
        ("{L} 5 (오답)\n{L} 17837", "G | G"),
        ("{G}-> 1,000\n{G}1,000\n{G}정답은 -1입니다", "G=1000 | G=1000 | G=-1"),
        ("{G}#1 7\n{G}#2 -1\n{G}Case #1: 7\n", "G=7 | G=-1 | G"),
        ("{G}5 (오답)\n{G}5 (wrong answer)\n{G}Answer 2:\n", "G | G | G"),
    ]);
}

#[test]
fn each_broken_game_in_a_row_keeps_its_index() {
    check(&[
        ("6 1\n0 7 0 0 0 0\n1 1 0 1 1 2\n{G}", "line 2: colour is not 0, 1 or 2 | G"),
        (
            "4 2\n0 2\n{B}3 3 3\n40 2\n{B}1 1 1\n{G}",
            "line 2: row has 2 cells, not 4 | line 8: size is past the limit of 14 | G",
        ),
        (
            "4 2\n{B}0 1 1\n3 3 3\n7\n4 x\n{B}1 1 1\n{G}",
            "line 6: row is 0, but rows and columns count from 1 | line 10: this could be a board, in a form that is not read | G",
        ),
        (
            "3 1 0 0 0 0 0 0 0 0 0 1 1 5\n3 1 0 0 0 0 0 0 0 0 0 1 1 6\n{G}",
            "line 1: direction is not 1 to 4 | line 2: direction is not 1 to 4 | G",
        ),
    ]);
}

#[test]
fn a_program_holds_neither_games_nor_answers() {
    for text in [
        "int result = 1;\nanswer = -1\nreturn 0;",
        "dx = [0, 0, 1, -1]\ndy = [1, 1, 0, 0]\nback = [1, 0, 3, 2]",
        "int d[4][2] = {\n{0, 1},\n{0, -1},\n{-1, 0},\n{1, 0}};",
        "{0, 0, 1, -1},\n{1, -1, 0, 0}",
        "for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)):",
        "move(2, 1);\nmove(0, 0);\nsearch(0, 0, 0, 0);",
        "a, b = 2, 1\nx, y = 0, 0",
        "print('1 2', '3 4')",
        "incorrect answer:\n555",
    ] {
        assert_eq!(
            summary(&format!("{text}\n{GAME}{text}\n").replacen("\n555", "", 1)),
            "G",
            "{text}"
        );
    }
    let commented = format!("# {}", GAME.trim().replace('\n', "\n# "));
    assert_eq!(summary(&format!("{commented}\n\nimport sys\n# 1 2 3 4\n# 2\n")), "G");
}

#[test]
fn a_damaged_header_spoils_its_own_game() {
    for (header, count) in [("4", "1 number"), ("4 2 4", "3 numbers"), ("4 2 1 1", "4 numbers")] {
        assert_eq!(
            summary(&format!("{GAME}{header}\n{BOARD}1 1 1\n2 3 2\n{GAME}")),
            format!("G | line 8: the header has {count}, not 2 | G")
        );
    }
}

#[test]
fn a_damaged_code_is_one_error() {
    let wanted = "G | line 2: a game code has three parts, like n2k1-00-11r | G";
    let dashes = ["–", "—", " ", " - ", "‑"].map(|dash| CODE.replace('-', dash));
    for code in dashes.iter().map(String::as_str).chain(["n4k2-", "n4k2", "n4k2 1060"]) {
        assert_eq!(summary(&format!("{CODE}\n{code}\n{CODE}\n")), wanted, "{code}");
    }
    check(&[("n4k2\n{G}N4K2: corners\n{G}", "G | G")]);
}

#[test]
fn mixed_encodings_lose_no_game_in_silence() {
    let spaced = format!("# 예제\n{}", GAME.replace(' ', "\u{a0}"));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let parts: [Vec<u8>; 7] = [
        GAME.into(),
        format!("{CODE}\n").into(),
        utf16(&format!("\u{feff}{GAME}")),
        utf16(GAME),
        encoding_rs::EUC_KR.encode(&format!("예제 입력 1\n{GAME}")).0.into(),
        encoding_rs::WINDOWS_1252.encode(&GAME.replace(' ', "\u{a0}")).0.into(),
        spaced.into(),
    ];
    for (first, second) in
        parts.iter().flat_map(|first| parts.iter().map(move |next| (first, next)))
    {
        let bytes = [&first[..], second].concat();
        let games: Result<Vec<Game>, _> =
            read(&bytes).into_iter().map(|entry| entry.game).collect();
        let is_right = |games: Vec<Game>| games.iter().map(Game::code).eq([CODE, CODE]);
        assert!(games.map_or(true, is_right), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_batch_csv_gives_each_game_once() {
    let both = "\"a,b\",1,17780,{C},\n\"a,b\",1,17837,{C},\n";
    check(&[
        (&format!("source,index,rules,game,error\n{both}{both}"), "G | G"),
        ("rules,index,game\n17780,1,{C}\n17780,2,{C}\n17837,1,{C}\n17837,3,{C}", "G | G | G"),
        (&format!("```\nsource,index,rules,game,error\n{both}```\n"), "G"),
        (&r#"{"rules":17780,"game":"{C}"} {"rules":17837,"game":"{C}"} "#.replace(' ', "\n").repeat(2), "G | G"),
        ("game;rules;index\n{C};17837;1\n{C};17837;2\n;;\n{C};17780;3", "G | G | G"),
        (
            "index,rules,game,error\n1,17780,,bad\n1,17837,,bad\n2,17780,{C},\n",
            "line 2: this row has nothing in its `game` column | G",
        ),
    ]);
}

#[test]
fn endless_inputs_are_refused() {
    struct Cycle(std::iter::Cycle<std::slice::Iter<'static, u8>>);
    impl Read for Cycle {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            Ok(out.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = *byte).count())
        }
    }
    for (pattern, cause) in [
        (&b"\0"[..], "binary data"),
        (b"1 ", "longer than the limit"),
        (b"\xff\xc0", "longer than the limit"),
        (b"a line of prose that never turns into a game\n", "4 MiB of text with no game"),
        (b"4 4\n0 0 0 0\n", "1,000 broken games"),
    ] {
        let last = entries(Cycle(pattern.iter().cycle())).pop().unwrap();
        let error = last.game.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_string_is_exactly_one_game() {
    let error = |text: &str| text.parse::<Game>().unwrap_err().to_string();
    assert_eq!(GAME.parse::<Game>().unwrap().code(), CODE);
    assert_eq!(error(&GAME.repeat(2)), "holds more than one game");
    assert_eq!(error(""), "holds no game");
}
