//! An event from its first entry to its last result.
//!
//! It is a fold of [`Fact`]s. [`Event::decide`] makes one of a [`Command`], [`Event::check`] says
//! whether somebody may add it, and [`Event::apply`] takes it without question, so that a later rule
//! can't undo a stored event. Lists and the draft leave only in a [`View`].

mod apply;
mod carry_on;
mod check;
mod clock;
mod command;
mod fact;
mod games;
mod permit;
mod proposal;
mod settings;
mod view;

use std::{collections::BTreeMap, sync::Arc};

use army::Roster;
pub use clock::Clock;
pub use command::Command;
use engine::Refusal;
pub use fact::{Brief, Fact, VERSION};
pub use permit::{Denied, Role};
pub use proposal::Proposal;
use rules::Terms;
pub use settings::{ListPolicy, Settings};
pub use view::{EntryView, View};

use crate::{Ledger, Pairing, Place, Player, PlayerId};

#[derive(Clone, Debug)]
pub struct Event {
    settings: Settings,
    /// Those of each of its games, but for the players and the mission.
    terms: Terms,
    ledger: Ledger,
    /// One for each round.
    briefs: Vec<Brief>,
    clock: Option<Clock>,
    entries: BTreeMap<PlayerId, Entry>,
    /// Entries that were struck out, in case that was a slip.
    removed: BTreeMap<PlayerId, (Player, Entry)>,
    /// Results that wait for the organiser's word, each with who disputes it.
    disputes: BTreeMap<Place, PlayerId>,
    /// The number of the round that was taken back, until it is published again.
    taken_back: Option<usize>,
    draft: Option<Draft>,
    /// No number is given twice, even if its player is removed.
    last_player: u32,
    /// For each fact so far, who besides the organiser may know of it.
    audiences: Vec<view::Audience>,
}

/// What is private to a player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Entry {
    roster: Option<Arc<Roster>>,
    /// The organiser's, which outranks the roster's (MR-12).
    rating: Option<u8>,
    /// Whether the organiser has opened the list that is in now.
    is_open: bool,
    /// Whether the organiser has opened any list of this player's.
    was_opened: bool,
    new_links: u32,
}

/// The next round, which only the organiser sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub pairing: Pairing,
    /// Whether a result or a penalty has changed since it was made.
    pub outdated: bool,
}

impl Event {
    /// An event with no players yet.
    pub fn new(settings: Settings) -> Result<Self, Refusal> {
        Ok(Self {
            terms: settings.terms()?,
            ledger: Ledger { scoring: settings.scoring, ..Ledger::default() },
            settings,
            briefs: Vec::new(),
            clock: None,
            entries: BTreeMap::new(),
            removed: BTreeMap::new(),
            disputes: BTreeMap::new(),
            taken_back: None,
            draft: None,
            last_player: 0,
            audiences: Vec::new(),
        })
    }

    /// The number that the next player to enter gets.
    pub fn next_player(&self) -> PlayerId {
        PlayerId(self.last_player + 1)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn has_begun(&self) -> bool {
        !self.ledger.rounds.is_empty()
    }

    fn has_rounds_left(&self) -> bool {
        self.ledger.rounds.len() < self.settings.rounds
    }

    /// The latest round's. It is full until the organiser first touches it.
    fn clock(&self) -> Option<Clock> {
        self.settings.minutes.map(|minutes| self.clock.unwrap_or(Clock::of_minutes(minutes)))
    }

    fn roster(&self, player: PlayerId) -> Option<&Roster> {
        self.entries.get(&player)?.roster.as_deref()
    }
}

impl Entry {
    /// The Strategy Rating that its games use, if the player won't be asked.
    fn rating_in_play(&self) -> Option<u8> {
        self.rating.or_else(|| self.roster.as_ref()?.stated_rating())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// MR-12
    #[test]
    fn the_organisers_rating_outranks_a_lists_and_a_rating_of_0_is_none() {
        let in_play = |rating, stated| {
            let roster = Roster { strategy_rating: Some(stated), ..Roster::default() };
            Entry { roster: Some(roster.into()), rating, ..Entry::default() }.rating_in_play()
        };
        assert_eq!(
            [in_play(Some(2), 3), in_play(None, 3), in_play(None, 0)],
            [Some(2), Some(3), None]
        );
    }
}
