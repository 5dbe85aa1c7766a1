//! The conditions that special rules can depend on, as 41kR reads them.

use army::second::Sheet;
use effects::{Ability, Condition, Conditions};

/// What a target is, for the rules that depend on that.
#[derive(Clone, Copy, Debug)]
pub struct Quarry {
    pub is_vehicle: bool,
    pub is_monstrous: bool,
    pub is_bike: bool,
    pub is_character: bool,
}

impl Quarry {
    pub fn of(sheet: &Sheet) -> Self {
        Self::having(sheet.vehicle.is_some(), |ability| sheet.has(ability))
    }

    pub fn having(is_vehicle: bool, has: impl Fn(Ability) -> bool) -> Self {
        Self {
            is_vehicle,
            is_monstrous: has(Ability::Monstrous),
            is_bike: has(Ability::Bike),
            is_character: has(Ability::Independent),
        }
    }

    /// Those that hold for whoever attacks it.
    pub fn conditions(self) -> Conditions {
        let Self { is_vehicle, is_monstrous, is_bike, is_character } = self;
        Conditions::NONE
            .with_if(is_vehicle, Condition::AgainstVehicle)
            .with_if(is_monstrous && !is_vehicle, Condition::AgainstMonster)
            .with_if(!(is_vehicle || is_monstrous || is_bike), Condition::AgainstInfantry)
            .with_if(is_character, Condition::AgainstCharacter)
    }
}

/// Those that hold for one side in hand-to-hand. `has_charged` says which side it is in a first round.
pub fn in_a_round(has_charged: Option<bool>) -> Conditions {
    Conditions::of(&[Condition::Melee])
        .with_if(has_charged.is_some(), Condition::FirstRound)
        .with_if(has_charged == Some(true), Condition::Charging)
        .with_if(has_charged == Some(false), Condition::Charged)
}

/// Those that hold for a unit that is shot at.
pub fn under_fire(in_cover: bool) -> Conditions {
    Conditions::of(&[Condition::Shooting]).with_if(in_cover, Condition::InCover)
}
