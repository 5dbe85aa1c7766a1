//! Up to four targets of one volley, side by side, in any edition.

use itertools::Itertools;
use maud::{Markup, html};
use rules::{
    attack::StatLine,
    odds::{Counts, ShootOdds, Unanswerable},
};

use super::{chart, explain, sources::AFTER_UNIT};
use crate::guard::Posted;

pub(super) const TARGETS: [&str; 4] = ["target", "target-2", "target-3", "target-4"];

/// The controls of the first target, and of the rest in a drawer. `target` takes a field and its heading.
pub(super) fn controls(asked: &Posted, target: impl Fn(&'static str, &str) -> Markup) -> Markup {
    html! {
        (target(TARGETS[0], "Target"))
        details.drawer open[TARGETS[1..].iter().any(|field| !asked.text(field).is_empty())] {
            summary { "Compare more targets" }
            @for (number, field) in (2..).zip(&TARGETS[1..]) { (target(field, &format!("Target {number}"))) }
        }
    }
}

/// The name on a target's first line, or else that line.
fn name(lines: &str) -> &str {
    let first = lines.split([';', '\r', '\n']).next().unwrap_or_default();
    let named = StatLine::name(first).split(AFTER_UNIT).next();
    named.filter(|name| !name.is_empty()).unwrap_or(first)
}

/// Each target that is given, under a heading that no other has.
fn headed(asked: &Posted) -> Vec<(String, &str)> {
    let all = (1..).zip(TARGETS.map(|field| asked.text(field)));
    let mut given: Vec<(u8, _)> = all.filter(|(_, lines)| !lines.is_empty()).collect();
    given.resize(given.len().max(1), (1, ""));
    let uses = given.iter().counts_by(|(_, lines)| name(lines));
    let heading = |&(number, lines): &(u8, &str)| match uses[name(lines)] {
        1 => name(lines).to_owned(),
        _ => format!("{} (target {number})", name(lines)),
    };
    given.iter().map(|target| (heading(target), target.1)).collect()
}

/// A target that gets no answer says why, and the others are still answered.
pub(super) fn answer(
    asked: &Posted,
    wounds_are: &str,
    shoot: impl Fn(&str) -> Result<ShootOdds, Unanswerable>,
) -> Markup {
    let (mut answered, mut faults) = (Vec::new(), Vec::new());
    for (heading, lines) in headed(asked) {
        match shoot(lines) {
            Ok(odds) => answered.push((heading, odds)),
            Err(why) if faults.contains(&why) => {}
            Err(why) => faults.push(why),
        }
    }
    let columns = |counts: fn(&ShootOdds) -> &Counts| -> Vec<_> {
        answered.iter().map(|(heading, odds)| (heading.as_str(), counts(odds))).collect()
    };
    let (casualties, wounds) = (columns(|odds| &odds.casualties), columns(|odds| &odds.wounds));
    let lone_vehicle = matches!(&answered[..], [(_, only)] if only.vehicle.is_some());
    html! {
        @for why in faults { (explain(why)) }
        @if !answered.is_empty() && !lone_vehicle {
            (chart::distributions("Casualties", &casualties))
            @if wounds != casualties { (chart::distributions(wounds_are, &wounds)) }
        }
        @for (heading, odds) in &answered {
            @if let Some(vehicle) = odds.vehicle {
                h2 { @if lone_vehicle { "The vehicle" } @else { (heading) } }
                (chart::chances(vehicle.rows()))
            }
        }
        @for note in notes(&answered) { p.help { (note) } }
    }
}

/// Each note once. One that is not true of every target says which it is for.
fn notes(answered: &[(String, ShootOdds)]) -> Vec<String> {
    let each: Vec<_> = answered.iter().map(|(heading, odds)| (heading, odds.notes())).collect();
    let is_shared = |note: &String| each.iter().all(|(_, notes)| notes.contains(note));
    let all = each.iter().flat_map(|(heading, notes)| notes.iter().map(move |it| (heading, it)));
    all.map(|(heading, it)| if is_shared(it) { it.clone() } else { format!("{heading}: {it}") })
        .unique()
        .collect()
}
