//! The two programs that `batch` is timed against. Both play one game at a time, and are tuned.

use std::fmt::{Display, Write as _};
use std::io::{Read, Write};

const RED: u8 = 1;
const BLUE: u8 = 2;
/// Cells are `16 * row + column`, so a byte indexes every table with no bounds check.
const STEPS: [i8; 5] = [0, 1, -1, -16, 16];

#[derive(Clone)]
struct Game {
    colours: [u8; 256],
    heights: [u8; 256],
    stacks: [[u8; 4]; 256],
    cells: [u8; 16],
    steps: [u8; 16],
    levels: [u8; 16],
    count: usize,
}

/// A judge's solution. It plays 1000 turns at most, and finds no loops.
pub fn plain_loop(bottom_only: bool) {
    answer_each(|mut game| if bottom_only { game.play::<true>() } else { game.play::<false>() });
}

/// An exact search under 17837, by Brent's method. It prints `end_turn,tail,period`.
pub fn brent() {
    answer_each(|start| {
        let (mut game, mut kept, mut kept_turn) = (start.clone(), start.state(), 0);
        let mut turn = 0_u64;
        let period = loop {
            turn += 1;
            if game.turn_ends_game::<false>() {
                return format!("{turn},,");
            } else if game.state() == kept {
                break turn - kept_turn;
            } else if turn.is_power_of_two() {
                (kept, kept_turn) = (game.state(), turn);
            }
        };
        let (mut behind, mut ahead, mut tail) = (start.clone(), start, 0);
        for _ in 0..period {
            ahead.turn_ends_game::<false>();
        }
        while behind.state() != ahead.state() {
            behind.turn_ends_game::<false>();
            ahead.turn_ends_game::<false>();
            tail += 1;
        }
        format!(",{tail},{period}")
    });
}

/// Prints a line for each well-formed game on standard input.
fn answer_each<T: Display>(answer: impl Fn(Game) -> T) {
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text).unwrap();
    let mut bytes = text.iter();
    let mut number = || {
        let first = bytes.find(|byte| byte.is_ascii_digit())? - b'0';
        let rest = bytes.by_ref().take_while(|byte| byte.is_ascii_digit());
        Some(rest.fold(first, |number, digit| number * 10 + (digit - b'0')))
    };
    let mut answers = String::new();
    while let Some(game) = Game::read(&mut number) {
        writeln!(answers, "{}", answer(game)).unwrap();
    }
    std::io::stdout().write_all(answers.as_bytes()).unwrap();
}

impl Game {
    fn read(number: &mut impl FnMut() -> Option<u8>) -> Option<Self> {
        let (size, count) = (number()?, number()?.into());
        let mut game = Self {
            colours: [BLUE; 256],
            heights: [0; 256],
            stacks: [[0; 4]; 256],
            cells: [0; 16],
            steps: [0; 16],
            levels: [0; 16],
            count,
        };
        for row in 1..=size {
            for column in 1..=size {
                game.colours[usize::from(16 * row + column)] = number()?;
            }
        }
        for index in 0..count {
            let cell = 16 * number()? + number()?;
            game.steps[index] = STEPS[usize::from(number()?)] as u8;
            game.put(index as u8, cell, game.heights[usize::from(cell)]);
            game.heights[usize::from(cell)] += 1;
        }
        Some(game)
    }

    #[inline(always)]
    fn put(&mut self, index: u8, cell: u8, height: u8) {
        self.stacks[usize::from(cell)][height as usize % 4] = index;
        (self.cells[index as usize % 16], self.levels[index as usize % 16]) = (cell, height);
    }

    fn state(&self) -> [[u8; 16]; 3] {
        [self.cells, self.steps, self.levels]
    }

    #[inline(never)]
    fn play<const BOTTOM_ONLY: bool>(&mut self) -> i32 {
        (1..1001).find(|_| self.turn_ends_game::<BOTTOM_ONLY>()).unwrap_or(-1)
    }

    #[inline(always)]
    fn turn_ends_game<const BOTTOM_ONLY: bool>(&mut self) -> bool {
        for index in 0..self.count.min(16) {
            let (from, step, height) = (self.cells[index], self.steps[index], self.levels[index]);
            if BOTTOM_ONLY && height > 0 {
                continue;
            }
            let mut to = from.wrapping_add(step);
            if self.colours[usize::from(to)] == BLUE {
                self.steps[index] = step.wrapping_neg();
                to = from.wrapping_sub(step);
                if self.colours[usize::from(to)] == BLUE {
                    continue;
                }
            }
            let (moving, waiting) =
                (self.heights[usize::from(from)] - height, self.heights[usize::from(to)]);
            if waiting + moving >= 4 {
                return true;
            }
            self.heights[usize::from(from)] = height;
            self.heights[usize::from(to)] = waiting + moving;
            if moving == 1 {
                self.put(index as u8, to, waiting);
                continue;
            }
            // Of two or three pieces, the ends may swap and the middle one stays.
            let piece = |level: u8| self.stacks[usize::from(from)][level as usize % 4];
            let (middle, top) = (piece(height + 1), piece(height + moving - 1));
            let is_red = self.colours[usize::from(to)] == RED;
            let (first, last) = if is_red { (top, index as u8) } else { (index as u8, top) };
            self.put(middle, to, waiting + 1);
            self.put(first, to, waiting);
            self.put(last, to, waiting + moving - 1);
        }
        false
    }
}
