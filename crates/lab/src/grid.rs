//! A table of figures, perhaps with what they were before a change.

use std::fmt;

use rules::odds::percent;
use serde::Serialize;

/// A difference smaller than this is an error of rounding.
pub(crate) const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grid {
    /// Its name on the command line.
    pub key: String,
    pub title: String,
    /// What the figures are.
    pub measure: String,
    /// What the rows' labels are.
    pub corner: &'static str,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub label: String,
    pub cells: Vec<Figure>,
    /// In a comparison, the cells under the earlier rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Figure {
    Chance(f64),
    /// More of something than there would have been, or less.
    Gain(f64),
    Text(String),
    /// The question does not arise.
    Blank,
}

/// The rows or the columns of a table: each heading, with the value that it stands for.
pub(crate) type Axis<T> = Vec<(String, T)>;

/// Numbers, each headed by itself after a prefix.
pub(crate) fn numbers(prefix: &str, values: impl IntoIterator<Item = u8>) -> Axis<u8> {
    values.into_iter().map(|value| (format!("{prefix}{value}"), value)).collect()
}

pub(crate) fn covers() -> Axis<rules::kr::Cover> {
    rules::kr::Cover::ALL.map(|cover| (cover.name().to_owned(), cover)).into()
}

impl Grid {
    /// A table with a figure for each row and column, and as yet no name.
    pub(crate) fn of<R: Copy, C: Copy>(
        corner: &'static str,
        rows: Axis<R>,
        columns: Axis<C>,
        figure: impl Fn(R, C) -> Figure,
    ) -> Self {
        let row = |(label, row)| Row {
            label,
            cells: columns.iter().map(|(_, column)| figure(row, *column)).collect(),
            before: Vec::new(),
        };
        Self {
            key: String::new(),
            title: String::new(),
            measure: String::new(),
            corner,
            rows: rows.into_iter().map(row).collect(),
            columns: columns.into_iter().map(|(heading, _)| heading).collect(),
        }
    }

    pub(crate) fn named(self, key: &str, title: &str, measure: &str) -> Self {
        Self { key: key.into(), title: title.into(), measure: measure.into(), ..self }
    }

    /// Whether two tables measure the same thing, so that their figures can be compared.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.key, &self.columns, self.corner) == (&other.key, &other.columns, other.corner)
    }

    /// This table, remembering the figures of an earlier one of the same shape.
    pub(crate) fn since(mut self, earlier: &Self) -> Self {
        for (row, earlier) in self.rows.iter_mut().zip(&earlier.rows) {
            row.before.clone_from(&earlier.cells);
        }
        self
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.rows.iter().any(Row::has_changed)
    }

    /// The corner, then each column's heading.
    pub fn headings(&self) -> Vec<String> {
        [self.corner.to_owned()].into_iter().chain(self.columns.iter().cloned()).collect()
    }
}

impl Row {
    /// Each figure, with what it was before if that differs.
    pub fn figures(&self) -> impl Iterator<Item = (&Figure, Option<&Figure>)> {
        let before = |column: usize, now| self.before.get(column).filter(|was| was.differs(now));
        self.cells.iter().enumerate().map(move |(column, now)| (now, before(column, now)))
    }

    pub fn has_changed(&self) -> bool {
        self.figures().any(|(_, before)| before.is_some())
    }

    /// Its label and cells as people read them, with a change as "50.0% → 66.7%".
    pub fn texts(&self) -> Vec<String> {
        let cells = self.figures().map(|(now, before)| match before {
            Some(before) => format!("{before} → {now}"),
            None => now.to_string(),
        });
        [self.label.clone()].into_iter().chain(cells).collect()
    }
}

impl Figure {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Chance(number) | Self::Gain(number) => Some(*number),
            Self::Text(_) | Self::Blank => None,
        }
    }

    fn differs(&self, other: &Self) -> bool {
        self.number().zip(other.number()).map_or(self != other, |(a, b)| (a - b).abs() > ROUNDING)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(chance) => f.write_str(&percent(*chance)),
            Self::Gain(gain) if gain.abs() < ROUNDING => f.write_str("0"),
            Self::Gain(gain) => write!(f, "{gain:+.3}"),
            Self::Text(text) => f.write_str(text),
            Self::Blank => f.write_str("n/a"),
        }
    }
}
