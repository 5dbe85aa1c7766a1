//! Creating, reading and answering games.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequestParts, Path, Query, State},
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use dice::Seat;
use engine::{Advice, Line, record::Notice};
use game::{Game, Setup, View};
use host::{Host, Imported, Seating, Secret};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Body, JsonBody, Operation};
use crate::{
    Address, App, Fault, download,
    guard::{bearer, id_in_path},
    stream,
};

pub(super) fn operations() -> Vec<Operation> {
    let view = Body::json::<GameView<'static>>;
    vec![
        Operation::post("/api/games", "createGame", create, Body::json::<Setup>())
            .summary("Starts a game. Whoever does so holds every seat's token.")
            .gives(201, Body::json::<Created>())
            .fails(422, "The game, or a roster, is illegal."),
        Operation::get("/api/games/{id}", "viewGame", show)
            .summary("What a seat may see, or with no token, a spectator.")
            .seated(false)
            .gives(200, view()),
        Operation::post("/api/games/{id}/answers", "answer", answer, Body::json::<Answer>())
            .summary("Answers a prompt or takes an action. It is on disk before the reply, and safe to repeat.")
            .seated(true)
            .gives(200, view())
            .fails(409, "The id is spent or withdrawn.")
            .fails(422, "The answer is illegal."),
        Operation::get("/api/games/{id}/advice/{prompt}", "advise", advise)
            .summary("Exact odds for each answer to an open prompt or action that is `advised`.")
            .seated(true)
            .gives(200, Body::json::<Advice>())
            .fails(409, "The id is not open, or has no advice."),
        Operation::get("/api/games/{id}/events", "followGame", follow)
            .summary("A `view` event now and whenever the view changes, with a `heartbeat` between.")
            .seated(false)
            .gives(200, Body::text("text/event-stream")),
        Operation::get("/api/games/{id}/log", "readLog", log)
            .summary("The whole log, oldest first.")
            .seated(false)
            .gives(200, Body::json::<Vec<Line>>()),
        Operation::get("/api/games/{id}/reports/{format}", "writeReport", report)
            .summary("A battle report as `html`, `md` or `bbcode`.")
            .seated(false)
            .gives(200, Body::text("text/*")),
        Operation::get("/api/games/{id}/export", "exportGame", export)
            .summary("A game file, which holds what the requester may see.")
            .seated(false)
            .query::<download::Export>()
            .gives(200, Body::json::<Value>())
            .fails(403, "Only a seat may ask for the whole game.")
            .fails(409, "A seat has not released its secrets."),
        Operation::post("/api/games/{id}/releases", "releaseSecrets", release, Body::json::<Value>())
            .summary("A seat agrees that the game so far be exported whole. Everyone is told. The body is ignored.")
            .seated(true)
            .gives(200, view()),
        Operation::post("/api/imports", "importGame", import, Body::json::<Value>())
            .summary("Keeps a game file. A whole game can be played on, with the `seats` given. Any other serves for reports, export and the replay page.")
            .gives(201, Body::json::<Created>())
            .fails(422, "It is not a game file that this server can read."),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Created {
    id: String,
    /// In the order of `players`.
    seats: Vec<SeatToken>,
}

impl Created {
    fn new(id: String, tokens: &[Secret]) -> Self {
        let seat = |token: &Secret| SeatToken { token: token.reveal().to_owned() };
        Self { id, seats: tokens.iter().map(seat).collect() }
    }
}

#[derive(Serialize, JsonSchema)]
struct SeatToken {
    /// Send it as `Authorization: Bearer TOKEN`, or open `/join/TOKEN` once in a browser.
    token: String,
}

#[derive(Deserialize, JsonSchema)]
struct Answer {
    /// The id of a prompt or an action.
    prompt: String,
    /// What its `shape` calls for.
    answer: Value,
}

#[derive(Serialize, JsonSchema)]
struct GameView<'a> {
    id: &'a str,
    #[serde(flatten)]
    view: View<'a>,
}

/// The game in the path, and the seat whose token was sent, if one was.
#[derive(Clone)]
struct Caller {
    host: Arc<Host>,
    game: String,
    seat: Option<Seat>,
}

impl FromRequestParts<App> for Caller {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let (host, game) = (Arc::clone(&app.host), id_in_path(parts).await?);
        let seat_of = |token| host.read(&game, |_| ()).and_then(|()| host.seat_of(&game, &token));
        let seat = bearer(&parts.headers).map(seat_of).transpose()?;
        Ok(Self { host, game, seat })
    }
}

