//! What a game's page says of the tournament that it is part of.

use engine::record::Moment;
use maud::{Markup, html};
use serde::Serialize;
use tournament::{Clock, PairedTable, PlayerId, View};

use super::{Page, rounds};
use crate::{Address, Fault, guard::Device};

/// A game's place in a tournament, as one device sees it.
#[derive(Serialize)]
pub(in crate::pages) struct GameBanner {
    tournament: String,
    /// The player at this table whose device it is.
    player: Option<PlayerId>,
    /// For the tournament's players and its organiser.
    way_back: Option<Address>,
    clock: Option<Clock>,
    notice: Option<String>,
}

impl GameBanner {
    /// It locks the tournament, so it must not be called while the game is being read.
    pub(in crate::pages) fn of(device: &Device, game: &str) -> Result<Option<Self>, Fault> {
        let host = &device.host;
        let Some(id) = host.tournament_of(game)? else { return Ok(None) };
        let roles = host.roles(&id, &device.secret)?;
        let read = |view: View<'_>| {
            let found = view.ledger.table_with(game);
            let player = roles
                .player
                .filter(|me| found.is_some_and(|(_, table)| table.players.contains(me)));
            let home = Page::home(roles.organiser && player.is_none());
            let is_latest = found.is_some_and(|(place, _)| place.round == view.ledger.rounds.len());
            let taken_back =
                "The organiser has taken this round back, so this game no longer counts.";
            Self {
                tournament: id.clone(),
                player,
                way_back: (roles.organiser || roles.player.is_some()).then(|| home.of(&id)),
                clock: view.clock.filter(|_| is_latest),
                notice: found.map_or(Some(taken_back.into()), |(_, table)| {
                    who_has_left(view, table, player)
                }),
            }
        };
        Ok(Some(host.tournament(&id, roles.as_player(), read)?))
    }

    pub(in crate::pages) fn entry(&self) -> Option<(&str, PlayerId)> {
        Some((&self.tournament, self.player?))
    }

    pub(in crate::pages) fn heading(&self, now: Moment) -> Markup {
        html! {
            div #fixture {
                @if let Some(home) = &self.way_back { p.back-link { a href=(home) { "← Back to the tournament" } } }
                (rounds::clock(self.clock, now))
            }
            @if let Some(notice) = &self.notice { p #fixture-notice .notice.bad role="alert" { (notice) } }
        }
    }
}

/// A notice for those at a table with no result, if somebody else at it has dropped out.
pub(super) fn who_has_left(
    view: View<'_>,
    table: &PairedTable,
    me: Option<PlayerId>,
) -> Option<String> {
    let others =
        table.players.iter().filter(|player| table.report.is_none() && Some(**player) != me);
    let left = others
        .filter_map(|player| view.ledger.players.get(player))
        .find(|player| player.dropped)?;
    Some(format!(
        "{} has left the tournament. Finish the game if they are still here, or else report that they conceded.",
        left.name
    ))
}
