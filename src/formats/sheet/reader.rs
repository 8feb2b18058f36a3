//! Finds the header of a CSV, and moves through its rows.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Chain, Cursor, Read};

use csv::{ByteRecord, StringRecord};

use super::cell::Cell;
use super::lines::LineFeeds;
use crate::formats::text::printable;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header is looked for in this many bytes.
const HEAD_BYTES: u64 = 1 << 16;
/// A longer row is refused, so that a stray quote cannot fill the memory.
pub(super) const MAX_ROW_BYTES: u64 = 1 << 22;

pub(crate) const JOINED_ROWS: &str =
    "this row runs on into the next; is a quote left open, or a line end missing?";

/// Why a CSV cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SheetError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it has no header row with the column `{}`", .0.join("` or `"))]
    NoHeader(&'static [&'static str]),
    #[error("its header has no column `{0}`")]
    NoColumn(&'static str),
    #[error("its header has two columns `{0}`")]
    TwoColumns(&'static str),
    #[error("line {line}: {problem}")]
    Row { line: u64, problem: String },
    #[error("line {line}: {JOINED_ROWS}")]
    JoinedRows { line: u64 },
}

/// The bytes that were read to find the header, followed by the rest of the file.
pub(super) type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;
pub(super) type Names = &'static [&'static str];

/// A cursor over the rows of a CSV, which it reads into structs whose fields name the columns.
///
/// It passes over title rows and empty rows, and follows the headers of concatenated files.
pub(crate) struct Sheet<R> {
    rows: csv::Reader<io::Take<LineFeeds<Rejoined<R>>>>,
    layout: Layout,
    /// `None` at the end.
    row: Option<StringRecord>,
    /// The line on which the row starts.
    line: u64,
    /// The column of each field of each struct that has been read, so names are compared once.
    pub(super) columns: RefCell<Vec<(Names, Vec<Option<usize>>)>>,
}

/// What it takes to read on from the middle of a file.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) delimiter: u8,
    header: StringRecord,
    /// The place and name of the cell by which the header was recognised.
    pub(super) key_column: (usize, &'static str),
    /// How many lines of the file come before the input.
    pub(super) lines_before: u64,
}

impl Layout {
    /// Makes the row the header if it is one, as it is where files were concatenated.
    pub(super) fn take_if_header(&mut self, row: &StringRecord) -> bool {
        let (place, name) = self.key_column;
        let is_header = row.get(place).is_some_and(|cell| is_named(cell, name));
        if is_header {
            self.header.clone_from(row);
        }
        is_header
    }
}

impl<R: Read> Sheet<R> {
    /// Starts after the first row that has one of the `key_columns` as a cell.
    pub(crate) fn open(mut input: R, key_columns: Names) -> Result<Self, SheetError> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if head.trim_ascii().is_empty() {
            return Err(SheetError::Empty);
        }
        let find_header = |delimiter| {
            let rows = parser(delimiter, head.as_slice()).into_byte_records().flatten();
            rows.map(StringRecord::from_byte_record_lossy).enumerate().find_map(|(skipped, row)| {
                let find = |&name| Some((row.iter().position(|cell| is_named(cell, name))?, name));
                Some((delimiter, skipped, key_columns.iter().find_map(find)?, row))
            })
        };
        let found = DELIMITERS.into_iter().find_map(find_header);
        let (delimiter, skipped, key_column, header) =
            found.ok_or(SheetError::NoHeader(key_columns))?;
        let mut sheet =
            Self::new(head, input, Layout { delimiter, header, key_column, lines_before: 0 });
        sheet.rows.byte_records().nth(skipped).transpose().map_err(io::Error::from)?;
        Ok(sheet)
    }

    pub(super) fn new(head: Vec<u8>, rest: R, layout: Layout) -> Self {
        let input = LineFeeds::new(Cursor::new(head).chain(rest));
        let rows = parser(layout.delimiter, input.take(MAX_ROW_BYTES));
        Self { rows, layout, row: None, line: 1, columns: RefCell::default() }
    }

    /// All that follows the header of a sheet that has just been opened.
    #[cfg(feature = "cli")]
    pub(super) fn into_rest(self) -> Result<(LineFeeds<Rejoined<R>>, Layout), SheetError> {
        let after_header = self.rows.position().clone();
        // The parser has read ahead, which can be undone only within the bytes that were kept.
        // Line ends may have made those twice as many as it counted.
        if 2 * after_header.byte() >= HEAD_BYTES {
            return Err(self.error("the header comes after more than 32 KB of other text"));
        }
        let mut chain = self.rows.into_inner().into_inner().input;
        chain.get_mut().0.set_position(0);
        let mut input = LineFeeds::new(chain);
        io::copy(&mut input.by_ref().take(after_header.byte()), &mut io::sink())?;
        Ok((input, Layout { lines_before: after_header.line() - 1, ..self.layout }))
    }

    /// The one of the key columns that the header has.
    #[cfg(feature = "cli")]
    pub(crate) fn key_column(&self) -> &'static str {
        self.layout.key_column.1
    }

    /// Moves to the next row of data; false at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, SheetError> {
        loop {
            let mut bytes = self.row.take().map_or_else(ByteRecord::new, ByteRecord::from);
            self.rows.get_mut().set_limit(MAX_ROW_BYTES);
            if !self.rows.read_byte_record(&mut bytes).map_err(io::Error::from)? {
                return Ok(false);
            }
            // The parser's own start of a row is before any blank lines, so this counts from its end.
            let breaks = memchr::memchr_iter(b'\n', bytes.as_slice()).count() as u64;
            let start = bytes.position().map_or(1, csv::Position::line);
            let line = start.max(self.rows.position().line().saturating_sub(breaks + 1));
            self.line = self.layout.lines_before + line;
            let row = self.row.insert(StringRecord::from_byte_record_lossy(bytes));
            let (width, delimiter) = (self.layout.header.len(), char::from(self.layout.delimiter));
            if breaks > 0 && has_row_in_a_cell(row, width, delimiter) || is_two_rows(row, width) {
                return Err(SheetError::JoinedRows { line: self.line });
            }
            if self.rows.get_ref().limit() == 0 {
                return Err(self.error("the row is over 4 MB long; is a quote left open?"));
            }
            if self.layout.take_if_header(row) {
                self.columns.get_mut().clear();
            } else if !row.iter().map(trimmed).all(str::is_empty) {
                return Ok(true);
            }
        }
    }

    /// Whether the file's last line had no line end. It is known once all rows have been read.
    pub(crate) fn ends_in_mid_line(&self) -> bool {
        self.rows.get_ref().get_ref().has_added_line_end
    }
}

