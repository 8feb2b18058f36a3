//! What a search back from the endings finds.

use crate::engine::game::Game;
use crate::engine::histogram::Histogram;

/// Some starts that end.
pub(crate) struct Ends {
    pub(crate) end_turns: Histogram,
    /// A start that ends on the last of those turns.
    pub(crate) longest: Option<Game>,
}
