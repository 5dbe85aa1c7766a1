//! The table and its edges.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Edge, Inches, Point, Rect};

/// The playing surface. Its width runs from 9 to 3 o'clock and may be less than its depth.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[display("{width} by {depth}")]
#[serde(try_from = "TableSize")]
pub struct Table {
    width: Inches,
    depth: Inches,
}

/// A table's size: its width runs from 9 to 3 o'clock, and its depth from 12 to 6.
#[derive(Deserialize, JsonSchema)]
struct TableSize {
    width: Inches,
    depth: Inches,
}

/// A side that no table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a table cannot measure {0}: each side must be from {min} to {max}",
    min = Table::MIN_SIDE,
    max = Table::MAX_SIDE
)]
pub struct BadTableSize(Inches);

impl Table {
    /// Six feet by four.
    pub const STANDARD: Self = Self { width: Inches::whole(72), depth: Inches::whole(48) };
    pub const MIN_SIDE: Inches = Inches::whole(1);
    pub const MAX_SIDE: Inches = Inches::whole(1200);

    /// An odd hundredth is dropped from each side, so that the centre is exact.
    pub fn new(width: Inches, depth: Inches) -> Result<Self, BadTableSize> {
        let side = |side: Inches| {
            let usable = (Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side);
            if usable { Ok(side.half() * 2) } else { Err(BadTableSize(side)) }
        };
        Ok(Self { width: side(width)?, depth: side(depth)? })
    }

    pub const fn width(self) -> Inches {
        self.width
    }

    pub const fn depth(self) -> Inches {
        self.depth
    }

    pub fn long_side(self) -> Inches {
        self.width.max(self.depth)
    }

    pub fn short_side(self) -> Inches {
        self.width.min(self.depth)
    }

    /// On a square table these are 12 and 6 o'clock.
    pub fn long_edges(self) -> [Edge; 2] {
        if self.width >= self.depth { [Edge::Twelve, Edge::Six] } else { [Edge::Three, Edge::Nine] }
    }

    /// On a square table these are 3 and 9 o'clock.
    pub fn short_edges(self) -> [Edge; 2] {
        if self.width >= self.depth { [Edge::Three, Edge::Nine] } else { [Edge::Twelve, Edge::Six] }
    }

    pub const fn centre(self) -> Point {
        Point::new(self.width.half(), self.depth.half())
    }

    pub fn bounds(self) -> Rect {
        Rect::new(Point::whole(0, 0), Point::new(self.width, self.depth))
    }

    /// How far in from `edge` a point is: negative beyond it.
    pub fn distance_from(self, edge: Edge, point: Point) -> Inches {
        match edge {
            Edge::Twelve => point.y,
            Edge::Three => self.width - point.x,
            Edge::Six => self.depth - point.y,
            Edge::Nine => point.x,
        }
    }

    /// How to find `point` with a tape measure, from the two edges of its nearest corner:
    /// `9" from the 6 o'clock edge and 20" from the 9 o'clock edge`.
    pub fn locate(self, point: Point) -> String {
        let from_nearer = |edge: Edge| {
            let [near, far] = [edge, edge.opposite()].map(|e| (e, self.distance_from(e, point)));
            let (edge, distance) = if near.1 <= far.1 { near } else { far };
            format!("{} from {edge}", distance.on_tape())
        };
        format!("{} and {}", from_nearer(Edge::Twelve), from_nearer(Edge::Nine))
    }

    /// The distance from `edge` to the opposite one.
    pub(crate) const fn span(self, edge: Edge) -> Inches {
        match edge {
            Edge::Twelve | Edge::Six => self.depth,
            Edge::Three | Edge::Nine => self.width,
        }
    }

    /// Everything up to `depth` in from `edge`, and everything off the table on that side.
    pub(crate) fn behind(self, edge: Edge, depth: Inches) -> Rect {
        let (mut min, mut max) =
            (Point::new(-Inches::MAX, -Inches::MAX), Point::new(Inches::MAX, Inches::MAX));
        match edge {
            Edge::Twelve => max.y = depth,
            Edge::Three => min.x = self.width - depth,
            Edge::Six => min.y = self.depth - depth,
            Edge::Nine => max.x = depth,
        }
        Rect::new(min, max)
    }
}

impl TryFrom<TableSize> for Table {
    type Error = BadTableSize;

    fn try_from(size: TableSize) -> Result<Self, BadTableSize> {
        Self::new(size.width, size.depth)
    }
}
