//! Splits sampled games into the sets that a report compares.

use std::collections::{BTreeMap, BTreeSet};

use ahash::AHashMap;

use super::results::Results;
use super::setting::{Parameter, Setting};
use super::study::{Kind, Set};
use super::trends::MAX_DRAWN_SETS;
use crate::game::Rules;

/// What the games of a set have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum By {
    File,
    /// The folder in a batch's `source` column.
    Folder,
    /// The whole of that column.
    Source,
    Parameter(Parameter),
}

/// Where some games came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    /// The place of their file among the inputs.
    pub(super) input: usize,
    /// The number of their folder, or of their source if the split is by source.
    pub(super) folder: usize,
    pub(super) setting: Setting,
}

/// Numbers names from 0, in the order in which they first come.
#[derive(Default)]
pub(super) struct Numbering {
    pub(super) names: Vec<String>,
    numbers: AHashMap<String, usize>,
}

impl Numbering {
    pub(super) fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}

impl By {
    /// The split that shows the most: by file, or else by folder, or else by the one parameter
    /// that varies.
    pub(super) fn natural(origins: &[Origin]) -> Self {
        let sets = |by: Self| origins.iter().map(|at| by.key(at)).collect::<BTreeSet<_>>().len();
        let settings = origins.iter().map(|origin| origin.setting.chosen());
        match *Setting::varying(settings).as_slice() {
            _ if sets(Self::File) > 1 => Self::File,
            _ if (2..=MAX_DRAWN_SETS).contains(&sets(Self::Folder)) => Self::Folder,
            [only] if sets(Self::Parameter(only)) <= MAX_DRAWN_SETS => Self::Parameter(only),
            _ => Self::File,
        }
    }

    /// The fixed board, which is never pooled with another, and the value that the set shares.
    fn key(self, origin: &Origin) -> SetKey {
        let value = match self {
            Self::File => Some(origin.input),
            Self::Folder | Self::Source => Some(origin.folder),
            Self::Parameter(parameter) => origin.setting.get(parameter).map(|value| value as usize),
        };
        (value, origin.setting.board())
    }
}

type SetKey = (Option<usize>, Option<usize>);

/// The sets, and the pools that they make up, while games are added.
pub(super) struct Splitter {
    by: By,
    sets: BTreeMap<SetKey, Set>,
    pools: BTreeMap<Option<usize>, Set>,
}

impl Splitter {
    pub(super) fn new(by: By) -> Self {
        Self { by, sets: BTreeMap::new(), pools: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, origin: &Origin, rules: Rules, results: &Results) {
        let set = self.sets.entry(self.by.key(origin)).or_insert_with(Set::empty);
        let pool = self.pools.entry(origin.setting.board()).or_insert_with(Set::empty);
        for set in [set, pool] {
            set.results.entry(rules).or_default().merge(results);
            if let Kind::Sample { settings, folders } = &mut set.kind
                && results.counts.games > 0
            {
                settings.insert(origin.setting.chosen());
                folders.insert(origin.folder);
            }
        }
    }

    /// The sets and the pools, each with its name.
    pub(super) fn finish(self, files: &[&str], folders: &[String]) -> [Vec<Set>; 2] {
        let sets = self.sets.into_iter().map(|((value, board), set)| {
            let name = match (self.by, value) {
                (By::Parameter(parameter), Some(value)) => parameter.describe(value as u32),
                (By::File, Some(input)) => files[input].into(),
                (_, Some(folder)) => folders[folder].clone(),
                (_, None) => "unknown".into(),
            };
            Set {
                name: board.map_or(name.clone(), |board| format!("{name}, board {board}")),
                ..set
            }
        });
        let pools = self.pools.into_iter().map(|(board, set)| Set {
            name: board.map_or("sample".into(), |board| format!("board {board}")),
            ..set
        });
        [sets.collect(), pools.collect()]
    }
}

impl Set {
    fn empty() -> Self {
        let kind = Kind::Sample { settings: BTreeSet::new(), folders: BTreeSet::new() };
        Self { name: String::new(), results: BTreeMap::new(), kind }
    }
}

/// Why some names cannot be given to the sets.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NamingError {
    #[error("the names do not match the sets, which are, in order: {}", .0.join("; "))]
    Count(Vec<String>),
    #[error("two sets are named {0}, but games on a fixed board are never pooled with others")]
    Boards(String),
}

/// Names the sets in order, and pools those that get the same name.
pub(super) fn rename(sets: Vec<Set>, names: &[String]) -> Result<Vec<Set>, NamingError> {
    if sets.len() != names.len() {
        return Err(NamingError::Count(sets.into_iter().map(|set| set.name).collect()));
    }
    let mut named: Vec<Set> = Vec::new();
    for (set, name) in sets.into_iter().zip(names) {
        let Some(same) = named.iter_mut().find(|earlier| earlier.name == *name) else {
            named.push(Set { name: name.clone(), ..set });
            continue;
        };
        if same.board() != set.board() {
            return Err(NamingError::Boards(name.clone()));
        }
        for (&rules, results) in &set.results {
            same.results.entry(rules).or_default().merge(results);
        }
        if let Kind::Sample { settings, .. } = &mut same.kind {
            settings.extend(set.settings());
        }
    }
    Ok(named)
}
