//! Correcting anything on one card.
//!
//! A unit's fields are named by their place, as in `u0.m1.stats`. Each list of things ends in a
//! blank entry for adding one, and an entry whose name is cleared is dropped.

use army::{Card, Category, Detachment, Model, Role, Roster, SpecialRule, Unit, Weapon};
use axum::{
    extract::{Path, Query, State},
    response::Response,
};
use maud::{Markup, html};

use super::{ForGame, title, within_limits};
use crate::{
    App, Fault,
    guard::{Device, Posted},
    pages::{
        controls::Controls,
        layout::{go_to, page_after, problems},
    },
};

const ROLES: [(Role, &str, &str); 3] = [
    (Role::Unit, "unit", "A unit"),
    (Role::Transport, "transport", "A closed transport"),
    (Role::OpenTransport, "open", "An open transport"),
];

/// Gives the full name of one of an entry's fields.
type FieldNames<'a> = &'a dyn Fn(&str) -> String;
type Place = Path<(String, usize)>;

pub(super) async fn show(
    State(app): State<App>,
    device: Device,
    Path((id, index)): Place,
    Query(from): Query<ForGame>,
) -> Result<Response, Fault> {
    let roster = app.host.list(&device.secret, &id)?.roster;
    let filled = fill(roster.cards.get(index).ok_or_else(Fault::not_found)?, index);
    Ok(page(&device, &roster, index, &from.link(&format!("/lists/{id}")), &filled, None))
}

pub(super) async fn save(
    State(app): State<App>,
    device: Device,
    Path((id, index)): Place,
    Query(from): Query<ForGame>,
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
    Ok(go_to(&back))
}

