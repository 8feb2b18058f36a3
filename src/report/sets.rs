//! Says which set each row is in, and names the sets.

use std::collections::{BTreeMap, BTreeSet};

use ahash::{AHashMap, AHashSet};

use super::setting::{Parameter, Setting};
use super::table::{InputKind, Numbering, Origin, Pool, Row, Set, Source, Supply, Table};
use crate::formats::text::is_undecoded;

/// A plot can tell this many sets apart.
pub(super) const MAX_DRAWN_SETS: usize = 12;
/// More folders than this are a way to store games, and no sets unless that is asked for.
const MAX_FOLDER_SETS: usize = 200;

/// What the games of a set have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum By {
    File,
    /// The folder in the `source` column.
    Folder,
    /// The whole of that column.
    Source,
    Parameter(Parameter),
}

/// How the user wants the games split, and what to call the sets.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) by: Option<By>,
    pub(crate) names: Vec<String>,
}

/// Why the sets cannot be named.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NamingError {
    #[error("the names do not match the sets, which are, in order: {}", .0.join("; "))]
    Count(Vec<String>),
    #[error("the names could be those of the files of results, or of the folders in them")]
    Ambiguous,
    #[error("{0}: a set would be named after \"{1}\", which has bytes that do not decode")]
    Undecoded(String, String),
}

/// Samples and censuses never share a set. A number is that of a label, or a parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum SetKey {
    Sample(Option<usize>),
    Censuses(Option<usize>),
    /// A census that names no source.
    Alone(Pool),
}

pub(super) struct Splitter {
    request: Request,
    by: By,
    labels: Numbering<String>,
    /// The number of each source's label.
    source_labels: Vec<usize>,
}

impl Splitter {
    /// Takes the chosen settings of the sampled games.
    pub(super) fn new(
        request: Request,
        table: &Table,
        settings: &BTreeSet<Setting>,
    ) -> Result<Self, NamingError> {
        let by = request.by.map_or_else(|| natural(table, settings, request.names.len()), Ok)?;
        let is_one_of_many = request.by.is_none() && table.sampled_inputs().count() > 1;
        let (mut labels, mut source_labels) = (Numbering::default(), Vec::new());
        for source in &table.sources.all {
            let file = table.inputs[source.input].name.as_str();
            let label = match (by, folder(source)) {
                (By::Folder, Some(folder)) => folder,
                (By::Folder, None) if is_one_of_many => file,
                (By::Folder, None) if source.is_path => ".",
                (By::Folder | By::Source, _) => &source.name,
                (By::File | By::Parameter(_), _) => file,
            };
            // Two such names may have become one, so even the default split cannot be trusted.
            let deciding =
                if request.by.is_none() { folder(source).unwrap_or(label) } else { label };
            if deciding != file && is_undecoded(deciding) {
                return Err(NamingError::Undecoded(file.into(), deciding.into()));
            }
            source_labels.push(labels.number(label.to_owned()));
        }
        Ok(Self { request, by, labels, source_labels })
    }

    /// The key of some sampled games.
    pub(super) fn key(&self, origin: Origin, setting: Setting) -> SetKey {
        SetKey::Sample(match self.by {
            By::Parameter(parameter) => setting.get(parameter).map(|value| value as usize),
            _ => Some(self.source_labels[origin.source]),
        })
    }

    fn key_of(&self, row: &Row) -> SetKey {
        match (row.supply, self.key(row.origin, row.setting)) {
            (Supply::Census, SetKey::Sample(value)) if row.origin.index.is_some() => {
                let label = Some(self.source_labels[row.origin.source]);
                SetKey::Censuses(if self.request.by.is_some() { value } else { label })
            }
            (supply, _) if supply.is_census() => SetKey::Alone(row.pool),
            (_, key) => key,
        }
    }

    fn name(&self, key: SetKey) -> String {
        match (key, self.by) {
            (SetKey::Alone(pool), _) => pool.name(),
            (SetKey::Censuses(Some(label)), _) if self.request.by.is_none() => {
                self.labels.all[label].clone()
            }
            (SetKey::Sample(value) | SetKey::Censuses(value), by) => match (value, by) {
                (Some(value), By::Parameter(parameter)) => parameter.describe(value as u32),
                (Some(label), _) => self.labels.all[label].clone(),
                (None, _) => "unknown".into(),
            },
        }
    }

