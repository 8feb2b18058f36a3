//! Runs of printed games with nothing between them, which all threads can parse at once.
//!
//! The text is cut into blocks. The *middle* of each is parsed on any thread, from the first game
//! that seems to start in it. A middle counts only if a *seam* of plain games leads from the one
//! before to just its start. If not, its block and all later ones go back, to be read in order.

use std::collections::VecDeque;

use super::fast::{self, Extent, WINDOW};
use super::lines::Lines;
use crate::engine::game::Game;
use crate::formats::bytes::Block;
use crate::formats::errands::{Errand, Errands};

/// Tests cut small blocks, so that short texts have many seams.
const BLOCK_BYTES: usize = if cfg!(any(test, fuzzing)) { 3 * WINDOW } else { 1 << 17 };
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
        while run.extent.bytes < end
            && let Some(extent) = fast::push_game(&text[run.extent.bytes..], &mut run.games)
        {
            let (mut rest, mut blank_lines) = (&text[run.extent.bytes + extent.bytes..], 0);
            while blank_lines < MOST_BLANK_LINES
                && let Some(below) = fast::line_end(rest)
            {
                (rest, blank_lines) = (below, blank_lines + 1);
            }
            let bytes = text.len() - rest.len();
            if bytes > end || !fast::starts_game(rest) {
                run.games.pop();
                break;
            }
            let last = run.games.len() - 1;
            if run.first_stacked.is_none() && run.games[last].is_stacked_by_number() {
                run.first_stacked = Some(last);
            }
            run.ends_in_code = extent.lines == 1;
            run.extent = Extent { bytes, lines: run.extent.lines + extent.lines + blank_lines };
        }
        run
    }
}

/// A block, and the run that fills all of it but its two ends, if one does.
struct ParsedBlock {
    block: Block,
    /// Where the run starts, and the run.
    middle: Option<(usize, Run)>,
}

impl ParsedBlock {
    fn new(block: Block, likely_games: usize) -> Self {
        let text = &block.bytes;
        let starts_game = |&at: &usize| text[at - 1] == b'\n' && fast::game(&text[at..]).is_some();
        let middle = |start: usize| {
            let run = Run::parse(&text[start..], text.len() - start, likely_games);
            let tail = &text[start + run.extent.bytes..];
            (!run.games.is_empty() && tail.len() < WINDOW && tail.is_ascii())
                .then_some((start, run))
        };
        let start = (1..text.len().min(WINDOW)).find(starts_game).filter(|_| block.end.is_none());
        Self { middle: start.and_then(middle), block }
    }

    /// Takes the seam, which starts with the text at hand, and the middle.
    fn take_runs(&mut self, lines: &mut Lines) -> Option<[Run; 2]> {
        let (start, middle) = self.middle.take()?;
        let (before, text) = (lines.buffer.at_hand(), &self.block.bytes);
        let across = [before, &text[..text.len().min(start + WINDOW)]].concat();
        let seam = Run::parse(&across, before.len() + start, 0);
        if seam.extent.bytes < before.len() + start {
            return None;
        }
        lines.skip(before.len(), seam.extent.lines + middle.extent.lines);
        lines.buffer.push(Block { bytes: text[start + middle.extent.bytes..].into(), end: None });
        Some([seam, middle])
    }
}

#[derive(Default)]
pub(super) struct Runs {
    posted: VecDeque<Errand<ParsedBlock>>,
    /// The run after the seam that was given last.
    middle: Option<Run>,
    /// Whether the last run used up the text at hand, so that the next block is likely a run too.
    is_flowing: bool,
    /// A few more games than the last block had.
    likely_games: usize,
}

impl Runs {
    /// Takes the run that the lines start with. If there is none, all their text is back in them.
    pub(super) fn next(&mut self, lines: &mut Lines, errands: &Errands) -> Option<Run> {
        if let Some(run) = self.middle.take().or_else(|| self.next_seam(lines, errands)) {
            return Some(run);
        }
        let text = lines.ahead();
        let run = Run::parse(text, text.len().min(BLOCK_BYTES), 0);
        self.is_flowing = run.extent.bytes > text.len().saturating_sub(WINDOW).max(WINDOW);
        if run.games.is_empty() {
            return None;
        }
        lines.skip(run.extent.bytes, run.extent.lines);
        Some(run)
    }

    fn next_seam(&mut self, lines: &mut Lines, errands: &Errands) -> Option<Run> {
        while self.is_flowing
            && self.posted.len() < errands.enough()
            && let Some(read) = lines.buffer.cut_block(BLOCK_BYTES)
        {
            let games = self.likely_games;
            self.posted.push_back(errands.post(move || ParsedBlock::new(read(), games)));
        }
        let mut first = errands.finish(self.posted.pop_front()?);
        let Some([seam, middle]) = first.take_runs(lines) else {
            self.posted.drain(..).for_each(|later| first.block.append(errands.finish(later).block));
            lines.buffer.push(first.block);
            return None;
        };
        self.likely_games = middle.games.len() + middle.games.len() / 8;
        self.middle = Some(middle);
        Some(seam)
    }
}
