//! The starts that end on each board of a layout, from one search of the whole layout.
//!
//! A way back needs each open cell to be white, to be red, or nothing. Its starts are added to a
//! table with an entry for each such set of needs, which is a number in base 3. Then, cell by cell,
//! the entries that need nothing of the cell are added to those for both of its colours.

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::graph::Graph;
use super::layout::Layout;
use super::links::{BATCH, Visit, follow_all};
use super::one_board::count_starts;
use crate::engine::game::{Board, JUDGE_TURN_LIMIT, Rules};

/// One board, and how many of its starts end. Its turns and flips have the same counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListedBoard {
    /// The board.
    pub board: Board,
    /// The rule set.
    pub rules: Rules,
    /// The number of pieces.
    pub k: usize,
    /// How many boards are turns or flips of this one, itself included.
    pub copies: u64,
    /// How many starts the board has.
    pub starts: u64,
    /// The starts that end, however late.
    pub ends: u64,
    /// The starts that end after turn 1000, which `ends` includes.
    pub ends_late: u64,
    /// The latest end turn, or 0 if no start ends.
    pub longest_game: u64,
}

/// Some starts that end, and the latest of their end turns. A start counts once for each copy of
/// its last move, and eight times the starts of a 4×4 board with five pieces is just below 2^32.
type Entry = [u32; 2];

/// The size of the table that a layout needs.
pub(crate) fn table_bytes(layout: Layout) -> u64 {
    size_of::<Entry>() as u64 * 3_u64.pow(layout.open_cells() as u32)
}

/// Counts each board of a layout up to turning and flipping. Gives `None` if `stop` returned true.
pub(crate) fn count_each_board(
    layout: Layout,
    pieces: usize,
    rules: Rules,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<ListedBoard>> {
    let mut table = match pieces {
        4 => search::<4>(layout, rules, stop)?,
        5 => search::<5>(layout, rules, stop)?,
        _ => unreachable!("a list checks its number of pieces"),
    };
    spread(&mut table.entries);

    // Of the last moves that the layout's symmetries turn into each other, the search takes one,
    // and weights it by their number. The others have the same counts on the board's images, so a
    // board's true count is the mean of the table over its images.
    let (symmetries, layout_copies) = (layout.symmetries(), layout.copies());
    let count = |reds: u16| {
        let images = Vec::from_iter(symmetries.iter().map(|&way| layout.moved_cells(reds, way)));
        let mean = |of: &dyn Fn(u16) -> u32| {
            images.iter().map(|&image| u64::from(of(image))).sum::<u64>() / images.len() as u64
        };
        let entry = |reds: u16| table.entries[table.position(layout.open_bits() & !reds, reds)];
        let unchanged = images.iter().filter(|&&image| image == reds).count();
        images.iter().all(|&image| reds <= image).then(|| ListedBoard {
            board: layout.board(reds),
            rules,
            k: pieces,
            starts: count_starts(layout.size, pieces) as u64,
            copies: layout_copies * (images.len() / unchanged) as u64,
            ends: mean(&|image| entry(image)[0]),
            ends_late: mean(&|image| table.late.get(&image).copied().unwrap_or(0)),
            longest_game: images.iter().map(|&image| entry(image)[1]).fold(0, u32::max).into(),
        })
    };
    Some(subsets(layout.open_bits()).filter_map(count).collect())
}

struct Table {
    entries: Vec<Entry>,
    /// For the low and the high byte of a set of cells, the number with a digit 1 for each cell.
    digits: [[u32; 256]; 2],
    /// The late endings of each board, by its red cells. They are too rare to take space in entries.
    late: AHashMap<u16, u32>,
}

impl Table {
    fn new(layout: Layout) -> Self {
        let open = layout.open_bits();
        let digits_of = |cells: usize| {
            let places = (0..16).filter(|bit| open >> bit & 1 != 0).zip(0..);
            places.map(|(bit, place)| (cells >> bit & 1) as u32 * 3_u32.pow(place)).sum()
        };
        Self {
            entries: vec![[0; 2]; 3_usize.pow(open.count_ones())],
            digits: [0, 8].map(|shift| std::array::from_fn(|byte| digits_of(byte << shift))),
            late: AHashMap::new(),
        }
    }

    /// A cell's digit is 1 if it must be white, 2 if it must be red, and otherwise 0.
    #[inline(always)]
    fn position(&self, whites: u16, reds: u16) -> usize {
        let digits = |cells: u16| {
            let [low, high] = cells.to_le_bytes().map(usize::from);
            self.digits[0][low] + self.digits[1][high]
        };
        (digits(whites) + 2 * digits(reds)) as usize
    }
}

fn search<const K: usize>(layout: Layout, rules: Rules, stop: &dyn Fn() -> bool) -> Option<Table> {
    let graph = Graph::<K>::new(layout, rules, stop)?;
    let totals_and_spans: Vec<(u32, u32)> = graph
        .starts
        .iter()
        .map(|by_moves| (by_moves.iter().sum(), by_moves.len() as u32))
        .collect();
    let (mut table, mut found) = (Table::new(layout), [(0, Entry::default()); BATCH]);
    let mut add = |visits: &[Visit], copies: u64| {
        for (visit, found) in visits.iter().zip(&mut found) {
            let (total, span) = totals_and_spans[visit.starts as usize];
            let (whites, reds) = (visit.colouring.whites(), visit.colouring.reds());
            let last_turn = (visit.moves + span - 1).div_ceil(K as u32);
            *found = (table.position(whites, reds), [copies as u32 * total, last_turn]);

            if u64::from(last_turn) > JUDGE_TURN_LIMIT {
                let in_time = (JUDGE_TURN_LIMIT as usize * K + 1).saturating_sub(visit.moves as _);
                let late: u32 = graph.starts[visit.starts as usize][in_time..].iter().sum();
                for more_reds in subsets(layout.open_bits() & !whites & !reds) {
                    *table.late.entry(reds | more_reds).or_default() += copies as u32 * late;
                }
            }
        }
        // A loop that does nothing else has many cache misses under way at once.
        for &(position, entry) in &found[..visits.len()] {
            add_to(&mut table.entries[position], entry);
        }
    };
    follow_all(&graph, &mut add, stop)?;
    Some(table)
}

#[inline(always)]
fn add_to([ends, longest]: &mut Entry, [more_ends, last_turn]: Entry) {
    (*ends, *longest) = (*ends + more_ends, last_turn.max(*longest));
}

/// Makes each entry that settles every cell the sum of all entries that its board satisfies.
fn spread(entries: &mut [Entry]) {
    let third = entries.len() / 3;
    if third > 0 {
        let (either, coloured) = entries.split_at_mut(third);
        for colour in coloured.chunks_mut(third) {
            colour.iter_mut().zip(&*either).for_each(|(entry, &more)| add_to(entry, more));
            spread(colour);
        }
    }
}

/// Every subset of a set of bits, in increasing order.
fn subsets(all: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(0), move |&bits: &u16| {
        (bits != all).then(|| bits.wrapping_sub(all) & all)
    })
}
