//! What a list is being made ready for, which its pages remember in their query.

use maud::{Markup, html};
use serde::Deserialize;
use tournament::PlayerId;

use crate::{
    Address,
    pages::{game::back_to, tournament::Page},
};

/// A game, or a player's entry in a tournament, or neither.
#[derive(Clone, Debug, Default, Deserialize)]
pub(in crate::pages) struct Destination {
    pub(super) game: Option<String>,
    tournament: Option<String>,
    player: Option<u32>,
}

impl Destination {
    pub(in crate::pages) fn game(id: &str) -> Self {
        Self { game: Some(id.to_owned()), ..Self::default() }
    }

    pub(in crate::pages) fn entry(tournament: &str, PlayerId(player): PlayerId) -> Self {
        Self { game: None, tournament: Some(tournament.to_owned()), player: Some(player) }
    }

    pub(super) fn tournament_entry(&self) -> Option<(&str, PlayerId)> {
        self.tournament.as_deref().zip(self.player.map(PlayerId))
    }

    /// The address of the lists, with this in its query. Addresses joined to it keep the query.
    pub(in crate::pages) fn lists(&self) -> Address {
        match (&self.game, self.tournament_entry()) {
            (Some(game), _) => Address::LISTS.with("game", game),
            (None, Some((id, player))) => {
                Address::LISTS.with("tournament", id).with("player", player)
            }
            (None, None) => Address::LISTS,
        }
    }

    pub(super) fn way_back(&self) -> Markup {
        html! {
            @if let Some(game) = &self.game { (back_to(game)) }
            @else if let Some((id, player)) = self.tournament_entry() {
                p.back-link { a href=(Page::List(player).of(id)) { "← Back to the tournament" } }
            }
        }
    }
}
