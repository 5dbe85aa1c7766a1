//! Asking for the server's passphrase.

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::post,
};
use host::Secret;
use maud::html;

use super::layout::{page, problems};
use crate::{
    Address, App, Fault,
    guard::{Device, Passphrase, Posted, Sender},
};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/passphrase", post(give).get(async || Address::HOME.redirect()))
}

async fn give(State(app): State<App>, device: Device, sender: Sender, posted: Posted) -> Response {
    let is_ours = |then: &Uri| then.host().is_none() && Passphrase::guards(then.path());
    let then = posted.parsed("then").filter(is_ours).map_or(Address::HOME, Address::from);
    let Some(passphrase) = &app.passphrase else { return then.redirect() };
    let guess = Secret::presented(posted.text("passphrase"));
    let fault = match passphrase.is(&app.host, &guess, sender) {
        Ok(true) => {
            let with =
                |cookie: Option<_>| (cookie.map(|it| [(header::SET_COOKIE, it)]), then.redirect());
            return passphrase.cookie(&device).map(with).into_response();
        }
        Ok(false) => Fault::new(StatusCode::FORBIDDEN, "That is not the passphrase."),
        Err(fault) => fault,
    };
    passphrase_page(&device, posted.text("then"), Some(&fault))
}

/// `then` is where the browser was going, within the site.
pub(crate) fn passphrase_page(device: &Device, then: &str, fault: Option<&Fault>) -> Response {
    let content = html! {
        h1 { "What is the passphrase?" }
        p { "Starting something new here needs your club's passphrase, once on each phone. An invitation needs none." }
        (problems(fault))
        form method="post" action=(Address::PASSPHRASE) {
            (device.key_field())
            input type="hidden" name="then" value=(then);
            label.field {
                span { "Passphrase" }
                input type="text" name="passphrase" autocomplete="off" autocapitalize="off" spellcheck="false" data-secret required;
            }
            div.submit { button.primary { "Go on" } }
        }
    };
    let status = fault.map_or(StatusCode::FORBIDDEN, |fault| fault.status);
    (status, page("Passphrase", content)).into_response()
}
