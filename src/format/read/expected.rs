//! What the notes between games expect: each game's answer, and the number of games.

use super::answer::{Remark, Trust, is_problem_number, remark};
use super::draft::HEADER_HINT;
use super::line::{Line, Margin};
use super::token::Token;
use crate::format::ReadError;
use crate::format::text::counted;

#[derive(Default)]
pub(super) struct Expected {
    /// How many games have started, broken ones included.
    games: u64,
    /// The most trusted answer to the latest game.
    answer: Option<(i64, Trust)>,
    /// What the latest heading says about a lone number below it.
    heading: Option<Trust>,
    is_after_number: bool,
    /// The trust in an answer above the first game. Later answers then stand above theirs too.
    above_first: Option<Trust>,
    /// An answer that waits for the game below it, and the error to give if none comes.
    above_next: Option<(i64, Trust, ReadError)>,
    /// The number of games that a lone number before the first promises, and its line.
    promised: Option<(u64, Line)>,
}

impl Expected {
    pub(super) fn answer(&self) -> Option<i64> {
        self.answer.map(|(answer, _)| answer)
    }

    /// Moves on to the next game, and gives its index and the answer that stood above it.
    #[inline]
    pub(super) fn start_game(&mut self, is_sound: bool) -> (u64, Option<i64>) {
        // What seemed to be the count may be a part of a broken first game.
        self.promised.take_if(|_| self.games == 0 && !is_sound);
        (self.games, self.answer) = (self.games + 1, None);
        self.pass_game();
        (self.games, self.answer().filter(|_| is_sound))
    }

    /// Passes the text of the latest game, which takes the answer above it and ends any heading.
    #[inline]
    pub(super) fn pass_game(&mut self) {
        (self.heading, self.is_after_number) = (None, false);
        if let Some((answer, trust, _)) = self.above_next.take() {
            self.offer(answer, trust);
        }
    }

    fn offer(&mut self, answer: i64, trust: Trust) {
        if self.answer.is_none_or(|(_, known)| trust > known) {
            self.answer = Some((answer, trust));
        }
    }

    /// Gives an answer to the game above it or below it, as the first game has it.
    fn offer_labelled(&mut self, line: &Line, answer: i64, trust: Trust) {
        if self.games == 0 {
            self.above_first = self.above_first.max(Some(trust));
        }
        // A program's `output` may follow a game that has its `answer` above.
        if self.above_first.is_none_or(|first| trust == Trust::Output && first != Trust::Output) {
            self.offer(answer, trust);
        } else if self.above_next.as_ref().is_none_or(|(_, known, _)| trust > *known) {
            let error = (line.error(&[], "this answer has no game below it"))
                .hinting("the first answer stands above its game, so all of them must");
            self.above_next = Some((answer, trust, error));
        }
    }

    /// Reads a note, which is a whole line or what follows a game on its last line.
    pub(super) fn read_note(&mut self, line: &Line, note: &[Token]) {
        let is_beside_game = note.len() < line.tokens.len();
        self.is_after_number = false;
        match remark(line, note) {
            Some(Remark::Number(answer)) if is_beside_game && note[0].is_number() => {
                self.offer(answer, Trust::Output);
            }
            Some(Remark::Arrow(answer)) => self.offer(answer, Trust::Output),
            Some(Remark::Numbered { index, answer }) if index as u64 == self.games => {
                self.offer(answer, Trust::Output);
            }
            Some(Remark::Labelled(answer, trust)) if is_beside_game => self.offer(answer, trust),
            Some(Remark::Labelled(answer, trust)) => {
                self.offer_labelled(line, answer, trust);
                self.heading = (trust == Trust::Likely).then_some(Trust::Answer);
            }
            // An introduction may speak of answers above the count of games.
            Some(Remark::Heading(Trust::Unclear)) if self.games == 0 => {}
            Some(Remark::Heading(trust)) => self.heading = Some(trust),
            _ => {}
        }
    }

    /// Reads a line between games, which may be a lone number: an answer, or the count.
    pub(super) fn read_line(&mut self, continues_game: bool, line: Line) -> Result<(), ReadError> {
        let Some(number) = lone_number(&line, continues_game || self.heading.is_some()) else {
            self.read_note(&line, &line.tokens);
            return Ok(());
        };
        if std::mem::replace(&mut self.is_after_number, true) {
            let hint = "put each answer after its own game, or all in a .out file";
            let error = line.error(line.numbers(), "this number belongs to no game");
            return Err(error.hinting(if self.games > 0 { hint } else { HEADER_HINT }));
        }
        match self.heading.take() {
            Some(Trust::Wrong | Trust::Unclear) => {}
            Some(trust) => self.offer_labelled(&line, number, trust),
            None if self.games > 0 => self.offer(number, Trust::Output),
            None => self.promised = u64::try_from(number).ok().map(|count| (count, line)),
        }
        Ok(())
    }

    /// What is amiss now that the text has ended.
    pub(super) fn fault(&mut self) -> Option<ReadError> {
        let games = self.games;
        if games == 0 {
            return Some(ReadError::new("holds no game").hinting(HEADER_HINT));
        }
        if let Some((count, line)) = self.promised.take().filter(|(count, _)| *count != games) {
            let promised = counted(count, "game");
            let cause = format!("the count says {promised}, but the input holds {games}");
            let hint = "a lone number before the first game is the number of games";
            return Some(line.error(line.numbers(), cause).hinting(hint));
        }
        let unused = self.above_next.take().filter(|(answer, ..)| Some(*answer) != self.answer());
        unused.map(|(_, _, error)| error)
    }
}

/// The number that a line holds alone. In a comment, it counts only where an answer is due.
fn lone_number(line: &Line, is_due: bool) -> Option<i64> {
    let is_alone = match (line.margin, line.note().first()) {
        (Margin::None, next) => next.is_none_or(|next| next.is_one_of("#/<←*")),
        // Among commented games, `# 7` is an answer, but `#7` numbers the next game.
        (Margin::Comment, None) if line.text.contains("# ") || !line.text.contains('#') => {
            is_due && matches!(remark(line, &line.tokens), Some(Remark::Number(_)))
        }
        _ => false,
    };
    let [only] = line.numbers() else { return None };
    only.number().filter(|&number| is_alone && !is_problem_number(number))
}
