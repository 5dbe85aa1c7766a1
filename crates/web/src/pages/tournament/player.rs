//! The organiser's list of players, and the page for each.

use axum::{extract::Path, response::Response};
use itertools::Itertools;
use maud::{Markup, html};
use tournament::{Command, EntryView, Player, PlayerId, Role, View};

use super::{AtPlayer, Organiser, Page, Subject, Visit, links};
use crate::{
    Fault,
    guard::Posted,
    pages::{bin::restore_row, controls::Controls, join::qr_link, lists},
};

/// On the desk: how to enter, and who has.
pub(super) fn all_players(visit: &Visit, view: View<'_>, phones: &[PlayerId]) -> Markup {
    let (form, has_begun) = (visit.controls(), !view.ledger.rounds.is_empty());
    let mut players: Vec<_> = view.ledger.players.iter().collect();
    players.sort_by_cached_key(|(_, player)| player.name.to_lowercase());
    html! {
        section #players {
            h2 { "Players: " (view.ledger.active().count()) }
            @if view.takes_entries() && !crate::address::is_on_device() {
                details.drawer.invitation id={ "door-" (has_begun) } open[!has_begun] {
                    summary { "Players scan this to enter" }
                    (qr_link(&visit.device, &visit.link(Page::Public)))
                }
            }
            ul.rows {
                @for (id, player) in players {
                    li id={ "player-" (id) } {
                        a href=(visit.link(Page::Player(*id))) { (player.name) @if !player.club.is_empty() { " " small { (player.club) } } }
                        small { (status(view, *id, player, phones)) }
                    }
                }
            }
            @if view.removed().next().is_some() {
                details #removed .drawer {
                    summary { "Removed entries" }
                    (visit.form(Page::Desk, "restore", html! {
                        input type="hidden" name="do" value="restore";
                        ul.rows { @for (id, player) in view.removed() { (restore_row(&id.to_string(), &player.name)) } }
                    }))
                }
            }
            @if !view.is_over() {
                (visit.form(Page::Desk, "enter", html! {
                    div.pair { (form.text("name", "Name")) (form.text("club", "Club, if any")) }
                    div.options { button name="do" value="enter" { "Enter this player" } }
                }))
            }
        }
    }
}

/// "no list · no phone".
fn status(view: View<'_>, id: PlayerId, player: &Player, phones: &[PlayerId]) -> String {
    let entry = view.entry(id);
    let list = match entry.filter(|entry| entry.has_roster) {
        Some(_) if view.has_outdated_list(id) => Some("illegal list"),
        Some(_) => Some("legal list"),
        None => view.terms.needs_lists().then_some("no list"),
    };
    let parts = [
        list.map(String::from),
        entry.and_then(|entry| entry.rating_in_play).map(|rating| format!("SR {rating}")),
        (!phones.contains(&id)).then(|| "no phone".into()),
    ];
    if player.dropped { "dropped out".into() } else { parts.iter().flatten().join(" · ") }
}

pub(super) async fn show(
    Organiser(visit): Organiser,
    Path((_, player)): AtPlayer,
) -> Result<Response, Fault> {
    render(&visit, player)
}

pub(super) async fn act(
    Organiser(visit): Organiser,
    Path((_, player)): AtPlayer,
) -> Result<Response, Fault> {
    let taken = match visit.posted.text("do") {
        "renew" => links::renew(&visit, Role::Player(player)),
        _ => command(player, &visit.posted)
            .and_then(|it| visit.command_on(Subject::Player(player), Role::Organiser, it)),
    };
    let next = if visit.tried("remove") { Page::Desk } else { Page::Player(player) };
    visit.conclude(taken, next, |visit| render(&visit, player))
}

