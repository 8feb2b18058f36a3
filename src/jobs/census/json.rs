//! A census as JSON. Users store it, so version 1 only gains keys.

use serde::de::Error;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::summary::{
    Basin, CellCounts, Census, CensusKind, ColourCounts, LayoutCounts, LoopCounts, Witnesses,
};
use crate::engine::game::{Board, Colour, JUDGE_TURN_LIMIT, MAX_PIECES, MAX_SIZE, Rules};
use crate::engine::histogram::Histogram;

const VERSION: u32 = 1;

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        macro_rules! fields {
            ($of:ident: $($field:ident),+) => {
                $(map.serialize_entry(stringify!($field), &$of.$field)?;)+
            };
        }
        let (cells, loops) = (self.kind.cells(), self.kind.loops());
        map.serialize_entry("version", &VERSION)?;
        if loops.is_none() {
            map.serialize_entry("kind", self.kind.name())?;
        }
        fields!(self: complete, rules, n, k);
        match cells.map(|cells| (1..=self.n).map(|row| cells.board.row(row))) {
            Some(rows) => map.serialize_entry("board", &Vec::from_iter(rows))?,
            None => map.serialize_entry("boards", &self.boards)?,
        }
        fields!(self: starts, ends, ends_late, loops);
        if let Some(loops) = loops {
            fields!(loops: cycles);
            fields!(self: longest_game);
            map.serialize_entry("longest_tail", &loops.longest_tail())?;
            map.serialize_entry("longest_period", &loops.longest_period())?;
            fields!(self: witnesses);
            fields!(loops: basins);
        } else {
            fields!(self: longest_game);
            let witnesses = serde_json::json!({ "longest_game": self.witnesses.longest_game });
            map.serialize_entry("witnesses", &witnesses)?;
        }
        if let Some(cells) = cells {
            fields!(cells: starts_per_cell, ends_by_cell);
        } else if let CensusKind::AllBoards { by_colours } = &self.kind {
            map.serialize_entry("by_colours", by_colours)?;
        }
        fields!(self: end_turns);
        if let Some(loops) = loops {
            fields!(loops: tails, periods);
        } else if let CensusKind::EndingsOnly { units_done, .. } = &self.kind {
            map.serialize_entry("parts_done", units_done)?;
        } else if !self.layouts.is_empty() {
            fields!(self: layouts);
        }
        map.end()
    }
}

/// The keys of every kind of census. Each kind has only some of the optional ones.
#[derive(Deserialize)]
struct Stored {
    version: u32,
    kind: Option<String>,
    complete: bool,
    rules: Rules,
    n: usize,
    k: usize,
    board: Option<Vec<Vec<u8>>>,
    boards: Option<u64>,
    starts: u64,
    ends: u64,
    ends_late: u64,
    loops: u64,
    cycles: Option<u64>,
    longest_game: u64,
    witnesses: Witnesses,
    basins: Option<Vec<Basin>>,
    starts_per_cell: Option<u64>,
    ends_by_cell: Option<Vec<Vec<u64>>>,
    by_colours: Option<Vec<ColourCounts>>,
    end_turns: Histogram,
    tails: Option<Histogram>,
    periods: Option<Histogram>,
    layouts: Option<Vec<LayoutCounts>>,
    parts_done: Option<u64>,
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored @ Stored { version, .. } = Stored::deserialize(from)?;
        if version != VERSION {
            let cause = format!("it has version {version}, and this stackloop reads {VERSION}");
            return Err(D::Error::custom(cause));
        }
        let census = stored.into_census().and_then(|census| census.check().map(|()| census));
        census.map_err(|key| D::Error::custom(format!("`{key}` does not fit the other keys")))
    }
}

/// The name of a key that is missing, or cannot be true together with the others.
type BadKey = &'static str;

fn require(key: BadKey, holds: bool) -> Result<(), BadKey> {
    if holds { Ok(()) } else { Err(key) }
}

