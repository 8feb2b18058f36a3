//! Works out what a log's numbers mean, since programs rarely count as the input does.

use super::log::{Entry, Log};
use super::turn::{Placement, Placements};
use crate::game::{Board, Direction};
use crate::trace::step::direction_name;

const INPUT_DIRECTIONS: [i64; 4] = [1, 2, 3, 4];

/// How a program writes a state.
pub(super) struct Numbering {
    /// What to add to a logged turn to get the true one.
    turn_shift: i64,
    /// The number of the first row and of the first column.
    first_line: i64,
    column_first: bool,
    /// What follows each piece's cell.
    fields: Vec<Field>,
    /// The directions whose numbers the log has shown. Those of the others are guesses.
    seen_directions: Vec<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// With the numbers for right, left, up and down.
    Direction([i64; 4]),
    Height {
        bottom: i64,
    },
}

/// A logged piece whose cell is right, which makes it evidence of what its other numbers mean.
struct Sighting<'a> {
    numbers: &'a [i64],
    place: Placement,
    has_just_turned: bool,
}

impl Numbering {
    /// The input's numbering, unless another fits the true `states` clearly better.
    pub(super) fn guess(log: &Log, states: &[Placements]) -> Self {
        let cells_only = |turn_shift, first_line, column_first| Self {
            turn_shift,
            first_line,
            column_first,
            fields: Vec::new(),
            seen_directions: Vec::new(),
        };
        let pieces = &log.entries[0].pieces;
        let agreement = |numbering: &Self| numbering.sightings(log, states).len();
        let [from_one, from_zero] = [1, 0].map(|first_line| cells_only(0, first_line, false));
        let has_zero = log.entries.iter().flat_map(|it| &it.pieces).any(|it| it[..2].contains(&0));
        let is_from_zero = has_zero && agreement(&from_zero) >= agreement(&from_one);
        let mut best = if is_from_zero { from_zero } else { from_one };
        for turn_shift in [0, 1, -1] {
            // A few cells can agree by chance, but hardly most of a state. Agreeing with the start
            // does not count while there is more, since a wrong program may leave its pieces there.
            let at_start = if turn_shift < 0 && log.entries.len() > 1 { pieces.len() } else { 0 };
            for (first_line, column_first) in [(1, false), (0, false), (1, true), (0, true)] {
                let other = cells_only(turn_shift, first_line, column_first);
                if agreement(&other) > agreement(&best).max(at_start + pieces.len() / 2) {
                    best = other;
                }
            }
        }
        let sightings = best.sightings(log, states);
        let is_seen = |&way: &Direction| sightings.iter().any(|it| it.place.heading == way.into());
        best.seen_directions = Direction::ALL.into_iter().filter(is_seen).collect();
        let heights = [0, 1].map(|bottom| Field::Height { bottom });
        best.fields = match pieces[0].len() {
            2 => vec![],
            3 => vec![best_field(directions().chain(heights), 2, &sightings)],
            _ => vec![best_field(directions(), 2, &sightings), best_field(heights, 3, &sightings)],
        };
        best
    }

