//! What a map shows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Area, Disc, Hour, Point, Table, Terrain, Zone};

/// Everything on one map. Seats are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scene {
    pub table: Table,
    pub zones: Vec<SceneZone>,
    pub terrain: Vec<Terrain>,
    pub markers: Vec<SceneMarker>,
    /// In the order placed. Only the latest few are named.
    pub units: Vec<SceneUnit>,
    pub arrows: Vec<SceneArrow>,
    /// Where the next thing may go.
    pub legal: Option<Area>,
}

impl Scene {
    /// A bare table.
    pub const fn new(table: Table) -> Self {
        Self {
            table,
            zones: Vec::new(),
            terrain: Vec::new(),
            markers: Vec::new(),
            units: Vec::new(),
            arrows: Vec::new(),
            legal: None,
        }
    }
}

/// A deployment zone on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneZone {
    pub zone: Zone,
    pub label: String,
    /// Its owner, once it has been picked.
    pub seat: Option<u8>,
}

/// A marker or an objective on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneMarker {
    pub at: Point,
    /// One or two characters are written on it, and anything longer beside it.
    pub label: String,
    /// Who placed it, if anyone.
    pub seat: Option<u8>,
    /// It has been destroyed (RE-10).
    pub removed: bool,
}

/// A unit on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneUnit {
    pub disc: Disc,
    /// One or two characters are written on it. Anything longer goes beside it if there is room,
    /// and the unit shows its seat, counted from 1.
    pub label: String,
    pub seat: u8,
    pub facing: Option<Hour>,
}

/// A scatter on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneArrow {
    pub from: Point,
    pub to: Point,
    pub label: String,
}
