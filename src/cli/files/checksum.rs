//! The length and CRC-32 of some bytes, which tell whether they have changed.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use crate::jobs::map_in_order;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(super) bytes: u64,
    crc: u32,
}

impl Checksum {
    pub(super) fn of(reader: impl Read) -> io::Result<Self> {
        let mut sum = Self::default();
        io::copy(&mut BufReader::with_capacity(1 << 16, reader), &mut sum)?;
        Ok(sum)
    }

    /// The checksum of a whole file whose first bytes have this one. Each thread reads pieces.
    pub(super) fn with_rest_of(self, path: &Path, threads: usize) -> io::Result<Self> {
        const PIECE: u64 = 4 << 20;
        let starts: Vec<u64> =
            (self.bytes..=path.metadata()?.len().max(self.bytes)).step_by(PIECE as usize).collect();
        let piece = |&start: &u64| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(start))?;
            Self::of(file.take(PIECE))
        };
        let pieces: io::Result<Vec<Self>> =
            map_in_order(&starts, 1, threads, piece).into_iter().collect();
        Ok(pieces?.into_iter().fold(self, Self::followed_by))
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self { bytes: bytes.len() as u64, crc: crc32fast::hash(bytes) }
    }

    pub(super) fn followed_by(self, next: Self) -> Self {
        let mut hasher = Hasher::new_with_initial(self.crc);
        hasher.combine(&Hasher::new_with_initial_len(next.crc, next.bytes));
        Self { bytes: self.bytes + next.bytes, crc: hasher.finalize() }
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        let mut hasher = Hasher::new_with_initial(self.crc);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc: hasher.finalize() };
    }
}

/// The checksum of a file's first bytes, which threads read in pieces and in any order.
#[derive(Default)]
pub(super) struct FileSum {
    leading: Checksum,
    is_whole: bool,
    /// The pieces that came before their turn, with their offsets.
    early: Vec<(u64, Checksum)>,
}

impl FileSum {
    /// An empty piece says that the file has no bytes from its offset on.
    pub(super) fn add(&mut self, offset: u64, piece: Checksum) {
        if offset != self.leading.bytes {
            return self.early.push((offset, piece));
        }
        self.is_whole |= piece.bytes == 0;
        self.leading = if offset == 0 { piece } else { self.leading.followed_by(piece) };
        if let Some(next) = self.early.iter().position(|&(offset, _)| offset == self.leading.bytes)
        {
            let (offset, piece) = self.early.swap_remove(next);
            self.add(offset, piece);
        }
    }

    /// The checksum so far, and whether it is of the whole file.
    pub(super) fn so_far(&self) -> (Checksum, bool) {
        (self.leading, self.is_whole)
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes with checksum {:08x}", self.bytes, self.crc)
    }
}

#[test]
fn a_file_summed_in_pieces_has_the_checksum_of_its_bytes() {
    let bytes: Vec<u8> = (0..9_000_001_u32).map(|number| (number % 251) as u8).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    for read in [0, 5, bytes.len() - (4 << 20), bytes.len()] {
        let sum = Checksum::of(&bytes[..read]).unwrap().with_rest_of(file.path(), 2);
        assert_eq!(sum.unwrap(), Checksum::of(&bytes[..]).unwrap());
    }
}

#[test]
fn pieces_count_once_all_before_them_have_come() {
    let (bytes, mut sum) = (b"abcdefg", FileSum::default());
    let mut add = |offset: usize, len| {
        sum.add(offset as u64, Checksum::of_bytes(bytes.get(offset..offset + len).unwrap_or(b"")));
        sum.so_far()
    };
    let first = |len| Checksum::of(&bytes[..len]).unwrap();
    assert_eq!(add(9, 0), (first(0), false));
    assert_eq!(add(2, 2), (first(0), false));
    assert_eq!(add(7, 0), (first(0), false));
    assert_eq!(add(0, 2), (first(4), false));
    assert_eq!(add(4, 3), (first(7), true));
}
