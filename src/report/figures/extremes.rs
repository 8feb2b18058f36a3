//! The games that hold the records.

use ahash::AHashSet;

use super::figure::{Figure, Numbers, stem, title};
use crate::engine::decide::{Outcome, decide};
use crate::engine::game::Game;
use crate::formats::tally::Tally;
use crate::formats::text::{counted, grouped};
use crate::report::setting::shape;
use crate::report::subset::Subset;
use crate::report::svg::{Drawing, draw_game};
use crate::report::table::{Origin, ResultsKind, Table, TableRow};
use crate::solutions::trace::{Format, Trace};

pub const EXTREMES_FILE: &str = "extremes.csv";
const KEY: &str = "Pieces point the way that they face; red cells have a wedge, and blue a cross.";

/// The longest game, tail or period of some games under one rule set.
pub struct Record<'a> {
    pub row: &'a TableRow,
    pub origin: Origin,
    /// `longest_game`, `longest_tail` or `longest_period`.
    pub name: &'static str,
    pub turns: u128,
    pub game: Game,
    /// How many games are known to be that long.
    holders: u64,
}

impl<'a> Record<'a> {
    /// Each kind of record in turn, so that the two rule sets sit side by side.
    pub fn all(games: &Subset<'a>) -> Vec<Self> {
        let mut records = Vec::new();
        for games in games.by_rules().values() {
            let (mut sum, mut rows) = (Tally::default(), [games.rows[0]; 3]);
            let mut seen = AHashSet::new();
            for &row in games.rows.iter().filter(|row| seen.insert(row.lengths)) {
                let tally = games.table.lengths[row.lengths].tally();
                sum.merge(&tally);
                for (kind, (ours, best)) in tally.extremes().iter().zip(sum.extremes()).enumerate()
                {
                    rows[kind] = if ours.1 == best.1 { row } else { rows[kind] };
                }
            }
            let counts = games.counts();
            for (kind, (name, extreme, histogram)) in sum.extremes().into_iter().enumerate() {
                // Some censuses record no tails or periods, and the true record may be among theirs.
                let is_known = kind == 0 || histogram.total() == counts.loops;
                let Some((turns, game)) = extreme.get().filter(|_| is_known) else { continue };
                // A census in CSV has a longest game, but no histogram that counts it.
                let longest = histogram.iter().last().filter(|&(length, _)| length == turns);
                let holders = longest.map_or(1, |(_, games)| games);
                let (row, game) = (rows[kind], game.clone());
                let origin = games.table.lengths[row.lengths].origins[kind];
                records.push((kind, Self { row, origin, name, turns, game, holders }));
            }
        }
        records.sort_by_key(|&(kind, _)| kind);
        records.into_iter().map(|(_, record)| record).collect()
    }

    pub fn command(&self, verb: &str) -> String {
        format!("stackloop {verb} --rules {} {}", self.row.rules, self.game.code())
    }

    /// Where it was read: a batch's row, a given board, or else a file of results.
    pub fn place(&self, table: &Table) -> String {
        match self.row.board.filter(|_| table.file(self.origin).kind != ResultsKind::Batch) {
            Some(board) => table.board_names[board].label.clone(),
            None => table.name(table.describe(self.origin)).label,
        }
    }

    pub fn replay_page(&self) -> String {
        let trace = Trace::new(&self.game, self.row.rules);
        let selection = trace.select(Format::Html, None).expect("no turns were asked for");
        trace.page(&selection.windows, &self.command("trace -o trace.html"))
    }

    /// What the game does when it is played again, which also checks the input's claim.
    fn replayed(&self) -> String {
        let (found, story) = match decide(&self.game, self.row.rules).outcome() {
            Outcome::Ends { turn } => {
                (vec![("longest_game", turn.into())], format!("ends on turn {}", grouped(turn)))
            }
            Outcome::Loops { tail, period } => (
                vec![("longest_tail", tail.into()), ("longest_period", period)],
                format!("loops with tail {} and period {}", grouped(tail), grouped(period)),
            ),
            Outcome::Undecided => (Vec::new(), "is undecided".into()),
        };
        if found.contains(&(self.name, self.turns)) {
            let ties = format!(", in a tie of {}", counted(self.holders, "game"));
            format!("This game {story}{}.", if self.holders > 1 { &ties } else { "" })
        } else {
            format!("The input is wrong about this game: played again, it {story}.")
        }
    }

    pub fn figure(&self, games: &Subset<'_>) -> Figure {
        let (Self { row, name, turns, game, .. }, table) = (self, games.table);
        let title = title(games, &format!("{} under {}", name.replace('_', " "), row.rules));
        let shape = shape(game.board().size(), game.piece_count());
        let subtitle =
            format!("{}; {}: {shape}", counted(turns, "turn"), table.sets[row.set].label);
        let stem = stem(games, &format!("{}-{}", name.replace('_', "-"), row.rules));
        let drawing = draw_game(Drawing::new(&title, &subtitle), game, &[]);
        let caption = format!("{} It is from {}. {KEY}", self.replayed(), self.place(table));
        let figure = Figure::new(stem, drawing, &caption, Numbers::In(EXTREMES_FILE));
        Figure { command: Some(self.command("trace")), ..figure }
    }
}
