//! Forged and damaged certificates.

use proptest::prelude::*;

use super::{Certificate, Certificates, Claims, GroupClaim, VerifyError};
use crate::engine::decide::decide;
use crate::engine::game::arbitrary::{any_game, any_rules, seeded};
use crate::engine::game::{Game, Rules};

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
fn no_certificate_passes_with_a_figure_changed_or_cut() {
    for code in ["n3k2-2q0-11r32r", "n4k4-000io909-13r42r23l43u"] {
        let line = Certificate(honest(&code.parse().unwrap(), Rules::P17837)).to_string();
        let figures = line.find("outcome").unwrap();
        for at in figures..line.len() {
            for new in ["", "0", "7", ",", "}", "\n", "18446744073709551615"] {
                let damaged = format!("{}{new}{}", &line[..at], &line[at + 1..]);
                let read = Certificates::new(damaged.as_bytes()).flat_map(|read| read.unwrap().1);
                let passed = read.filter(|certificate| certificate.verify().is_ok()).count();
                assert_eq!(passed, usize::from(damaged == line), "{damaged}");
            }
        }
    }
}

#[test]
fn huge_claims_are_refused_without_a_replay() {
    let game: Game = include_str!("../../../examples/corridors.txt").parse().unwrap();
    let claims = honest(&game, Rules::P17780);
    let endless = tidied(Claims { tail: Some(u64::MAX / 2), ..claims.clone() });
    assert!(matches!(Certificate(endless).verify(), Err(VerifyError::TooLong { .. })));
    assert_eq!(refuted_claim(Claims { tail: Some(u64::MAX), ..claims.clone() }), "proved_at");
    assert_eq!(refuted_claim(Claims { period: Some(u128::MAX), ..claims }), "period");
}

#[test]
fn a_period_of_39_million_is_checked_within_1000_turns() {
    let claims =
        honest(&include_str!("../../../examples/long-period.txt").parse().unwrap(), Rules::P17837);
    assert_eq!(claims.period, Some(39_020_520));
    assert_eq!(Certificate(claims).verify_within(999), Ok(()));
}
