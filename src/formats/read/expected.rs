//! Collects what the notes between games claim: each game's expected answer, and the number of games.

use super::answer::{Remark, Trust, remark};
use super::line::{Line, rules_numbered};
use super::token::Token;
use crate::engine::game::Rules;
use crate::formats::ReadError;
use crate::formats::cause::{Cause, Hint};

/// What one note says that the answer is.
#[derive(Clone, Copy)]
struct Claim {
    answer: i64,
    trust: Trust,
    /// `None` if it holds under either rule set.
    rules: Option<Rules>,
    line: u64,
}

#[derive(Default)]
pub(super) struct Expected {
    /// How many games have started, broken ones included.
    pub(super) games: u64,
    /// The rule set that the games are played under, if there is just one.
    pub(super) rules: Option<Rules>,
    /// The best claim about the latest game, and about the next.
    latest: Option<Claim>,
    next: Option<Claim>,
    /// What the latest heading says about a lone number below it.
    heading: Option<(Trust, Option<Rules>)>,
    is_after_number: bool,
    has_had_answer: bool,
    /// The trust in an answer above the first game. Later answers then stand above theirs too.
    above_first: Option<Trust>,
    /// The number of games that a lone number before the first promises, and its line.
    promised: Option<(u64, Line)>,
    /// The first note that may give an answer in bytes that did not decode.
    pub(super) undecoded: Option<ReadError>,
}

impl Expected {
    /// The answer to the latest game, if it stands before this line.
    #[inline]
    pub(super) fn answer(&self, end: u64) -> Option<i64> {
        self.latest.filter(|claim| claim.line < end).map(|claim| claim.answer)
    }

    pub(super) fn has_answer_for_next(&self) -> bool {
        self.next.is_some()
    }

    /// Whether several games have come, and none with an answer.
    pub(super) fn are_games_unanswered(&self) -> bool {
        self.games > 1 && !self.has_had_answer && self.heading.is_none()
    }

    /// Moves on by so many games, and gives the index of the first.
    pub(super) fn start_games(&mut self, count: u64, are_sound: bool) -> u64 {
        // What seemed to be the count may belong to a broken first game.
        self.promised.take_if(|_| self.games == 0 && !are_sound);
        (self.games, self.latest) = (self.games + count, None);
        self.pass_game();
        self.games + 1 - count
    }

    /// Passes the text of the latest game, which takes the answers above it and ends any heading.
    #[inline]
    pub(super) fn pass_game(&mut self) {
        (self.heading, self.is_after_number) = (None, false);
        if let Some(claim) = self.next.take() {
            self.offer(claim);
        }
    }

    fn offer(&mut self, claim: Claim) {
        (self.latest, self.has_had_answer) = (self.better(self.latest, claim), true);
    }

    /// A claim that names the rule set wins over one that does not, and then the more trusted.
    fn better(&self, known: Option<Claim>, new: Claim) -> Option<Claim> {
        let rank = |claim: Claim| (claim.rules.is_some(), claim.trust);
        let applies = new.rules.is_none() || new.rules == self.rules;
        if applies && Some(rank(new)) > known.map(rank) { Some(new) } else { known }
    }

    /// Gives a labelled answer to the game above it or below it, as the first game has it.
    fn place(&mut self, claim: Claim) {
        if self.games == 0 {
            self.above_first = self.above_first.max(Some(claim.trust));
        }
        // A program's `output` may follow a game that has its `answer` above.
        let follows = |first| claim.trust == Trust::Output && first != Trust::Output;
        if self.above_first.is_none_or(follows) {
            self.offer(claim);
        } else {
            self.next = self.better(self.next, claim);
        }
    }

    fn doubt(&mut self, line: &Line) {
        self.undecoded.get_or_insert_with(|| line.error(&[], Cause::UndecodedAnswer).undecoded());
    }

