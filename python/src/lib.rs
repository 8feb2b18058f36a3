//! The native half of the Python package: arguments in, a library call, plain values out.
//!
//! Results cross as JSON, which keeps every integer exact.

mod arguments;
mod columns;
mod given;
mod lists;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::time::{Duration, Instant};

    use pyo3::prelude::*;
    use stackloop::{
        AllBoardsCensus, Batch, Board, Certificate, EndingsCensus, Game, Goal, Hunt, JobError,
        Outcome, RandomGames, Rules, Sweep, TableCensus, Tally,
    };

    #[pymodule_export]
    use crate::arguments::Error;
    use crate::arguments::{Deciding, Supply, error, parse, rule_sets};
    use crate::columns::{Columns, RowBlock};
    use crate::given::{GivenBoard, GivenGame};
    #[pymodule_export]
    use crate::lists::{census_boards, edits, list_boards, list_cycles, list_starts, trace};
    use crate::waiting::{control, wait_for, wait_streaming};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Most games are settled by this turn, sooner than a thread could be started for them.
    const QUICK_TURNS: u64 = 100_000;

    fn stopped() -> PyErr {
        error(JobError::Stopped)
    }

    fn to_json(value: impl serde::Serialize) -> PyResult<String> {
        serde_json::to_string(&value).map_err(error)
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| stackloop::internal::run_command(words));
        // Rust flushes on its own only when its own program ends.
        let _ = std::io::stdout().flush();
        status
    }

    #[pyfunction]
    fn read_game(game: GivenGame) -> PyResult<String> {
        let game = game.game()?;
        let (board, lines) = (game.board(), 1..=game.board().size());
        let colours = |row| {
            Vec::from_iter(
                lines
                    .clone()
                    .flat_map(|column| board.colour(row, column))
                    .map(|colour| colour as u8),
            )
        };
        let pieces = game.pieces().map(|piece| [piece.row, piece.column, piece.direction as usize]);
        to_json((
            game.code(),
            game.to_string(),
            Vec::from_iter(lines.clone().map(colours)),
            Vec::from_iter(pieces),
            Vec::from_iter(game.heights()),
        ))
    }

    #[pyfunction]
    fn random_games(
        py: Python<'_>,
        board: Option<GivenBoard>,
        sizes: (usize, usize),
        pieces: (usize, usize),
        colours: (f64, f64),
        count: u64,
        seed: u64,
    ) -> PyResult<Vec<String>> {
        let supply = match board {
            Some(board) => RandomGames::on_board(board.board()?, pieces.0..=pieces.1, seed),
            None => {
                RandomGames::new(sizes.0..=sizes.1, pieces.0..=pieces.1, colours.0, colours.1, seed)
            }
        };
        let supply = supply.map_err(error)?;
        wait_for(py, move |stop| {
            Ok((1..=count).take_while(|_| !stop()).map(|index| supply.game(index).code()).collect())
        })
    }

    #[pyfunction]
    fn decide(
        py: Python<'_>,
        game: GivenGame,
        rules: &str,
        deciding: Deciding,
    ) -> PyResult<String> {
        let (game, rules): (Game, Rules) = (game.game()?, parse(rules)?);
        let decider = deciding.decider()?;
        let mut verdict = py
            .detach(|| decider.max_turns(deciding.max_turns.min(QUICK_TURNS)).decide(&game, rules));
        if verdict.outcome() == Outcome::Undecided {
            let game = game.clone();
            verdict = wait_for(py, move |stop| {
                decider.decide_until(&game, rules, stop).ok_or_else(stopped)
            })?;
        }
        // A certificate states all that a verdict does, and an undecided game has none.
        to_json(verdict.certificate(&game, rules))
    }

    #[pyfunction]
    fn verify(py: Python<'_>, line: &str, max_turns: u64) -> PyResult<()> {
        let certificate: Certificate = parse(line)?;
        wait_for(py, move |stop| {
            certificate.verify_until(max_turns, stop).ok_or_else(stopped)?.map_err(error)
        })
    }

    #[pyfunction]
    fn batch<'py>(
        py: Python<'py>,
        supply: Supply,
        rules: &str,
        deciding: Deciding,
        verify: bool,
    ) -> PyResult<Columns<'py>> {
        let rules = rule_sets(rules)?;
        let batch = Batch::new(&rules).decider(deciding.decider()?).verify(verify);
        let mut columns = Columns::new(py);
        wait_streaming(
            py,
            |block| columns.extend(block),
            move |stop, send| {
                let control = control(deciding.threads, stop)?;
                batch.stream(supply.games(&rules)?, &control, RowBlock::new, send).map_err(error)
            },
        )?;
        Ok(columns)
    }

    #[pyfunction]
    fn sweep(
        py: Python<'_>,
        given: Option<Vec<GivenBoard>>,
        grid: (Vec<usize>, Vec<usize>, Vec<f64>, Vec<f64>),
        count: u64,
        seed: u64,
        rules: &str,
        deciding: Deciding,
    ) -> PyResult<String> {
        let (sizes, pieces, reds, blues) = grid;
        let (is_given, mut found) = (given.is_some(), Vec::new());
        for (board, place) in given.into_iter().flatten().zip(1..) {
            found.extend(board.boards(place)?);
        }
        let (boards, origins): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let sweep = match is_given {
            true => Sweep::on_boards(&boards, &pieces, count, seed),
            false => Sweep::new(&sizes, &pieces, &reds, &blues, count, seed),
        };
        let (sweep, batch) =
            (sweep.map_err(error)?, Batch::new(&rule_sets(rules)?).decider(deciding.decider()?));
        wait_for(py, move |stop| {
            let points = sweep.run(&batch, &control(deciding.threads, stop)?);
            let totals = |tally: &Tally| {
                [tally.games(), tally.ends(), tally.ends_late(), tally.loops(), tally.undecided()]
            };
            let points = points.map_err(error)?;
            let points = Vec::from_iter(points.iter().map(|point| (point, totals(&point.tally))));
            to_json((points, origins))
        })
    }

    #[pyfunction]
    fn census(
        py: Python<'_>,
        board: GivenBoard,
        rules: &str,
        pieces: usize,
        memory: u64,
        threads: usize,
    ) -> PyResult<String> {
        let job =
            TableCensus::new(&board.board()?, pieces, parse(rules)?, memory).map_err(error)?;
        wait_for(py, move |stop| to_json(job.run(&control(threads, stop)?).map_err(error)?))
    }

    #[pyfunction]
    fn endings(
        py: Python<'_>,
        board: GivenBoard,
        rules: &str,
        pieces: usize,
        threads: usize,
    ) -> PyResult<String> {
        let (board, rules) = (board.board()?, parse(rules)?);
        wait_for(py, move |stop| {
            let job = EndingsCensus::new(&board, pieces, rules).map_err(error)?;
            to_json(job.run(&control(threads, stop)?).map_err(error)?)
        })
    }

    #[pyfunction]
    fn all_boards(
        py: Python<'_>,
        size: usize,
        rules: &str,
        pieces: usize,
        memory: u64,
        threads: usize,
    ) -> PyResult<String> {
        let job =
            AllBoardsCensus::with_pieces(size, pieces, parse(rules)?, memory).map_err(error)?;
        wait_for(py, move |stop| to_json(job.run(&control(threads, stop)?).map_err(error)?))
    }

    #[pyfunction]
    fn hunt(
        py: Python<'_>,
        aim: (String, String),
        shape: (Option<usize>, Option<usize>),
        given: (Option<GivenGame>, Option<GivenBoard>),
        effort: (Option<f64>, Option<u64>, u64),
        deciding: Deciding,
    ) -> PyResult<String> {
        let ((goal, rules), (size, pieces)) = (aim, shape);
        let ((start, board), (seconds, steps, seed)) = (given, effort);
        let start = start.map(GivenGame::game).transpose()?;
        let board = board.map(GivenBoard::board).transpose()?;
        let size = size.or(start.as_ref().map(Game::board).or(board.as_ref()).map(Board::size));
        let pieces = pieces.or(start.as_ref().map(Game::piece_count));
        let hunt = Hunt::new(
            parse::<Goal>(&goal)?,
            parse(&rules)?,
            size.unwrap_or(12),
            pieces.unwrap_or(10),
        );
        let hunt = hunt.seed(seed).steps(steps.unwrap_or(u64::MAX)).decider(deciding.decider()?);
        let hunt = py.detach(|| hunt.starting_from_best(Vec::from_iter(start))).map_err(error)?;
        let hunt = board.into_iter().fold(hunt, Hunt::on_board);
        let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(error)?;
        wait_for(py, move |stop| {
            let start = Instant::now();
            let stop = || stop() || time.is_some_and(|time| start.elapsed() >= time);
            to_json(hunt.run(&control(deciding.threads, &stop)?, |_| {}).map_err(error)?)
        })
    }
}
