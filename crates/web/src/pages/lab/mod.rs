//! The lab: edit 41kR's tables and switches, and see what changes. Each browser's edits are kept.

mod fields;
mod results;

pub(super) use results::figures;

use std::collections::BTreeMap;

use axum::{Router, response::Response, routing::get};
use lab::Subject;
use maud::{Markup, html};
use print::Paper;
use rules::{HouseRules, house::PRESETS};
use serde_json::json;

use super::{
    controls::Controls,
    house_rules,
    layout::{page_after, problems},
};
use crate::{
    Address, App, Fault, download,
    guard::{Device, Posted},
};

/// The field that describes the unit that drills are measured on.
const UNIT: &str = "unit";
/// The button that asks for a file: `rules`, a size of paper, or a format and some tables' name.
const SAVE: &str = "save";

/// The fields that say what to start from, and those that have been edited.
type Kept = BTreeMap<String, String>;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/lab", get(show).post(change))
}

async fn show(device: Device) -> Result<Response, Fault> {
    let mut posted = Posted::default();
    posted.set("preset", PRESETS[0].0);
    posted.set(UNIT, Subject::USUAL);
    let kept = device
        .host
        .lab_edits(&device.secret)?
        .and_then(|kept| serde_json::from_str::<Kept>(&kept).ok());
    kept.into_iter().flatten().for_each(|(field, text)| posted.set(field, text));
    let trial = Trial::read(&posted);
    Ok(page_after(None, "The lab", form(&device, &posted, trial.as_ref())))
}

async fn change(device: Device, posted: Posted) -> Response {
    let posted = house_rules::with_file_as_text(&device, posted);
    let keep = |kept: Kept| device.host.keep_lab_edits(&device.secret, &json!(kept).to_string());
    let respond = || {
        if posted.has("start-again") {
            keep(Kept::new())?;
            return Ok(Address::LAB.redirect());
        }
        let trial = Trial::read(&posted)?;
        let given =
            ["preset", "rules-text", UNIT].map(|field| (field.into(), posted.text(field).into()));
        keep(fields::edits(&posted).into_iter().chain(given).collect())?;
        if posted.has("keep") {
            return Ok(super::workshop::OpenSet::keep(
                &device,
                None,
                &trial.after,
                "Made in the lab",
            )?
            .redirect());
        }
        let results = || Ok(Address::LAB.at("results").redirect());
        posted.get(SAVE).map_or_else(results, |wanted| trial.file(wanted))
    };
    respond().unwrap_or_else(|fault| {
        page_after(Some(&fault), "The lab", form(&device, &posted, Err(&fault)))
    })
}

/// Some rules, before and after the edits.
struct Trial {
    before: HouseRules,
    after: HouseRules,
    subject: Subject,
}

impl Trial {
    fn read(posted: &Posted) -> Result<Self, Fault> {
        let before = HouseRules::from_preset_or_file(house_rules::chosen(posted))?;
        let after = lab::with_edits(&before, &fields::edits(posted))?;
        let subject = Subject::read(posted.text(UNIT)).map_err(|why| Fault::refused([why]))?;
        Ok(Self { before, after, subject })
    }

    fn changes(&self) -> Vec<lab::Grid> {
        lab::compare(&self.before.kr, &self.after.kr, self.subject)
    }

    fn file(&self, wanted: &str) -> Result<Response, Fault> {
        if let Ok(paper) = wanted.parse() {
            return Ok(download::pdf(
                "41kR quick reference",
                print::quick_reference(&self.after, paper)?,
            ));
        }
        let Some((format, name)) = wanted.split_once(' ') else {
            let file = self.after.file();
            return Ok(download::attachment("house rules", "toml", "application/toml", file));
        };
        let mut tables = match name {
            "changes" => self.changes(),
            _ => lab::tables(&self.after.kr, self.subject),
        };
        tables.retain(|table| ["changes", "tables", &table.key].contains(&name));
        let (extension, kind, text) = match format {
            "csv" => ("csv", "text/csv; charset=utf-8", lab::csv(&tables)),
            _ => ("txt", "text/plain; charset=utf-8", lab::bbcode(&tables)),
        };
        Ok(download::attachment(&format!("41kR {name}"), extension, kind, text))
    }
}

fn form(device: &Device, posted: &Posted, trial: Result<&Trial, &Fault>) -> Markup {
    let before = HouseRules::from_preset_or_file(house_rules::chosen(posted)).unwrap_or_default();
    let findings = trial.map(|trial| lab::findings(&trial.after.kr)).unwrap_or_default();
    html! {
        h1 { "The lab" }
        p.help { "Change any table or switch of 41kR, and see the exact odds before and after. Your changes are kept for next time." }
        form.lab method="post" action=(Address::LAB.at("results")) enctype="multipart/form-data" {
            (device.key_field())
            @if trial.is_ok() { (results::findings(&findings)) }
            section {
                h2 { "Change the rules" }
                details.drawer open[!posted.text("rules-text").is_empty()] {
                    summary { "Start from: " (before.name) }
                    (house_rules::controls(device, Controls(posted)))
                }
                (fields::controls(&before, posted, &findings))
                (Controls(posted).text(UNIT, "Measure Orders on (try: veteran Ld9 I4 A2 rapid-fire)"))
                div.submit { button.primary { "Work it out" } }
                details #start-again .drawer { summary { "Start again" } button name="start-again" { "Forget my changes" } }
            }
            section #results {
                (problems(trial.err()))
                @if let Ok(trial) = trial {
                    (results::all(trial))
                    h2 { "Take it with you" }
                    div.options.two-up {
                        @for paper in Paper::ALL {
                            button data-plain name=(SAVE) value=(paper.key()) { "Quick reference" small { "Two sides, " (paper.name()) } }
                        }
                        button data-plain name=(SAVE) value="csv tables" { "Every table" small { "CSV" } }
                        button data-plain name=(SAVE) value="bbcode tables" { "Every table" small { "BBCode" } }
                        button name="keep" { "Keep as a rule set" small { "In the workshop, to play and share" } }
                        button data-plain name=(SAVE) value="rules" { "Rules file" small { "With your changes, to start a game from" } }
                    }
                }
            }
        }
    }
}
