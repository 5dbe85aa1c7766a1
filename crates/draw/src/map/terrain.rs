//! Terrain as it looks from above: woods, ruins, craters, rubble and hills.

use board::{Shape, Terrain, TerrainKind};

use super::{
    Canvas,
    pen::{Frame, Outline, xy},
    projection::Projection,
};
use crate::drawing::{Ink, Mark, Xy};

/// The most trees or stones along each side of one piece.
const MOST_ACROSS: f32 = 5.0;

/// What a piece is drawn as. Its kind and its shape decide, as they do in a battle on screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Wood,
    Ruin,
    Crater,
    Rubble,
    Hill,
}

/// A piece as it lies on the canvas: its frame, or the circle in its frame.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub(super) frame: Frame,
    pub(super) round: bool,
}

impl Look {
    /// From the bottom up.
    pub(super) const ALL: [Self; 5] =
        [Self::Hill, Self::Crater, Self::Rubble, Self::Ruin, Self::Wood];

    pub(super) fn of(piece: &Terrain) -> Self {
        match (piece.kind, piece.shape) {
            (TerrainKind::SightAndCover, Shape::Circle(_)) => Self::Wood,
            (TerrainKind::SightAndCover, Shape::Rectangle(_)) => Self::Ruin,
            (TerrainKind::Cover, Shape::Circle(_)) => Self::Crater,
            (TerrainKind::Cover, Shape::Rectangle(_)) => Self::Rubble,
            (TerrainKind::Sight, _) => Self::Hill,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Wood => "Wood",
            Self::Ruin => "Ruin",
            Self::Crater => "Crater",
            Self::Rubble => "Rubble",
            Self::Hill => "Hill",
        }
    }

    /// Pieces that look like this.
    pub(super) fn draw(self, pieces: &[Footprint]) -> Vec<Mark> {
        let layer = |add: &dyn Fn(Outline, Footprint) -> Outline, ink: &dyn Fn(Outline) -> Mark| {
            Some(pieces.iter().copied().fold(Outline::default(), add))
                .filter(|it| !it.is_empty())
                .map(ink)
        };
        let shrunk = |share: f32| move |all, piece: Footprint| border(all, piece.shrunk(share));
        let layers = match self {
            Self::Wood => vec![
                layer(&border, &|it| it.tint(Ink::Leaf, 0.22, 0.4)),
                layer(&trees, &|it| it.tint(Ink::Leaf, 0.42, 0.45)),
            ],
            Self::Ruin => vec![
                layer(&border, &|it| it.tint(Ink::Stone, 0.17, 0.3)),
                layer(&|all, piece| stones(all, piece, 9.0), &|it| it.fill(Ink::Stone, 0.4)),
                layer(&walls, &|it| it.stroke(Ink::Stone, 1.7)),
            ],
            Self::Crater => vec![
                layer(&border, &|it| it.tint(Ink::Earth, 0.16, 0.3)),
                layer(&shrunk(0.38), &|it| it.tint(Ink::Stone, 0.36, 0.9)),
                layer(&cracks, &|it| it.stroke(Ink::Earth, 0.55)),
            ],
            Self::Rubble => vec![
                layer(&border, &|it| it.fill(Ink::Stone, 0.1)),
                layer(&border, &|it| it.dashed(Ink::Stone, 0.4, [1.5, 1.5])),
                layer(&|all, piece| stones(all, piece, 5.0), &|it| it.tint(Ink::Stone, 0.4, 0.35)),
            ],
            Self::Hill => [0.0, 0.28, 0.58]
                .into_iter()
                .map(|share| layer(&shrunk(share), &|it| it.tint(Ink::Earth, 0.17, 0.5)))
                .collect(),
        };
        layers.into_iter().flatten().collect()
    }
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
    for look in Look::ALL {
        canvas.marks.extend(look.draw(&chosen(&|piece| Look::of(piece) == look)));
    }
    canvas.marks.extend(impassable(&chosen(&|piece| piece.impassable)));
}

/// Keeps labels off impassable pieces, which are small enough to be hidden by one.
pub(super) fn claim_room(canvas: &mut Canvas, terrain: &[Terrain]) {
    for piece in terrain.iter().filter(|piece| piece.impassable) {
        canvas.claim(Footprint::of(piece, canvas.view).frame.grown(-2.0));
    }
}

/// A heavy border and a cross, to go over a piece.
pub(super) fn impassable(pieces: &[Footprint]) -> Option<Mark> {
    let crossed = |outline, piece: &Footprint| {
        border(outline, *piece).cross(piece.frame.centre, (piece.reach() * 0.45).min(8.0))
    };
    let outline = pieces.iter().fold(Outline::default(), crossed);
    (!pieces.is_empty()).then(|| outline.tint(Ink::Line, 0.2, 1.6))
}

