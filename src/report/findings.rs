//! Every sentence that can open a report.
//!
//! A finding is one whole template, and each `{Column}` in it is filled with that cell of one row
//! of a table on the page. So a sentence says nothing that its table does not.

use super::output::BLANK;

/// A report has no more findings than this.
pub(super) const MAX_FINDINGS: usize = 8;

pub(super) const ENDS: &str = "Under {Rules}, {Ends} of the {Games} games end: {Share}, with a \
    95% interval of {Low} to {High}.";
pub(super) const ENDS_POOLED: &str = "Under {Rules}, {Ends} of the {Games} games end: {Share}. They \
    are pooled over several settings, so that describes only this mix of them.";
pub(super) const ENDS_EXACTLY: &str =
    "Under {Rules}, exactly {Ends} of the {Games} games end: {Share}. The others loop.";
pub(super) const ENDS_ON_RANDOM_BOARDS: &str = "Under {Rules}, {Share} of the starts end on these \
    random boards. For all boards that are drawn like them, the 95% interval is {Low} to {High}.";
pub(super) const ENDS_AT_LEAST: &str = "Under {Rules}, at least {Ends} of the {Games} games end \
    ({Share}). The budget of turns left {Undecided} undecided.";

pub(super) const LEADER: &str = "Under {Rules}, {Leader} has the highest share of games that end \
    ({Share}), and {Next} the next ({Its share}). On these boards: {On these boards}. On other \
    boards like them: {On other boards like them}.";
pub(super) const LEADER_AT_SETTING: &str = "Under {Rules} with {Setting}, {Leader} has the highest \
    share of games that end ({Share}), and {Next} the next ({Its share}). On these boards: {On \
    these boards}. On other boards like them: {On other boards like them}. The table has the \
    leader at each setting.";

pub(super) const RANGE: &str = "Under {Rules}, the share that ends changes with the {Parameter} \
    ({Games}). It is lowest with {Lowest with} ({Lowest}), and highest with {Highest with} \
    ({Highest}).";
pub(super) const USUAL_DENSITY: &str = "Under {Rules}, if each cell is red with a chance of 20% \
    and blue with 10%, {With 20% red and 10% blue} of the games end. With every board counted \
    once, {With every board once} do.";

pub(super) const MINUS_ONE: &str = "In {Set} under {Rules}, the judge answers −1 for {Answers of \
    −1} of the games, and {Really end} of those really end ({Share}).";
pub(super) const MINUS_ONE_AT_WORST: &str = "In {Set} under {Rules}, the judge answers −1 for \
    {Answers of −1} of the games, and {Really end} of those really end ({Share}). The worst \
    setting is {Worst setting}, where {Share there} do.";

pub(super) const LONGEST_GAME: &str =
    "Under {Rules}, the longest game of the {Among} ends on turn {Turns}. It is from {From}.";
pub(super) const BOARDS: &str = "Under {Rules} with {Pieces}, the highest share that ends on any \
    of the {Boards} boards is {Highest} ({Highest on}), and the lowest is {Lowest} ({Lowest on}).";
pub(super) const LISTED_BOARDS: &str = "Under {Rules} with {Pieces} pieces, {Share} of the starts on \
    {Boards} boards of {Size} end, and {Highest} on the best. Boards with no ending: {No ending}. \
    Boards with an ending after turn 1000: {Late ending}.";
pub(super) const CYCLES: &str = "Under {Rules}, no shape of cycle takes more starts than {Shape}, \
    which has {Share} of the starts that loop.";

pub(super) struct Finding {
    pub(super) text: String,
    /// The place of its table in its section.
    pub(super) table: usize,
    /// If there are too many findings, those with the lowest numbers are kept.
    pub(super) priority: usize,
    /// The command that plays the game that it names.
    pub(super) command: Option<String>,
    /// The file that replays that game.
    pub(super) replay: Option<String>,
}

/// Fills a template from a row of a table with these columns.
pub(super) fn filled(template: &str, columns: &[String], row: &[String]) -> String {
    // A table leaves out a column that is all blank, which a set's name can make it.
    let cell = |name| columns.iter().position(|it| it == name).map_or(BLANK, |at| &row[at]);
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(place, text)| if place % 2 == 0 { text } else { cell(text) }).collect()
}
