//! What one person may see of an event. It is built by listing that, never by hiding the rest.

use army::Roster;
use engine::Refusal;
use rules::Terms;

use super::{Brief, Clock, Denied, Draft, Event, Fact, Role, Settings};
use crate::{Ledger, Place, Player, PlayerId, Round};

#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub role: Role,
    pub settings: &'a Settings,
    /// Those of each game, but for the players and the mission.
    pub terms: &'a Terms,
    pub ledger: &'a Ledger,
    /// The latest round's, until its last result is in.
    pub clock: Option<Clock>,
    pub draft: Option<&'a Draft>,
    /// The number of a round that was taken back, until it is published again.
    pub taken_back: Option<usize>,
    /// Rises with each change that this person may know of, and with no other.
    pub revision: usize,
    event: &'a Event,
}

/// What a player or the organiser knows of that player's entry.
#[derive(Clone, Copy, Debug)]
pub struct EntryView<'a> {
    pub has_roster: bool,
    /// For its owner, and for the organiser once they have opened it.
    pub roster: Option<&'a Roster>,
    /// The organiser's.
    pub rating: Option<u8>,
    /// The Strategy Rating that its games use, if the player won't be asked (MR-12).
    pub rating_in_play: Option<u8>,
    /// Whether the organiser has opened a list of this player's.
    pub was_opened: bool,
    /// How often the organiser has made this player a new private link.
    pub new_links: u32,
}

/// Who besides the organiser may know of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Everyone,
    Player(PlayerId),
    Nobody,
}

impl Audience {
    pub(super) fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Listed { player, .. }
            | Fact::Rated { player, .. }
            | Fact::Opened(player)
            | Fact::Relinked(player) => Self::Player(*player),
            Fact::Drafted(_) | Fact::DraftDiscarded => Self::Nobody,
            _ => Self::Everyone,
        }
    }

    fn includes(self, role: Role) -> bool {
        match (self, role) {
            (Self::Everyone, _) | (_, Role::Organiser) => true,
            (Self::Player(owner), Role::Player(viewer)) => owner == viewer,
            _ => false,
        }
    }
}

impl Event {
    pub fn view(&self, role: Role) -> View<'_> {
        let in_play = self.ledger.rounds.last().is_some_and(|round| round.awaited() > 0);
        View {
            role,
            settings: &self.settings,
            terms: &self.terms,
            ledger: &self.ledger,
            clock: self.clock().filter(|_| in_play),
            draft: self.draft.as_ref().filter(|_| role == Role::Organiser),
            taken_back: self.taken_back,
            revision: self.audiences.iter().filter(|audience| audience.includes(role)).count(),
            event: self,
        }
    }
}

