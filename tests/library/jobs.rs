//! The jobs over many games, held to deciding each game on its own.

use std::sync::atomic::{AtomicU64, Ordering};

use stackloop::{
    Batch, Control, GameReader, Games, Goal, Hunt, HuntError, JobError, Outcome, RandomGames, Row,
    Rules, Sweep, Tally, decide,
};

fn supply() -> RandomGames {
    RandomGames::new(4..=6, 2..=8, 0.2, 0.2, 3).unwrap()
}

fn rows(games: Games<'_>, threads: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    Batch::new(&Rules::BOTH)
        .run(games, &Control::new().threads(threads), |row| rows.push(row))
        .unwrap();
    rows
}

#[test]
fn rows_come_in_order_on_any_number_of_threads() {
    let rows = rows(Games::random(supply(), 1..=5000), 3);
    assert_eq!(rows.len(), 10_000);
    for (index, pair) in (1..).zip(rows.chunks(2)) {
        let game = supply().game(index);
        for (row, rules) in pair.iter().zip(Rules::BOTH) {
            assert_eq!((row.index, row.rules, row.game.as_ref()), (index, rules, Some(&game)));
            assert_eq!(row.outcome, Some(decide(&game, rules).outcome()));
        }
    }
}

#[test]
fn a_reader_that_threads_share_gives_what_it_gives_alone() {
    let folder = tempfile::tempdir().unwrap();
    let text = |indexes: std::ops::Range<u64>| -> String {
        indexes.map(|index| supply().game(index).to_string()).collect()
    };
    for number in 0..200 {
        let games = match number {
            70 => text(0..3000) + "4 1\n0 7\n" + &text(3000..6000) + "answer: 5\n" + &text(0..9),
            90 => text(0..2500) + &"n2k2-00-11r11d\n".repeat(2) + &text(0..9),
            120 => String::new(),
            // A worker that reads ahead gives up in the middle of these.
            150 | 151 => "n2k1-3i-11d\n".repeat(20_000),
            // The blocks of this file stop at a broken game, and the later ones are taken back.
            180 => {
                ["n2k1-3i-11d\n".repeat(30_000), "n2k1-3i-11u\n".repeat(30_000)].join("n2k1-3\n")
            }
            _ => text(number..number + 1 + number % 3),
        };
        std::fs::write(folder.path().join(format!("{number:03}.txt")), games).unwrap();
    }
    let open = || GameReader::open([folder.path()]).unwrap();
    let results = |games, threads| {
        let (mut rows, mut notices) = (Vec::new(), Vec::new());
        let batch = Batch::new(&[Rules::P17780]);
        let convert = |rows: &stackloop::Rows| (rows.to_csv(), rows.notices());
        let result = batch.stream(games, &Control::new().threads(threads), convert, |more| {
            rows.extend(more.0);
            notices.extend(more.1);
            Ok::<(), JobError>(())
        });
        result.map(|()| (rows, notices)).unwrap()
    };
    let alone = results(Games::from(open()), 1);
    assert_eq!(alone.1.len(), 5, "three broken games, a stack and a wrong answer: {:?}", alone.1);
    for threads in [2, 7] {
        assert!(results(Games::from(open()), threads) == alone, "on {threads} threads");
    }
    // The second reader starts in the middle of a long file.
    for taken in [0, 1000] {
        let (mut begun, mut found) = (open(), Vec::new());
        begun.by_ref().take(taken).for_each(drop);
        let each = |row: Row| found.push((row.source, row.index, row.game));
        Batch::new(&[Rules::P17780]).run(Games::from(begun), &Control::new(), each).unwrap();
        let entries = open().skip(taken).map(|it| (it.place.source, it.place.index, it.game.ok()));
        assert!(entries.eq(found));
    }
}

