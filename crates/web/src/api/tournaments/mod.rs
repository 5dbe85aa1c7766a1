//! Creating, entering, reading and running tournaments.

mod view;

use std::sync::Arc;

use army::Roster;
use axum::{
    Json,
    body::Bytes,
    extract::{FromRequestParts, Path, Query, State},
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use host::{Host, LinkMaker};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tournament::{Command, PlayerId, Proposal, Role, Settings, spreadsheet};
use view::TournamentView;

use super::{Body, JsonBody, Operation};
use crate::{
    Address, App, Fault,
    guard::{bearer, id_in_path},
    paperwork, stream,
};

pub(super) fn operations() -> Vec<Operation> {
    let view = Body::json::<TournamentView<'static>>;
    vec![
        Operation::post("/api/tournaments", "createTournament", create, Body::json::<Proposal>())
            .summary("Starts a tournament. Whoever does so is its organiser.")
            .gives(201, Body::json::<Founded>())
            .fails(422, "No tournament can be run that way."),
        Operation::get("/api/tournaments/{id}", "viewTournament", show)
            .summary("What the organiser or a player may see, or with no token, anyone.")
            .linked(false)
            .gives(200, view()),
        Operation::get("/api/tournaments/{id}/events", "followTournament", follow)
            .summary("A `view` event now and whenever the view changes, with a `heartbeat` between.")
            .linked(false)
            .gives(200, Body::text("text/event-stream")),
        Operation::post("/api/tournaments/{id}/players", "enterPlayer", enter, Body::json::<Entrant>())
            .summary("Enters a player. It needs no token while entries are open, and otherwise the organiser's.")
            .linked(false)
            .gives(201, Body::json::<Entered>())
            .fails(422, "The name is taken, or won't do."),
        Operation::get("/api/tournaments/{id}/players/{player}/roster", "readEntry", roster)
            .summary("A player's list, for that player or the organiser. The player is told when the organiser reads it.")
            .linked(true)
            .gives(200, Body::json::<Roster>()),
        Operation::post("/api/tournaments/{id}/commands", "command", command, Body::json::<Command>())
            .summary("Does one thing to the tournament. It is on disk before the reply.")
            .linked(true)
            .gives(200, view())
            .fails(422, "It can't be done. Nothing has changed."),
        Operation::post("/api/tournaments/{id}/links", "renewLink", renew, Body::json::<Holder>())
            .summary("The organiser makes somebody a new token, which ends the old one.")
            .linked(true)
            .gives(201, Body::json::<Link>()),
        Operation::post("/api/tournaments/{id}/results", "carryOn", carry_on, Body::text("application/octet-stream"))
            .summary("Before round 1, the organiser brings in the players, rounds and results of a results file.")
            .linked(true)
            .gives(200, view())
            .fails(422, "The file can't be read, or play has begun. Nothing has changed."),
        Operation::get("/api/tournaments/{id}/files/{name}", "printTournament", file)
            .summary("`pairings.pdf`, `slips.pdf`, `standings.pdf`, `results.csv`, or with a token `cards.pdf`. The organiser's `cards.pdf` opens every list, and their owners are told.")
            .query::<paperwork::PrintQuery>()
            .linked(false)
            .gives(200, Body::text("*/*"))
            .fails(422, "There is nothing to print yet."),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Link {
    /// Send it as `Authorization: Bearer TOKEN`, or open `/pass/TOKEN` in a browser. A player's is
    /// also the token of their seat in each of their games.
    token: String,
}

impl From<host::Secret> for Link {
    fn from(link: host::Secret) -> Self {
        Self { token: link.reveal().to_owned() }
    }
}

#[derive(Serialize, JsonSchema)]
struct Founded {
    id: String,
    #[serde(flatten)]
    link: Link,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entrant {
    name: String,
    #[serde(default)]
    club: String,
}

#[derive(Serialize, JsonSchema)]
struct Entered {
    player: PlayerId,
    #[serde(flatten)]
    link: Link,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Holder {
    /// With none, the new token is the organiser's own.
    player: Option<PlayerId>,
}

/// The tournament in the path, and the token that was sent, if one was.
#[derive(Clone)]
struct Caller {
    host: Arc<Host>,
    id: String,
    token: Option<host::Secret>,
}

impl FromRequestParts<App> for Caller {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Fault> {
        let id = id_in_path(parts).await?;
        app.host.tournament(&id, Role::Visitor, |_| ())?;
        Ok(Self { host: Arc::clone(&app.host), id, token: bearer(&parts.headers) })
    }
}

impl Caller {
    /// It is looked up each time, so that a stream ends with its token.
    fn role(&self) -> Result<Role, Fault> {
        match self.token.as_ref().map(|token| self.host.link_holder(token)) {
            None => Ok(Role::Visitor),
            Some(Ok((id, role))) if id == self.id => Ok(role),
            Some(Ok(_) | Err(host::Error::NotFound(_))) => {
                let reason = "That token is not for this tournament, or a newer one has ended it.";
                Err(Fault::new(StatusCode::UNAUTHORIZED, reason))
            }
            Some(Err(error)) => Err(error.into()),
        }
    }

    fn holder(&self) -> Result<Role, Fault> {
        let advice = "Send your token as `Authorization: Bearer TOKEN`.";
        let role = Some(self.role()?).filter(|role| *role != Role::Visitor);
        role.ok_or_else(|| Fault::new(StatusCode::UNAUTHORIZED, advice))
    }

    fn view(&self, role: Role) -> Result<Value, Fault> {
        Ok(self
            .host
            .tournament(&self.id, role, |view| json!(TournamentView::new(&self.id, view)))?)
    }
}

async fn create(
    State(app): State<App>,
    JsonBody(wanted): JsonBody<Proposal>,
) -> Result<Response, Fault> {
    let settings = Settings::default().with(wanted).map_err(host::Error::from)?;
    let (id, link) = app.host.create_tournament(&settings, LinkMaker::Program)?;
    let location = [(header::LOCATION, Address::API.join("tournaments").join(&id).to_string())];
    Ok((StatusCode::CREATED, location, Json(Founded { id, link: link.into() })).into_response())
}

async fn show(caller: Caller) -> Result<Json<Value>, Fault> {
    caller.view(caller.role()?).map(Json)
}

async fn follow(caller: Caller) -> Result<Response, Fault> {
    let (host, changes) = (Arc::clone(&caller.host), caller.host.tournament_changes(&caller.id));
    stream::follow(host, changes, "view", move || Ok(caller.view(caller.role()?)?.to_string()))
}

async fn enter(caller: Caller, sent: Result<JsonBody<Entrant>, Fault>) -> Result<Response, Fault> {
    let (role, JsonBody(Entrant { name, club })) = (caller.role()?, sent?);
    let (player, link) = caller.host.enter(&caller.id, role, &name, &club, LinkMaker::Program)?;
    Ok((StatusCode::CREATED, Json(Entered { player, link: link.into() })).into_response())
}

async fn roster(
    caller: Caller,
    Path((_, player)): Path<(String, PlayerId)>,
) -> Result<Json<Value>, Fault> {
    let role = caller.holder()?;
    caller.host.open_lists(&caller.id, role, &[player])?;
    let entry = caller.host.tournament(&caller.id, role, |view| {
        view.own_entry(player).map(|entry| entry.roster.cloned())
    })?;
    let roster = entry.map_err(host::Error::from)?.ok_or(host::Error::NotFound("list"))?;
    Ok(Json(json!(roster)))
}

async fn command(
    caller: Caller,
    sent: Result<JsonBody<Command>, Fault>,
) -> Result<Json<Value>, Fault> {
    let (role, JsonBody(command)) = (caller.holder()?, sent?);
    caller.host.command(&caller.id, role, command)?;
    caller.view(role).map(Json)
}

async fn carry_on(caller: Caller, file: Bytes) -> Result<Json<Value>, Fault> {
    let (role, read) = (caller.holder()?, spreadsheet::read(&file)?);
    caller.host.carry_on(&caller.id, role, &read.ledger, LinkMaker::Program)?;
    let view = caller.host.tournament(&caller.id, role, |view| {
        let mut view = TournamentView::new(&caller.id, view);
        view.warnings.extend(read.warnings.iter().map(ToString::to_string));
        json!(view)
    });
    Ok(Json(view?))
}

async fn renew(caller: Caller, sent: Result<JsonBody<Holder>, Fault>) -> Result<Response, Fault> {
    let (role, JsonBody(Holder { player })) = (caller.holder()?, sent?);
    let of = player.map_or(Role::Organiser, Role::Player);
    let link = caller.host.renew_link(&caller.id, role, of, LinkMaker::Program)?;
    Ok((StatusCode::CREATED, Json(Link::from(link))).into_response())
}

async fn file(
    caller: Caller,
    Path((_, name)): Path<(String, String)>,
    Query(wanted): Query<paperwork::PrintQuery>,
) -> Result<Response, Fault> {
    let (Caller { host, id, .. }, role) = (&caller, caller.role()?);
    if name == "cards.pdf" {
        host.open_lists(id, role, &host.tournament(id, role, |view| view.unopened())?)?;
    }
    paperwork::file(host, id, role, &name, wanted)
}