impl Caller {
    fn seated(&self) -> Result<Seat, Fault> {
        let advice = "Send a seat's token as `Authorization: Bearer TOKEN`.";
        self.seat.ok_or_else(|| Fault::new(StatusCode::UNAUTHORIZED, advice))
    }

    /// The view as JSON, written straight to text.
    fn view(&self) -> Result<String, Fault> {
        let write = |game: &Game| {
            serde_json::to_string(&GameView { id: &self.game, view: game.view(self.seat) })
        };
        Ok(self.host.read(&self.game, write)?.map_err(host::Error::from)?)
    }

    fn reply(&self) -> Result<Response, Fault> {
        Ok(([(header::CONTENT_TYPE, "application/json")], self.view()?).into_response())
    }
}

async fn create(
    State(app): State<App>,
    JsonBody(setup): JsonBody<Setup>,
) -> Result<Response, Fault> {
    let (id, tokens) = app.host.create(&setup, Seating::Tokens)?;
    let location = [(header::LOCATION, Address::API.join("games").join(&id).to_string())];
    Ok((StatusCode::CREATED, location, Json(Created::new(id, &tokens))).into_response())
}

async fn show(caller: Caller) -> Result<Response, Fault> {
    caller.reply()
}

async fn answer(caller: Caller, sent: Result<JsonBody<Answer>, Fault>) -> Result<Response, Fault> {
    let (seat, JsonBody(Answer { prompt, answer })) = (caller.seated()?, sent?);
    caller.host.answer(&caller.game, seat, &prompt, &answer)?;
    caller.host.let_bots_think(&caller.game)?.await?;
    caller.reply()
}

async fn advise(
    caller: Caller,
    Path((_, prompt)): Path<(String, String)>,
) -> Result<Json<Advice>, Fault> {
    let seat = caller.seated()?;
    let advice = caller.host.read(&caller.game, |game| game.advice(seat, &prompt))?;
    advice.map(Json).ok_or_else(Fault::no_advice)
}

async fn follow(caller: Caller) -> Result<Response, Fault> {
    let (host, changes) = (Arc::clone(&caller.host), caller.host.changes(&caller.game));
    stream::follow(host, changes, "view", move || caller.view())
}

async fn log(caller: Caller) -> Result<Json<Vec<Line>>, Fault> {
    Ok(Json(caller.host.read(&caller.game, |game| game.log(caller.seat).cloned().collect())?))
}

async fn report(
    caller: Caller,
    Path((_, format)): Path<(String, String)>,
) -> Result<Response, Fault> {
    download::report(&caller.host.chronicle(&caller.game, caller.seat)?, &format)
}

async fn export(caller: Caller, Query(wanted): Query<download::Export>) -> Result<Response, Fault> {
    download::game_file(&caller.host, &caller.game, caller.seat, caller.seat.is_some(), wanted)
}

async fn release(caller: Caller) -> Result<Response, Fault> {
    caller.host.note(&caller.game, Notice::Released(caller.seated()?))?;
    caller.reply()
}

async fn import(State(app): State<App>, file: Bytes) -> Result<Response, Fault> {
    let Imported { id, tokens, .. } = app.host.import(&file, None)?;
    Ok((StatusCode::CREATED, Json(Created::new(id, &tokens))).into_response())
}
