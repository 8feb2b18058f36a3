//! Games on their way out, and their answers. The newest game is held back, because the lines
//! after it may give its answer or show that it has a piece too many.

use std::collections::VecDeque;

use super::answer::{Remark, Trust, is_problem_number, remark};
use super::draft::HEADER_HINT;
use super::line::{Line, Margin};
use super::token::Token;
use crate::format::ReadError;
use crate::format::text::counted;
use crate::game::Game;

/// One game of a source, or what is wrong with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// Counts from 1 within the source, broken games included.
    pub(crate) index: u64,
    pub(crate) game: Result<Game, ReadError>,
    /// The judge's answer that the source gives for this game.
    pub(crate) expected: Option<i64>,
}

/// How a game was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// On many lines, of which these describe the last.
    Lines {
        number: u64,
        margin: Margin,
        has_commas: bool,
    },
    OneLine,
    /// As a code inside a note, which may just name the game beside it.
    Mention,
}

impl Form {
    /// The number of a game's last line matters only behind a margin.
    pub(super) const PRINTED: Self =
        Self::Lines { number: 0, margin: Margin::None, has_commas: false };

    pub(super) fn ending_with(line: &Line) -> Self {
        let has_commas = line.has_commas() == Some(true);
        Self::Lines { number: line.number, margin: line.margin, has_commas }
    }
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) ready: VecDeque<Entry>,
    pub(super) held: Option<(Game, Form)>,
    answer: Option<(i64, Trust)>,
    /// How many entries have been given an index.
    pub(super) count: u64,
    /// The number of games that a lone number before the first promises, and its line.
    promised: Option<(u64, Line)>,
    /// What the latest heading says about a lone number below it.
    heading: Option<Trust>,
    is_after_number: bool,
    /// The trust in an answer above the first game. Later answers then stand above theirs too.
    above_first: Option<Trust>,
    /// An answer that waits for the game below it, and the error to give if none comes.
    above_next: Option<(i64, Trust, ReadError)>,
}

