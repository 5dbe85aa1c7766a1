//! How much of what a list names is worked out.

use std::collections::BTreeMap;

use effects::Holder;
use serde::Serialize;

use super::weapons::Profile;
use super::{Named, listed};
use crate::attack::Charts;

/// A count of rule occurrences. One occurrence is one unit that names a rule, or one weapon profile
/// that has it in its type, where a class such as Heavy or Melee is one too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    /// Those that change rolls, which the referee and the odds make.
    pub worked_out: u32,
    /// Those that only move or set up models, which the players measure.
    pub measured: u32,
    /// Those that are left to the players, in whole or in part, by name.
    pub left: BTreeMap<String, u32>,
    /// Names such as Compulsory, which are no rule of play. They count neither way.
    pub notes: u32,
}

impl Coverage {
    pub fn add(&mut self, charts: Charts<'_>, roster: &army::Roster) {
        for unit in roster.cards.iter().flat_map(army::Card::all_units) {
            for weapon in &unit.weapons {
                let profile = Profile { listed: weapon, charts };
                let holder = if profile.is_fired() { Holder::Gun } else { Holder::MeleeWeapon };
                self.worked_out += u32::from(profile.class().is_some());
                profile
                    .rules()
                    .iter()
                    .for_each(|name| self.count(charts, Named::of_weapon(charts, name, holder)));
            }
            listed::own_rules(charts, unit).for_each(|named| self.count(charts, named));
        }
    }

    fn count(&mut self, charts: Charts<'_>, Named { rule, reminder }: Named<'_>) {
        let rules = charts.special_rules();
        match (rule, reminder) {
            (_, Some(reminder)) => *self.left.entry(reminder.rule).or_default() += 1,
            (Some(rule), None) if rules.is_idle(rule) => self.notes += 1,
            (Some(rule), None) if rules.is_only_measured(rule) => self.measured += 1,
            _ => self.worked_out += 1,
        }
    }

    /// All of them but the notes.
    pub fn occurrences(&self) -> u32 {
        self.worked_out + self.measured + self.left.values().sum::<u32>()
    }

    /// The share that is worked out or measured.
    pub fn share(&self) -> f64 {
        f64::from(self.worked_out + self.measured) / f64::from(self.occurrences().max(1))
    }
}
