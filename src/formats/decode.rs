//! From the bytes that people save to UTF-8.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::cause::Cause;
use super::error::ReadError;

/// The encoding that the user named, or `None` for UTF-8.
pub(crate) type Encoding = Option<&'static encoding_rs::Encoding>;

/// The encoding that has this name, such as `euc-kr` or `utf-16le`.
pub(crate) fn encoding_named(name: &str) -> Result<&'static encoding_rs::Encoding, ReadError> {
    // Windows calls Korean CP949, which is not among the labels of the web.
    let label = if name.eq_ignore_ascii_case("cp949") { "windows-949" } else { name };
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| ReadError::new(Cause::UnknownEncoding))
}

/// A stream as valid UTF-8 with no byte order mark.
pub(crate) type Decoded<'a> = BufReader<Box<dyn Read + Send + 'a>>;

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
    // Clearing a large buffer would take longer than reading a file of one game.
    let buffer_len = if bytes.fill_buf()?.len() < 1 << 12 { 1 << 13 } else { 1 << 16 };
    let text = DecodeReaderBytesBuilder::new()
        .encoding(named.or(Some(UTF_8)))
        .bom_override(true)
        .build_with_buffer(bytes, vec![0; buffer_len])?;
    Ok(BufReader::new(Box::new(text)))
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
