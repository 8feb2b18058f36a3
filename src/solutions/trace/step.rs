//! The record of one move.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::engine::game::{Board, Cell, Colour, Direction, Position, Travel};

/// The rule that decided a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    White,
    Red,
    Bounce,
    Blocked,
    Skipped,
}

impl Rule {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Red => "red",
            Self::Bounce => "bounce",
            Self::Blocked => "blocked",
            Self::Skipped => "skipped",
        }
    }
}

/// Pieces are numbered, and cells counted, from 1. Stacks are bottom first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Step {
    pub(super) turn: u64,
    pub(super) piece: usize,
    pub(super) from: (usize, usize),
    pub(super) to: (usize, usize),
    /// The pieces that rode on the mover, as they lay before the move.
    pub(super) carried: Vec<usize>,
    #[serde(serialize_with = "rule_name")]
    pub(super) rule: Rule,
    /// Whether the move landed on red, as a bounce can too.
    pub(super) on_red: bool,
    /// Where the mover faces afterwards.
    #[serde(serialize_with = "direction_number")]
    pub(super) direction: Direction,
    /// The stack on `to` afterwards.
    pub(super) stack: Vec<usize>,
    pub(super) ends: bool,
}

fn rule_name<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.name())
}

fn direction_number<S: Serializer>(
    direction: &Direction,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(*direction as u8)
}

impl Step {
    /// Plays the piece with index `mover`, and records what it did.
    pub(super) fn play(
        position: &mut Position<'_>,
        board: &Board,
        turn: u64,
        mover: usize,
    ) -> Self {
        let (cell, _, height) = position.placement(mover);
        let mut carried = stack(position, cell).split_off(usize::from(height) + 1);
        let played = position.play_move(mover);
        if played.moved == 0 {
            carried.clear();
        }
        let on_red = played.moved > 0 && board.at(played.to) == Colour::Red;
        Self {
            turn,
            piece: mover + 1,
            from: Board::coordinates(played.from),
            to: Board::coordinates(played.to),
            carried,
            rule: match played.travel {
                Travel::Straight if on_red => Rule::Red,
                Travel::Straight => Rule::White,
                Travel::Bounced => Rule::Bounce,
                Travel::Blocked => Rule::Blocked,
                Travel::Skipped => Rule::Skipped,
            },
            on_red,
            direction: position.placement(mover).1.direction(),
            stack: stack(position, played.to),
            ends: played.ends_game,
        }
    }

    /// One line of JSON, for the game with this index in its source.
    pub(super) fn json(&self, index: u64) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            index: u64,
            #[serde(flatten)]
            step: &'a Step,
        }
        serde_json::to_string(&Line { index, step: self })
            .expect("numbers and names always serialise")
    }

    /// What the rule's name leaves unsaid; empty for a lone piece that lands on an empty cell.
    pub(super) fn details(&self) -> String {
        let facing = self.direction.name();
        let mut parts = match self.rule {
            Rule::White | Rule::Red => Vec::new(),
            Rule::Bounce if self.on_red => vec![format!("turns {facing}, onto red")],
            Rule::Bounce => vec![format!("turns {facing}")],
            Rule::Blocked => vec![format!("turns {facing}, and cannot go that way either")],
            Rule::Skipped => vec!["not at the bottom".into()],
        };
        if !self.carried.is_empty() {
            let order = if self.on_red { ", order reversed" } else { "" };
            parts.push(format!("carries {}{order}", listed(&self.carried)));
        }
        if self.stack.len() > 1 {
            parts.push(format!("stack {}", listed(&self.stack)));
        }
        if self.ends {
            parts.push("the game ends".into());
        }
        parts.join("; ")
    }

    /// The rules that this move follows, a sentence each.
    pub(super) fn rule_sentences(&self) -> impl Iterator<Item = &'static str> {
        let (turns, moves) =
            (matches!(self.rule, Rule::Bounce | Rule::Blocked), self.from != self.to);
        let sentences = [
            (
                self.rule == Rule::Skipped,
                "Under 17780 a piece that lies on another does not move or turn.",
            ),
            (
                turns,
                "Facing blue or the edge, the mover alone reverses, and keeps its new direction.",
            ),
            (self.rule == Rule::Blocked, "If that way is blue or the edge too, nothing moves."),
            (
                moves,
                "The mover goes one cell with all above it, and they land on top of what is there.",
            ),
            (
                self.on_red,
                "On red, the order of the pieces that moved, and of no others, is reversed.",
            ),
        ];
        sentences.into_iter().filter(|&(applies, _)| applies).map(|(_, sentence)| sentence)
    }
}

/// The numbers of the pieces on a cell, bottom first.
fn stack(position: &Position<'_>, cell: Cell) -> Vec<usize> {
    position.stack(cell).iter().map(|&index| usize::from(index) + 1).collect()
}

pub(super) fn listed(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
