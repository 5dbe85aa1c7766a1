//! Deployment zones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Corner, Disc, Edge, Inches, Mirror, Point, Rect, Table};

/// A part of the table where one player deploys. Its straight borders belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Zone {
    /// Everything within `depth` of an edge.
    Strip { edge: Edge, depth: Inches },
    /// A quarter of the table, less everything within `centre_gap` of the centre.
    Quarter { corner: Corner, centre_gap: Inches },
    /// Everything at least `centre_gap` from the centre line, on the side of `edge`.
    End { edge: Edge, centre_gap: Inches },
    /// Everything at least `centre_gap` from a diagonal of the table, on the side of `corner`.
    Triangle { corner: Corner, centre_gap: Inches },
}

impl Zone {
    /// The zone that faces this one across the centre (RE-4).
    pub const fn opposite(self) -> Self {
        match self {
            Self::Strip { edge, depth } => Self::Strip { edge: edge.opposite(), depth },
            Self::Quarter { corner, centre_gap } => {
                Self::Quarter { corner: corner.opposite(), centre_gap }
            }
            Self::End { edge, centre_gap } => Self::End { edge: edge.opposite(), centre_gap },
            Self::Triangle { corner, centre_gap } => {
                Self::Triangle { corner: corner.opposite(), centre_gap }
            }
        }
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        match self {
            Self::Strip { edge, depth } => Self::Strip { edge: edge.mirrored(mirror), depth },
            Self::Quarter { corner, centre_gap } => {
                Self::Quarter { corner: corner.mirrored(mirror), centre_gap }
            }
            Self::End { edge, centre_gap } => Self::End { edge: edge.mirrored(mirror), centre_gap },
            Self::Triangle { corner, centre_gap } => {
                Self::Triangle { corner: corner.mirrored(mirror), centre_gap }
            }
        }
    }

    /// The edge where its owner stands: for a quarter or a triangle, the long one.
    pub fn home_edge(self, table: Table) -> Edge {
        match self {
            Self::Strip { edge, .. } | Self::End { edge, .. } => edge,
            Self::Quarter { corner, .. } | Self::Triangle { corner, .. } => {
                let [first, second] = corner.edges();
                if table.long_edges().contains(&first) { first } else { second }
            }
        }
    }

    /// Its name in clock terms: `the 6 o'clock side`, `the 12 to 3 o'clock quarter` or
    /// `the 9 o'clock end`.
    pub fn name(self) -> String {
        match self {
            Self::Strip { edge, .. } => format!("the {} side", edge.hour()),
            Self::Quarter { corner, .. } => {
                let [from, to] = corner.edges().map(Edge::hour);
                format!("the {} to {to} quarter", from.get())
            }
            Self::End { edge, .. } => format!("the {} end", edge.hour()),
            Self::Triangle { corner, .. } => {
                let [from, to] = corner.edges().map(Edge::hour);
                format!("the {} to {to} corner", from.get())
            }
        }
    }

    /// Where it is, for a tape measure: `within 12" of the 6 o'clock edge`.
    pub fn measurements(self, table: Table) -> String {
        let bounds = self.bounds(table);
        let within = |edge: Edge| {
            let depth = match edge {
                Edge::Twelve | Edge::Six => bounds.depth(),
                Edge::Three | Edge::Nine => bounds.width(),
            };
            format!("{depth} of {edge}")
        };
        match self {
            Self::Strip { edge, .. } => format!("within {}", within(edge)),
            Self::Quarter { corner, centre_gap } => {
                let [first, second] = corner.edges().map(within);
                format!("within {first} and {second}, and more than {centre_gap} from the centre")
            }
            Self::Triangle { centre_gap, .. } => format!(
                "the triangle that runs {} and {} from its corner, so at least {centre_gap} from the diagonal",
                bounds.width().on_tape(),
                bounds.depth().on_tape()
            ),
            Self::End { edge, centre_gap } => {
                format!("within {}, so at least {centre_gap} from the centre line", within(edge))
            }
        }
    }

    pub fn contains(self, table: Table, point: Point) -> bool {
        self.bounds(table).contains(point)
            && self.slant(table).is_none_or(|slant| slant.excess(point) >= 0)
            && self.hole(table).is_none_or(|hole| !hole.centre.is_within(hole.radius, point))
    }

