//! The forms in which a census is written: words, JSON, or the CSV of a set of boards.

use std::path::Path;

use crate::cli::Failure;
use crate::cli::files::FileKind;

pub(super) const CSV_HEADER: &str = "source,index,rules,kind,n,k,red,blue,starts,ends,ends_late,loops,\
                                     longest_game,witness,cycles,longest_tail,longest_period,board,error\n";

/// How the lines of a census in words start, unless they are indented. The headings come first.
const OPENINGS: &[&str] = &[
    "Every start of ",
    "PARTIAL census",
    "boards ",
    "starts ",
    "ends ",
    "loops ",
    "end turn ",
    "tail ",
    "period ",
    "longest ",
    "blue ",
    "The cycles ",
    "The share ",
    "Of the starts ",
    "This census ",
];

pub(super) const CENSUS: FileKind = FileKind {
    name: "the result of a census",
    matches: |lines| match lines.first() {
        first if first.starts_with('{') => {
            lines.are_json_with(&[r#""ends_late":"#, r#","kind":"error","error":"#])
        }
        first if first.starts_with("source,") => lines.are_csv(CSV_HEADER),
        _ => lines.are_prose(&OPENINGS[..2], OPENINGS),
    },
};

/// Fails if a census in words is to go to a file whose name promises CSV.
pub(in crate::cli) fn refuse_words_as_csv(output: Option<&Path>) -> Result<(), Failure> {
    let is_csv = |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
    let Some(path) = output.filter(is_csv) else { return Ok(()) };
    Err(Failure::with_hint(
        format_args!(
            "this census is written in words or as JSON, so {} would hold no CSV",
            path.display()
        ),
        "end the name with .json, which `report` reads, or with .txt; --tables DIR writes CSV tables",
    ))
}
