//! Makes a failing game small, keeping it legal for the judge.

use super::edit;
use super::sample::Sample;
use crate::engine::game::{Colour, Direction, Game, JUDGE_TURN_LIMIT, Piece, Rules};

/// Gives games that may be lighter than this one.
type Step = fn(&Game, Rules) -> Vec<Game>;

const STEPS: [Step; 6] =
    [start_later, drop_a_piece, drop_lines, whiten_areas, whiten_a_cell, nudge_a_piece];

/// Lightens a game until no step helps. `first_failing` gives the index of the first of some
/// games that still fails; once it is out of time, it finds none.
///
/// The `small` games are tried first, since a long game rarely survives any change.
pub(super) fn shrink<E>(
    mut best: Sample,
    rules: Rules,
    small: &[Sample],
    mut first_failing: impl FnMut(&[Sample]) -> Result<Option<usize>, E>,
) -> Result<Sample, E> {
    let mut passed = ahash::AHashSet::new();
    let mut improve = |best: &mut Sample, mut lighter: Vec<Sample>| {
        lighter.retain(|sample| sample.weight() < best.weight() && !passed.contains(&sample.game));
        lighter.sort_by_key(Sample::weight);
        lighter.dedup();
        let found = first_failing(&lighter)?;
        let mut lighter = lighter.into_iter();
        passed.extend(lighter.by_ref().take(found.unwrap_or(usize::MAX)).map(|it| it.game));
        Ok(lighter.next().map(|sample| *best = sample).is_some())
    };
    improve(&mut best, small.to_vec())?;
    loop {
        let before = best.weight();
        for step in STEPS {
            loop {
                let changed = Sample::all(step(&best.game, rules), rules);
                if !improve(&mut best, changed)? {
                    break;
                }
            }
        }
        if best.weight() == before {
            return Ok(best);
        }
    }
}

fn cells(game: &Game) -> impl Iterator<Item = (usize, usize)> + use<> {
    let lines = 1..=game.board().size();
    lines.clone().flat_map(move |row| lines.clone().map(move |column| (row, column)))
}

fn whitened(game: &Game, area: impl Fn(usize, usize) -> bool) -> Option<Game> {
    edit::painted(game, |row, column| area(row, column).then_some(Colour::White))
}

fn start_later(game: &Game, rules: Rules) -> Vec<Game> {
    let starts: Vec<Game> = edit::later_starts(game, rules, JUDGE_TURN_LIMIT as usize).collect();
    // The last start, then ever wider gaps back from it.
    let gaps = std::iter::successors(Some(1_usize), |gap| gap.checked_mul(2));
    gaps.map_while(|gap| Some(starts[starts.len().checked_sub(gap)?].clone())).collect()
}

fn drop_a_piece(game: &Game, _: Rules) -> Vec<Game> {
    (0..game.piece_count()).filter_map(|index| edit::with_piece(game, index, None)).collect()
}

fn drop_lines(game: &Game, _: Rules) -> Vec<Game> {
    cells(game).filter_map(|(row, column)| edit::without_lines(game, row, column)).collect()
}

fn whiten_areas(game: &Game, _: Rules) -> Vec<Game> {
    let all_of = |colour| whitened(game, |r, c| game.board().colour(r, c) == Some(colour));
    let lines = (1..=game.board().size())
        .flat_map(|line| [whitened(game, |r, _| r == line), whitened(game, |_, c| c == line)]);
    [all_of(Colour::Red), all_of(Colour::Blue)].into_iter().chain(lines).flatten().collect()
}

fn whiten_a_cell(game: &Game, _: Rules) -> Vec<Game> {
    cells(game).filter_map(|cell| whitened(game, |row, column| (row, column) == cell)).collect()
}

fn nudge_a_piece(game: &Game, _: Rules) -> Vec<Game> {
    let nudges = |(index, piece): (usize, Piece)| {
        let Piece { row, column, .. } = piece;
        let moved = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
            .map(|(row, column)| Piece { row, column, ..piece });
        let turned = Direction::ALL.map(|direction| Piece { direction, ..piece });
        moved.into_iter().chain(turned).map(move |new| edit::with_piece(game, index, Some(new)))
    };
    game.pieces().enumerate().flat_map(nudges).flatten().collect()
}
