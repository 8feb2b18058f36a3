//! Games on their way out. The newest is held back, because the lines after it may give its
//! answer or show that it has a piece too many.

use std::collections::VecDeque;

use super::Entry;
use super::draft::HEADER_HINT;
use super::line::{Line, Style};
use super::piece::Habit;
use super::remark::{
    Remark, Trust, has_label, is_only_label, is_problem_number, numbered_answer, remark,
};
use super::token::{Kind, Token};
use crate::format::ReadError;
use crate::format::text::counted;
use crate::game::Game;

/// How the text of a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// With a piece on a line of this style.
    Lines(Style, Habit),
    OneLine,
    /// As a code inside a note, which may just name the game beside it.
    Mention,
}

impl Ending {
    pub(super) const PLAIN: Self = Self::Lines(Style::PLAIN, Habit::PLAIN);
}

#[derive(Default)]
pub(super) struct Found {
    ready: VecDeque<Entry>,
    held: Option<Held>,
    /// How many entries have been given an index.
    count: u64,
    /// The number and text of the line with the leading count, and that count.
    promise: Option<(u64, String, u64)>,
    /// What the line before says about a number on this one.
    heading: Option<Trust>,
    /// The line before was a lone number.
    after_number: bool,
    /// The trust in a labelled answer before the first game. Its like stand above their games too.
    lead: Option<Trust>,
    early: Option<Box<Early>>,
}

/// An answer that waits for the game below it.
struct Early {
    answer: (i64, Trust),
    /// The error to give if none comes.
    orphaned: ReadError,
}

struct Held {
    game: Game,
    ending: Ending,
    answer: Option<(i64, Trust)>,
}