impl Found {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.ready.is_empty() && self.held.is_none() && self.above_next.is_none()
    }

    fn push(&mut self, game: Result<Game, ReadError>, expected: Option<i64>) {
        self.count += 1;
        self.ready.push_back(Entry { index: self.count, game, expected });
    }

    /// Lets the held game go, since another starts. A mention waits to see which one that is.
    pub(super) fn release(&mut self) {
        if !matches!(self.held, Some((_, Form::Mention))) {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let expected = self.answer.take().map(|(answer, _)| answer);
        if let Some((game, _)) = self.held.take() {
            self.push(Ok(game), expected);
        }
    }

    pub(super) fn game(&mut self, game: Game, form: Form) {
        match (&mut self.held, form) {
            (Some((held, Form::Lines { .. })), Form::Mention) if *held == game => {}
            (Some((held, was @ Form::Mention)), Form::Lines { .. }) if *held == game => *was = form,
            _ => {
                self.flush();
                self.held = Some((game, form));
            }
        }
        (self.heading, self.is_after_number) = (None, false);
        if let Some((answer, trust, _)) = self.above_next.take() {
            self.answer(answer, trust);
        }
    }

    pub(super) fn error(&mut self, error: ReadError) {
        self.flush();
        // What seemed to be the count may be a part of the broken game.
        self.promised.take_if(|_| self.count == 0);
        (self.heading, self.is_after_number, self.above_next) = (None, false, None);
        self.push(Err(error), None);
    }

    /// Whether the line is written as one more line of the held game would be.
    pub(super) fn is_continued_by(&self, line: &Line) -> bool {
        let Some((_, Form::Lines { number, margin, has_commas })) = self.held else { return false };
        (line.margin == Margin::None || line.margin == margin && line.number <= number + 2)
            && (line.words_after() == 0 || line.has_commas() != Some(!has_commas))
    }

    pub(super) fn answer(&mut self, answer: i64, trust: Trust) {
        if self.held.is_some() && self.answer.is_none_or(|(_, known)| trust > known) {
            self.answer = Some((answer, trust));
        }
    }

    /// Takes in what a note says about an answer. It is a whole line, or what follows a game.
    pub(super) fn note(&mut self, line: &Line, note: &[Token]) {
        self.is_after_number = false;
        let is_preface = self.count == 0 && self.held.is_none();
        match remark(line, note) {
            Some(Remark::Arrow(answer)) => self.answer(answer, Trust::Output),
            Some(Remark::Numbered { index, answer }) if index as u64 == self.count + 1 => {
                self.answer(answer, Trust::Output);
            }
            Some(Remark::Labelled(answer, trust)) => {
                match note.len() < line.tokens.len() {
                    true => self.answer(answer, trust),
                    false => self.labelled_answer(line, answer, trust),
                }
                self.heading = (trust == Trust::Likely).then_some(Trust::Answer);
            }
            // An introduction may speak of answers above the count of games.
            Some(Remark::Heading(Trust::Unclear)) if is_preface => {}
            Some(Remark::Heading(trust)) => self.heading = Some(trust),
            Some(Remark::Numbered { .. }) | None => {}
        }
    }

    /// Gives an answer to the game above it or below it, as the first game has it.
    fn labelled_answer(&mut self, line: &Line, answer: i64, trust: Trust) {
        if trust < Trust::Likely {
            return;
        } else if self.count == 0 && self.held.is_none() {
            self.above_first = self.above_first.max(Some(trust));
        }
        // A program's `output` may follow a game that has its `answer` above.
        if self.above_first.is_none_or(|first| trust == Trust::Output && first != Trust::Output) {
            self.answer(answer, trust);
        } else if self.above_next.as_ref().is_none_or(|(_, known, _)| trust > *known) {
            let error = (line.error(&[], "this answer has no game below it"))
                .hinting("the first answer stands above its game, so all of them must");
            self.above_next = Some((answer, trust, error));
        }
    }

    /// Takes in a line between games, which may be a lone number: an answer, or the count.
    pub(super) fn line(&mut self, line: Line) -> Result<(), ReadError> {
        let is_alone = match (line.margin, line.note().first()) {
            (Margin::None, Some(next)) => next.is_one_of("#/<←*"),
            (Margin::None, None) => true,
            // Among commented games, `# 7` is an answer, but `#7` numbers the next game.
            (Margin::Comment, None) if line.text.contains("# ") || !line.text.contains('#') => {
                let is_placed = self.heading.is_some() || self.is_continued_by(&line);
                is_placed && remark(&line, &line.tokens).is_none()
            }
            _ => false,
        };
        let number = <&[Token; 1]>::try_from(line.numbers()).ok().and_then(|[only]| only.number());
        let Some(value) = number.filter(|&value| is_alone && !is_problem_number(value)) else {
            self.note(&line, &line.tokens);
            return Ok(());
        };
        if std::mem::replace(&mut self.is_after_number, true) {
            let hint = "put each answer after its own game, or all in a .out file";
            let error = line.error(line.numbers(), "this number belongs to no game");
            return Err(error.hinting(if self.held.is_some() { hint } else { HEADER_HINT }));
        } else if let Some(trust) = self.heading.take() {
            self.labelled_answer(&line, value, trust);
        } else if self.held.is_some() {
            self.answer(value, Trust::Output);
        } else if let (0, Ok(count)) = (self.count, u64::try_from(value)) {
            self.promised = Some((count, line));
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) {
        let last = self.answer.map(|(answer, _)| answer);
        let unused = self.above_next.take().filter(|(answer, ..)| Some(*answer) != last);
        self.flush();
        if self.count == 0 {
            self.error(ReadError::new("holds no game").hinting(HEADER_HINT));
        } else if let Some((count, line)) = self.promised.take_if(|(count, _)| *count != self.count)
        {
            let (promised, found) = (counted(count, "game"), self.count);
            let cause = format!("the count says {promised}, but the input holds {found}");
            let hint = "a lone number before the first game is the number of games";
            self.error(line.error(line.numbers(), cause).hinting(hint));
        } else if let Some((_, _, error)) = unused {
            self.error(error);
        }
    }
}
