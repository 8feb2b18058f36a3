use super::*;
use crate::game::Position;
use crate::stress::sample;
use crate::trace::{Comparison, Log, Trace};

#[test]
fn with_no_fault_it_agrees_with_the_decider() {
    for rules in Rules::BOTH {
        for sample in sample::varied(rules, 1).take(1500) {
            let answer = Fault::LastTurn(JUDGE_TURN_LIMIT).answer(&sample.game, rules);
            assert_eq!(answer, sample.answer(), "{:?}", sample.game);
        }
    }
}

#[test]
fn misreadings_called_harmless_change_no_answer() {
    let rules = Rules::P17780;
    let harmful: Vec<_> = Misreading::harmful(rules).collect();
    let harmless = Misreading::ALL.iter().filter(|known| !harmful.contains(known));
    let faults: Vec<_> = harmless.flat_map(|known| known.forms).collect();
    assert_eq!(faults.len(), 3);
    for sample in sample::varied(rules, 2).take(1500) {
        assert!(faults.iter().all(|fault| !fault.shows_on(&sample, rules)));
    }
}

/// The log of a faulty program up to its first wrong state, with that turn and the numbers of the
/// pieces that moved wrongly in it. `None` if either side ends the game first.
fn first_wrong_turn(
    game: &Game,
    rules: Rules,
    fault: Fault,
) -> Option<(String, usize, Vec<usize>)> {
    let (mut play, mut log) = (FaultyPlay::new(game, rules, fault), String::new());
    let pieces = 0..game.piece_count();
    let places = |play: &FaultyPlay<'_>| -> Vec<_> {
        let place = |index: usize| {
            let stack = play.stacks[usize::from(play.cells[index])].pieces;
            let height = stack.iter().position(|&it| usize::from(it) == index).unwrap();
            (play.cells[index], play.headings[index], height as u8)
        };
        pieces.clone().map(place).collect()
    };
    for (turn, state) in game.states(rules).enumerate().skip(1).take(100) {
        let mut wrong_movers = Vec::new();
        for mover in pieces.clone() {
            let (before, everyone) = (places(&play), crate::game::PieceSet::all(pieces.len()));
            let mut right = Position::new(game.board(), rules, everyone, |index| before[index]);
            right.play_move(mover);
            play.move_ends_game(mover);
            let after = places(&play);
            if after.iter().any(|&(_, _, height)| height >= 3) {
                return None;
            } else if pieces.clone().any(|index| right.placement(index) != after[index]) {
                wrong_movers.push(mover + 1);
            }
        }
        let numbers = |(cell, heading, height): (Cell, Heading, u8)| {
            (Board::coordinates(cell), heading.direction() as u8, height)
        };
        log +=
            &format!("state {turn} {:?}\n", Vec::from_iter(places(&play).into_iter().map(numbers)));
        if places(&play) != Vec::from_iter(pieces.clone().map(|index| state.placement(index))) {
            return Some((log, turn, wrong_movers));
        }
    }
    None
}

#[test]
fn a_comparison_finds_the_turn_always_and_the_wrong_move_nearly_always() {
    let (mut logs, mut blamed_rightly) = (0, 0);
    for rules in Rules::BOTH {
        let faults = Misreading::harmful(rules).flat_map(|known| known.forms);
        // This one faces the wrong way before any move, and would not log that.
        for &fault in faults.filter(|&&fault| fault != Fault::UpDownSwapped) {
            for Sample { game, .. } in sample::varied(rules, 3).take(40) {
                let Some((log, turn, wrong_movers)) = first_wrong_turn(&game, rules, fault) else {
                    continue;
                };
                let (trace, log) =
                    (Trace::new(&game, rules), Log::parse(&log, game.piece_count()).unwrap());
                let comparison = Comparison::new(&trace, &log);
                logs += 1;
                assert!(comparison.is_numbered_as_input(), "{fault:?} {game}");
                let (found, piece) = comparison.blame().unwrap();
                assert_eq!(found, turn, "{fault:?} {game}");
                blamed_rightly += usize::from(wrong_movers.contains(&piece));
            }
        }
    }
    println!("a wrong move was named in {blamed_rightly} of {logs} logs");
    assert!(logs > 500 && blamed_rightly * 100 >= logs * 94);
}
