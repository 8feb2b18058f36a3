//! The reader's promise: a text with one slip in it gives an error, or as many games as before.

use std::io::Cursor;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use stackloop::{
    Batch, Control, Decider, Game, Games, JobError, MAX_SIZE, RandomGames, Rows, Rules,
};

use super::entries;
use super::examples::check;

const SLIPS: &str = "0123456789 \n\t,;:.-–_\"'#/*>()[]{}nkrlxO가";
const GAMES: usize = 3;

/// What stands before the games, the text of each, what stands between them, and what follows.
struct Form(String, Vec<String>, &'static str, &'static str);

fn as_json(game: &Game) -> Value {
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse::<u8>().unwrap()));
    let board = Vec::from_iter(game.board().to_string().lines().map(numbers));
    let pieces = game.pieces().map(|piece| [piece.row, piece.column, piece.direction as usize]);
    json!({ "board": board, "pieces": Vec::from_iter(pieces) })
}

fn with_heights(game: &Game) -> String {
    let mut pieces = Vec::from_iter(game.pieces().take(9));
    pieces.push(pieces[0]);
    let mut heights = vec![0; pieces.len()];
    heights[0] = 1;
    Game::new(game.board().clone(), &pieces).unwrap().with_heights(&heights).unwrap().code()
}

fn with_rows_as_words(game: &Game) -> String {
    let (text, board) = (game.to_string(), game.board().to_string());
    let (header, rest) = text.split_once('\n').unwrap();
    format!("{header}\n{}{}", board.replace(' ', ""), &rest[board.len()..])
}

fn csv(games: &[Game], rules: &[Rules]) -> Form {
    let (mut bytes, batch) = (Vec::new(), Batch::new(rules).decider(Decider::new().max_turns(9)));
    let add = |rows: Vec<u8>| {
        bytes.extend(rows);
        Ok::<(), JobError>(())
    };
    batch
        .stream(Games::new(games.to_vec()), &Control::new().threads(1), Rows::to_csv, add)
        .unwrap();
    let rows = Vec::from_iter(str::from_utf8(&bytes).unwrap().lines());
    let texts = rows.chunks(rules.len()).map(|rows| rows.join("\n")).collect();
    Form(Rows::CSV_HEADER.into(), texts, "\n", "\n")
}

fn forms(games: &[Game]) -> Vec<Form> {
    let each =
        |write: fn(&Game) -> String| games.iter().map(|it| write(it).trim().into()).collect();
    let lines = |write| Form(String::new(), each(write), "\n", "\n");
    vec![
        lines(Game::to_string),
        lines(with_rows_as_words),
        lines(Game::code),
        lines(with_heights),
        lines(|game| as_json(game).to_string()),
        Form("[".into(), each(|game| as_json(game).to_string()), ", ", "]"),
        Form("[\n".into(), each(|game| format!("{:#}", as_json(game))), ",\n", "\n]\n"),
        csv(games, &[Rules::P17837]),
        csv(games, &Rules::BOTH),
    ]
}

/// The text, if it gives no error and another number of games than it should.
fn misread(text: String, games: usize) -> Option<String> {
    let found = entries(Cursor::new(text.clone()));
    (found.len() != games && found.iter().all(|entry| entry.game.is_ok())).then_some(text)
}

