//! The games that hold the records.

use super::{Figure, Source};
use crate::decide::{Outcome, decide};
use crate::format::text::{counted, grouped};
use crate::game::{Game, Rules};
use crate::report::study::{Population, Study, shape};
use crate::report::svg::draw_game;
use crate::report::table::{Csv, cells};

struct Record<'a> {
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
}

/// Each kind of record in turn, so that the two rule sets sit side by side.
fn records(population: Population<'_>) -> impl Iterator<Item = Record<'_>> {
    (0..3).flat_map(move |kind| {
        population.tallies().filter_map(move |(rules, tally)| {
            let (name, extreme, histogram) = tally.extremes()[kind];
            // The true record may be in a file that had no `game` column.
            let (turns, game) =
                extreme.get().filter(|&(turns, _)| Some(turns) == histogram.max())?;
            Some(Record { name, rules, turns, game })
        })
    })
}

pub(in crate::report) fn extreme_games(population: Population<'_>) -> Vec<Figure> {
    let figure = |record: Record<'_>| {
        let Record { name, rules, turns, game } = record;
        let title = format!("The {} under {rules}", name.replace('_', " "));
        let shape = shape(game.board().size(), game.piece_count());
        Figure {
            stem: population.file_stem(&format!("{}-{rules}", name.replace('_', "-"))),
            drawing: draw_game(&title, &format!("{}; {shape}", counted(turns, "turn")), game),
            caption: record.replayed(),
            source: Source::Game { command: record.command() },
        }
    };
    records(population).map(figure).collect()
}

/// `None` if there are no records.
pub(in crate::report) fn extremes_csv(study: &Study) -> Option<String> {
    let mut csv = None;
    for population in study.populations() {
        for record in records(population) {
            let Record { name, rules, turns, game } = record;
            csv.get_or_insert_with(|| Csv::new("of,rules,record,turns,game,command")).row(cells![
                population.name(),
                rules,
                name,
                turns,
                game.code(),
                record.command()
            ]);
        }
    }
    csv.map(Csv::finish)
}
