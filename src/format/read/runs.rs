//! Runs of printed games with nothing between them, which all threads can parse at once.
//!
//! The text is cut into blocks where a game seems to start. A block counts only as far as its games
//! follow on from the block before, and the rest goes back to be read a line at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fast::{self, Extent, WINDOW};
use super::lines::{Block, Lines};
use crate::errands::{Errand, Errands};
use crate::game::Game;

/// Beyond these, the general path counts blank lines towards its limit.
const MOST_BLANK_LINES: usize = 8;

/// Some games, each of which has the start of another right after it.
#[derive(Default)]
pub(crate) struct Run {
    pub(crate) games: Vec<Game>,
    /// The first game whose stacks rest on the order of its pieces' numbers.
    pub(crate) first_stacked: Option<usize>,
    pub(super) ends_in_code: bool,
    extent: Extent,
}

impl Run {
    /// The games that start the text and lie within its first `end` bytes.
    fn parse(text: &[u8], end: usize, likely_games: usize) -> Self {
        let mut run = Self { games: Vec::with_capacity(likely_games), ..Self::default() };
        let mut extent = Extent::default();
        while run.extent.bytes < end
            && let Some(game) = fast::game(&text[run.extent.bytes..], &mut extent)
        {
            let (mut rest, mut blank_lines) = (&text[run.extent.bytes + extent.bytes..], 0);
            while blank_lines < MOST_BLANK_LINES
                && let Some(below) = fast::line_end(rest)
            {
                (rest, blank_lines) = (below, blank_lines + 1);
            }
            let bytes = text.len() - rest.len();
            if bytes > end || !fast::starts_game(rest) {
                break;
            }
            if run.first_stacked.is_none() && game.is_stacked_by_number() {
                run.first_stacked = Some(run.games.len());
            }
            run.games.push(game);
            run.ends_in_code = extent.lines == 1;
            run.extent = Extent { bytes, lines: run.extent.lines + extent.lines + blank_lines };
        }
        run
    }
}

#[derive(Default)]
pub(super) struct Runs {
    posted: VecDeque<(Arc<Block>, Errand<Run>)>,
    /// Whether the last run used up the text at hand, so that the next block is likely a run too.
    is_flowing: bool,
    /// A few more games than the last block had.
    likely_games: usize,
}

impl Runs {
    /// Takes the run that the lines start with. If there is none, all their text is back in them.
    pub(super) fn next(&mut self, lines: &mut Lines, errands: &Errands) -> Option<Run> {
        while self.is_flowing
            && self.posted.len() < errands.enough()
            && let Some(block) = lines.cut_block().map(Arc::new)
        {
            let (own, games) = (Arc::clone(&block), self.likely_games);
            self.posted
                .push_back((block, errands.post(move || Run::parse(&own.text, own.end, games))));
        }
        let Some((block, errand)) = self.posted.pop_front() else {
            let text = lines.ahead();
            let run = Run::parse(text, text.len(), 0);
            self.is_flowing = run.extent.bytes > text.len().saturating_sub(WINDOW).max(WINDOW);
            if run.games.is_empty() {
                return None;
            }
            lines.skip(run.extent.bytes, run.extent.lines);
            return Some(run);
        };
        let mut run = errands.finish(errand);
        self.likely_games = run.games.len() + run.games.len() / 8;
        if run.extent.bytes < block.end {
            let mut text = block.text[run.extent.bytes..block.end].to_vec();
            self.posted.drain(..).for_each(|(later, _)| text.extend(&later.text[..later.end]));
            lines.give_back(text);
            self.is_flowing = false;
            run.games.shrink_to_fit();
        }
        if run.games.is_empty() {
            return None;
        }
        // The block's bytes left the lines when it was cut.
        lines.skip(0, run.extent.lines);
        Some(run)
    }
}
