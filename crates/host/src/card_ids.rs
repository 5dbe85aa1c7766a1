//! Ids for the cards of a saved list. An id stays with its card while others come and go, and is
//! never used again, so a form that is sent late can't reach another card.

use army::{Card, Roster};
use serde::{Deserialize, Serialize};

use crate::SavedList;

/// How many of the latest deleted cards can be restored.
const KEPT: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CardIds {
    /// One for each card, in the roster's order.
    ids: Vec<u32>,
    next: u32,
    /// Latest first. One whose id is still in use is that card before something was taken off it.
    deleted: Vec<(u32, Card)>,
}

impl CardIds {
    pub(crate) fn by_position(roster: &Roster) -> Self {
        let next = roster.cards.len() as u32;
        Self { ids: (0..next).collect(), next, deleted: Vec::new() }
    }
}

impl SavedList {
    /// The id of the card at a position in the roster.
    pub fn card_id(&self, position: usize) -> u32 {
        self.cards.ids.get(position).copied().unwrap_or(u32::MAX)
    }

    pub fn position(&self, card: u32) -> Option<usize> {
        self.cards.ids.iter().position(|id| *id == card)
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Changes the roster. If that adds or removes cards, the rest are known again by their names.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Roster) -> T) -> T {
        let names: Vec<_> = self.roster.cards.iter().map(|card| card.name.clone()).collect();
        let changed = change(&mut self.roster);
        if self.roster.cards.len() != names.len() {
            let CardIds { ids, next, .. } = &mut self.cards;
            let mut old: Vec<_> = names.into_iter().zip(ids.drain(..)).collect();
            ids.extend(self.roster.cards.iter().map(|card| {
                match old.iter().position(|(name, _)| *name == card.name) {
                    Some(position) => old.remove(position).1,
                    None => std::mem::replace(next, *next + 1),
                }
            }));
        }
        changed
    }

    /// Keeps a card as it is now, so that [`Self::restore_card`] can bring that back.
    pub fn keep_card(&mut self, card: u32) {
        let Some(position) = self.position(card) else { return };
        let deleted = &mut self.cards.deleted;
        deleted.retain(|(id, _)| *id != card);
        deleted.insert(0, (card, self.roster.cards[position].clone()));
        deleted.truncate(KEPT);
    }

    pub fn delete_card(&mut self, card: u32) {
        self.keep_card(card);
        if let Some(position) = self.position(card) {
            self.roster.remove_card(position);
            self.cards.ids.remove(position);
        }
    }

    /// The cards that can be restored, latest first, with their ids.
    pub fn deleted_cards(&self) -> &[(u32, Card)] {
        &self.cards.deleted
    }

    pub fn restore_card(&mut self, card: u32) {
        let Some(kept) = self.cards.deleted.iter().position(|(id, _)| *id == card) else { return };
        let (id, kept) = self.cards.deleted.remove(kept);
        match self.position(id) {
            Some(position) => self.roster.correct_card(position, kept),
            None => {
                self.roster.cards.push(kept);
                self.cards.ids.push(id);
            }
        }
    }
}
