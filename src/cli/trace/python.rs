//! A trace as plain values, for the Python package.

use crate::engine::game::{Game, Rules};
use crate::solutions::trace::{Format, Trace, Turns};

/// What a trace as JSON Lines or as codes holds for the turns from `first` on: an object for each
/// move, or the code of the state after each turn. It ends early if `stop` returns true.
///
/// # Errors
/// In words, if the game does not reach those turns.
pub fn trace_lines(
    game: &Game,
    rules: Rules,
    as_codes: bool,
    (first, last): (u64, Option<u64>),
    stop: &dyn Fn() -> bool,
) -> Result<Vec<String>, String> {
    let (trace, format) =
        (Trace::new(game, rules), if as_codes { Format::Codes } else { Format::Json });
    let selection = trace.select(format, Some(Turns { first, last }));
    let window = &selection.map_err(|error| error.to_string())?.windows[0];
    Ok(match format {
        Format::Codes => {
            trace.later_games(window).map(|later| later.code()).take_while(|_| !stop()).collect()
        }
        _ => trace.json_lines(1, window).take_while(|_| !stop()).collect(),
    })
}
