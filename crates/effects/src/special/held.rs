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
    /// As much of that as waits on no condition, need or test.
    #[serde(skip)]
    pub lasting: Bonuses,
    /// Whether any of it does wait on one. A unit's counts its weapons and powers too.
    #[serde(skip)]
    pub varies: bool,
    /// What they add to a shot's roll to hit after a move, and without one.
    #[serde(skip)]
    pub to_hit: [i8; 2],
}

/// How things stand for the rules that wait on a condition, a need or a test.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InForce {
    /// The words of the rules whose needs are met, or whose tests have been passed.
    pub open: Vec<String>,
    pub conditions: Conditions,
}

impl InForce {
    /// Outside any attack, with no gate open.
    pub const NOTHING: Self = Self { open: Vec::new(), conditions: Conditions::NONE };

    pub fn is_nothing(&self) -> bool {
        *self == Self::NOTHING
    }

    /// The same, with some more conditions.
    pub fn and(&self, more: Conditions) -> Self {
        Self { open: self.open.clone(), conditions: self.conditions | more }
    }

    /// A set, with what lies behind the gates that are open.
    pub fn opening(&self, rules: &SpecialRules, set: RuleSet) -> RuleSet {
        rules.open(set, |rule| self.open.contains(&rule.word))
    }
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
    /// What these add to a profile that already has some of them.
    pub fn beyond(self, had: Self) -> Self {
        Self {
            movement: self.movement - had.movement,
            ws: self.ws - had.ws,
            bs: self.bs - had.bs,
            toughness: self.toughness - had.toughness,
            initiative: self.initiative - had.initiative,
            attacks: self.attacks - had.attacks,
            leadership: self.leadership - had.leadership,
            save: self.save - had.save,
            invulnerable: self.invulnerable,
        }
    }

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

    /// What having them comes to, before any gate has opened.
    pub fn set(&self, rules: &SpecialRules) -> RuleSet {
        self.ids.iter().map(|id| rules.set(id)).collect()
    }

    /// Drops the rules that are not `wanted`. It must then be resolved again.
    pub fn retain(&mut self, wanted: impl Fn(&RuleId) -> bool) {
        self.ids.retain(wanted);
    }

    /// A weapon also has whatever the rules of its `unit` do to attacks.
    pub fn resolve(&mut self, rules: &SpecialRules, unit: Option<&Self>, now: &InForce) {
        use Condition::{Melee, Shooting, Stationary};
        let held = self.set(rules);
        let own = now.opening(rules, held);
        let lent = unit.map(|unit| now.opening(rules, unit.set(rules))).unwrap_or_default();
        let others = now.conditions.without(Conditions::of(&[Shooting, Melee, Stationary]));
        let sum = |kind, still| rules.sum(own | lent, others.with(kind).with_if(still, Stationary));
        let (shots, of_own) =
            ([false, true].map(|still| sum(Shooting, still)), rules.sum(own, now.conditions));
        let from_unit = lent.abilities() | rules.sum(lent, now.conditions).abilities;
        self.abilities = own.abilities() | of_own.abilities | from_unit.among(&OF_WEAPONS);
        self.shot = shots.each_ref().map(wounding);
        self.blow = wounding(&sum(Melee, false));
        self.to_hit = shots.map(|sum| sum.by(Number::ToHit));
        self.bonuses = Bonuses::of(&of_own);
        self.lasting = Bonuses::of(&rules.sum_always(held));
        self.varies = rules.varies(held);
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
