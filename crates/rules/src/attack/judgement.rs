//! Who wins a round, and who checks on what (CH-8 to CH-13, CH-16, CH-17, CH-20).

use serde::{Deserialize, Serialize};

use super::{Check, Contest, Side};
use crate::house::{BothSlain, Challenges};

/// What one side lost in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Losses {
    /// Wounds actually lost by its Champion, and by the others.
    pub champion: u32,
    pub others: u32,
    pub champion_slain: bool,
    pub wiped_out: bool,
}

/// The result of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Judgement {
    /// What each side scored.
    pub tally: [u32; 2],
    pub winner: Option<Side>,
    pub lots: [Lot; 2],
}

/// What a round brings one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lot {
    Stands,
    /// Every unit checks at this margin (CH-9).
    Beaten(u32),
    /// Its Champion slew the other, so his unit is Inspired (CH-12).
    Triumphant,
    /// Its Champion is slain, though it leads on the tally (CH-10).
    BereftAhead {
        /// Whether his unit is Demoralized once it has checked (CH-11).
        demoralized: bool,
    },
    /// Its Champion is slain, and it trails by this much, which may be nothing (CH-10).
    BereftBehind(u32),
    /// Its Champion won a Duel (CH-17).
    TrueChampion,
    /// Its Champion's unit falls back, with no check and no sweep (CH-16, CH-20).
    Routed,
}

impl Lot {
    /// The check for the Champion's unit, or for another on his side (CH-10, CH-12).
    pub fn check(self, champions_unit: bool) -> Option<Check> {
        match self {
            Self::BereftBehind(_) if champions_unit => Some(Check::Half),
            Self::Beaten(margin) | Self::BereftBehind(margin) => Some(Check::Less(margin)),
            Self::BereftAhead { .. } => Some(Check::Unmodified),
            Self::Stands | Self::Triumphant | Self::TrueChampion | Self::Routed => None,
        }
    }

    /// Whether the Champion's unit ends the round Demoralized, if it can be.
    pub fn demoralizes(self) -> bool {
        matches!(self, Self::BereftBehind(_) | Self::BereftAhead { demoralized: true })
    }
}

impl Judgement {
    /// Judges a round. With no contest, it is an ordinary combat.
    pub fn of(contest: Option<Contest>, losses: [Losses; 2], house: &Challenges) -> Self {
        let tally = Side::BOTH.map(|side| {
            let (own, enemy) = (losses[side], losses[side.other()]);
            let lead = enemy.champion.saturating_sub(own.champion);
            match contest {
                Some(Contest::Challenge) => {
                    enemy.others + lead * u32::from(house.champion_multiplier.get())
                }
                Some(Contest::Duel) => 0,
                Some(Contest::Rulebook | Contest::LastStand(_)) | None => {
                    enemy.others + enemy.champion
                }
            }
        });
        let both_slain = losses.iter().all(|losses| losses.champion_slain);
        let cancelled = both_slain && house.both_slain == BothSlain::Cancel;
        let lots =
            Side::BOTH.map(|side| {
                let (own, enemy) = (losses[side], losses[side.other()]);
                let behind = tally[side.other()].checked_sub(tally[side]);
                match contest {
                    Some(Contest::Challenge) if own.champion_slain && !cancelled => behind.map_or(
                        Lot::BereftAhead { demoralized: house.tally_winner_demoralized },
                        Lot::BereftBehind,
                    ),
                    Some(Contest::Challenge) if enemy.champion_slain && !both_slain => {
                        Lot::Triumphant
                    }
                    Some(Contest::Duel) if own.champion_slain => Lot::Routed,
                    Some(Contest::Duel) if enemy.champion_slain => Lot::TrueChampion,
                    Some(Contest::LastStand(hero)) if losses[hero].champion_slain => {
                        if hero == side { Lot::Routed } else { Lot::Stands }
                    }
                    _ if enemy.wiped_out => Lot::Stands,
                    _ => behind.filter(|margin| *margin > 0).map_or(Lot::Stands, Lot::Beaten),
                }
            });
        let lost = |side: Side| {
            losses[side].wiped_out || lots[side] == Lot::Routed || lots[side].check(true).is_some()
        };
        let winner = Side::BOTH.into_iter().find(|side| !lost(*side) && lost(side.other()));
        Self { tally, winner, lots }
    }
}
