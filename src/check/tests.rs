//! Forged and damaged certificates.

use proptest::prelude::*;

use super::{Certificate, Certificates, Claims, GroupClaim, VerifyError};
use crate::decide::decide;
use crate::fuzz::fuzz;
use crate::game::arbitrary::{any_game, any_rules, seeded};
use crate::game::{Game, RandomGames, Rng, Rules};

fn honest(game: &Game, rules: Rules) -> Claims {
    decide(game, rules).certificate(game, rules).unwrap().0
}

fn refuted_claim(claims: Claims) -> &'static str {
    match Certificate(claims.clone()).verify() {
        Err(VerifyError::False { claim, .. }) => claim,
        other => panic!("{other:?} for {claims:?}"),
    }
}

/// Makes the derived figures of a loop agree with its tail and groups, as a careful forger would.
fn tidied(mut claims: Claims) -> Claims {
    let periods = || claims.groups.iter().map(|group| u128::from(group.period));
    let (longest, period) = (periods().max().unwrap(), periods().fold(1, num_integer::lcm));
    claims.proved_at = claims.tail.unwrap() + longest as u64;
    claims.method = if period == longest { "hash" } else { "groups" }.into();
    Claims { period: Some(period), ..claims }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_one_figure_changed_is_refused(game in any_game(), rules in any_rules()) {
        let claims = honest(&game, rules);
        let line = Certificate(claims.clone()).to_string();
        prop_assert_eq!(line.parse(), Ok(Certificate(claims.clone())));
        prop_assert_eq!(Certificate(claims.clone()).verify(), Ok(()));

        let changes: [fn(&mut Claims); 8] = [
            |claims| claims.judge_answer += 1,
            |claims| claims.proved_at += 1,
            |claims| claims.proved_at -= 1,
            |claims| claims.method = if claims.method == "hash" { "groups" } else { "hash" }.into(),
            |claims| claims.outcome = if claims.outcome == "ends" { "loops" } else { "ends" }.into(),
            |claims| claims.end_turn = Some(claims.end_turn.unwrap_or(0) + 1),
            |claims| claims.tail = Some(claims.tail.unwrap_or(0) + 1),
            |claims| claims.period = Some(claims.period.unwrap_or(1) * 2),
        ];
        for change in changes {
            let mut forged = claims.clone();
            change(&mut forged);
            refuted_claim(forged);
        }
    }

    #[test]
    fn a_consistent_forgery_is_refused_by_name(game in any_game(), rules in any_rules()) {
        let claims = honest(&game, rules);
        if let Some(end_turn) = claims.end_turn {
            for turn in [end_turn - 1, end_turn + 1] {
                let judge_answer = if turn <= 1000 { turn as i64 } else { -1 };
                let forged = Claims { end_turn: Some(turn), proved_at: turn, judge_answer, ..claims.clone() };
                prop_assert_eq!(refuted_claim(forged), "end_turn");
            }
            return Ok(());
        }
        let tail = claims.tail.unwrap();
        prop_assert_eq!(refuted_claim(tidied(Claims { tail: Some(tail + 1), ..claims.clone() })), "tail");
        if tail > 0 {
            refuted_claim(tidied(Claims { tail: Some(tail - 1), ..claims.clone() }));
        }
        let mut doubled = claims.clone();
        doubled.groups[0].period *= 2;
        prop_assert_eq!(refuted_claim(tidied(doubled)), "period");
        let mut short = claims.clone();
        short.groups.pop();
        prop_assert_eq!(refuted_claim(short), "groups");
    }

    /// Each piece alone always loops, so this forgery is right about everything but the meetings.
    #[test]
    fn pieces_that_meet_do_not_pass_as_groups(game in any_game(), rules in any_rules()) {
        let alone = game.pieces().map(|piece| honest(&Game::new(game.board().clone(), &[piece]).unwrap(), rules));
        let alone: Vec<Claims> = alone.collect();
        let groups = (1..).zip(&alone).map(|(number, its)| GroupClaim { pieces: vec![number], period: its.groups[0].period });
        let forged = tidied(Claims {
            game: game.clone(),
            tail: alone.iter().filter_map(|its| its.tail).max(),
            groups: groups.collect(),
            ..alone[0].clone()
        });
        prop_assert_eq!(Certificate(forged.clone()).verify().is_ok(), forged == honest(&game, rules));
    }
}

#[test]
fn damaged_text_passes_only_if_it_is_still_true() {
    let games = RandomGames::new(2..=5, 1..=4, 0.2, 0.2, 1).unwrap();
    let sample = |rng: &mut Rng| {
        Certificate(honest(&games.game(rng.next_u64()), rng.pick(&Rules::BOTH))).to_string()
    };
    let mut refused = 0;
    fuzz(
        5000,
        &["null", "18446744073709551615", "1e3", "\"tail\":0,", "{\n", "17780"],
        sample,
        |damaged| {
            for (_, certificate) in Certificates::new(damaged).map_while(Result::ok) {
                match certificate
                    .ok()
                    .filter(|certificate| certificate.verify_within(10_000).is_ok())
                {
                    Some(Certificate(claims)) => {
                        let truth = honest(&claims.game, claims.rules);
                        assert_eq!(
                            (claims.end_turn, claims.tail, claims.period),
                            (truth.end_turn, truth.tail, truth.period)
                        );
                    }
                    None => refused += 1,
                }
            }
        },
    );
    assert!(refused > 1000);
}

#[test]
fn huge_claims_are_refused_without_a_replay() {
    let game: Game = include_str!("../../examples/corridors.txt").parse().unwrap();
    let claims = honest(&game, Rules::P17780);
    let endless = tidied(Claims { tail: Some(u64::MAX / 2), ..claims.clone() });
    assert!(matches!(Certificate(endless).verify(), Err(VerifyError::TooLong { .. })));
    assert_eq!(refuted_claim(Claims { tail: Some(u64::MAX), ..claims.clone() }), "proved_at");
    assert_eq!(refuted_claim(Claims { period: Some(u128::MAX), ..claims }), "period");
}

#[test]
fn a_period_of_39_million_is_checked_within_1000_turns() {
    let claims =
        honest(&include_str!("../../examples/long-period.txt").parse().unwrap(), Rules::P17837);
    assert_eq!(claims.period, Some(39_020_520));
    assert_eq!(Certificate(claims).verify_within(999), Ok(()));
}
