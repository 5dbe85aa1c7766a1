//! A weapon's profile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Amount, Points, Reading, WeaponClass, WeaponType,
    reading::{digits, plain},
    written::{self, Text},
};

/// A weapon, each value as its list spelt it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a weapon")]
pub struct Weapon {
    #[serde(with = "Text")]
    pub name: String,
    /// How many its carriers have between them, or the whole unit if it names none.
    #[serde(default = "written::one::<u16>")]
    pub count: u16,
    /// What each one costs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    #[serde(default, with = "Text")]
    pub range: String,
    #[serde(default, with = "Text")]
    pub strength: String,
    #[serde(default, with = "Text")]
    pub ap: String,
    /// "Heavy 2, Twin-linked".
    #[serde(default, rename = "type", with = "Text")]
    pub kind: String,
    /// 2nd edition: the modifiers at short and long range, "+1/-1", for a range such as "12/24".
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub to_hit: String,
    /// 2nd edition: the Wounds that it takes, "D6". Left out, 1.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub damage: String,
    /// 2nd edition: "-2", or "no save".
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub save_modifier: String,
    /// 2nd edition: "D6+D4+5". Left out, its Strength, a D6 and any Damage dice.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub penetration: String,
    /// 2nd edition: "Move or fire, Sustained fire 2".
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub special: String,
    /// The name of the models that carry it. Left out, it is dealt out.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub carried_by: String,
    /// The weapon that this is one profile of, as "Frag" is of "Missile launcher". Every profile of
    /// that weapon names it, and has its count and its carriers.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub profile_of: String,
}

impl Weapon {
    /// Whether the two are profiles of one weapon in the same hands, so that only one is used at a
    /// time.
    pub fn shares_weapon_with(&self, other: &Self) -> bool {
        !self.profile_of.is_empty()
            && (&self.profile_of, &self.carried_by) == (&other.profile_of, &other.carried_by)
    }

    /// Whether the list gives any value for it, beyond a range of "Melee". One with none is asked
    /// about.
    pub fn has_profile(&self) -> bool {
        let is_melee = Range::read(&self.range) == Reading::Value(Range::Melee);
        let values =
            [if is_melee { "" } else { &self.range }, &self.strength, &self.ap, &self.kind];
        self.is_second_edition() || values.iter().any(|text| !text.trim().is_empty())
    }

    /// How far it reaches. A melee weapon needs no range written.
    pub fn range(&self) -> Reading<Range> {
        let class = WeaponType::parse(&self.kind).map(|kind| kind.class);
        match (Range::read(&self.range), class) {
            (Reading::None, Some(WeaponClass::Melee)) => Reading::Value(Range::Melee),
            (_, Some(WeaponClass::Melee))
                if self.range.trim().is_empty() || defers_to_rules(&self.range) =>
            {
                Reading::Value(Range::Melee)
            }
            (range, _) => range,
        }
    }

    pub fn strength(&self) -> Reading<Strength> {
        Strength::read(&self.strength)
    }

    /// Its armour piercing value. One left out is none.
    pub fn ap(&self) -> Reading<Amount> {
        if self.ap.trim().is_empty() { Reading::None } else { read_ap(&self.ap) }
    }

    /// Its class, shots and rules. One with several classes to choose from is unclear.
    ///
    /// A weapon whose range is "Melee" needs no class written.
    pub fn kind(&self) -> Reading<WeaponType> {
        if Range::read(&self.range) == Reading::Value(Range::Melee)
            && !WeaponType::names_a_class(&self.kind)
        {
            return Reading::Value(WeaponType::melee(&self.kind));
        }
        Reading::of(&self.kind, |_| WeaponType::parse(&self.kind))
    }
}

pub(crate) fn read_ap(text: &str) -> Reading<Amount> {
    Reading::of(text, |text| Amount::parse(text.strip_prefix("ap").unwrap_or(text)))
}

/// How far a weapon reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Melee,
    /// From `min` to `max` inches. `min` is 0 for most weapons.
    Inches {
        min: u16,
        max: u16,
    },
    /// A number of inches that is rolled for.
    Rolled(Amount),
    /// Anywhere from `min` inches away.
    Unlimited {
        min: u16,
    },
    Template,
    Hellstorm,
    /// Dropped along a flyer's path.
    Bomb,
}

impl Range {
    pub(crate) fn read(text: &str) -> Reading<Self> {
        Reading::of(text, |text| match text {
            "melee" | "combat" | "cc" | "cconly" => Some(Self::Melee),
            "template" | "temp" | "flame" | "flametemplate" => Some(Self::Template),
            "hellstorm" | "hellstormtemplate" => Some(Self::Hellstorm),
            "bomb" => Some(Self::Bomb),
            _ => Self::distance(text),
        })
    }

    fn distance(text: &str) -> Option<Self> {
        let text = ["upto", "<", "guess", "g"]
            .into_iter()
            .find_map(|word| text.strip_prefix(word))
            .unwrap_or(text);
        let text = text.strip_suffix('g').unwrap_or(text);
        let inches =
            |text| str::trim_end_matches(text, ['"', '”', '“', '″']).trim_end_matches("''");
        let (min, max) = match text.split_once('-') {
            Some((min, max)) => (digits(inches(min))?, inches(max)),
            None => (0, inches(text)),
        };
        match (max, digits(max)) {
            ("unlimited" | "infinite" | "∞", _) => Some(Self::Unlimited { min }),
            (_, Some(max)) => (min <= max).then_some(Self::Inches { min, max }),
            _ => Amount::parse(max).filter(|_| min == 0 && max.contains('d')).map(Self::Rolled),
        }
    }
}

/// How hard a weapon hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Fixed(u8),
    Rolled(Amount),
    /// The wielder's own.
    User,
    /// The wielder's, with this added.
    Plus(i8),
    /// The wielder's, multiplied.
    Times(u8),
    /// Strength D, which has a table of its own.
    Destroyer,
}

impl Strength {
    /// The Strength in the hands of a model with Strength `user`, if no roll or table decides it.
    /// It is not capped: that is each edition's business.
    pub fn wielded_by(self, user: u8) -> Option<u8> {
        match self {
            Self::Fixed(strength) => Some(strength),
            Self::User => Some(user),
            Self::Plus(more) => Some(user.saturating_add_signed(more)),
            Self::Times(factor) => Some(user.saturating_mul(factor)),
            Self::Rolled(_) | Self::Destroyer => None,
        }
    }

    pub(crate) fn read(text: &str) -> Reading<Self> {
        Reading::of(text, |text| {
            let user = ["asuser", "asmodel", "user", "s"]
                .into_iter()
                .find_map(|word| text.strip_prefix(word));
            let change = user.unwrap_or(text);
            match change.chars().next() {
                None => user.map(|_| Self::User),
                Some('+' | '-') => change.parse().ok().map(Self::Plus),
                Some('x') => digits(&change[1..]).map(Self::Times),
                _ if matches!(text, "d" | "destroyer") => Some(Self::Destroyer),
                _ if change.ends_with('x') => digits(change.trim_end_matches('x')).map(Self::Times),
                _ => Amount::parse(change)
                    .map(|amount| amount.fixed().map_or(Self::Rolled(amount), Self::Fixed)),
            }
        })
    }
}

/// Whether a weapon's value points to its special rules, as "X", "*" and "Special" do.
pub(crate) fn defers_to_rules(text: &str) -> bool {
    let word = plain(text);
    (word.is_empty() && text.contains('*'))
        || word == "x"
        || ["special", "see", "poison", "woundson"].iter().any(|start| word.starts_with(start))
}
