//! The special rules that the rules model, and the names that lists give them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    findings::{Findings, add_once},
    values::mentions,
};
use crate::{SpecialRule, Unit, reading::digits, rule::same_rule};

/// A special rule that the rules model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    Ambush,
    Bike,
    Commander,
    Daemon,
    DeepStrike,
    Fear,
    Fearless,
    Fleet,
    /// A Daemon that is a Monster.
    GreaterDaemon,
    /// Terminator armour or mega armour.
    HeavyArmour,
    /// It ignores fear and terror, but takes Break tests.
    ImmuneToPsychology,
    IndependentCharacter,
    Infiltrate,
    JumpPack,
    Monster,
    MoveThroughCover,
    /// Wargear that rerolls a failed try to nullify.
    PsychicHood,
    /// It fires weapons marked rapid fire twice if it has not moved.
    RapidFire,
    Scanner,
    /// Clearly shorter than a man.
    Short,
    SlowAndPurposeful,
    SpecialCharacter,
    /// A first failed Break test only shakes it.
    Steadfast,
    /// Clearly taller than a man.
    Tall,
    Terror,
    /// It leads the army in place of a commander.
    VeteranSergeant,
}

/// The names of each rule, its usual one first.
const NAMES: [(Special, &[&str]); 26] = [
    (Special::Ambush, &["Ambush"]),
    (Special::Bike, &["Bike", "Jetbike", "Biker"]),
    (Special::Commander, &["Commander", "Army Commander", "General", "Warlord"]),
    (Special::Daemon, &["Daemon", "Demon", "Daemonic"]),
    (Special::DeepStrike, &["Deep Strike", "Deep Striker", "Teleport", "Teleporter"]),
    (Special::Fear, &["Fear", "Causes Fear", "Cause Fear"]),
    (Special::Fearless, &["Fearless"]),
    (Special::Fleet, &["Fleet"]),
    (Special::GreaterDaemon, &["Greater Daemon", "Greater Demon"]),
    (
        Special::HeavyArmour,
        &[
            "Heavy Armour",
            "Heavy Armor",
            "Terminator Armour",
            "Terminator Armor",
            "Mega Armour",
            "Mega Armor",
        ],
    ),
    (Special::ImmuneToPsychology, &["Immune to Psychology"]),
    (Special::IndependentCharacter, &["Independent Character", "IC"]),
    (Special::Infiltrate, &["Infiltrate"]),
    (Special::JumpPack, &["Jump Pack", "Jump Infantry", "Jump Troops"]),
    (Special::Monster, &["Monster", "Monstrous Creature", "Monstrous", "Dreadnought"]),
    (Special::MoveThroughCover, &["Move Through Cover", "Moves Through Cover"]),
    (Special::PsychicHood, &["Psychic Hood"]),
    (Special::RapidFire, &["Rapid Fire", "Rapid Firing"]),
    (Special::Scanner, &["Scanner", "Auspex"]),
    (Special::Short, &["Short"]),
    (Special::SlowAndPurposeful, &["Slow & Purposeful"]),
    (Special::SpecialCharacter, &["Special Character", "Unique", "Named Character"]),
    (Special::Steadfast, &["Steadfast", "Shaken"]),
    (Special::Tall, &["Tall"]),
    (Special::Terror, &["Terror", "Causes Terror", "Cause Terror"]),
    (Special::VeteranSergeant, &["Veteran Sergeant"]),
];

/// The rules that a piece of gear can give.
const FROM_GEAR: [Special; 5] = [
    Special::Bike,
    Special::HeavyArmour,
    Special::JumpPack,
    Special::PsychicHood,
    Special::Scanner,
];
/// The rules that a model's type can give.
const FROM_TYPE: [Special; 6] = [
    Special::Bike,
    Special::Daemon,
    Special::GreaterDaemon,
    Special::IndependentCharacter,
    Special::JumpPack,
    Special::Monster,
];
/// The rules that another brings with it.
const IMPLIED: [(Special, Special); 3] = [
    (Special::Terror, Special::Fear),
    (Special::GreaterDaemon, Special::Daemon),
    (Special::GreaterDaemon, Special::Monster),
];
/// KR-12: the creatures whose names say how tall they are.
const HEIGHTS: [(Special, &[&str]); 2] = [
    (Special::Short, &["gretchin", "grot", "snotling", "ratling"]),
    (Special::Tall, &["tyranid warrior", "ogryn"]),
];
/// The names of the rule that improves the roll to resist powers: "Psychic Resistance (5+)".
const RESISTANCE: [&str; 4] =
    ["Psychic Resistance", "Resists", "Resists Powers", "Resists Psychic Powers"];

