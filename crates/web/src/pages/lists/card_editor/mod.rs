//! Correcting anything on one card.
//!
//! A unit's fields are named by their place, as in `u0.m1.stats`. Each list of things ends in a
//! blank entry for adding one, and an entry whose name is cleared is dropped.

mod controls;
mod fields;

use army::{Card, Category, Detachment, Roster, Unit};
use axum::{
    extract::{Path, Query, State},
    response::Response,
};
use controls::UnitControls;
use fields::{fill_units, read_units};
use maud::{Markup, html};

use super::{Destination, title, within_limits};
use crate::{
    App, Fault,
    guard::{Device, Posted},
    pages::{
        controls::Controls,
        layout::{go_to, page_after, problems},
    },
};

type Place = Path<(String, usize)>;

pub(super) async fn show(
    State(app): State<App>,
    device: Device,
    Path((id, index)): Place,
    Query(from): Query<Destination>,
) -> Result<Response, Fault> {
    let roster = app.host.list(&device.secret, &id)?.roster;
    let filled = fill(&roster, roster.cards.get(index).ok_or_else(Fault::not_found)?, index);
    Ok(page(&device, &roster, index, &from.link(&format!("/lists/{id}")), &filled, None))
}

pub(super) async fn save(
    State(app): State<App>,
    device: Device,
    Path((id, index)): Place,
    Query(from): Query<Destination>,
    posted: Posted,
) -> Result<Response, Fault> {
    let (mut list, back) =
        (app.host.list(&device.secret, &id)?, from.link(&format!("/lists/{id}")));
    list.roster.cards.get(index).ok_or_else(Fault::not_found)?;
    match edited(list.roster.clone(), index, &posted) {
        Ok(roster) => list.roster = roster,
        Err(fault) => return Ok(page(&device, &list.roster, index, &back, &posted, Some(&fault))),
    }
    app.host.update_list(&device.secret, &list)?;
    let again = posted.has("stay").then(|| from.link(&format!("/lists/{id}/cards/{index}")));
    Ok(go_to(&again.filter(|_| !posted.has("delete")).unwrap_or(back)))
}

fn edited(mut roster: Roster, index: usize, posted: &Posted) -> Result<Roster, Fault> {
    let old = roster.cards[index].clone();
    if posted.has("delete") {
        roster.remove_card(index);
        return Ok(roster);
    }
    let mut faults = Vec::new();
    let mut card = read_heading(posted, old.clone()).unwrap_or_else(|heading| {
        faults = heading;
        old
    });
    card.detachment = if posted.has("allied") { Detachment::Allied } else { Detachment::Primary };
    card.notes = posted.text("notes").replace("\r\n", "\n");
    card.units = read_units(posted, "", &mut faults);
    for (number, rider) in card.riders.iter_mut().enumerate() {
        rider.units = read_units(posted, &format!("r{number}."), &mut faults);
    }
    card.scouts |= card.has_scouts_rule() && !posted.has("had-scouts-rule");
    let riders = card.riders.len();
    roster.correct_card(index, card);
    for rider in (0..riders).rev() {
        let carrier = posted.parsed(&format!("r{rider}.on")).filter(|carrier| *carrier != index);
        faults.extend(
            carrier
                .and_then(|carrier| roster.move_rider(index, rider, carrier).err())
                .map(|error| error.to_string()),
        );
    }
    if faults.is_empty() {
        within_limits(&roster).map(|()| roster)
    } else {
        Err(Fault::refused(faults))
    }
}

/// A card with the name, slot, cost and mark that were posted.
pub(super) fn read_heading(posted: &Posted, card: Card) -> Result<Card, Vec<String>> {
    let (name, cost) = (posted.text("name"), posted.text("points"));
    let points = Some(cost).filter(|cost| !cost.is_empty()).map(str::parse).transpose();
    let faults = [
        name.is_empty().then(|| "The card needs a name.".into()),
        points.is_err().then(|| format!("“{cost}” is not a cost.")),
    ];
    let faults: Vec<_> = faults.into_iter().flatten().collect();
    let (category, scouts) = (Category::named(posted.text("category")), posted.has("scouts"));
    match points {
        Ok(points) if faults.is_empty() => {
            Ok(Card { name: name.into(), category, points, scouts, ..card })
        }
        _ => Err(faults),
    }
}

