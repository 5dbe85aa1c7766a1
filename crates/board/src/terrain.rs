//! Pieces of terrain.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Shape;

/// One piece of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Terrain {
    pub name: String,
    pub shape: Shape,
    pub kind: TerrainKind,
    /// Nothing may stand in it.
    #[serde(default)]
    pub impassable: bool,
}

/// What a piece does to shooting (RE-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerrainKind {
    /// Blocks sight and gives cover.
    SightAndCover,
    /// Gives cover only.
    Cover,
    /// Blocks sight only.
    Sight,
}

impl TerrainKind {
    pub const ALL: [Self; 3] = [Self::SightAndCover, Self::Cover, Self::Sight];
}