impl Special {
    /// Every rule, in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.into_iter().map(|(special, _)| special)
    }

    /// The rule with this name, compared as [`SpecialRule::is`] does.
    pub fn named(name: &str) -> Option<Self> {
        let is_it = |names: &[&str]| names.iter().any(|known| same_rule(known, name));
        NAMES.into_iter().find(|(_, names)| is_it(names)).map(|(special, _)| special)
    }

    /// KR-2: whether it makes a unit the army's leader.
    pub fn leads(self) -> bool {
        matches!(self, Self::Commander | Self::VeteranSergeant)
    }

    /// Those that a unit has by its rules, its gear or its models' types. Some bring others.
    pub fn of(unit: &Unit) -> Vec<Self> {
        let rules = unit.rules.iter().filter_map(|rule| Self::named(&rule.name));
        let gear = unit.gear.iter().filter_map(|item| Self::from_gear(item));
        let types = unit.models.iter().flat_map(|model| model.kind.split([',', '(', ')', '/']));
        let types = types.filter_map(Self::named).filter(|special| FROM_TYPE.contains(special));
        let mut specials: Vec<_> = rules.chain(gear).chain(types).collect();
        for (special, implied) in IMPLIED {
            if specials.contains(&special) {
                add_once(&mut specials, implied);
            }
        }
        specials.sort();
        specials.dedup();
        specials
    }

    /// The rule that an item gives, whether or not it is counted as in "5x Jump pack".
    fn from_gear(item: &str) -> Option<Self> {
        let counted = item.split_once("x ").filter(|(count, _)| digits::<u16>(count).is_some());
        Self::named(counted.map_or(item, |(_, name)| name)).filter(|it| FROM_GEAR.contains(it))
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = NAMES.iter().find(|(special, _)| special == self);
        f.pad(names.and_then(|(_, names)| names.first()).unwrap_or(&""))
    }
}

/// Adds Short or Tall if the unit has neither, and the name of its commonest model tells.
pub(super) fn guess_height(unit: &Unit, specials: &mut Vec<Special>, findings: &mut Findings) {
    let name = unit.models.iter().max_by_key(|model| model.count).map_or("", |model| &model.name);
    let is_said = HEIGHTS.iter().any(|(height, _)| specials.contains(height));
    if let Some((height, _)) = HEIGHTS.iter().find(|(_, names)| !is_said && mentions(name, names)) {
        findings.remind(&format!("It is taken to have the rule {height}, from the name {name}"));
        specials.push(*height);
        specials.sort();
    }
}

/// The terrain that the unit's Ambush rule names.
pub(super) fn ambush_in(unit: &Unit) -> Option<String> {
    let mut ambushes = unit.rules.iter().filter(|rule| rule.is("Ambush"));
    ambushes.find_map(bracketed).map(str::to_owned)
}

/// The best roll to resist powers that the unit's rules give.
pub(super) fn resists_on(unit: &Unit) -> Option<u8> {
    unit.rules.iter().filter_map(resistance).min()
}

fn resistance(rule: &SpecialRule) -> Option<u8> {
    RESISTANCE.iter().find(|name| rule.is(name))?;
    let roll = rule.name.trim_matches(|c: char| !c.is_ascii_digit());
    digits(roll).filter(|roll| (2..=6).contains(roll))
}

fn bracketed(rule: &SpecialRule) -> Option<&str> {
    let (inside, _) = rule.name.split_once('(')?.1.rsplit_once(')')?;
    Some(inside.trim()).filter(|inside| !inside.is_empty())
}

/// Notes the unit's other rules and gear. A suit of armour is already in its wearer's save.
pub(super) fn remind_of_the_rest(unit: &Unit, findings: &mut Findings) {
    for rule in &unit.rules {
        match rule.text.trim() {
            _ if Special::named(&rule.name).is_some() || resistance(rule).is_some() => {}
            "" => findings.remind(&format!("It has the rule {}", rule.name)),
            text => findings.remind(&format!("{}: {text}", rule.name)),
        }
    }
    let is_modelled =
        |item: &str| Special::from_gear(item).is_some() || mentions(item, &["armour", "armor"]);
    let gear: Vec<_> =
        unit.gear.iter().map(String::as_str).filter(|item| !is_modelled(item)).collect();
    if !gear.is_empty() {
        findings.remind(&format!("It carries {}", gear.join(", ")));
    }
}
