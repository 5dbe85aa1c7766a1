//! PDF cards and sheets, and SVG maps. Internal to Sandtable.
//!
//! [`cards()`] prints rosters and [`sheet()`] prints any other document. Both first lay their
//! contents out as marks on pages, which is what the tests read, and only then write PDF.

mod cards;
mod drawing;
mod error;
mod map;
mod page;
mod paper;
mod pdf;
mod sheet;
mod svg;
#[cfg(test)]
mod testing;
mod text;

pub use cards::{CardLayout, CardOptions, cards};
pub use drawing::{Anchor, Drawing, Fill, Ink, Mark, Path, Segment, Stroke, Text, Xy};
pub use error::{PrintError, UnknownChoice};
pub use map::map;
pub use paper::Paper;
pub use pdf::Pdf;
pub use sheet::{Align, Block, Column, Fit, Sheet, Table, sheet};
pub use svg::svg;
pub use text::Prose;
