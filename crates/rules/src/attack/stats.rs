//! The numbers of a model or a weapon, as far as they are known.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Abilities, Ability};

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
    T "T" "Toughness" 1..=10, 4;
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
    Shots "Shots" "Shots" 1..=100, 1;
    /// A Salvo weapon's shots after a move.
    Salvo "Salvo" "Shots on the move" 1..=100, 2;
    /// How many weapons a vehicle has to lose.
    Guns "Guns" "Weapons" 0..=30, 1;
}

impl Key {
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

/// A model's or a weapon's numbers, each within its range, and its abilities. It is stored as a
/// stat line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Stats {
    numbers: [Option<u8>; Key::ALL.len()],
    pub abilities: Abilities,
}

impl Stats {
    /// These, with a number set. One that is out of its range becomes unknown.
    pub fn with(mut self, key: Key, value: impl Into<Option<u8>>) -> Self {
        self.numbers[key as usize] = value.into().filter(|value| key.allows(*value));
        self
    }

    pub fn with_if(self, wanted: bool, ability: Ability) -> Self {
        Self { abilities: self.abilities.with_if(wanted, ability), ..self }
    }

    /// Just these numbers, where it has them, and these abilities.
    pub fn only(&self, keys: &[Key], abilities: &[Ability]) -> Self {
        let bare = Self { abilities: self.abilities.among(abilities), ..Self::default() };
        keys.iter().fold(bare, |stats, &key| {
            stats.with(key, if key.may_lack() { self.optional(key) } else { self.known(key) })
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
        self.abilities.has(ability)
    }

    pub fn wounds(&self) -> u8 {
        self.known(Key::W).unwrap_or(1)
    }

    /// Whether it is a vehicle that can't fight back, or be locked in a Combat.
    pub fn is_hulk(&self) -> bool {
        self.has(Ability::Vehicle) && !self.has(Ability::Walker)
    }

    /// Its Weapon Skill as things stand (CH-1).
    pub fn weapon_skill(&self) -> u8 {
        let skill = self.get(Key::Ws);
        if self.has(Ability::Demoralized) { skill.min(1) } else { skill }
    }
}
