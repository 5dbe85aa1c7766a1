//! Rows that are no choice of their own, but the gear or transport of the card above.

use army::{Card, Category, Change, Guess, Model, Points, Role, Unit};

use super::{
    cards::source_line,
    columns::{CATEGORY, NOTES},
    costs::Cost,
    entry::Entry,
};
use crate::{
    draft::Draft,
    sheet::Sheet,
    slots, spelling,
    text::words::{is_gear, is_leader, is_many},
};

/// A row that costs less than this is more likely gear than a unit.
const CHEAPEST_UNIT: u32 = 25;
/// A row that costs this much is a unit, whatever it is called.
const TOO_DEAR_FOR_GEAR: u32 = 60;
/// The most that one model among the Troops costs, if it is guessed to be a transport.
const DEAREST_TRANSPORT: u32 = 130;
const BULLETS: [char; 6] = ['-', '+', '–', '•', '*', '>'];

#[derive(Clone, Copy)]
pub(super) struct Part {
    is_transport: bool,
    is_a_guess: bool,
}

impl Part {
    /// What the row is to the card `above`, if it is a part of that. `next` is the row after it.
    pub(super) fn of(
        sheet: &Sheet,
        entry: &Entry<'_>,
        next: Option<&Entry<'_>>,
        cost: Option<Points>,
        above: &Card,
    ) -> Option<Self> {
        let (name, slot) = (&entry.name, sheet.cell(entry.row, CATEGORY));
        let cost = cost.filter(|_| above.points.is_some() && entry.copies == 1)?;
        let costs_under = |points| cost < Points::whole(points);
        let says_transport = |entry: &Entry<'_>| {
            slots::named(sheet.cell(entry.row, CATEGORY)).is_some_and(|it| slots::is_transport(&it))
        };
        let is_one = entry.models.is_none_or(|count| count == 1) && !name.is_empty();
        let has_room = above.units.iter().all(|unit| unit.role == Role::Unit)
            && (is_many(&above.name) || above.units.iter().any(|unit| unit.model_count() > 2));
        let part = |is_transport, is_a_guess| Some(Self { is_transport, is_a_guess });
        match () {
            // Several together are listed apart from their squads.
            () if says_transport(entry) => part(true, false)
                .filter(|_| is_one && has_room && !next.is_some_and(says_transport)),
            () if !slot.is_empty() || above.category == Category::Unknown => None,
            () if !entry.stats.is_empty() && costs_under(CHEAPEST_UNIT) => None,
            () if name.is_empty() => part(false, false)
                .filter(|_| entry.model.is_empty() && !sheet.cell(entry.row, NOTES).is_empty()),
            () if entry.stats.is_empty()
                && costs_under(TOO_DEAR_FOR_GEAR)
                && (is_gear(name) || is_leader(name)) =>
            {
                part(false, !name.starts_with(BULLETS) && !costs_under(CHEAPEST_UNIT + 1))
            }
            () if costs_under(CHEAPEST_UNIT) && (name.starts_with(BULLETS) || !is_many(name)) => {
                part(false, !name.starts_with(BULLETS))
            }
            () if is_one && has_room && !is_many(name) && costs_under(DEAREST_TRANSPORT + 1) => {
                part(true, true).filter(|_| above.category == Category::Troops)
            }
            () => None,
        }
    }

    /// Adds the row to the card. `unit` has the row's models, if it says anything of them.
    pub(super) fn add_to(
        self,
        draft: &mut Draft,
        sheet: &Sheet,
        entry: &Entry<'_>,
        unit: Option<Unit>,
        cost: Cost,
    ) {
        let Draft { card, source, guesses } = draft;
        let written =
            if entry.name.is_empty() { sheet.cell(entry.row, NOTES) } else { &entry.name };
        let name = spelling::tidy(written.trim_start_matches(BULLETS));
        let points = cost.points.unwrap_or_default();
        card.points = card.points.map(|own| own + points);
        let (read_as, apart) = if self.is_transport {
            let transport = Unit { name: name.clone(), ..unit.unwrap_or_else(|| lone(&name)) };
            board(card, transport, cost.points);
            let apart = vec![Change::Detach { unit: name.clone(), points }];
            (format!("Transport of {}", card.name), apart)
        } else {
            let item = match entry.models {
                Some(count @ 2..) if !name.starts_with(char::is_numeric) => {
                    format!("{count}x {name}")
                }
                _ => name.clone(),
            };
            match card.units.first_mut() {
                Some(first) => first.gear.push(item.clone()),
                None => add_note(card, &item),
            }
            let own = Card {
                name: name.clone(),
                category: card.category.clone(),
                points: cost.points,
                units: Vec::from_iter(unit),
                ..Card::default()
            };
            let apart = vec![
                Change::AddPoints { points: Points::ZERO - points },
                Change::Drop { name: item },
                Change::Add { card: own.into() },
            ];
            (format!("Part of {}", card.name), apart)
        };
        let guess = self.is_a_guess.then(|| {
            Guess::new(format!("What is {name}?"), &read_as).or("A choice of its own", apart)
        });
        guesses.extend(cost.guess.into_iter().chain(guess).map(|it| it.at(entry.row.line)));
        source.push(source_line(entry.row, [Some(read_as), cost.working]));
    }
}

/// Adds a line to the card's notes.
pub(super) fn add_note(card: &mut Card, note: &str) {
    card.notes.extend((!card.notes.is_empty()).then_some('\n'));
    card.notes.push_str(note);
}

/// A unit of one model, of which only the name is known.
pub(super) fn lone(name: &str) -> Unit {
    let model = Model { name: name.to_owned(), count: 1, ..Model::default() };
    Unit { name: name.to_owned(), models: vec![model], ..Unit::default() }
}

/// Gives the card a transport, whose `points` are in the card's already.
pub(super) fn board(card: &mut Card, transport: Unit, points: Option<Points>) {
    if card.units.is_empty() {
        card.units.push(lone(&card.name));
    }
    card.units.push(Unit { role: Role::Transport, points, ..transport });
}