    /// Reads a note, which is a whole line or what follows a game on its last line.
    pub(super) fn read_note(&mut self, line: &Line, note: &[Token]) {
        self.is_after_number = false;
        let Some((remark, rules)) = remark(line, note) else { return };
        let is_beside_game = note.len() < line.tokens.len();
        let claim = |answer, trust| Claim { answer, trust, rules, line: line.number };
        match remark {
            Remark::Number(answer) if is_beside_game && note[0].is_number() => {
                self.offer(claim(answer, Trust::Output));
            }
            Remark::Arrow(answer) => self.offer(claim(answer, Trust::Output)),
            Remark::Numbered { index, answer } if index as u64 == self.games => {
                self.offer(claim(answer, Trust::Output));
            }
            Remark::Labelled(answer, trust) if is_beside_game => self.offer(claim(answer, trust)),
            Remark::Labelled(answer, trust) => {
                self.place(claim(answer, trust));
                self.heading = (trust == Trust::Likely).then_some((Trust::Answer, rules));
            }
            Remark::Undecoded => {
                self.doubt(line);
                self.heading = Some((Trust::Unknown, None));
            }
            // An introduction may speak of answers above the count of games.
            Remark::Heading(Trust::Unclear) if self.games == 0 => {}
            Remark::Heading(trust) => self.heading = Some((trust, rules)),
            Remark::Number(_) | Remark::Numbered { .. } => {}
        }
    }

    /// Reads a line between games, which may be a lone number: an answer, or the count.
    pub(super) fn read_line(&mut self, continues_game: bool, line: Line) -> Result<(), ReadError> {
        let Some(answer) = lone_number(&line, continues_game || self.heading.is_some()) else {
            self.read_note(&line, &line.tokens);
            return Ok(());
        };
        if std::mem::replace(&mut self.is_after_number, true) {
            let error = line.error(line.numbers(), Cause::StrayNumber);
            return Err(error.hinting(if self.games > 0 {
                Hint::AnswerAfterGame
            } else {
                Hint::Header
            }));
        }
        let claim = |trust, rules| Claim { answer, trust, rules, line: line.number };
        match self.heading.take() {
            None | Some((Trust::Unknown, _)) if self.games == 0 => {
                self.promised = u64::try_from(answer).ok().map(|count| (count, line));
            }
            None => self.offer(claim(Trust::Output, None)),
            Some((Trust::Unknown, _)) => self.doubt(&line),
            Some((Trust::Wrong | Trust::Unclear, _)) => {}
            Some((trust, rules)) => self.place(claim(trust, rules)),
        }
        Ok(())
    }

    /// What is amiss now that the text has ended.
    pub(super) fn fault(&mut self) -> Option<ReadError> {
        let games = self.games;
        if games == 0 {
            return Some(ReadError::new(Cause::NoGame).hinting(Hint::Header));
        }
        if let Some((count, line)) = self.promised.take().filter(|(count, _)| *count != games) {
            let cause = Cause::GameCount { promised: count, found: games };
            return Some(line.error(line.numbers(), cause).hinting(Hint::GameCount));
        }
        let unused = self.next.filter(|claim| Some(claim.answer) != self.answer(u64::MAX))?;
        let error = ReadError::new(Cause::AnswerWithoutGame).on_line(unused.line);
        Some(error.hinting(Hint::AnswersAbove))
    }
}

/// The number that a line holds alone. In a comment, it counts only where an answer is due.
fn lone_number(line: &Line, is_due: bool) -> Option<i64> {
    let [only] = line.numbers() else { return None };
    let is_alone = match (line.has_margin(), line.note().first()) {
        (false, next) => next.is_none_or(|next| next.is_one_of("#/<←*")),
        // Among commented games, `# 7` is an answer, but `#7` numbers the next game.
        (true, None) if line.text.contains("# ") || !line.text.contains('#') => {
            is_due && matches!(remark(line, &line.tokens), Some((Remark::Number(_), _)))
        }
        _ => false,
    };
    only.number().filter(|&number| is_alone && rules_numbered(number).is_none())
}
