//! Which shapes of cycle take most starts?

use std::collections::BTreeSet;

use crate::engine::decide::{Group, decide};
use crate::engine::game::{Game, Position, Rules};
use crate::formats::text::{counted, grouped};
use crate::report::figures::{Figure, Numbers};
use crate::report::findings;
use crate::report::output::{Csv, PageTable, cells, decimal};
use crate::report::section::Section;
use crate::report::setting::shape;
use crate::report::stats::{Estimate, Fraction};
use crate::report::svg::{Drawing, GroupPath, draw_game};
use crate::report::table::{CycleShape, CyclesByShape, Table};

const SHAPES_FILE: &str = "shapes.csv";
const MAX_DRAWN_SHAPES: usize = 12;

pub fn section(table: &Table) -> Section {
    let mut section = Section::new(
        "Which shapes of cycle take most starts?",
        "A cycle's shape is its groups of pieces, which never meet. In 3p12+1p6, three pieces are \
         back every 12 turns, and one every 6. A line shows every step that a group takes.",
    );
    let mut csv = Csv::new("file,shape,period,cycles,starts,share,game,rules");
    for CyclesByShape { file, rules, shapes } in &table.cycle_lists {
        let total = shapes.iter().map(|shape| shape.starts).sum();
        let share = |shape: &CycleShape| Estimate::exact(Fraction::new(shape.starts, total));
        // A list does not name its rule set, and a few cycles are the same under both.
        let named = Vec::from_iter(rules.iter().map(Rules::to_string)).join(" or ");
        let mut rows = Vec::new();
        for it @ CycleShape { name, period, cycles, starts, example, .. } in shapes {
            let value = decimal(share(it).value());
            csv.row([cells![file, name, period, cycles, starts, value, example.code(), named]]);
            let [period, cycles, starts] = [period, cycles, starts].map(grouped);
            rows.push(cells![name, named, period, cycles, starts, share(it)]);
        }
        let caption = format!(
            "The shapes of {file} ({}), those with most starts first. Shares are of the {} that \
             loop into the listed cycles, and leave out the starts that end.",
            shape(shapes[0].example.board().size(), shapes[0].example.piece_count()),
            counted(total, "start"),
        );
        let columns = "Shape,Rules,Period,Cycles,Starts,Share";
        section.tables.extend(PageTable::new(&caption, columns, rows, SHAPES_FILE));
        section.quote(0, findings::CYCLES, 0);
        let drawn = shapes.iter().take(MAX_DRAWN_SHAPES);
        section.figures.extend(drawn.map(|it| figure(it, share(it), rules[0], &named)));
    }
    section.csv(SHAPES_FILE, csv);
    section
}

fn figure(shape: &CycleShape, share: Estimate, rules: Rules, named: &str) -> Figure {
    let CycleShape { name, period, cycles, example, example_starts, .. } = shape;
    let subtitle = format!("{share} of the starts that loop, in {}", counted(cycles, "cycle"));
    let drawing = Drawing::new(&format!("Shape {name} under {named}"), &subtitle);
    let caption = format!(
        "No cycle of this shape has more starts than this one's {}. It is back after {}. A stack \
         climbs from lower left to upper right.",
        grouped(example_starts),
        counted(period, "turn"),
    );
    let command = format!("stackloop trace --rules {rules} {}", example.code());
    let stem = format!("shape-{}", name.replace('+', "-"));
    let drawing = draw_game(drawing, example, &paths(example, rules));
    Figure {
        command: Some(command),
        ..Figure::new(stem, drawing, &caption, Numbers::In(SHAPES_FILE))
    }
}

/// The steps that each group of a cycle takes in its own period.
pub(super) fn paths(cycle: &Game, rules: Rules) -> Vec<GroupPath> {
    let path = |group: Group| {
        let (mut position, mut steps) = (Position::start(cycle, rules), BTreeSet::new());
        let pieces = Vec::from_iter(group.pieces());
        // The other pieces must move too, or they could stand in this group's way.
        for mover in (0..group.period()).flat_map(|_| 0..cycle.piece_count()) {
            let step = position.play_move(mover);
            if pieces.contains(&(mover + 1)) {
                steps.insert([step.from.min(step.to), step.from.max(step.to)]);
            }
        }
        let noun = if pieces.len() == 1 { "piece" } else { "pieces" };
        let numbers = Vec::from_iter(pieces.iter().map(usize::to_string)).join(", ");
        GroupPath { name: format!("{noun} {numbers}"), steps }
    };
    decide(cycle, rules).groups().map(path).collect()
}
