//! From the bytes that people save to UTF-8.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::cause::Cause;
use super::error::ReadError;

/// Most files hold one game, and clearing a larger buffer would take longer than reading them.
pub(super) const SMALL_BUFFER: usize = 1 << 11;

/// The encoding that the user named, or `None` for UTF-8.
pub(crate) type Encoding = Option<&'static encoding_rs::Encoding>;

/// The encoding that has this name, such as `euc-kr` or `utf-16le`.
pub(crate) fn encoding_named(name: &str) -> Result<&'static encoding_rs::Encoding, ReadError> {
    // Windows calls Korean CP949, which is not among the labels of the web.
    let label = if name.eq_ignore_ascii_case("cp949") { "windows-949" } else { name };
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| ReadError::new(Cause::UnknownEncoding))
}

/// Undoes gzip and turns the text into valid UTF-8 with no byte order mark, in bounded memory.
/// A byte order mark wins over the encoding that is named.
#[cfg(feature = "trace")]
pub(crate) fn decoded<'a>(
    reader: impl Read + Send + 'a,
    named: Encoding,
) -> io::Result<BufReader<Box<dyn Read + Send + 'a>>> {
    transcoded(reader, named.or(Some(encoding_rs::UTF_8))).map(BufReader::new)
}

/// The same, but text with no mark and no named encoding passes through unchecked. That saves a
/// copy for a caller that checks each line itself.
pub(super) fn transcoded<'a>(
    reader: impl Read + Send + 'a,
    named: Encoding,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    // A chain never returns to a reader that has ended, so a terminal's input is ended only once.
    let reader: Box<dyn Read + Send> = Box::new(reader.chain(io::empty()));
    let mut bytes = BufReader::with_capacity(SMALL_BUFFER, reader);
    if matches!(bytes.fill_buf()?, [0x1f] | [0x1f, 0x8b, ..]) {
        let unzipped = Box::new(Gunzipped(MultiGzDecoder::new(bytes)));
        bytes = BufReader::with_capacity(SMALL_BUFFER, unzipped);
    }
    let is_short = bytes.fill_buf()?.len() < SMALL_BUFFER;
    let buffer = vec![0; if is_short { SMALL_BUFFER } else { 1 << 16 }];
    let mut builder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(builder.encoding(named).bom_override(true).build_with_buffer(bytes, buffer)?))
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
