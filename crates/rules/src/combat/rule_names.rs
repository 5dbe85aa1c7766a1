//! Which of the special rules that a list names are worked out, and which are reminders.

use army::{SpecialRule, rule_named};
use effects::{Holder, RuleSet};
use itertools::Itertools;

use super::{Gun, Umpire, UnitId};
use crate::{attack::Charts, words};

/// The rules that are worked out, and the names of those that are not, or not wholly.
pub(super) fn sort_out<'a>(
    charts: Charts<'_>,
    names: impl Iterator<Item = &'a String>,
    holder: Holder,
) -> (RuleSet, Vec<String>) {
    let (mut rules, mut reminders) = (RuleSet::default(), Vec::new());
    for name in names {
        let rule = rule_named(charts.special_rules(), &[holder], name);
        rules = rules | rule.map(|rule| rule.set).unwrap_or_default();
        // Feel No Pain is a number of the stat line.
        if rule.is_none_or(|it| it.needs_a_reminder) && !SpecialRule::named(name).is("Feel No Pain")
        {
            reminders.push(name.clone());
        }
    }
    (rules, reminders)
}

impl Umpire<'_> {
    /// The special rules of some units and guns that the players must apply themselves.
    pub(super) fn reminder(self, units: &[UnitId], guns: &[Gun]) -> Option<String> {
        let state = self.state;
        let party = units.iter().flat_map(|unit| state.party(*unit)).map(|unit| state.unit(unit));
        let of_guns = guns
            .iter()
            .map(|gun| state.gun(*gun))
            .flat_map(|gun| gun.reminders.iter().map(|rule| format!("{rule} ({})", gun.name)));
        let of_units = party.flat_map(|unit| unit.reminders.iter().cloned());
        let rules: Vec<_> = of_units.chain(of_guns).sorted().dedup().collect();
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
