//! The games that hold the records.

use super::{Figure, Source};
use crate::decide::{Outcome, decide};
use crate::format::text::{counted, grouped};
use crate::game::{Game, Rules};
use crate::report::setting::shape;
use crate::report::study::{Set, Study};
use crate::report::svg::{Drawing, draw_game};
use crate::report::tables::{Csv, cells};

struct Record<'a> {
    set: &'a Set,
    /// `longest_game`, `longest_tail` or `longest_period`.
    name: &'static str,
    rules: Rules,
    turns: u128,
    game: &'a Game,
}

impl Record<'_> {
    fn command(&self) -> String {
        format!("stackloop prove --rules {} {}", self.rules, self.game.code())
    }

    /// What the game does when it is played again, which also checks the input's claim.
    fn replayed(&self) -> String {
        let (found, story) = match decide(self.game, self.rules).outcome() {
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
            format!("This game {story}.")
        } else {
            format!("The input is wrong about this game: played again, it {story}.")
        }
    }

    fn figure(&self) -> Figure {
        let &Self { set, name, rules, turns, game } = self;
        let title = set.title(&format!("{} under {rules}", name.replace('_', " ")));
        let shape = shape(game.board().size(), game.piece_count());
        let drawing = Drawing::new(&title, &format!("{}; {shape}", counted(turns, "turn")));
        let key = "Pieces point the way that they face; red cells have a wedge, and blue a cross.";
        Figure {
            number: 0,
            stem: set.file_stem(&format!("{}-{rules}", name.replace('_', "-"))),
            drawing: draw_game(drawing, game),
            caption: format!("{} {key}", self.replayed()),
            source: Source::Game { command: self.command() },
        }
    }
}

/// Each kind of record in turn, so that the two rule sets sit side by side.
fn records(set: &Set) -> impl Iterator<Item = Record<'_>> {
    (0..3).flat_map(move |kind| {
        set.played().filter_map(move |(rules, results)| {
            let (name, extreme, histogram) = results.tally.extremes()[kind];
            // The true record may be in a file that had no `game` column.
            let (turns, game) =
                extreme.get().filter(|&(turns, _)| Some(turns) >= histogram.max())?;
            Some(Record { set, name, rules, turns, game })
        })
    })
}

pub(in crate::report) fn extreme_games(set: &Set) -> Vec<Figure> {
    records(set).map(|record| record.figure()).collect()
}

/// The longest game of any of the sets, under each rule set.
pub(in crate::report) fn longest_of<'a>(sets: impl Iterator<Item = &'a Set>) -> Vec<Figure> {
    let games: Vec<_> = sets.flat_map(records).filter(|of| of.name == "longest_game").collect();
    let longest = |rules| games.iter().filter(|of| of.rules == rules).max_by_key(|of| of.turns);
    Rules::BOTH.into_iter().filter_map(longest).map(Record::figure).collect()
}

pub(in crate::report) fn extremes_csv(study: &Study) -> Option<String> {
    let mut csv = Csv::new("of,rules,record,turns,game,command");
    for record in study.pools.iter().chain(&study.censuses).flat_map(records) {
        let Record { set, name, rules, turns, game } = record;
        csv.row(cells![set.name, rules, name, turns, game.code(), record.command()]);
    }
    csv.finish_unless_empty()
}