    /// A spot to suggest for a unit, which differs from one unit to the next.
    pub fn vacancy(self, table: Table, nth: usize) -> Point {
        let (bounds, eighths) = (self.bounds(table), [0, -1, 1, -2, 2, -3, 3][nth % 7]);
        let step = |side: Inches| Inches::from_hundredths(side.hundredths() * eighths / 8);
        self.heart(table)
            + match bounds.width() > bounds.depth() {
                true => Point::new(step(bounds.width()), Inches::ZERO),
                false => Point::new(Inches::ZERO, step(bounds.depth())),
            }
    }

    /// Its owner's half of the table.
    pub fn half(self) -> Self {
        match self {
            Self::Strip { edge, .. } | Self::End { edge, .. } => {
                Self::End { edge, centre_gap: Inches::ZERO }
            }
            Self::Quarter { corner, .. } | Self::Triangle { corner, .. } => {
                Self::Triangle { corner, centre_gap: Inches::ZERO }
            }
        }
    }

    /// A spot well inside it.
    pub fn heart(self, table: Table) -> Point {
        let (middle, centre) = (self.bounds(table).centre(), table.centre());
        match self {
            Self::Triangle { .. } => {
                middle.along(centre, -self.bounds(table).depth().half().half())
            }
            _ => middle,
        }
    }

    /// The rectangle that it fills, before a quarter loses its circle or a triangle its half.
    pub fn bounds(self, table: Table) -> Rect {
        table.bounds().clip(self.extent(table))
    }

    /// Like [`Self::bounds`], but running on past the table's edges, so that its only borders are
    /// those with No Man's Land.
    pub(crate) fn extent(self, table: Table) -> Rect {
        let half = |edge, gap| table.behind(edge, table.span(edge).half() - gap);
        match self {
            Self::Strip { edge, depth } => table.behind(edge, depth),
            Self::Quarter { corner, .. } => {
                let [first, second] = corner.edges().map(|edge| half(edge, Inches::ZERO));
                first.clip(second)
            }
            Self::End { edge, centre_gap } => half(edge, centre_gap),
            Self::Triangle { corner, centre_gap } => {
                let [width, depth] = [table.width(), table.depth()].map(Inches::hundredths);
                let excess = (width * depth - diagonal(table) * centre_gap.hundredths()).max(0);
                let [first, second] = corner.edges().map(|edge| {
                    let along = width + depth - table.span(edge).hundredths();
                    table.behind(edge, Inches::from_hundredths(excess / along))
                });
                first.clip(second)
            }
        }
    }

    /// The circle that a quarter loses.
    pub(crate) fn hole(self, table: Table) -> Option<Disc> {
        match self {
            Self::Quarter { centre_gap, .. } => Some(Disc::new(table.centre(), centre_gap)),
            Self::Strip { .. } | Self::End { .. } | Self::Triangle { .. } => None,
        }
    }

    /// The long side of a triangle.
    pub(crate) fn slant(self, table: Table) -> Option<Slant> {
        let Self::Triangle { corner, centre_gap } = self else { return None };
        let towards = |edge: Edge| match edge {
            Edge::Three => (1, 0),
            Edge::Nine => (-1, 0),
            Edge::Six => (0, 1),
            Edge::Twelve => (0, -1),
        };
        let [first, second] = corner.edges().map(towards);
        let normal = (
            (first.0 + second.0) * table.depth().hundredths(),
            (first.1 + second.1) * table.width().hundredths(),
        );
        Some(Slant {
            centre: table.centre(),
            normal,
            least: diagonal(table) * centre_gap.hundredths(),
        })
    }
}

/// In hundredths of an inch.
fn diagonal(table: Table) -> i64 {
    (table.width().squared() + table.depth().squared()).isqrt()
}

/// One side of a slanting line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slant {
    centre: Point,
    /// It points to that side.
    normal: (i64, i64),
    least: i64,
}

impl Slant {
    /// It is below zero for a point on the other side.
    pub(crate) fn excess(self, point: Point) -> i64 {
        let (x, y) = self.centre.vector_to(point);
        x * self.normal.0 + y * self.normal.1 - self.least
    }

    /// How far a point is from the line, rounded up.
    pub(crate) fn distance(self, point: Point) -> Inches {
        let length = (self.normal.0.pow(2) + self.normal.1.pow(2)).isqrt();
        Inches::from_hundredths((self.excess(point).abs() + length - 1) / length)
    }
}
