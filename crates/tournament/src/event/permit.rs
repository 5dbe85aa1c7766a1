//! Who may do what.

use engine::Refusal;

use super::{Event, Fact, ListPolicy};
use crate::{Place, PlayerId, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Organiser,
    Player(PlayerId),
    Visitor,
}

/// Why a fact was not added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denied {
    /// It is not this person's to add.
    #[error("{0}")]
    Forbidden(&'static str),
    /// It is not valid, whoever asks.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

pub(super) const ORGANISER_ONLY: &str = "Only the organiser may do that.";

impl Role {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Organiser | Self::Visitor => None,
        }
    }

    /// The source that is recorded for a result from this person.
    pub(super) fn source(self) -> Result<Source, Denied> {
        match self {
            Self::Organiser => Ok(Source::Organiser),
            Self::Player(player) => Ok(Source::Player(player)),
            Self::Visitor => Err(Denied::Forbidden(NOT_AT_TABLE)),
        }
    }
}

pub(super) const NOT_A_PARTY: &str = "Only its players may dispute a table's result.";
const NOT_AT_TABLE: &str = "Only its players and the organiser may give a table's result.";

impl Event {
    /// Lists what anyone but the organiser may do, and forbids the rest.
    pub(super) fn permit(&self, role: Role, fact: &Fact) -> Result<(), Denied> {
        let bar = match (role, fact) {
            (Role::Organiser, _) => None,
            (Role::Visitor, Fact::Entered { .. }) => self.why_not_enter(),
            (Role::Player(me), Fact::Listed { player, .. }) if me == *player => {
                self.why_not_hand_in(me)
            }
            (Role::Player(me), Fact::Dropped(player)) if me == *player => None,
            (Role::Player(me), Fact::Scored { place, by, .. }) if *by == Source::Player(me) => {
                self.why_not_score(me, *place)
            }
            (Role::Player(me), Fact::Disputed { place, by }) if *by == me => {
                let is_party = self.ledger.table(*place).is_some_and(|it| it.players.contains(&me));
                (!is_party).then_some(NOT_A_PARTY)
            }
            _ => Some(ORGANISER_ONLY),
        };
        bar.map_or(Ok(()), |reason| Err(Denied::Forbidden(reason)))
    }

    pub(super) fn why_not_enter(&self) -> Option<&'static str> {
        let open = self.settings.entries_open && self.has_rounds_left();
        (!open).then_some("Entries are closed. Ask the organiser.")
    }

    /// A player who came without a list may hand one in at any time, once.
    pub(super) fn why_not_hand_in(&self, player: PlayerId) -> Option<&'static str> {
        if self.roster(player).is_none() || !self.ledger.has_played(player) {
            return None;
        }
        let latest = self.ledger.rounds.last().and_then(|round| round.table_of(player));
        match self.settings.lists {
            ListPolicy::Locked => Some("Lists are locked now that play has started."),
            ListPolicy::OpenBetweenRounds => latest
                .is_some_and(|(_, table, _)| table.report.is_none())
                .then_some("Your list is locked until this round's game has a result."),
        }
    }

    /// A player may give a result that is missing, and mend their own until the next round.
    pub(super) fn why_not_score(&self, player: PlayerId, place: Place) -> Option<&'static str> {
        let Some(table) = self.ledger.table(place).filter(|it| it.players.contains(&player)) else {
            return Some(NOT_AT_TABLE);
        };
        let is_latest = place.round == self.ledger.rounds.len();
        let open =
            table.report.is_none_or(|report| is_latest && report.by == Source::Player(player));
        (!open)
            .then_some("This table has its result. If that is wrong, dispute it, and the organiser can correct it.")
    }
}
