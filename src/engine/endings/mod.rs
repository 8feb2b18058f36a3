//! Playing backwards: the starts that end, found by undoing moves from every ending.
//!
//! `undo.rs` undoes one move, and `last_moves.rs` numbers the endings. Two searches use them:
//!
//! - On one board, `walk.rs` goes back depth first, and `flight.rs` speeds it up while all pieces
//!   are alone. `one_board.rs` counts or lists the starts, and `extend.rs` lengthens a game.
//! - For all boards with one `layout.rs` of blue cells, `graph.rs` finds the ways back and
//!   `links.rs` follows them. `colourings.rs` sums the boards, and `each_board.rs` keeps them apart.

mod colourings;
mod each_board;
mod extend;
mod flight;
mod graph;
mod last_moves;
mod layout;
mod links;
mod one_board;
#[cfg(test)]
mod tests;
mod undo;
mod walk;

pub(crate) use colourings::{LAYOUT_PIECES, search_bytes, search_layout};
pub use each_board::ListedBoard;
pub(crate) use each_board::{count_each_board, table_bytes};
pub(crate) use extend::Extension;
#[cfg(feature = "cli")]
pub(crate) use layout::Symmetry;
pub(crate) use layout::{Layout, MAX_LAYOUT_SIZE};
pub(crate) use one_board::{BoardSearch, Ends, count_starts};
