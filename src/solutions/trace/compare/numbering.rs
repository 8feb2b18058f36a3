//! Works out what a log's numbers mean, since programs rarely count as the input does.

use serde::Serialize;

use super::log::{LoggedState, Pace};
use super::play::{Placement, Play};
use super::slip::direction_orders;
use crate::engine::game::Direction;

const INPUT_DIRECTIONS: [i64; 4] = [1, 2, 3, 4];
const DIRECTIONS_FROM_0: [i64; 4] = [0, 1, 2, 3];

/// How a program writes a state.
pub(super) struct Numbering {
    /// What to add to an entry's count of moves to get the true one.
    shift: i64,
    /// Whether a state is written before its turn or move.
    is_early: bool,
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
    /// With the number for the bottom of a stack.
    Height(i64),
}

/// One way in which a log is not numbered as the input is.
#[derive(PartialEq, Eq, Serialize)]
pub(crate) enum Departure {
    TurnsFromZero,
    /// A state has the number of the turn or move that follows it.
    Early,
    CellsFromZero,
    ColumnFirst,
    HeightsFromOne,
    DirectionsFromZero,
    /// The log's number and the input's number for each direction that the log has shown.
    Directions(Vec<(i64, usize)>),
}

/// A piece of a log, counted as in the input. A log need not give directions or heights.
#[derive(PartialEq, Eq, Serialize)]
pub(super) struct LoggedPiece {
    pub(super) cell: (i64, i64),
    pub(super) direction: Option<LoggedDirection>,
    pub(super) height: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) enum LoggedDirection {
    /// With the input's number for it.
    Known(usize),
    /// With the log's number, which stands for no direction.
    Unknown(i64),
}

/// A logged piece whose cell is right, which makes it evidence of what its other numbers mean.
struct Sighting<'a> {
    numbers: &'a [i64],
    place: Placement,
    has_just_turned: bool,
}

impl Numbering {
    /// The input's numbering, unless another fits the game at each moment clearly better.
    pub(super) fn guess(entries: &[LoggedState], pace: Pace, truth: &[Play<'_>]) -> Self {
        let count = truth[0].pieces().len();
        let cells_only = |shift, first_line, column_first| Self {
            shift,
            is_early: shift < 0 || shift % count as i64 != 0,
            first_line,
            column_first,
            fields: Vec::new(),
            seen_directions: Vec::new(),
        };
        let all_pieces = entries.iter().flat_map(|entry| &*entry.pieces);
        let has = |index: usize, number| all_pieces.clone().any(|piece| piece[index] == number);
        let agreement = |numbering: &Self| numbering.sightings(entries, pace, truth).len();
        let [from_one, from_zero] = [1, 0].map(|first_line| cells_only(0, first_line, false));
        let has_zero = has(0, 0) || has(1, 0);
        let is_from_zero = has_zero && agreement(&from_zero) >= agreement(&from_one);
        let mut best = if is_from_zero { from_zero } else { from_one };
        let turn = count as i64;
        let early = if pace == Pace::EachMove { -1 } else { -turn };
        for shift in [0, turn, early, turn + early] {
            // A few cells can agree by chance, but hardly most of a state. Agreeing with the start
            // does not count while there is more, since a wrong program may leave its pieces there.
            let at_start = if shift < 0 && entries.len() > 1 { count } else { 0 };
            for (first_line, column_first) in [(1, false), (0, false), (1, true), (0, true)] {
                let other = cells_only(shift, first_line, column_first);
                if agreement(&other) > agreement(&best).max(at_start + count / 2) {
                    best = other;
                }
            }
        }
        let sightings = best.sightings(entries, pace, truth);
        let is_seen = |&way: &Direction| sightings.iter().any(|it| it.place.direction == way);
        best.seen_directions = Direction::ALL.into_iter().filter(is_seen).collect();
        let numbered =
            |order: [Direction; 4]| [0, 1].map(|less| order.map(|way| way as i64 - less));
        // The input's numbering comes first, and so wins a tie.
        let directions = direction_orders().flat_map(numbered).map(Field::Direction).collect();
        let heights = [0, 1].map(Field::Height).to_vec();
        let choices = match entries[0].pieces[0].len() {
            2 => vec![],
            3 => vec![[directions, heights].concat()],
            _ => vec![directions, heights],
        };
        for (index, fields) in (2..).zip(choices) {
            let looks_from_0 = has(index, 0) && !has(index, 4);
            let cost = |field: &Field| field.misfit(index, &sightings, looks_from_0);
            best.fields.extend(fields.into_iter().min_by_key(cost));
        }
        best
    }

    /// The pieces on the right cells, up to and including the first state that has one elsewhere.
    fn sightings<'a>(
        &self,
        entries: &'a [LoggedState],
        pace: Pace,
        truth: &[Play<'_>],
    ) -> Vec<Sighting<'a>> {
        let (count, mut found) = (truth[0].pieces().len(), Vec::new());
        for entry in entries.iter().take_while(|entry| entry.pieces.len() == count) {
            let at = |moment: usize| {
                let (now, earlier) = (truth[moment], truth[moment.saturating_sub(count)]);
                let sighting = |index: usize| {
                    let (numbers, place) = (&entry.pieces[index][..], now.pieces()[index]);
                    let has_just_turned = place.direction != earlier.pieces()[index].direction;
                    Some(Sighting { numbers, place, has_just_turned })
                        .filter(|_| numbers[..2] == self.cell(place))
                };
                (0..count).filter_map(sighting).collect()
            };
            let moments = self.moment(entry).into_iter().flat_map(|it| pace.moments(it, truth));
            let seen = moments.map(at).max_by_key(Vec::len).unwrap_or_default();
            let is_last = seen.len() < count;
            found.extend(seen);
            if is_last {
                break;
            }
        }
        found
    }

