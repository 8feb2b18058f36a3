//! Flags that take ranges and lists of values.

use std::ops::RangeInclusive;

use crate::game::Share;

/// The distinct values of one parameter of a sweep, in the order given.
#[derive(Clone)]
pub(super) struct Values<T>(pub(super) Vec<T>);

const MOST_VALUES: u32 = 10_001;

fn whole(text: &str) -> Result<u32, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a whole number"))
}

/// Reads `A` or `A..B`. Both ends are included.
fn ends(text: &str, value: impl Fn(&str) -> Result<u32, String>) -> Result<(u32, u32), String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (value(first)?, value(last)?) {
        (first, last) if first > last => Err(format!("the range {text} runs backwards")),
        ends => Ok(ends),
    }
}

/// Reads `12` or `4..12`.
pub(super) fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    ends(text, whole).map(|(first, last)| first as usize..=last as usize)
}

/// Reads a list, split by commas, of `A`, `A..B` and `A..B:STEP`.
fn list(
    text: &str,
    value: impl Fn(&str) -> Result<u32, String>,
    usual_step: Option<u32>,
) -> Result<Vec<u32>, String> {
    let mut values = Vec::new();
    for item in text.split(',') {
        let (range, step) =
            item.split_once(':').map_or((item, None), |(range, step)| (range, Some(step)));
        let (first, last) = ends(range, &value)?;
        let step = step.map(&value).transpose()?.or(usual_step).or((first == last).then_some(1));
        let step = step
            .filter(|&step| step > 0)
            .ok_or(format!("{item} needs a step above 0, as in 0..0.5:0.05"))?;
        if (last - first) / step >= MOST_VALUES.saturating_sub(values.len() as u32) {
            return Err(format!("there may be {MOST_VALUES} values at most"));
        }
        for value in (first..=last).step_by(step as usize) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    Ok(values)
}

pub(super) fn whole_values(text: &str) -> Result<Values<usize>, String> {
    Ok(Values(list(text, whole, Some(1))?.into_iter().map(|value| value as usize).collect()))
}

pub(super) fn share_values(text: &str) -> Result<Values<Share>, String> {
    let millionths = list(text, |text| text.parse().map(Share::millionths), None)?;
    Ok(Values(millionths.into_iter().filter_map(Share::from_millionths).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_exact_and_ends_included() {
        let shares = share_values("0..0.3:0.1,0.2,1/3").unwrap().0;
        assert_eq!(
            shares.iter().map(Share::to_string).collect::<Vec<_>>(),
            ["0", "0.1", "0.2", "0.3", "0.333333"]
        );
        assert_eq!(whole_values("4..12:4,5").unwrap().0, [4, 8, 12, 5]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0.5..0.1:0.1", "0..0.5", "0..0.5:0", "0..1:0.000001", "1.5", "nan"] {
            assert!(share_values(text).is_err(), "{text}");
        }
        assert!(whole_values("0..4000000000").is_err());
    }
}
