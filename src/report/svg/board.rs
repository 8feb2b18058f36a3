//! A game's start, drawn as a board.

use super::{Drawing, Spot, WIDTH};
use crate::game::{Colour, Direction, Game, Piece};

const SIDE: f64 = 336.0;
const LEFT: f64 = (WIDTH - SIDE) / 2.0 + 6.0;

pub(in crate::report) fn draw_game(mut drawing: Drawing, game: &Game) -> Drawing {
    let top = drawing.height + 24.0;
    drawing.height = top + SIDE + 18.0;
    let size = game.board().size();
    let width = SIDE / size as f64;
    let corner = |row: usize, column: usize| {
        (LEFT + width * (column - 1) as f64, top + width * (row - 1) as f64)
    };
    for row in 1..=size {
        let (x, y) = corner(row, row);
        drawing.text("soft small middle", (x + width / 2.0, top - 6.0), &row.to_string());
        drawing.text("soft small end", (LEFT - 6.0, y + width / 2.0 + 3.0), &row.to_string());
        for column in 1..=size {
            let colour = game.board().colour(row, column).expect("the cell is on the board");
            draw_cell(&mut drawing, colour, corner(row, column), width - 1.0);
        }
    }
    let pieces: Vec<Piece> = game.pieces().collect();
    for (index, piece) in pieces.iter().enumerate() {
        let is_with = |other: &&Piece| (other.row, other.column) == (piece.row, piece.column);
        let [height, below] =
            [&pieces[..], &pieces[..index]].map(|some| some.iter().filter(is_with).count() as f64);
        // A stack climbs the cell's diagonal.
        let offset = (width - 1.0) * (below + 0.5) / height;
        let (x, y) = corner(piece.row, piece.column);
        let radius = (0.3 * width / height.sqrt()).min(20.0);
        draw_piece(&mut drawing, index + 1, piece, (x + offset, y + width - 1.0 - offset), radius);
    }
    drawing
}

fn draw_cell(drawing: &mut Drawing, colour: Colour, (x, y): Spot, width: f64) {
    let class = ["white", "red", "blue"][colour as usize];
    drawing.rect(&format!("class=\"{class}\""), (x, y), (width, width));
    match colour {
        Colour::Blue => draw_cross(drawing, (x + 0.3 * width, y + 0.3 * width), 0.4 * width),
        _ => colour_mark(drawing, colour, (x, y), width),
    }
}

/// Marks a cell's corner, so that its colour can be told by shape: a wedge or a crossed square.
pub(in crate::report) fn colour_mark(
    drawing: &mut Drawing,
    colour: Colour,
    (x, y): Spot,
    width: f64,
) {
    let side = (0.3 * width).min(18.0);
    match colour {
        Colour::White => {}
        Colour::Red => drawing.path("red-mark", [(x, y), (x + side, y), (x, y + side), (x, y)]),
        Colour::Blue => {
            drawing.rect("class=\"blue\"", (x, y), (side, side));
            draw_cross(drawing, (x + 0.2 * side, y + 0.2 * side), 0.6 * side);
        }
    }
}

fn draw_cross(drawing: &mut Drawing, (x, y): Spot, side: f64) {
    let centre = (x + side / 2.0, y + side / 2.0);
    drawing.path("blue-mark", [(x, y), (x + side, y + side), centre, (x + side, y), (x, y + side)]);
}

/// A numbered disc that is drawn out to a point on the side that it faces.
fn draw_piece(drawing: &mut Drawing, number: usize, piece: &Piece, (x, y): Spot, radius: f64) {
    let degrees = match piece.direction {
        Direction::Right => 0,
        Direction::Down => 90,
        Direction::Left => 180,
        Direction::Up => 270,
    };
    let outline = 1.0 / radius;
    drawing.push(format_args!(
        r#"<path class="piece" stroke-width="{outline:.2}" transform="translate({x:.1} {y:.1}) rotate({degrees}) scale({radius:.1})" d="M1.7,0 .59,.81A1,1 0 1 1 .59,-.81Z"/>"#
    ));
    let font = if radius < 10.0 { "small" } else { "title" };
    let baseline = y + if radius < 10.0 { 3.5 } else { 5.0 };
    drawing.text(&format!("middle bold on-dark {font}"), (x, baseline), &number.to_string());
}