    /// The pieces on the right cells, up to and including the first state that has one elsewhere.
    fn sightings<'a>(&self, log: &'a Log, states: &[Placements]) -> Vec<Sighting<'a>> {
        let mut found = Vec::new();
        for entry in &log.entries {
            let Some(turn) = self.turn(entry).filter(|&turn| turn < states.len()) else { break };
            let if_all_agree = found.len() + entry.pieces.len();
            for (index, numbers) in entry.pieces.iter().enumerate() {
                let (place, earlier) = (states[turn][index], states[turn.saturating_sub(1)][index]);
                if numbers[..2] == self.cell(place) {
                    let has_just_turned = place.heading != earlier.heading;
                    found.push(Sighting { numbers, place, has_just_turned });
                }
            }
            if found.len() < if_all_agree {
                break;
            }
        }
        found
    }

    /// The true turn of an entry; `None` if that would be before the start.
    pub(super) fn turn(&self, entry: &Entry) -> Option<usize> {
        usize::try_from(entry.turn + self.turn_shift).ok()
    }

    fn cell(&self, place: Placement) -> [i64; 2] {
        let (row, column) = Board::coordinates(place.cell);
        let lines = if self.column_first { [column, row] } else { [row, column] };
        lines.map(|line| line as i64 - 1 + self.first_line)
    }

    /// The numbers that the program would write for a piece in this place.
    pub(super) fn numbers(&self, place: Placement) -> impl Iterator<Item = i64> {
        self.cell(place).into_iter().chain(self.fields.iter().map(move |it| it.number(place)))
    }

    /// The indices of the pieces that the entry has in other places than these.
    pub(super) fn differing(&self, entry: &Entry, places: &Placements) -> Vec<usize> {
        let differs =
            |&index: &usize| !self.numbers(places[index]).eq(entry.pieces[index].iter().copied());
        (0..places.len()).filter(differs).collect()
    }

    /// A piece's numbers in words, counted as in the input.
    pub(super) fn describe(&self, numbers: &[i64]) -> String {
        let line = |index: usize| numbers[index].saturating_add(1 - self.first_line);
        let (row, column) = if self.column_first { (line(1), line(0)) } else { (line(0), line(1)) };
        let fields = self.fields.iter().zip(&numbers[2..]).map(|(field, &number)| match field {
            Field::Height { bottom } => format!(", height {}", number.saturating_sub(*bottom)),
            Field::Direction(known) => match known.iter().position(|&it| it == number) {
                Some(index) => format!(", facing {}", direction_name(Direction::ALL[index])),
                None => format!(", direction {number}"),
            },
        });
        format!("({row},{column}){}", fields.collect::<String>())
    }

    /// Each way in which this is not the input's numbering, as the end of "The log seems to".
    pub(super) fn departures(&self) -> Vec<String> {
        let cells = [
            (self.turn_shift > 0, "count turns from 0"),
            (self.turn_shift < 0, "give each state the number of the turn that follows it"),
            (self.first_line == 0, "count rows and columns from 0"),
            (self.column_first, "give the column before the row"),
        ];
        let fields = self.fields.iter().filter(|it| !it.is_as_in_input()).map(|it| match it {
            Field::Height { .. } => "count heights from 1".into(),
            Field::Direction([0, 1, 2, 3]) => "number its directions differently, from 0".into(),
            Field::Direction(numbers) => {
                let entry = |&way: &Direction| {
                    format!("{} is {}", numbers[way as usize - 1], direction_name(way))
                };
                let known: Vec<String> = self.seen_directions.iter().map(entry).collect();
                format!("number its directions differently: {}", known.join(", "))
            }
        });
        cells.into_iter().filter(|it| it.0).map(|it| it.1.into()).chain(fields).collect()
    }

    /// What the log does not tell of a piece, if anything.
    pub(super) fn missing(&self) -> Option<&'static str> {
        match self.fields[..] {
            [] => Some("directions or heights"),
            [Field::Direction(_)] => Some("heights"),
            [Field::Height { .. }] => Some("directions"),
            _ => None,
        }
    }
}

impl Field {
    fn number(self, place: Placement) -> i64 {
        match self {
            Self::Direction(numbers) => numbers[place.heading.direction() as usize - 1],
            Self::Height { bottom } => bottom + place.height as i64,
        }
    }

    fn is_as_in_input(self) -> bool {
        matches!(self, Self::Direction(INPUT_DIRECTIONS) | Self::Height { bottom: 0 })
    }
}

/// Every way to number the directions from 1 or from 0. The input's order comes first.
fn directions() -> impl Iterator<Item = Field> {
    let digits = (0..256).map(|code: i64| [6, 4, 2, 0].map(|shift| code >> shift & 3));
    let orders = digits.filter(|order| (0..4).all(|digit| order.contains(&digit)));
    orders.flat_map(|order| [1, 0].map(|first| Field::Direction(order.map(|it| it + first))))
}

/// The field that best explains the number at this index of each sighting.
fn best_field(
    fields: impl IntoIterator<Item = Field>,
    index: usize,
    sightings: &[Sighting<'_>],
) -> Field {
    let cost = |field: &Field| {
        let misses = sightings.iter().filter(|it| field.number(it.place) != it.numbers[index]);
        // A wrong direction just after a bounce is far more often a bug than another numbering.
        let telling = misses.clone().filter(|it| !it.has_just_turned || it.numbers[index] == 0);
        // Another numbering must do away with two misses at least, and with three in four.
        let count = telling.count();
        (if field.is_as_in_input() { count } else { 4 * count + 2 }, misses.count())
    };
    fields.into_iter().min_by_key(cost).expect("there are fields to choose from")
}
