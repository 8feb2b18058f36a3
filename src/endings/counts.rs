//! What a search back from the endings finds.

use crate::game::Game;
pub(super) use crate::tally::EndTurns;

/// Some starts that end.
pub(crate) struct Ends {
    pub(crate) end_turns: EndTurns,
    /// A start that ends on the last of those turns.
    pub(crate) longest: Option<Game>,
}