    /// Gives each row its pool and its set.
    pub(super) fn assign(self, table: &mut Table) -> Result<(), NamingError> {
        number_pools(&mut table.rows);
        table.common_path = common_path(&table.sources.all);
        table.is_split_by_parameter = matches!(self.by, By::Parameter(_));
        let keys: BTreeMap<SetKey, &Row> =
            table.rows.iter().map(|row| (self.key_of(row), row)).collect();
        let given = self.given_names(keys.keys().copied().collect(), table)?;
        let (mut sets, mut taken, mut numbers) = (Vec::new(), AHashSet::new(), AHashMap::new());
        let mut pooled = Numbering::default();
        for (key, row) in keys {
            let name = given.get(&key).map_or_else(|| self.name(key), |&name| name.clone());
            let whole_census = (row.supply == Supply::EveryBoard).then_some(row.pool);
            let number = pooled.number((name.clone(), row.supply.is_census(), whole_census));
            numbers.insert(key, number);
            if number == sets.len() {
                let kind = whole_census.map_or("census".into(), Pool::name);
                let name =
                    if taken.insert(name.clone()) { name } else { format!("{name} ({kind})") };
                let label = if given.contains_key(&key) { &name } else { table.shortened(&name) };
                sets.push(Set { label: label.into(), name });
            }
        }
        table.rows.iter_mut().for_each(|row| row.set = numbers[&self.key_of(row)]);
        (table.sets, table.has_given_names) = (sets, !given.is_empty());
        Ok(())
    }

    /// Names may stop before the censuses, and may count a set whose games are all in others.
    fn given_names(
        &self,
        present: BTreeSet<SetKey>,
        table: &Table,
    ) -> Result<BTreeMap<SetKey, &String>, NamingError> {
        let names = &self.request.names;
        let mut offered = present.clone();
        for (source, &label) in table.sources.all.iter().zip(&self.source_labels) {
            if !table.is_split_by_parameter && table.inputs[source.input].kind != InputKind::Census
            {
                offered.insert(SetKey::Sample(Some(label)));
            }
        }
        let fits = |keys: &&BTreeSet<SetKey>| {
            let samples = keys.iter().filter(|key| matches!(key, SetKey::Sample(_))).count();
            [0, samples, keys.len()].contains(&names.len())
        };
        match [&present, &offered].into_iter().find(fits) {
            Some(keys) => Ok(keys.iter().copied().zip(names).collect()),
            None => Err(NamingError::Count(present.iter().map(|&key| self.name(key)).collect())),
        }
    }
}

/// The split that shows the most: by folder, or else by file, or else by the one parameter that
/// varies.
fn natural(table: &Table, settings: &BTreeSet<Setting>, names: usize) -> Result<By, NamingError> {
    let (sources, files) = (&table.sources.all, table.sampled_inputs().count());
    let folders: AHashSet<_> = match table.inputs.len() {
        1 => sources.iter().map(|of| folder(of).or((!of.is_path).then_some(&of.name))).collect(),
        _ => sources.iter().filter_map(folder).map(Some).collect(),
    };
    let mut paths = AHashSet::new();
    let is_rerun = sources.iter().any(|source| source.is_path && !paths.insert(&source.name));
    let has_many_boards = sources.iter().any(|source| source.is_path) && table.boards.all.len() > 1;
    let values = |of| BTreeSet::from_iter(settings.iter().map(|setting| setting.get(of))).len();
    let in_files = AHashSet::from_iter(sources.iter().map(|source| (source.input, folder(source))));
    if files > 1 && [names, folders.len()] == [files; 2] && in_files.len() > table.inputs.len() {
        return Err(NamingError::Ambiguous);
    }
    Ok(match *Setting::varying(settings.iter().copied()).as_slice() {
        _ if files > 1 && names == files && names != folders.len() => By::File,
        _ if folders.len() > MAX_FOLDER_SETS => By::File,
        _ if folders.len() > 1 || is_rerun => By::Folder,
        _ if files > 1 => By::File,
        _ if has_many_boards && sources.iter().all(|of| folder(of).is_some()) => By::Folder,
        [only] if !has_many_boards && values(only) <= MAX_DRAWN_SETS => By::Parameter(only),
        _ => By::File,
    })
}

fn folder(source: &Source) -> Option<&str> {
    let (folder, _) = source.name.rsplit_once('/').filter(|_| source.is_path)?;
    Some(if folder.is_empty() { "/" } else { folder })
}

/// The folders above those of all the sources, with a closing slash.
fn common_path(sources: &[Source]) -> String {
    let parent = |path: &str| path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
    let folders = sources.iter().filter_map(folder);
    let mut common = folders.clone().next().unwrap_or_default();
    common = &common[..parent(common)];
    for folder in folders {
        while !folder.starts_with(common) {
            common = &common[..parent(common)];
        }
    }
    common.into()
}

/// Numbers the given boards and the censuses in the order in which they were read.
fn number_pools(rows: &mut [Row]) {
    rows.sort_by_key(|row| row.origin);
    let (mut boards, mut censuses) = (Numbering::default(), Numbering::default());
    for row in rows {
        row.pool = match row.supply {
            Supply::RandomStarts if row.board.is_some() => {
                Pool::Board(boards.number(row.board) + 1)
            }
            supply if supply.is_census() => {
                Pool::Census(censuses.number((row.board, row.setting)) + 1)
            }
            _ => Pool::Sample,
        };
    }
}
