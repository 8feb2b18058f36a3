//! The lists, the rows of a trace, and the censuses of a set of boards.

use std::path::PathBuf;

use pyo3::prelude::*;
use stackloop::{
    BoardList, BoardSet, Colour, CycleList, JobError, ListedBoard, SetCensus, StartList,
    TableCensus,
};

use crate::arguments::{error, parse, rule_sets};
use crate::given::{GivenBoard, GivenGame};
use crate::waiting::{control, wait_for};

/// Gives each start's code and end turn.
#[pyfunction]
pub(crate) fn list_starts(
    py: Python<'_>,
    board: GivenBoard,
    rules: &str,
    pieces: usize,
    end_turns: (u64, u64),
    limit: u64,
    threads: usize,
) -> PyResult<Vec<(String, u64)>> {
    let list = StartList::new(&board.board()?, pieces, parse(rules)?).map_err(error)?;
    let list = list.end_turns(end_turns.0..=end_turns.1).limit(limit);
    wait_for(py, move |stop| {
        let mut rows = Vec::new();
        list.run(&control(threads, stop)?, |start| rows.push((start.game.code(), start.end_turn)))
            .map_err(error)?;
        Ok(rows)
    })
}

/// The columns of a list of cycles.
type CycleRow = (String, u64, u64, String, usize);

#[pyfunction]
pub(crate) fn list_cycles(
    py: Python<'_>,
    board: GivenBoard,
    rules: &str,
    pieces: usize,
    memory: u64,
    threads: usize,
) -> PyResult<Vec<CycleRow>> {
    let census = TableCensus::new(&board.board()?, pieces, parse(rules)?, memory).map_err(error)?;
    wait_for(py, move |stop| {
        let mut rows = Vec::new();
        let keep = |it: stackloop::Cycle| {
            rows.push((it.game.code(), it.period, it.starts, it.shape, it.tallest_stack));
        };
        CycleList::new(census).run(&control(threads, stop)?, keep).map_err(error)?;
        Ok(rows)
    })
}

/// A board's code, and its `red`, `blue`, `copies`, `starts`, `ends`, `ends_late` and `longest_game`.
type BoardCounts = (String, usize, usize, u64, u64, u64, u64, u64);

#[pyfunction]
pub(crate) fn list_boards(
    py: Python<'_>,
    size: usize,
    rules: &str,
    pieces: usize,
    memory: u64,
    threads: usize,
) -> PyResult<Vec<BoardCounts>> {
    let list = BoardList::new(size, pieces, parse(rules)?, memory).map_err(error)?;
    wait_for(py, move |stop| {
        let mut rows = Vec::new();
        let keep =
            |ListedBoard { board, copies, starts, ends, ends_late, longest_game, .. }| {
                let (red, blue) = (board.count(Colour::Red), board.count(Colour::Blue));
                rows.push((board.code(), red, blue, copies, starts, ends, ends_late, longest_game));
            };
        list.run(&control(threads, stop)?, keep).map_err(error)?;
        Ok(rows)
    })
}

/// Gives each edit in words, and the code of the edited game.
#[pyfunction]
pub(crate) fn edits(game: GivenGame) -> PyResult<Vec<(String, String)>> {
    Ok(game.game()?.edits().map(|(edit, edited)| (edit.to_string(), edited.code())).collect())
}

#[pyfunction]
pub(crate) fn trace(
    py: Python<'_>,
    game: GivenGame,
    rules: &str,
    as_codes: bool,
    turns: (u64, Option<u64>),
) -> PyResult<Vec<String>> {
    let (game, rules) = (game.game()?, parse(rules)?);
    wait_for(py, move |stop| {
        stackloop::internal::trace_lines(&game, rules, as_codes, turns, stop).map_err(error)
    })
}

/// The source, the index, and the census as JSON or else the error.
type BoardRow = (String, u64, Option<String>, Option<String>);

/// With no `memory` for a table, it counts only the endings. Also gives what folders had besides.
#[pyfunction]
pub(crate) fn census_boards(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    rules: &str,
    pieces: usize,
    memory: Option<u64>,
    threads: usize,
) -> PyResult<(Vec<BoardRow>, Vec<String>)> {
    let job = match (rule_sets(rules)?, memory) {
        (rules, Some(memory)) => SetCensus::tables(&rules, pieces, memory),
        (rules, None) => SetCensus::endings_only(&rules, pieces),
    };
    wait_for(py, move |stop| {
        let (boards, mut rows) = (BoardSet::open(paths).map_err(error)?, Vec::new());
        job.run(boards.iter(), &control(threads, stop)?, |entry, found| {
            for (_, census) in found {
                let cause = census.as_ref().err().map(ToString::to_string);
                let json = census.ok().and_then(|census| serde_json::to_string(&census).ok());
                rows.push((entry.source.to_string(), entry.index, json, cause));
            }
            Ok::<(), JobError>(())
        })
        .map_err(error)?;
        Ok((rows, boards.skipped().iter().map(ToString::to_string).collect()))
    })
}