impl Found {
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.ready.is_empty() && self.held.is_none() && self.early.is_none()
    }

    /// The index of an entry that leaves now.
    #[inline]
    pub(super) fn next_index(&mut self) -> u64 {
        self.count += 1;
        self.count
    }

    fn push(&mut self, game: Result<Game, ReadError>, expected: Option<i64>) {
        let index = self.next_index();
        self.ready.push_back(Entry { index, game, expected });
    }

    /// Lets the held game go, since another starts. A mention waits to see which one that is.
    pub(super) fn release(&mut self) {
        if self.held.as_ref().is_none_or(|held| held.ending != Ending::Mention) {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Some(held) = self.held.take() {
            self.push(Ok(held.game), held.answer.map(|(answer, _)| answer));
        }
        (self.heading, self.after_number) = (None, false);
    }

    pub(super) fn game(&mut self, game: Game, ending: Ending) {
        match &mut self.held {
            Some(held)
                if held.game == game
                    && matches!(
                        (held.ending, ending),
                        (Ending::Mention, Ending::Lines(..)) | (Ending::Lines(..), Ending::Mention)
                    ) =>
            {
                if ending != Ending::Mention {
                    held.ending = ending;
                }
                (self.heading, self.after_number) = (None, false);
            }
            _ => {
                self.flush();
                self.held = Some(Held { game, ending, answer: None });
            }
        }
        if let Some(early) = self.early.take() {
            self.answer(early.answer.0, early.answer.1);
        }
    }

    pub(super) fn error(&mut self, error: ReadError) {
        self.flush();
        self.early = None;
        self.push(Err(error), None);
    }

    /// Whether the line looks like one more piece of the held game.
    pub(super) fn would_take_piece(&self, line: &Line<'_>) -> bool {
        self.held.as_ref().is_some_and(|held| match held.ending {
            Ending::Lines(last, habit) => {
                (line.style == last || line.style == Style::PLAIN) && habit.sees_piece(line)
            }
            Ending::OneLine | Ending::Mention => false,
        })
    }

    /// Drops the held game, for an error to take its place.
    pub(super) fn retract(&mut self) {
        self.held = None;
    }

    /// Takes in a line that is a note, and what it says about an answer.
    pub(super) fn note(&mut self, line: &Line<'_>) {
        self.after_number = false;
        // Among commented games, `#4 2` is the next header.
        let may_be_header = line.numbers().len() == 2 && self.ended_in(line.style);
        if let Some((case, answer)) = numbered_answer(line)
            && case == self.count + 1
            && !may_be_header
        {
            return self.bare_answer(answer);
        }
        // An introduction may speak of answers without giving one.
        let is_preface = self.is_before_games() && !is_only_label(&line.tokens);
        match remark(&line.tokens) {
            Some(Remark::Answer(_, Trust::Guess) | Remark::Heading(_)) if is_preface => {}
            Some(Remark::Answer(answer, trust)) => {
                if has_label(&line.tokens) {
                    self.labelled_answer(line, answer, trust);
                } else {
                    self.answer(answer, trust);
                }
                self.heading = (trust == Trust::Guess).then_some(Trust::Answer);
            }
            Some(Remark::Heading(trust)) => self.heading = Some(trust),
            None => {}
        }
    }

    /// Takes in an answer on the line that ends a game.
    pub(super) fn answer_beside(&mut self, answer: i64, trust: Trust) {
        self.answer(answer, trust);
        self.heading = (trust == Trust::Guess).then_some(Trust::Answer);
    }

    fn is_before_games(&self) -> bool {
        self.count == 0 && self.held.is_none()
    }

    fn ended_in(&self, style: Style) -> bool {
        matches!(self.held, Some(Held { ending: Ending::Lines(last, _), .. }) if last == style)
    }

    /// Gives an answer to the game above it or below it, as the layout has it.
    fn labelled_answer(&mut self, line: &Line<'_>, answer: i64, trust: Trust) {
        if trust == Trust::None {
            return;
        }
        if self.is_before_games() {
            self.lead = self.lead.max(Some(trust));
        }
        // A program's `output` may follow a game that has its `answer` above.
        if self.lead.is_none_or(|lead| trust == Trust::Output && lead != Trust::Output) {
            self.answer(answer, trust);
        } else if self.early.as_ref().is_none_or(|early| trust > early.answer.1) {
            let orphaned = (line.error(line.body(), "this answer has no game below it"))
                .hinting("the first answer stands above its game, so all of them must");
            self.early = Some(Box::new(Early { answer: (answer, trust), orphaned }));
        }
    }

    pub(super) fn bare_answer(&mut self, answer: i64) {
        self.answer(answer, Trust::Output);
    }

    fn answer(&mut self, answer: i64, trust: Trust) {
        if let Some(held) = &mut self.held
            && trust > held.answer.map_or(Trust::None, |(_, trust)| trust)
        {
            held.answer = Some((answer, trust));
        }
    }

    /// Takes a line that is one number as a count or an answer, and says whether it is one.
    pub(super) fn lone_number(&mut self, line: &Line<'_>) -> Result<bool, ReadError> {
        let [Token { kind: Kind::Number(value), .. }] = *line.numbers() else { return Ok(false) };
        let ending = self.held.as_ref().map(|held| held.ending);
        let is_alone = match (line.tokens[0].is_number(), line.note().first()) {
            (true, None) => true,
            (true, Some(next)) => {
                next.is_one_of("#/<←*") || self.heading.is_some() && next.is_one_of("(")
            }
            (false, next) => {
                let in_same_comment = line.style.commented && self.ended_in(line.style);
                let is_numbering = line.tokens[0].is_one_of("#")
                    && line.tokens[0].span().end == line.numbers()[0].span().start;
                next.is_none() && in_same_comment && !is_numbering
            }
        };
        if !is_alone || is_problem_number(value) {
            return Ok(false);
        }
        if std::mem::replace(&mut self.after_number, true) {
            let error = line.error(line.numbers(), "this number belongs to no game");
            if ending.is_some() {
                return Err(
                    error.hinting("put each answer after its own game, or all in a .out file")
                );
            }
            self.promise.take_if(|_| self.count == 0);
            return Err(error.hinting(HEADER_HINT));
        } else if let Some(trust) = self.heading.take() {
            self.labelled_answer(line, value, trust);
        } else if ending.is_some() {
            self.bare_answer(value);
        } else if let (0, Ok(count)) = (self.count, u64::try_from(value)) {
            self.promise = Some((line.number, line.text.into(), count));
        }
        Ok(true)
    }

    pub(super) fn finish(&mut self) {
        let last = self.held.as_ref().and_then(|held| held.answer).map(|(answer, _)| answer);
        let orphan = self.early.take().filter(|early| Some(early.answer.0) != last);
        self.flush();
        match self.promise.take() {
            _ if self.count == 0 => {
                self.error(ReadError::new("holds no game").hinting(HEADER_HINT))
            }
            Some((number, text, promised)) if promised != self.count => {
                let line = Line::new(number, &text);
                let (promised, found) = (counted(promised, "game"), self.count);
                let cause = format!("the count says {promised}, but the input holds {found}");
                let hint = "a lone number before the first game is the number of games";
                self.error(line.error(line.numbers(), cause).hinting(hint));
            }
            _ => orphan.into_iter().for_each(|early| self.error(early.orphaned)),
        }
    }
}
