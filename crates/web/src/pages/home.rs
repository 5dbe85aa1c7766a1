//! The home page, and bringing in a game from a file.

use axum::{
    Router,
    extract::Query,
    response::Response,
    routing::{get, post},
};
use engine::record::Moment;
use host::{GameListing, Imported};
use maud::{Markup, html};
use rules::Module;

use super::{
    bin::{Bin, JustDeleted, delete_button},
    controls::Controls,
    layout::{ago, in_case_it_dies, page_after, problems},
    tournament::Page,
    welcome::welcome,
};
use crate::{
    Address, App, Fault,
    address::is_on_device,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<App> {
    let show = async |device: Device, Query(just): Query<JustDeleted>| home(&device, &just, None);
    Router::new().route("/", get(show)).route("/import", post(import))
}

async fn import(device: Device, posted: Posted) -> Result<Response, Fault> {
    let file = posted.file("game").ok_or_else(|| Fault::refused(["Choose a game file first."]));
    match file.and_then(|file| Ok(device.host.import(&file.bytes, Some(&device.secret))?)) {
        Ok(Imported { id, is_whole: true, .. }) => Ok(Address::GAMES.join(id).redirect()),
        Ok(Imported { id, .. }) => Ok(Address::GAMES.join(id).join("replay").redirect()),
        Err(fault) => home(&device, &JustDeleted::default(), Some(&fault)),
    }
}

fn home(device: &Device, just: &JustDeleted, fault: Option<&Fault>) -> Result<Response, Fault> {
    let has_code = device.host.personal_code(&device.secret)?.is_some();
    let games = device.host.games_of(&device.secret)?;
    let (deleted, kept): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.is_deleted);
    let (in_play, finished): (Vec<_>, Vec<_>) = kept.into_iter().partition(|it| it.is_in_play());
    let deleted = deleted.iter().map(|game| (&*game.id, &*game.title)).collect();
    let bin = Bin { device, page: Address::HOME, deleted };
    let tournaments = tournaments(device)?;
    let new_41kr = Address::NEW_GAME.with("edition", "41kr");
    let content = html! {
        h1.motto { "A referee for your club's house rules" }
        (problems(fault))
        @if games.is_empty() && tournaments.0.is_empty() { (welcome(device)) }
        (bin.undo(just))
        (tournaments)
        (bin.form(own_games(device, "Your games", &in_play)))
        p.help {
            @if has_code { (in_case_it_dies()) }
            @else if is_on_device() { "Played before, on another phone or a server? " a href=(Address::BACKUP) { "Restore a backup" } "." }
            @else { "Played here before, on another phone or at another address? " a href=(Address::PERSONAL_CODE) { "Enter your personal code" } "." }
        }
        h2 { "Start a game" }
        div.tiles {
            @for module in Module::ALL {
                a.tile href=(Address::NEW_GAME.with("module", module.key())) { strong { (module) } span { (module.about().blurb) } }
            }
            a.tile href=(new_41kr) { strong { "41kR" } span { "2nd edition at 600 points, with Orders and Reactions." } }
            a.tile href=(new_41kr.with("against", "steady")) { strong { "On screen" } span { "A battle in any edition with no miniatures, against a friend or a bot." } }
            a.tile href=(Address::ONE_COMBAT) { strong { "One combat" } span { "Straight to a charge, with no set-up." } }
            a.tile href=(Address::TOURNAMENTS.join("new")) { strong { "A tournament" } span { "Swiss rounds and live standings, from one device." } }
        }
        (bin.form(own_games(device, "Finished games", &finished)))
        (bin.drawer())
        (others_games(device, &games)?)
        h2 { "Between games" }
        ul.rows {
            li { a href=(Address::LISTS) { "Army lists and printed cards" } }
            li { a href=(Address::ODDS) { "Exact odds" } }
            li { a href=(Address::RULES) { "The rulebook" } }
            li { a href=(Address::WORKSHOP) { "The workshop: write your club's own rules" } }
            li { a href=(Address::HOUSE_RULES) { "Print your house rules" } }
            li { a href=(Address::LAB) { "The lab: try a change to 41kR" } }
            li { a href=(Address::PLAYTESTS) { "Playtests: a thousand battles between bots" } }
            li { a href=(Address::BACKUP) { "Save or restore a backup" } }
        }
        details.drawer open[fault.is_some()] {
            summary { "Open a game file" }
            form method="post" action=(Address::IMPORT) enctype="multipart/form-data" {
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
fn tournaments(device: &Device) -> Result<Markup, Fault> {
    let row = |(id, created): (String, Moment)| {
        let roles = device.host.roles(&id, &device.secret).ok()?;
        let name = device.host.tournament(&id, roles.highest(), |view| view.settings.name.clone());
        Some(html! {
            li {
                a href=(Page::home(roles.organiser).of(&id)) { (name.ok()?) }
                small { (ago(created, device.host.now())) }
            }
        })
    };
    let all = device.host.tournaments_of(&device.secret)?;
    let rows: Vec<_> = all.into_iter().filter_map(row).collect();
    Ok(
        html! { @if !rows.is_empty() { h2 { "Your tournaments" } ul.rows { @for row in rows { (row) } } } },
    )
}

fn game_row(device: &Device, game: &GameListing) -> Markup {
    let address = Address::GAMES.join(&game.id);
    html! {
        a href=(if game.imported { address.join("replay") } else { address }) {
            strong { (game.title) }
            small {
                @if game.is_displaced { b { "Your seat was moved to another phone" } }
                @else if let Some(result) = &game.result { b { "Finished. " } (result) }
                @else if game.imported { "From a file" }
                @else { "In play" }
                " · " (ago(game.created, device.host.now()))
            }
        }
    }
}

fn own_games(device: &Device, heading: &str, games: &[&GameListing]) -> Markup {
    html! {
        @if !games.is_empty() {
            h2 { (heading) }
            ul.rows.two-lines {
                @for game in games { li.finished[!game.is_in_play()] { (game_row(device, game)) (delete_button(&game.id, &game.title)) } }
            }
        }
    }
}

/// A browser on the server's own machine can invite a player back to any game in play.
fn others_games(device: &Device, own: &[GameListing]) -> Result<Markup, Fault> {
    let mut games = if device.is_server { device.host.games_in_play()? } else { Vec::new() };
    games.retain(|game| own.iter().all(|own| own.id != game.id));
    Ok(html! {
        @if !games.is_empty() {
            details #in-play .drawer {
                summary { "Other games in play " small { "shown only on this computer" } }
                ul.rows.two-lines {
                    @for game in &games { li { (game_row(device, game)) a href=(Address::GAMES.join(&game.id).join("share")) { "Invite a player back" } } }
                }
            }
        }
    })
}
