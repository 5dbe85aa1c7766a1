//! A playtest's report as HTML, with its charts. It needs no script, and no inline style.

mod answers;
mod flipbook;

use lab::playtest::{Estimate, Example, Missions, Part, Playtest, Report, Sheet};
use maud::{Markup, html};

use crate::report::html::standalone;

/// What [`playtest_report`] needs of a stylesheet.
pub const PLAYTEST_STYLES: &str = include_str!("playtest.css");

/// One page that holds everything and fetches nothing. Its games to watch are played again for it.
pub fn playtest_page(report: &Report, playtest: &Playtest) -> String {
    let ways = |example: &Example| {
        let rules = [("Watch it", false), ("Watch it with the change", true)];
        let games = rules.into_iter().filter(|(_, changed)| example.changed || !changed);
        html! {
            code { "--replay " (example.seed) }
            @for (label, changed) in games {
                @if let Ok(game) = playtest.replay(example.seed, changed) { (flipbook::flipbook(label, &game)) }
            }
        }
    };
    let body = html! {
        header { p.kicker { "Playtest" } h1.crowded { (report.title()) } }
        main { (playtest_report(report, ways)) }
        footer { "Made with Sandtable." }
    };
    standalone(&format!("{}: a playtest", report.title()), PLAYTEST_STYLES, body)
}

/// All but the title. `replay` gives the way to watch a game.
pub fn playtest_report(report: &Report, replay: impl Fn(&Example) -> Markup) -> Markup {
    let unmodelled = report.unmodelled();
    html! {
        div.playtest {
            p.setting { (report.setting()) }
            @if let Some(change) = &report.change {
                @let (verdict, grounds) = report.verdict(change);
                p.verdict { (verdict) }
                ul.findings { @for ground in grounds { li { (ground) } } }
            }
            (answers::answers(report))
            p.caveat { (report.caveat) }
            @if let Some(change) = report.change.as_ref().filter(|it| it.games_differing > 0) {
                (titled(&report.change_sheet(change), |_, _| None))
            }
            @for part in report.parts() { (tables(&part)) }
            h2 { "Games to watch" }
            ul { @for example in &report.examples { li { (example.what) ": " (replay(example)) } } }
            h2 { "Not modelled" }
            @if unmodelled.is_empty() { p { "Everything in both armies was played." } }
            ul { @for note in unmodelled { li { (note) } } }
            h2 { "The bots" }
            ul { @for army in &report.figures.armies { li { b { (army.bot.key()) } " played " (army.name) ". " (army.bot.text()) } } }
        }
    }
}

/// The findings and tables under one set of rules.
fn tables(part: &Part<'_>) -> Markup {
    let figures = part.figures;
    let of_part = |sheet: Sheet| Sheet { title: part.title(&sheet.title), ..sheet };
    let armies = figures.armies.iter().map(|army| (army.name.as_str(), army.share));
    html! {
        @if part.rules.is_some() { h2.part { (part.title("Findings")) } }
        ul.findings { @for finding in &part.findings { li { (finding) } } }
        (titled(&of_part(figures.results_sheet()), |_, _| None))
        (shares(armies.chain([("Either army, with the first turn", figures.first_turn)])))
        (titled(&of_part(figures.first_turn_sheet()), |_, _| None))
        @if let Some(missions) = &figures.missions {
            (titled(&of_part(missions.sheet(&figures.armies)), |_, _| None))
            @if !missions.is_shared {
                (shares(missions.each.iter().map(|it| (it.title(), it.share))))
                (heat_map(&of_part(missions.heat_map()), missions))
            }
        }
        @for (army, sheet) in figures.armies.iter().zip(figures.unit_sheets()) {
            @let most = army.units.iter().map(|unit| unit.points_killed.max(unit.points_lost)).fold(1.0, f64::max);
            (titled(&of_part(sheet), |row, column| {
                let unit = &army.units[row];
                [None, None, Some(unit.points_killed), Some(unit.points_lost), None][column].map(|points| points / most)
            }))
        }
        (answers::maps(&part.title("The ground"), figures))
        @let most = figures.drills.iter().flat_map(|drill| [0, 1].map(|army| figures.tries(drill, army))).fold(0.01, f64::max);
        @if !figures.drills.is_empty() {
            (titled(&of_part(figures.drills_sheet()), |row, column| Some(figures.tries(&figures.drills[row], column - 1) / most)))
        }
    }
}

fn width(share: f64) -> String {
    format!("{:.1}%", share.clamp(0.0, 1.0) * 100.0)
}

/// `bar` gives the share of a cell, by row and column, that a bar under its figure fills.
fn titled(sheet: &Sheet, bar: impl Fn(usize, usize) -> Option<f64>) -> Markup {
    html! {
        h2 { (sheet.title) }
        (table(sheet, "plain", |row, column, text| html! {
            td { (text) @if let Some(share) = bar(row, column) {
                svg.under aria-hidden="true" { rect width=(width(share)) height="100%" {} }
            } }
        }))
    }
}

fn table(sheet: &Sheet, class: &str, cell: impl Fn(usize, usize, &str) -> Markup) -> Markup {
    html! {
        div.wide role="region" aria-label=(sheet.title) tabindex="0" {
            table.(class) {
                caption { (sheet.note) }
                thead { tr { @for heading in &sheet.headings { th scope="col" { (heading) } } } }
                tbody {
                    @for (row, cells) in sheet.rows.iter().enumerate() {
                        tr { @for (column, text) in cells.iter().enumerate() {
                            @if column == 0 { th scope="row" { (text) } } @else { (cell(row, column, text)) }
                        } }
                    }
                }
            }
        }
    }
}

/// Each share as a dot on its interval, against a line at a half.
fn shares<'a>(rows: impl Iterator<Item = (&'a str, Estimate)>) -> Markup {
    let caption = "Share of the games, with a draw as half. The line is at 50%, and each bar is a 95% interval.";
    intervals(
        caption,
        rows.filter(|it| it.1.is_known()).map(|(name, share)| (name, share, width(share.rate))),
    )
}

/// Each row has its name, its place from 0 to 1, and its figure.
fn intervals<'a>(caption: &str, rows: impl Iterator<Item = (&'a str, Estimate, String)>) -> Markup {
    html! {
        table.shares {
            caption { (caption) }
            @for (name, share, figure) in rows {
                @let [low, high] = share.interval;
                tr {
                    th scope="row" { (name) }
                    td { svg aria-hidden="true" {
                        rect.track width="100%" y="45%" height="10%" {}
                        rect.even x="50%" width="1" height="100%" {}
                        rect.interval x=(width(low)) width=(width(high - low)) y="25%" height="50%" {}
                        circle cx=(width(share.rate)) cy="50%" r="3.5" {}
                    } }
                    td { (figure) }
                }
            }
        }
    }
}

fn heat_map(sheet: &Sheet, missions: &Missions) -> Markup {
    html! {
        h2 { (sheet.title) }
        (table(sheet, "heat", |row, column, text| {
            let (games, share) = missions.each[row].against[column - 1];
            let shade = share.map(|share| (share * 6.999) as u8);
            html! { td data-shade=[shade] title={ (games) " games" } { (text) } }
        }))
    }
}
