//! A proportion of a board's cells. It is an integer, so that a seed draws the same games everywhere.

use std::fmt;
use std::str::FromStr;

/// A share from 0 to 1, in millionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Share(u32);

impl Share {
    pub(crate) const WHOLE: u32 = 1_000_000;

    /// Rounds to the nearest millionth.
    pub(crate) fn from_f64(share: f64) -> Option<Self> {
        (0.0..=1.0).contains(&share).then(|| Self::rounded(share))
    }

    pub(super) fn rounded(share: f64) -> Self {
        Self((share * f64::from(Self::WHOLE)).round() as u32)
    }

    /// Reads `0.25`, `25%` or `1/4`.
    pub(crate) fn parse_unrounded(text: &str) -> Result<f64, String> {
        let number = |part: &str| part.trim().parse::<f64>().ok();
        let value = match (text.strip_suffix('%'), text.split_once('/')) {
            (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
            (_, Some((over, under))) => number(over).zip(number(under)).map(|(a, b)| a / b),
            _ => number(text),
        };
        value
            .filter(|share| (0.0..=1.0).contains(share))
            .ok_or_else(|| format!("{text:?} is not a share from 0 to 1, like 0.25, 25% or 1/4"))
    }

    pub(crate) fn millionths(self) -> u32 {
        self.0
    }

    pub(crate) fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse_unrounded(text).map(Self::rounded)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}