fn border(outline: Outline, Footprint { frame, round }: Footprint) -> Outline {
    if round { outline.circle(frame.centre, frame.half.x) } else { outline.rect(frame) }
}

/// Leafy crowns, in a ring round one in the middle.
fn trees(outline: Outline, piece: Footprint) -> Outline {
    let (centre, reach) = (piece.frame.centre, piece.reach());
    let count = (reach / 2.6).clamp(3.0, 6.0) as u8;
    let ring = (0..count).map(|nth| {
        Xy::at_angle((f32::from(nth) + piece.chance(nth) * 0.4) / f32::from(count)) * (reach * 0.6)
    });
    let middle = (count > 4).then_some(xy(0.0, 0.0));
    (0..).zip(ring.chain(middle)).fold(outline, |all, (nth, at): (u8, _)| {
        let size = reach * (0.24 + 0.08 * piece.chance(nth + 20));
        let leaves = (0..6_u8).map(|leaf| {
            centre + at + Xy::at_angle(f32::from(leaf) / 6.0 + piece.chance(nth)) * size
        });
        all.scalloped(&leaves.collect::<Vec<_>>(), 0.4)
    })
}

/// Each side stands from its corners, with a breach between, and one wall is left inside.
fn walls(outline: Outline, piece: Footprint) -> Outline {
    let Frame { centre, half } = piece.frame.grown(-0.9);
    let corners =
        [centre - half, centre + xy(half.x, -half.y), centre + half, centre + xy(-half.x, half.y)];
    let standing = (0..4_u8).fold(outline, |all, side| {
        let [from, to] = [side, (side + 1) % 4].map(|it| corners[usize::from(it)]);
        let along = |share: f32| from + (to - from) * share;
        all.line(from, along(0.2 + 0.3 * piece.chance(side)))
            .line(along(0.68 + 0.25 * piece.chance(side + 4)), to)
    });
    let inner = centre + xy(half.x * (piece.chance(9) - 0.5), 0.0);
    standing.line(inner - xy(0.0, half.y), inner).line(inner, inner + xy(half.x * 0.4, 0.0))
}

/// Lines that run out from a crater's lip.
fn cracks(outline: Outline, piece: Footprint) -> Outline {
    (0..14_u8).fold(outline, |all, nth| {
        let out = Xy::at_angle((f32::from(nth) + piece.chance(nth) * 0.6) / 14.0) * piece.reach();
        all.line(
            piece.frame.centre + out * 0.66,
            piece.frame.centre + out * (0.8 + 0.18 * piece.chance(nth + 14)),
        )
    })
}

/// Stones that lie about `apart`, each a little off its place in a grid.
fn stones(outline: Outline, piece: Footprint, apart: f32) -> Outline {
    let Frame { centre, half } = piece.frame.grown(-1.5);
    let [across, down] =
        [half.x, half.y].map(|half| (2.0 * half / apart).clamp(1.0, MOST_ACROSS) as u8);
    (0..across * down).fold(outline, |all, nth| {
        let share = |cell: u8, cells: u8, salt: u8| {
            (f32::from(cell) + piece.chance(nth + salt)) / f32::from(cells) * 2.0 - 1.0
        };
        let at = centre
            + xy(half.x * share(nth % across, across, 0), half.y * share(nth / across, down, 40));
        let size = 0.8 + piece.chance(nth + 80);
        all.polygon(
            [0.0, 0.3, 0.52, 0.78]
                .map(|turn| at + Xy::at_angle(turn + piece.chance(nth + 120)) * size),
        )
    })
}

impl Footprint {
    fn of(piece: &Terrain, view: Projection) -> Self {
        match piece.shape {
            Shape::Rectangle(rect) => Self { frame: view.rect(rect), round: false },
            Shape::Circle(disc) => Self {
                frame: Frame::round(view.at(disc.centre), view.length(disc.radius)),
                round: true,
            },
        }
    }

    /// From its centre to its nearest side.
    fn reach(self) -> f32 {
        self.frame.half.x.min(self.frame.half.y)
    }

    fn shrunk(self, share: f32) -> Self {
        Self { frame: self.frame.grown(-self.reach() * share), ..self }
    }

    /// A number from 0 to 1 that looks random, and is always the same for this piece.
    fn chance(self, nth: u8) -> f32 {
        let Xy { x, y } = self.frame.centre;
        let seed = (x as u32)
            .wrapping_mul(73)
            .wrapping_add((y as u32).wrapping_mul(151))
            .wrapping_add(nth.into());
        f32::from(seed.wrapping_mul(0x9e37_79b9).wrapping_mul(seed | 1).to_be_bytes()[0]) / 255.0
    }
}
