//! What must hold for any games, however they are saved or damaged.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use stackloop::{Game, RandomGames};

use super::{Trickle, entries, game, read, seeded};

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        "bom" => marked.into(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn games_and_answers_survive_any_saving(
        cases in vec((game(1), 0..3, proptest::option::of(1..1000_i64)), 1..5),
        separator in select(&[" ", "\t", ",", "; ", "\u{a0}"][..]),
        ending in select(&["\n", "\r\n", "\r", " \n\n  "][..]),
        heading in select(&["", "예제 입력 2 복사\n", "# case 3, 4\n", "```\n"][..]),
        label in select(&["", "-> ", "예제 출력 1\n", "정답: "][..]),
        encoding in select(&["utf-8", "bom", "utf-16le", "utf-16be"][..]),
        (counted, zipped, step) in (any::<bool>(), any::<bool>(), 1..300_usize),
    ) {
        let mut text = if counted { format!("{}\n", cases.len()) } else { String::new() };
        for (game, form, answer) in &cases {
            let lines = game.to_string();
            // On one line, a tiny game could be a row.
            let joint = if game.board().size() > 2 { " " } else { "\n" };
            let forms = [lines.clone(), lines.trim().replace('\n', joint) + "\n", game.code() + "\n"];
            text += &(heading.to_owned() + &forms[*form as usize].replace(' ', separator));
            text.extend(answer.map(|answer| format!("{label}{answer}\n")));
        }
        let mut bytes = encode(&text.replace('\n', ending), encoding);
        if zipped {
            let mut zip = GzEncoder::new(Vec::new(), Compression::fast());
            zip.write_all(&bytes).unwrap();
            bytes = zip.finish().unwrap();
        }
        let found = read(&bytes);
        prop_assert_eq!(&entries(Trickle(Cursor::new(bytes), step)), &found);
        let found: Vec<_> = found.into_iter().map(|entry| (entry.game, entry.place.expected)).collect();
        let wanted: Vec<_> = cases.into_iter().map(|(game, _, answer)| (Ok(game), answer)).collect();
        prop_assert_eq!(found, wanted, "{}", text);
    }

    #[test]
    fn a_lost_or_doubled_part_spoils_that_game_alone(
        games in [game(1), game(4), game(1)],
        (line, word, damage) in (any::<Index>(), any::<Index>(), 0..5),
    ) {
        let text = games[1].to_string();
        let mut lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
        let line = 1 + line.index(lines.len() - 1);
        let word = word.index(lines[line].len());
        match damage {
            0 => drop(lines.remove(line)),
            1 => lines.insert(line, lines[line].clone()),
            2 => drop(lines[line].remove(word)),
            3 => lines[line].insert(word, "1"),
            _ => lines[line][word] = "x",
        }
        let damaged: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        let found = read(format!("{}{damaged}{}", games[0], games[2]));
        let found: Vec<_> = found.into_iter().map(|entry| entry.game.ok()).collect();
        prop_assert_eq!(found, [Some(games[0].clone()), None, Some(games[2].clone())], "{}", damaged);
    }
}

#[test]
fn games_and_line_numbers_hold_across_many_buffers() {
    let supply = RandomGames::new(4..=14, 1..=10, 0.2, 0.2, 1).unwrap();
    let games: Vec<Game> = (0..1500).map(|index| supply.game(index)).collect();
    for (heading, encoding) in [("", "utf-8"), ("예제\n", "utf-16be")] {
        let text: String = games.iter().map(|game| format!("{heading}{game}")).collect();
        let mut found = read(encode(&format!("{text}99 1\n").replace('\n', "\r\n"), encoding));
        let error = found.pop().unwrap().game.unwrap_err();
        assert_eq!(error.line(), Some(text.lines().count() as u64 + 1));
        assert!(found.into_iter().map(|entry| entry.game.unwrap()).eq(games.iter().cloned()));
    }
}
