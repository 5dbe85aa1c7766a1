//! Private links: showing them, renewing them, and opening one.

use axum::{
    extract::Path,
    response::{IntoResponse, Response},
};
use host::{LinkMaker, Secret};
use maud::{Markup, html};
use tournament::Role;

use super::{Page, Visit, visit::heading};
use crate::{
    Address, Fault,
    guard::Device,
    pages::{join::qr_link, layout::page},
};

/// Somebody's link as a QR code, if this device made it.
pub(super) fn shown(visit: &Visit, of: Role) -> Result<Option<Markup>, Fault> {
    let link = visit.device.host.link(&visit.id, of, &visit.device.secret)?;
    let address = link.map(|link| Address::PRIVATE_LINKS.join(link.reveal()));
    Ok(address.map(|address| html! { div.invitation { (qr_link(&visit.device, &address)) } }))
}

pub(super) fn renew(visit: &Visit, of: Role) -> Result<(), Fault> {
    let device = &visit.device.secret;
    let maker = match of {
        Role::Organiser => LinkMaker::Holder(device),
        _ => LinkMaker::Organiser(device),
    };
    visit.device.host.renew_link(&visit.id, visit.roles.highest(), of, maker)?;
    Ok(())
}

/// Opening the link changes nothing, so a messaging app's preview can't take a player's place.
pub(super) async fn ask(device: Device, Path(link): Path<String>) -> Result<Response, Fault> {
    let link = Secret::presented(&link);
    if let Some((id, role)) = device.host.opened_link(&link, &device.secret)? {
        return Ok(go_in(&id, role));
    }
    let (id, role) = device.host.link_holder(&link).map_err(ended)?;
    let content = device.host.tournament(&id, Role::Visitor, |view| {
        html! {
            (heading(view))
            form method="post" {
                (device.key_field())
                div.submit { button.primary {
                    @match role.player() {
                        Some(player) => { "Play as " (view.ledger.name(player)) }
                        None => "Run this tournament",
                    }
                } }
            }
        }
    })?;
    Ok(page("A private link", content).into_response())
}

pub(super) async fn open(device: Device, Path(link): Path<String>) -> Result<Response, Fault> {
    let (id, role) =
        device.host.open_link(&Secret::presented(&link), &device.secret).map_err(ended)?;
    Ok(go_in(&id, role))
}

fn go_in(id: &str, role: Role) -> Response {
    Page::home(role == Role::Organiser).of(id).redirect()
}

fn ended(error: host::Error) -> Fault {
    let advice =
        "This link does not work. If a newer one has ended it, ask the organiser for that.";
    Fault::advising(error, advice)
}
