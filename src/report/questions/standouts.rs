//! Which boards and games stand out?

use super::ranking::{Ranked, Ranking};
use crate::formats::text::{counted, grouped};
use crate::report::columns;
use crate::report::figures::{BOARDS_FILE, EXTREMES_FILE, Figure, Record, Subject};
use crate::report::group::Group;
use crate::report::output::{Csv, cells, or_empty};
use crate::report::section::{Finding, Section};
use crate::report::svg::{Drawing, Tile, draw_tiles};
use crate::report::table::{InputKind, Supply};

/// Of more boards than this, a page draws the first and the last.
const MAX_DRAWN_BOARDS: usize = 24;
const RECOUNTING: &str = "Each row of layouts.csv can be recounted forwards, with none of the code \
    that plays backwards: run the table census on every way to make the layout's open cells red or \
    white, and add up ends and ends_late. reports/recount.py in stackloop's repository does that; \
    at 4×4 it takes about half a second of one core for each of the 2^m boards of m open cells.";

pub fn section(all: &Group<'_>) -> Section {
    let mut section = Section::new("Which boards and games stand out?", "");
    boards(&mut section, &Ranking::all(all));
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
    all.by_kind().iter().for_each(|kind| games(&mut section, kind));
    let has_layouts = all.table.inputs.iter().any(|input| input.kind == InputKind::Layouts);
    section.notes.extend(has_layouts.then(|| RECOUNTING.into()));
    section
}

fn boards(section: &mut Section, rankings: &[Ranking<'_>]) {
    let columns = "set,rules,n,k,red,blue,games,ends,ends_late,undecided,ends_share,ends_low,ends_high,exact,board";
    let mut csv = Csv::new(&format!("name,rank,tied,{columns}"));
    for Ranked { games, name, rank, is_tied, .. } in rankings.iter().flat_map(|ranking| &ranking.0)
    {
        csv.row([cells![name, rank, is_tied], columns::cells(games, columns)]);
    }
    section.csv(BOARDS_FILE, csv);
    // A page shows one piece count: that with the most boards, or else with the most pieces.
    let kind = |of: &Ranking<'_>| (of.row().setting.shape()[1], of.row().supply.is_census());
    let fullest = rankings.iter().max_by_key(|of| (of.0.len(), kind(of))).map(kind);
    for ranking in rankings.iter().filter(|of| of.0.len() > 1 && Some(kind(of)) == fullest) {
        section.find(ranking.sentence());
        section.figures.push(gallery(ranking));
    }
}

fn gallery(ranking: &Ranking<'_>) -> Figure {
    let (half, left_out) = (MAX_DRAWN_BOARDS / 2, ranking.0.len().saturating_sub(MAX_DRAWN_BOARDS));
    let drawn = ranking.0.iter().take(half).chain(ranking.0.iter().skip(half + left_out));
    let tile = |board: &Ranked<'_>| Tile {
        board: board.games.table.board(board.games.only_board().expect("it is one board")),
        name: board.label().into(),
        note: format!(
            "{}{}: {}",
            board.rank,
            if board.is_tied { " (tie)" } else { "" },
            board.share
        ),
    };
    let title = format!("The boards {}", ranking.setting());
    let drawing = Drawing::new(&title, "Rank, and share of games that end");
    let mut caption =
        String::from("Dark cells are blue, and tinted ones red. The CSV has the intervals.");
    if left_out > 0 {
        caption += &format!(" It also has the {} boards in the middle.", grouped(left_out));
    }
    let drawing = draw_tiles(drawing, &Vec::from_iter(drawn.map(tile)));
    let stem = format!("boards-{}", ranking.row().rules);
    Figure { number: 0, stem, drawing, caption, subject: Subject::Boards }
}

fn games(section: &mut Section, kind: &Group<'_>) {
    let played = if kind.is_census() { " of the census" } else { " that was played" };
    if !kind.is_census() {
        section.intro =
            "These are the extremes of the games that were played, and longer games may exist."
                .into();
    }
    for record in Record::all(kind) {
        let figure = record.figure(kind);
        if record.name == "longest_game" {
            let replay =
                kind.has(Supply::EveryBoard).then(|| format!("{}-replay.html", figure.stem));
            section.files.extend(replay.clone().map(|name| (name, record.replay_page())));
            let (rules, turns) = (record.row.rules, counted(record.turns, "turn"));
            let text = format!(
                "Under {rules}, the longest game{played} lasts {turns}{}. It is from {}.",
                record.ties(),
                kind.table.shortened(&kind.table.describe(record.origin))
            );
            section.findings.push(Finding { text, command: Some(record.command("trace")), replay });
        }
        section.figures.push(figure);
    }
}
