//! The log, the briefing, the score and the map, wherever they are shown.
//!
//! `book` is the address of the rulebook that the numbers of rules link to.

use board::{Edge, Scene};
use dice::{Die, Seat};
use engine::{Line, Marked, Thrown, record::Manner};
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use rules::{Section, battle::score::Award};

use super::rulebook::link_in;
use crate::Address;

/// More dice than this are left out of a line, whose text has the counts.
const MOST_DICE_SHOWN: usize = 40;
/// More rolls than this are folded away under what came of them.
const MOST_ROLLS_IN_NEWS: usize = 4;

/// What came of the latest answer.
pub(super) fn news(book: &Address, latest: &[&Line]) -> Markup {
    let told = latest.iter().copied().filter(|line| !line.heading);
    let (rolls, results): (Vec<_>, Vec<_>) = told.clone().partition(|line| line.dice.is_some());
    if rolls.len() <= MOST_ROLLS_IN_NEWS || results.is_empty() {
        return lines(book, told);
    }
    html! { (lines(book, results)) details { summary { "The " (rolls.len()) " rolls" } (lines(book, rolls)) } }
}

pub(super) fn lines<'a>(book: &Address, lines: impl IntoIterator<Item = &'a Line>) -> Markup {
    html! {
        ol.log {
            @for line in lines {
                li.heading[line.heading].roll[line.dice.is_some()] {
                    @let marked = line.dice.as_ref().and_then(|thrown| thrown.marked.as_ref());
                    @let text = marked.map_or(&line.text, |marked| &marked.text);
                    @if line.struck { s { (text) } " (undone)" } @else { (text) }
                    @if let Some(thrown) = &line.dice { " " (dice(thrown)) } @else { (link_in(book, line.rule.as_deref())) }
                }
            }
        }
    }
}

fn dice(thrown: &Thrown) -> Markup {
    let manner = match thrown.manner {
        Manner::App => "app",
        Manner::Faces => "real dice",
        Manner::Outcome => "as told",
        Manner::Overruled => "overruled",
    };
    html! {
        span.thrown {
            @if thrown.die != Die::Scatter && thrown.faces.len() <= MOST_DICE_SHOWN {
                @for face in &thrown.faces { (die(thrown.die, *face, thrown.marked.as_deref())) }
            }
            small { (manner) }
        }
    }
}

pub(super) fn die(kind: Die, face: u8, marked: Option<&Marked>) -> Markup {
    match marked.and_then(|marked| marked.faces.get(usize::from(face).checked_sub(1)?)) {
        Some(mark) => html! { span.die.lettered[mark.len() > 1] { (mark) } },
        None => html! { span.die data-pips=[(kind == Die::D6).then_some(face)] { (face) } },
    }
}

/// `name` gives the player that a section belongs to.
pub(super) fn briefing<'a>(
    book: &Address,
    sections: impl IntoIterator<Item = &'a Section>,
    name: impl Fn(Seat) -> &'a str,
) -> Markup {
    html! {
        div.briefing {
            @for section in sections {
                section.orders data-seat=[section.seat.map(|seat| seat.0)] {
                    @if let Some(seat) = section.seat { p.owner { (name(seat)) } }
                    h3 { (section.title) (link_in(book, section.rule.as_deref())) }
                    dl {
                        @for item in &section.items {
                            div.goal[item.done.is_some()].done[item.done == Some(true)] {
                                dt { (item.label) @if item.done == Some(true) { span.hidden { " (done)" } } }
                                dd { (item.text) }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn awards<'a>(
    book: &Address,
    awards: &[Award],
    name: impl Fn(Seat) -> &'a str,
) -> Markup {
    html! {
        @if !awards.is_empty() {
            table.awards {
                thead { tr { th { "Player" } th { "For" } th.figure { "VP" } } }
                tbody {
                    @for award in awards.iter().sorted_by_key(|award| award.seat) {
                        tr { td { (name(award.seat)) } td { (award.reason) (link_in(book, award.rule.as_deref())) } td.figure { (award.vp) } }
                    }
                }
            }
        }
    }
}

/// Whether a scene has more than a bare table in it.
pub(super) fn is_worth_drawing(scene: &Scene) -> bool {
    *scene != Scene::new(scene.table)
}

pub(super) fn map(scene: &Scene, seen_from: Edge) -> Markup {
    let title = format!("The table, seen from {seen_from}");
    PreEscaped(draw::svg(&draw::map(scene, seen_from), &title))
}
