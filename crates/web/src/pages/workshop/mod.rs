//! The workshop: a club's rule sets, and writing a rule for one from menus.

mod appraisal;
mod draft;
mod effects;
mod form;
mod link;
mod open_set;
mod rule;
mod set;

use axum::Router;
use axum::extract::Query;
use axum::response::Response;
use axum::routing::{get, post};
use maud::html;
pub(super) use open_set::OpenSet;
use rules::HouseRules;
use rules::house::{PRESETS, Sort};
use rules::words::capitalised;

use super::bin::{Bin, JustDeleted, delete_button};
use super::controls::Controls;
use super::house_rules;
use super::layout::{ago, page_after, problems};
use crate::guard::{Device, Posted};
use crate::{Address, App, Fault};

pub(super) fn routes() -> Router<App> {
    let show = async |device: Device, Query(just): Query<JustDeleted>| {
        index(&device, &just, &Posted::default(), None)
    };
    Router::new()
        .route("/workshop", get(show).post(bring_in))
        .route("/workshop/rule", get(rule::show).post(rule::save))
        .route("/workshop/muted", post(mute))
        .route("/workshop/sets/{id}", get(set::show).post(set::change))
        .route("/workshop/sets/{id}/files/{file}", get(set::file))
        .route("/workshop/sets/{id}/rules/{name}", get(set::rulebook))
}

/// The form for a new rule of some sort.
pub(super) fn new_rule(sort: Sort) -> Address {
    Address::WORKSHOP.join("rule").with("sort", sort.key())
}

/// Makes a rule set of a rules file.
async fn bring_in(device: Device, posted: Posted) -> Result<Response, Fault> {
    let posted = house_rules::with_file_as_text(&device, posted);
    let keep = || {
        if posted.text("rules-text").is_empty() {
            return Err(Fault::refused(["Choose a rules file, or paste its text."]));
        }
        let rules = HouseRules::default().with_file(posted.text("rules-text"))?;
        OpenSet::keep(&device, None, &rules, "Brought in from a file")
    };
    keep()
        .map(|set| set.redirect())
        .or_else(|fault| index(&device, &JustDeleted::default(), &posted, Some(&fault)))
}

/// Silences the reminder of a rule on this device, or brings it back.
async fn mute(device: Device, posted: Posted) -> Result<Response, Fault> {
    let (rule, is_muted) =
        posted.get("unmute").map_or((posted.text("rule"), true), |rule| (rule, false));
    device.host.mute_rule(&device.secret, rule, is_muted)?;
    Ok(posted.get("game").map_or(Address::WORKSHOP, |game| Address::GAMES.join(game)).redirect())
}

fn blurb(sort: Sort) -> &'static str {
    match sort {
        Sort::Order => "For 41kR: something a unit does in its own turn.",
        Sort::Reaction => "For 41kR: an answer to the enemy's move, fire or charge.",
        Sort::Power => "For 41kR: it attacks, changes, moves, heals, hides or pins.",
        Sort::SpecialRule => "For any edition: a unit's rule, a weapon's, or wargear.",
        Sort::Mission => "Its objectives, and where it is rolled.",
        Sort::Limit => "For any edition, such as Combat Patrol's.",
    }
}

fn index(
    device: &Device,
    just: &JustDeleted,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Result<Response, Fault> {
    let all = device.host.rule_sets_of(&device.secret)?;
    let (deleted, own): (Vec<_>, Vec<_>) = all.iter().partition(|set| set.is_deleted);
    let deleted = deleted.iter().map(|set| (&*set.id, &*set.name)).collect();
    let (bin, muted) = (
        Bin { device, page: Address::WORKSHOP, deleted },
        device.host.muted_rules(&device.secret)?,
    );
    let content = html! {
        h1 { "The workshop" }
        p.help {
            "Write a rule from menus, see its odds, and play it. "
            a href=(Address::RULES.join("writing")) { "Four worked examples" } " show how."
        }
        (problems(fault)) (bin.undo(just))
        h2 { "Write a new rule" }
        div.tiles {
            @for sort in Sort::ALL {
                a.tile href=(new_rule(sort)) { strong { (capitalised(sort.name())) } span { (blurb(sort)) } }
            }
        }
        @if !own.is_empty() {
            h2 { "Your rule sets" }
            (bin.form(html! { ul.rows.two-lines { @for set in &own { li {
                a href=(OpenSet::address_of(&set.id)) { strong { (set.name) } small { (ago(set.saved, device.host.now())) } }
                (delete_button(&set.id, &set.name))
            } } } }))
        }
        (bin.drawer())
        h2 { "Start from ours" }
        ul.rows {
            @for (id, _) in PRESETS { li { a href=(OpenSet::address_of(id)) { (capitalised(&id.replace('-', " "))) } } }
            li { a href=(Address::LAB) { "The lab: change 41kR's tables and switches" } }
        }
        details.drawer open[fault.is_some()] {
            summary { "Bring in a rules file" }
            form method="post" action=(Address::WORKSHOP) enctype="multipart/form-data" {
                (device.key_field())
                (Controls(posted).file("rules-file", "The file"))
                (Controls(posted).lines("rules-text", "Or its text", 4))
                button { "Make a rule set of it" }
            }
        }
        @if !muted.is_empty() {
            details #muted .drawer {
                summary { "Rules that you are not reminded of" }
                form method="post" action=(Address::WORKSHOP.join("muted")) {
                    (device.key_field())
                    ul.rows { @for rule in &muted { li {
                        span { (capitalised(rule)) } button name="unmute" value=(rule) { "Remind me" }
                    } } }
                }
            }
        }
    };
    Ok(page_after(fault, "The workshop", content))
}
