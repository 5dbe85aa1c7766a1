//! One playtest: watching it run, reading its report, and replaying its games.

use axum::{
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
};
use host::Host;
use lab::playtest::{Example, Playtest, Report};
use maud::{Markup, html};
use serde::Deserialize;

use super::playable;
use crate::{
    Address, App, Fault, download,
    guard::{Device, Posted},
    pages::{controls::Controls, layout::page, replay},
};

/// A stored playtest, ready to play again.
pub(super) fn settings(host: &Host, id: &str) -> Result<Playtest, Fault> {
    playable(serde_json::from_str(&host.playtest(id)?.settings).map_err(host::Error::from)?)
}

fn report_as_json(host: &Host, id: &str) -> Result<String, Fault> {
    let stored = host.playtest(id)?.report;
    stored.ok_or_else(|| Fault::new(StatusCode::CONFLICT, "That playtest has not finished."))
}

fn report(host: &Host, id: &str) -> Result<Report, Fault> {
    Ok(serde_json::from_str(&report_as_json(host, id)?).map_err(host::Error::from)?)
}

pub(super) async fn show(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Markup, Fault> {
    // In this order, one that ends meanwhile is not taken for one that was cut short.
    let (running, stored) = (app.playtests.running(&id), app.host.playtest(&id)?);
    let here = Address::PLAYTESTS.join(&id);
    let again = html! {
        form.options method="post" action=(Address::PLAYTESTS) {
            (device.key_field())
            button name="again" value=(id) { "Run it again" small { "With the same armies, rules and seed." } }
        }
    };
    let content = html! {
        h1 { (stored.title) }
        @if let Some(job) = running {
            @let (done, all) = (job.progress.games(), job.playtest.games());
            label.field { span { (done) " of " (all) " games" } progress value=(done) max=(all) {} }
            p.unscripted { a href=(here) { "See how far it has got" } }
            @if stored.belongs_to(&device.secret) {
                form.options method="post" action=(here.join("stop")) data-swap { (device.key_field()) button { "Stop, and show the results so far" } }
            }
        } @else if stored.report.is_some() {
            (findings(&report(&device.host, &id)?, &id))
            (again)
        } @else if crate::address::is_on_device() {
            (super::on_device::running(&device, &id, &stored.settings, settings(&app.host, &id)?.games()))
        } @else {
            p.notice { "This playtest was cut short, and has no report. Its settings have been kept." }
            (again)
        }
    };
    Ok(page(&stored.title, content))
}

fn findings(report: &Report, id: &str) -> Markup {
    let here = Address::PLAYTESTS.join(id);
    let replay = here.join("replay");
    let link = |example: &Example| {
        html! {
            a href=(replay.with("seed", example.seed)) { "seed " (example.seed) }
            @if example.changed { ", and " a href=(replay.with("changed", true).with("seed", example.seed)) { "with the change" } }
        }
    };
    html! {
        link rel="stylesheet" href=(Address::ASSETS.join("playtest.css"));
        (print::playtest_report(report, link))
        form.pair action=(replay) {
            (Controls(&Posted::default()).number("seed", "Replay any game, by its seed"))
            button { "Watch it" }
        }
        ul.rows {
            li { span { "Save the report" } a href=(here.join("report.html")) { "Web page" } a href=(here.join("report.json")) { "JSON" } }
            li { a href=(Address::PLAYTESTS.with("like", id)) { "Another playtest" } }
        }
    }
}

pub(super) async fn stop(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Response, Fault> {
    if !app.host.playtest(&id)?.belongs_to(&device.secret) {
        return Err(host::Error::Forbidden("Only whoever started a playtest can stop it.").into());
    }
    if let Some(job) = app.playtests.running(&id) {
        job.progress.stop();
    }
    Ok(Address::PLAYTESTS.join(id).redirect())
}

pub(super) async fn save_page(device: Device, Path(id): Path<String>) -> Result<Response, Fault> {
    let page = print::playtest_page(&report(&device.host, &id)?, &settings(&device.host, &id)?);
    Ok(download::attachment("playtest", "html", download::HTML, page))
}

pub(super) async fn save_json(device: Device, Path(id): Path<String>) -> Result<Response, Fault> {
    Ok(download::attachment(
        "playtest",
        "json",
        "application/json",
        report_as_json(&device.host, &id)?,
    ))
}

#[derive(Deserialize)]
pub(super) struct ReplayQuery {
    seed: u64,
    #[serde(default)]
    changed: bool,
    step: Option<usize>,
}

pub(super) async fn watch(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(ReplayQuery { seed, changed, step }): Query<ReplayQuery>,
) -> Result<Markup, Fault> {
    let mut chronicle = settings(&app.host, &id)?
        .replay(seed, changed)
        .map_err(|stalled| Fault::new(StatusCode::INTERNAL_SERVER_ERROR, stalled))?;
    let rules = if changed { ", with the change" } else { "" };
    chronicle.title = format!("{}: seed {seed}{rules}", chronicle.title);
    let back = html! { li { a href=(Address::PLAYTESTS.join(id)) { "Back to the playtest" } } };
    Ok(replay::stepper(&chronicle, step, &format!("seed={seed}&changed={changed}&"), back))
}
