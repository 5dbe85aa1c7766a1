//! The outcomes that the settings for attacks and challenges choose among.

use serde::{Deserialize, Serialize};

/// A result on a damage table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Damage {
    Shaken,
    Stunned,
    WeaponLost,
    Immobilised,
    Destroyed,
    Explodes,
    Annihilated,
}

impl Damage {
    pub const ALL: [Self; 7] = [
        Self::Shaken,
        Self::Stunned,
        Self::WeaponLost,
        Self::Immobilised,
        Self::Destroyed,
        Self::Explodes,
        Self::Annihilated,
    ];
}

/// What follows when both Champions fall in one round (CH-13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BothSlain {
    BothTest,
    Cancel,
}
