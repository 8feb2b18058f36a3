//! Writes a report's files.

use std::fs;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::figures::Source;
use super::input::Location;
use super::pages;
use crate::run::{Output, RunError};

const HTML: &str = "index.html";
/// Opens the footer of the HTML page.
const HTML_SIGNATURE: &str = r#"<footer class="aside">Made by stackloop "#;
const MARKDOWN: &str = "report.md";
/// Opens the last line of the Markdown page, which lists the plots and tables beside it.
const LIST_OPENING: &str = "<!-- stackloop report files:";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("{} is an input, and the report would overwrite it", .0.display())]
    OverwritesInput(PathBuf),
    #[error("{} is not from an earlier report, and this one would replace it", .0.display())]
    OverwritesOther(PathBuf),
    #[error(transparent)]
    Output(#[from] RunError),
}

/// Every file of the report: name and content.
pub(super) fn files(document: &Document) -> Vec<(String, String)> {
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
    files.push((MARKDOWN.into(), format!("{}\n\n{list}\n", pages::markdown(document))));
    files.push((HTML.into(), pages::html(document)));
    files
}

/// Writes the report, and removes what an earlier one had there and this one has not.
///
/// No file takes its name until all are whole, so a full disk leaves the earlier report as it was.
pub(crate) fn write_folder(
    document: &Document,
    folder: &Path,
    inputs: &[Location],
) -> Result<(), WriteError> {
    let files = files(document);
    let is_input = |path: &PathBuf| inputs.iter().any(|input| input.is_at(path));
    if let Some(path) = files.iter().map(|(name, _)| folder.join(name)).find(is_input) {
        return Err(WriteError::OverwritesInput(path));
    }
    let earlier = Earlier::read(folder);
    for (name, content) in &files {
        let path = folder.join(name);
        if path.exists() && !earlier.wrote(name) && text_of(&path).as_ref() != Some(content) {
            return Err(WriteError::OverwritesOther(path));
        }
    }
    let (names, contents): (Vec<_>, Vec<_>) =
        files.iter().map(|(name, content)| (name.as_str(), content.clone())).unzip();
    fs::create_dir_all(folder).map_err(RunError::writing(folder))?;
    let mut outputs = Vec::new();
    for (name, content) in names.iter().zip(&contents) {
        let mut output = Output::create(Some(&folder.join(name)), &[])?;
        output.write(content.as_bytes())?;
        outputs.push(output);
    }
    outputs.into_iter().try_for_each(Output::finish)?;
    let listed = earlier.listed.iter().flatten();
    let stale = listed.filter(|&old| !names.contains(&old.as_str()));
    for path in stale.map(|name| folder.join(name)).filter(|path| !is_input(path)) {
        // The user may have removed it already.
        let _ = fs::remove_file(path);
    }
    Ok(())
}

/// What a folder holds of an earlier report.
struct Earlier {
    has_html: bool,
    /// The plots and tables, if the Markdown page is there to list them.
    listed: Option<Vec<String>>,
}

impl Earlier {
    fn read(folder: &Path) -> Self {
        let page = |name| text_of(&folder.join(name)).unwrap_or_default();
        Self {
            has_html: page(HTML).contains(HTML_SIGNATURE),
            listed: listed_files(&page(MARKDOWN)),
        }
    }

    fn wrote(&self, name: &str) -> bool {
        match (name, &self.listed) {
            (MARKDOWN, listed) => listed.is_some(),
            (HTML, _) | (_, None) => self.has_html,
            (_, Some(listed)) => listed.iter().any(|old| old == name),
        }
    }
}

/// Reads only a plain file, since a named pipe would wait for its writer.
fn text_of(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read_to_string(path).ok()).flatten()
}

/// The files that a Markdown page lists, but for any name that a report could not have made.
fn listed_files(page: &str) -> Option<Vec<String>> {
    let list = page.lines().rev().find_map(|line| line.strip_prefix(LIST_OPENING))?;
    let names = list.split(' ').filter(|name| {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".csv"));
        stem.is_some_and(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    });
    Some(names.map(String::from).collect())
}
