//! What a list is being made ready for, which its pages remember in their query.

use maud::{Markup, html};
use serde::Deserialize;
use tournament::PlayerId;

use crate::pages::{game::back_to, tournament::hand_in_path};

/// A game, or a player's entry in a tournament, or neither.
#[derive(Clone, Debug, Default, Deserialize)]
pub(in crate::pages) struct Destination {
    pub(super) game: Option<String>,
    tournament: Option<String>,
    player: Option<u32>,
}

/// Whether it can go into an address as it is.
fn is_plain(id: &&str) -> bool {
    id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Destination {
    pub(in crate::pages) fn game(id: &str) -> Self {
        Self { game: Some(id.to_owned()), ..Self::default() }
    }

    pub(in crate::pages) fn entry(tournament: &str, PlayerId(player): PlayerId) -> Self {
        Self { game: None, tournament: Some(tournament.to_owned()), player: Some(player) }
    }

    pub(super) fn tournament_entry(&self) -> Option<(&str, PlayerId)> {
        self.tournament.as_deref().filter(is_plain).zip(self.player.map(PlayerId))
    }

    /// A path that remembers it.
    pub(in crate::pages) fn link(&self, path: &str) -> String {
        match (self.game.as_deref().filter(is_plain), self.tournament_entry()) {
            (Some(game), _) => format!("{path}?game={game}"),
            (None, Some((id, player))) => format!("{path}?tournament={id}&player={player}"),
            (None, None) => path.to_owned(),
        }
    }

    pub(super) fn way_back(&self) -> Markup {
        html! {
            @if let Some(game) = &self.game { (back_to(game)) }
            @else if let Some((id, player)) = self.tournament_entry() {
                p.back-link { a href=(hand_in_path(id, player)) { "← Back to the tournament" } }
            }
        }
    }
}
