//! Which shapes of cycle take most starts?

use crate::formats::text::{counted, grouped};
use crate::report::figures::{Figure, Subject};
use crate::report::output::{Csv, PageTable, cells, decimal};
use crate::report::section::Section;
use crate::report::setting::shape;
use crate::report::svg::{Drawing, draw_game};
use crate::report::table::{Shape, Shapes, Table};
use crate::report::words::{first_decimal, fixed, listed};

const SHAPES_FILE: &str = "shapes.csv";
const MAX_NAMED_SHAPES: usize = 3;
const MAX_DRAWN_SHAPES: usize = 12;

pub fn section(table: &Table) -> Section {
    let mut section = Section::new(
        "Which shapes of cycle take most starts?",
        "A cycle's shape is its groups of pieces, which never meet. In 3p12+1p6, three pieces are \
         back every 12 turns, and one every 6. Shares are of the starts that reach a listed cycle.",
    );
    let mut csv = Csv::new("file,shape,period,cycles,starts,share,game");
    for list in &table.shapes {
        section.find([list.sentence()]);
        for Shape { name, period, cycles, starts, example, .. } in &list.shapes {
            let share = decimal(*starts as f64 / list.starts() as f64);
            csv.row([cells![list.input, name, period, cycles, starts, share, example.code()]]);
        }
        let row = |shape: &Shape| {
            let [period, cycles, starts] = [shape.period, shape.cycles, shape.starts].map(grouped);
            cells![shape.name, period, cycles, starts, list.share(shape)]
        };
        section.tables.extend(PageTable::new(
            &format!("The shapes of {}, those with most starts first.", list.input),
            "Shape,Period,Cycles,Starts,Share",
            list.shapes.iter().map(row),
            SHAPES_FILE,
        ));
        section.figures.extend(list.shapes.iter().take(MAX_DRAWN_SHAPES).map(|it| list.figure(it)));
        if let more @ 1.. = list.shapes.len().saturating_sub(MAX_DRAWN_SHAPES) {
            let (more, input) = (counted(more, "other shape"), &list.input);
            section.notes.push(format!("{SHAPES_FILE} has a game for the {more} of {input}."));
        }
    }
    section.csv(SHAPES_FILE, csv);
    section
}

impl Shapes {
    fn starts(&self) -> u64 {
        self.shapes.iter().map(|shape| shape.starts).sum()
    }

    fn share(&self, shape: &Shape) -> String {
        let share = shape.starts as f64 / self.starts() as f64;
        format!("{}%", fixed(100.0 * share, first_decimal(share) + 1))
    }

    fn sentence(&self) -> String {
        let (example, cycles) = (&self.shapes[0].example, self.shapes.iter().map(|it| it.cycles));
        let named = self.shapes.iter().take(MAX_NAMED_SHAPES);
        format!(
            "{} ({}) has {} of {}, which {} reach. The largest shares go to {}.",
            self.input,
            shape(example.board().size(), example.piece_count()),
            counted(cycles.sum::<u64>(), "cycle"),
            counted(self.shapes.len(), "shape"),
            counted(self.starts(), "start"),
            listed(named.map(|shape| format!("{} ({})", shape.name, self.share(shape)))),
        )
    }

    fn figure(&self, shape: &Shape) -> Figure {
        let Shape { name, period, cycles, example, example_starts, .. } = shape;
        let subtitle = format!("{} of starts, in {}", self.share(shape), counted(cycles, "cycle"));
        let caption = format!(
            "No cycle of this shape in {} has more starts than this one's {}. Under {} it is back \
             after {}. A stack climbs from lower left to upper right.",
            self.input,
            grouped(example_starts),
            listed(self.rules.iter().map(ToString::to_string)),
            counted(period, "turn"),
        );
        let command = format!("stackloop trace --rules {} {}", self.rules[0], example.code());
        Figure {
            number: 0,
            stem: format!("shape-{}", name.replace('+', "-")),
            drawing: draw_game(Drawing::new(&format!("Shape {name}"), &subtitle), example),
            caption,
            subject: Subject::Game { command, file: SHAPES_FILE },
        }
    }
}