impl<R> Sheet<R> {
    pub(crate) fn column(&self, name: &'static str) -> Result<Option<usize>, SheetError> {
        let mut found =
            self.layout.header.iter().enumerate().filter(|(_, cell)| is_named(cell, name));
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(SheetError::TwoColumns(name)),
            (first, None) => Ok(first.map(|(index, _)| index)),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn require(&self, names: Names) -> Result<(), SheetError> {
        names
            .iter()
            .try_for_each(|name| self.column(name)?.map(drop).ok_or(SheetError::NoColumn(name)))
    }

    /// Whether the row has fewer cells than the header.
    pub(crate) fn is_short(&self) -> bool {
        self.row.as_ref().is_some_and(|row| row.len() < self.layout.header.len())
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn error(&self, problem: impl Display) -> SheetError {
        let doubt = if self.is_short() { "; is the file cut short?" } else { "" };
        SheetError::Row { line: self.line(), problem: format!("{problem}{doubt}") }
    }

    /// The error for a cell of this row, which quotes it.
    pub(crate) fn bad_cell(&self, name: &'static str, why: impl Display) -> SheetError {
        let Ok(column @ Some(_)) = self.column(name) else { return SheetError::NoColumn(name) };
        match self.cell(column).text.chars().take(40).collect::<String>().as_str() {
            "" => self.error(format_args!("`{name}` is empty")),
            text => self.error(format_args!("`{name}` is \"{}\": {why}", printable(text))),
        }
    }

    #[inline]
    pub(super) fn cell(&self, column: Option<usize>) -> Cell<'_> {
        let text = column.and_then(|column| self.row.as_ref()?.get(column)).map_or("", trimmed);
        Cell { text, has_decimal_commas: self.layout.delimiter != b',' }
    }
}

/// Whether a quoted cell holds a line that looks like a row, as it does after an unclosed quote.
fn has_row_in_a_cell(row: &StringRecord, width: usize, delimiter: char) -> bool {
    let is_like_row =
        |line: &str| 2 * line.split(delimiter).count() > width && line.contains(char::is_numeric);
    // A quote that opens just before the last row leaves that row as the cell's first line.
    row.iter().any(|cell| cell.lines().skip(usize::from(!cell.ends_with('\n'))).any(is_like_row))
}

/// Whether a row has the cells of two. A few remarks to the right of the table are no second row.
fn is_two_rows(row: &StringRecord, width: usize) -> bool {
    let extra_cells = row.iter().skip(width).filter(|cell| !cell.is_empty());
    row.len() + 1 >= 2 * width && extra_cells.count() > 2
}

pub(super) fn parser<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// A byte order mark can open any line of concatenated files.
#[inline]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [0xef, 0xbb, 0xbf, ..] => cell[3..].trim_ascii(),
        _ => cell.trim_ascii(),
    }
}

/// Whether a header cell is this name, in any case, and with spaces for underscores.
fn is_named(cell: &str, name: &str) -> bool {
    let plain = |byte: u8| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    trimmed(cell).len() == name.len() && trimmed(cell).bytes().map(plain).eq(name.bytes())
}
