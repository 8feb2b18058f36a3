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

const SHAPE: &str = r#"a game is {"board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4]]}"#;

type Rows = Vec<Vec<Number>>;

#[derive(Default, Deserialize)]
struct Object {
    board: Rows,
    #[serde(default)]
    pieces: Rows,
    n: Option<usize>,
    k: Option<usize>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// The text ends before it shows whether it starts with a game.
pub(super) struct Unfinished;

/// Finds the object with a `board`, or the bare board, that a text starts with. It may be an item
/// of an array, which is thus read in bounded memory.
pub(super) fn leading(text: &[u8], takes_boards: bool) -> Result<Option<Range<usize>>, Unfinished> {
    #[derive(Deserialize)]
    struct HasBoard {
        #[serde(rename = "board")]
        _board: IgnoredAny,
    }

    let lead = text.iter().take_while(|byte| b"[], \t".contains(byte)).count();
    if *text.get(lead).ok_or(Unfinished)? == b'{' {
        return Ok(value_at::<HasBoard>(text, lead)?.map(|(_, span)| span));
    }
    for start in (0..lead).rev().filter(|&at| takes_boards && text[at] == b'[').take(2) {
        // A list that starts with `[N, K]` is a game, which is read line by line.
        if let Some((rows, span)) = value_at::<Rows>(text, start)?
            && rows.first().is_some_and(|first| first.len() != 2 || rows.len() == 2)
        {
            return Ok(Some(span));
        }
    }
    Ok(None)
}

fn value_at<T: DeserializeOwned>(
    text: &[u8],
    start: usize,
) -> Result<Option<(T, Range<usize>)>, Unfinished> {
    // A number that is cut after its point is unfinished, but serde would call it invalid.
    let end = text.iter().rposition(|byte| !b".eE+-".contains(byte)).unwrap_or(start);
    let mut values = Deserializer::from_slice(&text[start..=end]).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok(Some((value, start..start + values.byte_offset()))),
        Some(Err(error)) if error.is_eof() => Err(Unfinished),
        _ => Ok(None),
    }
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
    let Object { board, pieces, n, k, mut others } = object.map_err(|error| {
        // serde counts lines from the start of the value.
        let cause = error.to_string();
        ReadError::new(cause.split(" at line ").next().unwrap_or_default()).hinting(SHAPE)
    })?;
    for (key, stated, list, found) in
        [("n", n, "board", board.len()), ("k", k, "pieces", pieces.len())]
    {
        if let Some(stated) = stated.filter(|&stated| stated != found) {
            return Err(ReadError::new(format!("`{key}` is {stated}, but `{list}` has {found}")));
        }
    }
    if pieces.is_empty() && !takes_boards {
        return Err(ReadError::new("the game has no `pieces`").hinting(SHAPE));
    }
    let mut draft = Draft::new(board.len(), pieces.len())?;
    for numbers in board.iter().chain(&pieces) {
        let list = Line::new(line.number, json!(numbers).to_string());
        draft.push(&list, &list.tokens[1..list.tokens.len() - 1])?;
    }
    let game = draft.finish(line)?;
    others.retain(|_, value| *value != game.code());
    skipped.add(line.number, &Value::Object(others).to_string());
    Ok(game)
}
