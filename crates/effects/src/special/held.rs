//! The special rules that one unit or weapon has in 41kR.

use serde::{Deserialize, Serialize};

use super::{Condition, Conditions, Number, Rule, RuleSet, SpecialRules, Topic};
use crate::{Abilities, Ability, RuleId};

/// The rules of a 41kR unit or weapon. Only their ids are stored, and [`Self::resolve`] works out
/// the rest.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Held {
    ids: Vec<RuleId>,
    #[serde(skip)]
    abilities: Abilities,
    /// What they add to the Strength of a shot, and of a blow.
    #[serde(skip)]
    pub strength: [i8; 2],
    /// What they add to a shot's roll to hit after a move, and without one.
    #[serde(skip)]
    pub to_hit: [i8; 2],
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl Held {
    pub fn ids(&self) -> &[RuleId] {
        &self.ids
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// A weapon also has whatever the rules of its `unit` do to attacks.
    pub fn resolve(&mut self, rules: &SpecialRules, unit: Option<&Self>) {
        use Condition::{Melee, Shooting, Stationary};
        let set = |held: &Self| held.ids.iter().map(|id| rules.set(id)).collect::<RuleSet>();
        let (own, lent) = (set(self), unit.map(set).unwrap_or_default());
        let sum = |shot: bool, still| {
            let now = Conditions::of(&[if shot { Shooting } else { Melee }]);
            rules.sum(own | lent, now.with_if(still, Stationary))
        };
        self.abilities =
            own.abilities() | lent.abilities().about(&[Topic::Attack, Topic::Wound, Topic::Shot]);
        self.strength = [true, false].map(|shot| sum(shot, false).by(Number::Strength));
        self.to_hit = [false, true].map(|still| sum(true, still).by(Number::ToHit));
    }
}

impl<'a> Extend<&'a Rule> for Held {
    fn extend<I: IntoIterator<Item = &'a Rule>>(&mut self, rules: I) {
        for rule in rules {
            self.abilities = self.abilities | rule.set.abilities();
            if let Err(position) = self.ids.binary_search(&rule.id) {
                self.ids.insert(position, rule.id);
            }
        }
    }
}

impl<'a> FromIterator<&'a Rule> for Held {
    fn from_iter<I: IntoIterator<Item = &'a Rule>>(rules: I) -> Self {
        let mut held = Self::default();
        held.extend(rules);
        held
    }
}
