//! The CSV of `list cycles`, added up by shape.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;

use ahash::AHashSet;
use serde::Deserialize;

use super::error::Problem;
use super::source::Contents;
use crate::engine::decide::{Decider, Outcome};
use crate::engine::game::{Game, Rules};
use crate::formats::sheet::Sheet;
use crate::formats::text::counted;
use crate::jobs::census::shape_of;
use crate::report::table::{CycleShape, CyclesByShape, Table};

/// No board that a table census takes has a longer cycle.
const LONGEST_PERIOD: u64 = 1 << 26;

#[derive(Deserialize)]
struct CycleRow<'a> {
    game: Game,
    period: u64,
    starts: u32,
    shape: &'a str,
}

pub(super) fn read(
    name: &str,
    mut sheet: Sheet<impl Read>,
    table: &mut Table,
) -> Result<Contents, Problem> {
    sheet.require(&["game", "period", "starts"]).map_err(Problem::other_csv)?;
    let mut by_name: BTreeMap<String, CycleShape> = BTreeMap::new();
    let (mut first_game, mut states) = (None, AHashSet::new());
    while sheet.advance()? {
        let CycleRow { game, period, starts, shape } = sheet.read()?;
        let first: &Game = first_game.get_or_insert_with(|| game.clone());
        if (first.board(), first.piece_count()) != (game.board(), game.piece_count()) {
            Err(sheet.error("this cycle has another board or piece count than the first"))?;
        }
        if !states.insert(game.start()) {
            Err(sheet.error("this cycle is listed twice"))?;
        }
        let starts = starts.into();
        let Some(known) = by_name.get_mut(shape) else {
            let (name, example, example_starts) = (shape.into(), game, starts);
            let new = CycleShape { name, period, cycles: 1, starts, example, example_starts };
            by_name.insert(shape.into(), new);
            continue;
        };
        (known.cycles, known.starts) = (known.cycles + 1, known.starts + starts);
        if starts > known.example_starts {
            (known.example, known.example_starts) = (game, starts);
        }
    }

    let mut shapes = Vec::from_iter(by_name.into_values());
    shapes.sort_by_key(|shape| Reverse(shape.starts));
    // The list does not name its rule set, so it is found by playing.
    let fits = |&rules: &Rules| shapes.iter().all(|shape| is_true(shape, rules));
    let rules = Vec::from_iter(Rules::BOTH.into_iter().filter(fits));
    if rules.is_empty() {
        let cause =
            "played again, its games do not have their periods and shapes under one rule set";
        return Err(Problem::Census(cause.into()));
    }
    let (cycles, starts): (u64, u64) =
        (shapes.iter().map(|it| it.cycles).sum(), shapes.iter().map(|it| it.starts).sum());
    let contents = format!("{} of {}", counted(cycles, "cycle"), counted(shapes.len(), "shape"));
    let list = CyclesByShape { file: name.into(), rules, shapes };
    table.cycle_lists.extend((starts > 0).then_some(list));
    Ok((starts, contents))
}

fn is_true(shape: &CycleShape, rules: Rules) -> bool {
    let decider = Decider::new().max_turns(shape.period.min(LONGEST_PERIOD));
    let verdict = decider.decide(&shape.example, rules);
    verdict.outcome() == Outcome::Loops { tail: 0, period: shape.period.into() }
        && shape_of(&verdict) == shape.name
}
