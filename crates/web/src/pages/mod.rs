//! The pages. Each is rendered here as real forms, and works without its scripts.

mod armies;
mod backup;
mod bin;
mod card;
mod connect;
mod controls;
mod game;
mod home;
mod house_rules;
mod join;
mod lab;
mod layout;
mod lists;
mod new_game;
mod odds;
mod one_combat;
mod passphrase;
mod personal_code;
mod playtest;
mod prompt;
mod replay;
mod rulebook;
mod story;
mod tournament;
mod welcome;
mod workshop;

use axum::Router;
pub(crate) use layout::fault_page;
pub(crate) use passphrase::passphrase_page;

use crate::App;

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .merge(home::routes())
        .merge(backup::routes())
        .merge(connect::routes())
        .merge(bin::routes())
        .merge(personal_code::routes())
        .merge(new_game::routes())
        .merge(game::routes())
        .merge(join::routes())
        .merge(passphrase::routes())
        .merge(replay::routes())
        .merge(lists::routes())
        .merge(odds::routes())
        .merge(lab::routes())
        .merge(workshop::routes())
        .merge(playtest::routes())
        .merge(rulebook::routes())
        .merge(house_rules::routes())
        .merge(tournament::routes())
}
