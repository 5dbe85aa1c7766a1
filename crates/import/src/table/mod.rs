//! Rosters as spreadsheets: a row for each card.

mod columns;
mod read;
mod write;

pub(crate) use read::read;
pub use write::to_csv;
