//! Invitations: showing them, and claiming a seat by one.

use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Response},
    routing::get,
};
use host::{Holding, Invitation, Secret};
use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};

use super::layout::page;
use crate::{Address, App, Fault, guard::Device};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/join/{code}", get(ask).post(claim))
}

/// Opening the link spends nothing, so a messaging app's preview can't take the seat.
async fn ask(device: Device, Path(code): Path<String>) -> Result<Response, Fault> {
    let (id, seat, is_reinvitation) =
        match device.host.invitation(&Secret::presented(&code), &device.secret).map_err(spent)? {
            Invitation::Open { game, seat, is_reinvitation } => (game, seat, is_reinvitation),
            Invitation::Used { game } => return Ok(Address::GAMES.join(game).redirect()),
        };
    let held = device.host.holding(&id, &device.secret)?.seats;
    if held.contains(&seat) || (!held.is_empty() && !is_reinvitation) {
        return Ok(Address::GAMES.join(id).redirect());
    }
    let terms = device.host.read(&id, |game| game.terms().clone())?;
    let name = terms.players.get(seat.index()).ok_or_else(Fault::not_found)?;
    let content = html! {
        h1 { (terms.title()) }
        p { (terms.players.join(" · ")) br; (terms.edition) ", " (terms.points) " points" }
        @if is_reinvitation {
            p.notice { "This moves " (name) "'s seat here from another phone. Everyone in the game is told, and that phone can take it back." }
        }
        form method="post" {
            (device.key_field())
            div.submit { button.primary { "Join as " (name) } }
        }
    };
    Ok(page("Join a game", content).into_response())
}

async fn claim(device: Device, Path(code): Path<String>) -> Result<Response, Fault> {
    let id = device.host.claim(&Secret::presented(&code), &device.secret).map_err(spent)?;
    Ok(Address::GAMES.join(id).redirect())
}

fn spent(error: host::Error) -> Fault {
    let advice = "This invitation has been used or withdrawn. Another player can invite you again, from the foot of the game's page.";
    Fault::advising(error, advice)
}

/// The invitations that a device has given out and that nobody has claimed.
pub(super) fn invitations(device: &Device, holding: &Holding, names: &[String]) -> Markup {
    html! {
        @for (position, (seat, code)) in holding.invitations.iter().enumerate() {
            details.drawer.invitation id={ "invitation-" (seat.0) "-" (position) } open[position == 0] {
                summary { (names[seat.index()]) ": scan this to join" }
                (qr_link(device, &Address::INVITATIONS.join(code.reveal())))
            }
        }
    }
}

/// An address in full, as another phone would reach it, and its QR code.
pub(super) fn qr_link(device: &Device, address: &Address) -> Markup {
    qr_code(&address.in_full(&device.origin))
}

pub(super) fn qr_code(address: &str) -> Markup {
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
