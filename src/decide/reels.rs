//! Memory for lanes' frames, shared so that one long game does not leave every lane large.

use super::frame::Frame;

/// Most games fit a reel for this many turns. A reel has a frame for each, and one for the start.
const FEWEST_TURNS: usize = 256;

/// Of each size, this many reels are kept, or as many as last this many turns if that is more.
const SPARE_REELS: usize = 4;
const SPARE_TURNS: usize = 1 << 15;

/// Spare reels. Those at index `i` are for `FEWEST_TURNS << i` turns.
#[derive(Default)]
pub(super) struct Reels(Vec<Vec<Vec<Frame>>>);

impl Reels {
    /// Empties a reel, and leaves one of the smallest size in its place.
    #[inline(always)]
    pub(super) fn rewind(&mut self, frames: &mut Vec<Frame>) {
        frames.clear();
        if frames.capacity() != FEWEST_TURNS + 1 {
            self.exchange(frames, FEWEST_TURNS);
        }
    }

    /// Moves the frames to a larger reel unless theirs lasts this many turns.
    #[inline(always)]
    pub(super) fn make_room(&mut self, frames: &mut Vec<Frame>, turns: usize) {
        if frames.capacity() <= turns {
            self.exchange(frames, turns.next_power_of_two());
        }
    }

    fn exchange(&mut self, frames: &mut Vec<Frame>, turns: usize) {
        let mut reel = self.shelf(turns).pop().unwrap_or_else(|| Vec::with_capacity(turns + 1));
        reel.append(frames);
        let old = std::mem::replace(frames, reel);
        if old.capacity() > FEWEST_TURNS {
            let turns = old.capacity() - 1;
            let shelf = self.shelf(turns);
            if shelf.len() < SPARE_REELS.max(SPARE_TURNS / turns) {
                shelf.push(old);
            }
        }
    }

    fn shelf(&mut self, turns: usize) -> &mut Vec<Vec<Frame>> {
        let index = (turns / FEWEST_TURNS).ilog2() as usize;
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        &mut self.0[index]
    }
}
