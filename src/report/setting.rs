//! The parameters of a game that change its outcome: size, pieces, red and blue.

use crate::engine::game::{Board, Colour, Share};
use crate::formats::text::counted;

/// Boards are grouped by their share of each colour, to the nearest 1 in this many.
const COLOUR_BANDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Parameter {
    Size,
    Pieces,
    Red,
    Blue,
}

impl Parameter {
    pub(super) const ALL: [Self; 4] = [Self::Size, Self::Pieces, Self::Red, Self::Blue];
    pub(super) const COLOURS: [Self; 2] = [Self::Red, Self::Blue];

    pub(super) fn word(self) -> &'static str {
        ["size", "pieces", "red", "blue"][self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["board size", "piece count", "red density", "blue density"][self as usize]
    }

    pub(super) fn is_colour(self) -> bool {
        matches!(self, Self::Red | Self::Blue)
    }

    /// A value as the number on an axis, which for a colour is in percent.
    pub(super) fn number(self, value: u32) -> f64 {
        f64::from(value) / if self.is_colour() { 1e4 } else { 1.0 }
    }

    /// `12×12`, `10 pieces` or `20% red`.
    pub(super) fn describe(self, value: u32) -> String {
        match self {
            Self::Size => format!("{value}×{value}"),
            Self::Pieces => counted(value, "piece"),
            Self::Red | Self::Blue => format!("{}% {}", self.number(value), self.word()),
        }
    }
}

/// The values of the parameters that some games have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Setting {
    /// Whether the colours were counted on boards, to the nearest 5%, and are no sweep's chances.
    pub(super) has_counted_colours: bool,
    /// By [`Parameter`], with colours in millionths. `None` stands for any value.
    values: [Option<u32>; 4],
}

impl Setting {
    pub(super) fn drawn(size: usize, pieces: usize, colours: [Share; 2]) -> Self {
        let [red, blue] = colours.map(Share::millionths);
        let values = [size as u32, pieces as u32, red, blue].map(Some);
        Self { has_counted_colours: false, values }
    }

    /// The setting of a board with these numbers of red and blue cells.
    pub(super) fn counted(size: usize, pieces: usize, colours: [usize; 2]) -> Self {
        let [red, blue] = colours.map(|count| {
            let band = (count * COLOUR_BANDS + size * size / 2) / (size * size);
            band * (Share::WHOLE as usize / COLOUR_BANDS)
        });
        let values = [size, pieces, red, blue].map(|value| Some(value as u32));
        Self { has_counted_colours: true, values }
    }

    pub(super) fn of_board(board: &Board, pieces: usize) -> Self {
        Self::counted(board.size(), pieces, [Colour::Red, Colour::Blue].map(|of| board.count(of)))
    }

    pub(super) fn get(self, parameter: Parameter) -> Option<u32> {
        self.values[parameter as usize]
    }

    /// The size and the number of pieces, or 0 for one that is unknown.
    pub(super) fn shape(self) -> [usize; 2] {
        [Parameter::Size, Parameter::Pieces].map(|of| self.get(of).unwrap_or_default() as usize)
    }

    pub(super) fn without(mut self, parameters: &[Parameter]) -> Self {
        parameters.iter().for_each(|&parameter| self.values[parameter as usize] = None);
        self
    }

    /// The values of these parameters alone, wherever they came from.
    pub(super) fn only(self, parameters: &[Parameter]) -> Self {
        let values = Parameter::ALL.map(|of| self.get(of).filter(|_| parameters.contains(&of)));
        Self { has_counted_colours: false, values }
    }

    /// The setting without any counted colours, which nobody chose and which may differ by chance.
    pub(super) fn chosen(self) -> Self {
        if self.has_counted_colours { self.without(&Parameter::COLOURS) } else { self }
    }

    /// The parameters in which some settings differ.
    pub(super) fn varying(settings: impl Iterator<Item = Self> + Clone) -> Vec<Parameter> {
        let varies = |&parameter: &Parameter| {
            let mut values = settings.clone().filter_map(|setting| setting.get(parameter));
            values.next().is_some_and(|first| values.any(|other| other != first))
        };
        Parameter::ALL.into_iter().filter(varies).collect()
    }

    /// `12×12, 10 pieces, 20% red, 10% blue`.
    pub(super) fn describe(self) -> String {
        let values = Parameter::ALL.into_iter().filter_map(|of| Some(of.describe(self.get(of)?)));
        values.collect::<Vec<_>>().join(", ")
    }
}

/// `10 pieces on a 12×12 board`.
pub(super) fn shape(size: usize, pieces: usize) -> String {
    let article = if matches!(size, 8 | 11) { "an" } else { "a" };
    format!("{} on {article} {size}×{size} board", counted(pieces, "piece"))
}
