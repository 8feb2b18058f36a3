//! Flags that several commands share, so that they read and mean the same everywhere.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{Failure, terminal};
use crate::cli::files::{Identity, OutputGuard};
use crate::engine::decide::{Decider, InstructionSet, Strategy};
use crate::engine::game::Rules;
use crate::formats::text::parse_count;
use crate::jobs::Control;

/// A value that a flag can have: its name, its help, and what it stands for.
pub(super) type Choice<T> = (&'static str, &'static str, T);

/// Reads the name of one of these choices.
pub(super) fn choice<T: Copy + Send + Sync>(
    choices: &'static [Choice<T>],
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(name, help, _)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names)
        .map(|name| choices.iter().find(|it| it.0 == name).expect("clap has checked the name").2)
}

const RULE_SETS: &[Choice<&[Rules]>] = &[
    ("17780", "only a piece at the bottom of its stack moves", &[Rules::P17780]),
    ("17837", "every piece moves", &[Rules::P17837]),
    ("both", "each of the two, 17780 first", &Rules::BOTH),
];

pub(super) fn one_rule_set() -> impl TypedValueParser<Value = Rules> {
    choice(&RULE_SETS[..2]).map(|sets| sets[0])
}

/// Reads a rule set or `both`.
pub(super) fn rule_sets() -> impl TypedValueParser<Value = RuleSets> {
    choice(RULE_SETS).map(|sets| RuleSets(sets.into()))
}

#[derive(Clone)]
pub(super) struct RuleSets(pub(super) Vec<Rules>);

/// `--rules`, for a command that must be told.
#[derive(clap::Args)]
pub(super) struct OneRules {
    /// The problem whose rules apply
    #[arg(long, short, value_name = "R", value_parser = one_rule_set())]
    pub(super) rules: Rules,
}

/// `--rules`, for a command whose output can hold both.
#[derive(clap::Args)]
pub(super) struct AnyRules {
    /// The problem whose rules apply
    #[arg(long, short, value_name = "R", default_value = "both", value_parser = rule_sets())]
    rules: RuleSets,
}

impl AnyRules {
    pub(super) fn sets(&self) -> Vec<Rules> {
        self.rules.0.clone()
    }

    /// As [`sets`](Self::sets), for a command that may `check` expected answers.
    pub(super) fn sets_to_check(&self, check: bool) -> Result<Vec<Rules>, Failure> {
        Some(self.sets())
            .filter(|sets| !check || sets.len() == 1)
            .ok_or_else(|| Failure::new("--check needs --rules 17780 or --rules 17837"))
    }
}

/// `--method` and `--max-turns`.
#[derive(clap::Args)]
pub(super) struct Deciding {
    /// Which deciders look for a loop
    #[arg(long, default_value = "auto", value_parser = choice(METHODS))]
    method: Strategy,
    /// Leave a game undecided if its proof needs a later turn than this
    #[arg(long, value_name = "T", default_value_t = Decider::DEFAULT_MAX_TURNS, value_parser = count)]
    max_turns: u64,
}

const METHODS: &[Choice<Strategy>] = &[
    ("auto", "both, whichever proves it first", Strategy::Auto),
    ("hash", "only a repeat of the whole state", Strategy::Hash),
    ("groups", "only groups of pieces that repeat and never meet", Strategy::Groups),
];

impl Deciding {
    pub(super) fn decider(&self) -> Decider {
        Decider::new().max_turns(self.max_turns).strategy(self.method)
    }
}

/// `--encoding`.
#[derive(clap::Args)]
pub(super) struct EncodingFlag {
    /// The encoding of the input, such as euc-kr or utf-16le [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = crate::formats::encoding_named)]
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
}

impl EncodingFlag {
    pub(super) fn identify(&self, identity: Identity) -> Identity {
        identity.with_optional("--encoding", self.encoding.map(encoding_rs::Encoding::name))
    }
}

/// `--bom`.
#[derive(clap::Args)]
pub(super) struct ByteOrderMark {
    /// Start the CSV with a byte order mark, without which Excel garbles Korean file names
    #[arg(long)]
    bom: bool,
}

impl ByteOrderMark {
    pub(super) fn opening(&self) -> &'static str {
        if self.bom { "\u{feff}" } else { "" }
    }

    pub(super) fn identify(&self, identity: Identity) -> Identity {
        identity.with_optional("--bom", self.bom.then_some(true))
    }

    /// Fails if a mark was asked for, since the output is no CSV.
    pub(super) fn refuse(&self) -> Result<(), Failure> {
        if self.bom { Err(Failure::new("--bom is only for an output that is CSV")) } else { Ok(()) }
    }
}

/// `--overwrite`.
#[derive(clap::Args)]
pub(super) struct Overwrite {
    /// Replace whatever is at the output: a file of another kind, an edited one, an unfinished run
    #[arg(long)]
    overwrite: bool,
}

impl Overwrite {
    /// The guard for the outputs of a command that reads these files.
    pub(super) fn guard(&self, inputs: impl IntoIterator<Item = PathBuf>) -> OutputGuard {
        OutputGuard::new(self.overwrite, inputs.into_iter().collect())
    }
}

/// `--threads`.
#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, short = 'j', value_name = "T", value_parser = clap::value_parser!(u16).range(1..=Control::MOST_THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn control(&self) -> Control<'static> {
        Control::new().threads(self.threads.map_or(0, usize::from))
    }
}

/// `--simd`.
#[derive(clap::Args)]
pub(super) struct Simd {
    /// The vector instructions to use; no choice changes a result
    #[arg(long = "simd", value_name = "NAME", default_value = "auto",
        value_parser = PossibleValuesParser::new(SIMD_NAMES).try_map(available_instructions))]
    pub(super) instructions: InstructionSet,
}

const SIMD_NAMES: [&str; 6] = ["auto", "off", "sse4", "avx2", "avx512", "neon"];

fn available_instructions(name: String) -> Result<InstructionSet, String> {
    let is_wanted = |set: &InstructionSet| name == "auto" || set.to_string() == name;
    InstructionSet::available().find(is_wanted).ok_or_else(|| {
        let names = Vec::from_iter(InstructionSet::available().map(|set| set.to_string()));
        format!("this machine has no {name}; --simd can be {}", names.join(", "))
    })
}

/// The seed that was given, or else a new one, which is printed so that the run can be repeated.
pub(super) fn seed_or_new(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        // Nine digits are easy to type, and survive a spreadsheet.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        terminal::note(format_args!("seed: {seed} (repeat this run with --seed {seed})"));
        seed
    })
}

/// Reads a [`count`] of 1 or more.
pub(super) fn positive_count(text: &str) -> Result<u64, String> {
    Some(count(text)?).filter(|&count| count > 0).ok_or_else(|| "expected 1 or more".into())
}

/// Reads a count: `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    parse_count(text).ok_or_else(|| "expected a whole number below 2^64, like 50000 or 1e6".into())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, like 30 or 0.5")
}

/// Reads the name of a folder to write. `-` means standard output everywhere, which holds none.
pub(super) fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        Some(path)
            .filter(|path| path != "-")
            .ok_or("several files cannot go to standard output; name a folder")
    })
}
