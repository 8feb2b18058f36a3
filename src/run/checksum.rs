//! The length and CRC-32 of some bytes, which tell whether they have changed.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use crate::job::map_in_order;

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

    fn followed_by(self, next: Self) -> Self {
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
