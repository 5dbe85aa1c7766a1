//! Rosters as spreadsheets: a row for each card, or for each kind of model in it.

mod cards;
mod columns;
mod costs;
mod entry;
mod headless;
mod parts;
mod read;
mod tabs;
mod write;

pub(crate) use read::read;
pub(crate) use tabs::read_tabs;
pub use write::to_csv;
