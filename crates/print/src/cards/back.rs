//! The back of a card.

use army::Back;
use kurbo::{Point, Rect};

use super::{
    emblem,
    stock::{CARD, Caption, border},
};
use crate::{
    Align,
    page::{Mark, Pen},
    text::{Face, Fonts, Style},
};

/// Wide enough that a printer's drift between the two sides never reaches the border.
const INSET: f64 = 14.0;
const TEXT_INSET: f64 = 28.0;
const EMBLEM: Point = Point::new(CARD.width / 2.0, 128.0);
const EMBLEM_RADIUS: f64 = 60.0;
/// Half-way down the category's name, and half-way down the Scouts mark.
const NAME_LEVEL: f64 = 242.0;
const SCOUTS_LEVEL: f64 = 304.0;

/// Draws a back. It is given nothing of the front, so it can show nothing of it (MR-4).
pub(super) fn draw(fonts: &Fonts, back: &Back) -> Vec<Mark> {
    let width = CARD.width - 2.0 * TEXT_INSET;
    let centred = |caption: Caption, level: f64| {
        let top = level - caption.size().height / 2.0;
        caption.place((TEXT_INSET, top), Align::Centre)
    };

    let mut marks = emblem::seal(&back.category, EMBLEM, EMBLEM_RADIUS);
    marks.push(Mark::Stroke(border(INSET, 12.0), Pen::HEAVY));
    marks.push(Mark::Stroke(border(INSET + 3.5, 10.0), Pen::THIN));

    let styles = [(24.0, 2), (19.0, 3), (15.0, 4), (11.0, 5), (7.0, 8)]
        .map(|(size, lines)| (Style { tracking: 0.08, ..Style::new(Face::Display, size) }, lines));
    let name = back.category.to_string().to_uppercase().into();
    marks.push(centred(Caption::fit(fonts, &name, width, &styles), NAME_LEVEL));

    if back.scouts {
        let word = Caption::line(fonts, "SCOUTS", width, Style::label(14.0));
        let size = (word.size().width + 22.0, 24.0);
        let stamp = Rect::from_center_size((CARD.width / 2.0, SCOUTS_LEVEL), size);
        marks.extend([Mark::stroke(stamp, Pen::HEAVY), centred(word, SCOUTS_LEVEL)]);
    }
    marks
}
