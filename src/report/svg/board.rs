//! A game's start drawn on its board, and many small boards side by side.

use std::collections::BTreeSet;

use super::drawing::{Drawing, MARGIN, Spot, WIDTH, shortened};
use super::legend::{Mark, Pen};
use crate::engine::game::{Board, Cell, Colour, Direction, Game, Piece};

const SIDE: f64 = 312.0;
const LEFT: f64 = (WIDTH - SIDE) / 2.0 + 8.0;
const CLASSES: [&str; 3] = ["white", "red", "blue"];

/// A small board with two lines of text under it.
pub struct Tile {
    pub board: Board,
    pub name: String,
    pub note: String,
}

/// Where one group of a cycle goes.
pub struct GroupPath {
    pub name: String,
    /// The two cells of each step that any of its pieces takes.
    pub steps: BTreeSet<[Cell; 2]>,
}

pub fn draw_tiles(mut drawing: Drawing, tiles: &[Tile]) -> Drawing {
    const ACROSS: usize = 3;
    let step = (WIDTH - 2.0 * MARGIN + 9.0) / ACROSS as f64;
    let side = step - 9.0;
    for line in tiles.chunks(ACROSS) {
        let top = drawing.height + 8.0;
        for (place, Tile { board, name, note }) in line.iter().enumerate() {
            let (left, width) = (MARGIN + step * place as f64, side / board.size() as f64);
            drawing.rect("class=\"white\"", (left, top), (side, side));
            for cell in board.cells().filter(|&cell| board.at(cell) != Colour::White) {
                let (row, column) = Board::coordinates(cell);
                let corner = (left + width * (column - 1) as f64, top + width * (row - 1) as f64);
                let class = format!("class=\"{}\"", CLASSES[board.at(cell) as usize]);
                drawing.rect(&class, corner, (width - 0.4, width - 0.4));
            }
            drawing.text("bold", (left, top + side + 13.0), note);
            drawing.with_tip(name, |drawing| {
                drawing.text("soft", (left, top + side + 26.0), &shortened(name, side));
            });
        }
        drawing.height = (top + side + 30.0).round();
    }
    drawing.height += 8.0;
    drawing
}

pub fn draw_game(mut drawing: Drawing, game: &Game, paths: &[GroupPath]) -> Drawing {
    let pen = |place| Pen::nth(place).solid();
    drawing.legend(Mark::Line, paths.iter().zip(0..).map(|(it, at)| (pen(at), it.name.clone())));
    let top = drawing.height + 24.0;
    drawing.height = top + SIDE + 18.0;
    let size = game.board().size();
    let width = SIDE / size as f64;
    let corner = |row: usize, column: usize| {
        (LEFT + width * (column - 1) as f64, top + width * (row - 1) as f64)
    };
    for row in 1..=size {
        let (x, y) = corner(row, row);
        drawing.text("soft middle", (x + width / 2.0, top - 6.0), &row.to_string());
        drawing.text("soft end", (LEFT - 6.0, y + width / 2.0 + 4.0), &row.to_string());
        for column in 1..=size {
            let colour = game.board().colour(row, column).expect("the cell is on the board");
            draw_cell(&mut drawing, colour, corner(row, column), width - 1.0);
        }
    }
    for (place, path) in paths.iter().enumerate() {
        // Groups may cross the same cells at different times, so each has a track of its own.
        let track = (width - 1.0) * (0.25 + 0.5 * (place as f64 + 0.5) / paths.len() as f64);
        for step in &path.steps {
            let corners = step.map(Board::coordinates).map(|(row, column)| corner(row, column));
            let class = format!("{} step", pen(place).line());
            drawing.path(&class, corners.map(|(x, y)| (x + track, y + track)));
        }
    }
    let pieces: Vec<Piece> = game.pieces().collect();
    for ((index, piece), below) in pieces.iter().enumerate().zip(game.heights()) {
        let is_with = |other: &&Piece| (other.row, other.column) == (piece.row, piece.column);
        let (height, below) = (pieces.iter().filter(is_with).count() as f64, below as f64);
        // A stack climbs the cell's diagonal.
        let offset = (width - 1.0) * (below + 0.5) / height;
        let (x, y) = corner(piece.row, piece.column);
        let radius = (0.3 * width / height.sqrt()).min(20.0);
        let colour = game.board().colour(piece.row, piece.column).expect("it is on the board");
        draw_piece(
            &mut drawing,
            index + 1,
            (piece, colour),
            (x + offset, y + width - 1.0 - offset),
            radius,
        );
    }
    drawing
}

fn draw_cell(drawing: &mut Drawing, colour: Colour, (x, y): Spot, width: f64) {
    drawing.rect(&format!("class=\"{}\"", CLASSES[colour as usize]), (x, y), (width, width));
    // In the corner, no piece covers the mark.
    colour_mark(drawing, colour, (x, y), width);
}

/// Marks a cell's corner, so that its colour can be told by shape: a wedge or a crossed square.
pub(super) fn colour_mark(drawing: &mut Drawing, colour: Colour, (x, y): Spot, width: f64) {
    let side = (0.3 * width).min(18.0);
    match colour {
        Colour::White => {}
        Colour::Red => drawing.path("red-mark", [(x, y), (x + side, y), (x, y + side), (x, y)]),
        Colour::Blue => {
            drawing.rect("class=\"blue\"", (x, y), (side, side));
            let [near, middle, far] = [0.2, 0.5, 0.8].map(|along| along * side);
            let cross = [(near, near), (far, far), (middle, middle), (far, near), (near, far)];
            drawing.path("blue-mark", cross.map(|(right, down)| (x + right, y + down)));
        }
    }
}

/// A numbered disc in the colour of its cell, drawn out to a point on the side that it faces.
fn draw_piece(
    drawing: &mut Drawing,
    number: usize,
    (piece, colour): (&Piece, Colour),
    (x, y): Spot,
    radius: f64,
) {
    let degrees = match piece.direction {
        Direction::Right => 0,
        Direction::Down => 90,
        Direction::Left => 180,
        Direction::Up => 270,
    };
    let (outline, class) = (1.6 / radius, CLASSES[colour as usize]);
    drawing.push(format_args!(
        r#"<path class="piece {class}" stroke-width="{outline:.2}" transform="translate({x:.1} {y:.1}) rotate({degrees}) scale({radius:.1})" d="M1.7,0 .59,.81A1,1 0 1 1 .59,-.81Z"/>"#
    ));
    let font = if radius < 10.0 { "" } else { "title" };
    let baseline = y + if radius < 10.0 { 4.0 } else { 5.0 };
    let ink = if colour == Colour::Blue { "on-dark" } else { "on-light" };
    drawing.text(&format!("middle bold {ink} {font}"), (x, baseline), &number.to_string());
}