/// `SLIP_ROUNDS=100` tries a hundred times as many slips.
#[test]
fn one_slip_gives_an_error_or_as_many_games() {
    let rounds: u64 = std::env::var("SLIP_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(17837);
    let mut below = |limit: usize| rng.next_u64() as usize % limit;
    let (slips, mut misreads) = (Vec::from_iter(SLIPS.chars()), Vec::new());
    // Small boards are the hardest to tell from other numbers, so they come more often.
    let sizes = || (2..=MAX_SIZE).chain([2, 3, 2, 3, 2, 3]);
    for (size, seed) in (0..rounds).flat_map(|_| sizes()).zip(0..) {
        let supply = RandomGames::new(size..=size, 1..=(size * 2).min(10), 0.3, 0.3, seed).unwrap();
        let games = Vec::from_iter((1..=GAMES as u64).map(|index| supply.game(index)));
        for Form(before, texts, between, after) in forms(&games) {
            let whole = format!("{before}{}{after}", texts.join(between));
            let found = entries(Cursor::new(whole.clone())).into_iter().map(|entry| entry.game);
            assert_eq!(
                found.collect::<Result<Vec<_>, _>>().map(|it| it.len()),
                Ok(GAMES),
                "{whole}"
            );
            for _ in 0..120 / size {
                let (mut text, at) = (whole.clone(), below(whole.len()));
                let slip = slips[below(slips.len())].to_string();
                match below(3) {
                    0 => text.replace_range(at..=at, ""),
                    1 => text.replace_range(at..=at, &slip),
                    _ => text.insert_str(at, &slip),
                }
                misreads.extend(misread(text, GAMES));
            }
            for _ in 0..30 / size {
                let last = below(GAMES);
                let above: String = texts[..last].iter().flat_map(|it| [it, between]).collect();
                let len = [texts[last].len(), 8][below(2)];
                let cut = &texts[last][..1 + below(len - 1)];
                // One game and a number is also how a game with its answer is written.
                if last != 1 || cut.trim().parse::<u8>().is_err() {
                    misreads.extend(misread(format!("{before}{above}{cut}"), last + 1));
                }
            }
        }
    }
    misreads.sort_by_key(String::len);
    assert_eq!(misreads.len(), 0, "{:#?}", &misreads[..misreads.len().min(40)]);
}

#[test]
fn a_damaged_game_in_json_is_one_error_between_its_neighbours() {
    let game = r#"{"board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4]]}"#;
    let between = |cause| format!("n2k1-3i-11d | line 1: {cause} | n2k1-3i-11d");
    let array = |old, new| format!("[{game}, {}, {game}]", game.replacen(old, new, 1));
    check(&[
        (&array("2, 0", "2 0"), &between("expected `,` or `]`")),
        (&array("board", "boad"), &between("missing field `board`")),
        (&array("}", ""), &between("the JSON is cut short")),
        (
            &format!("{game}\n{}", &game[1..]),
            "n2k1-3i-11d | line 2: this could be a board, in a form that is not read",
        ),
        (&format!("{{\"tests\": [\n{game}\n]}}"), "n2k1-3i-11d"),
        (&"{\"a\":\n".repeat(200), "line 1: the JSON is nested too deeply"),
    ]);
}

#[test]
fn heights_that_are_parted_from_their_code_are_no_answer() {
    let code = "n4k4-000io909-11r11r23l43u";
    for (rest, line) in
        [("–1000", 1), (" 1000", 1), (" - 1000", 1), ("-", 1), ("-\n1000", 1), ("\n-1000", 2)]
    {
        let error =
            format!("line {line}: this may be the heights of the game code, parted from it");
        check(&[(&format!("{code}{rest}\n{{C}}"), &format!("{error} | G"))]);
    }
    check(&[
        (&format!("{code} -> 1000"), &format!("{code}=1000")),
        (&format!("{code} 13\n---"), &format!("{code}=13")),
        ("{C} 10", "G=10"),
    ]);
}

#[test]
fn a_short_code_that_is_wrapped_after_its_head_is_an_error() {
    for code in ["n2k1\n6l-12r", "n2k1\n-o0-11l", "n2k\n-c3-11u"] {
        let found = entries(Cursor::new(format!("n2k1-9o-21r\n{code}\nn2k1-9o-21r\n")));
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.game.is_ok())), [true, false, true]);
    }
}

#[test]
fn a_quote_in_place_of_the_line_end_before_the_last_row_is_an_error() {
    let games = ["n2k1-cc-11u", "n2k1-9o-21r"].map(|code| code.parse().unwrap());
    let Form(header, rows, ..) = csv(&games, &[Rules::P17837]);
    let found = entries(Cursor::new(format!("{header}{}\n", rows.join("\""))));
    assert_eq!(found[0].game.as_ref().unwrap_err().line(), Some(2));
}

#[test]
fn a_small_board_with_no_header_is_an_error() {
    for board in ["rows = ['010', '200', '001']", "rows = [[0, 1, 0], [2, 0, 0], [0, 0, 1]]"] {
        let error = "line 2: this could be a board, in a form that is not read";
        check(&[(&format!("{{C}}\n{board}\n{{C}}"), &format!("G | {error} | G"))]);
    }
}

#[test]
fn heights_in_json_are_whole_numbers() {
    let game = |heights| {
        format!(r#"{{"board": [[0]], "pieces": [[1, 1, 1], [1, 1, 2]], "heights": [{heights}]}}"#)
    };
    let error = "line 1: the heights on the cell of piece 1 do not count up from 0, each once";
    check(&[(&game("1.0, 0"), "n1k2-0-11r11l-10"), (&game("1.5, 0"), error)]);
}