fn command(player: PlayerId, posted: &Posted) -> Result<Command, Fault> {
    let text = |field| posted.text(field).to_owned();
    Ok(match posted.text("do") {
        "rename" => Command::Rename { player, name: text("name"), club: text("club") },
        "drop" => Command::DropOut { player },
        "readmit" => Command::Readmit { player },
        "remove" => Command::Remove { player },
        "penalise" => {
            let points = posted.text("points").trim_start_matches('-').parse();
            let points =
                points.map_err(|_| Fault::refused(["A penalty is from 1 to 255 points."]))?;
            Command::Penalise { player, points, reason: text("reason") }
        }
        "pardon" => Command::Pardon { player },
        _ if posted.has("rating") => Command::Rate { player, rating: posted.parsed("rating") },
        _ => return Err(Fault::not_found()),
    })
}

fn render(visit: &Visit, id: PlayerId) -> Result<Response, Fault> {
    let link = links::shown(visit, Role::Player(id))?;
    let has_phone = visit.device.host.players_with_phones(&visit.id)?.contains(&id);
    let page = visit.look(Role::Organiser, |view| {
        let (player, entry) = (view.ledger.players.get(&id)?, view.entry(id)?);
        let mut filled = visit.posted.clone();
        if !visit.tried("rename") {
            filled.set("name", &player.name);
            filled.set("club", &player.club);
        }
        let (form, send) = (Controls(&filled), |name, controls| visit.form_on(Subject::Player(id), view, Page::Player(id), name, controls));
        let content = html! {
            (visit.back_to_desk())
            h1 { (player.name) " " small { (player.club) } }
            (visit.problems())
            ul.rows { li { a href=(visit.link(Page::List(id))) {
                @if let Some(roster) = &entry.roster { "List: " (lists::title(&roster.name)) } @else if entry.has_roster { "Their list, which you have not opened" } @else { "Hand in a list" }
            } } }
            h2 { "Strategy Rating" }
            (send("rating", ratings(entry)))
            @if !crate::address::is_on_device() {
                h2 { "Phone" }
                p { @if has_phone { "A phone is playing as " (player.name) "." } @else { "No phone has opened this player's link." } }
                @if let Some(link) = link.filter(|_| !has_phone) {
                    p.help { "Let only " (player.name) " scan this." } (link)
                }
                (send("renew", html! { div.options { button name="do" value="renew" { "Make a new link" small { "The old link and phone stop working, and the player is told. The games carry on." } } } }))
            }
            h2 { "Penalties" }
            @for penalty in &player.penalties { p.notice { "A " (penalty) } }
            (send("penalise", html! {
                div.pair { (form.number("points", "Points off")) (form.text("reason", "Reason")) }
                div.options.two-up {
                    button name="do" value="penalise" { "Give a penalty" }
                    @if !player.penalties.is_empty() { button name="do" value="pardon" { "Lift them all" } }
                }
            }))
            h2 { "Entry" }
            (send("rename", html! {
                div.pair { (form.text("name", "Name")) (form.text("club", "Club")) }
                div.options { button name="do" value="rename" { "Save the name" } }
            }))
            (send("leave", html! { div.options {
                @if player.dropped { button name="do" value="readmit" { "Bring back" small { "This player has dropped out." } } }
                @else { button name="do" value="drop" { "Drop out" small { "The results stand. The player is not paired again." } } }
            } }))
            @if !view.ledger.has_played(id) {
                details #remove .drawer {
                    summary { "Remove this entry" }
                    p.help { "You can undo that on the desk." }
                    form method="post" { (visit.device.key_field()) (Subject::Player(id).field(view)) button name="do" value="remove" { "Remove it, with its list" } }
                }
            }
        };
        Some(visit.page(&player.name, content))
    })?;
    Ok(page.ok_or(host::Error::NotFound("player"))?)
}

/// MR-12: one tap sets it.
fn ratings(entry: EntryView<'_>) -> Markup {
    html! {
        p.help {
            @match (entry.rating, entry.rating_in_play) {
                (Some(rating), _) => { "You have set it to " (rating) ", for the rounds to come." }
                (None, Some(rating)) => { "The list says " (rating) "." }
                (None, None) => "None is set, so each game settles it.",
            }
        }
        div.options.keys {
            @for rating in 1..=6 {
                @let is_set = entry.rating == Some(rating);
                button.primary[is_set] name="rating" value=[(!is_set).then_some(rating)] aria-pressed=(is_set) { (rating) }
            }
        }
    }
}
