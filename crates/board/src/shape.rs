//! Footprints on the table.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Inches, Mirror, Point, Table};

/// A round base, or the circle that a formation fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Disc {
    pub centre: Point,
    #[serde(deserialize_with = "not_negative")]
    pub radius: Inches,
}

impl Disc {
    pub const fn new(centre: Point, radius: Inches) -> Self {
        Self { centre, radius }
    }
}

/// Reads a size, which unlike a coordinate cannot be below zero.
pub(crate) fn not_negative<'de, D: Deserializer<'de>>(from: D) -> Result<Inches, D::Error> {
    match Inches::deserialize(from)? {
        size if size >= Inches::ZERO => Ok(size),
        size => Err(de::Error::custom(format!("a size cannot be negative, as {size} is"))),
    }
}

/// A rectangle square to the table's edges, border included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "RectCorners")]
pub struct Rect {
    min: Point,
    max: Point,
}

/// Two opposite corners of a rectangle that is square to the table's edges.
#[derive(Deserialize, JsonSchema)]
struct RectCorners {
    min: Point,
    max: Point,
}

impl Rect {
    /// From any two opposite corners.
    pub fn new(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The corner nearest to 9 and 12 o'clock.
    pub const fn min(self) -> Point {
        self.min
    }

    /// The corner nearest to 3 and 6 o'clock.
    pub const fn max(self) -> Point {
        self.max
    }

    pub fn width(self) -> Inches {
        self.max.x - self.min.x
    }

    pub fn depth(self) -> Inches {
        self.max.y - self.min.y
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    pub(crate) const fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// The spot in it that is nearest to `point`.
    pub(crate) fn nearest(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }

    /// The part of `other` that is in it, or the nearest part of its border.
    pub(crate) fn clip(self, other: Self) -> Self {
        Self { min: self.nearest(other.min), max: self.nearest(other.max) }
    }

    /// The squared distances to `other` from the nearest and from the farthest spot in this.
    pub(crate) fn reach_to(self, other: Self) -> (i64, i64) {
        let along = |min: Inches, max: Inches, other_min: Inches, other_max: Inches| {
            let (min, max) = (min.hundredths(), max.hundredths());
            let (other_min, other_max) = (other_min.hundredths(), other_max.hundredths());
            (excess(other_min - max, min - other_max), excess(other_min - min, max - other_max))
        };
        let x = along(self.min.x, self.max.x, other.min.x, other.max.x);
        let y = along(self.min.y, self.max.y, other.min.y, other.max.y);
        (x.0 * x.0 + y.0 * y.0, x.1 * x.1 + y.1 * y.1)
    }
}

/// The greater of two overhangs, or zero if neither overhangs.
fn excess(a: i64, b: i64) -> i64 {
    let greater = if a > b { a } else { b };
    if greater > 0 { greater } else { 0 }
}

impl From<RectCorners> for Rect {
    fn from(corners: RectCorners) -> Self {
        Self::new(corners.min, corners.max)
    }
}

/// The footprint of a piece of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Rectangle(Rect),
    Circle(Disc),
}

impl Shape {
    pub fn mirrored(self, table: Table, mirror: Mirror) -> Self {
        let flip = |point: Point| point.mirrored(table, mirror);
        match self {
            Self::Rectangle(rect) => Self::Rectangle(Rect::new(flip(rect.min), flip(rect.max))),
            Self::Circle(disc) => Self::Circle(Disc::new(flip(disc.centre), disc.radius)),
        }
    }

    /// The least and greatest `x` that it covers at `y`.
    pub(crate) fn span_at(self, y: Inches) -> Option<(Inches, Inches)> {
        match self {
            Self::Rectangle(Rect { min, max }) => {
                (min.y..=max.y).contains(&y).then_some((min.x, max.x))
            }
            Self::Circle(Disc { centre, radius }) => {
                let rise = (y - centre.y).abs();
                (rise <= radius).then(|| {
                    let half = Inches::root(radius.squared() - rise.squared());
                    (centre.x - half, centre.x + half)
                })
            }
        }
    }
}
