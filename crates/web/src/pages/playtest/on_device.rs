//! A playtest on a device that runs the site itself. A worker of its page plays it, and hands in the report.

use axum::{extract::Path, response::Response};
use lab::playtest::Report;
use maud::{Markup, html};

use crate::{
    Address, Fault,
    address::is_on_device,
    guard::{Device, Posted},
};

pub(super) fn running(device: &Device, id: &str, settings: &str, games: u32) -> Markup {
    html! {
        form method="post" action=(Address::PLAYTESTS.join(id).join("report")) data-playtest=(settings) {
            (device.key_field())
            input type="hidden" name="report";
            label.field { span { b data-played { "0" } " of " (games) " games" } progress value="0" max=(games) {} }
            p.help { "It plays while this page is open. If you leave, it goes on from here when you come back." }
            div.options { button type="button" data-stop { "Stop, and show the results so far" } }
            button hidden data-send { "Keep the report" }
        }
    }
}

pub(super) async fn keep(
    device: Device,
    Path(id): Path<String>,
    posted: Posted,
) -> Result<Response, Fault> {
    let stored =
        is_on_device().then(|| device.host.playtest(&id)).ok_or_else(Fault::not_found)??;
    serde_json::from_str::<Report>(posted.text("report")).map_err(host::Error::from)?;
    if stored.report.is_none() {
        device.host.finish_playtest(&id, posted.text("report"))?;
    }
    Ok(Address::PLAYTESTS.join(id).redirect())
}
