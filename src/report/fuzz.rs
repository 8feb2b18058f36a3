//! What must hold for any bytes that are read as results.

use super::document::Document;
use super::input::{Collector, InputError, Problem};
use super::sets::Request;
use crate::formats::tally::{self, Point, TallyReader};
use crate::jobs::Control;

/// Panics unless the bytes give a one-line error, or a report whose numbers are all finite.
pub fn read_results(bytes: &[u8]) {
    let (request, control) = (Request::default(), Control::new().threads(1));
    let mut collector = Collector::new(&request, true);
    let read = collector.read("file", bytes, None, &control);
    let read = read.map_err(|problem| InputError::File { name: "file".into(), problem });
    match read.and_then(|()| collector.finish(&request)) {
        // No input may cause a failure of the sorter's own temporary file.
        Err(
            error @ (InputError::Spool(_) | InputError::File { problem: Problem::Spool(_), .. }),
        ) => {
            panic!("{error}");
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        Ok(table) => {
            // The input's own words may come back as names.
            let text = String::from_utf8_lossy(bytes).to_lowercase();
            let signs =
                ["NaN", "inf"].map(|sign| (!text.contains(&sign.to_lowercase())).then_some(sign));
            for (name, content) in Document::new(&table).files() {
                let mut words = content.split(|c: char| !c.is_ascii_alphanumeric());
                assert!(!words.any(|word| signs.contains(&Some(word))), "{name}: {content}");
            }
        }
    }
    for (point, tally) in TallyReader::new(bytes).flatten() {
        let point = Point { origin: None, ..point };
        let written = tally::header(point.board.is_some(), false) + &tally::rows(&point, &tally);
        assert_eq!(TallyReader::new(written.as_bytes()).next().unwrap().unwrap(), (point, tally));
    }
}

#[test]
fn the_sample_files_hold_whole_and_with_any_one_line_missing() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/report");
    for sample in std::fs::read_dir(samples).unwrap() {
        let text = std::fs::read_to_string(sample.unwrap().path()).unwrap();
        read_results(text.as_bytes());
        for line in text.split_inclusive('\n') {
            read_results(text.replacen(line, "", 1).as_bytes());
        }
    }
}
