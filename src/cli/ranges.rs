//! Flags that take ranges and lists of values.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::flags;
use crate::engine::game::Share;
use crate::solutions::trace::Turns;

/// The distinct values of one parameter of a sweep, in the order given.
#[derive(Clone)]
pub(super) struct Values<T>(pub(super) Vec<T>);

const MOST_VALUES: usize = 10_001;

fn whole(text: &str) -> Result<f64, String> {
    text.trim().parse::<u32>().map(f64::from).map_err(|_| format!("{text:?} is not a whole number"))
}

/// Reads `A` or `A..B`. Both ends are included.
fn ends(text: &str, value: impl Fn(&str) -> Result<f64, String>) -> Result<(f64, f64), String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (value(first)?, value(last)?) {
        (first, last) if first > last => Err(format!("the range {text} runs backwards")),
        ends => Ok(ends),
    }
}

/// Reads `A..B`, `A..`, `..B` or `A`. Both ends are included.
pub(super) fn turns(text: &str) -> Result<Turns, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| (!text.is_empty()).then(|| flags::count(text)).transpose();
    let (first, last) = (end(first)?.unwrap_or(1), end(last.trim_start_matches('='))?);
    if last.is_some_and(|last| last < first) {
        return Err("the range runs backwards".into());
    }
    Ok(Turns { first, last })
}

/// `12` or `4..12`, to draw a value from.
#[derive(Clone)]
pub(super) struct Span(pub(super) RangeInclusive<usize>);

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        ends(text, whole).map(|(first, last)| Self(first as usize..=last as usize))
    }
}

/// Reads a list, split by commas, of `A`, `A..B` and `A..B:STEP`. Each value is rounded on its
/// own, so that a step like 1/6 gathers no error.
fn list<T: PartialEq>(
    text: &str,
    value: impl Fn(&str) -> Result<f64, String>,
    usual_step: Option<f64>,
    round: impl Fn(f64) -> Option<T>,
) -> Result<Values<T>, String> {
    let mut values = Vec::new();
    for item in text.split(',') {
        let (range, step) =
            item.split_once(':').map_or((item, None), |(range, step)| (range, Some(step)));
        let (first, last) = ends(range, &value)?;
        let step = step.map(&value).transpose()?.or(usual_step).or((first == last).then_some(1.0));
        let step = step
            .filter(|&step| step > 0.0)
            .ok_or(format!("{item} needs a step above 0, as in 0..0.5:0.05"))?;
        let steps = ((last - first) / step + 1e-9) as usize;
        if steps >= MOST_VALUES.saturating_sub(values.len()) {
            return Err(format!("there may be {MOST_VALUES} values at most"));
        }
        for value in (0..=steps).filter_map(|taken| round(last.min(first + taken as f64 * step))) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    Ok(Values(values))
}

impl FromStr for Values<usize> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        list(text, whole, Some(1.0), |value| Some(value as usize))
    }
}

impl FromStr for Values<Share> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        list(text, Share::parse_unrounded, None, Share::from_f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_exact_and_ends_included() {
        let shares = Values::<Share>::from_str("0..0.3:0.1,0.2,1/3").unwrap().0;
        assert_eq!(
            shares.iter().map(Share::to_string).collect::<Vec<_>>(),
            ["0", "0.1", "0.2", "0.3", "0.333333"]
        );
        let sixths = Values::<Share>::from_str("0..1:1/6").unwrap().0;
        assert_eq!([sixths[3].to_f64(), sixths[6].to_f64()], [0.5, 1.0]);
        assert_eq!(Values::<usize>::from_str("4..12:4,5").unwrap().0, [4, 8, 12, 5]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0.5..0.1:0.1", "0..0.5", "0..0.5:0", "0..1:0.000001", "1.5", "nan"] {
            assert!(Values::<Share>::from_str(text).is_err(), "{text}");
        }
        assert!(Values::<usize>::from_str("0..4000000000").is_err());
    }
}
