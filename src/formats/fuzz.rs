//! What must hold for any bytes at all. A fuzzer calls these functions, which panic if it does not.

use std::io::Cursor;

use super::read::boards_in;
use super::read::entries::Entries;
use super::{Bytes, Entry, ReadError};
use crate::engine::game::Game;

/// Reads the bytes as games by both paths, and as boards.
pub fn read_games(bytes: &[u8]) {
    let Some(entries) = entries(bytes) else { return };
    assert!(!entries.is_empty());
    for (entry, index) in entries.into_iter().zip(1..) {
        assert_eq!(entry.index, index);
        match entry.game {
            Ok(game) => assert_eq!(game.to_string().parse(), Ok(game)),
            Err(error) => check_error(&error),
        }
    }
    if let Ok(boards) = boards_in(as_stream(bytes), None, false) {
        let count = boards.inspect(|board| board.as_ref().err().into_iter().for_each(check_error));
        assert!(count.count() > 0);
    }
}

/// Reads the bytes as a game code, alone and as a line of a file.
pub fn read_code(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(game) = Game::from_code(&text) {
        // Only the case, and zeros before the size and the count, are free.
        let (code, lower) = (game.code(), text.to_ascii_lowercase());
        assert_eq!(code.split_once('-').unwrap().1, lower.split_once('-').unwrap().1);
        assert_eq!(text.parse(), Ok(game));
    }
    entries(&[bytes, b"\n"].concat());
}

/// The entries on which both paths agree, unless the bytes are a gzip file with a broken start.
fn entries(bytes: &[u8]) -> Option<Vec<Entry>> {
    let open = || Entries::new(as_stream(bytes), None).ok();
    let general = open().map(|mut entries| {
        entries.lines.uses_fast_path = false;
        Vec::from_iter(entries)
    });
    assert_eq!(open().map(Vec::from_iter), general, "on b\"{}\"", bytes.escape_ascii());
    for read_plain in [read_from_buffer, read_in_blocks] {
        let found = open().map(|entries| many_at_a_time(entries, read_plain));
        assert_eq!(found, general, "on b\"{}\"", bytes.escape_ascii());
    }
    general
}

fn as_stream(bytes: &[u8]) -> Bytes {
    Box::new(Cursor::new(bytes.to_vec()))
}

/// Takes many plain games at once wherever it can, as a batch does.
fn many_at_a_time(
    mut entries: Entries,
    read_plain: fn(&mut Entries, &mut Vec<Entry>),
) -> Vec<Entry> {
    let mut all = Vec::new();
    loop {
        read_plain(&mut entries, &mut all);
        let Some(entry) = entries.next() else { return all };
        all.push(entry);
    }
}

fn read_from_buffer(entries: &mut Entries, all: &mut Vec<Entry>) {
    let mut games = Vec::new();
    while let Some(first) = entries.read_plain_games(&mut games, 7) {
        all.extend((first..).zip(games.drain(..)).map(plain_entry));
    }
}

/// Cuts several blocks before it parses the first, as the threads of a batch do between them.
fn read_in_blocks(entries: &mut Entries, all: &mut Vec<Entry>) {
    let Some(mut blocks) = entries.lend_blocks() else { return };
    let cut = [3, 9, 2, 5].into_iter().map_while(|games| blocks.cut(games, b"stale".to_vec()));
    for block in Vec::from_iter(cut) {
        let mut games = Vec::new();
        let parsed = block.parse(&mut games);
        if let Some(first) = entries.accept(&parsed, games.len()) {
            all.extend((first..).zip(games).map(plain_entry));
        }
    }
    entries.take_back(blocks);
}

fn plain_entry((index, game): (u64, Game)) -> Entry {
    Entry { index, game: Ok(game), expected: None }
}

fn check_error(error: &ReadError) {
    assert!(!error.to_string().contains(char::is_control));
    assert!(error.excerpt().is_none_or(|(line, span)| line.get(span).is_some()));
}

#[cfg(test)]
mod tests {
    use super::{entries, read_code, read_games};
    use crate::engine::game::{Game, RandomGames, Rng};

    #[test]
    fn long_runs_of_games_read_alike_whatever_breaks_into_them() {
        let breaks: Vec<&[u8]> = b"\n|7\n|# note\n|answer: 3\n|2 1\n|1 1 1\n|n2k1-\n|\r|\0|\
            # \xea\xb0\x80\n|\xef\xbb\xbf|\xff\xfe|\x1f\x8b|\xe2\x80\xa8|\xea"
            .split(|&byte| byte == b'|')
            .collect();
        for seed in 0..40 {
            // Some rows of a 2×2 board look like headers.
            let sizes = if seed % 3 == 0 { 2..=3 } else { 2..=14 };
            let (games, mut rng) =
                (RandomGames::new(sizes, 1..=4, 0.3, 0.3, seed).unwrap(), Rng::new(&[seed]));
            let print =
                |game: Game| if seed % 5 == 0 { game.code() + "\n" } else { game.to_string() };
            let text: String = (1..500).map(|index| print(games.game(index))).collect();
            let mut text = text.replace('\n', ["\n", "\r\n"][seed as usize % 2]).into_bytes();
            for _ in 0..seed % 8 {
                let [place, kind, snap] =
                    [text.len(), breaks.len(), 3].map(|len| rng.next_u64() as usize % len);
                let next_header = memchr::memmem::find(&text[place..], b"\n2 1");
                let places =
                    [place, place - place % 1024, place + next_header.map_or(0, |end| end + 1)];
                text.splice(places[snap]..places[snap], breaks[kind].iter().copied());
            }
            assert!(entries(&text).is_some());
        }
    }

    #[test]
    fn bytes_that_do_not_decode_are_not_blamed_for_the_notes_above_them() {
        let text =
            b"n2k1-3i-11d\n# 0 1 2 0 1\n# 0 0 1 0 2\n# 1 2 0 2 0\n# 1 0 0 0 0\nn2k1-3i-1\xb4d\n";
        let errors = entries(text).unwrap().into_iter().filter_map(|entry| entry.game.err());
        assert_eq!(Vec::from_iter(errors.map(|error| error.is_undecoded())), [false, true]);
    }

    #[test]
    fn all_holds_for_the_samples_wherever_they_are_cut() {
        let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        for folder in ["pasted", "sources", "damaged", "invalid", "disguised", "boards"] {
            for file in std::fs::read_dir(data.join(folder)).unwrap() {
                let bytes = std::fs::read(file.unwrap().path()).unwrap();
                for cut in (0..=bytes.len()).rev().step_by(7) {
                    read_games(&bytes[..cut]);
                    read_games(&bytes[cut..]);
                }
                bytes.split(|&byte| byte == b'\n').for_each(read_code);
            }
        }
    }
}
