//! The length and CRC-32 of some bytes, which tell whether they have changed.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(super) bytes: u64,
    crc: u32,
}

impl Checksum {
    pub(super) fn of(reader: impl Read) -> io::Result<Self> {
        Self::default().with(reader)
    }

    fn with(mut self, more: impl Read) -> io::Result<Self> {
        io::copy(&mut BufReader::with_capacity(1 << 16, more), &mut self)?;
        Ok(self)
    }

    /// The checksum of a whole file whose first bytes have this one.
    pub(super) fn with_rest_of(self, path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(self.bytes))?;
        self.with(file)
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
fn a_file_summed_in_two_steps_has_the_checksum_of_its_bytes() {
    let bytes: Vec<u8> = (0..200_001_u32).map(|number| (number % 251) as u8).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    for read in [0, 5, bytes.len()] {
        let sum = Checksum::of(&bytes[..read]).unwrap().with_rest_of(file.path());
        assert_eq!(sum.unwrap(), Checksum::of(&bytes[..]).unwrap());
    }
}
