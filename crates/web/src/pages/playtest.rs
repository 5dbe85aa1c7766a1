//! Playtests: asking for one, watching it run, and reading its report.

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use lab::playtest::{Design, Example, Playtest, Report};
use maud::{Markup, html};
use rules::{HouseRules, Module};
use serde::Deserialize;

use super::{
    armies::{Armies, bots},
    controls::Controls,
    house_rules,
    layout::{go_to, page, page_after, problems},
    replay,
};
use crate::{
    App, Fault, assets, download,
    guard::{Device, Posted},
    playtests::Job,
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/playtests", get(ask).post(start))
        .route("/playtests/{id}", get(show))
        .route("/playtests/{id}/stop", post(stop))
        .route("/playtests/{id}/report.html", get(save_page))
        .route("/playtests/{id}/report.json", get(save_json))
        .route("/playtests/{id}/replay", get(watch))
}

async fn ask(State(app): State<App>, device: Device) -> Result<Response, Fault> {
    let mut usual = Posted::default();
    for (name, value) in
        [("army-1", "fenwick"), ("army-2", "harrowgate"), ("games", "1000"), ("seed", "1")]
    {
        usual.set(name, value);
    }
    form(&app, &device, &usual, None)
}

async fn start(State(app): State<App>, device: Device, posted: Posted) -> Result<Response, Fault> {
    let (posted, id) =
        (house_rules::with_file_as_text(posted), app.host.new_secret()?.reveal().to_owned());
    let design = design(&posted, &Armies::of(&app.host, &device)?);
    let playtest = design
        .and_then(|design| Playtest::new(design).map_err(|refused| Fault::refused(refused.0)));
    match playtest
        .and_then(|playtest| app.playtests.start(id.clone(), device.secret.clone(), playtest))
    {
        Ok(()) => Ok(go_to(&format!("/playtests/{id}"))),
        Err(fault) => form(&app, &device, &posted, Some(&fault)),
    }
}

fn design(posted: &Posted, armies: &Armies) -> Result<Design, Fault> {
    let refuse = |why: &str| Fault::refused([why]);
    let army = |name| {
        armies.find(posted.text(name)).cloned().ok_or_else(|| refuse("Pick an army for each side."))
    };
    let bot = |name| posted.text(name).parse().map_err(|why: String| refuse(&why));
    let changes = posted.text("compare").lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(Design {
        armies: [army("army-1")?, army("army-2")?],
        bots: [bot("bot-1")?, bot("bot-2")?],
        scenario: [Module::Engagement, Module::FogBank]
            .into_iter()
            .find(|module| module.key() == posted.text("scenario")),
        rules: HouseRules::from_preset_or_file(house_rules::chosen(posted))?,
        compare: changes.map(String::from).collect(),
        table: None,
        games: posted
            .text("games")
            .replace([',', ' '], "")
            .parse()
            .map_err(|_| refuse("Give the games as a whole number."))?,
        seed: posted.parsed("seed").ok_or_else(|| refuse("Give the seed as a whole number."))?,
    })
}

