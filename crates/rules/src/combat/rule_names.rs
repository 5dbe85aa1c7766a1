//! Which of the special rules that a list names are worked out, and which are reminders.

use army::SpecialRule;

use super::{Umpire, UnitId, unit::GunId};
use crate::{
    attack::{Abilities, Ability, Ability::*},
    words,
};

pub(super) const OF_UNITS: &[Ability] = &[
    Fearless,
    Stubborn,
    NoFear,
    EternalWarrior,
    Stealth,
    Shrouded,
    FuriousCharge,
    Relentless,
    AssaultGrenades,
    Independent,
];
pub(super) const OF_MELEE_WEAPONS: &[Ability] =
    &[Unwieldy, Shred, InstantDeath, Armourbane, PowerWeapon];
pub(super) const OF_GUNS: &[Ability] =
    &[Blast, TwinLinked, Shred, InstantDeath, IgnoresCover, Pinning, Melta, Armourbane, OneUse];

/// Rules that have no bearing on an attack, or whose bearing is dealt with by name.
const UNREMARKABLE: &[&str] = &[
    "Scouts",
    "Infiltrate",
    "Deep Strike",
    "Outflank",
    "Fleet",
    "Move Through Cover",
    "Acute Senses",
    "Feel No Pain",
    "Specialist Weapon",
    "Specialist",
    "Two-handed",
];

fn named(rule: &str, among: &[Ability]) -> Option<Ability> {
    let rule = SpecialRule::named(rule);
    among.iter().copied().find(|ability| match ability {
        NoFear => rule.is("And They Shall Know No Fear"),
        Independent => rule.is("Independent Character"),
        Blast => rule.name.to_lowercase().contains("blast"),
        OneUse => ["One Use", "One Use Only", "One Shot"].iter().any(|name| rule.is(name)),
        PowerWeapon => ["Power Weapon", "Ignores Armour Saves"].iter().any(|name| rule.is(name)),
        _ => rule.is(ability.word()),
    })
}

/// The rules that are worked out, and the names of those that are not.
pub(super) fn sort_out<'a>(
    rules: impl Iterator<Item = &'a String> + Clone,
    among: &[Ability],
) -> (Abilities, Vec<String>) {
    let remarkable = |rule: &&String| {
        named(rule, among).is_none()
            && !UNREMARKABLE.iter().any(|name| SpecialRule::named(*rule).is(name))
    };
    (
        rules.clone().filter_map(|rule| named(rule, among)).collect(),
        rules.filter(remarkable).cloned().collect(),
    )
}

impl Umpire<'_> {
    /// The special rules of some units and guns that the players must apply themselves.
    pub(super) fn reminder(self, units: &[UnitId], guns: &[GunId]) -> Option<String> {
        let state = self.state;
        let party = units.iter().flat_map(|unit| state.party(*unit)).map(|unit| state.unit(unit));
        let of_guns = guns
            .iter()
            .map(|gun| state.gun(*gun))
            .flat_map(|gun| gun.reminders.iter().map(|rule| format!("{rule} ({})", gun.name)));
        let mut rules: Vec<_> =
            party.flat_map(|unit| unit.reminders.iter().cloned()).chain(of_guns).collect();
        rules.sort();
        rules.dedup();
        (!rules.is_empty()).then(|| {
            format!("Not worked out here: {}. You can enter the effect.", words::list(rules))
        })
    }

    /// A sentence for each of some units' stat lines that is a guess.
    pub(super) fn guesses(self, units: &[UnitId]) -> Vec<String> {
        let state = self.state;
        let party = units.iter().flat_map(|unit| state.party(*unit));
        party.flat_map(|unit| state.unit(unit).guesses.iter().cloned()).collect()
    }
}
