//! Games too rare to draw at random. They are only candidates: the decider says what each does.

use super::edit;
use super::sample::Sample;
use crate::engine::game::{Colour, Game, Rng, Rules};

const UNDER_17780: &[&str] = &[
    // This ends on turn 999.
    "n12k10-b134330d0a21009m9cci01m3h9910bc946fd0a31939221bc-65d14r37l9cu3crbad5cd1ar82u9ar",
    // These end on turn 1000, two on its first move and two on its last.
    "n8k4-2135136063i6ga91d0390100-15r27d61l31d",
    "n12k10-i0id14809a0094195g20915k19f9giaa10aa339300976017-b5r3ad86r35u88u5cd27r87u22d8cd",
    "n9k6-a239781g000cj106i00j04c4j9a-18u31d89d67d48r55r",
    "n12k10-6303a96d900100103903906j411041361oc0j999214d36a0-4cuc6r85r88d56uc3d81u69r23l99d",
    // These end on turn 1001, two on its first move and two on its last.
    "n9k6-61001c0ca0c90c91340993719a8-98l59l15u51d81u36r",
    "n12k10-6303a96d900100103903906j411041361oc0j999214d36a0-89d4cuc6r85r88d56uc3d81u69r23l",
    "n8k4-3090f64j3a0c1300cc100c60-14l38r87u12l",
    "n10k5-93a07900324i9399cq00931014304990i3f03c00-24d66r29u48u15l",
    // These end later, the first on turn 1002.
    "n10k5-93a07900324i9399cq00931014304990i3f03c00-39u58u16l24d66r",
    "n12k10-bg8em3o0egokc8o89n1aq8eck05c04406cmi9iq3de0393gk-25la6d46lacr8clccu19r34uc9d53l",
    "n12k4-987qjm6jbmb4klfa19d631213j214dci0bja7afc90hcdc02-acd59r9ar75d",
    // These loop, with a long period and with a long tail.
    "n12k10-40j1g003j010003a150330039423b0009095009060109909-bbd93ra8d66d55d37u54d24d45uccd",
    "n12k4-0890312a01391100103g102913110q7030i6b11906509194-c9d1al51d5ar",
    // These end after a turn that leaves every piece on its cell.
    "n6k4-6i3360060697-46d55r66u45r",
    "n4k4-ci104ia0-11u24u21r23l",
    "n8k4-jd69dcddcl4c1g3cc6ed0a03-12d62r81l86r",
    "n5k6-m999dl4913-43l24d25r14r21u51u",
    "n4k8-c0j990n0-13l12l24u41r44r14d34u42r",
];

const UNDER_17837: &[&str] = &[
    // This ends on turn 999.
    "n12k10-0170a0300111q10o03c09510bca3949j9064640d01l319c0-acua2u31r4bl26lb2l8bl84l42r61d",
    // These end on turn 1000, two on its first move and two on its last.
    "n5k4-300f163919-52l42d53l12l",
    "n12k10-9j0c605ai09619000403110c3c39g64201305900194ac1jj-c9r76r56rb3l52r64d34l5ad19u6al",
    "n5k4-0303163009-32u14l21l34l",
    "n8k6-0fc4ii763019003030h96993-55l33r83u82r81d64r",
    // These end on turn 1001, two on its first move and two on its last.
    "n8k6-0fc4ii763019003030h96993-63r55l33r83u82r81d",
    "n12k10-0g9d9374c309125390c02a0409c3d090900974020152a0a9-87r49u3blc4r25r47d23r9cd14d88u",
    "n5k4-0303163009-42u15r22l35l",
    "n6k5-04k9109dd299-56d25u53r22r43d",
    // These end later, the first on turn 1002.
    "n6k5-04k9109dd299-21r33u56d25u53r",
    "n4k4-000io909-13r42r23l43u",
    // These loop, with a long period and with a long tail.
    "n12k10-0f0a13ac603700n92b09g10f003k0310793000c900990909-94dc9d75d64ub1u7br74d78d91u16d",
    "n12k10-99j4d30cq12fhm1k6m6i0i1i8df11pfehg8l1f4j6p0p6700-9ad6cr97ub3rbbl8bua2u98r2cr3cl",
    // These end after a turn that leaves every piece on its cell.
    "n4k4-d9300939-11l23u22d13l",
    "n4k4-80m0kij0-44r12d13d42d",
    "n6k4-ccadc4add9c4-34d13r11r14d",
    "n5k4-3910d0c0a3-42l34l41d14d",
    "n4k9-k0ci8i00-13l12u31r14u24d21d42u34l22l",
    // These end after a long stretch in which no stack changes.
    "n12k4-f0000ii020000000i0i6k020903010060000060192p01000-64r92d89d46r",
    "n12k8-000000600000020000i00000000000000000000006000000-69u75l33ua7d26db7u2br19d",
];

/// How many cells get the chance of a new colour.
const REPAINTS: usize = 12;

/// Each rare game, mirrored and repainted at random in ways that keep its outcome.
pub(super) fn varied(rules: Rules, rng: &mut Rng) -> Vec<Sample> {
    let codes = match rules {
        Rules::P17780 => UNDER_17780,
        Rules::P17837 => UNDER_17837,
    };
    let game = |code| Game::from_code(code).expect("these are game codes");
    codes.iter().map(|code| vary(Sample::new(game(code), rules), rules, rng)).collect()
}

fn vary(mut sample: Sample, rules: Rules, rng: &mut Rng) -> Sample {
    let size = sample.game.board().size();
    let offer = |sample: &mut Sample, game: Option<Game>| {
        let same = |new: &Sample| new.verdict.outcome() == sample.verdict.outcome();
        if let Some(new) = game.map(|game| Sample::new(game, rules)).filter(same) {
            *sample = new;
        }
    };
    for is_diagonal in [false, true, false] {
        let image = edit::mirrored(&sample.game, is_diagonal).filter(|_| rng.below(2) == 0);
        offer(&mut sample, image);
    }
    for _ in 0..REPAINTS {
        let cell = (rng.below(size) + 1, rng.below(size) + 1);
        let colour = rng.pick(&Colour::ALL);
        let repainted = edit::painted(&sample.game, |r, c| ((r, c) == cell).then_some(colour));
        offer(&mut sample, repainted);
    }
    sample
}
