//! Setting a drawing on a page, as vectors.

use draw::{Anchor, Drawing, Ink, Segment, Xy};
use kurbo::{Affine, BezPath, PathEl, Point};

use super::flow::Strip;
use crate::{
    page::{Mark, Paint, Pen},
    text::{Face, Fonts, Paragraph, Style},
};

/// The drawing, centred and as large as fits. One with no area is nothing at all.
pub(super) fn strip(fonts: &Fonts, drawing: &Drawing, width: f64, tallest: f64) -> Option<Strip> {
    let (across, down) = (length(drawing.width)?, length(drawing.height)?);
    let scale = f64::min(width / across, tallest / down);
    let mut marks = Vec::new();
    for mark in &drawing.marks {
        match mark {
            draw::Mark::Path(path) => marks.extend(self::path(path)),
            draw::Mark::Text(text) => marks.extend(label(fonts, text)),
        }
    }
    let place = Affine::translate(((width - across * scale) / 2.0, 0.0)) * Affine::scale(scale);
    Some(Strip { height: down * scale, marks: vec![Mark::Group(place, marks)], ..Strip::default() })
}

fn path(path: &draw::Path) -> impl Iterator<Item = Mark> {
    let elements = path.segments.iter().map(|segment| match *segment {
        Segment::Move(to) => PathEl::MoveTo(point(to)),
        Segment::Line(to) => PathEl::LineTo(point(to)),
        Segment::Curve(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        Segment::Close => PathEl::ClosePath,
    });
    let outline: BezPath = elements.skip_while(|it| !matches!(it, PathEl::MoveTo(_))).collect();
    let fill = path.fill.map(|fill| Paint { opacity: fill.opacity, ..paint(fill.ink) });
    let fill = fill.map(|paint| Mark::Fill(outline.clone(), paint));
    let pen = path.stroke.and_then(|stroke| {
        let dash = stroke.dash.map(|lengths| lengths.map(f64::from));
        Some(Pen { width: length(stroke.width)?, paint: paint(stroke.ink), dash, round: true })
    });
    fill.into_iter().chain(pen.map(|pen| Mark::Stroke(outline, pen)))
}

fn label(fonts: &Fonts, text: &draw::Text) -> Option<Mark> {
    let style = Style::new(if text.bold { Face::Bold } else { Face::Regular }, length(text.size)?);
    let words = text.content.split_whitespace().collect::<Vec<_>>().join(" ");
    let run = Paragraph::new(fonts, &words.into(), style).wrap(f64::INFINITY).pop()?;
    let before = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => run.width() / 2.0,
    };
    let start = point(text.at) - (before, 0.0);
    start.is_finite().then(|| Mark::Text(start, run, paint(text.ink)))
}

/// Backgrounds are left as bare paper, to save ink.
fn paint(ink: Ink) -> Paint {
    match ink {
        Ink::Paper | Ink::Ground => Paint::WHITE,
        Ink::Line => Paint::BLACK,
        _ => Paint::solid(ink.rgb()),
    }
}

fn point(xy: Xy) -> Point {
    Point::new(xy.x.into(), xy.y.into())
}

/// A length, if it is finite and more than nothing.
fn length(length: f32) -> Option<f64> {
    (length.is_normal() && length > 0.0).then(|| length.into())
}
