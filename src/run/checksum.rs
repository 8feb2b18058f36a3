//! The length and CRC-32 of some bytes, which tell whether they have changed.

use std::fmt;
use std::io::{self, BufReader, Read, Write};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(super) bytes: u64,
    crc: u32,
}

impl Checksum {
    pub(super) fn of(reader: impl Read) -> io::Result<Self> {
        Self::default().followed_by(reader)
    }

    pub(super) fn followed_by(mut self, reader: impl Read) -> io::Result<Self> {
        io::copy(&mut BufReader::with_capacity(1 << 16, reader), &mut self)?;
        Ok(self)
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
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