fn form(
    app: &App,
    device: &Device,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Result<Response, Fault> {
    let (form, armies) = (Controls(posted), Armies::of(&app.host, device)?);
    let scenarios = [
        ("straight", "Straight fight"),
        (Module::Engagement.key(), "Rules of Engagement"),
        (Module::FogBank.key(), "Fog Bank"),
    ];
    let mut own = app.playtests.all();
    own.retain(|job| job.owner == device.secret);
    let content = html! {
        h1 { "Playtests" }
        p.help {
            "Two bots fight many 41kR battles, each on a new table. To try an army of your own, add it to your "
            a href="/lists" { "lists" } " first."
        }
        (problems(fault))
        form method="post" action="/playtests" enctype="multipart/form-data" {
            (device.key_field())
            @for (side, label) in [(1, "First army"), (2, "Second army")] {
                (form.select(&format!("army-{side}"), label, armies.options()))
                (form.select(&format!("bot-{side}"), "Played by", bots()))
            }
            (form.one_of("scenario", "Scenario", &scenarios))
            div.pair { (form.number("games", "Games")) (form.number("seed", "Seed")) }
            (form.lines("compare", "Changes to try, if any: one to a line", 2))
            p.help {
                "Such as " code { "41kr.incoming_pins=false" } ". Each game is then played both ways. The keys are in "
                a href="/house-rules/as-written.toml" { "the rules file" } "."
            }
            details.drawer open[!posted.text("rules-text").is_empty()] {
                summary { "House rules" }
                (house_rules::controls(form))
            }
            div.submit { button.primary { "Run the playtest" } }
        }
        @if !own.is_empty() {
            h2 { "Your playtests" }
            ul.rows {
                @for job in own {
                    li { a href={ "/playtests/" (job.id) } { (job.playtest.title()) } small { (job.progress.games()) " games" } }
                }
            }
        }
    };
    Ok(page_after(fault, "Playtests", content))
}

fn report(job: &Job) -> Result<&Report, Fault> {
    let done = job
        .report
        .get()
        .ok_or_else(|| Fault::new(StatusCode::CONFLICT, "That playtest is still running."))?;
    done.as_ref().map_err(|stalled| Fault::new(StatusCode::INTERNAL_SERVER_ERROR, stalled))
}

async fn show(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Response, Fault> {
    let job = app.playtests.find(&id)?;
    let (title, path) = (job.playtest.title(), format!("/playtests/{}", job.id));
    if job.report.get().is_none() {
        let (done, all) = (job.progress.games(), job.playtest.games());
        let content = html! {
            h1 { (title) }
            label.field { span { (done) " of " (all) " games" } progress value=(done) max=(all) {} }
            noscript { p { a href=(path) { "See how far it has got" } } }
            @if job.owner == device.secret {
                form.options method="post" action={ (path) "/stop" } data-swap { (device.key_field()) button { "Stop, and show the results so far" } }
            }
        };
        return Ok(page("Playtest", content).into_response());
    }
    let link = |example: &Example| {
        html! {
            a href={ (path) "/replay?seed=" (example.seed) } { "seed " (example.seed) }
            @if example.changed { ", and " a href={ (path) "/replay?changed=true&seed=" (example.seed) } { "with the change" } }
        }
    };
    let content = html! {
        link rel="stylesheet" href=(assets::PLAYTEST_STYLES);
        h1 { (title) }
        (print::playtest_report(report(&job)?, link))
        form.pair action={ (path) "/replay" } {
            (Controls(&Posted::default()).number("seed", "Replay any game, by its seed"))
            button { "Watch it" }
        }
        ul.rows {
            li { span { "Save the report" } a href={ (path) "/report.html" } { "Web page" } a href={ (path) "/report.json" } { "JSON" } }
            li { a href="/playtests" { "Another playtest" } }
        }
    };
    Ok(page("Playtest", content).into_response())
}

async fn stop(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    _: Posted,
) -> Result<Response, Fault> {
    let job = app.playtests.find(&id)?;
    if job.owner != device.secret {
        return Err(Fault::new(
            StatusCode::FORBIDDEN,
            "Only whoever started a playtest can stop it.",
        ));
    }
    job.progress.stop();
    Ok(go_to(&format!("/playtests/{}", job.id)))
}

async fn save_page(State(app): State<App>, Path(id): Path<String>) -> Result<Response, Fault> {
    let page = print::playtest_page(report(&*app.playtests.find(&id)?)?);
    Ok(download::attachment("playtest", "html", "text/html; charset=utf-8", page))
}

async fn save_json(State(app): State<App>, Path(id): Path<String>) -> Result<Response, Fault> {
    let job = app.playtests.find(&id)?;
    Ok(download::attachment("playtest", "json", "application/json", Json(report(&job)?)))
}

#[derive(Deserialize)]
struct Wanted {
    seed: u64,
    #[serde(default)]
    changed: bool,
    step: Option<usize>,
}

async fn watch(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(Wanted { seed, changed, step }): Query<Wanted>,
) -> Result<Markup, Fault> {
    let job = app.playtests.find(&id)?;
    let chronicle = job
        .playtest
        .replay(seed, changed)
        .map_err(|stalled| Fault::new(StatusCode::INTERNAL_SERVER_ERROR, stalled))?;
    let back = html! { li { a href={ "/playtests/" (job.id) } { "Back to the playtest" } } };
    Ok(replay::stepper(&chronicle, step, &format!("seed={seed}&changed={changed}&"), back))
}
