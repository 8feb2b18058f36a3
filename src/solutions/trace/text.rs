//! The trace for a terminal. It is plain ASCII, and colour adds no information.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::step::{Rule, Step, listed};
use super::{Trace, Window};
use crate::engine::game::{Board, Cell, Colour, Game, Position};
use crate::formats::text::{counted, grouped};

/// When the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhenToDraw {
    Never,
    EachTurn,
    EachMove,
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub(crate) boards: WhenToDraw,
    pub(crate) coloured: bool,
}

pub(super) const BOLD: Style = Style::new().bold();
const LEGEND: &str =
    "Cells: . white, ( ) red, [#] blue. Pieces face > < ^ v. Stacks are bottom first.\n";

/// Whether a line starts as one of a trace's lines does.
pub(crate) fn is_text_line(line: &str) -> bool {
    let openings = [
        "  ",
        "Turn ",
        "* ",
        "Start",
        "After turn ",
        "...",
        "Ends on ",
        "Loops every ",
        "Undecided",
    ];
    line.is_empty()
        || openings.iter().any(|words| line.starts_with(words))
        || line == LEGEND.trim_end()
        || line.split_once(" under ").is_some_and(|(code, _)| Game::from_code(code).is_ok())
}

impl Trace<'_> {
    /// Gives `write` the text of the windows, a little at a time.
    pub(crate) fn write_text<E>(
        &self,
        windows: &[Window],
        style: TextStyle,
        mut write: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        write(&self.heading(style))?;
        let board = self.game.board();
        let milestone = |turn| {
            self.milestone(turn)
                .map_or_else(String::new, |words| style.paint(BOLD, &format!("* {words}")) + "\n")
        };
        for window in windows {
            let (mut replay, before) = (self.replay(window), window.start() - 1);
            let title = if before == 0 {
                "Start".into()
            } else {
                format!("After turn {}", grouped(before))
            };
            let gap = if window == &windows[0] { "" } else { "\n...\n" };
            let drawing = style.board(board, &replay.position);
            if style.boards != WhenToDraw::Never || !gap.is_empty() {
                write(&format!("{gap}\n{}\n{drawing}", style.paint(BOLD, &title)))?;
            }
            write(&milestone(before))?;
            while let Some(step) = replay.next() {
                let mut text = String::new();
                if step.piece == 1 {
                    text = format!(
                        "\n{}\n",
                        style.paint(BOLD, &format!("Turn {}", grouped(step.turn)))
                    );
                }
                text += &style.step(&step);
                let closes_turn = step.ends || step.piece == self.game.piece_count();
                if closes_turn || style.boards == WhenToDraw::EachMove {
                    text += &style.board(board, &replay.position);
                }
                if closes_turn {
                    text += &milestone(step.turn);
                }
                write(&text)?;
            }
        }
        Ok(())
    }

    fn heading(&self, style: TextStyle) -> String {
        let headline = style.paint(BOLD, &format!("{}.", self.headline()));
        let mut text = format!("{} under {}\n{headline}\n", self.game.code(), self.rules);
        for (letter, group) in self.groups() {
            let noun = if group.pieces().count() == 1 { "piece" } else { "pieces" };
            let (pieces, period) = (listed(group.pieces()), counted(group.period, "turn"));
            text += &format!("  group {letter}: {noun} {pieces}, back every {period}\n");
        }
        text + if style.boards == WhenToDraw::Never { "" } else { LEGEND }
    }
}

impl TextStyle {
    pub(super) fn paint(self, style: Style, text: &str) -> String {
        if self.coloured { format!("{style}{text}{style:#}") } else { text.into() }
    }

    pub(super) fn step(self, step: &Step) -> String {
        let place = |(row, column): (usize, usize)| format!("({row},{column})");
        let path = match (step.from, step.to) {
            (from, to) if from == to => format!("{:>7} stays", place(from)),
            (from, to) => format!("{:>7} -> {}", place(from), place(to)),
        };
        let style = match step.rule {
            Rule::White => Style::new(),
            Rule::Red => AnsiColor::Red.on_default(),
            Rule::Bounce | Rule::Blocked => AnsiColor::Blue.on_default(),
            Rule::Skipped => Style::new().dimmed(),
        };
        let (name, details) = (step.rule.name(), step.details());
        let rule = self.paint(style, name) + &" ".repeat("skipped".len() - name.len());
        format!("  piece {:<2} {path:<18}  {rule}  {details}", step.piece).trim_end().to_owned()
            + "\n"
    }

    pub(super) fn board(self, board: &Board, position: &Position<'_>) -> String {
        if self.boards == WhenToDraw::Never {
            return String::new();
        }
        let stack = |cell: Cell| -> String {
            let piece = |&index: &u8| {
                let direction = position.placement(index.into()).1.direction();
                format!("{}{}", index + 1, ['>', '<', '^', 'v'][direction as usize - 1])
            };
            position.stack(cell).iter().map(piece).collect()
        };
        let lines = 1..=board.size();
        let column_width = |column| {
            lines.clone().map(|row| stack(Board::cell(row, column)).len()).fold(3, usize::max)
        };
        let columns: Vec<(usize, usize)> =
            lines.clone().map(|column| (column, column_width(column))).collect();

        let ruler: String =
            columns.iter().map(|(column, width)| format!(" {column:^width$} ")).collect();
        let mut text = format!("     {}\n", ruler.trim_end());
        for row in lines {
            let cells = columns.iter().map(|&(column, width)| {
                let cell = Board::cell(row, column);
                self.cell(board.at(cell), &stack(cell), width)
            });
            text += format!("{row:>4} {}", cells.collect::<String>()).trim_end();
            text.push('\n');
        }
        text
    }

    fn cell(self, colour: Colour, stack: &str, width: usize) -> String {
        let (text, background, ink) = match (colour, stack) {
            (Colour::White, "") => (format!(" {:^width$} ", "."), 255, 246),
            (Colour::White, _) => (format!(" {stack:^width$} "), 255, 16),
            (Colour::Red, _) => (format!("({stack:^width$})"), 217, 16),
            (Colour::Blue, "") => (format!("[{}]", "#".repeat(width)), 25, 68),
            (Colour::Blue, _) => (format!("[{stack:^width$}]"), 25, 231),
        };
        let style = Ansi256Color(ink).on(Ansi256Color(background));
        self.paint(if stack.is_empty() { style } else { style.bold() }, &text)
    }
}
