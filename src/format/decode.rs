//! From the bytes that people save to UTF-8: gzip, byte order marks, UTF-16 and CP949.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{Decoder, EUC_KR, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

const CHUNK: usize = 1 << 17;
/// How much of the start is looked at to tell the encoding.
const SAMPLE: usize = 512;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The encoding that the user named, or `None` to tell it from the bytes.
pub(crate) type Encoding = Option<&'static encoding_rs::Encoding>;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A stream as UTF-8 with no byte order mark. Once it has ended it is never read again, so one
/// Ctrl-D is enough on a terminal.
pub(crate) struct Decoded<'a> {
    bytes: Bytes<'a>,
    /// `text[start..end]` is ready. ASCII is read straight into it.
    text: Vec<u8>,
    start: usize,
    end: usize,
    /// The start of a line that is not ASCII, kept until the rest tells its encoding.
    held: Vec<u8>,
    /// An error that waits until the text before it has been read.
    failure: Option<io::Error>,
}

/// Undoes gzip, and turns UTF-16, CP949 or Windows-1252 into UTF-8, in bounded memory.
pub(crate) fn decoded<'a>(
    reader: impl Read + Send + 'a,
    named: Encoding,
) -> io::Result<Decoded<'a>> {
    let mut bytes: Bytes<'a> = Box::new(Fused(Some(reader)));
    let mut head = sample(&mut bytes)?;
    if head.starts_with(&GZIP_MAGIC) {
        bytes = Box::new(Gunzipped(MultiGzDecoder::new(Cursor::new(head).chain(bytes))));
        head = sample(&mut bytes)?;
    }
    let (encoding, mark_len) = encoding_rs::Encoding::for_bom(&head)
        .unwrap_or_else(|| (named.unwrap_or_else(|| guess(&head)), 0));
    bytes = Box::new(Cursor::new(head.split_off(mark_len)).chain(bytes));
    if encoding != UTF_8 {
        let decoder = Some(encoding.new_decoder_without_bom_handling());
        bytes = Box::new(Utf16 { bytes: BufReader::new(bytes), decoder });
    }
    Ok(Decoded { bytes, text: Vec::new(), start: 0, end: 0, held: Vec::new(), failure: None })
}

/// The first bytes: enough for a magic number, without waiting for more than has been typed.
fn sample(bytes: &mut Bytes<'_>) -> io::Result<Vec<u8>> {
    let (mut head, mut len) = (vec![0; SAMPLE], 0);
    while len < 4 {
        match bytes.read(&mut head[len..])? {
            0 => break,
            count => len += count,
        }
    }
    head.truncate(len);
    Ok(head)
}

/// UTF-16 with no mark shows in the zero byte beside each ASCII character.
fn guess(head: &[u8]) -> &'static encoding_rs::Encoding {
    let units = head.as_chunks().0;
    let fits = |unit: fn([u8; 2]) -> u16| {
        let ascii = units.iter().filter(|&&pair| matches!(unit(pair), 9..=126)).count();
        4 * ascii > units.len() && !units.contains(&[0, 0])
    };
    match (fits(u16::from_le_bytes), fits(u16::from_be_bytes)) {
        (true, false) => UTF_16LE,
        (false, true) => UTF_16BE,
        _ => UTF_8,
    }
}

impl Decoded<'_> {
    /// The text that is ready, topped up to `wanted` bytes if the source has been keeping up.
    #[inline]
    pub(super) fn at_hand(&mut self, wanted: usize) -> &[u8] {
        let ready = self.end - self.start;
        if ready < wanted && (ready == 0 || self.end >= SAMPLE) {
            self.refill();
        }
        &self.text[self.start..self.end]
    }

    /// Adds some text after what is still unread, unless the source has ended or failed.
    #[cold]
    fn refill(&mut self) {
        // Most files hold one small game, so the buffer grows only when it has been filled.
        let room = (4 * self.end).max(self.text.len()).clamp(2 * SAMPLE, CHUNK);
        let kept = self.end - self.start;
        self.text.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, kept);
        while self.end == kept && self.failure.is_none() {
            self.text.resize(room.max(kept + SAMPLE), 0);
            let count = match self.bytes.read(&mut self.text[kept..]) {
                Ok(count) => count,
                Err(error) => {
                    self.failure = Some(error);
                    return;
                }
            };
            let fresh = &self.text[kept..][..count];
            if self.held.is_empty() && fresh.is_ascii() {
                self.end += count;
                return;
            }
            self.held.extend_from_slice(fresh);
            let whole = if count == 0 { self.held.len() } else { whole_lines(&self.held) };
            self.text.truncate(kept);
            for line in self.held[..whole].split_inclusive(|&byte| ends_line(byte)) {
                let line = decode_line(line).replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n");
                self.text.extend_from_slice(line.as_bytes());
            }
            self.held.drain(..whole);
            self.end = self.text.len();
        }
    }
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes can be decoded without seeing more.
fn whole_lines(bytes: &[u8]) -> usize {
    let after = |last: usize| last + 1;
    match bytes.iter().rposition(|&byte| ends_line(byte)) {
        Some(last) => after(last),
        None if bytes.len() < CHUNK => 0,
        // No byte below `@` is part of a longer character in any of the encodings.
        None => bytes.iter().rposition(|&byte| byte < b'@').map_or(bytes.len(), after),
    }
}

/// Each line is judged alone, because files get joined. A wrong guess can only garble a note:
/// the encodings agree on digits and on ASCII's separators.
fn decode_line(line: &[u8]) -> Cow<'_, str> {
    const NO_BREAK_SPACE: u8 = 0xa0;
    let korean = || {
        let only_spaces = line.iter().all(|&byte| byte.is_ascii() || byte == NO_BREAK_SPACE);
        EUC_KR.decode_without_bom_handling_and_without_replacement(line).filter(|_| !only_spaces)
    };
    (str::from_utf8(line).ok().map(Cow::from))
        .or_else(korean)
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
}

impl BufRead for Decoded<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.refill();
            if let Some(error) = self.failure.take_if(|_| self.end == 0) {
                return Err(error);
            }
        }
        Ok(&self.text[self.start..self.end])
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.start = (self.start + count).min(self.end);
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}

/// A reader whose end is final, and which a signal does not fail.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(reader) = &mut self.0 {
            match reader.read(out) {
                Ok(0) if !out.is_empty() => self.0 = None,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }
}

/// Says that an error comes from gzip, which the decompressor's own words often do not.
struct Gunzipped<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzipped<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| {
            io::Error::new(error.kind(), format!("the gzip data is damaged or cut short: {error}"))
        })
    }
}

/// UTF-16 as UTF-8, for reads that have room for any character.
struct Utf16<'a> {
    bytes: BufReader<Bytes<'a>>,
    decoder: Option<Decoder>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.bytes.fill_buf()?;
            let last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, out, last);
            self.bytes.consume(read);
            if last {
                self.decoder = None;
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
