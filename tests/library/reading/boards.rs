//! Boards, with and without pieces.

use stackloop::{Board, BoardSet, Game, MAX_SIZE, RandomGames};

use super::examples::{BOARD, CODE, GAME};
use super::message;

fn boards_in(text: &str) -> Vec<Result<Board, String>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boards"), text).unwrap();
    let boards = BoardSet::open([folder.path()]).unwrap();
    boards.iter().map(|entry| entry.board.map_err(|error| message(&error, &entry.source))).collect()
}

/// The boards in short: `B` for the example's, the size of any other, or the error.
#[track_caller]
fn check(examples: &[(&str, &str)]) {
    let example = GAME.parse::<Game>().unwrap().board().clone();
    let summary = |text: &str| {
        let text = text.replace("{B}", BOARD).replace("{G}", GAME).replace("{C}", CODE);
        let parts = boards_in(&text).into_iter().map(|board| match board {
            Ok(board) if board == example => "B".into(),
            Ok(board) => board.size().to_string(),
            Err(error) => error,
        });
        parts.collect::<Vec<_>>().join(" | ")
    };
    let wrong: Vec<String> = (examples.iter())
        .filter(|(text, wanted)| summary(text) != *wanted)
        .map(|(text, wanted)| format!("{text:?}\n  gives {}\n  not   {wanted}", summary(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_board_needs_no_pieces() {
    for text in ["{G}", "{C}", "{B}", "4\n{B}", "4 0\n{B}", "# mine\n4 4\n{B}"] {
        check(&[(text, "B"), (&format!("{text}\n").repeat(3), "B | B | B")]);
    }
    check(&[
        ("0010\n0200\n1000\n0002", "B"),
        (&BOARD.replace('\n', "\n\n").repeat(2), "B | B"),
        ("{B}\n{C}\n\n[[0, 1], [2, 0]]\n[[[0]], [[1]]]", "B | B | 2 | 1 | 1"),
        ("4 3\n{B}\n1 1 1\n1 2 2\n2 2 1\n", "B"),
        ("{B}{B}0 0 0\n1 1 1\n2 2 2\n", "B | B | 3"),
        ("4\n{B}4 4\n{B}2\n0 0\n0 0\n", "B | B | 2"),
        ("2 1\n0 0", "2"),
        ("2 1\n0 0\n\n1 1\n0 0\n", "2 | 2"),
        ("2 1\n0 0\n0 0", "2"),
        ("1 1\n0", "1"),
        ("0", "1"),
        (&"1 1 0 1 1 1\n".repeat(6), "6"),
    ]);
}

#[test]
fn a_broken_board_is_one_error() {
    check(&[
        ("4 2\n{B}1 1 1", "line 6: the game ends after 1 of 2 pieces"),
        (
            "4 2\n{B}1 1 1\n{G}",
            "line 7: the game ends after 1 of 2 pieces: this line has 2 numbers, not 3 | B",
        ),
        ("5\n{B}4\n{B}", "line 2: row has 4 cells, not 5 | B"),
        ("40\n{B}4\n{B}", "line 1: size is past the limit of 14 | B"),
        ("4\n0 0 0 0\n4\n{B}", "line 3: row has 1 cell, not 4 | B"),
        ("4\n{B}0 0 0 0\n4\n{B}", "line 6: the board has more than 4 rows | B"),
        ("{B}0 0 0 0\n\n{B}", "line 5: the board ends after 1 of 4 rows | B"),
        ("0 0 0\n0 0 0\n\n{B}", "line 2: the board ends after 2 of 3 rows | B"),
        ("0 0 0\n0 7 0\n0 0 0\n\n{B}", "line 2: colour is not 0, 1 or 2 | B"),
        ("0 0 0\n0 x 0\n0 0 0\n\n{B}", "line 2: `x` is not a number | B"),
        ("0 0 0\n0 0\n0 0 0\n\n{B}", "line 2: row has 2 cells, not 3 | B"),
        ("0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n{B}", "line 2: row has 4 cells, not 3 | B"),
        ("n4k2-1060", "line 1: a game code has three parts, like n2k1-00-11r"),
        (&"0 1 0\n".repeat(8), "line 8: the board ends after 2 of 3 rows"),
        (
            &format!("{{B}}\n{}\n{{B}}", "row: 1 1 1 1 1 1\n".repeat(6)),
            "B | line 6: this could be a board, in a form that is not read | B",
        ),
        ("words", "holds no game"),
    ]);
}

#[test]
fn many_boards_are_read_in_any_layout() {
    let supply = RandomGames::new(3..=MAX_SIZE, 1..=4, 0.3, 0.3, 1).unwrap();
    let games: Vec<Game> = (0..500).map(|index| supply.game(index)).collect();
    for (header_words, separator, gap) in
        [(0, " ", ""), (0, "", "\n"), (0, ",", "# next\n"), (1, " ", ""), (2, " ", "\n")]
    {
        let mut text = String::new();
        for game in &games {
            let written = game.to_string();
            let header: Vec<&str> = written.split_whitespace().take(header_words).collect();
            text.extend((header_words > 0).then(|| header.join(" ") + "\n"));
            let rows = written.lines().skip(1).take(game.board().size());
            text.extend(rows.map(|row| row.replace(' ', separator) + "\n").chain([gap.into()]));
        }
        let boards = boards_in(&text).into_iter().map(Result::unwrap);
        assert!(boards.eq(games.iter().map(|game| game.board().clone())), "{header_words} {gap:?}");
    }
}
