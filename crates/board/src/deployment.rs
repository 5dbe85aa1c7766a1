//! Ways to divide the table between two players.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Area, Corner, Inches, Table, Zone};

/// A pattern of facing zones (RE-3). All the rest of the table is No Man's Land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "pattern", rename_all = "snake_case")]
pub enum Deployment {
    /// A strip along each long edge.
    LongEdges { depth: Inches },
    /// Opposite quarters, less everything within `centre_gap` of the centre.
    Quarters { centre_gap: Inches },
    /// The two ends, each starting `centre_gap` from the short centre line.
    Ends { centre_gap: Inches },
    /// Opposite corners, each starting `centre_gap` from the diagonal between the other two.
    Triangles { centre_gap: Inches },
}

/// The part of a table that is too small to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRoom {
    #[error("there is no room in {}", .0.name())]
    InZone(Zone),
    #[error("there is no room in No Man's Land")]
    InNoMansLand,
}

impl Deployment {
    /// The zones that a player may pick (RE-4). The opponent gets [`Zone::opposite`].
    pub fn zones(self, table: Table) -> Vec<Zone> {
        match self {
            Self::LongEdges { depth } => {
                table.long_edges().map(|edge| Zone::Strip { edge, depth }).into()
            }
            Self::Quarters { centre_gap } => {
                Corner::ALL.map(|corner| Zone::Quarter { corner, centre_gap }).into()
            }
            Self::Triangles { centre_gap } => {
                Corner::ALL.map(|corner| Zone::Triangle { corner, centre_gap }).into()
            }
            Self::Ends { centre_gap } => {
                table.short_edges().map(|edge| Zone::End { edge, centre_gap }).into()
            }
        }
    }

    /// Whether, whichever zone is picked, `area` has a spot in it and a spot in No Man's Land.
    ///
    /// Give it the limits that every marker must keep, such as its distance from the edges.
    pub fn check_room(self, area: &Area) -> Result<(), NoRoom> {
        for zone in self.zones(area.table()) {
            if !area.clone().inside(zone).has_room() {
                return Err(NoRoom::InZone(zone));
            }
            if !area.clone().outside([zone, zone.opposite()]).has_room() {
                return Err(NoRoom::InNoMansLand);
            }
        }
        Ok(())
    }
}
