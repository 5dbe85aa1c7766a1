//! What results are worth, and how ties are broken.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Outcome;

/// What goes with the standings, wherever they are shown.
pub const SCORING_DISCLAIMER: &str =
    "Master Roster gives no rules for pairing or scoring, so these are Sandtable's own.";

/// A loss is worth nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    pub win: u8,
    pub draw: u8,
    pub bye: u8,
    /// The other one comes second.
    pub first_tie_break: TieBreak,
}

effects::choices! {
    #[derive(JsonSchema)]
    pub enum TieBreak {
        Strength = "strength", "Opponents' strength",
            "The points that your opponents earn in a round, on average, before penalties. \
             Your own bye is left out.";
        Vp = "vp", "VP difference", "The VP that you scored, less those scored against you.";
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self { win: 3, draw: 1, bye: 3, first_tie_break: TieBreak::Strength }
    }
}

impl Scoring {
    pub(crate) fn points(self, outcome: Outcome) -> u8 {
        match outcome {
            Outcome::Win => self.win,
            Outcome::Draw => self.draw,
            Outcome::Loss => 0,
        }
    }

    pub fn tie_breaks(self) -> [TieBreak; 2] {
        match self.first_tie_break {
            TieBreak::Strength => [TieBreak::Strength, TieBreak::Vp],
            TieBreak::Vp => [TieBreak::Vp, TieBreak::Strength],
        }
    }

    pub fn problem(self) -> Option<&'static str> {
        (self.win <= self.draw).then_some("A win must be worth more than a draw.")
    }

    /// What ranks players, in order: each measure's name, and what it is.
    pub fn explained(self) -> [(&'static str, String); 3] {
        let Self { win, draw, bye, .. } = self;
        let points = format!(
            "{win} for a win, {bye} for a bye, {draw} for a draw and 0 for a loss, less any penalty."
        );
        let [first, second] = self.tie_breaks().map(|by| (by.name(), by.text().to_owned()));
        [("Points", points), first, second]
    }
}

impl std::str::FromStr for TieBreak {
    type Err = &'static str;

    fn from_str(key: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|by| by.key() == key).ok_or("use strength or vp")
    }
}
