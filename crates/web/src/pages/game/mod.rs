//! A game in play.

mod actions;
mod advice;
mod board;
mod guide;
mod last_turn;
mod phone_view;
mod reminders;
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
use dice::Seat;
use engine::Shape;
use maud::{Markup, html};
pub(super) use phone_view::{PhoneView, SeatPrompt, Visit};
use print::CardOptions;
use serde::Deserialize;
use serde_json::Value;

use super::{
    card,
    layout::{page, page_after},
    prompt, story,
};
use crate::{Address, App, Fault, download, guard::Posted, stream};

pub(super) fn routes() -> Router<App> {
    let to_game = async |Path(id): Path<String>| Address::GAMES.join(id).redirect();
    Router::new()
        .route("/games/{id}", get(show))
        .route("/games/{id}/answer", post(answer).get(to_game))
        .route("/games/{id}/hand", post(hand_over))
        .route("/games/{id}/share", get(seats::show).post(seats::act))
        .route("/games/{id}/events", get(follow))
        .route("/games/{id}/cards/{card}", get(show_card))
        .route("/games/{id}/advice/{prompt}", get(advice::show))
        .route("/games/{id}/preview/{prompt}", get(preview))
        .route("/games/{id}/last-turn", get(last_turn::show))
        .route("/games/{id}/log", get(log))
        .route("/games/{id}/rules/{name}", get(rules_as_played))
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
struct MapQuery {
    /// The edge from which to draw the map.
    from: Option<Edge>,
}

async fn show(visit: Visit, Query(map): Query<MapQuery>) -> Result<Response, Fault> {
    render(&visit, map.from)
}

fn render(visit: &Visit, from: Option<Edge>) -> Result<Response, Fault> {
    let is_first = visit.read(|game| game.terms().screen)?
        && visit.device.host.games_of(&visit.device.secret)?.len() == 1;
    visit.look(|mut phone| {
        phone.view.map.seen_from = from.unwrap_or(phone.view.map.seen_from);
        page_after(
            visit.retry.as_ref().map(|retry| &retry.fault),
            &phone.view.title,
            if phone.view.screen { board::battle(&phone, is_first) } else { table::table(&phone) },
        )
    })
}

async fn rules_as_played(
    visit: Visit,
    Path((_, name)): Path<(String, String)>,
) -> Result<Markup, Fault> {
    let house = visit.read(|game| game.terms().house.clone())?;
    super::rulebook::as_played(&visit.address().join("rules"), &name, &house)
}

async fn answer(visit: Visit, posted: Posted) -> Result<Response, Fault> {
    let prompt = posted.text("prompt");
    let mut answer = Value::Null;
    let mut send = || {
        let asked = visit.look(|phone| {
            let open = phone.find(prompt)?;
            let (request, terms) = (open.prompt.request.clone(), phone.terms.clone());
            Some((open.seat, open.co_voters.clone(), request, terms))
        })?;
        let (seat, co_voters, request, terms) = asked.ok_or_else(too_late)?;
        answer = prompt::read(&request, &posted, &visit, &terms)?;
        visit.device.host.answer(&visit.game, seat, prompt, &answer)?;
        if let Shape::Document { .. } = request.shape {
            visit.note_hand_in(seat, posted.get("list"))?;
        }
        for (seat, prompt) in co_voters {
            match visit.device.host.answer(&visit.game, seat, &prompt, &answer) {
                // One refusal has settled it.
                Err(host::Error::Stale) => break,
                taken => taken?,
            }
        }
        // The live stream brings the bots' moves, so nobody waits for them.
        drop(visit.device.host.let_bots_think(&visit.game)?);
        visit.hide_secrets_when_done(request.ask.private)
    };
    match send() {
        Ok(()) => Ok(visit.address().redirect()),
        Err(fault) => {
            let retry = Some(Retry { fault, prompt: prompt.to_owned(), answer });
            render(&Visit { retry, ..visit }, None)
        }
    }
}

fn too_late() -> Fault {
    let reason =
        "Your answer was not taken, because its question is no longer open. The game has moved on.";
    Fault::new(StatusCode::CONFLICT, reason)
}

async fn hand_over(visit: Visit, posted: Posted) -> Result<Response, Fault> {
    visit.read(|_| ())?;
    visit.device.host.hand_over(
        &visit.game,
        &visit.device.secret,
        posted.parsed("seat").map(Seat),
    )?;
    Ok(visit.address().redirect())
}

async fn follow(Visit { device, game, .. }: Visit) -> Result<Response, Fault> {
    let (host, changes) = (device.host.clone(), device.host.changes(&game));
    stream::follow(host, changes, "version", move || {
        Visit::new(&device, &game)?.look(|phone| phone.version)
    })
}

async fn show_card(visit: Visit, Path((_, card)): Path<(String, String)>) -> Result<Markup, Fault> {
    let content = visit.look(|phone| {
        let (_, shown) = phone.view.card(&card)?;
        let about_it = phone.actions.iter().filter(|open| open.ask().card.as_ref() == Some(&card));
        Some(html! {
            (back_to(&visit.game))
            @match &shown.front {
                Some(front) => (card::front(front)),
                None => { h1 { (shown.category) } p { "This card is face down." } }
            }
            @if let Some(front) = shown.front.as_ref().filter(|_| !shown.states.is_empty()) {
                p.notice { b { (front.name) ": " } (shown.states.join(" · ")) }
            }
            @for open in phone.prompts.iter().take(1).filter(|_| phone.pass_to.is_none()) {
                (prompt::pick_card(&phone, open, &card))
            }
            @for open in about_it {
                details.drawer.about-card open[prompt::fits_dock(open.prompt.request)] {
                    summary { (open.ask().text) }
                    (prompt::form(&phone, open))
                    (prompt::help(open.ask()))
                }
            }
        })
    })?;
    Ok(page("Card", content.ok_or_else(Fault::not_found)?))
}

async fn log(visit: Visit) -> Result<Markup, Fault> {
    let lines = visit.read(|game| {
        story::lines(&visit.address().join("rules"), game.log(visit.holding.viewer()))
    })?;
    Ok(page("Log", html! { (back_to(&visit.game)) h1 { "The whole log" } (lines) }))
}

/// The outline of what can be seen from a spot on the board.
async fn sight(
    State(app): State<App>,
    Path(id): Path<String>,
    Query(from): Query<Point>,
) -> Result<Json<Vec<Point>>, Fault> {
    Ok(Json(app.host.read(&id, |game| game.horizon(from))?))
}

/// Where each model would end, if a spot were the answer to a prompt.
async fn preview(
    visit: Visit,
    Path((_, prompt)): Path<(String, String)>,
    Query(spot): Query<Point>,
) -> Result<Json<Option<engine::Preview>>, Fault> {
    let answer = serde_json::json!(spot);
    let seats = &visit.holding.seats;
    visit.read(|game| Json(seats.iter().find_map(|seat| game.preview(*seat, &prompt, &answer))))
}

async fn scenario_sheet(visit: Visit, Query(on): Query<CardOptions>) -> Result<Response, Fault> {
    let sheet = visit.read(|game| print::scenario_sheet(game, on.paper))?;
    Ok(download::pdf("scenario", sheet?))
}

async fn house_rules_sheet(visit: Visit, Query(on): Query<CardOptions>) -> Result<Response, Fault> {
    let sheet = visit.read(|game| print::house_rules_sheet(&game.terms().house, on.paper))?;
    Ok(download::pdf("house rules", sheet?))
}

pub(super) fn back_to(game: &str) -> Markup {
    html! { p.back-link { a href=(Address::GAMES.join(game)) { "← Back to the game" } } }
}