fn edited(mut roster: Roster, index: usize, posted: &Posted) -> Result<Roster, Fault> {
    let old = roster.cards.remove(index);
    if posted.has("delete") {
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
    roster.cards.insert(index, card);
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

/// The prefix of each entry of a list that the form has, blank ones too.
fn entries(posted: &Posted, list: &str) -> Vec<String> {
    (0..)
        .map(|number| format!("{list}{number}."))
        .take_while(|entry| posted.has(&format!("{entry}name")))
        .collect()
}

fn read_units(posted: &Posted, owner: &str, faults: &mut Vec<String>) -> Vec<Unit> {
    let text =
        |entry: &str, field: &str| posted.text(&format!("{entry}{field}")).replace("\r\n", "\n");
    let named = |list: String| {
        entries(posted, &list).into_iter().filter(|entry| !text(entry, "name").is_empty())
    };
    let count = |entry: &str, faults: &mut Vec<String>| match text(entry, "count").as_str() {
        "" => 1,
        count => count.parse().unwrap_or_else(|_| {
            faults.push(format!("{}: “{count}” is not a whole number.", text(entry, "name")));
            1
        }),
    };
    let mut units = Vec::new();
    for unit in named(format!("{owner}u")) {
        let model = |entry: String| Model {
            name: text(&entry, "name"),
            count: count(&entry, faults),
            kind: text(&entry, "type"),
            stats: text(&entry, "stats").parse().unwrap_or_else(|error| {
                faults.push(format!("{}: {error}", text(&entry, "name")));
                army::Profile::default()
            }),
            mastery: 0,
        };
        let models = named(format!("{unit}m")).map(model).collect();
        let weapon = |entry: String| Weapon {
            name: text(&entry, "name"),
            count: count(&entry, faults),
            range: text(&entry, "range"),
            strength: text(&entry, "strength"),
            ap: text(&entry, "ap"),
            kind: text(&entry, "type"),
            ..Weapon::default()
        };
        let rule =
            |entry: String| SpecialRule { name: text(&entry, "name"), text: text(&entry, "text") };
        units.push(Unit {
            name: text(&unit, "name"),
            role: ROLES
                .iter()
                .find(|role| role.1 == text(&unit, "role"))
                .map_or(Role::Unit, |role| role.0),
            models,
            weapons: named(format!("{unit}w")).map(weapon).collect(),
            gear: text(&unit, "gear")
                .lines()
                .map(str::trim)
                .filter(|gear| !gear.is_empty())
                .map(String::from)
                .collect(),
            rules: named(format!("{unit}s")).map(rule).collect(),
            ..Unit::default()
        });
    }
    units
}

/// The form as it would be posted with nothing changed.
fn fill(card: &Card, index: usize) -> Posted {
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
    fill_units(&mut form, "", &card.units);
    for (number, rider) in card.riders.iter().enumerate() {
        form.set(format!("r{number}.on"), index);
        fill_units(&mut form, &format!("r{number}."), &rider.units);
    }
    form
}

fn fill_units(form: &mut Posted, owner: &str, units: &[Unit]) {
    let mut set = |entry: String, fields: &[(&str, &dyn ToString)]| {
        fields
            .iter()
            .for_each(|(field, value)| form.set(format!("{entry}.{field}"), value.to_string()));
    };
    for (u, unit) in units.iter().chain([&Unit::default()]).enumerate() {
        let role = ROLES.iter().find(|role| role.0 == unit.role).map_or("", |role| role.1);
        let at = format!("{owner}u{u}");
        set(at.clone(), &[("name", &unit.name), ("role", &role), ("gear", &unit.gear.join("\n"))]);
        for (n, model) in
            unit.models.iter().chain([&Model { count: 1, ..Model::default() }]).enumerate()
        {
            set(
                format!("{at}.m{n}"),
                &[
                    ("name", &model.name),
                    ("count", &model.count),
                    ("type", &model.kind),
                    ("stats", &model.stats),
                ],
            );
        }
        for (n, weapon) in
            unit.weapons.iter().chain([&Weapon { count: 1, ..Weapon::default() }]).enumerate()
        {
            let Weapon { name, count, range, strength, ap, kind, .. } = weapon;
            set(
                format!("{at}.w{n}"),
                &[
                    ("name", name),
                    ("count", count),
                    ("range", range),
                    ("strength", strength),
                    ("ap", ap),
                    ("type", kind),
                ],
            );
        }
        for (n, rule) in unit.rules.iter().chain([&SpecialRule::default()]).enumerate() {
            set(format!("{at}.s{n}"), &[("name", &rule.name), ("text", &rule.text)]);
        }
    }
}

/// The controls for a card's name, slot, cost and mark.
pub(super) fn heading(form: Controls<'_>, own: Option<&Category>) -> Markup {
    let mut slots = Vec::from(Category::STANDARD);
    for other in
        ["fortification", "lord of war"].map(Category::named).into_iter().chain(own.cloned())
    {
        if !slots.contains(&other) {
            slots.push(other);
        }
    }
    html! {
        (form.text("name", "Name"))
        div.pair {
            (form.select("category", "Slot", slots.iter().map(|slot| (slot.key().to_owned(), slot.to_string()))))
            (form.number("points", "Points"))
        }
        (form.tick("scouts", "on", "Has the Scouts ability"))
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
    let questions: Vec<_> =
        roster.questions().into_iter().filter(|question| question.card == index).collect();
    let carriers = || {
        roster.cards.iter().enumerate().map(|(index, card)| (index.to_string(), card.name.clone()))
    };
    let content = html! {
        p.back-link { a href=(back) { "← " (title(roster)) } }
        h1 { (card.name) }
        (problems(fault))
        @if !questions.is_empty() { div.notice { ul { @for question in questions { li { (question.text) } } } } }
        form.card-editor method="post" {
            (device.key_field())
            @if posted.has("had-scouts-rule") { input type="hidden" name="had-scouts-rule" value="on"; }
            (heading(form, Some(&card.category)))
            (form.tick("allied", "on", "In an allied detachment"))
            (units(form, ""))
            @for (number, rider) in card.riders.iter().enumerate() {
                h2 { (rider.name) ", " (rider.points) " pts" }
                (form.select(&format!("r{number}.on"), "It has no slot, so it rides on", carriers()))
                @if !rider.units.is_empty() { (units(form, &format!("r{number}."))) }
            }
            (form.lines("notes", "Notes", 2))
            p.help { "To remove a unit, model, weapon or rule, clear its name." }
            div.submit { button.primary { "Save the card" } }
            details.drawer { summary { "Delete this card" } button name="delete" { "Delete it for good" } }
        }
    };
    page_after(fault, &card.name, content)
}

fn units(form: Controls<'_>, owner: &str) -> Markup {
    let each = |list: String, noun: &str, controls: &dyn Fn(FieldNames<'_>) -> Markup| {
        html! {
            @for entry in entries(form.0, &list) {
                @let name = form.0.text(&format!("{entry}name"));
                details.drawer open[noun == "unit" && !name.is_empty()] {
                    summary { @if name.is_empty() { "Add a " (noun) } @else { small { (noun) } " " (name) } }
                    (controls(&|field| format!("{entry}{field}")))
                }
            }
        }
    };
    each(format!("{owner}u"), "unit", &|unit| {
        html! {
            div.pair {
                (form.text(&unit("name"), "Name"))
                (form.select(&unit("role"), "It is", ROLES.map(|(_, key, label)| (key.into(), label.into()))))
            }
            (each(unit("m"), "model", &|model| html! {
                div.pair { (form.text(&model("name"), "Name")) (form.number(&model("count"), "How many")) }
                (form.lines(&model("stats"), "Stat line, such as WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+", 2))
                (form.text(&model("type"), "Type"))
            }))
            (each(unit("w"), "weapon", &|weapon| html! {
                div.pair { (form.text(&weapon("name"), "Name")) (form.number(&weapon("count"), "How many")) }
                div.pair { (form.text(&weapon("range"), "Range")) (form.text(&weapon("strength"), "S")) (form.text(&weapon("ap"), "AP")) }
                (form.text(&weapon("type"), "Type"))
            }))
            (each(unit("s"), "rule", &|rule| html! { (form.text(&rule("name"), "Name")) (form.lines(&rule("text"), "Wording", 3)) }))
            (form.lines(&unit("gear"), "Gear, one on each line", 2))
        }
    })
}
