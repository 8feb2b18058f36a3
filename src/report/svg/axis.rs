//! Scales, their ticks, and the ticks' labels.

/// Maps values to 0..=1.
pub struct Axis {
    pub(super) name: String,
    is_log: bool,
    least: f64,
    most: f64,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// A log axis that covers both values and two powers of ten at least, which are its ticks.
    pub fn log(name: &str, [least, most]: [f64; 2]) -> Self {
        let first = least.log10().ceil() as i32;
        let last = (most.log10().floor() as i32).max(first + 1);
        let stride = (last - first + 7) / 7;
        let powers = (first..=last).filter(|power| power % stride == 0);
        Self {
            name: format!("{name} (log scale)"),
            is_log: true,
            least,
            most: most.max(10_f64.powi(last)),
            ticks: powers.map(|power| (10_f64.powi(power), compact(power))).collect(),
        }
    }

    /// Makes room for the value 0 on a log axis that starts at 1, and gives its place.
    pub fn add_zero(&mut self) -> f64 {
        self.least = 0.5_f64.min(self.most.powf(-0.04));
        self.ticks.insert(0, (self.least, "0".into()));
        self.least
    }

    /// A linear axis of shares from 0 to a round one that is at least `most`.
    pub fn percent(name: &str, most: f64) -> Self {
        let most = (100.0 * most).clamp(0.01, 100.0);
        let power = (most / 6.0).log10().floor() as i32;
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * 10_f64.powi(power));
        let step = steps.into_iter().find(|step| most / step < 6.01).unwrap_or(most);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let count = (most / step - 1e-9).ceil();
        let tick = |index| {
            let percent = f64::from(index) * step;
            (percent / 100.0, format!("{percent:.decimals$}%"))
        };
        let ticks = (0..=count as u32).map(tick).collect();
        Self { name: name.into(), is_log: false, least: 0.0, most: count * step / 100.0, ticks }
    }

    /// A linear axis with a tick at each whole number from `first` to `last`.
    pub fn whole(name: &str, first: u32, last: u32) -> Self {
        let ticks = (first..=last).map(|value| (value.into(), value.to_string())).collect();
        let (least, most) = (f64::from(first) - 0.3, f64::from(last) + 0.3);
        Self { name: name.into(), is_log: false, least, most, ticks }
    }

    /// How far along the axis a value is. One that is beyond it stops at its end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let scale = |value: f64| if self.is_log { value.ln() } else { value };
        let value = value.clamp(self.least, self.most);
        (scale(value) - scale(self.least)) / (scale(self.most) - scale(self.least))
    }
}

/// A power of ten in a few characters: `0.01`, `100`, `10k`, `1M`, `1e−4`.
///
/// Many fonts have no raised minus sign, and CairoSVG then draws nothing in its place.
fn compact(power: i32) -> String {
    match power {
        -2..0 => format!("0.{}1", "0".repeat((-1 - power) as usize)),
        3 => "1000".into(),
        0..9 => {
            format!("{}{}", 10_i32.pow(power as u32 % 3), ["", "k", "M"][power as usize / 3])
        }
        _ => format!("1e{power}").replace('-', "−"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_cover_the_data() {
        assert_eq!(labels(&Axis::percent("", 0.6)), "0% 10% 20% 30% 40% 50% 60%");
        assert_eq!(labels(&Axis::percent("", 0.83)), "0% 20% 40% 60% 80% 100%");
        assert_eq!(labels(&Axis::percent("", 0.013)), "0.0% 0.5% 1.0% 1.5%");
        assert_eq!(labels(&Axis::log("", [0.02, 2e4])), "0.1 1 10 100 1000 10k");
        assert_eq!(labels(&Axis::log("", [5e-7, 1e10])), "1e−6 1e−3 1 1000 1M 1e9");
    }

    #[test]
    fn a_log_axis_gives_each_power_of_ten_equal_room() {
        let axis = Axis::log("", [1.0, 1e4]);
        assert!((axis.place(1000.0) - 0.75).abs() < 1e-12);
        assert_eq!([axis.place(0.0), axis.place(1e9)], [0.0, 1.0]);
    }
}
