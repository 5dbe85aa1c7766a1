//! A player's personal code, which brings their seats and lists to any other device.

use axum::{
    Extension, Router,
    extract::{Path, State},
    response::{IntoResponse, Response},
    routing::get,
};
use host::{PersonalCode, Secret};
use maud::{Markup, html};

use super::{
    join::qr_link,
    layout::{ago, page_after, problems},
};
use crate::{
    Address, App, Fault,
    guard::{BecomeDevice, Device, Posted, Sender},
};

pub(super) fn routes() -> Router<App> {
    let own = async |device: Device| page(&device, "", None);
    // Opening the link changes nothing, so a messaging app's preview gains nothing by it.
    let linked = async |device: Device, Path(code): Path<String>| page(&device, &code, None);
    Router::new().route("/me", get(own).post(act)).route("/me/{code}", get(linked))
}

async fn act(
    State(app): State<App>,
    device: Device,
    sender: Sender,
    posted: Posted,
) -> Result<Response, Fault> {
    let (secret, next) = match posted.has("renew") {
        true => (app.host.renew_code(&device.secret).map_err(Fault::from), Address::PERSONAL_CODE),
        false => (restore(&app, &device, sender, &posted), Address::HOME),
    };
    match secret {
        Ok(secret) => Ok((Extension(BecomeDevice(secret)), next.redirect()).into_response()),
        Err(fault) => page(&device, posted.text("code"), Some(&fault)),
    }
}

/// The device that the code stands for. What this one has goes with it, unless it is somebody else's.
fn restore(app: &App, device: &Device, sender: Sender, posted: &Posted) -> Result<Secret, Fault> {
    let found = app.host.device_with_code(posted.text("code"));
    let is_known = !matches!(found, Err(host::Error::NotFound(_)));
    if !app.guessed_codes.check(app.host.world(), sender, || is_known)? {
        return Err(Fault::refused([
            "This server has no such code. Check it, or ask another player to invite you again.",
        ]));
    }
    let owner = found?;
    if owner != device.secret {
        app.host.restore(&owner, (!posted.has("switch")).then_some(&device.secret))?;
    }
    Ok(owner)
}

fn page(device: &Device, typed: &str, fault: Option<&Fault>) -> Result<Response, Fault> {
    let own = device.host.personal_code(&device.secret)?;
    let entry = entry(device, typed, own.is_some());
    let content = html! {
        h1 { "Your personal code" }
        (problems(fault))
        @match &own {
            Some(own) if typed.is_empty() => { (shown( device, own)) (entry) }
            Some(own) => { (entry) (shown( device, own)) }
            None => { (entry) p.help { "This browser gets a code of its own once it has a game or a list." } }
        }
    };
    Ok(page_after(fault, "Your personal code", content))
}

fn shown(device: &Device, PersonalCode { code, used }: &PersonalCode) -> Markup {
    html! {
        section.invitation {
            p #code .personal-code { (code.reveal()) }
            p { "Write it down, or send yourself the link. It opens your games, lists and tournaments on any device, so show it to nobody." }
            details.drawer { summary { "As a link and a QR code" } (qr_link(device, &Address::PERSONAL_CODE.join(code.reveal()))) }
        }
        @if let Some(used) = used { p.notice { "This code last opened another device " (ago(*used, device.host.now())) "." } }
        details #renew .drawer {
            summary { "Has somebody else seen it?" }
            p.help { "A new code ends the old one, and shuts out every device but this." }
            form.options method="post" action=(Address::PERSONAL_CODE) { (device.key_field()) button name="renew" { "Make a new code" } }
        }
    }
}

fn entry(device: &Device, typed: &str, has_own: bool) -> Markup {
    html! {
        h2 { "On a new phone, or at a new address" }
        form #enter-code method="post" action=(Address::PERSONAL_CODE) {
            (device.key_field())
            label.field {
                span { "The code from your other device" }
                input type="text" name="code" value=(typed) autocomplete="off" autocapitalize="characters" spellcheck="false" data-secret required;
            }
            div.options {
                button.primary { "Open my games and lists" }
                @if has_own {
                    p.help { "This browser's own games and lists will join them." }
                    button name="switch" { "This phone is borrowed" small { "Keep its owner's things apart. They need its code to get them back, so note that first." } }
                }
            }
        }
    }
}
