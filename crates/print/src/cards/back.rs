//! The back of a card. No part of it is bare paper, through which the front could be read.

use army::Back;
use kurbo::{BezPath, Circle, Point, Rect, Vec2};

use super::{
    emblem,
    style::{CARD, Caption},
};
use crate::{
    Align,
    page::{Mark, Paint, Pen},
    text::{Face, Fonts, Style},
};

/// The pattern reaches past the front's text, and leaves a margin to cut along.
const INSET: f64 = 3.0;
/// The threads of the pattern: the way that each runs, the space between them, and their dashes.
/// The sizes are those of small type, and have no common period, so text behind them is hidden.
const THREADS: [(Vec2, f64, [f64; 2]); 4] = [
    (Vec2::new(1.0, 1.0), 3.1, [5.3, 1.9]),
    (Vec2::new(-1.0, 1.3), 3.7, [3.7, 2.2]),
    (Vec2::new(0.2, 1.0), 4.3, [4.1, 3.3]),
    (Vec2::new(1.0, 0.15), 4.9, [2.9, 2.7]),
];
const TEXT_INSET: f64 = 28.0;
const EMBLEM: Point = Point::new(CARD.width / 2.0, 128.0);
const EMBLEM_RADIUS: f64 = 60.0;
/// Half-way down the category's name, and half-way down the Scouts mark.
const NAME_LEVEL: f64 = 242.0;
const SCOUTS_LEVEL: f64 = 304.0;

/// Draws a back. It is given nothing of the front, so it can show nothing of it (MR-4).
pub(super) fn draw(fonts: &Fonts, back: &Back) -> Vec<Mark> {
    let width = CARD.width - 2.0 * TEXT_INSET;
    let plaque = |caption: Caption, level: f64| {
        let size = caption.size();
        let plate = Rect::from_center_size(
            (CARD.width / 2.0, level),
            (size.width + 22.0, size.height + 10.0),
        );
        let lettering = caption.place((TEXT_INSET, level - size.height / 2.0), Align::Centre);
        [
            Mark::fill(plate, Paint::BLACK),
            in_white(Mark::stroke(plate.inset(-3.0), Pen::THIN)),
            in_white(lettering),
        ]
    };

    let mut marks = pattern();
    marks.push(Mark::fill(Circle::new(EMBLEM, EMBLEM_RADIUS * 1.2), Paint::BLACK));
    marks.extend(emblem::seal(&back.category, EMBLEM, EMBLEM_RADIUS).into_iter().map(in_white));

    let styles = [(24.0, 2), (19.0, 3), (15.0, 4), (11.0, 5), (7.0, 8)]
        .map(|(size, lines)| (Style { tracking: 0.08, ..Style::new(Face::Display, size) }, lines));
    let name = back.category.to_string().to_uppercase().into();
    marks.extend(plaque(Caption::fit(fonts, &name, width, &styles), NAME_LEVEL));
    if back.scouts {
        marks.extend(plaque(
            Caption::line(fonts, "SCOUTS", width, Style::label(14.0)),
            SCOUTS_LEVEL,
        ));
    }
    marks
}

/// A dense weave, like the inside of a bank's envelope.
fn pattern() -> Vec<Mark> {
    let area = CARD.to_rect().inset(-INSET);
    let threads = THREADS.map(|(way, spacing, dash)| {
        let (way, mut path) = (way.normalize(), BezPath::new());
        let count = (CARD.height / spacing) as i32;
        let starts =
            (-count..=count).map(|step| area.center() + way.turn_90() * spacing * f64::from(step));
        for [from, to] in starts.filter_map(|through| chord(area, through, way)) {
            path.move_to(from);
            path.line_to(to);
        }
        Mark::Stroke(path, Pen { dash: Some(dash), ..Pen::solid(1.0) })
    });
    threads.into_iter().chain([Mark::stroke(area, Pen::HEAVY)]).collect()
}

/// The ends of the part of a slanting line that is within a rectangle, if any is.
fn chord(area: Rect, through: Point, way: Vec2) -> Option<[Point; 2]> {
    let span = |edges: [f64; 2], from: f64, pace: f64| {
        let [one, other] = edges.map(|edge| (edge - from) / pace);
        (one.min(other), one.max(other))
    };
    let (across, down) =
        (span([area.x0, area.x1], through.x, way.x), span([area.y0, area.y1], through.y, way.y));
    let (first, last) = (across.0.max(down.0), across.1.min(down.1));
    (first < last).then(|| [through + way * first, through + way * last])
}

/// A mark as it is drawn on black. A tint becomes a dark grey, so that it leaves no paper bare.
fn in_white(mark: Mark) -> Mark {
    match mark {
        Mark::Text(at, run, _) => Mark::Text(at, run, Paint::WHITE),
        Mark::Fill(path, _) => Mark::Fill(path, Paint::solid([70; 3])),
        Mark::Stroke(path, pen) => Mark::Stroke(path, Pen { paint: Paint::WHITE, ..pen }),
        Mark::Group(place, marks) => Mark::Group(place, marks.into_iter().map(in_white).collect()),
    }
}
