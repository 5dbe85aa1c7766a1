//! Who may strike whom while Champions fight.

use serde::{Deserialize, Serialize};

use crate::{attack::Side, house::Challenges};

/// The terms on which Champions are fighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    Challenge,
    Duel,
    /// This side's Champion stands alone against a Dog Pile (CH-20).
    LastStand(Side),
}

/// Some of a side's models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Champion,
    Others,
    Everyone,
}

impl Part {
    pub fn holds(self, is_champion: bool) -> bool {
        self == Self::Everyone || is_champion == (self == Self::Champion)
    }
}

impl Contest {
    /// The fights that make up a round: for each, the part of each side that is in it. No blow and
    /// no wound crosses from one to another, and a model in none looks on (CH-6, CH-15, CH-20).
    pub fn fronts(contest: Option<Self>) -> &'static [[Part; 2]] {
        use Part::{Champion, Everyone, Others};
        match contest {
            None => &[[Everyone, Everyone]],
            Some(Self::Challenge) => &[[Champion, Champion], [Others, Others]],
            Some(Self::Duel) => &[[Champion, Champion]],
            Some(Self::LastStand(Side::Attackers)) => &[[Champion, Everyone]],
            Some(Self::LastStand(Side::Defenders)) => &[[Everyone, Champion]],
        }
    }

    /// CH-7, CH-15, CH-20: a Champion's rerolls for one round, given the other models in his unit
    /// and whether the enemy has any besides its Champion.
    pub fn cheers(self, side: Side, others: u32, enemy_has_others: bool, house: &Challenges) -> u8 {
        let idle = match self {
            Self::Challenge => !enemy_has_others,
            Self::Duel => true,
            Self::LastStand(hero) => hero == side,
        };
        let onlookers = if idle { others } else { 0 };
        (onlookers / u32::from(house.onlookers_per_reroll.get())).try_into().unwrap_or(u8::MAX)
    }

    /// Whether other units may charge in (CH-15).
    pub(crate) fn is_open(self) -> bool {
        self == Self::Challenge
    }

    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Challenge => "CH-6",
            Self::Duel => "CH-15",
            Self::LastStand(_) => "CH-20",
        }
    }
}
