//! The parameters of a game that change its outcome: size, pieces, red and blue.

use crate::format::text::counted;
use crate::game::Share;

/// A batch's boards are grouped by their share of each colour, to the nearest 1 in this many.
const COLOUR_BANDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Parameter {
    Size,
    Pieces,
    Red,
    Blue,
}

impl Parameter {
    pub(super) const ALL: [Self; 4] = [Self::Size, Self::Pieces, Self::Red, Self::Blue];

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

/// Where the boards of some games came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Boards {
    /// A sweep drew each cell, and the colours are its chances.
    Drawn,
    /// A batch had boards of any kind, and the colours are counted on each, to the nearest 5%.
    Counted,
    /// Every game is on the board with this number.
    Fixed(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Setting {
    pub(super) boards: Boards,
    /// By [`Parameter`], with colours in millionths. `None` stands for any value.
    values: [Option<u32>; 4],
}

impl Setting {
    /// For a batch that has lost the columns that would say more.
    pub(super) fn unknown(boards: Boards) -> Self {
        Self { boards, values: [None; 4] }
    }

    pub(super) fn drawn(size: usize, pieces: usize, colours: [Share; 2]) -> Self {
        let [red, blue] = colours.map(Share::millionths);
        Self { boards: Boards::Drawn, values: [size as u32, pieces as u32, red, blue].map(Some) }
    }

    /// The setting of a board with these numbers of red and blue cells.
    pub(super) fn counted(boards: Boards, size: usize, pieces: usize, colours: [usize; 2]) -> Self {
        let steps = if boards == Boards::Counted { COLOUR_BANDS } else { 1000 };
        let [red, blue] = colours.map(|count| {
            let nearest = (count * steps + size * size / 2) / (size * size);
            nearest * (Share::WHOLE as usize / steps)
        });
        Self { boards, values: [size, pieces, red, blue].map(|value| Some(value as u32)) }
    }

    pub(super) fn get(self, parameter: Parameter) -> Option<u32> {
        self.values[parameter as usize]
    }

    pub(super) fn board(self) -> Option<usize> {
        if let Boards::Fixed(number) = self.boards { Some(number) } else { None }
    }

    pub(super) fn without(mut self, parameters: &[Parameter]) -> Self {
        parameters.iter().for_each(|&parameter| self.values[parameter as usize] = None);
        self
    }

    /// What someone chose. The colours of a batch's boards may differ by mere chance.
    pub(super) fn chosen(self) -> Self {
        match self.boards {
            Boards::Counted => self.without(&[Parameter::Red, Parameter::Blue]),
            _ => self,
        }
    }

    /// The parameters in which some settings differ.
    pub(super) fn varying(settings: impl Iterator<Item = Self> + Clone) -> Vec<Parameter> {
        let varies = |&parameter: &Parameter| {
            let mut values = settings.clone().filter_map(|setting| setting.get(parameter));
            values.next().is_some_and(|first| values.any(|other| other != first))
        };
        Parameter::ALL.into_iter().filter(varies).collect()
    }

    /// `12×12, 10 pieces, 20% red, 10% blue`, or `board 1, 10 pieces`.
    pub(super) fn describe(self) -> String {
        let board = self.board().map(|number| format!("board {number}"));
        let is_told = |&parameter: &Parameter| board.is_none() || parameter == Parameter::Pieces;
        let told = Parameter::ALL.into_iter().filter(is_told);
        let values = told.filter_map(|parameter| Some(parameter.describe(self.get(parameter)?)));
        board.clone().into_iter().chain(values).collect::<Vec<_>>().join(", ")
    }
}

/// `10 pieces on a 12×12 board`.
pub(super) fn shape(size: usize, pieces: usize) -> String {
    let article = if matches!(size, 8 | 11) { "an" } else { "a" };
    format!("{} on {article} {size}×{size} board", counted(pieces, "piece"))
}
