//! Invitations: showing them, and claiming a seat by one.

use axum::{
    Router,
    extract::{Path, State},
    response::Response,
    routing::get,
};
use dice::Seat;
use host::{Holding, Secret};
use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};

use super::layout::{go_to, page};
use crate::{
    App, Fault,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/join/{code}", get(ask).post(claim))
        .route("/games/{id}/share", get(share).post(offer_seat))
}

/// Opening the link spends nothing, so a messaging app's preview can't take the seat.
async fn ask(
    State(app): State<App>,
    device: Device,
    Path(code): Path<String>,
) -> Result<Markup, Fault> {
    let (id, seat) = app.host.invitation(&Secret::presented(&code)).map_err(spent)?;
    let terms = app.host.read(&id, |game| game.terms().clone())?;
    let name = terms.players.get(seat.index()).ok_or_else(Fault::not_found)?;
    let content = html! {
        h1 { (terms.title()) }
        p { (terms.players.join(" · ")) br; (terms.edition) ", " (terms.points) " points" }
        form method="post" {
            (device.key_field())
            div.submit { button.primary { "Join as " (name) } }
        }
    };
    Ok(page("Join a game", content))
}

async fn claim(
    State(app): State<App>,
    device: Device,
    Path(code): Path<String>,
    _: Posted,
) -> Result<Response, Fault> {
    let id = app.host.claim(&Secret::presented(&code), &device.secret).map_err(spent)?;
    Ok(go_to(&format!("/games/{id}")))
}

fn spent(error: host::Error) -> Fault {
    match error {
        host::Error::NotFound(_) => Fault {
            problems: vec![
                "This invitation has been used. If that was you, the game is on the home page."
                    .into(),
            ],
            ..Fault::not_found()
        },
        error => error.into(),
    }
}

async fn share(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Markup, Fault> {
    let holding = app.host.holding(&id, &device.secret)?;
    let names = app.host.read(&id, |game| game.terms().players.clone())?;
    let content = html! {
        p { a href={ "/games/" (id) } { "← Back to the game" } }
        h1 { "Share this game" }
        (invitations(&device, &holding, &names))
        section.invitation {
            h2 { "For spectators" }
            p { "It shows only what is public." }
            (qr_link(&format!("{}/games/{id}", device.origin)))
        }
        @if !holding.seats.is_empty() {
            h2 { "Another phone" }
            form.options method="post" {
                (device.key_field())
                @for seat in &holding.seats {
                    button name="seat" value=(seat.0) { "Move " (names[seat.index()]) "'s seat to another phone" }
                }
            }
        }
    };
    Ok(page("Share this game", content))
}

async fn offer_seat(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    posted: Posted,
) -> Result<Response, Fault> {
    app.host.offer_seat(
        &id,
        posted.parsed("seat").map(Seat).ok_or_else(Fault::not_found)?,
        &device.secret,
    )?;
    Ok(go_to(&format!("/games/{id}/share")))
}

/// The invitations that a device has given out and that nobody has claimed.
pub(super) fn invitations(device: &Device, holding: &Holding, names: &[String]) -> Markup {
    html! {
        @for (position, (seat, code)) in holding.invitations.iter().enumerate() {
            details.drawer.invitation id={ "invitation-" (seat.0) "-" (position) } open[position == 0] {
                summary { (names[seat.index()]) ": scan this to join" }
                (qr_link(&format!("{}/join/{}", device.origin, code.reveal())))
            }
        }
    }
}

pub(super) fn qr_link(address: &str) -> Markup {
    const MARGIN: usize = 4;
    let code = QrCode::with_error_correction_level(address, EcLevel::L).ok();
    html! {
        @if let Some(code) = code {
            @let (width, side) = (code.width(), code.width() + 2 * MARGIN);
            @let dark = code.into_colors().into_iter().enumerate().filter(|(_, colour)| *colour == Color::Dark);
            @let path: String = dark.map(|(n, _)| format!("M{} {}h1v1h-1z", n % width + MARGIN, n / width + MARGIN)).collect();
            svg.qr viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="QR code for the link below" { path d=(path) {} }
        }
        p.address { a href=(address) { (address) } }
    }
}
