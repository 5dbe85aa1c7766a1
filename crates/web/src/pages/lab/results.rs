//! What the lab finds and works out.

use lab::{Finding, Grid, Row, Study};
use maud::{Markup, html};

use super::{SAVE, Trial};
use crate::pages::rulebook;

pub(super) fn findings(findings: &[Finding]) -> Markup {
    html! {
        h2 { "What the lab finds" }
        div #findings .notice {
            @if findings.is_empty() { "Nothing looks wrong." }
            ul { @for finding in findings { li { (finding.message) (rulebook::link(Some(finding.rule))) } } }
        }
    }
}

pub(super) fn all(trial: &Trial) -> Markup {
    let changes = trial.changes();
    html! {
        @if trial.before.kr != trial.after.kr {
            h2 { "Before and after" }
            @if changes.is_empty() {
                p { "No figure in these tables depends on that change. Try it in a game." }
            } @else {
                p.help { "Only the rows that change are shown, with each old figure struck out." }
                @for table in &changes { h3 { (table.title) } (figures(table, Row::has_changed)) }
                (exports("changes"))
            }
        }
        h2 { "What each Order and Reaction is worth" }
        p.help { (trial.subject.assumptions()) }
        @for it in lab::worth(&trial.after.kr, trial.subject) { (study(&it)) }
        h2 { "Plain odds" }
        @for table in lab::odds(&trial.after.kr) {
            details.drawer { summary { (table.title) } (figures(&table, |_| true)) (exports(&table.key)) }
        }
    }
}

fn study(study: &Study) -> Markup {
    html! {
        details.drawer {
            summary { (study.name) " " small { @if study.is_reaction { "Reaction" } @else { "Order" } } }
            p { (study.method) " " (study.test) (rulebook::link(Some(&study.rule))) }
            @if let Some(part) = study.uncounted { p { b { "Can't be put as a number: " } (part) } }
            @for table in &study.tables { (figures(table, |_| true)) (exports(&table.key)) }
        }
    }
}

pub(in crate::pages) fn figures(table: &Grid, shown: impl Fn(&Row) -> bool) -> Markup {
    html! {
        table.figures {
            caption { (table.measure) }
            thead { tr { @for heading in table.headings() { th scope="col" { (heading) } } } }
            tbody {
                @for row in table.rows.iter().filter(|row| shown(row)) {
                    tr {
                        th scope="row" { (row.label) }
                        @for (now, before) in row.figures() {
                            td.loss[now.to_string().starts_with('-')] {
                                @if let Some(before) = before { del { (before) } ins { (now) } } @else { (now) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn exports(name: &str) -> Markup {
    html! {
        div.exports {
            button data-plain name=(SAVE) value={ "csv " (name) } { "CSV" }
            button data-plain name=(SAVE) value={ "bbcode " (name) } { "BBCode" }
        }
    }
}