impl<'a> View<'a> {
    /// A player's entry, if this is that player or the organiser.
    pub fn entry(&self, player: PlayerId) -> Option<EntryView<'a>> {
        let may_know = Audience::Player(player).includes(self.role);
        let entry = self.event.entries.get(&player).filter(|_| may_know)?;
        let may_read = entry.is_open || self.role == Role::Player(player);
        Some(EntryView {
            has_roster: entry.roster.is_some(),
            roster: entry.roster.as_deref().filter(|_| may_read),
            rating: entry.rating,
            rating_in_play: entry.rating_in_play(),
            was_opened: entry.was_opened,
            new_links: entry.new_links,
        })
    }

    /// The same, or why not.
    pub fn own_entry(&self, player: PlayerId) -> Result<EntryView<'a>, Denied> {
        if !Audience::Player(player).includes(self.role) {
            return Err(Denied::Forbidden("Only its owner and the organiser may see a list."));
        }
        Ok(self.entry(player).ok_or_else(|| Refusal::new("No such player has entered."))?)
    }

    /// Every list that this person may read, headed with its owner's name, for printing.
    pub fn rosters(&self) -> Vec<Roster> {
        let headed = |player| {
            let entry = self.entry(player)?;
            let (roster, owner) = (entry.roster?, self.ledger.name(player));
            let colon = if roster.name.is_empty() { "" } else { ": " };
            let name = format!("{owner}{colon}{}", roster.name);
            Some(Roster { name, strategy_rating: entry.rating_in_play, ..roster.clone() })
        };
        self.ledger.active().filter_map(headed).collect()
    }

    /// The players still in whose lists this person could open, and has not.
    pub fn unopened(&self) -> Vec<PlayerId> {
        let is_shut = |entry: EntryView<'_>| entry.has_roster && entry.roster.is_none();
        self.ledger.active().filter(|player| self.entry(*player).is_some_and(is_shut)).collect()
    }

    /// The entries that the organiser has removed, for the organiser.
    pub fn removed(&self) -> impl Iterator<Item = (PlayerId, &'a Player)> {
        let removed = self.event.removed.iter().filter(|_| self.role == Role::Organiser);
        removed.map(|(id, (player, _))| (*id, player))
    }

    /// Who disputes a table's result, if anyone does.
    pub fn disputed_by(&self, place: Place) -> Option<PlayerId> {
        self.event.disputes.get(&place).copied()
    }

    /// What a round's tables were told, by its number.
    pub fn brief(&self, round: usize) -> Option<&'a Brief> {
        self.event.briefs.get(round.checked_sub(1)?)
    }

    pub fn has_rounds_left(&self) -> bool {
        self.event.has_rounds_left()
    }

    /// Whether the latest round, if there is one, has all its results.
    pub fn is_between_rounds(&self) -> bool {
        self.ledger.rounds.last().is_none_or(|round| round.awaited() == 0)
    }

    /// Whether every round has been played, and every result is in.
    pub fn is_over(&self) -> bool {
        !self.has_rounds_left() && self.ledger.rounds.iter().all(|round| round.awaited() == 0)
    }

    /// "Before round 1 of 3", "Round 2 of 3", "After round 2 of 3" or "Finished".
    pub fn stage(&self) -> String {
        let (begun, rounds) = (self.ledger.rounds.len(), self.settings.rounds);
        match self.ledger.rounds.last().map(Round::awaited) {
            _ if self.is_over() => "Finished".into(),
            None | Some(0) => format!("{} of {rounds}", self.ledger.progress()),
            Some(_) => format!("Round {begun} of {rounds}"),
        }
    }

    /// A warning for the organiser, if the rounds to come would run players out of new opponents.
    pub fn too_many_rounds(&self) -> Option<String> {
        let matters = self.role == Role::Organiser && self.has_rounds_left();
        self.ledger.too_many_rounds(self.settings.rounds).filter(|_| matters)
    }

    pub fn takes_entries(&self) -> bool {
        self.event.why_not_enter().is_none()
    }

    /// Why this person can't change their list just now, if they can't.
    pub fn list_lock(&self) -> Option<&'static str> {
        let Role::Player(player) = self.role else { return None };
        self.event.why_not_hand_in(player)
    }

    pub fn may_score(&self, place: Place) -> bool {
        match self.role {
            Role::Organiser => true,
            Role::Player(player) => self.event.why_not_score(player, place).is_none(),
            Role::Visitor => false,
        }
    }

    /// Those who are still playing and have no table in the latest round, the bye included.
    pub fn unseated(&self) -> Vec<PlayerId> {
        let Some(round) = self.ledger.rounds.last() else { return Vec::new() };
        self.ledger.active().filter(|player| round.table_of(*player).is_none()).collect()
    }

    /// A table's game, if this is one of its players or the organiser. Anyone else could read the
    /// deployed cards of opponents to come.
    pub fn game(&self, place: Place) -> Option<&'a str> {
        let table = self.ledger.table(place)?;
        let is_party = |player: &PlayerId| Audience::Player(*player).includes(self.role);
        table.game.as_deref().filter(|_| table.players.iter().any(is_party))
    }

    /// Whether a list that this person may know of was legal only under earlier settings.
    pub fn has_outdated_list(&self, player: PlayerId) -> bool {
        self.entry(player).is_some() && self.event.has_illegal_list(player)
    }

    /// What the organiser should know before publishing the draft.
    pub fn draft_warnings(&self) -> Vec<String> {
        let Some(Draft { pairing, outdated }) = self.draft else { return Vec::new() };
        let mut warnings = self.ledger.faults(pairing);
        warnings.extend(self.ledger.warnings(pairing));
        let changed = "The standings have changed since this draft was made.";
        warnings.extend(outdated.then(|| changed.to_owned()));
        let listless = self.ledger.active().filter(|player| self.event.roster(*player).is_none());
        let listless: Vec<_> = listless.map(|player| self.ledger.name(player)).collect();
        if self.terms.needs_lists() && !listless.is_empty() {
            let names = listless.join(", ");
            warnings.push(format!("No list yet from {names}. A game on phones will ask for one."));
        }
        let illegal = self.ledger.active().filter(|player| self.has_outdated_list(*player));
        warnings.extend(illegal.map(|player| self.event.illegal_list_warning(player)));
        warnings
    }
}
