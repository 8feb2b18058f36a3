//! Finds the `state` lines in what a program wrote.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::rc::Rc;

use super::play::{Placement, Play};
use crate::engine::game::{Game, MAX_PIECES, Rules};

/// Later turns are not compared.
const LAST_TURN: i64 = 100_000;
/// How much of a log file is read.
const MAX_BYTES: u64 = 64 << 20;

/// What a program wrote while it played one game.
pub(crate) struct Log {
    /// The states in order, each numbered as if it came at the end of its turn. There is at least one.
    pub(super) states: Vec<LoggedState>,
    /// The answer that the program printed, if the log has it.
    pub(crate) answer: Option<i64>,
    /// The numbers of the `state` lines that were passed over for having too few or too many values.
    pub(crate) odd_lines: Vec<usize>,
}

/// One state, in the program's own numbers.
#[derive(Clone)]
pub(super) struct LoggedState {
    /// How many moves have been made by then, if the program counts turns from 1.
    pub(super) moves: i64,
    /// Two, three or four numbers for each piece that it lists, and as many in every entry.
    pub(super) pieces: Rc<[Vec<i64>]>,
}

/// How often a program writes its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    EachTurn,
    EachMove,
    /// After some moves. Only the last line of each turn is compared, and it may be from any move.
    Uneven,
}

impl Pace {
    /// Whether a line may show a play that is so many moves `early` for it. A program that sees a
    /// stack of four may write its line at once.
    pub(super) fn may_show(self, early: usize, play: &Play<'_>) -> bool {
        let is_in_turn = early < play.pieces().len();
        match self {
            Self::EachTurn => early == 0 || is_in_turn && play.is_over(),
            Self::EachMove => early == 0,
            Self::Uneven => is_in_turn,
        }
    }

