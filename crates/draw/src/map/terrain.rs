//! Terrain, with a pattern for each kind: hatched, stippled or contoured.

use board::{Shape, Terrain, TerrainKind};

use super::{
    Canvas,
    pen::{Frame, Outline, xy},
    projection::Projection,
};
use crate::drawing::{Ink, Mark, Xy};

/// A piece as it lies on the canvas: its frame, or the circle in its frame.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub(super) frame: Frame,
    pub(super) round: bool,
}

pub(super) fn draw(canvas: &mut Canvas, terrain: &[Terrain]) {
    let view = canvas.view;
    let chosen = |wanted: &dyn Fn(&Terrain) -> bool| -> Vec<_> {
        terrain
            .iter()
            .filter(|piece| wanted(piece))
            .map(|piece| Footprint::of(piece, view))
            .collect()
    };
    for kind in TerrainKind::ALL {
        canvas.marks.extend(patterned(kind, &chosen(&|piece| piece.kind == kind)));
    }
    canvas.marks.extend(impassable(&chosen(&|piece| piece.impassable)));
}

/// Keeps labels off impassable pieces, which are small enough to be hidden by one.
pub(super) fn claim_room(canvas: &mut Canvas, terrain: &[Terrain]) {
    for piece in terrain.iter().filter(|piece| piece.impassable) {
        canvas.claim(Footprint::of(piece, canvas.view).frame.grown(-2.0));
    }
}

/// Pieces of one kind.
pub(super) fn patterned(kind: TerrainKind, pieces: &[Footprint]) -> Vec<Mark> {
    let all = |add: fn(Outline, Footprint) -> Outline| {
        pieces.iter().copied().fold(Outline::default(), add)
    };
    let (ink, pattern) = match kind {
        TerrainKind::SightAndCover => (Ink::SightAndCover, all(hatching)),
        TerrainKind::Cover => (Ink::Cover, all(stipple)),
        TerrainKind::Sight => (Ink::Sight, all(contours)),
    };
    let pattern = (!pattern.is_empty()).then(|| match kind {
        TerrainKind::Cover => pattern.dashed(ink, 1.2, [0.1, STIPPLE - 0.1]),
        TerrainKind::SightAndCover | TerrainKind::Sight => pattern.stroke(ink, 0.5),
    });
    let borders = (!pieces.is_empty()).then(|| all(border).tint(ink, 0.14, 0.9));
    borders.into_iter().chain(pattern).collect()
}

/// A heavy border and a cross, to go over a piece's pattern.
pub(super) fn impassable(pieces: &[Footprint]) -> Option<Mark> {
    let crossed = |outline, piece: &Footprint| {
        let Frame { centre, half } = piece.frame;
        border(outline, *piece).cross(centre, (half.x.min(half.y) * 0.45).min(8.0))
    };
    let outline = pieces.iter().fold(Outline::default(), crossed);
    (!pieces.is_empty()).then(|| outline.tint(Ink::Line, 0.2, 1.6))
}

const HATCHING: f32 = 3.6;
const STIPPLE: f32 = 4.4;
const CONTOURS: f32 = 3.4;

fn border(outline: Outline, Footprint { frame, round }: Footprint) -> Outline {
    if round { outline.circle(frame.centre, frame.half.x) } else { outline.rect(frame) }
}

fn hatching(outline: Outline, piece: Footprint) -> Outline {
    let chords = piece.chords(xy(1.0, -1.0).unit(), HATCHING);
    chords.fold(outline, |outline, (_, from, to)| outline.line(from, to))
}

/// Rows to be dotted, each starting so that its dots fall between those of its neighbours.
fn stipple(outline: Outline, piece: Footprint) -> Outline {
    let inner = Footprint { frame: piece.frame.grown(-1.6), ..piece };
    inner.chords(xy(1.0, 0.0), STIPPLE * 0.87).fold(outline, |outline, (row, from, to)| {
        let dot = piece.frame.centre.x + f32::from(row) * STIPPLE / 2.0;
        let first = from.x + (dot - from.x).rem_euclid(STIPPLE);
        if first < to.x { outline.line(xy(first, from.y), to) } else { outline }
    })
}

fn contours(outline: Outline, piece: Footprint) -> Outline {
    let rings = [1.0, 2.0, 3.0].map(|ring| piece.frame.grown(-ring * CONTOURS)).into_iter();
    rings
        .filter(|frame| frame.half.x.min(frame.half.y) > 1.2)
        .fold(outline, |outline, frame| border(outline, Footprint { frame, ..piece }))
}

impl Footprint {
    fn of(piece: &Terrain, view: Projection) -> Self {
        match piece.shape {
            Shape::Rectangle(rect) => Self { frame: view.rect(rect), round: false },
            Shape::Circle(disc) => {
                let frame = Frame::round(view.at(disc.centre), view.length(disc.radius));
                Self { frame, round: true }
            }
        }
    }

    /// The parts inside it of numbered lines that run `along`, `spacing` apart. There are enough
    /// to fill the canvas, and no more however large the piece.
    fn chords(self, along: Xy, spacing: f32) -> impl Iterator<Item = (i8, Xy, Xy)> {
        let Frame { centre, half } = self.frame;
        (-80..=80).filter_map(move |line: i8| {
            let offset = along.turned() * (f32::from(line) * spacing);
            let (from, to) = if self.round {
                let reach = (half.x.max(0.0).powi(2) - offset.length().powi(2)).max(0.0).sqrt();
                (-reach, reach)
            } else {
                let (x, y) = (
                    range_within(offset.x, along.x, half.x),
                    range_within(offset.y, along.y, half.y),
                );
                (x.0.max(y.0), x.1.min(y.1))
            };
            (from < to)
                .then(|| (line, centre + offset + along * from, centre + offset + along * to))
        })
    }
}

/// The range of `t` over which `start + t * step` is within `half` of zero.
fn range_within(start: f32, step: f32, half: f32) -> (f32, f32) {
    if step == 0.0 {
        return if start.abs() <= half { (f32::MIN, f32::MAX) } else { (0.0, 0.0) };
    }
    let (middle, reach) = (-start / step, half / step.abs());
    (middle - reach, middle + reach)
}
