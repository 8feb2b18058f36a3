//! The reader and the code parser, on damaged games.

use super::super::board::board_in;
use super::read;
use crate::fuzz::fuzz;
use crate::game::{Game, RandomGames, Rng};

const QUICK_ROUNDS: u64 = 5_000;
const WORDS: [&str; 16] = [
    "-> ",
    "정답: ",
    "output 1\n",
    "my ",
    "17837",
    "99999999999999999999",
    "n4k4-",
    "2 2\n",
    "1 1 1\n",
    "index,rules,game\n",
    "\u{feff}",
    "\u{2028}",
    "１",
    "// ",
    "\\n",
    "\"",
];

fn random_game(rng: &mut Rng) -> Game {
    let sizes = rng.pick(&[(2, 4, 4), (4, 14, 10)]);
    RandomGames::new(sizes.0..=sizes.1, 1..=sizes.2, 0.3, 0.2, 0).unwrap().game(rng.next_u64())
}

#[test]
fn the_reader_survives_and_its_paths_agree() {
    let file = |rng: &mut Rng| {
        let texts = (0..rng.within(&(1..=4))).map(|_| match (random_game(rng), rng.below(8)) {
            (game, 0 | 1) => game.code() + "\n",
            (game, 2) => game.to_string().replace('\n', " ") + "\n",
            (game, 3) => format!("예제 입력 1\n{game}예제 출력 1\n7\n").replace('\n', "\r\n"),
            (game, 4) => format!("# {}\n{game}", game.code()),
            (game, _) => game.to_string(),
        });
        texts.collect()
    };
    fuzz(QUICK_ROUNDS, &WORDS, file, |bytes| {
        let entries = read(bytes);
        assert!(!entries.is_empty() || bytes.starts_with(&[0x1f, 0x8b]));
        assert!(entries.iter().zip(1..).all(|(entry, index)| entry.index == index));
        let errors = entries.into_iter().filter_map(|entry| entry.game.err());
        for error in errors.chain(board_in(bytes).err()) {
            assert!(!error.to_string().contains(char::is_control));
            assert!(error.excerpt().is_none_or(|(line, span)| line.get(span).is_some()));
        }
    });
}

#[test]
fn a_code_that_parses_is_its_games_code() {
    fuzz(
        QUICK_ROUNDS,
        &WORDS,
        |rng| random_game(rng).code(),
        |bytes| {
            let text = String::from_utf8_lossy(bytes);
            if let Ok(game) = Game::from_code(&text) {
                // Only the case and zeros before the size and the count are free.
                let (code, lower) = (game.code(), text.to_ascii_lowercase());
                assert_eq!(code.split_once('-').unwrap().1, lower.split_once('-').unwrap().1);
                assert_eq!(text.parse(), Ok(game));
            }
            read([bytes, b"\n"].concat());
        },
    );
}
