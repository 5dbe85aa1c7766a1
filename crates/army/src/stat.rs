//! The columns of a stat line.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A characteristic, in the order that stat lines print them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Stat {
    M,
    WS,
    BS,
    S,
    T,
    W,
    Front,
    Side,
    Rear,
    I,
    A,
    HP,
    Ld,
    Sv,
    Inv,
}

impl Stat {
    /// Every characteristic, in printing order.
    pub const ALL: [Self; 15] = [
        Self::M,
        Self::WS,
        Self::BS,
        Self::S,
        Self::T,
        Self::W,
        Self::Front,
        Self::Side,
        Self::Rear,
        Self::I,
        Self::A,
        Self::HP,
        Self::Ld,
        Self::Sv,
        Self::Inv,
    ];

    /// The characteristic with this label, in any letter case. "Save" also names `Sv`.
    pub fn named(name: &str) -> Option<Self> {
        Self::spellings().find(|(label, _)| label.eq_ignore_ascii_case(name)).map(|(_, stat)| stat)
    }

    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().map(|stat| (stat.label(), stat)).chain([("Save", Self::Sv)])
    }

    /// The heading of its column.
    pub fn label(self) -> &'static str {
        match self {
            Self::M => "M",
            Self::WS => "WS",
            Self::BS => "BS",
            Self::S => "S",
            Self::T => "T",
            Self::W => "W",
            Self::Front => "Front",
            Self::Side => "Side",
            Self::Rear => "Rear",
            Self::I => "I",
            Self::A => "A",
            Self::HP => "HP",
            Self::Ld => "Ld",
            Self::Sv => "Sv",
            Self::Inv => "Inv",
        }
    }

    /// What a sentence calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::M => "Movement",
            Self::WS => "Weapon Skill",
            Self::BS => "Ballistic Skill",
            Self::S => "Strength",
            Self::T => "Toughness",
            Self::W => "Wounds",
            Self::Front => "front armour",
            Self::Side => "side armour",
            Self::Rear => "rear armour",
            Self::I => "Initiative",
            Self::A => "Attacks",
            Self::HP => "Hull Points",
            Self::Ld => "Leadership",
            Self::Sv => "save",
            Self::Inv => "invulnerable save",
        }
    }
}
