//! Maps of the table, and SVG. It needs no fonts. Internal to Sandtable.
//!
//! [`map()`] makes a [`Drawing`] of a scene. [`svg()`] writes one for a page, and the `print` crate
//! sets one in a PDF.

mod drawing;
mod map;
mod svg;

pub use drawing::{Anchor, Drawing, Fill, Ink, Mark, Path, Piece, Segment, Stroke, Text, Xy};
pub use map::map;
pub use svg::{moving_part, still_part, svg};
