//! A control for each of 41kR's settings.
//!
//! Beside each is a hidden field with the value that it started from. What differs from that is an
//! edit, so edits outlast a change of the rules to start from, and the other controls follow it.

use lab::{Finding, Texts};
use maud::{Markup, html};
use rules::{
    HouseRules,
    house::{Cover, Kind, Setting},
};

use crate::{guard::Posted, pages::rulebook};

const TO_HIT: &str = "41kr.to_hit";

/// The text that each field starts from, and the edits to it.
struct Fields {
    texts: Texts,
    edits: Texts,
}

fn started_as(key: &str) -> String {
    format!("was:{key}")
}

pub(super) fn edits(posted: &Posted) -> Texts {
    let edited = |key: String| {
        let text = posted.get(&key)?.trim();
        (posted.get(&started_as(&key)) != Some(text)).then(|| (key, text.into()))
    };
    lab::texts(&HouseRules::default()).into_keys().filter_map(edited).collect()
}

/// A drawer for the switches, one for the other loose settings, and one for each table.
pub(super) fn controls(before: &HouseRules, posted: &Posted, findings: &[Finding]) -> Markup {
    let fields = Fields { texts: lab::texts(before), edits: edits(posted) };
    let is_loose = |it: &&Setting| it.key.strip_prefix("41kr.").is_some_and(|it| !it.contains('.'));
    let editable = || Setting::all().iter().filter(|it| fields.texts.contains_key(&it.key));
    let (switches, numbers) =
        editable().filter(is_loose).partition(|it| !it.kind.words().is_empty());
    html! {
        (fields.list("Switches", switches))
        (fields.list("Numbers, tables and bans", numbers))
        @for table in Setting::all().iter().filter(is_loose).filter(|it| it.kind == Kind::Section) {
            @if table.key == TO_HIT {
                (fields.drawer(&table.label, &[table], fields.grid(before, findings)))
            } @else {
                (fields.list(&table.label, editable().filter(|it| table.holds(&it.key)).collect()))
            }
        }
    }
}

impl Fields {
    fn drawer(&self, title: &str, settings: &[&Setting], content: Markup) -> Markup {
        let is_here = |key: &&String| settings.iter().any(|it| it.key == **key || it.holds(key));
        let edited = self.edits.keys().filter(is_here).count();
        html! {
            details.drawer open[edited > 0] {
                summary { (title) @if edited > 0 { " " small { (edited) " changed" } } }
                (content)
            }
        }
    }

    fn list(&self, title: &str, settings: Vec<&Setting>) -> Markup {
        let controls = html! {
            @for Setting { key, label, rule, help, kind } in &settings {
                label.field {
                    span {
                        (label) (rulebook::link(Some(*rule).filter(|it| !it.is_empty()))) " "
                        small { @if let Kind::Number(least, most, _) = kind { "(" (least) " to " (most) ") " } (help) }
                    }
                    (self.control(key, *kind, None, false))
                }
            }
        };
        self.drawer(title, &settings, controls)
    }

    fn control(&self, key: &str, kind: Kind, label: Option<String>, flagged: bool) -> Markup {
        let (text, edited) = (self.texts.get(key), self.edits.get(key));
        let shown = edited.or(text);
        html! {
            @if kind.words().is_empty() {
                input.edited[edited.is_some()].flagged[flagged] type="text" name=(key) value=[shown]
                    aria-label=[label] autocomplete="off" autocapitalize="off" spellcheck="false";
            } @else {
                select.edited[edited.is_some()] name=(key) {
                    @for word in kind.words() { option value=(word.key) selected[shown.is_some_and(|it| it == word.key)] { (word.name) } }
                }
            }
            input type="hidden" name=(started_as(key)) value=[text];
        }
    }

    /// The to-hit table on its side, so that it fits a phone.
    fn grid(&self, rules: &HouseRules, findings: &[Finding]) -> Markup {
        let cell = |bs, cover: Cover| {
            let key = format!("{TO_HIT}.{}.{bs}", cover.key());
            let flagged = findings.iter().any(|finding| finding.cells.contains(&key));
            self.control(&key, Kind::Text, Some(format!("BS{bs} {}", cover.name())), flagged)
        };
        html! {
            p.help { "A cell is a roll, such as 4, or a roll and a second number, such as 3/6. Those that the lab questions have a dashed edge." }
            table.cells {
                thead { tr { th scope="col" { "BS" } @for cover in Cover::ALL { th scope="col" { (cover.name()) } } } }
                tbody {
                    @for bs in 1..=rules.kr.to_hit.open.len() {
                        tr { th scope="row" { (bs) } @for cover in Cover::ALL { td { (cell(bs, cover)) } } }
                    }
                }
            }
        }
    }
}
