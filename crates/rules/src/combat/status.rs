//! What holds of a unit for a time, and what it has done in this turn.

use super::GroupId;
use effects::{Duration, RuleId};
use serde::{Deserialize, Serialize};

use super::{Event, Fact, Gun, TurnPhase, Umpire, UnitId, unit::Footing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// In 6th edition, gone to ground.
    Pinned,
    /// Of a squadron, only the vehicle that is next in line is shaken or stunned.
    Shaken,
    Stunned,
    Regrouped,
    Fired {
        target: UnitId,
        /// A weapon that it fired and can't charge after.
        bars_charge: Option<Gun>,
    },
    /// It has taken the test that it owed in this phase.
    Tested(TurnPhase),
    /// It has shot, and may still fire one weapon at another target.
    MaySplit,
    /// It has left a transport that it can't charge from.
    Disembarked,
    /// A searchlight shows it up at night.
    Lit,
    /// An attack has put a rule on it, or on one of its models.
    Afflicted {
        rule: RuleId,
        group: Option<GroupId>,
        lasts: Duration,
    },
}

impl Status {
    pub(super) fn lasts(self) -> Duration {
        match self {
            Self::Pinned | Self::Shaken | Self::Stunned => Duration::OwnNextTurn,
            Self::Lit => Duration::NextTurn,
            Self::Afflicted { lasts, .. } => lasts,
            Self::Regrouped
            | Self::Fired { .. }
            | Self::Tested(_)
            | Self::MaySplit
            | Self::Disembarked => Duration::Round,
        }
    }

    /// Whether it outlasts the turn in which it begins.
    pub(super) fn is_lasting(self) -> bool {
        self.lasts() != Duration::Round
    }
}

impl<'a> Umpire<'a> {
    /// The statuses in force for a unit and the characters who have joined it.
    pub(super) fn statuses(self, unit: UnitId) -> impl Iterator<Item = Status> + use<'a> {
        let (state, turn) = (self.state, self.turn());
        let all = state.party(unit).flat_map(move |id| state.unit(id).condition.statuses.iter());
        all.filter(move |(status, since)| *since == turn || status.is_lasting())
            .map(|(status, _)| *status)
    }

    pub(super) fn is(self, unit: UnitId, status: Status) -> bool {
        self.statuses(unit).any(|held| held == status)
    }

    pub(super) fn has_shot(self, unit: UnitId) -> bool {
        self.statuses(unit).any(|status| matches!(status, Status::Fired { .. }))
    }

    pub(super) fn is_falling_back(self, unit: UnitId) -> bool {
        matches!(self.state.unit(unit).condition.footing, Footing::FallingBack(_))
    }

    /// Whether a vehicle's crew is shaken or stunned.
    pub(super) fn is_shaken(self, unit: UnitId) -> bool {
        self.is(unit, Status::Shaken) || self.is(unit, Status::Stunned)
    }

    /// Whether a vehicle is stunned or immobilised, and has no other in its squadron that is not.
    pub(super) fn is_halted(self, unit: UnitId) -> bool {
        let immobilised = self.state.unit(unit).condition.crippled.immobilised;
        self.state.models(unit) == 1 && (immobilised || self.is(unit, Status::Stunned))
    }

    pub(super) fn impose(self, unit: UnitId, status: Status) -> crate::Fact {
        Fact::StatusBegan { unit, status, turn: self.turn() }.into()
    }

    /// The facts of a status ending, for whoever in a unit has it.
    pub(super) fn lift(self, unit: UnitId, status: Status) -> Vec<crate::Fact> {
        let has = |id: &UnitId| self.state.unit(*id).condition.statuses.has(status);
        self.state.party(unit).filter(has).map(|id| Fact::StatusEnded(id, status).into()).collect()
    }

    /// The facts of a unit's being pinned. In 4th edition it then takes no check for casualties.
    pub(super) fn pin(self, unit: UnitId) -> Vec<crate::Fact> {
        let spared =
            self.charts.is_fourth() && self.state.unit(unit).condition.footing == Footing::Wavering;
        [self.impose(unit, Status::Pinned), Event::Pinned(unit).into()]
            .into_iter()
            .chain(spared.then(|| Fact::Footing(unit, Footing::Steady).into()))
            .collect()
    }

    /// A status as a unit's card gives it, unless players have no use for it there.
    pub(super) fn describe_status(status: Status) -> Option<&'static str> {
        match status {
            Status::Pinned => Some("Pinned"),
            Status::Shaken => Some("Shaken"),
            Status::Stunned => Some("Stunned"),
            Status::Regrouped => Some("Has regrouped"),
            Status::Fired { .. } => Some("Has shot"),
            Status::Lit => Some("Lit up"),
            Status::Disembarked => Some("Has got out"),
            Status::Tested(_) | Status::MaySplit | Status::Afflicted { .. } => None,
        }
    }
}
