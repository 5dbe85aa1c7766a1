//! One rule set: what it changes, playing under it, sharing it, and its earlier versions.

use axum::extract::{Path, Query};
use axum::response::Response;
use maud::{Markup, html};
use print::Paper;
use rules::house::{Defined, Sort, Worded};
use rules::words::capitalised;
use rules::{Edition, HouseRules, Module};
use serde::Deserialize;

use super::{OpenSet, new_rule};
use crate::guard::{Device, Posted, seen_field};
use crate::pages::controls::{Controls, pdf_links};
use crate::pages::layout::{ago, notices, page_after, problems};
use crate::pages::{house_rules, join, rulebook};
use crate::{Address, Fault, download};

/// The size of the playtest that one tap starts.
const QUICK_GAMES: &str = "200";

#[derive(Deserialize)]
pub(super) struct Asked {
    version: Option<u32>,
    #[serde(default)]
    paper: Paper,
}

pub(super) async fn show(
    device: Device,
    Path(id): Path<String>,
    Query(asked): Query<Asked>,
) -> Result<Response, Fault> {
    Ok(page(&device, &OpenSet::open(&device, &id, asked.version)?, &Posted::default(), None))
}

pub(super) async fn file(
    device: Device,
    Path((id, file)): Path<(String, String)>,
    Query(asked): Query<Asked>,
) -> Result<Response, Fault> {
    let rules = OpenSet::open(&device, &id, asked.version)?.rules;
    Ok(match &*file {
        "rules.toml" => download::attachment(&rules.name, "toml", "application/toml", rules.file()),
        "sheet.pdf" => download::pdf(&rules.name, print::house_rules_sheet(&rules, asked.paper)?),
        "reference.pdf" => {
            download::pdf("41kR quick reference", print::quick_reference(&rules, asked.paper)?)
        }
        _ => return Err(Fault::not_found()),
    })
}

pub(super) async fn rulebook(
    device: Device,
    Path((id, name)): Path<(String, String)>,
) -> Result<Markup, Fault> {
    let set = OpenSet::open(&device, &id, None)?;
    rulebook::as_played(&OpenSet::address_of(&id).join("rules"), &name, &set.rules)
}

pub(super) async fn change(
    device: Device,
    Path(id): Path<String>,
    posted: Posted,
) -> Result<Response, Fault> {
    let posted = house_rules::with_file_as_text(&device, posted);
    let set = OpenSet::open(&device, &id, posted.parsed("version"))?;
    let change = || {
        if posted.has("copy") {
            return OpenSet::keep(
                &device,
                None,
                &set.rules,
                &format!("Copied from {}", set.rules.name),
            );
        }
        if let Some(number) = set.older_version() {
            return set.save(&device, &set.rules, &format!("Went back to version {number}"));
        }
        posted.must_be_current(set.rules.file())?;
        let removed =
            posted.get("remove").and_then(|it| it.split_once(' ')).and_then(|(sort, id)| {
                set.rules
                    .defined(Sort::ALL.into_iter().find(|it| it.key() == sort)?, id.parse().ok()?)
            });
        let (rules, note) = match (removed, posted.get("name")) {
            (Some(it), _) => {
                (set.rules.with_definition(it.sort, it.id, None)?, format!("Took out {}", it.name))
            }
            (None, Some(name)) => {
                let mut rules = set.rules.clone();
                rules.name = name.into();
                (rules, "Renamed".into())
            }
            (None, None) if posted.has("rules-text") => (
                HouseRules::default().with_file(posted.text("rules-text"))?,
                "Edited the file".into(),
            ),
            (None, None) => return Err(Fault::late()),
        };
        set.save(&device, &rules, &note)
    };
    Ok(change()
        .map_or_else(|fault| page(&device, &set, &posted, Some(&fault)), |saved| saved.redirect()))
}

