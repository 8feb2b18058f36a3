//! Python's arguments as the library's types, and its errors as exceptions.

use std::fmt::Display;
use std::io::Cursor;
use std::path::PathBuf;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use stackloop::{Decider, Game, GameReader, Games, Rules, Strategy};

use crate::given::GivenGame;

pyo3::create_exception!(stackloop, Error, PyValueError, "Bad input, with the command's message.");

pub(crate) fn error(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(error)
}

pub(crate) fn rule_sets(name: &str) -> PyResult<Vec<Rules>> {
    Ok(if name == "both" { Rules::BOTH.into() } else { vec![parse(name)?] })
}

/// The method, the budget of turns, and the threads, of which 0 means one for each core.
#[derive(FromPyObject)]
pub(crate) struct Deciding {
    method: String,
    pub(crate) max_turns: u64,
    pub(crate) threads: usize,
}

impl Deciding {
    pub(crate) fn decider(&self) -> PyResult<Decider> {
        let strategy = match self.method.as_str() {
            "auto" => Strategy::Auto,
            "hash" => Strategy::Hash,
            "groups" => Strategy::Groups,
            _ => return Err(error("the methods are auto, hash and groups")),
        };
        Ok(Decider::new().strategy(strategy).max_turns(self.max_turns))
    }
}

/// Where a batch gets its games, told by the object's attributes.
#[derive(FromPyObject)]
pub(crate) enum Supply {
    Paths { paths: Vec<PathBuf>, encoding: Option<String> },
    Text { text: String },
    Each { games: Vec<GivenGame> },
}

impl Supply {
    pub(crate) fn games(self, rule_sets: &[Rules]) -> PyResult<Games<'static>> {
        let reader = match self {
            Self::Paths { paths, encoding: None } => GameReader::open(paths).map_err(error)?,
            Self::Paths { paths, encoding: Some(name) } => {
                GameReader::open(paths).and_then(|reader| reader.encoding(&name)).map_err(error)?
            }
            Self::Text { text } => GameReader::new("text", Cursor::new(text)),
            Self::Each { games } => {
                let game = |(given, index): (GivenGame, u64)| {
                    given.checked().map_err(|cause| error(format_args!("game {index}: {cause}")))
                };
                let games = games.into_iter().zip(1..).map(game).collect::<PyResult<Vec<Game>>>();
                return Ok(Games::new(games?));
            }
        };
        Ok(Games::from(match *rule_sets {
            [rules] => reader.answers_under(rules),
            _ => reader,
        }))
    }
}