#[test]
fn a_pipe_is_not_read_far_past_the_games_whose_rows_are_due() {
    /// Does not end until some rows have come.
    struct Waiting(std::io::Cursor<String>);
    impl std::io::Read for Waiting {
        fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
            let count = self.0.read(out)?;
            let started = std::time::Instant::now();
            while count == 0 && ROWS.load(Ordering::Relaxed) == 0 {
                assert!(started.elapsed().as_secs() < 60, "the rows never came");
                std::thread::yield_now();
            }
            Ok(count)
        }
    }
    static ROWS: AtomicU64 = AtomicU64::new(0);
    let text = std::io::Cursor::new("n2k1-3i-11d\n".repeat(20_000));
    let games = Games::from(GameReader::new("pipe", Waiting(text)));
    let count = |_| _ = ROWS.fetch_add(1, Ordering::Relaxed);
    Batch::new(&[Rules::P17780]).run(games, &Control::new().threads(8), count).unwrap();
    assert_eq!(ROWS.load(Ordering::Relaxed), 20_000);
}

#[test]
fn a_broken_game_keeps_its_place() {
    let text = "n2k1-3i-11d\nn2k1-zz-11d\nn2k1-3i-11r\n";
    let rows = rows(Games::from(GameReader::new("mine", text.as_bytes())), 1);
    let found: Vec<_> =
        rows.iter().step_by(2).map(|row| (row.index, row.outcome.is_some())).collect();
    assert_eq!(found, [(1, true), (2, false), (3, true)]);
    assert!(rows[2].error.as_ref().unwrap().starts_with("mine, line 2: "));
}

#[test]
fn progress_can_stop_an_endless_stream_after_whole_rows() {
    let done = AtomicU64::new(0);
    let (progress, stop) =
        (|games| done.store(games, Ordering::Relaxed), || done.load(Ordering::Relaxed) > 0);
    let control = Control::new().threads(3).on_progress(&progress).stop_when(&stop);
    let mut last = 0;
    let result = Batch::new(&[Rules::P17837]).run(Games::random(supply(), 1..), &control, |row| {
        assert_eq!(row.index, last + 1);
        assert_ne!(row.outcome, Some(Outcome::Undecided));
        last = row.index;
    });
    assert_eq!((result, last), (Err(JobError::Stopped), done.into_inner()));
}

#[test]
fn a_sweep_tallies_each_point_and_survives_json() {
    let board = supply().game(1).board().clone();
    let sweeps = [
        Sweep::new(&[4, 5], &[4], &[0.2], &[0.0, 0.3], 1500, 9),
        Sweep::on_boards(&[board], &[4, 7], 1500, 9),
    ];
    for sweep in sweeps.map(Result::unwrap) {
        let points = sweep.run(&Batch::new(&[Rules::P17780]), &Control::new().threads(2)).unwrap();
        assert_eq!(points.len(), sweep.points().len());
        for (point, supply) in points.iter().zip(sweep.points()) {
            let mut tally = Tally::default();
            for game in (1..=1500).map(|index| supply.game(index)) {
                tally.add(&game, &decide(&game, Rules::P17780));
            }
            assert_eq!(point.tally, tally);
            assert_eq!(
                tally.end_turns().unwrap().bins().map(|(_, games)| games).sum::<u64>(),
                tally.ends()
            );
        }
        assert_eq!(
            serde_json::from_str::<Vec<_>>(&serde_json::to_string(&points).unwrap()).ok(),
            Some(points)
        );
    }
}

#[test]
fn a_hunt_keeps_its_board() {
    let board = "n4k4-000io909-13r42r23l43u".parse::<stackloop::Game>().unwrap().board().clone();
    let hunt = |size| {
        Hunt::new(Goal::LongestGame, Rules::P17837, size, 4).on_board(board.clone()).steps(20_000)
    };
    let found = hunt(4).run(&Control::new(), |_| {}).unwrap();
    assert_eq!((found.steps, found.game.unwrap().board()), (20_000, &board));
    assert_eq!(found.certificates[0].verify(), Ok(()));
    assert_eq!(hunt(5).validate(), Err(HuntError::OtherBoard));
}
