//! The chances of some number, ready to be shown.

use dice::Distribution;
use serde::Serialize;

/// The most rows in a chart.
const MOST_ROWS: usize = 25;
/// A chance that is too small to be worth a row.
const NEGLIGIBLE: f64 = 0.0005;

/// The chance of each number, from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counts(pub Vec<f64>);

/// The chances of what a unit loses.
#[derive(Clone, Debug, PartialEq)]
pub struct LossCounts {
    pub casualties: Counts,
    pub wounds: Counts,
}

/// A row of a chart: one number, or a run of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    /// For each column: the chance of being in this row, and of its first number or more.
    pub cells: Vec<(f64, f64)>,
}

impl Counts {
    pub fn of(numbers: &Distribution<u32>) -> Self {
        let mut chances = Vec::new();
        for (&number, chance) in numbers.iter() {
            chances.resize(number as usize, 0.0);
            chances.push(chance);
        }
        Self(chances)
    }

    /// Several as one, each with its own chance.
    pub fn mixed<'a>(parts: impl IntoIterator<Item = (&'a Self, f64)>) -> Self {
        let mut all = Vec::new();
        for (Self(chances), weight) in parts {
            all.resize(all.len().max(chances.len()), 0.0);
            all.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += weight * chance);
        }
        Self(all)
    }

    pub fn at_least(&self, number: usize) -> f64 {
        self.0.iter().skip(number).fold(0.0, |sum, chance| sum + chance)
    }

    pub fn mean(&self) -> f64 {
        (0..).zip(&self.0).map(|(number, chance)| f64::from(number) * chance).sum()
    }

    /// Lays some side by side. Tails that none is likely to reach are left out, and numbers share
    /// a row if there would be too many.
    pub fn chart(columns: &[&Self]) -> Vec<Row> {
        let longest = columns.iter().map(|column| column.0.len()).max().unwrap_or(0);
        let any = |holds: &dyn Fn(&Self) -> bool| columns.iter().any(|column| holds(column));
        let first = (0..longest)
            .find(|&n| any(&|column| 1.0 - column.at_least(n + 1) >= NEGLIGIBLE))
            .unwrap_or(0);
        let last = (first..longest)
            .rfind(|&n| any(&|column| column.at_least(n) >= NEGLIGIBLE))
            .unwrap_or(first);
        let step = (last - first + 1).div_ceil(MOST_ROWS);
        let row = |low: usize| {
            let high = last.min(low + step - 1);
            let cell = |column: &&Self| {
                let within =
                    column.0.iter().take(high + 1).skip(low).fold(0.0, |sum, chance| sum + chance);
                (within, column.at_least(low))
            };
            let label = if low == high { low.to_string() } else { format!("{low}-{high}") };
            Row { label, cells: columns.iter().map(cell).collect() }
        };
        (first..=last).step_by(step).map(row).collect()
    }
}

/// A chance as people read it. What is merely unlikely is never rounded to impossible.
///
/// ```
/// # use rules::odds::percent;
/// assert_eq!([0.0, 0.0001, 0.25, 0.9999, 1.0].map(percent), ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]);
/// ```
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".into(),
        ..0.001 => "<0.1%".into(),
        ..=0.999 => format!("{:.1}%", chance * 100.0),
        ..0.999_999_999_999 => ">99.9%".into(),
        _ => "100%".into(),
    }
}
