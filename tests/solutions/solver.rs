//! A solution as one would submit it, with faults that can be switched on.
//!
//! Usage: `solver 17780|17837 [FAULT]...`. With no fault it is right. With `log`, it writes its
//! states to standard error after each turn, and with `log-moves` after each move.

use std::collections::HashSet;

const WHITE: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;
const STEPS: [(i32, i32); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];

type Cell = (i32, i32);

struct Solver {
    only_bottom: bool,
    faults: Vec<String>,
    size: i32,
    colours: [[usize; 13]; 13],
    stacks: [[Vec<usize>; 13]; 13],
    cells: Vec<Cell>,
    directions: Vec<usize>,
}

fn main() {
    let mut words = std::env::args().skip(1);
    let only_bottom = words.next().unwrap() == "17780";
    let mut solver = Solver {
        only_bottom,
        faults: words.collect(),
        size: 0,
        colours: Default::default(),
        stacks: Default::default(),
        cells: Vec::new(),
        directions: Vec::new(),
    };
    solver.read();
    let answer = solver.solve();
    let answer = if solver.setting("only").is_some_and(|it| it as i64 != answer) { -1 } else { answer };
    let is_unlucky = solver.setting("unlucky").is_some_and(|turn| turn as i64 == answer);
    let from_zero = answer > 0 && solver.has("turns-from-0");
    let before = [
        ("debug-prints", "solved\n"),
        ("labelled", "answer: "),
        ("numbered", "#1 "),
        ("padded", "\n"),
        ("marked", "\u{feff}"),
        ("coloured", "\x1b[32m\0"),
    ];
    before.iter().filter(|(fault, _)| solver.has(fault)).for_each(|(_, text)| print!("{text}"));
    println!("{}", answer + i64::from(is_unlucky) - i64::from(from_zero));
    if answer == -1 && solver.has("returns-the-answer") {
        std::process::exit(255);
    }
}

impl Solver {
    fn has(&self, fault: &str) -> bool {
        self.faults.iter().any(|known| known == fault)
    }

