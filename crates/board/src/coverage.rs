//! How much of the table is terrain.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Inches, Table, Terrain, TerrainKind};

/// The share of a table under terrain, in whole per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    pub total: u8,
    pub sight_and_cover: u8,
    pub cover: u8,
    pub sight: u8,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}% of the table: ", self.total)?;
        write!(f, "{}% {}, ", self.sight_and_cover, TerrainKind::SightAndCover)?;
        write!(f, "{}% {} and ", self.cover, TerrainKind::Cover)?;
        write!(f, "{}% {}", self.sight, TerrainKind::Sight)
    }
}

/// Measures a layout. Ground under two pieces counts once, and what overhangs the table not at all.
pub fn coverage(table: Table, terrain: &[Terrain]) -> Coverage {
    let of = |kind| per_cent(table, terrain.iter().filter(move |piece| piece.kind == kind));
    Coverage {
        total: per_cent(table, terrain.iter()),
        sight_and_cover: of(TerrainKind::SightAndCover),
        cover: of(TerrainKind::Cover),
        sight: of(TerrainKind::Sight),
    }
}

/// The table is measured along this many evenly spaced lines.
const LINES: i64 = 500;

fn per_cent<'a>(table: Table, pieces: impl Iterator<Item = &'a Terrain> + Clone) -> u8 {
    let along_line = |line: i64| {
        let y = Inches::from_hundredths(table.depth().hundredths() * (2 * line + 1) / (2 * LINES));
        let spans = pieces.clone().filter_map(|piece| piece.shape.span_at(y));
        length_covered(spans.collect(), table.width()).hundredths()
    };
    let covered: i64 = (0..LINES).map(along_line).sum();
    let whole = LINES * table.width().hundredths();
    u8::try_from((covered * 100 + whole / 2) / whole).unwrap_or(100)
}

/// How much of the line from zero to `end` lies in at least one span.
fn length_covered(mut spans: Vec<(Inches, Inches)>, end: Inches) -> Inches {
    spans.sort_unstable();
    let (mut covered, mut reached) = (Inches::ZERO, Inches::ZERO);
    for (from, to) in spans {
        let (from, to) = (from.max(reached), to.min(end));
        if from < to {
            covered = covered + (to - from);
            reached = to;
        }
    }
    covered
}