    /// The moments of the `truth` that a line may show, if it is `due` at this one.
    pub(super) fn moments(self, due: usize, truth: &[Play<'_>]) -> impl Iterator<Item = usize> {
        let near = due.saturating_sub(MAX_PIECES)..truth.len().min(due + 1);
        near.filter(move |&moment| self.may_show(due - moment, &truth[moment]))
    }
}

/// Why a log cannot be compared with a game.
#[derive(Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
pub(crate) enum LogError {
    #[error("there is no line that starts with `state` and a turn from 0 to 100,000")]
    NoStates,
    #[error("line {line} does not have 2, 3 or 4 numbers for each of the game's {pieces} pieces")]
    WrongLength { line: usize, pieces: usize },
    #[error("line {line} goes back to turn {turn}, but a log must be of one run on one game")]
    GoesBack { line: usize, turn: i64 },
}

impl Log {
    /// The text of a log file. PowerShell saves one as UTF-16.
    pub(crate) fn read_text(file: impl Read) -> io::Result<String> {
        let mut bytes = Vec::new();
        encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == MAX_BYTES {
            bytes.truncate(memchr::memrchr(b'\n', &bytes).unwrap_or(0));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether a line is the word `state`, with only numbers after it.
    pub(crate) fn is_state_line(line: &str) -> bool {
        state_line(line).is_some()
    }

    /// Picks the states of a game out of any other text.
    pub(crate) fn parse(text: &str, game: &Game, rules: Rules) -> Result<Self, LogError> {
        let pieces = game.piece_count();
        let (mut entries, mut odd_lines, mut width) = (Vec::<LoggedState>::new(), Vec::new(), None);
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let Some((turn @ 0..=LAST_TURN, mut values)) = state_line(text) else { continue };
            if values.is_empty() {
                // The pieces may follow on lines of their own.
                let piece = |(_, text)| numbers(text).filter(|values| values.len() > 1);
                values.extend(lines.clone().take(pieces).map_while(piece).flatten());
            }
            if entries.is_empty() && odd_lines.is_empty() {
                width = width_that_shows_pieces(&values, game, rules, turn as usize);
            }
            width = width.or_else(|| (2..=4).find(|width| width * pieces == values.len()));
            let Some(width) = width.filter(|it| !values.is_empty() && values.len() % it == 0)
            else {
                odd_lines.push(line);
                continue;
            };
            let moves = turn * pieces as i64;
            if entries.last().is_some_and(|last| last.moves > moves) {
                return Err(LogError::GoesBack { line, turn });
            }
            entries
                .push(LoggedState { moves, pieces: values.chunks(width).map(Vec::from).collect() });
        }
        match (entries.is_empty(), odd_lines.first()) {
            (true, None) => Err(LogError::NoStates),
            (true, Some(&line)) => Err(LogError::WrongLength { line, pieces }),
            (false, _) => Ok(Self { states: entries, answer: printed_answer(text), odd_lines }),
        }
    }

    /// The pace that the number of lines in each turn suggests, for a game of so many pieces.
    pub(super) fn apparent_pace(&self, pieces: usize) -> Pace {
        let mut counts = Vec::from_iter(self.turns().map(<[LoggedState]>::len));
        if counts.iter().all(|&count| count == 1) {
            return Pace::EachTurn;
        }
        // The start has one line, and the last turn may stop early.
        let start = usize::from(counts[0] == 1);
        counts.pop_if(|last| *last < pieces);
        let is_even = counts.len() > start && counts[start..].iter().all(|&count| count == pieces);
        if is_even { Pace::EachMove } else { Pace::Uneven }
    }

    /// The states to compare if the log has this pace, each with its count of moves.
    pub(super) fn entries(&self, pace: Pace, pieces: usize) -> Vec<LoggedState> {
        if pace != Pace::EachMove {
            return self.turns().filter_map(<[LoggedState]>::last).cloned().collect();
        }
        let start = usize::from(self.turns().next().is_some_and(|lines| lines.len() == 1));
        let mut entries = self.states.clone();
        for (entry, made) in entries[start..].iter_mut().zip((1..=pieces).cycle()) {
            entry.moves -= (pieces - made) as i64;
        }
        entries
    }

    /// The states of each turn.
    fn turns(&self) -> impl Iterator<Item = &[LoggedState]> {
        self.states.chunk_by(|one, next| one.moves == next.moves)
    }
}

/// The number on a line of its own after the last state. If there are several such lines anywhere,
/// they may be debug prints, so none is taken for the answer.
fn printed_answer(text: &str) -> Option<i64> {
    let number = |line: &str| line.trim().parse::<i64>().ok();
    let is_only_one = text.lines().filter_map(number).count() == 1;
    let mut after_states = text.lines().rev().take_while(|line| !Log::is_state_line(line));
    after_states.find_map(number).filter(|_| is_only_one)
}

/// How many numbers a piece has, if a line then lists only pieces as they are at one moment of this
/// turn. Counting does not tell: twelve numbers are four pieces without heights, or three with them.
fn width_that_shows_pieces(line: &[i64], game: &Game, rules: Rules, turn: usize) -> Option<usize> {
    let (mut play, count) = (Play::start(game, rules), game.piece_count());
    let mut moments = VecDeque::from([play]);
    for mover in (0..count).cycle().take(turn * count) {
        play.make_move(mover, None);
        moments.push_front(play);
        moments.truncate(count);
        if play.is_over() {
            break;
        }
    }
    let has_piece = |play: &Play<'_>, shift: i8, logged: &[i64]| {
        play.pieces().iter().any(|&Placement { square: (row, column), direction, height }| {
            let [row, column, way] = [row, column, direction as i8].map(|it| i64::from(it - shift));
            [row, column, way, height.into()].starts_with(logged)
                || [row, column, height.into()] == logged
        })
    };
    let shows =
        |width, play| (0..2).any(|shift| line.chunks(width).all(|it| has_piece(play, shift, it)));
    let fits = |width: usize| {
        line.len().is_multiple_of(width) && (1..=width * count).contains(&line.len())
    };
    (2..=4).find(|&width| fits(width) && moments.iter().any(|play| shows(width, play)))
}

/// The turn and the numbers after it. A logger or a shell may have put something before the word.
fn state_line(line: &str) -> Option<(i64, Vec<i64>)> {
    let (before, after) = line.rsplit_once("state")?;
    let values = numbers(after).filter(|_| !before.ends_with(char::is_alphanumeric))?;
    values.split_first().map(|(&turn, rest)| (turn, rest.into()))
}

/// The numbers of a text that has nothing else but the punctuation of printed lists.
fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;:|()[]{}".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