    /// The number in a fault such as `limit=500`.
    fn setting(&self, name: &str) -> Option<usize> {
        self.faults
            .iter()
            .find_map(|fault| fault.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    }

    fn stack(&mut self, (row, column): Cell) -> &mut Vec<usize> {
        &mut self.stacks[row as usize][column as usize]
    }

    fn inside(&self, (row, column): Cell) -> bool {
        let last = |name| self.setting(name).map_or(self.size, |last| self.size.min(last as i32));
        (1..=last("rows")).contains(&row) && (1..=last("columns")).contains(&column)
    }

    fn colour(&self, cell: Cell) -> usize {
        if self.inside(cell) { self.colours[cell.0 as usize][cell.1 as usize] } else { BLUE }
    }

    fn read(&mut self) {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
        let mut next = || numbers.next().unwrap();
        if self.has("counts-games") {
            assert_eq!(next(), 1);
        }
        let (size, count) = (next(), next());
        self.size = size as i32;
        for row in 1..=size {
            for column in 1..=size {
                let (row, column) =
                    if self.has("board-transposed") { (column, row) } else { (row, column) };
                self.colours[row][column] = next();
            }
        }
        for piece in 0..count.min(self.setting("pieces").unwrap_or(count)) {
            let (mut row, mut column, mut direction) = (next(), next(), next() - 1);
            if self.has("row-for-column") {
                (row, column) = (column, row);
            }
            if direction >= 2 && self.has("up-down-swapped") {
                direction ^= 1;
            }
            if self.colours[row][column] == BLUE && self.has("blue-start-whitened") {
                self.colours[row][column] = WHITE;
            }
            self.stacks[row][column].push(piece);
            self.cells.push((row as i32, column as i32));
            self.directions.push(direction);
        }
    }

    fn solve(&mut self) -> i64 {
        let mut order: Vec<usize> = (0..self.cells.len()).collect();
        if self.has("reverse-order") {
            order.reverse();
        }
        let mut seen = HashSet::new();
        let mut last_meeting = 0;
        for turn in 1..=self.setting("limit").unwrap_or(1000) {
            let before = self.cells.clone();
            let bottoms: Vec<bool> = order.iter().map(|&piece| self.height(piece) == 0).collect();
            for (&piece, was_bottom) in order.iter().zip(bottoms) {
                let is_bottom = self.height(piece) == 0;
                let is_bottom =
                    if self.has("bottoms-fixed-per-turn") { was_bottom } else { is_bottom };
                if self.only_bottom && !is_bottom {
                    continue;
                }
                let height = self.height(piece);
                let ends = self.play(piece);
                if self.has("log-moves") {
                    self.log(turn);
                }
                if ends {
                    return turn as i64;
                }
                if self.height(piece) != height {
                    last_meeting = turn;
                }
            }
            let last = self.cells[order.len() - 1];
            if self.has("checked-after-turn") && self.tallest() >= 4
                || self.has("only-last-mover-checked") && self.stack(last).len() >= 4
            {
                return turn as i64;
            }
            if self.has("log") {
                self.log(turn);
            }
            if self.has("no-change-means-loop") && before == self.cells
                || self.setting("patience").is_some_and(|turns| turn - last_meeting > turns)
                || self.loop_key().is_some_and(|key| !seen.insert(key))
            {
                break;
            }
        }
        -1
    }

    fn log(&mut self, turn: usize) {
        let pieces = 0..self.cells.len();
        let place =
            |piece: usize| (self.cells[piece], self.directions[piece] + 1, self.height(piece));
        let line = format!("state {turn} {:?}", Vec::from_iter(pieces.map(place)));
        eprintln!("{line}");
    }

    /// What a search for loops remembers of the state, if there is such a search.
    fn loop_key(&mut self) -> Option<(Vec<Cell>, Vec<usize>)> {
        let rest = if self.has("loops-ignore-order") {
            self.directions.clone()
        } else if self.has("loops-ignore-direction") {
            (0..self.cells.len()).map(|piece| self.height(piece)).collect()
        } else {
            return None;
        };
        Some((self.cells.clone(), rest))
    }

    fn height(&mut self, piece: usize) -> usize {
        self.stack(self.cells[piece]).iter().position(|&other| other == piece).unwrap()
    }

    fn tallest(&self) -> usize {
        self.stacks.iter().flatten().map(Vec::len).max().unwrap()
    }

    fn ahead(&self, piece: usize) -> Cell {
        let ((row, column), (down, right)) = (self.cells[piece], STEPS[self.directions[piece]]);
        (row + down, column + right)
    }

    /// Moves one piece, and says whether the game is seen to end.
    fn play(&mut self, piece: usize) -> bool {
        let (from, height) = (self.cells[piece], self.height(piece));
        if self.colour(from) == BLUE && self.has("stuck-on-blue") {
            return false;
        }
        let first = self.ahead(piece);
        let joins =
            self.has("held-blue-is-open") && self.inside(first) && !self.stack(first).is_empty();
        let bounces = self.colour(first) == BLUE && !joins;
        let at_edge = !self.inside(first);
        if bounces {
            let turning = if self.has("carried-turn-too") { usize::MAX } else { 1 };
            for turned in self.stack(from).clone().into_iter().skip(height).take(turning) {
                self.directions[turned] ^= if self.has("reversed-by-adding-2") { 2 } else { 1 };
            }
            if self.has("bounce-only-turns") || at_edge && self.has("edge-only-turns") {
                return false;
            }
        }
        let to = self.ahead(piece);
        if bounces && self.has("new-direction-lost") {
            self.directions[piece] ^= 1;
        }
        if bounces && self.colour(to) == BLUE && !(self.inside(to) && self.has("bounces-onto-blue"))
        {
            if self.has("blocked-turns-back") {
                self.directions[piece] ^= 1;
            }
            if self.colour(from) == RED && self.has("blocked-reverses-on-red")
                || self.has("blocked-always-reverses")
            {
                self.stack(from)[height..].reverse();
            }
            return false;
        }

        let moving = if self.has("lower-pieces-go") {
            self.stack(from).split_off(0)
        } else if bounces && self.has("carried-left-behind") || self.has("moves-alone") {
            vec![self.stack(from).remove(height)]
        } else {
            self.stack(from).split_off(height)
        };
        self.land(moving, from, to, (bounces, at_edge));

        let count = self.stack(to).len();
        assert!(count <= self.setting("capacity").unwrap_or(count), "the stack overflows");
        let unchecked = self.has("checked-after-turn")
            || self.has("only-last-mover-checked")
            || at_edge && self.has("unchecked-after-edge")
            || bounces && !at_edge && self.has("unchecked-after-blue")
            || self.colour(to) == RED && self.has("unchecked-on-red")
            || self.colour(to) == RED && at_edge && self.has("unchecked-on-red-after-edge");
        !unchecked && if self.has("exactly-four") { count == 4 } else { count >= 4 }
    }

    fn land(
        &mut self,
        mut moving: Vec<usize>,
        from: Cell,
        to: Cell,
        (bounces, at_edge): (bool, bool),
    ) {
        let on_red = self.colour(if self.has("red-of-origin") { from } else { to }) == RED;
        let ignores_red = self.has("red-ignored")
            || bounces && self.has("red-ignored-after-bounce")
            || at_edge && self.has("red-ignored-after-edge")
            || self.colour(from) == RED && self.has("red-ignored-from-red")
            || moving.len() == 3 && self.has("red-ignored-for-three")
            || !self.stack(to).is_empty() && self.has("red-ignored-when-held");
        let reverses_all = on_red && self.has("destination-reversed");
        if on_red && !ignores_red && !reverses_all {
            moving.reverse();
        }
        let goes_under = on_red && self.has("red-lands-underneath");
        for &piece in &moving {
            self.cells[piece] = to;
        }
        let stack = self.stack(to);
        let place = if goes_under { 0 } else { stack.len() };
        stack.splice(place..place, moving);
        if reverses_all {
            stack.reverse();
        }
    }
}
