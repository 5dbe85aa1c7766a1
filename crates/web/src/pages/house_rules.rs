//! A club's rules file: checking it, printing it, and choosing it for a game.

use super::workshop::OpenSet;
use axum::{Router, response::Response, routing::get};
use maud::{Markup, html};
use print::Paper;
use rules::{HouseRules, house::PRESETS};
use serde::Deserialize;

use super::{
    controls::Controls,
    layout::{page_after, problems},
};
use crate::{
    Address, Fault, download,
    guard::{Device, Posted},
};

pub(super) fn routes() -> Router<crate::App> {
    let whole_file = async || {
        download::attachment("house rules", "toml", "application/toml", HouseRules::template())
    };
    Router::new()
        .route(
            "/house-rules",
            get(async |device: Device| form(&device, &Posted::default(), None)).post(print_sheet),
        )
        .route("/house-rules/as-written.toml", get(whole_file))
}

/// How many of a device's own rule sets are offered beside the presets.
const MOST_OFFERED: usize = 5;

/// The controls that choose a preset, a rule set or a file.
pub(super) fn controls(device: &Device, form: Controls<'_>) -> Markup {
    let own = device.host.rule_sets_of(&device.secret).unwrap_or_default();
    let own = own
        .iter()
        .filter(|set| !set.is_deleted)
        .take(MOST_OFFERED)
        .map(|set| (&*set.id, &*set.name));
    controls_with(
        form,
        &Vec::from_iter(PRESETS.map(|(name, _)| (name, name)).into_iter().chain(own)),
    )
}

/// The rule set that a link asks a form to start with.
#[derive(Deserialize)]
pub(super) struct Under {
    rules: Option<String>,
    version: Option<u32>,
}

impl Under {
    pub(super) fn fill(&self, device: &Device, posted: &mut Posted) -> Result<(), Fault> {
        let Some(id) = &self.rules else { return Ok(()) };
        posted.set("rules-text", OpenSet::open(device, id, self.version)?.rules.file());
        Ok(())
    }
}

/// Says which rules a form has been given as text, since the text itself is in a drawer.
pub(super) fn notice(posted: &Posted) -> Markup {
    let given = Some(posted.text("rules-text")).filter(|text| !text.is_empty());
    let rules = given.and_then(|text| HouseRules::default().with_file(text).ok());
    html! { @if let Some(rules) = rules { p #under .notice { "Under the rules " b { (rules.name) } "." } } }
}

/// The same, with these values and labels in place of the presets.
pub(super) fn controls_with(form: Controls<'_>, presets: &[(&str, &str)]) -> Markup {
    html! {
        (form.one_of("preset", "House rules", presets))
        (form.file("rules-file", "Or your club's rules file"))
        (form.lines("rules-text", "Or its text", 3))
    }
}

/// Moves a chosen file or rule set into the text box, where it outlasts a refusal.
pub(super) fn with_file_as_text(device: &Device, mut posted: Posted) -> Posted {
    if posted.text("rules-text").is_empty()
        && let Ok(set) = device.host.rule_set(posted.text("preset"), None)
    {
        posted.set("rules-text", set.file);
    }
    if let Some(file) = posted.file("rules-file") {
        let text = import::sheet::decode(&file.bytes)
            .map_or_else(|| "(That file is not text.)".into(), |decoded| decoded.text);
        posted.set("rules-text", text);
    }
    posted
}

/// The rules file's text, or else the preset's name.
pub(super) fn chosen(posted: &Posted) -> &str {
    posted.get("rules-text").filter(|text| !text.trim().is_empty()).unwrap_or(posted.text("preset"))
}

async fn print_sheet(device: Device, posted: Posted) -> Response {
    let posted = with_file_as_text(&device, posted);
    let sheet = || {
        let rules = HouseRules::from_preset_or_file(chosen(&posted))?;
        Ok(download::pdf(
            &rules.name,
            print::house_rules_sheet(&rules, posted.parsed("paper").unwrap_or_default())?,
        ))
    };
    sheet().unwrap_or_else(|fault: Fault| form(&device, &posted, Some(&fault)))
}

fn form(device: &Device, posted: &Posted, fault: Option<&Fault>) -> Response {
    let content = html! {
        h1 { "House rules" }
        p {
            "Every table, number and switch is in " a href=(Address::HOUSE_RULES.join("as-written.toml")) { "one file" }
            ". Your club's own file repeats only what it changes. Choose it when you start a game, or print it here."
        }
        (problems(fault))
        form method="post" action=(Address::HOUSE_RULES) enctype="multipart/form-data" data-plain {
            (device.key_field())
            (controls(device, Controls(posted)))
            (Controls(posted).one_of("paper", "Paper", &Paper::ALL.map(|paper| (paper.key(), paper.name()))))
            div.submit { button.primary { "Check and print" } }
        }
    };
    page_after(fault, "House rules", content)
}
