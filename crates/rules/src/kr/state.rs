//! The states that a unit can be in, and when they end.

use effects::{Cost, Lasts, Status};
use serde::{Deserialize, Serialize};

use super::UnitId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(rename_all = "snake_case")]
#[strum_discriminants(name(Kind), vis(pub(super)))]
pub enum State {
    InReserve,
    Hidden,
    /// Hidden, but open to blasts and templates.
    Detected,
    Overwatch,
    Pinned,
    Broken,
    /// A Steadfast unit that has failed one Break test.
    Shaken,
    Dispersed,
    Immobilised,
    /// It has its other quality just now.
    OtherQuality,
    CountsAsMoved,
    CantRun,
    CantFire,
    Ducking,
    TakingCover,
    Rallied,
    Landed,
    /// It has infiltrated, or come on from its table edge.
    CantCharge,
    Dazed,
    Blessed,
    /// It failed a fear test, and fights at half WS.
    Unnerved,
    BreakingOff,
    SuppressedBy(UnitId),
    CantTarget(UnitId),
    /// It has the Order to hide, and has yet to reach cover.
    SeekingCover,
    /// It has ended its move at a marker that it means to destroy.
    Sabotaging,
    // The rest only record what it has done.
    Settled,
    Moved,
    Ran,
    HasShot,
    /// A character has joined it this turn.
    Regrouped,
    /// It has broken in hand-to-hand, and has a last round to fight before it flees.
    Routing,
    TriedOrder,
    Reacted,
    TestedNerve,
    TestedFear,
    TestedTerror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    EndOfPhase,
    /// The end of the present player's turn.
    EndOfTurn,
    EndOfGameTurn,
    /// The start of its owner's next turn.
    OwnTurn,
    /// The end of its owner's next turn.
    NextTurn,
    Cleared,
}

impl From<Cost> for State {
    fn from(cost: Cost) -> Self {
        match cost {
            Cost::CantRun => Self::CantRun,
            Cost::CantFire => Self::CantFire,
            Cost::CountsAsMoved => Self::CountsAsMoved,
            Cost::Pinned => Self::Pinned,
        }
    }
}

impl From<Lasts> for Until {
    fn from(lasts: Lasts) -> Self {
        match lasts {
            Lasts::GameTurn => Self::EndOfGameTurn,
            Lasts::UntilOwnTurn => Self::OwnTurn,
        }
    }
}

impl State {
    /// A bit for each kind of state.
    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << Kind::from(self) as u8
    }

    /// A unit is fearless only for as long as its Reaction lasts, so that is no state.
    pub(super) fn of(status: Status) -> Option<Self> {
        Some(match status {
            Status::Ducking => Self::Ducking,
            Status::TakingCover => Self::TakingCover,
            Status::Dispersed => Self::Dispersed,
            Status::Overwatch => Self::Overwatch,

            Status::Fearless => return None,
        })
    }

    /// What players call it and the rule behind it, unless it is only a record.
    pub(super) fn wording(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::InReserve => ("in reserve", "KR-11"),
            Self::Hidden => ("hidden", "KR-27"),
            Self::Detected => ("detected", "KR-59"),
            Self::Overwatch => ("on Overwatch", "KR-33"),
            Self::Pinned => ("Pinned", "KR-18"),
            Self::Broken => ("Broken", "2E-6"),
            Self::Shaken => ("shaken", "2E-6"),
            Self::Dispersed => ("Dispersed", "KR-18"),
            Self::Immobilised => ("immobilised", "2E-7"),
            Self::OtherQuality => ("of its other quality", "KR-21"),
            Self::CountsAsMoved => ("counted as moved", "KR-36"),
            Self::CantRun => ("unable to run", "KR-29"),
            Self::CantFire => ("unable to fire", "KR-35"),
            Self::Ducking => ("ducking", "KR-26"),
            Self::TakingCover => ("taking cover", "KR-34"),
            Self::Rallied => ("one grade lower", "KR-22"),
            Self::Landed => ("without Orders or Reactions", "KR-11"),
            Self::CantCharge => ("unable to charge", "KR-11"),
            Self::Dazed => ("unable to act", "KR-10"),
            Self::Blessed => ("under a 4+ invulnerable save", "KR-10"),
            Self::Unnerved => ("at half WS", "2E-6"),
            Self::BreakingOff => ("breaking off at WS0", "2E-5"),
            Self::SuppressedBy(_) => ("suppressed", "KR-31"),
            Self::CantTarget(_) => ("unable to target the unit that got down", "KR-29"),
            Self::SeekingCover => ("making for cover", "KR-27"),
            Self::Sabotaging => ("at work on a marker", "RE-10"),
            _ => return None,
        })
    }

    /// Whether a unit passes it on to the characters who have joined it.
    pub(super) fn is_shared(self) -> bool {
        !matches!(self, Self::OtherQuality | Self::Blessed)
    }

    /// Whether, when it is for the next turn, it does nothing until then.
    pub(super) fn waits(self) -> bool {
        matches!(self, Self::CountsAsMoved | Self::CantRun | Self::CantFire | Self::Rallied)
    }

    /// A state and its end, as in "Pinned until the end of its next turn".
    pub(super) fn describe(self, until: Until) -> Option<String> {
        let end = match (until, self) {
            (Until::NextTurn, _) if self.waits() => " in its next turn",
            (Until::NextTurn, _) => " until the end of its next turn",
            (Until::EndOfPhase, _) => " for this phase",
            (Until::EndOfTurn, _) => " for this turn",
            (Until::EndOfGameTurn, _) => " for this game turn",
            (Until::OwnTurn, _) => " until its next turn",
            (Until::Cleared, Self::Broken | Self::Shaken) => " until it rallies",
            (Until::Cleared, Self::Hidden) => " until it is spotted or gives itself away",
            (Until::Cleared, _) => "",
        };
        Some(format!("{}{end}", self.wording()?.0))
    }
}
