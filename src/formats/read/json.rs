//! Games and boards in JSON: an object with `board` and `pieces`, or a bare array of rows.

use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Map, Number, Value, json};

use super::draft::Draft;
use super::line::Line;
use super::skipped::Skipped;
use crate::engine::game::Game;
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

type Rows = Vec<Vec<Number>>;

#[derive(Default, Deserialize)]
struct Object {
    board: Rows,
    #[serde(default)]
    pieces: Rows,
    heights: Option<Vec<f64>>,
    n: Option<usize>,
    k: Option<usize>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// How much of the source's remaining text is in the buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Text {
    Partial,
    /// There is more, but no game may be longer than this.
    AtLimit,
    Whole,
}

/// What a text starts with.
pub(super) enum Start {
    /// These bytes are a game or a board in JSON, or are meant to be one.
    Value(Range<usize>),
    Other,
    /// More text is needed to tell.
    Unknown,
    /// It is JSON past the parser's limit on nesting.
    TooDeep,
}

/// Finds the game, or the bare board, that a text starts with. It may be an item of an array, which
/// is thus read in bounded memory.
pub(super) fn leading(text: &[u8], extent: Text, takes_boards: bool) -> Start {
    let unknown = if extent == Text::Partial { Start::Unknown } else { Start::Other };
    let lead = text.iter().take_while(|byte| b"[], \t".contains(byte)).count();
    match text.get(lead) {
        None => return unknown,
        Some(b'{') => return object_at(text, lead, extent),
        Some(_) => {}
    }
    for start in (0..lead).rev().filter(|&at| takes_boards && text[at] == b'[').take(2) {
        match value_at::<Rows>(text, start) {
            // A list that starts with `[N, K]` is a game, which is read line by line.
            Ok((rows, span)) if rows.first().is_some_and(|it| it.len() != 2 || rows.len() == 2) => {
                return Start::Value(span);
            }
            Err(error) if error.is_eof() => return unknown,
            _ => {}
        }
    }
    Start::Other
}

/// An object is a game if it has a `board` or `pieces`, however damaged it is. One that the end of
/// the text cuts off may have been about to have them.
fn object_at(text: &[u8], start: usize, extent: Text) -> Start {
    #[derive(Deserialize)]
    struct HasBoard {
        #[serde(rename = "board")]
        _board: IgnoredAny,
        /// Parsing these holds them to the limit on nesting, which bounds the work on each line.
        #[serde(flatten)]
        _others: Map<String, Value>,
    }

    let is_cut = match value_at::<HasBoard>(text, start) {
        Ok((_, span)) => return Start::Value(span),
        Err(error) if error.to_string().starts_with("recursion limit") => return Start::TooDeep,
        Err(error) => error.is_eof(),
    };
    let len = damaged_object_len(&text[start..]);
    if extent == Text::Partial && (is_cut || len.is_none()) {
        return Start::Unknown;
    }
    let span = start..len.map_or(text.len(), |len| start + len);
    let has_key = |key: &str| memchr::memmem::find(&text[span.clone()], key.as_bytes()).is_some();
    if has_key("\"board\"") || has_key("\"pieces\"") || is_cut && extent == Text::Whole {
        Start::Value(span)
    } else {
        Start::Other
    }
}

/// An object that does not parse ends at its first `}`. If it lacks one, it ends before the next
/// object, or before a line that starts with no mark of JSON, so that it takes no other game along.
fn damaged_object_len(text: &[u8]) -> Option<usize> {
    text.windows(2).zip(1..).find_map(|(pair, at)| match *pair {
        [_, b'}'] => Some(at + 1),
        [_, b'{'] => Some(at),
        [b'\n', first] if !b"\"[], \t\r\n".contains(&first) => Some(at),
        _ => None,
    })
}

fn value_at<T: DeserializeOwned>(
    text: &[u8],
    start: usize,
) -> serde_json::Result<(T, Range<usize>)> {
    // A number that is cut after its point is unfinished, but serde would call it invalid.
    let end = text.iter().rposition(|byte| !b".eE+-".contains(byte)).unwrap_or(start);
    let mut values = Deserializer::from_slice(&text[start..=end]).into_iter();
    let value = values.next().expect("the text starts with a bracket")?;
    Ok((value, start..start + values.byte_offset()))
}

/// Reads what [`leading`] found.
pub(super) fn read(
    line: &Line,
    takes_boards: bool,
    skipped: &mut Skipped,
) -> Result<Game, ReadError> {
    let object = match line.text.starts_with('{') {
        true => serde_json::from_str(&line.text),
        false => {
            serde_json::from_str(&line.text).map(|board| Object { board, ..Object::default() })
        }
    };
    let Object { board, pieces, heights, n, k, mut others } = object.map_err(|error| {
        // serde counts lines from the start of the value.
        let detail = error.to_string().split(" at line ").next().unwrap_or_default().into();
        let cause = if error.is_eof() { Cause::CutJson } else { Cause::Json(detail) };
        ReadError::new(cause).hinting(Hint::Json)
    })?;
    for (key, stated, list, found) in
        [("n", n, "board", board.len()), ("k", k, "pieces", pieces.len())]
    {
        if let Some(stated) = stated.filter(|&stated| stated != found) {
            return Err(ReadError::new(Cause::JsonCount { key, stated, list, found }));
        }
    }
    if pieces.is_empty() && !takes_boards {
        return Err(ReadError::new(Cause::NoPieces).hinting(Hint::Json));
    }
    let mut draft = Draft::new(board.len(), pieces.len())?;
    for numbers in board.iter().chain(&pieces) {
        let list = Line::new(line.number, json!(numbers).to_string());
        draft.push(&list, &list.tokens[1..list.tokens.len() - 1])?;
    }
    let mut game = draft.finish(line)?;
    if let Some(heights) = heights {
        // A height of 1.0 is 1, as a colour is. Any other fraction is no piece's height.
        let whole = |height: f64| Some(height as usize).filter(|&whole| whole as f64 == height);
        let heights = Vec::from_iter(heights.into_iter().map(|it| whole(it).unwrap_or(usize::MAX)));
        game = game.with_heights(&heights).map_err(ReadError::new)?;
    }
    others.retain(|_, value| *value != game.code());
    skipped.add(line.number, &Value::Object(others).to_string());
    Ok(game)
}