fn page(device: &Device, set: &OpenSet, posted: &Posted, fault: Option<&Fault>) -> Response {
    let (address, rules) = (OpenSet::address_of(&set.id), &set.rules);
    let form = |content: Markup| {
        html! {
            form method="post" action=(address) enctype="multipart/form-data" {
                (device.key_field()) (seen_field(rules.file()))
                @if let Some(number) = set.older_version() { input type="hidden" name="version" value=(number); }
                (content)
            }
        }
    };
    let mut typed = Posted::default();
    typed.set("name", posted.get("name").unwrap_or(&rules.name));
    typed.set("rules-text", posted.get("rules-text").map_or(rules.file(), str::to_owned));
    let may_change = set.is_own && set.older_version().is_none();
    let file = |name| set.at_this_version(address.join("files").join(name));
    let content = html! {
        p.back-link { a href=(Address::WORKSHOP) { "← The workshop" } }
        h1 { (rules.name) }
        (problems(fault))
        @if let Some(number) = set.older_version() {
            div.notice {
                p { "This is version " (number) ". " a href=(address) { "See the latest" } "." }
                @if set.is_own { (form(html! { button { "Go back to this version" } })) }
            }
        }
        (notices(&rules.warnings()))
        (form(changes(set, may_change)))
        @if set.older_version().is_none() { (more_rules(set)) }
        (play(device, set))
        h2 { "Share it" }
        @if !crate::address::is_on_device() {
            p.help { "Anyone on this server can follow this link, to read these rules, play under them and copy them." }
            div #share { (join::qr_link(device, &set.at_this_version(address.clone()))) }
        }
        @if let Some(id) = super::link::packed(rules) {
            p { a #whole-link href=(OpenSet::address_of(&id).in_full(&device.origin)) { "A link for a forum" } ", which holds the rules themselves, as they are now." }
        } @else {
            p.help { "These rules are too long for a link that holds them all. Post their file instead." }
        }
        ul.rows {
            li { a href=(file("rules.toml")) { "The rules file" } }
            li { a href=(address.join("rules").join("README")) { "The rulebook, with these rules in it" } }
            (pdf_links("House rules sheet", &file("sheet.pdf")))
            (pdf_links("41kR quick reference", &file("reference.pdf")))
        }
        @if may_change {
            details.drawer open[fault.is_some() && posted.has("name")] {
                summary { "Rename it" }
                (form(html! { (Controls(&typed).text("name", "Name")) button { "Rename" } }))
            }
            details.drawer open[fault.is_some() && posted.has("rules-text")] {
                summary { "Edit it as a file" }
                p.help { "Every table, number and switch is in " a href=(Address::HOUSE_RULES.join("as-written.toml")) { "the whole file" } "." }
                (form(html! { (Controls(&typed).lines("rules-text", "The file", 14)) button { "Save the file" } }))
            }
        }
        (versions(device, set))
        (form(html! { p { button name="copy" { "Make a copy of my own" } } }))
    };
    page_after(fault, &rules.name, content)
}

/// The form for a rule of this set, to `change` it or to `copy` it.
fn rule_form(set: &OpenSet, it: &Defined, to: &str) -> Address {
    new_rule(it.sort).with("set", &set.id).with(to, it.id)
}

fn changes(set: &OpenSet, may_change: bool) -> Markup {
    let (own, changes) = (set.rules.own_definitions(), set.rules.changes());
    let settings = changes.iter().filter(|(key, _)| HouseRules::definition_in(key).is_none());
    let settings: Vec<_> = settings.filter_map(|(key, value)| Worded::new(key, value)).collect();
    html! {
        @if own.is_empty() && settings.is_empty() { p { "Every system is played as its author wrote it." } }
        ul #definitions .definitions {
            @for it in &own { li {
                h2 { (it.name) " " small { (it.caption()) } }
                @if !it.text.is_empty() { p { i { (it.text) } } }
                p { (it.sentences) }
                div.chips {
                    a.button href=(rule_form(set, it, "change")) { @if may_change { "Change it" } @else { "See its odds" } }
                    @if may_change {
                        button name="remove" value={ (it.sort.key()) " " (it.id) } {
                            @if it.is_new { "Take it out" } @else { "Put it back as written" }
                        }
                    }
                }
            } }
            @for it in &settings { li { p { b { (it.label) ": " } (it.change) "." } } }
        }
    }
}

