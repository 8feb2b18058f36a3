//! Cuts a CSV into blocks of whole rows, so that several threads can parse it.

use std::io::{self, Read};

use csv::{ByteRecord, StringRecord};
use memchr::{memchr, memchr_iter, memmem, memrchr};

use super::lines::LineFeeds;
use super::reader::{Layout, MAX_ROW_BYTES, Rejoined, Sheet, SheetError, parser};

/// A block is about this long. Tests take short ones, so that they meet many cuts.
const BLOCK_BYTES: u64 = if cfg!(test) { 200 } else { 1 << 18 };

/// Some whole rows, which read just as they would in the whole file, line numbers included.
pub(crate) type Block = Sheet<io::Empty>;

pub(crate) struct Blocks<R> {
    input: LineFeeds<Rejoined<R>>,
    /// The start of a row, which the last block left over.
    rest: Vec<u8>,
    /// That of the next block.
    layout: Layout,
    lowercase: Vec<u8>,
}

impl<R: Read> Sheet<R> {
    /// The rows of a sheet that has just been opened.
    pub(crate) fn into_blocks(self) -> Result<Blocks<R>, SheetError> {
        let (input, layout) = self.into_rest()?;
        Ok(Blocks { input, rest: Vec::new(), layout, lowercase: Vec::new() })
    }
}

impl<R: Read> Blocks<R> {
    fn read_block(&mut self) -> io::Result<Option<Block>> {
        let (mut bytes, layout) = (std::mem::take(&mut self.rest), self.layout.clone());
        let length = loop {
            bytes.reserve(BLOCK_BYTES as usize);
            let is_last = self.input.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes)? == 0;
            // A row that is too long goes out as it is, for its reader to refuse.
            match self.length_of_whole_rows(&bytes) {
                0 if is_last || bytes.len() as u64 > MAX_ROW_BYTES => break bytes.len(),
                0 => {}
                length => break length,
            }
        };
        self.rest = bytes.split_off(length);
        self.layout.lines_before += memchr_iter(b'\n', &bytes).count() as u64;
        Ok((length > 0).then(|| Sheet::new(bytes, io::empty(), layout)))
    }

    /// It also notes any new header among those rows.
    fn length_of_whole_rows(&mut self, bytes: &[u8]) -> usize {
        self.lowercase.clear();
        self.lowercase.extend(bytes.iter().map(u8::to_ascii_lowercase));
        // A header may have spaces for the underscores in a name.
        let key_word = self.layout.key_column.1.split('_').next().unwrap_or_default();
        let may_have_header = memmem::find(&self.lowercase, key_word.as_bytes()).is_some();
        if !may_have_header && memchr(b'"', bytes).is_none() {
            return memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        }
        // A quoted cell may hold a line end, so only a parser knows where the rows end.
        let (mut rows, mut row) = (parser(self.layout.delimiter, bytes), ByteRecord::new());
        let mut length = 0;
        // The row that reaches the end of the bytes may go on past them.
        while matches!(rows.read_byte_record(&mut row), Ok(true))
            && rows.position().byte() < bytes.len() as u64
        {
            length = rows.position().byte() as usize;
            if may_have_header {
                self.layout.take_if_header(&StringRecord::from_byte_record_lossy(row.clone()));
            }
        }
        length
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = io::Result<Block>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_block().transpose()
    }
}
