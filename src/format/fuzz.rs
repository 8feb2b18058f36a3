//! What must hold for any bytes at all. A fuzzer calls these functions, which panic if it does not.

use std::io::Cursor;

use super::read::boards_in;
use super::read::entries::Entries;
use super::{Entry, ReadError};
use crate::game::Game;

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
    if let Ok(boards) = boards_in(Cursor::new(bytes.to_vec()), None, false) {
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
    let [general, fast] = [false, true].map(|uses_fast_path| {
        let mut entries = Entries::new(Cursor::new(bytes.to_vec()), None).ok()?;
        entries.lines.uses_fast_path = uses_fast_path;
        Some(entries.collect::<Vec<_>>())
    });
    assert_eq!(fast, general, "on b\"{}\"", bytes.escape_ascii());
    general
}

fn check_error(error: &ReadError) {
    assert!(!error.to_string().contains(char::is_control));
    assert!(error.excerpt().is_none_or(|(line, span)| line.get(span).is_some()));
}

#[cfg(test)]
mod tests {
    use super::{read_code, read_games};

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