fn more_rules(set: &OpenSet) -> Markup {
    html! {
        details #add .drawer {
            summary { "Add a rule" }
            div.chips { @for sort in Sort::ALL { a.button href=(new_rule(sort).with("set", &set.id)) { (capitalised(sort.name())) } } }
        }
        details #built-in .drawer {
            summary { "Copy or change a built-in rule" }
            @for sort in [Sort::Order, Sort::Reaction, Sort::SpecialRule, Sort::Mission] {
                details.drawer {
                    summary { (capitalised(sort.name())) "s" }
                    ul.rows { @for it in set.rules.definitions(sort).iter().filter(|it| !it.is_new) { li {
                        span { (it.name) }
                        a href=(rule_form(set, it, "copy")) aria-label={ "Copy " (it.name) } { "Copy" }
                        a href=(rule_form(set, it, "change")) aria-label={ "Change " (it.name) } { "Change" }
                    } } }
                }
            }
        }
    }
}

/// The ways to play under it. Two start at once, on the usual terms.
fn play(device: &Device, set: &OpenSet) -> Markup {
    let (rules, as_written) = (&set.rules, HouseRules::default());
    let has_missions =
        (&rules.missions, &rules.engagement) != (&as_written.missions, &as_written.engagement);
    let scenario = Module::ALL
        .into_iter()
        .find(|it| has_missions && it.about().switches.iter().any(|key| is_of_missions(key)));
    let scenario = scenario.map_or("", Module::key);
    let at_once = |action: Address, fields: &[(&str, &str)], label: &str, detail: &str| {
        html! {
            form method="post" action=(action) enctype="multipart/form-data" {
                (device.key_field())
                input type="hidden" name="rules-text" value=(rules.file());
                @for (name, value) in fields { input type="hidden" name=(name) value=(value); }
                button.primary { (label) small { (detail) } }
            }
        }
    };
    let on_screen = [
        ("edition", Edition::Kr.key()),
        ("module", scenario),
        ("played", "screen"),
        ("bot-2", "steady"),
        ("width", "72"),
        ("depth", "48"),
    ];
    let playtest = [
        ("army-1", "fenwick"),
        ("army-2", "harrowgate"),
        ("bot-1", "steady"),
        ("bot-2", "steady"),
        ("scenario", scenario),
        ("games", QUICK_GAMES),
        ("seed", "1"),
    ];
    let under = |page: Address| set.at_this_version(page.with("rules", &set.id));
    html! {
        h2 { "Play it" }
        div #play .at-once {
            (at_once(Address::PLAYTESTS, &playtest, "Playtest it", &format!("{QUICK_GAMES} 41kR battles between bots")))
            (at_once(Address::NEW_GAME, &on_screen, "Play it now", "41kR on screen, against a bot"))
        }
        ul.rows {
            li { a href=(under(Address::NEW_GAME)) { "Set up any game under it" } }
            li { a href=(under(Address::TOURNAMENTS.join("new"))) { "Run a tournament under it" } }
            li { a href=(under(Address::PLAYTESTS)) { "Playtest it with other armies" } }
        }
    }
}

/// Whether a setting is in the same table as the roll for missions.
fn is_of_missions(key: &str) -> bool {
    key.split('.').next() == HouseRules::MISSION_TABLE[0].split('.').next()
}

fn versions(device: &Device, set: &OpenSet) -> Markup {
    html! {
        @if let Some(stored) = &set.stored {
            details #versions .drawer {
                summary { "Versions " small { (stored.versions.len()) } }
                ul.rows.two-lines { @for it in &stored.versions { li {
                    a href=(OpenSet::address_of(&set.id).with("version", it.number)) {
                        strong { (it.number) ". " (it.note) } small { (ago(it.saved, device.host.now())) }
                    }
                } } }
            }
        }
    }
}
