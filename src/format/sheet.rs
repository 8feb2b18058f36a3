//! A CSV as this tool wrote it, or as a spreadsheet saved it again.

use std::io::{self, Chain, Cursor, Read};
use std::ops::RangeBounds;

use csv::ByteRecord;

use crate::format::text::printable;
use crate::game::{Game, Rules};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header is looked for in this many bytes.
const HEAD_BYTES: u64 = 1 << 16;
/// A longer row is refused, so that a stray quote cannot fill the memory.
const MAX_ROW_BYTES: u64 = 1 << 22;

/// Why a CSV cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SheetError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it has no header row with the column {0}")]
    NoHeader(String),
    #[error("its header has no column `{0}`")]
    NoColumn(&'static str),
    #[error("its header has two columns `{0}`")]
    TwoColumns(&'static str),
    #[error("line {line}: {problem}")]
    Row { line: u64, problem: String },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    name: &'static str,
    index: usize,
}

/// A cursor over the rows of a CSV, whose columns are found by name.
///
/// It passes over title rows, empty rows, and the repeated header of concatenated files.
pub(crate) struct Sheet<R> {
    rows: csv::Reader<io::Take<Chain<Cursor<Vec<u8>>, R>>>,
    header: ByteRecord,
    row: ByteRecord,
    /// What may open the decimals of a number, going by the delimiter.
    decimal_marks: &'static [u8],
}

impl<R: Read> Sheet<R> {
    /// Starts after the first row that has one of the `landmarks` as a cell.
    pub(crate) fn open(mut input: R, landmarks: &[&str]) -> Result<Self, SheetError> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if trimmed(&head).is_empty() {
            return Err(SheetError::Empty);
        }
        let is_header = |row: &ByteRecord| {
            row.iter().any(|cell| landmarks.iter().any(|name| is_named(cell, name)))
        };
        let (delimiter, skipped) = DELIMITERS
            .into_iter()
            .find_map(|delimiter| {
                let mut rows = parser(delimiter, head.as_slice()).into_byte_records().flatten();
                Some((delimiter, rows.position(|row| is_header(&row))?))
            })
            .ok_or_else(|| SheetError::NoHeader(format!("`{}`", landmarks.join("` or `"))))?;
        let mut rows = parser(delimiter, Cursor::new(head).chain(input).take(MAX_ROW_BYTES));
        let mut header = ByteRecord::new();
        for _ in 0..=skipped {
            rows.read_byte_record(&mut header).map_err(io::Error::from)?;
        }
        let decimal_marks: &[u8] = if delimiter == b',' { b"." } else { b".," };
        Ok(Self { rows, header, row: ByteRecord::new(), decimal_marks })
    }

    pub(crate) fn optional_column(&self, name: &'static str) -> Result<Option<Column>, SheetError> {
        let mut found = self.header.iter().enumerate().filter(|(_, cell)| is_named(cell, name));
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(SheetError::TwoColumns(name)),
            (first, None) => Ok(first.map(|(index, _)| Column { name, index })),
        }
    }

    pub(crate) fn column(&self, name: &'static str) -> Result<Column, SheetError> {
        self.optional_column(name)?.ok_or(SheetError::NoColumn(name))
    }

    /// Moves to the next row of data; false at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, SheetError> {
        loop {
            self.rows.get_mut().set_limit(MAX_ROW_BYTES);
            if !self.rows.read_byte_record(&mut self.row).map_err(io::Error::from)? {
                return Ok(false);
            }
            if self.rows.get_ref().limit() == 0 {
                return Err(self.error("the row is over 4 MB long; is a quote left open?"));
            }
            let cells = || self.row.iter().map(trimmed);
            if !cells().all(<[u8]>::is_empty) && !cells().eq(self.header.iter().map(trimmed)) {
                return Ok(true);
            }
        }
    }

    /// Whether the row has fewer cells than the header.
    pub(crate) fn is_short(&self) -> bool {
        self.row.len() < self.header.len()
    }

    /// A cell of this row; one that the row stops short of is empty.
    pub(crate) fn cell(&self, column: Column) -> &[u8] {
        self.row.get(column.index).map_or(&[], trimmed)
    }

    /// Reads a cell with `parse`, or says that it is not what was `expected`.
    pub(crate) fn parse<T>(
        &self,
        column: Column,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, SheetError> {
        let parsed = str::from_utf8(self.cell(column)).ok().and_then(parse);
        parsed.ok_or_else(|| self.unexpected(column, expected))
    }

    /// The error for a cell that is not what was `expected`.
    pub(crate) fn unexpected(&self, column: Column, expected: &str) -> SheetError {
        let name = column.name;
        let text: String = String::from_utf8_lossy(self.cell(column)).chars().take(40).collect();
        if text.is_empty() {
            return self.error(format!("`{name}` is empty, but should be {expected}"));
        }
        let advice = match self.is_rounded(column) {
            true => "; a spreadsheet may have rounded it, so use the file as it was first written",
            false => "",
        };
        self.error(format!("`{name}` is \"{}\", not {expected}{advice}", printable(&text)))
    }

    /// Whether a cell is a number like `1.2E+13`.
    pub(crate) fn is_rounded(&self, column: Column) -> bool {
        let text = String::from_utf8_lossy(self.cell(column));
        text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok()
    }

    pub(crate) fn rules(&self, column: Column) -> Result<Rules, SheetError> {
        self.parse(column, "17780 or 17837", |text| whole_number::<u16>(text)?.try_into().ok())
    }

    pub(crate) fn game(&self, column: Column) -> Result<Game, SheetError> {
        self.parse(column, "a game code", |code| Game::from_code(code).ok())
    }

    pub(crate) fn number<T: TryFrom<u128>>(&self, column: Column) -> Result<T, SheetError> {
        self.number_in(column, "a whole number within its limits", ..)
    }

    pub(crate) fn number_in<T: TryFrom<u128>>(
        &self,
        column: Column,
        expected: &str,
        limits: impl RangeBounds<u128>,
    ) -> Result<T, SheetError> {
        if let [_, mark, b'0', b'0', b'0']
        | [_, _, mark, b'0', b'0', b'0']
        | [_, _, _, mark, b'0', b'0', b'0'] = *self.cell(column)
            && self.decimal_marks.contains(&mark)
        {
            return Err(self.unexpected(column, "clearly either thousands or decimals"));
        }
        self.parse(column, expected, |text| {
            whole_number(text).filter(|number| limits.contains(number))?.try_into().ok()
        })
    }

    pub(crate) fn line(&self) -> u64 {
        self.row.position().map_or(1, csv::Position::line)
    }

    pub(crate) fn error(&self, problem: impl Into<String>) -> SheetError {
        SheetError::Row { line: self.line(), problem: problem.into() }
    }
}

fn parser<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// A byte order mark can open any line of concatenated files.
fn trimmed(cell: &[u8]) -> &[u8] {
    cell.strip_prefix("\u{feff}".as_bytes()).unwrap_or(cell).trim_ascii()
}

/// Whether a header cell is this name, in any case, and with spaces for underscores.
fn is_named(cell: &[u8], name: &str) -> bool {
    let plain = |&byte: &u8| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    trimmed(cell).iter().map(plain).eq(name.bytes())
}

/// Reads `1170`, also as `1170.0`, `1170,00`, `1,170` or `1 170`. Never a rounded `1.17E+3`.
pub(crate) fn whole_number<T: TryFrom<u128>>(text: &str) -> Option<T> {
    let number = text.parse::<u64>().map(u128::from).ok().or_else(|| {
        // Three zeros are a group of thousands; one or two are decimals.
        let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
        let whole = whole.unwrap_or(text);
        let mut groups = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
        let first = groups.next()?;
        let grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let digits = groups.try_fold(first.to_owned(), |digits, group| {
            (grouped && group.len() == 3).then(|| digits + group)
        });
        digits?.parse().ok()
    });
    number?.try_into().ok()
}
