//! A card's size, and the ornament and lettering that its two sides share.

use kurbo::{BezPath, Point, Size};

use crate::{
    Align, Prose,
    page::{Mark, polygon},
    paper::INCH,
    text::{Fonts, Paragraph, Run, Style},
};

pub(super) const CARD: Size = Size::new(3.0 * INCH, 5.0 * INCH);

/// A border `inset` from the card's edges, with `corner` cut off each corner.
pub(super) fn border(inset: f64, corner: f64) -> BezPath {
    let (left, top, right, bottom) = (inset, inset, CARD.width - inset, CARD.height - inset);
    polygon([
        (left + corner, top),
        (right - corner, top),
        (right, top + corner),
        (right, bottom - corner),
        (right - corner, bottom),
        (left + corner, bottom),
        (left, bottom - corner),
        (left, top + corner),
    ])
}

/// A few lines in a space that cannot grow.
#[derive(Clone)]
pub(crate) struct Caption {
    lines: Vec<Run>,
    width: f64,
    /// Whether the lines hold all of the text.
    pub(super) whole: bool,
}

impl Caption {
    /// Sets text in the first of some styles in which it takes no more than that style's number of
    /// lines and breaks no word, or else as much of it as fits in the last.
    pub(crate) fn fit(fonts: &Fonts, text: &Prose, width: f64, styles: &[(Style, usize)]) -> Self {
        let mut caption = Self { lines: Vec::new(), width, whole: false };
        for &(style, limit) in styles {
            let paragraph = Paragraph::new(fonts, text, style);
            (caption.lines, caption.whole) = paragraph.clamp(width, limit);
            if caption.whole && paragraph.narrowest() <= width {
                break;
            }
        }
        caption
    }

    /// One line, cut short if it must be.
    pub(crate) fn line(fonts: &Fonts, text: impl Into<Prose>, width: f64, style: Style) -> Self {
        Self::fit(fonts, &text.into(), width, &[(style, 1)])
    }

    pub(crate) fn size(&self) -> Size {
        let width = self.lines.iter().map(Run::width).fold(0.0, f64::max);
        Size::new(width, self.lines.iter().map(|line| line.style.line_height()).sum())
    }

    /// The lines, with the top left of their space at `corner`.
    pub(crate) fn place(self, corner: impl Into<Point>, align: Align) -> Mark {
        let lines = self.lines.into_iter().enumerate().map(|(index, line)| {
            let top = index as f64 * line.style.line_height();
            line.place((0.0, top), self.width, align)
        });
        Mark::at(corner.into().to_vec2(), lines.collect())
    }
}
