//! Which boards and games stand out?

use crate::formats::text::{counted, grouped};
use crate::report::figures::{EXTREMES_FILE, Figure, Numbers, Record};
use crate::report::output::{Csv, PageTable, cells, or_empty};
use crate::report::section::Section;
use crate::report::subset::{MIN_GAMES, Subset};
use crate::report::svg::{Drawing, Tile, draw_tiles};
use crate::report::table::{Name, ResultsKind, Supply};
use crate::report::{columns, findings};

const BOARDS_FILE: &str = "boards.csv";
/// Of more boards than this, a page draws the first and the last.
const MAX_DRAWN_BOARDS: usize = 24;
const RECOUNTING: &str = "Each row of layouts.csv can be recounted forwards, with none of the code \
    that plays backwards: run the table census on every way to make the layout's open cells red or \
    white, and add up ends and ends_late. reports/recount.py in stackloop's repository does that; \
    at 4×4 it takes about half a second of one core for each of the 2^m boards of m open cells.";

/// One board of one set, among those that were played with the same pieces and rules.
struct Ranked<'a> {
    games: Subset<'a>,
    name: &'a Name,
    /// From 1, for the highest share that ends. Boards with equal shares have the same.
    rank: usize,
    /// How many boards have that rank.
    tied: usize,
}

pub fn section(all: &Subset<'_>) -> Section {
    let mut section = Section::new("Which boards and games stand out?", "");
    let mut csv = Csv::new("of,rules,record,turns,game,command,set,source,index,trace");
    for record in all.played().by_set().iter().flat_map(Record::all) {
        let Record { row, name, turns, game, origin, .. } = &record;
        let (set, source) = (&all.table.sets[row.set].name, &all.table.source(*origin).name);
        csv.row([
            cells![row.pool.name(), row.rules, name, turns, game.code(), record.command("prove")],
            cells![set, source, or_empty(origin.index), record.command("trace")],
        ]);
    }
    section.csv(EXTREMES_FILE, csv);
    longest_games(&mut section, all);
    boards(&mut section, all);
    let has_layouts = all.table.files.iter().any(|file| file.kind == ResultsKind::Layouts);
    section.notes.extend(has_layouts.then(|| RECOUNTING.into()));
    section
}

fn longest_games(section: &mut Section, all: &Subset<'_>) {
    let (mut rows, mut quotes) = (Vec::new(), Vec::new());
    for (kind, games) in all.by_kind().iter().map(Subset::without_copies).enumerate() {
        if !games.is_census() {
            section.intro =
                "These are the extremes of the games that were played, and longer games may exist.";
        }
        for record in Record::all(&games) {
            let figure = record.figure(&games);
            if record.name == "longest_game" {
                let is_longest_of_all = games.has(Supply::EveryBoard);
                let replay = is_longest_of_all.then(|| format!("{}-replay.html", figure.stem));
                section.files.extend(replay.clone().map(|name| (name, record.replay_page())));
                let among = if games.is_census() { "census" } else { "sample" };
                let (turns, from) = (grouped(record.turns), record.place(all.table));
                rows.push(cells![among, record.row.rules, turns, from]);
                quotes.push((kind, record.command("trace"), replay));
            }
            section.figures.push(figure);
        }
    }
    let caption = "The longest of the games that end.";
    section.tables.extend(PageTable::new(caption, "Among,Rules,Turns,From", rows, EXTREMES_FILE));
    for (row, (kind, command, replay)) in quotes.into_iter().enumerate() {
        if let Some(finding) = section.quote(row, findings::LONGEST_GAME, kind) {
            (finding.command, finding.replay) = (Some(command), replay);
        }
    }
}

