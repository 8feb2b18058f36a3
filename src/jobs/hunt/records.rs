//! Hunting the longest game of each of many sizes and piece counts.

use std::time::{Duration, Instant};

use super::settings::{Hunt, HuntError, HuntResult};
use crate::engine::game::{Game, Rng};
use crate::jobs::Control;

/// Runs these hunts, which are under one rule set and have their smaller cases before them, and
/// gives `each` their results. Each has so much time, besides its own limit on steps.
///
/// No result is worse than a `known` game or an earlier result that can be enlarged to fit it. That
/// holds even once `control` says to stop, since the remaining hunts then only take the best start.
pub(crate) fn hunt_records<E: From<HuntError>>(
    hunts: &[Hunt],
    known: Vec<Game>,
    time: Option<Duration>,
    control: &Control<'_>,
    mut each: impl FnMut(HuntResult) -> Result<(), E>,
) -> Result<(), E> {
    let Some(first) = hunts.first() else { return Ok(()) };
    let mut known = first.scored(known)?;
    for hunt in hunts {
        let run_half = |half: u64, hunt: Hunt| {
            let started = Instant::now();
            let stop =
                || control.is_stopped() || time.is_some_and(|time| started.elapsed() >= time / 2);
            let [size, pieces] = hunt.shape().map(|number| number as u64);
            let seed = Rng::new(&[hunt.seed, size, pieces, half]).next_u64();
            let steps = hunt.steps / 2 + half * (hunt.steps % 2);
            hunt.seed(seed).steps(steps).run(&control.stop_when(&stop), |_| {})
        };
        // A hunt stays near the game that it starts from, and an enlarged game leaves the new
        // cells unused. So half of the effort goes to a hunt from nothing.
        let fresh = run_half(0, hunt.clone())?;
        known.extend(hunt.scored(Vec::from_iter(fresh.game))?);
        let start = hunt.best_start(&known);
        let found = run_half(1, start.into_iter().fold(hunt.clone(), Hunt::starting_from))?;
        known.extend(hunt.scored(Vec::from_iter(found.game.clone()))?);
        each(found)?;
    }
    Ok(())
}
