//! The numbers of a model or a weapon, as far as they are known.

use std::ops::RangeInclusive;

use effects::{Bearing, Conditions, Rule, RuleSet, SpecialRules};

use super::{Ability, Rolled};

macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident $label:literal $name:literal $range:expr, $usual:literal;)*) => {
        /// One of the numbers in a stat line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($(#[$doc])* $key,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// How a stat line spells it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$key => $label,)* }
            }

            /// What a sentence calls it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$key => $name,)* }
            }

            pub fn range(self) -> RangeInclusive<u8> {
                match self { $(Self::$key => $range,)* }
            }

            /// A common value, for examples and suggestions.
            pub fn usual(self) -> u8 {
                match self { $(Self::$key => $usual,)* }
            }
        }
    };
}

keys! {
    M "M" "Movement" 0..=60, 4;
    Ws "WS" "Weapon Skill" 0..=10, 4;
    Bs "BS" "Ballistic Skill" 0..=10, 4;
    /// For a model, as it strikes with its weapon.
    S "S" "Strength" 1..=10, 4;
    /// A model's Strength without its weapon, where a rule needs that and it differs.
    BaseS "BaseS" "Strength without a weapon" 1..=10, 4;
    T "T" "Toughness" 1..=10, 4;
    /// The lower of a Toughness such as 4(5), which in 4th edition counts against Instant Death.
    BaseT "BaseT" "Toughness against Instant Death" 1..=10, 4;
    Front "Front" "Front armour" 1..=20, 11;
    Side "Side" "Side armour" 1..=20, 11;
    Rear "Rear" "Rear armour" 1..=20, 10;
    /// Wounds, or a vehicle's Hull Points.
    W "W" "Wounds" 1..=30, 1;
    I "I" "Initiative" 0..=10, 4;
    A "A" "Attacks" 0..=30, 1;
    Ld "Ld" "Leadership" 2..=10, 8;
    Sv "Sv" "Armour save" 2..=6, 4;
    Inv "Inv" "Invulnerable save" 2..=6, 5;
    Fnp "FNP" "Feel No Pain" 2..=6, 5;
    Ap "AP" "AP" 1..=6, 5;
    /// The Strength and AP of a model's blows in the round that it charges, if they differ then.
    ChargeS "ChargeS" "Strength on the charge" 1..=10, 5;
    ChargeAp "ChargeAP" "AP on the charge" 1..=6, 3;
    Shots "Shots" "Shots" 1..=100, 1;
    /// A Salvo weapon's shots after a move.
    Salvo "Salvo" "Shots on the move" 1..=100, 2;
    /// How many weapons a vehicle has to lose.
    Guns "Guns" "Weapons" 0..=30, 1;
}

impl Key {
    /// The numbers that may be rolled for.
    pub const ROLLED: [Self; 3] = [Self::S, Self::A, Self::Shots];

    /// Whether it is a roll to be made, and so is written with a plus.
    pub fn is_save(self) -> bool {
        matches!(self, Self::Sv | Self::Inv | Self::Fnp)
    }

    /// Whether it is one of a vehicle's armour values.
    pub(crate) fn is_armour(self) -> bool {
        matches!(self, Self::Front | Self::Side | Self::Rear)
    }

    /// Whether a model or weapon can lack it. A lack is held as 0 and written as a dash.
    pub fn may_lack(self) -> bool {
        self.is_save() || self == Self::Ap
    }

    pub fn allows(self, value: u8) -> bool {
        self.range().contains(&value) || (value == 0 && self.may_lack())
    }
}

/// A model's or a weapon's numbers, each within its range, its kinds and its special rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    numbers: [Option<u8>; Key::ALL.len()],
    rolled: [Option<Rolled>; Key::ROLLED.len()],
    pub rules: RuleSet,
}

impl Stats {
    /// These, with a number set. One that is out of its range becomes unknown.
    pub fn with(mut self, key: Key, value: impl Into<Option<u8>>) -> Self {
        self.numbers[key as usize] = value.into().filter(|value| key.allows(*value));
        if let Some(at) = Key::ROLLED.iter().position(|rolled| *rolled == key) {
            self.rolled[at] = None;
        }
        self
    }

