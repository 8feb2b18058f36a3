//! Writes a report's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::document::Document;
use super::figures::Source;
use super::input::Location;
use super::pages;
use super::study::Study;

const MARKDOWN: &str = "report.md";
/// Opens the last line of the Markdown page, which lists the plots and tables beside it.
const LIST_OPENING: &str = "<!-- stackloop report files:";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("{} is an input, and the report would overwrite it; give -o another folder", .0.display())]
    OverwritesInput(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

/// Every file of the report: name and content.
pub(super) fn files(study: &Study) -> Vec<(String, String)> {
    let document = Document::new(study);
    let data = document.data.iter().map(|(name, csv)| (name.to_string(), csv.clone()));
    let mut files: Vec<_> = data.collect();
    for figure in document.figures() {
        files.push((figure.svg_name(), figure.drawing.standalone()));
        if let Source::Csv(csv) = &figure.source {
            files.push((figure.csv_name(), csv.clone()));
        }
    }
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
    let list = format!("{LIST_OPENING} {} -->", names.join(" "));
    files.push((MARKDOWN.into(), format!("{}\n\n{list}\n", pages::markdown(&document))));
    files.push(("index.html".into(), pages::html(&document)));
    files
}

/// Writes the report, and removes what an earlier one had there and this one has not.
pub(crate) fn write_folder(
    study: &Study,
    folder: &Path,
    inputs: &[Location],
) -> Result<(), WriteError> {
    let files = files(study);
    let is_input = |path: &PathBuf| inputs.iter().any(|input| input.is_at(path));
    if let Some(path) = files.iter().map(|(name, _)| folder.join(name)).find(is_input) {
        return Err(WriteError::OverwritesInput(path));
    }
    fs::create_dir_all(folder).map_err(|error| WriteError::Io(folder.into(), error))?;
    let earlier = fs::read_to_string(folder.join(MARKDOWN)).unwrap_or_default();
    for (name, content) in &files {
        let path = folder.join(name);
        fs::write(&path, content).map_err(|error| WriteError::Io(path, error))?;
    }
    let stale = listed_files(&earlier).filter(|old| files.iter().all(|(name, _)| name != old));
    for path in stale.map(|name| folder.join(name)).filter(|path| !is_input(path)) {
        // The user may have removed it already.
        let _ = fs::remove_file(path);
    }
    Ok(())
}

/// The files that a Markdown page lists, but for any name that a report could not have made.
fn listed_files(page: &str) -> impl Iterator<Item = &str> {
    let list = page.lines().last().and_then(|line| line.strip_prefix(LIST_OPENING));
    list.unwrap_or_default().split(' ').filter(|name| {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".csv"));
        stem.is_some_and(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    })
}
