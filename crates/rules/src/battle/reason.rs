//! Why points were scored and why a game ended, as they are stored and in words.

use derive_more::Display;
use dice::Seat;
use effects::Aim;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Battle, Fate, score::Vp};
use crate::{house::fourth::Mission, words};

/// Any text in it is a name, unless it says otherwise.
#[derive(Clone, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// What a player typed, or the sentence that format 1 stored.
    Written(String),
    #[display("The mission")]
    OwnMission,
    #[display("Agreed by the players")]
    Agreed,
    #[display("Scored at the end")]
    AtTheEnd,
    /// With how many of its parts were done.
    #[display("{}", _0.name_with(*_1))]
    Objective(Aim, u8),
    #[display("Slay the Warlord")]
    SlayTheWarlord,
    #[display("First Blood")]
    FirstBlood,
    Linebreaker,
    #[display("Objective {_0}")]
    Marker(u8),
    #[display("{}: {}", _0.name(), _0.text())]
    Mission(Mission),
    #[display("{}: {}, and hidden units' losses", _0.name(), _0.text())]
    MissionAndHiddenLosses(Mission),
    Casualties,
    #[display("Units destroyed")]
    UnitsDestroyed,
    #[display("{_0} {}", _1.key())]
    Loss(String, Fate),
    #[display("{_0} {}, at a cost that is not yet known", _1.key())]
    UnpricedLoss(String, Fate),
    #[display("{_0} {}, to be counted at the end", _1.key())]
    HiddenLoss(String, Fate),
    #[display("{_0} at half strength, Broken or disabled")]
    Mauled(String),
    #[display("A True Champion: {_0} won a Duel")]
    Duel(String),
    #[display("A True Champion: {_0} stood alone and won")]
    LastStand(String),
    #[display("Legendary Fighter: slew {_0}")]
    Slew(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grounds {
    Score {
        /// The best two.
        scores: Vec<Vp>,
        /// The lead that would have won, if a smaller one was a draw.
        lead_needed: Option<Vp>,
        /// Whether only one side was left.
        alone: bool,
    },
    Conceded(Vec<Seat>),
    WipedOut(Vec<Seat>),
    AllWipedOut,
    /// A game that is one Combat has been fought out, or has been stopped.
    CombatEnded,
    CombatStopped,
    /// The sentence that format 1 stored.
    Written(String),
}

impl Reason {
    /// Whether it is what a mission asks for, as against a secondary objective or a casualty.
    pub fn is_for_the_mission(&self) -> bool {
        matches!(
            self,
            Self::Objective(..)
                | Self::Marker(_)
                | Self::Mission(_)
                | Self::MissionAndHiddenLosses(_)
                | Self::UnitsDestroyed
        )
    }
}

impl Grounds {
    pub(super) fn words(self, battle: &Battle, winners: &[Seat], draw: bool) -> String {
        let list = |seats: &[Seat]| words::list(seats.iter().map(|seat| battle.name(*seat)));
        let names = list(winners);
        let why = match self {
            Self::Score { scores, lead_needed, alone } => {
                let but = lead_needed.map(|lead| format!(": a lead under {lead} is not enough"));
                let but = but.or(alone.then(|| ", as nobody else is left".into()));
                format!("{} VP{}", scores.iter().join(" to "), but.unwrap_or_default())
            }
            Self::Conceded(seats) => format!("as {} conceded", list(&seats)),
            Self::WipedOut(seats) => format!("as {} has no models on the table", list(&seats)),
            Self::AllWipedOut => "as nobody has any models on the table".into(),
            Self::CombatEnded if draw => return "Nobody holds the field.".into(),
            Self::CombatEnded => return format!("{names} holds the field."),
            Self::CombatStopped => return "The Combat is left undecided.".into(),
            Self::Written(text) => return text,
        };
        match (draw, winners.len()) {
            (_, 1) => format!("{names} wins, {why}."),
            (false, _) => format!("{names} win, {why}."),
            (true, all) if all == battle.terms.players.len() => format!("A draw, {why}."),
            (true, _) => format!("{names} share the win, {why}."),
        }
    }
}