    /// The true moment of an entry; `None` if that would be before the start.
    pub(super) fn moment(&self, entry: &LoggedState) -> Option<usize> {
        usize::try_from(entry.moves + self.shift).ok()
    }

    fn cell(&self, Placement { square: (row, column), .. }: Placement) -> [i64; 2] {
        let lines = if self.column_first { [column, row] } else { [row, column] };
        lines.map(|line| i64::from(line) - 1 + self.first_line)
    }

    /// The numbers that the program would write for a piece in this place.
    pub(super) fn numbers(&self, place: Placement) -> impl Iterator<Item = i64> {
        self.cell(place).into_iter().chain(self.fields.iter().map(move |it| it.number(place)))
    }

    pub(super) fn matches(&self, entry: &LoggedState, play: &Play<'_>) -> bool {
        let is_same =
            |(&place, logged): (_, &Vec<i64>)| self.numbers(place).eq(logged.iter().copied());
        entry.pieces.len() == play.pieces().len()
            && play.pieces().iter().zip(&*entry.pieces).all(is_same)
    }

    /// What a piece's numbers mean.
    pub(super) fn read(&self, numbers: &[i64]) -> LoggedPiece {
        let line = |index: usize| numbers[index].saturating_add(1 - self.first_line);
        let cell = if self.column_first { (line(1), line(0)) } else { (line(0), line(1)) };
        let mut piece = LoggedPiece { cell, direction: None, height: None };
        for (field, &number) in self.fields.iter().zip(&numbers[2..]) {
            match field {
                Field::Height(bottom) => piece.height = Some(number.saturating_sub(*bottom)),
                Field::Direction(known) => {
                    piece.direction = Some(match known.iter().position(|&it| it == number) {
                        Some(index) => LoggedDirection::Known(index + 1),
                        None => LoggedDirection::Unknown(number),
                    });
                }
            }
        }
        piece
    }

    /// Each way in which this is not the input's numbering.
    pub(super) fn departures(&self) -> Vec<Departure> {
        let cells = [
            (self.shift > 0).then_some(Departure::TurnsFromZero),
            self.is_early.then_some(Departure::Early),
            (self.first_line == 0).then_some(Departure::CellsFromZero),
            self.column_first.then_some(Departure::ColumnFirst),
        ];
        let fields = self.fields.iter().filter(|it| !it.is_as_in_input()).map(|it| match it {
            Field::Height(_) => Departure::HeightsFromOne,
            Field::Direction(DIRECTIONS_FROM_0) => Departure::DirectionsFromZero,
            Field::Direction(numbers) => {
                let entry = |&way: &Direction| (numbers[way as usize - 1], way as usize);
                Departure::Directions(self.seen_directions.iter().map(entry).collect())
            }
        });
        cells.into_iter().flatten().chain(fields).collect()
    }

    /// Whether the log lacks the pieces' directions, and whether it lacks their heights.
    pub(super) fn missing(&self) -> (bool, bool) {
        let directions = !self.fields.iter().any(|it| matches!(it, Field::Direction(_)));
        let heights = !self.fields.iter().any(|it| matches!(it, Field::Height(_)));
        (directions, heights)
    }
}

impl Field {
    fn number(self, place: Placement) -> i64 {
        match self {
            Self::Direction(numbers) => numbers[place.direction as usize - 1],
            Self::Height(bottom) => bottom + i64::from(place.height),
        }
    }

    fn is_as_in_input(self) -> bool {
        matches!(self, Self::Direction(INPUT_DIRECTIONS) | Self::Height(0))
    }

    /// How badly this explains the number at an index of each sighting. Directions from 0 are as
    /// likely as the input's if the log `looks_from_0`, with a 0 there and never a 4.
    fn misfit(self, index: usize, sightings: &[Sighting<'_>], looks_from_0: bool) -> [usize; 3] {
        let misses = sightings.iter().filter(|it| self.number(it.place) != it.numbers[index]);
        // A wrong direction just after a bounce is far more often a bug than another numbering.
        let count = misses.clone().filter(|it| !it.has_just_turned).count();
        let cost = match self {
            Self::Direction(INPUT_DIRECTIONS) if looks_from_0 => count + 1,
            Self::Direction(DIRECTIONS_FROM_0) if looks_from_0 => count,
            _ if self.is_as_in_input() => count,
            // Another numbering wins only if it has under a quarter of the misses of the input's,
            // and at least two fewer.
            _ => 4 * count + 2,
        };
        // Pieces that all stand alone and face right have heights that look like directions from 0.
        [cost, misses.count(), usize::from(!self.is_as_in_input())]
    }
}
