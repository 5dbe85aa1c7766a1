//! Squads, characters and vehicles.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    HitLocation, Points, Profile, PsychicPower, SpecialRule, Stat, Weapon,
    second::{OtherQuality, Quality},
    written::{self, Text},
};

/// Models that move and fight together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a unit")]
pub struct Unit {
    #[serde(with = "Text")]
    pub name: String,
    #[serde(default)]
    pub role: Role,
    /// Its share of its card's cost. One unit on a card may leave it out, and has what is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    #[serde(default)]
    pub models: Vec<Model>,
    /// The whole unit's weapons, each with how many it has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    /// Wargear that has no weapon profile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "written::texts")]
    #[schemars(with = "Vec<Text>")]
    pub gear: Vec<String>,
    /// What each piece of its gear costs, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub gear_points: BTreeMap<String, Points>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<SpecialRule>,
    /// 41kR: how well it takes Orders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality: Option<Quality>,
    /// 41kR: another quality that it has at times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_quality: Option<OtherQuality>,
    /// 2nd edition: a vehicle's slow, combat and fast speeds, "8/16/24". A walker has none.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub speeds: String,
    /// 2nd edition: where a vehicle can be hit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locations: Vec<HitLocation>,
    /// 41kR: the powers of its psykers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<PsychicPower>,
    /// 41kR: whether its psykers draw from `powers` at random, as against knowing them all.
    #[serde(default, skip_serializing_if = "written::is_default")]
    pub random_powers: bool,
}

impl Unit {
    pub fn model_count(&self) -> u32 {
        self.models.iter().map(|model| u32::from(model.count)).sum()
    }

    /// Whether it has armour facings or hit locations in place of Toughness.
    pub fn is_vehicle(&self) -> bool {
        self.role != Role::Unit
            || !self.locations.is_empty()
            || !self.speeds.trim().is_empty()
            || self.models.iter().any(|m| m.stats.text(Stat::Front).is_some())
    }

    /// What a card says beside one of its weapons: which weapon it is a profile of, unless its name
    /// tells, and who carries it, unless the unit has only one kind of model.
    pub fn weapon_caption(&self, weapon: &Weapon) -> String {
        let Weapon { name, profile_of, carried_by, .. } = weapon;
        let is_told = name.to_lowercase().contains(&profile_of.to_lowercase());
        let is_alone = self.models.iter().all(|model| model.name == *carried_by);
        let parts = [(profile_of, is_told), (carried_by, is_alone || carried_by.is_empty())];
        let said = parts.into_iter().filter(|(_, goes_unsaid)| !goes_unsaid);
        said.map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" · ")
    }

    /// Whether it lists the rule, by [`SpecialRule::is`].
    pub fn has_rule(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.is(name))
    }

    /// An item of gear such as "2x Scanner", as its count, if it has one, and its name.
    pub fn counted_gear(item: &str) -> (Option<u16>, &str) {
        let counted = item
            .split_once("x ")
            .and_then(|(count, name)| Some((crate::reading::digits(count)?, name)));
        counted.map_or((None, item), |(count, name)| (Some(count), name))
    }

    pub(crate) fn has_scouts_rule(&self) -> bool {
        self.has_rule("Scouts")
    }
}

/// What a unit is to the rest of its card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Unit,
    /// A dedicated transport that hides its passengers.
    Transport,
    /// A dedicated transport whose passengers can be seen.
    OpenTransport,
}

/// Identical models within a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a model")]
pub struct Model {
    #[serde(with = "Text")]
    pub name: String,
    #[serde(default = "written::one::<u16>")]
    pub count: u16,
    /// What each one costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    /// "Infantry (Character)", "Tank, Transport".
    #[serde(default, rename = "type", skip_serializing_if = "String::is_empty", with = "Text")]
    pub kind: String,
    #[serde(default)]
    pub stats: Profile,
    /// 41kR: a psyker's Mastery Level, from 1 to 4.
    #[serde(default, skip_serializing_if = "written::is_default")]
    pub mastery: u8,
    /// Marks the stat line as a guess: the list gave none, so it was copied from the model named.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub guessed_from: String,
}

impl Model {
    /// What a card says of a stat line that is a guess.
    pub fn guess_caption(&self) -> Option<String> {
        (!self.guessed_from.is_empty())
            .then(|| format!("The stat line is a guess, copied from {}.", self.guessed_from))
    }

    /// Whether its type marks it as a character, however the list abbreviates that.
    pub fn is_character(&self) -> bool {
        let mut words = self.kind.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
        words.any(|word| matches!(word.as_str(), "character" | "characters" | "char" | "ch" | "ic"))
    }
}
