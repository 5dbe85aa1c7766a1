//! Who may strike whom while Champions fight.

use serde::{Deserialize, Serialize};

use super::{Nerve, Side};
use crate::house::Challenges;

/// Whose rules for challenges are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Brink,
    /// 6th edition's own (6E-6).
    Rulebook,
}

impl Method {
    /// The terms of a challenge that has been accepted.
    pub fn contest(self) -> Contest {
        match self {
            Self::Brink => Contest::Challenge,
            Self::Rulebook => Contest::Rulebook,
        }
    }
}

impl std::str::FromStr for Method {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "brink" => Ok(Self::Brink),
            "rulebook" => Ok(Self::Rulebook),
            _ => Err("The method is brink or rulebook."),
        }
    }
}

/// The terms on which Champions are fighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// A challenge by 6th edition's own rules, whose wounds count as any others do.
    Rulebook,
    /// A challenge by the Brink Method.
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
            Some(Self::Rulebook | Self::Challenge) => &[[Champion, Champion], [Others, Others]],
            Some(Self::Duel) => &[[Champion, Champion]],
            Some(Self::LastStand(Side::Attackers)) => &[[Champion, Everyone]],
            Some(Self::LastStand(Side::Defenders)) => &[[Everyone, Champion]],
        }
    }

    /// CH-7, CH-15, CH-20: a Champion's rerolls for one round, given the other models in his unit
    /// and whether the enemy has any besides its Champion.
    pub fn boss_rerolls(
        self,
        side: Side,
        others: u32,
        enemy_has_others: bool,
        house: &Challenges,
    ) -> u8 {
        let idle = match self {
            Self::Rulebook | Self::Challenge => !enemy_has_others,
            Self::Duel => true,
            Self::LastStand(hero) => hero == side,
        };
        let onlookers = if idle { others } else { 0 };
        (onlookers / u32::from(house.onlookers_per_reroll.get())).try_into().unwrap_or(u8::MAX)
    }

    /// CH-20: while a hero stands alone the checks are his, and his inspiration serves for them.
    pub fn nerve(contest: Option<Self>, side: Side, nerve: Nerve) -> Nerve {
        if contest == Some(Self::LastStand(side)) { nerve.behind_a_hero() } else { nerve }
    }

    /// Whether other units may charge in (CH-15).
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Rulebook | Self::Challenge)
    }

    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Rulebook => "6E-6",
            Self::Challenge => "CH-6",
            Self::Duel => "CH-15",
            Self::LastStand(_) => "CH-20",
        }
    }
}
