//! Sharing a game, moving its seats, and telling its players when a seat is not where it was.

use axum::response::Response;
use dice::Seat;
use engine::record::Notice;
use game::Game;
use host::Inviter;
use maud::{Markup, html};

use super::{PhoneView, Visit, back_to};
use crate::{
    Address, Fault,
    guard::{Device, Posted},
    pages::{
        join::{invitations, qr_link},
        layout::page,
    },
};

pub(super) async fn show(visit: Visit) -> Result<Markup, Fault> {
    let content = visit.read( |game| {
        html! {
            (back_to(&visit.game))
            h1 { "Share this game" }
            @if !crate::address::is_on_device() {
                (invitations(&visit.device, &visit.holding, &game.terms().players))
                (moving(&visit, game))
                section.invitation {
                    h2 { "For spectators" }
                    p { "It shows only what is public." }
                    (qr_link(&visit.device, &visit.address()))
                }
            }
            @if !visit.holding.seats.is_empty() && !game.is_finished() { (playing_on(&visit, game)) }
        }
    })?;
    Ok(page("Share this game", content))
}

pub(super) async fn act(visit: Visit, posted: Posted) -> Result<Response, Fault> {
    let Visit { device: device @ Device { host, .. }, game, holding, .. } = &visit;
    let seat = |field| posted.parsed(field).map(Seat);
    if let Some(seat) = seat("keep") {
        host.keep_seat(game, seat, &device.secret)?;
        return Ok(visit.address().redirect());
    }
    if let Some(seat) = seat("release") {
        let is_own = holding.seats.contains(&seat);
        is_own.then_some(()).ok_or(host::Error::NotFound("seat of yours"))?;
        host.note(game, Notice::Released(seat))?;
    } else {
        let inviter = Inviter { device: &device.secret, is_server: device.is_server };
        host.offer_seat(game, seat("seat").ok_or_else(Fault::not_found)?, inviter)?;
    }
    Ok(visit.address().join("share").redirect())
}

fn form(visit: &Visit, buttons: Markup) -> Markup {
    html! { form.options method="post" action=(visit.address().join("share")) { (visit.device.key_field()) (buttons) } }
}

/// The seats that people sit in, with their names.
fn people(game: &Game) -> impl Iterator<Item = (Seat, &String)> {
    let terms = game.terms();
    Seat::all(terms.players.len())
        .zip(&terms.players)
        .filter(|(seat, _)| terms.bot(*seat).is_none())
}

fn moving(visit: &Visit, game: &Game) -> Markup {
    let holding = &visit.holding;
    let (own, others): (Vec<_>, Vec<_>) =
        people(game).partition(|(seat, _)| holding.seats.contains(seat));
    let may_invite =
        (!own.is_empty() || visit.device.is_server) && !others.is_empty() && !game.is_finished();
    html! {
        @if may_invite {
            h2 { "Has somebody lost their phone?" }
            @if visit.banner.is_some() {
                p.help { "They can enter their personal code on any other, or ask the organiser for a new link." }
            } @else {
                p.help { "Everyone is told of the invitation, the log keeps it, and their old phone can take the seat back." }
                (form(visit, html! { @for (seat, name) in others { button name="seat" value=(seat.0) { "Invite " (name) " again" } } }))
            }
        }
        @if !own.is_empty() {
            h2 { "Another phone" }
            (form(visit, html! { @for (seat, name) in own { button name="seat" value=(seat.0) { "Move " (name) "'s seat to another phone" } } }))
        }
    }
}

/// A file with every secret in it needs each player's agreement.
fn playing_on(visit: &Visit, game: &Game) -> Markup {
    let awaited: Vec<_> = people(game)
        .filter(|(seat, _)| !game.has_released(*seat))
        .map(|(_, name)| name.as_str())
        .collect();
    html! {
        h2 { "Play on with another Sandtable" }
        p.help { "That takes a file with everyone's secrets in it, so each player must agree. It holds the game as far as all of you have agreed." }
        (form(visit, html! {
            @for (seat, name) in people(game).filter(|(seat, _)| visit.holding.seats.contains(seat)) {
                button name="release" value=(seat.0) { (name) " agrees" @if game.has_released(seat) { " again, up to now" } }
            }
        }))
        @if awaited.is_empty() {
            ul.rows { li { a href=(visit.address().join("export").with("whole", true)) { "Save the whole game" } } }
        } @else {
            p { "Still to agree: " (awaited.join(", ")) "." }
        }
    }
}

/// On the game's page: invitations that are open, and seats that have been taken.
pub(super) fn notices(phone: &PhoneView<'_>) -> Markup {
    let (visit, holding) = (phone.visit, &phone.visit.holding);
    let keep = |seat: &Seat, label: &str| {
        form(visit, html! { button name="keep" value=(seat.0) { (label) } })
    };
    html! {
        div #invitations {
            @for seat in &holding.displaced {
                div.notice.bad role="alert" {
                    (phone.name(*seat)) "'s seat has been moved to another phone, which can see its secrets."
                    (keep(seat, "That was not me: take it back"))
                }
            }
            @for seat in &holding.reinvited {
                div.notice role="alert" {
                    "A new phone has been invited to " (phone.name(*seat)) "'s seat."
                    @if holding.seats.contains(seat) { (keep(seat, "I am still here: withdraw it")) }
                }
            }
            (invitations(&visit.device, holding, &phone.terms.players))
            @if holding.seats.is_empty() && holding.displaced.is_empty() && !phone.view.finished {
                p.help { "You are watching. If a seat is yours, " a href=(Address::PERSONAL_CODE) { "enter your personal code" } ", or ask another player to invite you again." }
            }
        }
    }
}