impl Stored {
    fn into_census(self) -> Result<Census, BadKey> {
        require("n", (1..=MAX_SIZE).contains(&self.n))?;
        let cells = || -> Result<CellCounts, BadKey> {
            let rows = self.board.filter(|rows| is_grid(rows, self.n, 2)).ok_or("board")?;
            let colour =
                |row: usize, column: usize| Colour::ALL[rows[row - 1][column - 1] as usize];
            let starts_per_cell = self.starts_per_cell.ok_or("starts_per_cell")?;
            let ends = self.ends_by_cell.filter(|rows| is_grid(rows, self.n, starts_per_cell));
            let board = Board::from_fn(self.n, colour).map_err(|_| "n")?;
            Ok(CellCounts { board, starts_per_cell, ends_by_cell: ends.ok_or("ends_by_cell")? })
        };
        let kind = match self.kind.as_deref() {
            None | Some("table") => CensusKind::Table {
                cells: cells()?,
                loops: LoopCounts {
                    cycles: self.cycles.ok_or("cycles")?,
                    tails: self.tails.ok_or("tails")?,
                    periods: self.periods.ok_or("periods")?,
                    basins: self.basins.unwrap_or_default(),
                },
            },
            Some("endings-only") => CensusKind::EndingsOnly {
                cells: cells()?,
                units_done: self.parts_done.unwrap_or(0),
            },
            Some("all-boards") => {
                CensusKind::AllBoards { by_colours: self.by_colours.ok_or("by_colours")? }
            }
            Some(_) => return Err("kind"),
        };
        let mut layouts = self.layouts.unwrap_or_default();
        for counts in layouts.iter_mut().filter(|it| it.longest_game <= JUDGE_TURN_LIMIT) {
            counts.ends_late = Some(0);
        }
        let Self { complete, rules, n, k, starts, ends, ends_late, loops, .. } = self;
        let Self { longest_game, end_turns, witnesses, .. } = self;
        let boards = self.boards.unwrap_or(1);
        Ok(Census {
            complete,
            rules,
            n,
            k,
            boards,
            starts,
            ends,
            ends_late,
            loops,
            longest_game,
            end_turns,
            witnesses,
            layouts,
            kind,
        })
    }
}

impl Census {
    /// Names the first key that cannot be true together with those before it.
    fn check(&self) -> Result<(), BadKey> {
        let cells = self.n.pow(2);
        require("k", (1..=MAX_PIECES.min(cells)).contains(&self.k))?;
        let (decided, complete) = self.decided_starts();
        require("starts", decided == self.starts.into())?;
        require("complete", self.complete == complete)?;
        require("loops", self.starts.checked_sub(self.ends) == Some(self.loops))?;
        require(
            "end_turns",
            self.end_turns.total() == self.ends && self.end_turns.after(0) == self.ends,
        )?;
        require("ends_late", self.end_turns.after(JUDGE_TURN_LIMIT.into()) == self.ends_late)?;
        require("longest_game", self.end_turns.max().unwrap_or(0) == self.longest_game.into())?;
        match &self.kind {
            CensusKind::Table { loops: LoopCounts { tails, periods, .. }, .. } => {
                require("tails", tails.total() == self.loops)?;
                require("periods", [periods.total(), periods.after(0)] == [self.loops; 2])
            }
            CensusKind::EndingsOnly { .. } => Ok(()),
            CensusKind::AllBoards { by_colours } => {
                let ends: u128 = by_colours.iter().map(|counts| u128::from(counts.ends)).sum();
                let fit = by_colours.iter().all(|it| it.red.saturating_add(it.blue) <= cells);
                require("by_colours", fit && ends == self.ends.into())
            }
        }
    }
}

fn is_grid<T: Ord>(rows: &[Vec<T>], size: usize, greatest: T) -> bool {
    let is_square = rows.len() == size && rows.iter().all(|row| row.len() == size);
    is_square && rows.iter().flatten().all(|value| *value <= greatest)
}
