//! PDF cards and sheets, and SVG maps

mod drawing;
pub use drawing::{Anchor, Drawing, Fill, Ink, Mark, Path, Segment, Stroke, Text, Xy};
