//! Deleting games, lists and playtests, and bringing them back.

use axum::{Router, response::Response, routing::post};
use host::KEPT_FOR_DAYS;
use maud::{Markup, html};
use serde::Deserialize;

use crate::{
    Address, App, Fault,
    guard::{Device, Posted},
};

/// The pages that list what can be deleted.
const PAGES: [Address; 4] = [Address::HOME, Address::LISTS, Address::PLAYTESTS, Address::WORKSHOP];

pub(super) fn routes() -> Router<App> {
    Router::new().route("/bin", post(act))
}

async fn act(device: Device, posted: Posted) -> Result<Response, Fault> {
    let page = PAGES.into_iter().find(|page| page.path() == posted.text("page"));
    let page = page.unwrap_or(Address::HOME);
    let Some(id) = posted.get("delete") else {
        device.host.undelete(&device.secret, posted.text("restore"))?;
        return Ok(page.redirect());
    };
    device.host.delete(&device.secret, id)?;
    Ok(page.with("deleted", id).redirect())
}

/// What has just been deleted, from a page's query.
#[derive(Default, Deserialize)]
pub(super) struct JustDeleted {
    deleted: Option<String>,
}

/// The bin as one page shows it.
pub(super) struct Bin<'a> {
    pub(super) device: &'a Device,
    pub(super) page: Address,
    /// The id and the title of each deleted thing.
    pub(super) deleted: Vec<(&'a str, &'a str)>,
}

impl Bin<'_> {
    /// A form for [`delete_button`]s.
    pub(super) fn form(&self, content: Markup) -> Markup {
        html! {
            form method="post" action=(Address::BIN) {
                (self.device.key_field())
                input type="hidden" name="page" value=(self.page.path());
                (content)
            }
        }
    }

    pub(super) fn undo(&self, just: &JustDeleted) -> Markup {
        html! {
            @if let Some((id, title)) = self.deleted.iter().find(|(id, _)| Some(*id) == just.deleted.as_deref()) {
                (self.form(html! {
                    div #undo .notice role="status" { div { "Deleted: " (title) } button name="restore" value=(id) { "Undo" } }
                }))
            }
        }
    }

    pub(super) fn drawer(&self) -> Markup {
        html! {
            @if !self.deleted.is_empty() {
                details #bin .drawer {
                    summary { "Deleted " small { "kept for " (KEPT_FOR_DAYS) " days" } }
                    (self.form(html! { ul.rows { @for (id, title) in &self.deleted { (restore_row(id, title)) } } }))
                }
            }
        }
    }
}

pub(super) fn restore_row(id: &str, title: &str) -> Markup {
    html! { li { div { (title) } button.slight name="restore" value=(id) aria-label={ "Restore " (title) } { "Restore" } } }
}

pub(super) fn delete_button(id: &str, title: &str) -> Markup {
    html! { button.slight name="delete" value=(id) aria-label={ "Delete " (title) } { "Delete" } }
}