    /// These, with a number that is rolled for, if it is one of [`Key::ROLLED`]. It counts as known,
    /// with the least value in its range.
    pub fn with_rolled(mut self, key: Key, rolled: Rolled) -> Self {
        if let Some(at) = Key::ROLLED.iter().position(|rolled| *rolled == key) {
            (self.numbers[key as usize], self.rolled[at]) =
                (Some(*key.range().start()), Some(rolled));
        }
        self
    }

    /// These, with a number as a list gives it: fixed, rolled for, or unknown.
    pub fn with_amount(self, key: Key, amount: Option<army::Amount>) -> Self {
        let fixed = self.with(key, amount.and_then(army::Amount::fixed));
        amount.and_then(Rolled::of).map_or(fixed, |rolled| fixed.with_rolled(key, rolled))
    }

    /// These, with a number as it is in `other`.
    pub fn with_from(self, key: Key, other: &Self) -> Self {
        let fixed = self.with(key, other.known(key));
        other.rolled(key).map_or(fixed, |rolled| fixed.with_rolled(key, rolled))
    }

    pub fn rolled(&self, key: Key) -> Option<Rolled> {
        self.rolled[Key::ROLLED.iter().position(|rolled| *rolled == key)?]
    }

    /// These, and of one more kind if `wanted`.
    pub fn with_if(self, wanted: bool, kind: Ability) -> Self {
        Self { rules: self.rules.with_if(wanted, kind), ..self }
    }

    pub fn with_rules(self, more: RuleSet) -> Self {
        Self { rules: self.rules | more, ..self }
    }

    /// These, with only the rules that could matter at such a time.
    pub fn at(self, rules: &SpecialRules, bearing: Bearing) -> Self {
        let bears = |rule: &Rule| rules.bears_on(rule, bearing, Conditions::ALL);
        Self { rules: rules.keep(self.rules, bears), ..self }
    }

    /// Just these numbers, where it has them, and all its rules.
    pub fn only(&self, keys: &[Key]) -> Self {
        let bare = Self { rules: self.rules, ..Self::default() };
        keys.iter().fold(bare, |stats, &key| match key.may_lack() {
            true => stats.with(key, self.optional(key)),
            false => stats.with_from(key, self),
        })
    }

    pub fn known(&self, key: Key) -> Option<u8> {
        self.numbers[key as usize]
    }

    /// A number that the caller has made sure of. If it is unknown after all, it is 0.
    pub fn get(&self, key: Key) -> u8 {
        self.known(key).unwrap_or(0)
    }

    /// A save or an AP, if there is one.
    pub fn optional(&self, key: Key) -> Option<u8> {
        self.known(key).filter(|value| *value > 0)
    }

    pub fn has(&self, ability: Ability) -> bool {
        self.rules.has(ability)
    }

    pub fn wounds(&self) -> u8 {
        self.known(Key::W).unwrap_or(1)
    }

    /// Whether it is a blast or a template, which hits the models under it.
    pub fn covers_an_area(&self) -> bool {
        self.has(Ability::Blast) || self.has(Ability::Template)
    }

    /// Whether it is a vehicle that can't fight back, or be locked in a Combat.
    pub fn is_tank(&self) -> bool {
        self.has(Ability::Vehicle) && !self.has(Ability::Walker)
    }

    /// Whether it fires on the move as if it stood still, and may then charge.
    pub fn is_relentless(&self) -> bool {
        use Ability::{Bike, IgnoresMoving, Monstrous, Vehicle};
        [IgnoresMoving, Bike, Monstrous, Vehicle].into_iter().any(|ability| self.has(ability))
    }

    /// Its Strength without its weapon.
    pub fn own_strength(&self) -> u8 {
        self.known(Key::BaseS).unwrap_or(self.get(Key::S))
    }
}
