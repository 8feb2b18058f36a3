//! Memory for lanes' frames, shared so that one long game does not leave every lane large.

use super::frame::Frame;

/// The frames of most games fit a reel of the smallest size.
const SMALLEST: usize = 256;

/// Spare reels. Those at index `i` hold `SMALLEST << i` frames.
#[derive(Default)]
pub(super) struct Reels(Vec<Vec<Vec<Frame>>>);

impl Reels {
    /// Empties a reel, and leaves one of the smallest size in its place.
    #[inline(always)]
    pub(super) fn rewind(&mut self, frames: &mut Vec<Frame>) {
        frames.clear();
        if frames.capacity() != SMALLEST {
            self.exchange(frames, SMALLEST);
        }
    }

    /// Moves the frames to a larger reel unless theirs holds `len`.
    #[inline(always)]
    pub(super) fn make_room(&mut self, frames: &mut Vec<Frame>, len: usize) {
        if frames.capacity() < len {
            self.exchange(frames, len.next_power_of_two());
        }
    }

    fn exchange(&mut self, frames: &mut Vec<Frame>, capacity: usize) {
        let mut reel = self.shelf(capacity).pop().unwrap_or_else(|| Vec::with_capacity(capacity));
        reel.append(frames);
        let old = std::mem::replace(frames, reel);
        if old.capacity() >= SMALLEST && old.capacity().is_power_of_two() {
            self.shelf(old.capacity()).push(old);
        }
    }

    fn shelf(&mut self, capacity: usize) -> &mut Vec<Vec<Frame>> {
        let index = (capacity / SMALLEST).ilog2() as usize;
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        &mut self.0[index]
    }
}
