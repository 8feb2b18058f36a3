use proptest::prelude::*;
use proptest::sample::select;

use super::fast;
use super::lines::Lines;
use crate::engine::game::arbitrary::seeded;
use crate::engine::game::{MAX_PIECES, MAX_SIZE, RandomGames};
use crate::formats::fuzz;

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn clean_text_takes_the_fast_path_to_the_same_game(
        seed: u64,
        ending in select(&["\n", "\r\n", " \n", " \r\n"][..]),
    ) {
        let size = 1 + seed as usize % MAX_SIZE;
        let pieces = 1..=MAX_PIECES.min(size * size);
        let game = RandomGames::new(size..=size, pieces, 0.3, 0.3, seed).unwrap().game(1);
        for text in [game.to_string(), game.code() + "\n"] {
            let text = text.replace('\n', ending);
            let (found, extent) = fast::game(format!("{text}{:32}", "").as_bytes()).unwrap();
            prop_assert_eq!(&found, &game);
            prop_assert_eq!((extent.bytes, extent.lines), (text.len(), text.lines().count()));
            fuzz::read_games(text.repeat(3).as_bytes());
        }
    }
}

#[test]
fn blank_lines_are_passed_on_the_way_to_the_fast_path() {
    let mut lines = Lines::new(Box::new(&b"7\n\n \r\n4 2\n"[..]), None).unwrap();
    lines.next();
    assert!(lines.is_at_printed_game());
    assert_eq!(lines.next().unwrap().number, 4);
}
