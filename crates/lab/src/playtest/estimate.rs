//! A share of some games, with its 95% interval.

use serde::Serialize;

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub rate: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// Wilson's interval for so many successes.
    pub(super) fn of_count(count: u64, games: u64) -> Self {
        if games == 0 {
            return Self { rate: 0.0, interval: [0.0, 1.0] };
        }
        let (rate, n) = (count as f64 / games as f64, games as f64);
        let (middle, spread) = (
            rate + Z * Z / (2.0 * n),
            Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt(),
        );
        let bound = |side: f64| ((middle + side * spread) / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        Self { rate, interval: [bound(-1.0).min(rate), bound(1.0).max(rate)] }
    }

    /// The mean of some values, each given with how often it came up, by the normal approximation.
    /// With fewer than two, the interval is the whole of `range`.
    pub(super) fn of_mean<const N: usize>(values: [(f64, u64); N], range: [f64; 2]) -> Self {
        let n: f64 = values.iter().map(|(_, count)| *count as f64).sum();
        let mean = values.iter().map(|(value, count)| value * *count as f64).sum::<f64>()
            / n.max(1.0)
            + 0.0;
        if n < 2.0 {
            return Self { rate: mean, interval: range };
        }
        let squares: f64 = values
            .iter()
            .map(|(value, count)| (value - mean) * (value - mean) * *count as f64)
            .sum();
        let margin = Z * (squares / (n - 1.0) / n).sqrt();
        Self {
            rate: mean,
            interval: [(mean - margin).max(range[0]), (mean + margin).min(range[1])],
        }
    }

    /// A share of the games from losses, draws and wins, with a draw as half.
    pub(super) fn of_results([lost, drawn, won]: [u64; 3]) -> Self {
        Self::of_mean([(0.0, lost), (0.5, drawn), (1.0, won)], [0.0, 1.0])
    }

    /// Whether the interval leaves out a value.
    pub fn rules_out(self, value: f64) -> bool {
        !(self.interval[0]..=self.interval[1]).contains(&value)
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    fn is_near(estimate: Estimate, expected: [f64; 2]) -> bool {
        estimate
            .interval
            .iter()
            .zip(expected)
            .all(|(bound, expected)| (bound - expected).abs() < 1e-4)
    }

    /// With no successes, the upper bound is z² / (n + z²).
    #[test]
    fn a_win_rate_has_wilsons_interval() {
        assert!(is_near(Estimate::of_count(81, 263), [0.2553, 0.3662]));
        assert!(is_near(Estimate::of_count(0, 20), [0.0, 0.1611]));
    }

    /// 50 each of 0 and 1 have a standard error of 0.5 / √99.
    #[test]
    fn a_share_has_the_normal_interval_and_draws_narrow_it() {
        assert!(is_near(Estimate::of_results([50, 0, 50]), [0.4015, 0.5985]));
        assert_eq!(Estimate::of_results([0, 100, 0]).interval, [0.5, 0.5]);
        assert_eq!(Estimate::of_results([0, 0, 1]).interval, [0.0, 1.0]);
    }
}
