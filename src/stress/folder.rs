//! Writes tests to a folder without losing anything that was there.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::sample::Sample;
use super::suite::{Case, Suite};
use crate::game::{Game, Rules};

const MANIFEST: &str = "manifest.csv";

/// How a judge names its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    OnlineJudgeTools,
    Kattis,
}

impl Layout {
    fn answer_extension(self) -> &'static str {
        match self {
            Self::OnlineJudgeTools => "out",
            Self::Kattis => "ans",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderError {
    #[error("cannot write to {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not from an earlier suite, or has been changed since\n\
         nothing was written; give a folder that is new or empty",
        .0.display()
    )]
    Occupied(PathBuf),
}

fn at(path: &Path) -> impl Fn(io::Error) -> FolderError {
    |cause| FolderError::Io { path: path.into(), cause }
}

/// A line of the manifest.
#[derive(Serialize, Deserialize)]
struct Row {
    name: String,
    rules: Rules,
    n: usize,
    k: usize,
    judge_answer: i64,
    outcome: String,
    end_turn: Option<u64>,
    purpose: String,
    catches: String,
    covers: String,
    game: Game,
}

impl Row {
    fn new(Case { name, purpose, covers, catches, sample }: &Case, rules: Rules) -> Self {
        Self {
            name: name.clone(),
            rules,
            n: sample.game.board().size(),
            k: sample.game.piece_count(),
            judge_answer: sample.answer(),
            outcome: sample.verdict.outcome().name().into(),
            end_turn: sample.end_turn(),
            purpose: purpose.clone(),
            catches: catches.join(" "),
            covers: covers.join(" "),
            game: sample.game.clone(),
        }
    }

    /// The names and contents of the case's files.
    fn files(&self, layout: Layout) -> [(String, String); 2] {
        let Self { name, game, judge_answer, .. } = self;
        let answer_name = format!("{name}.{}", layout.answer_extension());
        [(format!("{name}.in"), game.to_string()), (answer_name, format!("{judge_answer}\n"))]
    }
}

fn manifest(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A folder that tests can be written to.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// Creates the folder if need be, and makes sure that it takes files.
    pub(crate) fn open(path: &Path) -> Result<Self, FolderError> {
        if path.exists() && !path.is_dir() {
            return Err(at(path)(ErrorKind::NotADirectory.into()));
        }
        fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map_err(at(path))?;
        Ok(Self(path.into()))
    }

    /// Writes a suite, and says whether it took the place of an earlier one.
    pub(crate) fn write_suite(&self, suite: &Suite, layout: Layout) -> Result<bool, FolderError> {
        let earlier = self.earlier_suite()?;
        for path in &earlier {
            fs::remove_file(path).map_err(at(path))?;
        }
        let rows: Vec<Row> = suite.cases.iter().map(|case| Row::new(case, suite.rules)).collect();
        self.create(MANIFEST, &manifest(&rows).map_err(at(&self.0))?)?;
        for (name, content) in rows.iter().flat_map(|row| row.files(layout)) {
            self.create(&name, content.as_bytes())?;
        }
        Ok(!earlier.is_empty())
    }

    /// Writes one game and its answer under a name that is free, and gives the input's path.
    pub(crate) fn write_failure(&self, sample: &Sample) -> Result<PathBuf, FolderError> {
        let is_free = |name: &String| self.0.join(name).symlink_metadata().is_err();
        let [input, answer, _] = (1..=u64::MAX)
            .map(|number| ["in", "out", "ans"].map(|ending| format!("failure-{number}.{ending}")))
            .find(|names| names.iter().all(is_free))
            .expect("a folder cannot hold every name");
        self.create(&input, sample.game.to_string().as_bytes())?;
        self.create(&answer, format!("{}\n", sample.answer()).as_bytes())?;
        Ok(self.0.join(input))
    }

    fn create(&self, name: &str, content: &[u8]) -> Result<(), FolderError> {
        let path = self.0.join(name);
        File::create_new(&path).and_then(|mut file| file.write_all(content)).map_err(at(&path))
    }

    /// The folder's files, hidden ones aside, if each is exactly as its manifest has it. The
    /// manifest comes last, so that a run that stops halfway leaves a folder that passes again.
    fn earlier_suite(&self) -> Result<Vec<PathBuf>, FolderError> {
        const LARGEST_MANIFEST: u64 = 1 << 20;
        let read = |path: &Path| {
            let meta = path.symlink_metadata().ok()?;
            (meta.is_file() && meta.len() <= LARGEST_MANIFEST).then(|| fs::read(path).ok())?
        };
        let listed = read(&self.0.join(MANIFEST)).unwrap_or_default();
        let rows: Vec<Row> =
            csv::Reader::from_reader(&listed[..]).deserialize().flatten().collect();
        let mut known: Vec<(String, Vec<u8>)> = rows
            .iter()
            .flat_map(|row| [Layout::OnlineJudgeTools, Layout::Kattis].map(|it| row.files(it)))
            .flatten()
            .map(|(name, content)| (name, content.into()))
            .collect();
        known.push((MANIFEST.into(), manifest(&rows).map_err(at(&self.0))?));

        let mut names: Vec<OsString> = fs::read_dir(&self.0)
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
            .map_err(at(&self.0))?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort_by_key(|name| (name == MANIFEST, name.clone()));
        let check = |name: &OsString| {
            let path = self.0.join(name);
            match known.iter().find(|(known, _)| name == known.as_str()) {
                Some((_, content)) if read(&path).as_ref() == Some(content) => Ok(path),
                _ => Err(FolderError::Occupied(path)),
            }
        };
        names.iter().map(check).collect()
    }
}
