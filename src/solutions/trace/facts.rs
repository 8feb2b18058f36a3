//! Why a game loops: how high its stacks get, and what keeps its groups apart.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::engine::decide::{Group, Outcome, Verdict};
use crate::engine::game::{Cell, Game, Position, Rules};

/// What holds at every moment of a game that loops, in the middle of a turn too.
pub(crate) struct LoopFacts {
    /// The most pieces that are ever on one cell, in the tail or after it.
    pub(crate) tallest_stack: usize,
    /// One for each group, in the verdict's order.
    pub(crate) tracks: Vec<Track>,
    /// The cells that more than one group uses after the tail.
    pub(crate) shared_cells: BTreeSet<Cell>,
}

/// Where a group goes after the tail.
pub(crate) struct Track {
    pub(crate) group: Group,
    /// The two ends of each move. A piece that stays gives its cell twice.
    pub(super) moves: BTreeSet<(Cell, Cell)>,
}

/// What keeps the groups of a loop from meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ApartBy {
    /// No cell is used by two of them.
    Cells,
    /// Some use the same cell, but never at the same moment.
    Timing,
}

impl LoopFacts {
    /// Replays the proof, in which each group goes round at least once, so that nothing new can
    /// happen later. `None` unless the game loops.
    pub(crate) fn new(game: &Game, rules: Rules, verdict: &Verdict) -> Option<Self> {
        let Outcome::Loops { tail, .. } = verdict.outcome() else { return None };
        let mut tracks: Vec<Track> =
            verdict.groups().map(|group| Track { group, moves: BTreeSet::new() }).collect();
        let mut position = Position::start(game, rules);
        let movers = 0..game.piece_count();
        let mut tallest_stack =
            movers.clone().map(|index| usize::from(game.placement(index).2) + 1).max()?;
        for turn in 1..=verdict.proved_at()? {
            for mover in movers.clone() {
                let made = position.play_move(mover);
                tallest_stack = tallest_stack.max(position.stack(made.to).len());
                if turn > tail {
                    let track = tracks.iter_mut().find(|it| it.group.members.contains(mover))?;
                    track.moves.insert((made.from, made.to));
                }
            }
        }
        let mut used = BTreeSet::new();
        let shared_cells =
            tracks.iter().flat_map(Track::cells).filter(|&cell| !used.insert(cell)).collect();
        Some(Self { tallest_stack, tracks, shared_cells })
    }

    /// `None` if the pieces are all one group.
    pub(crate) fn apart_by(&self) -> Option<ApartBy> {
        let reason = if self.shared_cells.is_empty() { ApartBy::Cells } else { ApartBy::Timing };
        (self.tracks.len() > 1).then_some(reason)
    }

    /// Whether no other group ever comes onto this track.
    pub(crate) fn is_private(&self, track: &Track) -> bool {
        track.cells().is_disjoint(&self.shared_cells)
    }

    /// The facts, a sentence each.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let apart = self.apart_by().map(|_| match self.shared_cells.len() {
            0 => "Their cells never overlap, so timing plays no part.".into(),
            1 => "Only timing keeps them apart on the 1 cell where their tracks overlap.".into(),
            cells => format!(
                "Only timing keeps them apart on the {cells} cells where their tracks overlap."
            ),
        });
        let tallest = match self.tallest_stack {
            1 => "No piece ever lands on another, so the tallest stack is 1.".into(),
            height => format!("The tallest stack that ever forms has {height} pieces."),
        };
        apart.into_iter().chain([tallest]).collect()
    }
}

impl Track {
    /// The track is a closed route, so every cell on it is the end of some move.
    pub(super) fn cells(&self) -> BTreeSet<Cell> {
        self.moves.iter().map(|&(_, to)| to).collect()
    }
}
