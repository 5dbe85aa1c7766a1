//! Which family of rules a list is written for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Roster, Stat, Unit, Weapon, second::Quality};

/// The editions whose profiles have one shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Edition {
    /// 2nd edition and 41kR.
    #[serde(rename = "2nd")]
    Second,
    /// 3rd to 7th edition.
    #[default]
    #[serde(rename = "3rd-7th")]
    Later,
}

impl Roster {
    /// Whether it says that it is for 2nd edition, or has a unit that shows it.
    pub fn is_second_edition(&self) -> bool {
        self.edition == Edition::Second
            || self.cards.iter().flat_map(Card::all_units).any(Unit::is_second_edition)
    }

    /// Makes it a 2nd-edition list, with each card in that edition's nearest slot.
    pub fn adopt_second_edition(&mut self) {
        self.edition = Edition::Second;
        for card in &mut self.cards {
            card.category = card.category.in_second_edition();
        }
    }

    /// Gives each unit that lacks a quality the one that is [suggested](Quality::suggested).
    pub fn adopt_suggested_qualities(&mut self) {
        let units = self.cards.iter_mut().flat_map(Card::all_units_mut);
        for unit in units.filter(|unit| unit.lacks_quality()) {
            unit.quality = Some(Quality::suggested(unit, self.faction.as_deref()));
        }
    }
}

impl Unit {
    /// Whether it has any value that only 2nd edition and 41kR use, or names a weapon's carrier
    /// among models with a Movement value.
    pub fn is_second_edition(&self) -> bool {
        self.quality.is_some()
            || self.other_quality.is_some()
            || self.random_powers
            || !(self.speeds.is_empty() && self.locations.is_empty() && self.powers.is_empty())
            || self.models.iter().any(|model| model.mastery > 0)
            || self.weapons.iter().any(Weapon::is_second_edition)
            || (self.weapons.iter().any(|weapon| !weapon.carried_by.is_empty())
                && self.models.iter().any(|model| model.stats.text(Stat::M).is_some()))
    }
}

impl Weapon {
    /// Whether it has any value that only 2nd edition and 41kR use.
    pub fn is_second_edition(&self) -> bool {
        let Self { to_hit, damage, save_modifier, penetration, special, .. } = self;
        [to_hit, damage, save_modifier, penetration, special].iter().any(|text| !text.is_empty())
    }
}
