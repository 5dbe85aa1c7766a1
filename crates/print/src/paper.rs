//! Paper sizes. Every length in a layout is in points, measured from the top left corner.

use std::str::FromStr;

use kurbo::Size;

use crate::UnknownChoice;

/// An inch, in points.
pub(crate) const INCH: f64 = 72.0;

effects::choices! {
    #[derive(Default)]
    pub enum Paper {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4", "A4";
        /// 8.5 by 11 inches.
        Letter = "letter", "Letter";
    }
}

impl Paper {
    /// Its size when upright.
    pub(crate) fn size(self) -> Size {
        match self {
            Self::A4 => Size::new(210.0, 297.0) * (INCH / 25.4),
            Self::Letter => Size::new(8.5, 11.0) * INCH,
        }
    }
}

/// Reads a [key](Paper::key), in any case.
impl FromStr for Paper {
    type Err = UnknownChoice;

    fn from_str(name: &str) -> Result<Self, UnknownChoice> {
        UnknownChoice::pick("paper size", name, &Self::ALL, Self::key)
    }
}
