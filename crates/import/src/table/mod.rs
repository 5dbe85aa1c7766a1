//! Rosters as spreadsheets: a row for each card.

mod write;

pub use write::to_csv;
