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
        }
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        match self {
            Self::Strip { edge, depth } => Self::Strip { edge: edge.mirrored(mirror), depth },
            Self::Quarter { corner, centre_gap } => {
                Self::Quarter { corner: corner.mirrored(mirror), centre_gap }
            }
            Self::End { edge, centre_gap } => Self::End { edge: edge.mirrored(mirror), centre_gap },
        }
    }

    /// The edge where its owner stands: for a quarter, the long one.
    pub fn home_edge(self, table: Table) -> Edge {
        match self {
            Self::Strip { edge, .. } | Self::End { edge, .. } => edge,
            Self::Quarter { corner, .. } => {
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
            Self::End { edge, centre_gap } => {
                format!("within {}, so at least {centre_gap} from the centre line", within(edge))
            }
        }
    }

    pub fn contains(self, table: Table, point: Point) -> bool {
        self.bounds(table).contains(point)
            && self.hole(table).is_none_or(|hole| !hole.centre.is_within(hole.radius, point))
    }

    /// The rectangle that it fills, before a quarter loses its circle.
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
        }
    }

    /// The circle that a quarter loses.
    pub(crate) fn hole(self, table: Table) -> Option<Disc> {
        match self {
            Self::Quarter { centre_gap, .. } => Some(Disc::new(table.centre(), centre_gap)),
            Self::Strip { .. } | Self::End { .. } => None,
        }
    }
}
