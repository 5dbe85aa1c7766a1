//! One file with all that a device has: saving it, and bringing one back.

use axum::{
    Router,
    extract::Query,
    response::Response,
    routing::{get, post},
};
use maud::html;
use rules::words::count;
use serde::Deserialize;

use super::{
    controls::Controls,
    layout::{page_after, problems},
};
use crate::{
    Address, App, Fault,
    address::is_on_device,
    download,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    let show = async |device: Device, Query(done): Query<Done>| page(&device, done, None);
    Router::new().route("/backup", get(show).post(save)).route("/backup/restore", post(restore))
}

/// How many things have just been restored, and how many were here already.
#[derive(Clone, Copy, Default, Deserialize)]
struct Done {
    added: Option<usize>,
    #[serde(default)]
    known: usize,
}

async fn save(device: Device) -> Result<Response, Fault> {
    let today = time::OffsetDateTime::from_unix_timestamp(device.host.now().cast_signed());
    let title =
        format!("sandtable backup {}", today.map(|it| it.date().to_string()).unwrap_or_default());
    Ok(download::attachment(
        &title,
        "sandtable",
        "application/octet-stream",
        device.host.belongings(&device.secret)?,
    ))
}

async fn restore(device: Device, posted: Posted) -> Response {
    let file = posted.file("backup").ok_or_else(|| Fault::refused(["Choose a backup first."]));
    match file.and_then(|file| Ok(device.host.restore_belongings(&device.secret, &file.bytes)?)) {
        Ok(it) if it.faults.is_empty() => {
            Address::BACKUP.with("added", it.added).with("known", it.known).redirect()
        }
        Ok(it) => page(
            &device,
            Done { added: Some(it.added), known: it.known },
            Some(&Fault::refused(it.faults)),
        ),
        Err(fault) => page(&device, Done::default(), Some(&fault)),
    }
}

fn page(device: &Device, done: Done, fault: Option<&Fault>) -> Response {
    let content = html! {
        h1 { "Backup" }
        (problems(fault))
        @if let Some(added) = done.added {
            p #restored .notice role="status" {
                "Added " (count(added as u64, "thing")) "."
                @if done.known > 0 { " This device had " (done.known) " already." }
                " " a href=(Address::HOME) { "See your games" } "."
            }
        }
        p { "One file holds your games, lists, rule sets, playtests and tournaments. It opens on any Sandtable, on a phone or on a club's server." }
        @if is_on_device() {
            p #kept .notice { "All of that is stored only in this browser, which may clear it if it runs short of room or you stay away. Adding Sandtable to the home screen makes that less likely." }
        } @else {
            p.help { "A game that others played on their own phones is saved as you saw it, to read. A tournament that players joined on their own phones is left out, and moves by its results file." }
        }
        form.options method="post" action=(Address::BACKUP) data-plain {
            (device.key_field())
            button.primary { "Save a backup" }
        }
        p.help { "It has the secrets of any game on this phone in it, and that game's log will say so." }
        h2 { "Bring one back" }
        form method="post" action=(Address::BACKUP.join("restore")) enctype="multipart/form-data" {
            (device.key_field())
            (Controls(&Posted::default()).file("backup", "A backup from any Sandtable"))
            p.help { "It adds what is missing here, and changes nothing that is here already." }
            button { "Restore it" }
        }
    };
    page_after(fault, "Backup", content)
}
