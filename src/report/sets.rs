//! Says which set each row is in, and names the sets and the boards.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};

use super::setting::{Parameter, Setting};
use super::subset::{MAX_DRAWN_SETS, Subset};
use super::table::{
    Interner, Name, Origin, Pool, ResultsKind, SourceName, Supply, Table, TableRow,
};
use crate::formats::text::is_undecoded;

/// More folders than this are taken to be mere storage. They become sets only if the user asks for
/// a split by folder.
const MAX_FOLDER_SETS: usize = 200;
pub(super) const STANDARD_INPUT: &str = "standard input";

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

/// What decides the set of some games. Samples and censuses are never in one set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum SetKey {
    Sample(Value),
    Censuses(Value),
    /// A census that names no source.
    Alone(Pool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Value {
    /// The number of a file's, a folder's or a source's name.
    Label(usize),
    Of(Parameter, Option<u32>),
}

pub(super) struct Splitter<'a> {
    request: &'a Request,
    by: By,
    labels: Interner<String>,
    /// The number of each source's label.
    source_labels: Vec<usize>,
    /// The set of each key, with the name that the user gave it.
    sets: BTreeMap<SetKey, (usize, Option<&'a String>)>,
}

impl<'a> Splitter<'a> {
    /// Finds the sets, and puts the table's rows in them. `waiting` has the settings of the
    /// batches' games that are not in the table yet.
    pub(super) fn new(
        request: &'a Request,
        table: &mut Table,
        waiting: &[Setting],
    ) -> Result<Self, NamingError> {
        let by =
            request.by.map_or_else(|| default_split(table, waiting, request.names.len()), Ok)?;
        let is_one_of_many = request.by.is_none() && table.sample_files().count() > 1;
        let (mut labels, mut source_labels) = (Interner::default(), Vec::new());
        for source in &table.sources.all {
            let file = table.files[source.file].name.as_str();
            let label = match (by, folder(source)) {
                (By::Folder, Some(folder)) => folder,
                (By::Folder, None) if is_one_of_many => file,
                (By::Folder, None) if source.is_path => ".",
                (By::Folder | By::Source, _) => &source.name,
                (By::File | By::Parameter(_), _) => file,
            };
            // Two names with undecodable bytes may have become the same text, which would pool their
            // sets. If the user named the sets, the count of names shows any such merge.
            let deciding = folder(source).filter(|_| request.by.is_none()).unwrap_or(label);
            if deciding != file && is_undecoded(deciding) && request.names.is_empty() {
                return Err(NamingError::Undecoded(file.into(), deciding.into()));
            }
            source_labels.push(labels.number(label.to_owned()));
        }
        let mut splitter = Self { request, by, labels, source_labels, sets: BTreeMap::new() };
        splitter.number_sets(table, waiting)?;
        table.rows.iter_mut().for_each(|row| row.set = splitter.sets[&splitter.key(row)].0);
        table.is_split_by_parameter = matches!(by, By::Parameter(_));
        table.has_given_names = !request.names.is_empty();
        Ok(splitter)
    }

    /// The set of a batch's game.
    pub(super) fn set_of(&self, origin: Origin, setting: Setting) -> usize {
        self.sets[&SetKey::Sample(self.value(origin.source, setting))].0
    }

    fn value(&self, source: usize, setting: Setting) -> Value {
        match self.by {
            By::Parameter(parameter) => Value::Of(parameter, setting.get(parameter)),
            _ => Value::Label(self.source_labels[source]),
        }
    }

    fn key(&self, &TableRow { supply, origin, setting, pool, .. }: &TableRow) -> SetKey {
        match (supply.is_census(), origin.index, self.request.by) {
            (false, ..) => SetKey::Sample(self.value(origin.source, setting)),
            (true, None, _) => SetKey::Alone(pool),
            (true, _, None) => SetKey::Censuses(Value::Label(self.source_labels[origin.source])),
            (true, ..) => SetKey::Censuses(self.value(origin.source, setting)),
        }
    }

    fn name(&self, key: SetKey) -> String {
        match key {
            SetKey::Alone(pool) => pool.name(),
            SetKey::Sample(value) | SetKey::Censuses(value) => match value {
                Value::Label(label) => self.labels.all[label].clone(),
                Value::Of(of, value) => value.map_or("unknown".into(), |it| of.describe(it)),
            },
        }
    }

    /// Gives each key the number of its set. Keys to which the user gave the same name share a set.
    /// The user may name all the sets, or only the samples, which come first.
    fn number_sets(&mut self, table: &Table, waiting: &[Setting]) -> Result<(), NamingError> {
        let whole = |row: &TableRow| (row.supply == Supply::EveryBoard).then_some(row.pool);
        let mut keys = BTreeMap::new();
        keys.extend(table.rows.iter().map(|row| (self.key(row), whole(row))));
        let mut add = |source, it| keys.insert(SetKey::Sample(self.value(source, it)), None);
        for (source, SourceName { file, .. }) in table.sources.all.iter().enumerate() {
            if let (ResultsKind::Batch, Some(&any)) = (table.files[*file].kind, waiting.first()) {
                add(source, any);
            }
        }
        if matches!(self.by, By::Parameter(_)) {
            waiting.iter().for_each(|&setting| _ = add(0, setting));
        }
        let is_sample = |key: &SetKey| matches!(key, SetKey::Sample(_));
        let (names, samples) =
            (&self.request.names, keys.keys().filter(|it| is_sample(it)).count());
        if ![0, samples, keys.len()].contains(&names.len()) {
            return Err(NamingError::Count(keys.keys().map(|&key| self.name(key)).collect()));
        }
        let mut numbers = Interner::default();
        for (place, (key, whole)) in keys.into_iter().enumerate() {
            let given = names.get(place);
            self.sets
                .insert(key, (numbers.number((given.ok_or(key), is_sample(&key), whole)), given));
        }
        Ok(())
    }

    /// Names the sets and the boards, once the table has all its rows.
    pub(super) fn name_all(self, table: &mut Table) {
        number_given_boards(table);
        table.common_path = common_path(&table.sources.all);
        table.board_names = board_names(table);
        let (mut sets, mut taken) = (BTreeMap::new(), AHashSet::new());
        for (key, games) in Subset::all(table).by(|row| self.key(row)) {
            let ((set, given), first) = (self.sets[&key], games.rows[0]);
            let name = match (given, key, first.board) {
                (Some(given), ..) => Name { name: given.clone(), label: given.clone() },
                // A set that is one census of one board goes by that board's name.
                (_, SetKey::Alone(_), Some(board)) => table.board_names[board].clone(),
                _ => table.name(self.name(key)),
            };
            sets.entry(set).or_insert_with(|| match taken.insert(name.name.clone()) {
                true => name,
                false => table.name(format!("{} ({})", name.name, games.describe())),
            });
        }
        table.sets = sets.into_values().collect();
        // A board with no path goes by the name that the user gave to a set of its own.
        let sets = Subset::all(table).by_set().into_iter().filter(|_| table.has_given_names);
        let renamed = Vec::from_iter(sets.filter_map(|set| {
            let has_path = set.rows.iter().any(|row| table.source(row.origin).is_path);
            Some((set.only_board().filter(|_| !has_path)?, set.set().clone()))
        }));
        renamed.into_iter().for_each(|(board, name)| table.board_names[board] = name);
    }
}

/// Sorts the rows as they were read, and gives a pool to each board that had random starts.
fn number_given_boards(table: &mut Table) {
    table.rows.sort_by_key(|row| (row.origin, row.rules, row.setting));
    let mut boards = Interner::default();
    for row in &mut table.rows {
        if row.supply == Supply::RandomStarts && row.board.is_some() {
            row.pool = Pool::Board(boards.number(row.board) + 1);
        }
    }
}

/// Each board is called after the first place where it was read, and a path comes before any other.
fn board_names(table: &Table) -> Vec<Name> {
    let on_boards = Subset::all(table).filter(|row| row.board.is_some());
    let has_one_board = |key: &dyn Fn(&TableRow) -> usize| -> AHashMap<usize, bool> {
        on_boards.by(key).into_iter().map(|(key, it)| (key, it.only_board().is_some())).collect()
    };
    let file_of = |row: &TableRow| table.source(row.origin).file;
    let (in_source, in_file) = (has_one_board(&|row| row.origin.source), has_one_board(&file_of));
    let mut names = vec![Name::default(); table.boards.all.len()];
    for (board, games) in on_boards.by(|row| row.board) {
        let with_path = games.rows.iter().find(|row| table.source(row.origin).is_path);
        let row = with_path.unwrap_or(&games.rows[0]);
        let (source, file) = (table.source(row.origin), &table.file(row.origin).name);
        let is_whole_file = games.common(file_of).is_some_and(|file| in_file[&file]);
        names[board.expect("the rows have boards")] = table.name(match row.supply {
            _ if source.is_path && in_source[&row.origin.source] => source.name.clone(),
            Supply::Files | Supply::RandomCensus => table.describe(row.origin),
            _ if source.is_path => table.describe(row.origin),
            _ if is_whole_file && file != STANDARD_INPUT => file.clone(),
            _ => row.pool.name(),
        });
    }
    names
}

/// The split that shows the most: by folder, or else by file, or else by the one parameter that
/// varies.
fn default_split(table: &Table, waiting: &[Setting], names: usize) -> Result<By, NamingError> {
    let (sources, files) = (&table.sources.all, table.sample_files().count());
    let folders: AHashSet<_> = match table.files.len() {
        1 => sources.iter().map(|of| folder(of).or((!of.is_path).then_some(&of.name))).collect(),
        _ => sources.iter().filter_map(folder).map(Some).collect(),
    };
    let mut paths = AHashSet::new();
    let is_rerun = sources.iter().any(|source| source.is_path && !paths.insert(&source.name));
    let has_many_boards = sources.iter().any(|source| source.is_path) && table.boards.all.len() > 1;
    let samples = table.rows.iter().filter(|row| !row.supply.is_census()).map(|row| &row.setting);
    let settings = AHashSet::from_iter(samples.chain(waiting).map(|setting| setting.chosen()));
    let values = |of| AHashSet::from_iter(settings.iter().map(|setting| setting.get(of))).len();
    let in_files = AHashSet::from_iter(sources.iter().map(|source| (source.file, folder(source))));
    if files > 1 && [names, folders.len()] == [files; 2] && in_files.len() > table.files.len() {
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

fn folder(source: &SourceName) -> Option<&str> {
    let (folder, _) = source.name.rsplit_once('/').filter(|_| source.is_path)?;
    Some(if folder.is_empty() { "/" } else { folder })
}

/// The folders above those of all the sources, with a closing slash.
fn common_path(sources: &[SourceName]) -> String {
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
