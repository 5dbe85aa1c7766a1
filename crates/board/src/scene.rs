//! What a map shows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Area, Disc, Hour, Inches, Point, Table, Terrain, Zone};

/// Everything on one map. Seats are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scene {
    pub table: Table,
    pub zones: Vec<SceneZone>,
    pub terrain: Vec<Terrain>,
    pub markers: Vec<SceneMarker>,
    /// In the order placed. Only the latest few are named.
    pub units: Vec<SceneUnit>,
    /// In a battle on screen, every unit, model by model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub squads: Vec<SceneSquad>,
    /// Where models have just fallen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<Point>,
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
            squads: Vec::new(),
            fallen: Vec::new(),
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

/// A unit on a map that shows each model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneSquad {
    /// What questions and their options call it, as their `unit`.
    pub id: u16,
    pub name: String,
    pub seat: u8,
    /// The radius of each base.
    pub radius: Inches,
    /// Its living models, with the leader first.
    pub models: Vec<Point>,
    /// What each of those models is, if any is more than an unhurt trooper.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
    #[serde(default)]
    pub build: Build,
    /// A vehicle's.
    pub facing: Option<Hour>,
    /// Its Order and states, in a word or two each.
    pub states: Vec<String>,
}

/// What a model's counter shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counter {
    pub leader: bool,
    /// Whether it carries a heavy weapon.
    pub heavy: bool,
    pub wounds_lost: u8,
}

/// What shape a unit's models are drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    #[default]
    Troops,
    Monster,
    Bike,
    Walker,
    Tank,
}

/// A scatter, a move or a shot on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SceneArrow {
    pub from: Point,
    pub to: Point,
    pub label: String,
}

impl SceneArrow {
    /// The label of a shot or a blow, in a battle on screen. A move there has none.
    pub const ATTACK: &str = "attack";
}
