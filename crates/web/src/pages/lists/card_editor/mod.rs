//! Correcting anything on one card.
//!
//! A unit's fields are named by their place, as in `u0.m1.stats`. Each list of things ends in a
//! blank entry for adding one. An entry is left out only if it is empty, or ticked for removal.

mod controls;
mod fields;

use army::{Card, Category, Detachment, Roster, Unit};
use axum::{extract::Path, http::StatusCode, response::Response};
use controls::UnitControls;
use fields::{Faults, REMOVE, fill_riders, fill_units, read_riders, read_units};
use host::SavedList;
use maud::{Markup, html};

use super::{editor::OpenList, stock::Stock, title, within_limits};
use crate::{
    Fault,
    guard::{Posted, seen_field},
    pages::{
        controls::Controls,
        layout::{notices, page_after, problems},
    },
};

type Place = Path<(String, u32)>;

/// One card of a saved list.
struct Editor<'a> {
    open: &'a OpenList,
    position: usize,
    stock: Stock,
}

impl<'a> Editor<'a> {
    fn new(open: &'a OpenList, card: u32) -> Result<Self, Fault> {
        let gone = "That card has been deleted, so nothing was done. It can be restored from its list's page.";
        let position = open.list.position(card).ok_or(Fault::new(StatusCode::NOT_FOUND, gone))?;
        Ok(Self { open, position, stock: Stock::around(open)? })
    }

    fn card(&self) -> &'a Card {
        &self.open.list.roster().cards[self.position]
    }

    /// The list as the form leaves it. Each entry that is at fault is noted in `faults`.
    fn edited(&self, posted: &Posted, faults: &mut Faults) -> Result<SavedList, Fault> {
        posted.must_be_current(self.card())?;
        let (mut list, old, id) =
            (self.open.list.clone(), self.card(), self.open.list.card_id(self.position));
        if posted.has("delete") {
            list.delete_card(id);
            return Ok(list);
        }
        if posted.under("").any(|(field, _)| field.ends_with(REMOVE)) {
            list.keep_card(id);
        }
        let mut card = read_heading(posted, old.clone()).unwrap_or_else(|heading| {
            faults.problems = heading;
            old.clone()
        });
        card.detachment =
            if posted.has("allied") { Detachment::Allied } else { Detachment::Primary };
        card.notes = posted.text("notes").replace("\r\n", "\n");
        card.units = read_units(posted, &self.stock, faults);
        let (riders, carriers): (_, Vec<_>) =
            read_riders(posted, &self.stock, faults).into_iter().unzip();
        card.riders = riders;
        card.add_up();
        card.scouts |= card.has_scouts_rule() && !old.has_scouts_rule();
        list.change(|roster| roster.correct_card(self.position, card));
        for (rider, carrier) in carriers.into_iter().enumerate().rev() {
            let to = list.position(carrier.unwrap_or(id)).ok_or_else(Fault::late)?;
            let moved = list.change(|roster| roster.move_rider(self.position, rider, to));
            faults.problems.extend(moved.err().map(|error| error.to_string()));
        }
        if !faults.problems.is_empty() {
            return Err(Fault::refused(&faults.problems));
        }
        within_limits(list.roster()).map(|()| list)
    }
}

pub(super) async fn show(Path((_, card)): Place, open: OpenList) -> Result<Response, Fault> {
    let editor = Editor::new(&open, card)?;
    Ok(page(&editor, &fill(open.list.roster(), editor.card()), None))
}

pub(super) async fn save(
    Path((_, card)): Place,
    open: OpenList,
    posted: Posted,
) -> Result<Response, Fault> {
    let (editor, mut faults) = (Editor::new(&open, card)?, Faults::default());
    if let Err(fault) = editor.edited(&posted, &mut faults).and_then(|list| open.save(&list)) {
        return Ok(page(&editor, &posted, Some((&fault, &faults))));
    }
    let stays = posted.has("stay") && !posted.has("delete");
    Ok(if stays { open.address().join("cards").join(card) } else { open.address() }.redirect())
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
fn fill(roster: &Roster, card: &Card) -> Posted {
    let mut form = Posted::default();
    form.set("name", &card.name);
    form.set("category", card.category.key());
    // A cost that was added up is left blank, so that it follows any change.
    form.set_optional("points", card.points.filter(|it| Some(*it) != card.added_cost()));
    form.set("notes", &card.notes);
    let ticks = [("scouts", card.scouts), ("allied", card.detachment == Detachment::Allied)];
    ticks.into_iter().filter(|(_, ticked)| *ticked).for_each(|(name, _)| form.set(name, "on"));
    let namesake = [Unit { name: card.name.clone(), ..Unit::default() }];
    let needs_unit = roster.is_second_edition() && card.all_units().next().is_none();
    fill_units(&mut form, roster, "", if needs_unit { &namesake } else { &card.units });
    fill_riders(&mut form, roster, &card.riders);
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

fn page(editor: &Editor<'_>, posted: &Posted, refusal: Option<(&Fault, &Faults)>) -> Response {
    let (Editor { open, position, stock }, (fault, faults)) = (editor, refusal.unzip());
    let OpenList { device, list, .. } = open;
    let (roster, card, form) = (list.roster(), editor.card(), Controls(posted));
    let questions =
        roster.questions().into_iter().filter(|it| it.card == *position).map(|it| it.text);
    let controls =
        UnitControls { form, stock, is_second_edition: roster.is_second_edition(), faults };
    let units = card.all_units().filter(|_| controls.is_second_edition);
    let doubts: Vec<_> = questions.chain(units.flat_map(army::second::unmodelled)).collect();
    let others = roster.cards.iter().enumerate().filter(|(other, _)| other != position);
    let others = others.map(|(other, card)| (list.card_id(other).to_string(), card.name.clone()));
    let carriers: Vec<_> =
        [(String::new(), "This card".into())].into_iter().chain(others).collect();
    let is_late = fault.is_some_and(|fault| fault.status == StatusCode::CONFLICT);
    let content = html! {
        p.back-link { a href=(open.address()) { "← " (title(&roster.name)) } }
        h1 { (card.name) }
        (problems(fault))
        (notices(&doubts))
        @if !card.units.is_empty() || is_late {
            details #as-saved .drawer open[is_late] { summary { "The card as saved" } (crate::pages::card::front(card)) }
        }
        form #card .card-editor method="post" {
            (device.key_field())
            (seen_field(card))
            (heading(form, roster, Some(&card.category)))
            p #added .help {
                @if let Some(points) = card.added_cost() { "Its models and options add up to " b { (points) } " points. " }
                "Leave Points blank to have it added up from the cost of each model, weapon and piece of gear."
            }
            (form.tick("allied", "on", "In an allied detachment"))
            (controls.units(""))
            (controls.riders(&carriers))
            (controls.suggestions())
            (form.lines("notes", "Notes", 2))
            div.submit { div.options.two-up { button.primary { "Save the card" } button name="stay" { "Save and stay" } } }
            details.drawer {
                summary { "Delete this card" }
                p.help { "You can undo that on the list's page." }
                button name="delete" { "Delete it" }
            }
        }
    };
    page_after(fault, &card.name, content)
}
