//! Which lines under a header are its rows and pieces. Each must have exactly the right length,
//! so a line that is wrongly taken for a note leaves the game short: an error.

use super::draft::Draft;
use super::line::{Line, Margin};
use super::lines::Lines;
use super::token::Token;
use crate::format::ReadError;
use crate::game::{Game, MAX_SIZE};

/// The game under a header, and its last line. The line that breaks a game is left unread, as it
/// may well start the next. There is no game if the text fails, as that is the game's error.
pub(super) fn read_body(
    header: Line,
    lines: &mut Lines,
) -> Result<Option<(Game, Line)>, ReadError> {
    let mut draft = Draft::new(&header, header.numbers())?;
    let is_commented = header.margin == Margin::Comment;
    let mut last = header;
    while let Some(line) = lines.next() {
        if line.margin == Margin::Comment && !is_commented {
            continue;
        }
        let pushed = match is_next_part(&line, &last, &draft) {
            Ok(false) => continue,
            Ok(true) if draft.wants_row() => draft.push(&line, &line.cells(draft.width())),
            Ok(true) => draft.push(&line, line.numbers()),
            Err(error) => Err(error),
        };
        match pushed {
            Ok(Some(game)) => return Ok(Some((game, line))),
            Ok(None) => last = line,
            Err(error) => {
                lines.put_back(line);
                return Err(error);
            }
        }
    }
    if lines.failure.is_some() { Ok(None) } else { Err(last.error(&[], draft.shortfall())) }
}

/// Whether a line is the next row or piece, and not a note.
fn is_next_part(line: &Line, last: &Line, draft: &Draft) -> Result<bool, ReadError> {
    let count = line.numbers().len();
    let is_first = draft.pieces.is_empty() && (draft.rows == 0 || !draft.wants_row());
    let is_sentence = !draft.wants_row() && count >= 2 && line.words_after() > 0;
    if let Some(error) = line.garbled() {
        Err(error)
    } else if line.codes.first().is_some_and(|code| code.start == 0) || count > 2 * MAX_SIZE {
        Err(line.error(&[], draft.shortfall()))
    } else if line.has_item_label() {
        // One labelled line among plain ones is a note, whatever numbers it has.
        Ok(count == draft.width() && (is_first || last.has_label()))
    } else if is_sentence && line.has_commas() != last.has_commas() {
        Ok(false)
    } else if let Some(culprit) = misprint(line, draft) {
        Err(line.not_a_number(culprit))
    } else if line.has_label() {
        Ok(false)
    } else if is_sentence && count == 3 && !is_first && last.words_after() == 0 {
        let cause = format!("{}: this line reads as a sentence", draft.shortfall());
        let hint = "put `//` before the words if it is a piece, or before the line if not";
        Err(line.error(&[], cause).hinting(hint))
    } else {
        Ok(count >= draft.width().min(2) || line.is_bare())
    }
}

/// The word that spoils a row or piece, in place of a number or as one too many.
fn misprint<'a>(line: &'a Line, draft: &Draft) -> Option<&'a Token> {
    let content = line.content();
    let culprit = content.iter().position(|token| !token.is_number())?;
    let is_misprint = match &content[culprit..] {
        _ if culprit < draft.width() => {
            2 * content.iter().filter(|token| token.is_number()).count() > content.len()
        }
        // After a piece, `l` may be its direction and `I` its name.
        [only] if !draft.wants_row() && matches!(line.text_of(only), "l" | "I") => false,
        rest => rest.iter().all(|token| line.is_like_number(token)),
    };
    is_misprint.then(|| &content[culprit])
}