/// The form as it would be posted with nothing changed, but for suggestions where a 2nd-edition
/// card lacks a unit or a quality.
fn fill(roster: &Roster, card: &Card, index: usize) -> Posted {
    let mut form = Posted::default();
    form.set("name", &card.name);
    form.set("category", card.category.key());
    form.set("points", card.points.map(|points| points.to_string()).unwrap_or_default());
    form.set("notes", &card.notes);
    let ticks = [
        ("scouts", card.scouts),
        ("allied", card.detachment == Detachment::Allied),
        ("had-scouts-rule", card.has_scouts_rule()),
    ];
    ticks.into_iter().filter(|(_, ticked)| *ticked).for_each(|(name, _)| form.set(name, "on"));
    let namesake = [Unit { name: card.name.clone(), ..Unit::default() }];
    let needs_unit = roster.is_second_edition() && card.all_units().next().is_none();
    fill_units(&mut form, roster, "", if needs_unit { &namesake } else { &card.units });
    for (number, rider) in card.riders.iter().enumerate() {
        form.set(format!("r{number}.on"), index);
        fill_units(&mut form, roster, &format!("r{number}."), &rider.units);
    }
    form
}

/// The controls for a card's name, slot, cost and mark.
pub(super) fn heading(form: Controls<'_>, roster: &Roster, own: Option<&Category>) -> Markup {
    let is_second_edition = roster.is_second_edition();
    let mut slots = match is_second_edition {
        true => Category::second_edition().to_vec(),
        false => [&Category::STANDARD[..], &["fortification", "lord of war"].map(Category::named)]
            .concat(),
    };
    slots.extend(own.filter(|own| !slots.contains(own)).cloned());
    html! {
        (form.text("name", "Name"))
        div.pair {
            (form.select("category", "Slot", slots.iter().map(|slot| (slot.key().to_owned(), slot.to_string()))))
            (form.number("points", "Points"))
        }
        @if !is_second_edition || form.0.has("scouts") { (form.tick("scouts", "on", "Has the Scouts ability")) }
    }
}

fn page(
    device: &Device,
    roster: &Roster,
    index: usize,
    back: &str,
    posted: &Posted,
    fault: Option<&Fault>,
) -> Response {
    let (card, form) = (&roster.cards[index], Controls(posted));
    let questions = roster.questions().into_iter().filter(|it| it.card == index).map(|it| it.text);
    let controls = UnitControls { form, is_second_edition: roster.is_second_edition() };
    let units = card.all_units().filter(|_| controls.is_second_edition);
    let notices: Vec<_> = questions.chain(units.flat_map(army::second::unmodelled)).collect();
    let carriers = || {
        roster.cards.iter().enumerate().map(|(index, card)| (index.to_string(), card.name.clone()))
    };
    let content = html! {
        p.back-link { a href=(back) { "← " (title(roster)) } }
        h1 { (card.name) }
        (problems(fault))
        @if !notices.is_empty() { div.notice { ul { @for notice in notices { li { (notice) } } } } }
        @if !card.units.is_empty() {
            details.drawer { summary { "The card as saved" } (crate::pages::card::front(card)) }
        }
        form.card-editor method="post" {
            (device.key_field())
            @if posted.has("had-scouts-rule") { input type="hidden" name="had-scouts-rule" value="on"; }
            (heading(form, roster, Some(&card.category)))
            (form.tick("allied", "on", "In an allied detachment"))
            (controls.units(""))
            (controls.suggestions())
            @for (number, rider) in card.riders.iter().enumerate() {
                h2 { (rider.name) ", " (rider.points) " pts" }
                (form.select(&format!("r{number}.on"), "It has no slot, so it rides on", carriers()))
                @if !rider.units.is_empty() { (controls.units(&format!("r{number}."))) }
            }
            (form.lines("notes", "Notes", 2))
            p.help { "To remove anything, clear its name." }
            div.submit { div.options.two-up { button.primary { "Save the card" } button name="stay" { "Save and stay" } } }
            details.drawer { summary { "Delete this card" } button name="delete" { "Delete it for good" } }
        }
    };
    page_after(fault, &card.name, content)
}
