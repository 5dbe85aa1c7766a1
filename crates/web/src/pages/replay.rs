//! Looking back: stepping through a game, its reports, and its file.

use axum::{
    Router,
    extract::{Path, Query},
    routing::get,
};
use dice::Seat;
use game::{CardView, Chronicle, Standing};
use maud::{Markup, html};
use print::ReportFormat;
use rules::battle::Face;
use serde::Deserialize;

use super::{card, layout::page, story};
use crate::{Address, App, Fault, download, guard::Device};

pub(super) fn routes() -> Router<App> {
    let report = async |device: Device, Path((id, format)): Path<(String, String)>| {
        download::report(&chronicle(&device, &id)?, &format)
    };
    let export = async |device: Device, Path(id): Path<String>, Query(wanted)| {
        let holding = device.host.holding(&id, &device.secret)?;
        download::game_file(&device.host, &id, holding.viewer(), !holding.seats.is_empty(), wanted)
    };
    Router::new()
        .route("/games/{id}/replay", get(replay))
        .route("/games/{id}/reports/{format}", get(report))
        .route("/games/{id}/export", get(export))
}

fn chronicle(device: &Device, id: &str) -> Result<Chronicle, Fault> {
    Ok(device.host.chronicle(id, device.host.holding(id, &device.secret)?.viewer())?)
}

/// Links to a game's reports and file, as rows of a list.
pub(super) fn report_links(id: &str) -> Markup {
    let game = Address::GAMES.join(id);
    html! {
        li {
            span { "Battle report" }
            @for format in ReportFormat::ALL { a href=(game.join("reports").join(format.key())) { (format.name()) } }
        }
        li { a href=(game.join("export")) { "Save the game as a file" } }
    }
}

#[derive(Deserialize)]
struct StepQuery {
    /// From 1.
    step: Option<usize>,
}

async fn replay(
    device: Device,
    Path(id): Path<String>,
    Query(at): Query<StepQuery>,
) -> Result<Markup, Fault> {
    Ok(stepper(&chronicle(&device, &id)?, at.step, "", report_links(&id)))
}

/// One frame of a game. `query` starts the links to the others, and `links` are rows to go below it.
pub(super) fn stepper(
    chronicle: &Chronicle,
    step: Option<usize>,
    query: &str,
    links: Markup,
) -> Markup {
    let last = chronicle.frames.len();
    let step = step.unwrap_or(1).min(last).max(1);
    let to = |label: &str, text: &str, target: usize| {
        html! {
            @if (1..=last).contains(&target) && target != step {
                a.button href={ "?" (query) "step=" (target) } aria-label=(label) data-swap { (text) }
            } @else {
                button type="button" disabled aria-label=(label) { (text) }
            }
        }
    };
    let content = html! {
        h1 { (chronicle.title) }
        @if let Some(frame) = chronicle.frames.get(step - 1) {
            p.phase {
                @if let Some(turn) = frame.turn { "Turn " (turn.number) } @else { "Before the battle" }
                " · step " (step) " of " (last)
            }
            div.scoreboard {
                @for (seat, standing) in Seat::all(frame.standings.len()).zip(&frame.standings) {
                    div.player data-seat=(seat.0) { span.name { (chronicle.name(seat)) } span.vp { b { (standing.vp) } " VP" } }
                }
            }
            @let scene = chronicle.map_at(step - 1).filter(|scene| story::is_worth_drawing(scene));
            @let map = html! { @if let Some(scene) = scene { figure.map { (story::map(scene, chronicle.seen_from)) } } };
            @let news = html! { section.news { (story::lines(&Address::RULES, &frame.lines)) } };
            @if scene.is_some_and(|scene| !scene.squads.is_empty()) { div.replay-on-screen { (map) (news) } } @else { (news) (map) }
            @for (seat, standing) in Seat::all(frame.standings.len()).zip(&frame.standings) { (cards(chronicle, seat, standing)) }
        } @else {
            p { "Nothing has happened yet." }
        }
        ul.rows { (links) }
        nav.dock.stepper aria-label="Steps" {
            (to("First", "⇤", 1)) (to("Back", "← Back", step - 1)) (to("Next", "Next →", step + 1)) (to("Last", "⇥", last))
        }
    };
    page("Replay", content)
}

/// A seat's cards as they lay at the time.
fn cards(chronicle: &Chronicle, seat: Seat, standing: &Standing) -> Markup {
    let own = chronicle.viewer == Some(seat);
    let known = chronicle.players.get(seat.index()).map_or(&[][..], |player| &player.cards);
    let then =
        standing.cards.iter().take(import::limits::MAX_CARDS).filter_map(|(id, face, status)| {
            let card = known.iter().find(|card| card.id == *id)?;
            let front = card.front.as_deref().and_then(|front| match face {
                Face::Back if !own => None,
                Face::Transport if !own => front.transport_only().map(std::borrow::Cow::Owned),
                _ => Some(std::borrow::Cow::Borrowed(front)),
            });
            Some(CardView {
                face: *face,
                status: *status,
                front,
                id: id.clone(),
                category: card.category.clone(),
                states: Vec::new(),
                ..*card
            })
        });
    html! {
        @if !standing.cards.is_empty() {
            h2 { (chronicle.name(seat)) "'s cards" }
            div.cards data-seat=(seat.0) { @for card in then { div.card.out[card::is_out(&card)] { (card::tile(&card, own)) } } }
        }
    }
}
