//! The sentence that tells a curve.

use super::lowest_and_highest;
use crate::report::estimate::Estimate;
use crate::report::setting::{Boards, Parameter};
use crate::report::trends::Trend;

pub(super) fn trend(trend: &Trend) -> Option<String> {
    let (parameter, curve) = (trend.parameter, trend.typical());
    let courses = curve.rule_sets().into_iter().filter_map(|rules| {
        let points: Vec<_> =
            curve.under(rules).map(|([at], counts)| (at, counts.ending())).collect();
        course(parameter, &points)
            .map(|(text, is_clear)| (format!("under {rules} {text}"), is_clear))
    });
    let (courses, are_clear): (Vec<_>, Vec<_>) = courses.unzip();
    // The colours of a batch's boards may vary by mere chance, which is no finding.
    let is_chosen = !parameter.is_colour() || curve.held.boards != Boards::Counted;
    let doubt = match curve.is_confounded(&[parameter]) {
        true => " The boards differ in another colour too, which may explain this.",
        false => "",
    };
    let (name, held, courses) = (parameter.name(), curve.held.describe(), courses.join("; "));
    (are_clear.contains(&true) || is_chosen && !courses.is_empty())
        .then(|| format!("By {name} ({held}), the share that ends {courses}.{doubt}"))
}

/// Tells a curve by its two ends, and by any trough or peak that is clearly beyond both.
/// Also says whether it clearly changes.
fn course(parameter: Parameter, points: &[(u32, Estimate)]) -> Option<(String, bool)> {
    let &[first, .., last] = points else { return None };
    let [lowest, highest] = lowest_and_highest(points.iter().copied(), |&(_, share)| share)?;
    if !lowest.1.is_clearly_below(highest.1) {
        let text = match points.iter().any(|(_, share)| share.undecided > 0) {
            true => "cannot be compared with so many games undecided".into(),
            false => format!("shows no clear change, between {} and {}", lowest.1, highest.1),
        };
        return Some((text, false));
    }
    let ends = [first.1, last.1];
    let is_trough = ends.iter().all(|&end| lowest.1.is_clearly_below(end));
    let is_peak = ends.iter().all(|&end| end.is_clearly_below(highest.1));
    let mut turns = [is_trough.then_some(lowest), is_peak.then_some(highest)];
    turns.sort_by_key(|turn| turn.map(|(at, _)| at));
    let tell = |(at, share): (u32, Estimate)| format!("{share} at {}", parameter.describe(at));
    let later = turns.into_iter().flatten().chain([last]).map(tell);
    let later = later.collect::<Vec<_>>().join(", then to ");
    Some((format!("goes from {} to {later}", tell(first)), true))
}
