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

    #[inline]
    pub fn grown(self, by: Inches) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let reach = self.radius.hundredths() + other.radius.hundredths();
        self.centre.distance_squared(other.centre) < reach * reach
    }

    /// From rim to rim, and negative if they overlap.
    #[inline]
    pub fn gap(self, other: Self) -> Inches {
        self.centre.distance(other.centre) - self.radius - other.radius
    }

    /// Whether their rims are no more than `gap` apart.
    #[inline]
    pub fn is_within(self, gap: Inches, other: Self) -> bool {
        let reach = self.radius.hundredths() + other.radius.hundredths() + gap.hundredths();
        self.centre.distance_squared(other.centre) <= reach * reach
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        let radius = self.radius.hundredths().abs();
        Rect { min: self.centre.offset(-radius, -radius), max: self.centre.offset(radius, radius) }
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
    #[inline]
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

    #[inline]
    pub fn width(self) -> Inches {
        self.max.x - self.min.x
    }

    #[inline]
    pub fn depth(self) -> Inches {
        self.max.y - self.min.y
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether all of a disc is in it.
    #[inline]
    pub fn holds(self, disc: Disc) -> bool {
        let Self { min, max } = disc.bounds();
        self.contains(min) && self.contains(max)
    }

    /// Sharing a border is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// With each side moved out, or for a negative length in, but never past the other.
    #[inline]
    pub fn grown(self, by: Inches) -> Self {
        let by = by.hundredths();
        Self::new(self.min.offset(-by, -by), self.max.offset(by, by))
    }

    /// The least rectangle that holds both.
    #[inline]
    pub fn spanning(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    #[inline]
    pub fn centre(self) -> Point {
        Point::new((self.min.x + self.max.x).half(), (self.min.y + self.max.y).half())
    }

    /// Clockwise.
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    pub const fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// The spot in it that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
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

impl From<Disc> for Shape {
    fn from(disc: Disc) -> Self {
        Self::Circle(disc)
    }
}

impl Shape {
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        match self {
            Self::Rectangle(rect) => rect.contains(point),
            Self::Circle(disc) => disc.centre.is_within(disc.radius, point),
        }
    }

    /// Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, base: Disc) -> bool {
        match self {
            Self::Rectangle(rect) => {
                Disc::new(rect.nearest(base.centre), Inches::ZERO).overlaps(base)
            }
            Self::Circle(disc) => disc.overlaps(base),
        }
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rectangle(rect) => rect,
            Self::Circle(disc) => disc.bounds(),
        }
    }

    pub fn mirrored(self, table: Table, mirror: Mirror) -> Self {
        let flip = |point: Point| point.mirrored(table, mirror);
        match self {
            Self::Rectangle(rect) => Self::Rectangle(Rect::new(flip(rect.min), flip(rect.max))),
            Self::Circle(disc) => Self::Circle(Disc::new(flip(disc.centre), disc.radius)),
        }
    }
}
