//! How each type of unit moves (4E-7, 6E-2).

use serde::{Deserialize, Serialize};

use crate::attack::{Ability, Charts, Stats};

/// What difficult terrain does to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InTerrain {
    #[default]
    Slowed,
    /// It keeps its pace, and tests as for dangerous terrain.
    Endangered,
    Unhindered,
}

/// What a unit may do in place of shooting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dash {
    #[default]
    None,
    /// It goes the inches on a die.
    Run,
    /// It turbo-boosts, or goes flat out, so many inches.
    Boost(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stride {
    pub inches: u8,
    pub in_terrain: InTerrain,
    /// Whether it passes over terrain and models.
    pub flies: bool,
    pub dash: Dash,
    /// The most that it can charge. In 4th edition that is what it does charge.
    pub charge: u8,
    /// Whether it has a jet pack's move in the Assault phase.
    pub thrusts: bool,
}

impl Stride {
    /// `kind` is a model's type, in lower case.
    pub(super) fn of(charts: Charts<'_>, model: &Stats, kind: &str) -> Self {
        use InTerrain::{Endangered, Slowed, Unhindered};
        let (fourth, has) = (charts.is_fourth(), |ability| model.has(ability));
        let runs = if fourth { has(Ability::Dashes) } else { !has(Ability::CantRun) };
        let dash = if runs { Dash::Run } else { Dash::None };
        let charge = if fourth { 6 } else { 12 };
        let on_foot =
            Self { inches: 6, in_terrain: Slowed, flies: false, dash, charge, thrusts: false };
        let mounted = Self { inches: 12, in_terrain: Endangered, ..on_foot };
        match () {
            () if model.is_tank() => {
                let (flies, is_heavy) = (has(Ability::Skimmer), has(Ability::Heavy));
                let dash = match (has(Ability::Fast), fourth) {
                    _ if is_heavy => Dash::None,
                    (true, false) if flies => Dash::Boost(18),
                    (true, _) => Dash::Boost(12),
                    (false, false) => Dash::Boost(6),
                    (false, true) => Dash::None,
                };
                let in_terrain = if flies && fourth { Unhindered } else { Endangered };
                Self {
                    inches: if is_heavy { 6 } else { 12 },
                    in_terrain,
                    flies,
                    dash,
                    charge: 0,
                    ..mounted
                }
            }
            () if has(Ability::Bike) => {
                let flies = kind.contains("jet");
                Self { flies, dash: Dash::Boost(if flies && !fourth { 24 } else { 12 }), ..mounted }
            }
            () if has(Ability::JetPack) => {
                Self { inches: 6, flies: true, thrusts: true, ..mounted }
            }
            () if has(Ability::Jump) => Self { flies: true, ..mounted },
            () if has(Ability::Beast) && fourth => Self { dash: Dash::Run, charge: 12, ..on_foot },
            () if has(Ability::Beast) && kind.contains("cavalry") => mounted,
            () if has(Ability::Beast) => Self { in_terrain: Unhindered, ..mounted },
            () if kind.contains("artillery") => Self { charge: 0, ..on_foot },
            () => on_foot,
        }
    }

    /// That of a unit which has models with both.
    pub(super) fn with(self, other: Self) -> Self {
        let pace = |it: &Self| (it.inches, it.flies, it.in_terrain != InTerrain::Slowed);
        let slower = if pace(&other) < pace(&self) { other } else { self };
        let dash =
            if [self.dash, other.dash].contains(&Dash::None) { Dash::None } else { slower.dash };
        Self {
            dash,
            charge: self.charge.min(other.charge),
            thrusts: self.thrusts && other.thrusts,
            ..slower
        }
    }

    /// The inches that its dash goes on average.
    pub fn mean_dash(self) -> f32 {
        match self.dash {
            Dash::None => 0.0,
            Dash::Run => 3.5,
            Dash::Boost(inches) => inches.into(),
        }
    }
}
