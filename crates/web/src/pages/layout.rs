//! What every page has round it.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use engine::record::Moment;
use maud::{DOCTYPE, Markup, html};

use crate::{Address, Fault, address::is_on_device};

pub(super) fn page(title: &str, content: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                meta name="color-scheme" content="light dark";
                title { (title) " · Sandtable" }
                link rel="icon" href=(Address::ASSETS.join("icon.svg"));
                link rel="stylesheet" href=(Address::ASSETS.join("all.css"));
                script type="module" src=(Address::ASSETS.join("main.js")) {}
                @if is_on_device() {
                    link rel="manifest" href=(Address::HOME.to_string() + "manifest.webmanifest");
                    link rel="apple-touch-icon" href=(Address::HOME.to_string() + "icon.png");
                    script type="module" src=(Address::ASSETS.join("device.js")) {}
                }
            }
            body {
                header.masthead {
                    a.brand href=(Address::HOME) { "Sandtable" }
                    nav aria-label="Site" {
                        a href=(Address::LISTS) { "Lists" }
                        a href=(Address::ODDS) { "Odds" }
                        a href=(Address::RULES) { "Rules" }
                    }
                }
                @if !is_on_device() { p #offline role="alert" hidden { "No connection to the server. Still trying." } }
                main { (content) }
                dialog #sheet aria-label="Details" {}
            }
        }
    }
}

/// A page that shows a form again, with the status of whatever was wrong with it.
pub(super) fn page_after(fault: Option<&Fault>, title: &str, content: Markup) -> Response {
    (fault.map_or(StatusCode::OK, |fault| fault.status), page(title, content)).into_response()
}

/// Everything that was wrong with what was just sent.
pub(super) fn problems(fault: Option<&Fault>) -> Markup {
    html! {
        @if let Some(fault) = fault {
            div #problems .notice.bad role="alert" {
                ul { @for problem in &fault.problems { li { (problem) } } }
            }
        }
    }
}

/// Things to know that stop nothing.
pub(super) fn notices(notices: &[String]) -> Markup {
    html! { @if !notices.is_empty() { div.notice { ul { @for notice in notices { li { (notice) } } } } } }
}

/// How to keep what this phone has, in case it dies.
pub(super) fn in_case_it_dies() -> Markup {
    html! {
        "In case this phone dies, "
        @if is_on_device() { a href=(Address::BACKUP) { "save a backup" } }
        @else { "keep a note of " a href=(Address::PERSONAL_CODE) { "your personal code" } }
        "."
    }
}

pub(super) fn ago(then: Moment, now: Moment) -> String {
    match now.saturating_sub(then) / 60 {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub(crate) fn fault_page(fault: &Fault) -> Markup {
    let content = html! {
        h1 #fault { "That didn't work" }
        (problems(Some(fault)))
        p { a.button href=(Address::HOME) { "Home" } }
        @if [StatusCode::FORBIDDEN, StatusCode::NOT_FOUND].contains(&fault.status) && !is_on_device() {
            p { "Was it yours on another phone or at another address? " a href=(Address::PERSONAL_CODE) { "Enter your personal code" } "." }
        }
    };
    page("That didn't work", content)
}
