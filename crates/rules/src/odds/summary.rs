//! A round's endings, summed up for each side.

use dice::Distribution;
use serde::Serialize;

use super::{Counts, Ending, Fate};
use crate::attack::Side;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundOdds {
    pub first: SideOdds,
    pub second: SideOdds,
}

/// The chance of each part of a [`Fate`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideOdds {
    pub wins: f64,
    pub champion_slain: f64,
    pub demoralized: f64,
    pub inspired: f64,
    pub falls_back: f64,
    pub destroyed: f64,
    /// How far ahead it is on the tally, which is 0 if it is level or behind.
    pub lead: Counts,
}

impl SideOdds {
    pub fn of(endings: &Distribution<Ending>, side: Side) -> Self {
        let chance =
            |happens: fn(&Fate) -> bool| endings.chance(|ending| happens(&ending.fates[side]));
        let lead = |ending: &Ending| u32::try_from([ending.lead, -ending.lead][side]).unwrap_or(0);
        Self {
            wins: chance(|fate| fate.wins),
            champion_slain: chance(|fate| fate.champion_slain),
            demoralized: chance(|fate| fate.demoralized),
            inspired: chance(|fate| fate.inspired),
            falls_back: chance(|fate| fate.falls_back),
            destroyed: chance(|fate| fate.destroyed),
            lead: Counts::of(&endings.map(lead)),
        }
    }
}

impl RoundOdds {
    pub fn of(endings: &Distribution<Ending>) -> Self {
        let [first, second] = Side::BOTH.map(|side| SideOdds::of(endings, side));
        Self { first, second }
    }

    /// Those of [`Self::rows`] that hold of a round with no challenge.
    pub fn rows_of_units(&self) -> [(&'static str, [f64; 2]); 3] {
        let [wins, _, _, _, falls_back, destroyed] = self.rows();
        [wins, falls_back, destroyed]
    }

    /// Each pair of chances with its label.
    pub fn rows(&self) -> [(&'static str, [f64; 2]); 6] {
        let both = |chance: fn(&SideOdds) -> f64| [chance(&self.first), chance(&self.second)];
        [
            ("Wins the round", both(|side| side.wins)),
            ("Champion slain", both(|side| side.champion_slain)),
            ("Demoralized", both(|side| side.demoralized)),
            ("Inspired", both(|side| side.inspired)),
            ("Falls back", both(|side| side.falls_back)),
            ("Wiped out or swept", both(|side| side.destroyed)),
        ]
    }
}
