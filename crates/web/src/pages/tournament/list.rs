//! A player's list: reading the one that is in, and handing in another.

use army::{Force, Roster};
use axum::{extract::Path, response::Response};
use maud::{Markup, html};
use rules::Terms;
use tournament::{Command, PlayerId, Role};

use super::{AtPlayer, Page, Visit};
use crate::{
    Fault,
    guard::Device,
    pages::{
        card,
        controls::card_links,
        lists::{self, Destination},
        prompt::document,
    },
};

/// What a player's list must obey, if this device may hand one in for them now.
pub(in crate::pages) fn terms_for(
    device: &Device,
    id: &str,
    player: PlayerId,
) -> Result<Option<Terms>, Fault> {
    let role = device.host.roles(id, &device.secret)?.towards(player);
    Ok(device.host.tournament(id, role, |view| {
        (view.entry(player).is_some() && view.list_lock().is_none()).then(|| view.terms.clone())
    })?)
}

pub(super) async fn show(visit: Visit, Path((_, player)): AtPlayer) -> Result<Response, Fault> {
    render(&visit, player)
}

pub(super) async fn hand_in(visit: Visit, Path((_, player)): AtPlayer) -> Result<Response, Fault> {
    let (host, posted, role) = (&visit.device.host, &visit.posted, visit.roles.towards(player));
    let terms = visit.look(role, |view| view.own_entry(player).map(|_| view.terms.clone()))?;
    let terms = terms.map_err(host::Error::from)?;
    if posted.has("open") {
        host.open_lists(&visit.id, role, &[player])?;
        return Ok(visit.link(Page::List(player)).redirect());
    }
    let list = posted.get("list").map(|list| host.list(&visit.device.secret, list)).transpose()?;
    let roster = list
        .as_ref()
        .map_or_else(|| document::sample(posted, &terms), |list| serde_json::json!(list.roster()));
    let taken = visit.command(role, Command::HandIn { player, roster });
    let taken = taken.and_then(|()| Ok(host.note_hand_in(&visit.id, player.0, list.as_ref())?));
    let next = came_from(&visit, player);
    visit.conclude(taken, next, |visit| render(&visit, player))
}

fn came_from(visit: &Visit, player: PlayerId) -> Page {
    if visit.roles.player == Some(player) { Page::Public } else { Page::Player(player) }
}

fn render(visit: &Visit, player: PlayerId) -> Result<Response, Fault> {
    let destination = Destination::entry(&visit.id, player);
    let content = visit.look(visit.roles.towards(player), |view| {
        let entry = view.own_entry(player)?;
        let choices = html! {
            form method="post" { (visit.device.key_field()) (document::controls(view.terms, false)) }
            (document::own_lists( &visit.device, &destination, view.terms))
        };
        Ok::<_, host::Error>(html! {
            p.back-link { a href=(visit.link(came_from(visit, player))) { "← Back" } }
            h1 { (view.ledger.name(player)) "'s list" }
            p.help { (view.terms.points) " points, " (view.terms.edition) ". Only its owner sees it. If the organiser opens it, the owner is told." }
            (visit.problems())
            @if !entry.has_roster { (choices) } @else {
                p.notice.bad[view.has_outdated_list(player)] {
                    @if view.has_outdated_list(player) { "This list is not legal under the settings as they are now." } @else { "This list is legal." }
                }
                @match view.list_lock() {
                    Some(reason) => p.notice { (reason) },
                    None => details.drawer open[view.has_outdated_list(player)] { summary { "Hand in another" } (choices) },
                }
                @match entry.roster {
                    Some(roster) => {
                        (cards(roster))
                        @if view.role != Role::Organiser { ul.rows { (card_links("Cards", &visit.file("cards.pdf").with("own", true))) } }
                    }
                    None => form.options method="post" {
                        (visit.device.key_field())
                        button name="open" { "Open the list" small { (view.ledger.name(player)) " is told that you have." } }
                    },
                }
            }
        })
    })?;
    Ok(visit.page("Army list", content?))
}

fn cards(roster: &Roster) -> Markup {
    html! {
        @for (force, heading) in [(Force::Main, lists::title(&roster.name)), (Force::Auxiliary, "Auxiliaries")] {
            @if roster.force(force).next().is_some() { h2 { (heading) " " small { (roster.total(force)) " pts" } } }
            @for held in roster.force(force) {
                details.drawer {
                    summary { (held.name) " " small { (held.category) @if let Some(points) = held.points { ", " (points) } } }
                    (card::front(held))
                }
            }
        }
    }
}
