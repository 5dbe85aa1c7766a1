//! The page that players and visitors see: joining, one's own table, and how everyone is doing.

use axum::response::Response;
use maud::{Markup, html};
use tournament::{Command, Place, Role, View};

use super::{
    Page, Subject, links,
    player_panel::PlayerPanel,
    result, rounds, standings,
    visit::{Visit, heading},
};
use crate::{Address, Fault};

pub(super) async fn show(visit: Visit) -> Result<Response, Fault> {
    render(visit)
}

pub(super) async fn act(visit: Visit) -> Result<Response, Fault> {
    let taken = take(&visit);
    visit.conclude(taken, Page::Public, render)
}

fn take(visit: &Visit) -> Result<(), Fault> {
    let (Visit { device, id, posted, .. }, role) = (visit, visit.roles.as_player());
    let place = || result::place(posted).ok_or_else(Fault::not_found);
    match (posted.text("do"), role) {
        ("join", _) => {
            Ok(device.host.join(id, posted.text("name"), posted.text("club"), &device.secret)?)
        }
        ("drop", Role::Player(player)) => visit.command(role, Command::DropOut { player }),
        ("score", Role::Player(_)) => result::send(visit, role, place()?),
        ("dispute", Role::Player(_)) => {
            let place @ Place { round, table } = place()?;
            visit.command_on(Subject::Table(place), role, Command::Dispute { round, table })
        }
        _ => Err(host::Error::Forbidden("This phone may not do that.").into()),
    }
}

fn render(visit: Visit) -> Result<Response, Fault> {
    let phones = visit.device.host.players_with_phones(&visit.id)?;
    let own = visit.roles.player.map(|me| links::shown(&visit, Role::Player(me))).transpose()?;
    visit.live_page(visit.roles.as_player(), Page::Public, |view| {
        let panel = view.role.player().map(|me| PlayerPanel { visit: &visit, view, me, phones: &phones });
        html! {
            @if visit.roles.organiser { (visit.back_to_desk()) }
            (heading(view))
            (visit.problems())
            @match &panel {
                Some(panel) => { (panel.now()) (panel.list()) }
                None => (entry_form(&visit, view)),
            }
            (standings::section(view))
            @for number in (1..=view.ledger.rounds.len()).rev() { (rounds::drawer(&visit, view, number)) }
            details #paper .drawer { summary { "Print and download" } ul.rows { (rounds::files(&visit, view)) } }
            @if let Some(panel) = &panel { (panel.leaving(own.flatten())) }
            p.colophon { a href=(visit.link(Page::Screen)) { "The view for a projector" } }
        }
    })
}

fn entry_form(visit: &Visit, view: View<'_>) -> Markup {
    let form = visit.controls();
    html! {
        @if view.takes_entries() || (visit.roles.organiser && view.has_rounds_left()) {
            section #door .ticket {
                h2 { "Enter this tournament" }
                (visit.form(Page::Public, "join", html! {
                    (form.text("name", "Your name"))
                    (form.text("club", "Your club, if any"))
                    div.options { button.primary name="do" value="join" { "Enter" } }
                }))
                p.help { "Entered already, on another phone? " a href=(Address::PERSONAL_CODE) { "Enter your personal code" } ", or ask the organiser for your link." }
            }
        } @else if !view.is_over() {
            p.notice { "Entries are closed. If you are playing, " a href=(Address::PERSONAL_CODE) { "enter your personal code" } ", or ask the organiser for your link." }
        }
    }
}
