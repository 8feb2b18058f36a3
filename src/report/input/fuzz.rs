//! The readers of results, and the report of whatever they accept, on damaged files.

use super::Collector;
use crate::game::Rng;
use crate::report::folder::files;
use crate::tally::{TallyReader, write_header, write_tally};

const QUICK_ROUNDS: u64 = 1_500;
/// What may take the place of a word: the edges of each number type, and spreadsheets' habits.
const WORDS: &str = "0|1|2|14|15|1000|1001|4096|17780|17837|-1|0.5|1.2E+13|NaN||null|false|\
    999999999999999999|18446744073709551615|340282366920938463463374607431768211455|ends|loops|\
    undecided|error|games|groups|n1k1-0-11r|n2k3-00-11r11d11u|\"|\n|,|;|{|[|\u{feff}|\u{1b}[2J";

/// Changes whole words and lines more than bytes, so that many files get past the first checks.
fn damage(sample: &str, rng: &mut Rng) -> Vec<u8> {
    let words: Vec<&str> = WORDS.split('|').collect();
    let mut lines: Vec<String> = sample.split_inclusive('\n').map(String::from).collect();
    for _ in 0..rng.within(&(1..=3)) {
        let (at, other) = (rng.below(lines.len()), rng.below(lines.len()));
        let line = lines[at].clone();
        let cells: Vec<&str> = line.split([',', ' ', ':', '[', ']', '"', '\n']).collect();
        let (old, new) = (rng.pick(&cells), rng.pick(&words));
        match rng.below(8) {
            0 => lines.swap(at, other),
            1 => lines.truncate(at + 1),
            2 => lines[at] = lines[other].repeat(rng.below(3)),
            3 if !old.is_empty() => {
                lines.iter_mut().for_each(|line| *line = line.replace(old, new));
            }
            _ => {
                let start = old.as_ptr().addr() - line.as_ptr().addr();
                lines[at].replace_range(start..start + old.len(), new);
            }
        }
    }
    let mut bytes = lines.concat().into_bytes();
    if !bytes.is_empty() && rng.below(4) == 0 {
        let at = rng.below(bytes.len());
        bytes[at] = rng.next_u64() as u8;
        bytes.truncate(rng.pick(&[at, usize::MAX]));
    }
    bytes
}

/// Reports on damaged copies of the sample, and passes those that are accepted to `check`.
fn fuzz(sample: &str, check: impl Fn(&[u8])) {
    let (mut tried, mut accepted) = (0, 0);
    for round in crate::fuzz::rounds(QUICK_ROUNDS) {
        tried += 1;
        let bytes = damage(sample, &mut Rng::new(&[round]));
        let mut collector = Collector::default();
        let read = collector.read("file", bytes.as_slice()).map_err(|error| error.to_string());
        match read.and_then(|()| collector.finish().map_err(|error| error.to_string())) {
            Err(error) => {
                assert!(!error.contains(char::is_control), "round {round}: {error:?}");
                assert!(!error.contains("temporary file"), "round {round}: {error}");
            }
            Ok(study) => {
                accepted += 1;
                for (name, content) in files(&study) {
                    let is_sound = !content.contains("NaN") && !content.contains("inf");
                    assert!(is_sound, "round {round}: {name}: {content}");
                }
                check(&bytes);
            }
        }
    }
    assert!((1..tried).contains(&accepted), "{accepted} of {tried} were accepted");
}

#[test]
fn a_damaged_batch_gives_an_error_or_a_sound_report() {
    fuzz(include_str!("../../../tests/data/report/batch.csv"), |_| {});
}

#[test]
fn a_damaged_census_gives_an_error_or_a_sound_report() {
    fuzz(include_str!("../../../tests/data/report/census.json"), |_| {});
}

#[test]
fn a_damaged_tally_gives_an_error_or_comes_back_as_it_was_read() {
    fuzz(include_str!("../../../tests/data/report/tally.csv"), |bytes| {
        for (point, tally) in TallyReader::new(bytes).flatten() {
            let mut written = Vec::new();
            write_header(&mut written, point.board.is_some()).unwrap();
            write_tally(&mut written, &point, &tally).unwrap();
            assert_eq!(TallyReader::new(&*written).next().unwrap().unwrap(), (point, tally));
        }
    });
}
