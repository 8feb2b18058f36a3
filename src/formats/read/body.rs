//! Reads the rows and pieces under a header, and passes over the notes among them.
//!
//! A game must have exactly the lines that its header promises. So if a row is wrongly taken for a
//! note, the game comes out short and is an error, and not another game.

use super::draft::{Draft, header_counts};
use super::line::Line;
use super::lines::Lines;
use super::token::Token;
use crate::engine::game::{Game, MAX_SIZE};
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

/// The game or board under a header, its last line, and whether it has pieces.
pub(super) fn read_body(header: Line, lines: &mut Lines) -> Result<(Game, Line, bool), ReadError> {
    let [size, piece_count] = header_counts(&header, header.numbers());
    let is_commented = header.has_margin();
    lines.skipped.add_notes(&header);
    let size = size?;
    let mut draft = Draft::new(size, if lines.takes_boards() { 0 } else { piece_count.clone()? })?;
    let mut last = fill(&mut draft, header, is_commented, lines)?;
    if draft.piece_count == 0
        && let Some(next) = lines.next_with_numbers()
    {
        if let (Ok(piece_count), 3) = (piece_count, next.numbers().len()) {
            draft.piece_count = piece_count;
            last = fill(&mut draft, last, is_commented, lines)?;
        } else if size > 2 && next.number == last.number + 1 && next.cells(size).len() == size {
            return Err(next.error(&[], Cause::ExtraRow { size }));
        }
    }
    let has_pieces = draft.piece_count > 0;
    Ok((draft.finish(&last)?, last, has_pieces))
}

/// Feeds a draft until it is whole, and gives its last line. The line that breaks a game is left
/// unread, as it may well start the next.
fn fill(
    draft: &mut Draft,
    mut last: Line,
    is_commented: bool,
    lines: &mut Lines,
) -> Result<Line, ReadError> {
    while !draft.is_whole() {
        let Some(line) = lines.next() else {
            return Err(lines
                .buffer
                .failure
                .take()
                .unwrap_or_else(|| last.error(&[], Cause::Short(draft.shortfall()))));
        };
        let is_comment = line.has_margin() && !is_commented;
        let pushed = match if is_comment { Ok(false) } else { is_next(&line, &last, draft) } {
            Ok(false) => {
                lines.skipped.add_rest(&line, &[]);
                continue;
            }
            Ok(true) if draft.wants_row() => draft.push(&line, &line.cells(draft.width())),
            Ok(true) => draft.push(&line, line.numbers()),
            Err(error) => Err(error),
        };
        if let Err(error) = pushed {
            lines.put_back(line);
            return Err(error);
        }
        lines.skipped.add_notes(&line);
        last = line;
    }
    Ok(last)
}

/// Whether a line is the next row or piece, and not a note.
fn is_next(line: &Line, last: &Line, draft: &Draft) -> Result<bool, ReadError> {
    let count = line.numbers().len();
    let is_first = draft.pieces.is_empty();
    let is_last = draft.pieces.len() + 1 == draft.piece_count;
    let is_noted_piece = !draft.wants_row() && count >= 2 && line.has_words_in_note();
    let is_sentence = is_noted_piece && line.has_prose();
    // Without words after the piece above, `1 2 3 (order)` may be a note in a short game.
    let is_doubtful = !last.has_prose() && (is_last || !is_first && line.words_after() > 0);
    let is_labelled = line.has_label() && line.tokens[line.run.start - 1].is_mark();
    let starts_with_code = line.codes.first().is_some_and(|code| code.start == 0);
    if starts_with_code || line.is_json || count > 2 * MAX_SIZE {
        Err(line.error(&[], Cause::Short(draft.shortfall())))
    } else if is_labelled || is_noted_piece && line.has_commas() != last.has_commas() {
        Ok(false)
    } else if let Some(culprit) = misprint(line, draft) {
        Err(line.not_a_number(culprit))
    } else if line.has_label() {
        Ok(false)
    } else if is_sentence && count == 3 && is_doubtful && !line.has_zero() {
        Err(line.error(&[], Cause::Sentence(draft.shortfall())).hinting(Hint::MarkWords))
    } else {
        let is_one_word_row =
            draft.wants_row() && draft.width() > 2 && line.is_row_of(draft.width());
        Ok(count >= draft.width().min(2) || line.is_bare() || is_one_word_row)
    }
}

/// The word that spoils a row or piece, in place of a number or as one too many.
pub(super) fn misprint<'a>(line: &'a Line, draft: &Draft) -> Option<&'a Token> {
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
