//! The home page, and bringing in a game from a file.

use axum::{
    Router,
    extract::State,
    response::Response,
    routing::{get, post},
};
use engine::record::Moment;
use maud::{Markup, html};
use rules::Module;

use super::{
    controls::Controls,
    layout::{go_to, page_after, problems},
};
use crate::{
    App, Fault,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(async |State(app): State<App>, device: Device| home(&app, &device, None)))
        .route("/import", post(import))
}

async fn import(State(app): State<App>, device: Device, posted: Posted) -> Result<Response, Fault> {
    let file = posted.file("game").ok_or_else(|| Fault::refused(["Choose a game file first."]));
    match file.and_then(|file| Ok(app.host.import(&file.bytes, Some(&device.secret))?)) {
        Ok(id) => Ok(go_to(&format!("/games/{id}/replay"))),
        Err(fault) => home(&app, &device, Some(&fault)),
    }
}

fn home(app: &App, device: &Device, fault: Option<&Fault>) -> Result<Response, Fault> {
    let games = app.host.games_of(&device.secret)?;
    let tournaments = tournaments(app, device)?;
    let content = html! {
        h1.motto { "A referee for your club's house rules" }
        (problems(fault))
        (tournaments)
        h2 { "Start a game" }
        div.tiles {
            @for module in Module::ALL {
                a.tile href={ "/new?module=" (module.key()) } { strong { (module) } span { (module.blurb()) } }
            }
            a.tile href="/new?edition=41kr" { strong { "41kR" } span { "2nd edition at 600 points, with Orders and Reactions." } }
            a.tile href="/new?edition=41kr&against=steady" { strong { "On screen" } span { "A 41kR battle with no miniatures, against a friend or a bot." } }
            a.tile href="/one-combat" { strong { "One combat" } span { "Straight to a charge, with no set-up." } }
            a.tile href="/tournaments/new" { strong { "A tournament" } span { "Swiss rounds and live standings, from one laptop." } }
        }
        @if !games.is_empty() {
            h2 { "Your games" }
            ul.rows {
                @for game in games {
                    li {
                        a href={ "/games/" (game.id) @if game.imported { "/replay" } } { (game.title) }
                        small { (ago(game.created, app.host.now())) }
                    }
                }
            }
        }
        h2 { "Between games" }
        ul.rows {
            li { a href="/lists" { "Army lists and printed cards" } }
            li { a href="/odds" { "Exact odds" } }
            li { a href="/rules" { "The rulebook" } }
            li { a href="/house-rules" { "Your club's house rules" } }
            li { a href="/lab" { "The lab: try a change to 41kR" } }
            li { a href="/playtests" { "Playtests: a thousand battles between bots" } }
        }
        details.drawer {
            summary { "Open a game file" }
            form method="post" action="/import" enctype="multipart/form-data" {
                (device.key_field())
                (Controls(&Posted::default()).file("game", "A game saved from any Sandtable"))
                button { "Open it" }
            }
        }
        p.colophon { "Sandtable is unofficial, and has no link with Games Workshop. The systems are their authors' work." }
    };
    Ok(page_after(fault, "Home", content))
}

/// Those that the device runs or plays in. One that can't be read must not spoil the page.
fn tournaments(app: &App, device: &Device) -> Result<Markup, Fault> {
    let row = |(id, created): (String, Moment)| {
        let pass = app.host.pass(&id, &device.secret).ok()?;
        let name = app.host.tournament(&id, pass.highest(), |view| view.settings.name.clone());
        Some(html! {
            li {
                a href={ "/tournaments/" (id) @if pass.organiser { "/desk" } } { (name.ok()?) }
                small { (ago(created, app.host.now())) }
            }
        })
    };
    let rows: Vec<_> =
        app.host.tournaments_of(&device.secret)?.into_iter().filter_map(row).collect();
    Ok(
        html! { @if !rows.is_empty() { h2 { "Your tournaments" } ul.rows { @for row in rows { (row) } } } },
    )
}

fn ago(then: Moment, now: Moment) -> String {
    match now.saturating_sub(then) / 60 {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
