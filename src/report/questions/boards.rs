//! How do the boards of a list differ?

use crate::engine::endings::ListedBoard;
use crate::formats::text::{counted, grouped};
use crate::report::board_list::{BINS, BoardsSummary, RANKINGS, Ranking};
use crate::report::figures::{Figure, Numbers};
use crate::report::findings;
use crate::report::output::{BLANK, Csv, PageTable, cells, decimal};
use crate::report::section::Section;
use crate::report::stats::{Estimate, Fraction};
use crate::report::svg::{Axis, Chart, Drawing, Pen, Tile, draw_tiles};

const TOTALS_FILE: &str = "board-lists.csv";

pub fn section(lists: &[BoardsSummary]) -> Section {
    let mut section = Section::new(
        "How do the boards differ?",
        "Every start on each listed board was counted, so all figures are exact. A row of a list \
         stands for all turns and flips of its board, and counts once for each.",
    );
    let mut csv = Csv::new("file,rules,n,k,boards,starts,ends,with_no_ending,with_late_ending");
    let mut rows = Vec::new();
    for list in lists {
        let BoardsSummary { file, rules, size, pieces, boards, starts, ends, .. } = list;
        let rare = [list.with_no_ending, list.with_late_ending];
        csv.row([cells![file, rules, size, pieces, boards, starts, ends, rare[0], rare[1]]]);
        let highest = list.ranked[0].first().map_or(share(0, 1), |it| share(it.ends, it.starts));
        let is_whole = *boards == 3_u64.pow(size.pow(2) as u32);
        let which = format!("{} {}", if is_whole { "all" } else { "the listed" }, grouped(boards));
        let file = if lists.iter().all(|it| it.file == *file) { BLANK } else { file };
        let mut row = cells![rules, format!("{size}×{size}"), pieces, which, share(*ends, *starts)];
        row.extend(cells![highest, grouped(rare[0]), grouped(rare[1]), file]);
        rows.push(row);
    }
    let caption = "The share of starts that end, over all the boards and on the best one, and how \
        many boards have no start that ends, or one that ends after turn 1000.";
    let columns = "Rules,Size,Pieces,Boards,Share,Highest,No ending,Late ending,File";
    section.tables.extend(PageTable::new(caption, columns, rows, TOTALS_FILE));
    (0..lists.len()).for_each(|row| _ = section.quote(row, findings::LISTED_BOARDS, 0));
    section.csv(TOTALS_FILE, csv);

    section.figures.extend(lists.iter().map(histogram));
    for (place, ranking) in RANKINGS.iter().enumerate() {
        let with_boards = lists.iter().filter(|list| !list.ranked[place].is_empty());
        section.figures.extend(with_boards.map(|it| gallery(it, ranking, &it.ranked[place])));
    }
    section
}

fn share(ends: u64, starts: u64) -> Estimate {
    Estimate::exact(Fraction::new(ends, starts))
}

fn drawing(list: &BoardsSummary, title: &str) -> Drawing {
    let BoardsSummary { rules, size, pieces, .. } = list;
    Drawing::new(title, &format!("Under {rules}, with {pieces} pieces on {size}×{size} boards"))
}

fn figure(list: &BoardsSummary, name: &str, drawing: Drawing, caption: &str, csv: Csv) -> Figure {
    Figure::new(format!("boards-{name}-{}", list.rules), drawing, caption, Numbers::Own(csv))
}

fn histogram(list: &BoardsSummary) -> Figure {
    let (mut csv, mut bars) = (Csv::new("least_share,below_share,boards"), Vec::new());
    for (bin, &boards) in list.by_share.iter().enumerate() {
        let edges = [bin, bin + 1].map(|edge| edge as f64 / BINS as f64);
        csv.row([cells![decimal(edges[0]), decimal(edges[1]), boards]]);
        bars.push((edges, boards as f64));
    }
    let most = bars.iter().map(|&(_, boards)| boards).fold(1.0, f64::max);
    let axes = (Axis::percent("starts that end", 1.0), Axis::log("boards", [0.5, 1.5 * most]));
    let mut chart = Chart::new(drawing(list, "Boards by the share that ends"), axes.0, axes.1);
    chart.bars(Pen::nth(list.rules as usize).solid(), &bars, true);
    let caption = "Each bar spans one percentage point.";
    figure(list, "shares", chart.drawing, caption, csv)
}

fn gallery(list: &BoardsSummary, ranking: &Ranking, rows: &[ListedBoard]) -> Figure {
    let mut csv = Csv::new("board,rules,k,copies,starts,ends,ends_late,longest_game");
    let mut tiles = Vec::new();
    for ListedBoard { board, rules, k, copies, starts, ends, ends_late, longest_game } in rows {
        let (board, code) = (board.clone(), board.code());
        csv.row([cells![code, rules, k, copies, starts, ends, ends_late, longest_game]]);
        let (note, name) = match ranking.name {
            "most-late" => (
                format!("{} late", grouped(ends_late)),
                format!("up to {}", counted(longest_game, "turn")),
            ),
            _ => (share(*ends, *starts).to_string(), counted(ends, "start")),
        };
        tiles.push(Tile { board, name, note });
    }
    let caption = "Dark cells are blue, and tinted ones red. Where boards tie, those that the list \
        has first are drawn. The CSV has their codes.";
    figure(list, ranking.name, draw_tiles(drawing(list, ranking.title), &tiles), caption, csv)
}
