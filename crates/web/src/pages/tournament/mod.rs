//! A tournament: the players' page, the organiser's desk, and the projector.
//!
//! Each page posts to its own address, so that a refused form comes back as it was typed.

mod desk;
mod draft;
mod game_banner;
mod links;
mod list;
mod mission;
mod page;
mod player;
mod player_panel;
mod public;
mod result;
mod rounds;
mod screen;
mod settings;
mod standings;
mod subject;
mod visit;

use axum::{
    Router,
    extract::{Path, Query},
    response::Response,
    routing::get,
};
use serde::Deserialize;
use subject::Subject;
use visit::{Organiser, Visit};

use crate::{App, Fault, paperwork, stream};

pub(super) use game_banner::GameBanner;
pub(super) use list::terms_for;
pub(super) use page::Page;

/// The path of a page about one player.
type AtPlayer = Path<(String, tournament::PlayerId)>;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/tournaments/new", get(settings::new).post(settings::create))
        .route("/tournaments/{id}", get(public::show).post(public::act))
        .route("/tournaments/{id}/events", get(follow))
        .route("/tournaments/{id}/screen", get(screen::show))
        .route("/tournaments/{id}/screen/events", get(follow))
        .route("/tournaments/{id}/desk", get(desk::show).post(desk::act))
        .route("/tournaments/{id}/desk/events", get(async |Organiser(visit)| follow(visit).await))
        .route("/tournaments/{id}/settings", get(settings::show).post(settings::amend))
        .route("/tournaments/{id}/draft", get(draft::show).post(draft::save))
        .route("/tournaments/{id}/players/{player}", get(player::show).post(player::act))
        .route("/tournaments/{id}/players/{player}/list", get(list::show).post(list::hand_in))
        .route("/tournaments/{id}/rounds/{round}/{table}", get(result::show).post(result::correct))
        .route("/tournaments/{id}/files/{name}", get(file))
        .route("/pass/{link}", get(links::ask).post(links::open))
}

async fn follow(visit: Visit) -> Result<Response, Fault> {
    let Visit { device, id, .. } = visit;
    let (host, changes) = (device.host.clone(), device.host.tournament_changes(&id));
    stream::follow(host, changes, "version", move || visit::version(&id, &device))
}

#[derive(Deserialize)]
struct CardsQuery {
    /// Whether an organiser who plays wants their own cards, and not everyone's.
    #[serde(default)]
    own: bool,
}

async fn file(
    visit: Visit,
    Path((_, name)): Path<(String, String)>,
    Query(wanted): Query<paperwork::PrintQuery>,
    Query(whose): Query<CardsQuery>,
) -> Result<Response, Fault> {
    let role = if whose.own { visit.roles.as_player() } else { visit.roles.highest() };
    paperwork::file(&visit.device.host, &visit.id, role, &name, wanted)
}
