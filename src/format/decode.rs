//! From the bytes that people save to UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::ReadError;

/// How many bytes the encoding is told from.
const SAMPLE: usize = 4096;

/// The encoding that the user named, or `None` to tell it from the bytes.
pub(crate) type Encoding = Option<&'static encoding_rs::Encoding>;

/// The encoding that has this name, such as `euc-kr` or `utf-16le`.
pub(crate) fn encoding_named(name: &str) -> Result<&'static encoding_rs::Encoding, ReadError> {
    // Windows calls Korean CP949, which is not among the labels of the web.
    let label = if name.eq_ignore_ascii_case("cp949") { "windows-949" } else { name };
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        ReadError::new("expected an encoding such as utf-8, utf-16le, cp949 or windows-1252")
    })
}

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A stream as UTF-8 with no byte order mark.
pub(crate) type Decoded<'a> = BufReader<Bytes<'a>>;

/// Undoes gzip and turns the text into UTF-8, in bounded memory. A byte order mark wins over
/// the encoding that is named.
pub(crate) fn decoded<'a>(
    reader: impl Read + Send + 'a,
    named: Encoding,
) -> io::Result<Decoded<'a>> {
    // A chain never returns to a reader that has ended, so a terminal's input is ended only once.
    let mut bytes: Decoded<'a> = BufReader::new(Box::new(reader.chain(io::empty())));
    if matches!(bytes.fill_buf()?, [0x1f] | [0x1f, 0x8b, ..]) {
        bytes = BufReader::new(Box::new(Gunzipped(MultiGzDecoder::new(bytes))));
    }
    Ok(BufReader::new(match named.or(unmarked_utf16(bytes.fill_buf()?)) {
        Some(encoding) => transcoded(bytes, encoding),
        None => Box::new(Unnamed { bytes: Box::new(bytes), is_detected: false }),
    }))
}

fn transcoded<'a>(bytes: impl Read + Send + 'a, from: &'static encoding_rs::Encoding) -> Bytes<'a> {
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(from)).bom_override(true).build(bytes))
}

/// No crate detects UTF-16 without its mark. It shows in the zero beside each ASCII character.
fn unmarked_utf16(head: &[u8]) -> Encoding {
    let units = head[..head.len().min(512)].as_chunks().0;
    // Text that starts as plain ASCII has had UTF-16 joined to it, at most.
    head.iter().take(8).find(|byte| !matches!(byte, 1..=126))?;
    [(UTF_16LE, 0), (UTF_16BE, 1)].into_iter().find_map(|(encoding, low)| {
        let is_ascii = |unit: &&[u8; 2]| matches!((unit[low], unit[1 - low]), (9..=126, 0));
        let fits = 4 * units.iter().filter(is_ascii).count() > units.len();
        (fits && !units.contains(&[0, 0])).then_some(encoding)
    })
}

/// Text whose encoding is detected at its first byte past ASCII, however late that comes.
struct Unnamed<'a> {
    bytes: Bytes<'a>,
    is_detected: bool,
}

impl Read for Unnamed<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(out)?;
        if self.is_detected || out[..count].is_ascii() {
            return Ok(count);
        }
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(&out[..count]);
        let mut rest = out[ascii..count].to_vec();
        self.bytes.by_ref().take(SAMPLE as u64).read_to_end(&mut rest)?;
        let sample = &rest[..rest.len().min(SAMPLE)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sample.len() < SAMPLE);
        // A note like `답: 7` is too short to be told without a hint that it may be Korean.
        let may_be_korean = sample.windows(2).any(|pair| pair[0] > 0xa0 && pair[1] > 0xa0);
        let encoding = detector.guess(may_be_korean.then_some(b"kr"), Utf8Detection::Allow);
        let unread = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = transcoded(Cursor::new(rest).chain(unread), encoding);
        self.is_detected = true;
        if ascii > 0 { Ok(ascii) } else { self.bytes.read(out) }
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

/// Whether a line is what becomes of games that were joined to text in another encoding.
pub(super) fn is_garbled(line: &str) -> bool {
    // ASCII that is taken for UTF-16 has two of its characters in each unit.
    let is_game_text = |byte: u8| {
        matches!(byte, b'0'..=b'9' | b'a'..=b'u') || " \t\r\n,-\u{a0}".as_bytes().contains(&byte)
    };
    let has_pairs = || {
        let units: Vec<[u8; 2]> = line.encode_utf16().map(u16::to_le_bytes).collect();
        (units.split(|unit| !unit.iter().copied().all(is_game_text)))
            .any(|run| run.len() >= 5 && run.as_flattened().iter().any(|&byte| byte < b'0'))
    };
    // No-break spaces that are taken for letters join the colours of a row.
    let parts = || line.split(|c: char| !c.is_ascii()).filter(|part| !part.is_empty());
    let is_row = || parts().count() >= 4 && parts().all(|part| matches!(part, "0" | "1" | "2"));
    !line.is_ascii() && (has_pairs() || is_row())
}
