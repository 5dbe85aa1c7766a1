//! A game in play.

mod actions;
mod advice;
mod board;
mod desk;
mod seats;
mod table;

use ::board::{Edge, Point};
use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
    routing::{get, post},
};
pub(super) use desk::{Desk, Open, Visit};
use dice::Seat;
use engine::Shape;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;

use super::{
    card,
    controls::Printing,
    layout::{go_to, page, page_after},
    prompt, story,
};
use crate::{
    App, Fault, download,
    guard::{Device, Posted},
    stream,
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}", get(show))
        .route(
            "/games/{id}/answer",
            post(answer).get(async |Path(id): Path<String>| go_to_game(&id)),
        )
        .route("/games/{id}/hand", post(hand_over))
        .route("/games/{id}/share", get(seats::show).post(seats::act))
        .route("/games/{id}/events", get(follow))
        .route("/games/{id}/cards/{card}", get(show_card))
        .route("/games/{id}/advice/{prompt}", get(advice::show))
        .route("/games/{id}/log", get(log))
        .route("/games/{id}/sight", get(sight))
        .route("/games/{id}/scenario.pdf", get(scenario_sheet))
        .route("/games/{id}/house-rules.pdf", get(house_rules_sheet))
}

/// An answer that was refused, to be shown again with what was wrong.
pub(super) struct Retry {
    pub(super) fault: Fault,
    pub(super) prompt: String,
    pub(super) answer: Value,
}

#[derive(Deserialize)]
struct Angle {
    /// The edge from which to draw the map.
    from: Option<Edge>,
}

async fn show(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    Query(angle): Query<Angle>,
) -> Result<Response, Fault> {
    render(&Visit::new(&app.host, &device, &id)?, angle.from)
}

fn render(visit: &Visit<'_>, from: Option<Edge>) -> Result<Response, Fault> {
    visit.at_desk(|mut desk| {
        desk.view.map.seen_from = from.unwrap_or(desk.view.map.seen_from);
        page_after(
            visit.retry.as_ref().map(|retry| &retry.fault),
            &desk.view.title,
            if desk.view.screen { board::battle(&desk) } else { table::table(&desk) },
        )
    })
}

async fn answer(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    posted: Posted,
) -> Result<Response, Fault> {
    let (visit, prompt) = (Visit::new(&app.host, &device, &id)?, posted.text("prompt"));
    let mut answer = Value::Null;
    let mut send = || {
        let asked = visit.at_desk(|desk| {
            let open = desk.find(prompt)?;
            Some((open.seat, open.fellows.clone(), open.prompt.request.clone(), desk.terms.clone()))
        })?;
        let (seat, fellows, request, terms) = asked.ok_or_else(too_late)?;
        answer = prompt::read(&request, &posted, &visit, &terms)?;
        app.host.answer(&id, seat, prompt, &answer)?;
        if let Shape::Document { .. } = request.shape {
            visit.note_hand_in(seat, posted.get("list"))?;
        }
        for (seat, prompt) in fellows {
            match app.host.answer(&id, seat, &prompt, &answer) {
                // One refusal has settled it.
                Err(host::Error::Stale) => break,
                taken => taken?,
            }
        }
        visit.tidy_up(request.ask.private)
    };
    match send() {
        Ok(()) => Ok(go_to_game(&id)),
        Err(fault) => render(
            &Visit { retry: Some(Retry { fault, prompt: prompt.to_owned(), answer }), ..visit },
            None,
        ),
    }
}

fn too_late() -> Fault {
    let reason =
        "Your answer was not taken, because its question is no longer open. The game has moved on.";
    Fault::new(StatusCode::CONFLICT, reason)
}

async fn hand_over(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
    posted: Posted,
) -> Result<Response, Fault> {
    app.host.read(&id, |_| ())?;
    app.host.hand_over(&id, &device.secret, posted.parsed("seat").map(Seat))?;
    Ok(go_to_game(&id))
}

async fn follow(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Response, Fault> {
    stream::follow(&app, app.host.changes(&id), "version", move |host| {
        Visit::new(host, &device, &id)?.at_desk(|desk| desk.version)
    })
}

async fn show_card(
    State(app): State<App>,
    device: Device,
    Path((id, card)): Path<(String, String)>,
) -> Result<Markup, Fault> {
    let content = Visit::new(&app.host, &device, &id)?.at_desk(|desk| {
        let (_, shown) = desk.view.card(&card)?;
        let about_it = desk.actions.iter().filter(|open| open.ask().card.as_ref() == Some(&card));
        Some(html! {
            (back_to(&id))
            @match &shown.front {
                Some(front) => (card::front(front)),
                None => { h1 { (shown.category) } p { "This card is face down." } }
            }
            @if let Some(front) = shown.front.as_ref().filter(|_| !shown.states.is_empty()) {
                p.notice { b { (front.name) ": " } (shown.states.join(" · ")) }
            }
            @for open in desk.prompts.iter().take(1).filter(|_| desk.pass_to.is_none()) {
                (prompt::pick_card(&desk, open, &card))
            }
            @for open in about_it {
                details.drawer.about-card open[prompt::fits_dock(open.prompt.request)] {
                    summary { (open.ask().text) }
                    (prompt::form(&desk, open))
                    (prompt::help(open.ask()))
                }
            }
        })
    })?;
    Ok(page("Card", content.ok_or_else(Fault::not_found)?))
}

async fn log(
    State(app): State<App>,
    device: Device,
    Path(id): Path<String>,
) -> Result<Markup, Fault> {
    let viewer = app.host.holding(&id, &device.secret)?.viewer();
    let lines = app.host.read(&id, |game| story::lines(game.log(viewer)))?;
    Ok(page("Log", html! { (back_to(&id)) h1 { "The whole log" } (lines) }))
}

/// The outline of what can be seen from a spot on the board.
async fn sight(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(from): Query<Point>,
) -> Result<Json<Vec<Point>>, Fault> {
    Ok(Json(app.host.read(&id, |game| game.horizon(from))?))
}

async fn scenario_sheet(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(on): Query<Printing>,
) -> Result<Response, Fault> {
    let sheet = app.host.read(&id, |game| print::scenario_sheet(game, on.paper))?;
    Ok(download::pdf("scenario", sheet?))
}

async fn house_rules_sheet(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(on): Query<Printing>,
) -> Result<Response, Fault> {
    let sheet =
        app.host.read(&id, |game| print::house_rules_sheet(&game.terms().house, on.paper))?;
    Ok(download::pdf("house rules", sheet?))
}

/// An id that came from a path may hold what no header can, so it is escaped again.
fn go_to_game(id: &str) -> Response {
    go_to(&format!("/games/{}", form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>()))
}

pub(super) fn back_to(game: &str) -> Markup {
    html! { p.back-link { a href={ "/games/" (game) } { "← Back to the game" } } }
}
