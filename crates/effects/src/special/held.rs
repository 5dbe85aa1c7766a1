//! The special rules that one unit or weapon has in 41kR.

use serde::{Deserialize, Serialize};

use super::{Condition, Conditions, Number, Rule, RuleSet, SpecialRules, Sum};
use crate::{Abilities, Ability, RuleId, Wounding};

/// The abilities that a unit lends to its weapons.
const OF_WEAPONS: [Ability; 7] = [
    Ability::IgnoresCover,
    Ability::Linked,
    Ability::Overheats,
    Ability::Recharges,
    Ability::SetsAlight,
    Ability::OwnShortRange,
    Ability::ChannelsMastery,
];

/// The rules of a 41kR unit or weapon. Only their ids are stored, and [`Self::resolve`] works out
/// the rest.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Held {
    ids: Vec<RuleId>,
    #[serde(skip)]
    abilities: Abilities,
    /// What they do to a shot after a move and without one, and to a blow.
    #[serde(skip)]
    pub shot: [Wounding; 2],
    #[serde(skip)]
    pub blow: Wounding,
    /// What its own rules do to a profile, leaving out those of a weapon's unit.
    #[serde(skip)]
    pub bonuses: Bonuses,
    /// What they add to a shot's roll to hit after a move, and without one.
    #[serde(skip)]
    pub to_hit: [i8; 2],
}

/// What some rules add to a model's characteristics and saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bonuses {
    pub movement: i8,
    pub ws: i8,
    pub bs: i8,
    pub toughness: i8,
    pub initiative: i8,
    pub attacks: i8,
    pub leadership: i8,
    pub save: i8,
    pub invulnerable: Option<u8>,
}

impl Bonuses {
    fn of(sum: &Sum) -> Self {
        Self {
            movement: sum.by(Number::Move),
            ws: sum.by(Number::Ws),
            bs: sum.by(Number::Bs),
            toughness: sum.by(Number::Toughness),
            initiative: sum.by(Number::Initiative),
            attacks: sum.by(Number::Attacks),
            leadership: sum.by(Number::Leadership),
            save: sum.by(Number::Save),
            invulnerable: sum.least(Number::Invulnerable),
        }
    }
}

fn wounding(sum: &Sum) -> Wounding {
    Wounding {
        strength: sum.by(Number::Strength),
        to_wound: sum.by(Number::ToWound),
        wounds_on: sum.least(Number::WoundsOn),
        save_modifier: sum.by(Number::SaveModifier),
        ignores_armour: sum.has(Ability::IgnoresArmour),
        rerolls: sum.has(Ability::RerollsWounds),
    }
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

    /// Whether it changes a number, or how a shot is rolled.
    pub fn changes_a_roll(&self) -> bool {
        let abilities = [
            Ability::Overheats,
            Ability::IgnoresCover,
            Ability::Linked,
            Ability::RerollsAttackDice,
        ];
        (self.shot, self.blow, self.bonuses, self.to_hit) != Default::default()
            || abilities.iter().any(|it| self.has(*it))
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
        self.abilities = own.abilities() | lent.abilities().among(&OF_WEAPONS);
        self.shot = [false, true].map(|still| wounding(&sum(true, still)));
        self.blow = wounding(&sum(false, false));
        self.bonuses = Bonuses::of(&rules.sum(own, Conditions::NONE));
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