fn ranking<'a>(games: &Subset<'a>) -> Vec<Ranked<'a>> {
    let mut boards = games.split(|row| (row.board, row.set));
    // A seed may have drawn a board twice, and one census of it says all.
    boards.iter_mut().filter(|it| it.is_census()).for_each(|it| it.rows.truncate(1));
    boards.retain(|board| board.is_census() || board.counts().games >= MIN_GAMES);
    boards.sort_by(|a, b| b.ends().compare(a.ends()).then(a.rows[0].origin.cmp(&b.rows[0].origin)));
    let mut ranked = Vec::new();
    for equals in boards.chunk_by(|a, b| a.ends().compare(b.ends()).is_eq()) {
        let (rank, tied) = (ranked.len() + 1, equals.len());
        ranked.extend(equals.iter().map(|games| {
            let name = &games.table.board_names[games.rows[0].board.expect("it is a given board")];
            Ranked { games: games.clone(), name, rank, tied }
        }));
    }
    ranked
}

fn boards(section: &mut Section, all: &Subset<'_>) {
    let given = all.played().filter(|row| row.board.is_some());
    let by_kind = given.by(|row| ((row.setting.shape()[1], row.supply.is_census()), row.rules));
    let rankings = Vec::from_iter(by_kind.iter().map(|(&(kind, _), it)| (kind, ranking(it))));
    let columns = "set,rules,n,k,red,blue,games,ends,ends_late,undecided,ends_share,ends_low,\
        ends_high,exact,board";
    let mut csv = Csv::new(&format!("name,rank,tied,{columns}"));
    for Ranked { games, name, rank, tied } in rankings.iter().flat_map(|(_, boards)| boards) {
        csv.row([cells![name.name, rank, *tied > 1], columns::cells(games, columns)]);
    }
    section.csv(BOARDS_FILE, csv);
    // A page shows one piece count: that with the most boards, or else with the most pieces.
    let fullest = rankings.iter().map(|(kind, boards)| (boards.len(), *kind)).max();
    let mut rows = Vec::new();
    for (kind, boards) in rankings.iter().filter(|it| fullest.is_some_and(|best| best.1 == it.0)) {
        let [first, .., last] = &boards[..] else { continue };
        let mut row = cells![first.games.rules(), counted(kind.0, "piece"), grouped(boards.len())];
        for Ranked { games, name, tied, .. } in [first, last] {
            let name = if *tied > 1 {
                &format!("a tie of {}", counted(tied, "board"))
            } else {
                &name.label
            };
            row.extend(cells![games.ending(), name]);
        }
        section.figures.push(gallery(boards, &row[1]));
        rows.push(row);
    }
    let caption = "The boards with the highest and the lowest share of games that end. Where the \
        games are a sample, the order of close boards is a matter of chance.";
    let (columns, count) = ("Rules,Pieces,Boards,Highest,Highest on,Lowest,Lowest on", rows.len());
    section.tables.extend(PageTable::new(caption, columns, rows, BOARDS_FILE));
    (0..count).for_each(|row| _ = section.quote(row, findings::BOARDS, 0));
}

fn gallery(boards: &[Ranked<'_>], pieces: &str) -> Figure {
    let (half, left_out) = (MAX_DRAWN_BOARDS / 2, boards.len().saturating_sub(MAX_DRAWN_BOARDS));
    let drawn = boards.iter().take(half).chain(boards.iter().skip(half + left_out));
    let tile = |Ranked { games, name, rank, tied }: &Ranked<'_>| Tile {
        board: games.table.board(games.only_board().expect("it is one board")),
        name: name.label.clone(),
        note: format!("{rank}{}: {}", if *tied > 1 { " (tie)" } else { "" }, games.ending()),
    };
    let rules = boards[0].games.rules();
    let title = format!("The boards under {rules} with {pieces}");
    let drawing = Drawing::new(&title, "Rank, and share of games that end");
    let mut caption =
        String::from("Dark cells are blue, and tinted ones red. The CSV has the intervals.");
    if left_out > 0 {
        caption += &format!(" It also has the {} in the middle.", counted(left_out, "board"));
    }
    let drawing = draw_tiles(drawing, &Vec::from_iter(drawn.map(tile)));
    Figure::new(format!("boards-{rules}"), drawing, &caption, Numbers::In(BOARDS_FILE))
}
