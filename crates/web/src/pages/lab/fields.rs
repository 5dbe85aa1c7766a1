//! A control for each of 41kR's keys.
//!
//! Beside each is a hidden field with the value that it started from. What differs from that is an
//! edit, so edits outlast a change of the rules to start from, and the other controls follow it.

use lab::{Field, Finding, Panel, Setting};
use maud::{Markup, html};
use rules::HouseRules;

use crate::{guard::Posted, pages::rulebook};

const TO_HIT: &str = "41kr.to_hit";

fn started_as(key: &str) -> String {
    format!("was:{key}")
}

fn edit<'a>(posted: &'a Posted, key: &str) -> Option<&'a str> {
    let text = posted.get(key)?.trim();
    (posted.get(&started_as(key)) != Some(text)).then_some(text)
}

pub(super) fn edits(posted: &Posted) -> Vec<Setting> {
    let fields = lab::panels(&HouseRules::default()).into_iter().flat_map(|panel| panel.fields);
    let edited = |Setting { key, .. }| Some(Setting { text: edit(posted, &key)?.into(), key });
    fields.flat_map(|field| field.settings).filter_map(edited).collect()
}

pub(super) fn controls(before: &HouseRules, posted: &Posted, findings: &[Finding]) -> Markup {
    let panels = lab::panels(before);
    let drawer = |title: &str, fields: &[&Field], content: Markup| {
        let settings = fields.iter().flat_map(|field| &field.settings);
        let edited = settings.filter(|setting| edit(posted, &setting.key).is_some()).count();
        html! {
            details.drawer open[edited > 0] {
                summary { (title) @if edited > 0 { " " small { (edited) " changed" } } }
                (content)
            }
        }
    };
    let list = |title: &str, fields: Vec<&Field>| {
        drawer(title, &fields, html! { @for field in &fields { (control(field, posted)) } })
    };
    html! {
        @for panel in &panels {
            @let fields: Vec<_> = panel.fields.iter().collect();
            @match panel.key {
                "41kr" => {
                    @let (switches, numbers): (Vec<_>, Vec<_>) = fields.into_iter().partition(|field| !field.choices.is_empty());
                    (list("Switches", switches))
                    (list("Numbers, tables and bans", numbers))
                }
                TO_HIT => (drawer("The to-hit table", &fields, grid(panel, posted, findings))),
                "41kr.modifiers" => (list("Modifiers to hit", fields)),
                "41kr.damage" => (list("Vehicle damage", fields)),
                "41kr.terrain" => (list("Terrain on screen", fields)),
                "41kr.psychic" => (list("Psykers", fields)),
                "41kr.armies" => (list("Armies", fields)),
                other => (list(other, fields)),
            }
        }
    }
}

fn control(field: &Field, posted: &Posted) -> Markup {
    html! {
        label.field {
            span { (field.label) (rulebook::link(field.rule)) " " small { (field.help) } }
            @for setting @ Setting { key, text } in &field.settings {
                @let edited = edit(posted, key);
                @if field.choices.is_empty() {
                    (input(setting, posted, None, false))
                } @else {
                    select.edited[edited.is_some()] name=(key) {
                        @for choice in field.choices { option value=(choice) selected[*choice == edited.unwrap_or(text)] { (worded(choice)) } }
                    }
                    input type="hidden" name=(started_as(key)) value=(text);
                }
            }
        }
    }
}

/// A switch's word in a rules file, as people would say it.
fn worded(choice: &str) -> &str {
    match choice {
        "true" => "Yes",
        "false" => "No",
        "ladder" => "Needs a 6, and a further roll",
        "impossible" => "Can't be made",
        "d12" => "D12",
        "2d6" => "2D6",
        "game-turn" => "For the game turn",
        "until-own-turn" => "Until the unit's next turn",
        other => other,
    }
}

fn input(
    Setting { key, text }: &Setting,
    posted: &Posted,
    label: Option<String>,
    flagged: bool,
) -> Markup {
    let edited = edit(posted, key);
    html! {
        input.edited[edited.is_some()].flagged[flagged] type="text" name=(key) value=(edited.unwrap_or(text))
            aria-label=[label] autocomplete="off" autocapitalize="off" spellcheck="false";
        input type="hidden" name=(started_as(key)) value=(text);
    }
}

/// The to-hit table on its side, so that it fits a phone.
fn grid(panel: &Panel, posted: &Posted, findings: &[Finding]) -> Markup {
    let rows = panel.fields.first().map_or(0, |field| field.settings.len());
    let flagged = |key: &String| findings.iter().any(|finding| finding.cells.contains(key));
    html! {
        p.help { "A cell is a roll, such as 4, or a roll and a second number, such as 3/6. Those that the lab questions have a dashed edge." }
        table.cells {
            thead { tr { th scope="col" { "BS" } @for field in &panel.fields { th scope="col" { (field.label) } } } }
            tbody {
                @for row in 0..rows {
                    tr {
                        th scope="row" { (row + 1) }
                        @for field in &panel.fields {
                            @if let Some(cell) = field.settings.get(row) {
                                td { (input(cell, posted, Some(format!("BS{} {}", row + 1, field.label)), flagged(&cell.key))) }
                            }
                        }
                    }
                }
            }
        }
    }
}
