//! A report as one web page.

use dice::Seat;
use draw::Ink;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rules::Item;

use super::outline::{Amounts, Body, Figure, Outline, Panel, Piece, SideScore};

const STYLES: &str = include_str!("report.css");
/// Gives a saved copy the content security policy that a server would send.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn write(outline: &Outline) -> String {
    let body = html! {
        (masthead(outline))
        main {
            @for part in &outline.parts {
                section {
                    h2 { (part.title) }
                    @for shown in &part.pieces { (piece(shown)) }
                }
            }
        }
        footer { (outline.footer) }
    };
    standalone(&format!("{}: a battle report", outline.title), "", body)
}

/// A page with a report's styles and any more within it.
pub(crate) fn standalone(title: &str, more_styles: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLES)) (PreEscaped(more_styles)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn masthead(outline: &Outline) -> Markup {
    html! {
        header {
            p.kicker { "Battle report" }
            h1.crowded[outline.title.chars().count() > 48] { (outline.title) }
            p.subtitle { (outline.subtitle) }
            ul.scoreboard aria-label="Victory points" {
                @for side_score in &outline.score {
                    li.(ink(side_score.seat)) {
                        span.side { (side_score.name) }
                        span.vp { (side_score.vp) " " small { "VP" } }
                        @if side_score.won { span.stamp { "Victor" } }
                    }
                }
            }
            p.summary { (outline.summary) }
        }
    }
}

fn piece(piece: &Piece) -> Markup {
    html! {
        @match piece {
            Piece::Heading(title) => h3.chapter { (title) },
            Piece::Passage(passage) => p {
                @if let Some((seat, lead)) = &passage.lead { b.(ink(*seat)) { (lead) } " " }
                (passage.text)
            },
            Piece::Note(text) => p.note { (text) },
            Piece::Verdict(text) => p.verdict { (text) },
            Piece::Map(shown) => (figure(shown)),
            Piece::Score(scores) => (score(scores)),
            Piece::Panels(panels) => div.panels { @for shown in panels { (panel(shown)) } },
        }
    }
}

fn figure(figure: &Figure) -> Markup {
    let key = figure.needed_key();
    html! {
        figure {
            (PreEscaped(figure.svg()))
            figcaption {
                @if !key.is_empty() {
                    ul.key aria-label="Key" {
                        @for entry in key {
                            li {
                                span.badge.(ink(entry.seat)) title=(entry.colour()) {
                                    span { (entry.seat.index() + 1) }
                                }
                                " " (entry.text)
                            }
                        }
                    }
                }
                (figure.caption) "."
            }
        }
    }
}

fn score(scores: &[SideScore]) -> Markup {
    html! {
        p.score {
            span { "Score" }
            @for side_score in scores {
                " " span.(ink(side_score.seat)) { bdi { (side_score.name) } " " b { (side_score.vp) } }
            }
        }
    }
}

fn panel(panel: &Panel) -> Markup {
    html! {
        article.panel.(panel.seat.map_or(Ink::Line.class(), ink)) {
            h3 { (panel.title) }
            @if !panel.subtitle.is_empty() { p.remark { (panel.subtitle) } }
            @match &panel.body {
                Body::Items(listed) => (items(listed)),
                Body::Amounts(listed) => (amounts(listed)),
            }
        }
    }
}

fn items(items: &[Item]) -> Markup {
    html! {
        ul.items {
            @for item in items {
                li.goal[item.done.is_some()] {
                    @match item.done {
                        Some(true) => span.box role="img" aria-label="Done" { "✓" },
                        Some(false) => span.box role="img" aria-label="Not done" {},
                        None => {},
                    }
                    b { (item.label) } " " span { (item.text) }
                }
            }
        }
    }
}

fn amounts(amounts: &Amounts) -> Markup {
    let [thing, _, amount] = amounts.headings;
    html! {
        table {
            @if !amounts.entries.is_empty() {
                thead { tr { th scope="col" { (thing) } th scope="col" { (amount) } } }
                tbody {
                    @for entry in &amounts.entries {
                        tr {
                            td { (entry.name) " " span.remark { (entry.remark) } }
                            td { (entry.amount) }
                        }
                    }
                }
            }
            @if let Some((name, sum)) = amounts.total {
                tfoot { tr { th scope="row" { (name) } td { (sum) } } }
            }
        }
    }
}

/// The class that gives a seat's colour, on the page as on its maps.
fn ink(seat: Seat) -> &'static str {
    Ink::Seat(seat.0).class()
}
