//! The starts that end, found by undoing moves from every ending. All other starts loop.

mod colourings;
mod counts;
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
pub(crate) use counts::Ends;
pub(crate) use each_board::{Counted, count_each_board, table_bytes};
pub(crate) use extend::Extension;
pub(crate) use layout::{Layout, MAX_LAYOUT_SIZE};
pub(crate) use one_board::BoardSearch;
