//! What another answer to a guess does to a list.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Category, Guess, Model, Points, Profile, Role, Roster, Stat, Unit, Weapon};

/// One change to the card that a guess is about. Units, models and weapons go by their names, so
/// that it still fits after other changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "change", rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    /// The card costs this much more, or less if it is negative.
    AddPoints { points: Points },
    /// The card, which had no cost, has this one.
    Cost { points: Points },
    /// The card's cost is unknown.
    ForgetCost,
    /// The card takes another slot.
    Slot { category: Category },
    /// The card is this many equal choices, which share its cost, models and weapons.
    Split { cards: u8 },
    /// One of its units is a choice of its own, and takes these points with it.
    Detach { unit: String, points: Points },
    /// The card takes no slot, and is part of the card before it. If only one of them has a cost,
    /// that is the cost of both.
    Join { as_transport: bool },
    /// One of its units is only gear, or else models, of its first unit.
    Absorb { unit: String, as_gear: bool },
    /// One of its units, with these points, belongs on the card of this name.
    Move { unit: String, points: Points, to: String },
    /// The card is no part of the list.
    Remove,
    /// There is another card after it.
    Add { card: Box<Card> },
    /// The card has no gear or model of this name.
    Drop { name: String },
    /// A unit has this many of a model.
    Models { unit: String, model: String, count: u16 },
    /// A model has this stat line.
    Stats { unit: String, model: String, stats: Profile },
    /// A model has this value for one characteristic.
    Stat { unit: String, model: String, stat: Stat, value: String },
    /// A unit has the `new` weapons in place of all that have one of the `old` names.
    Rearm { unit: String, old: Vec<String>, new: Vec<Weapon> },
    /// A unit has this many of a weapon.
    Weapons { unit: String, weapon: String, count: u16 },
    /// A weapon is carried by this model.
    Carrier { unit: String, weapon: String, model: String },
}

impl Change {
    /// Makes the change to the card at `place`, or gives nothing if it does not fit. `line` is the
    /// place in the reading of the line in doubt, which follows its unit to a new card.
    pub(super) fn apply(
        &self,
        roster: &mut Roster,
        place: Option<usize>,
        line: Option<usize>,
    ) -> Option<()> {
        if let Self::Add { card } = self {
            return add(roster, place, (**card).clone(), line);
        }
        let place = place?;
        let card = roster.cards.get_mut(place)?;
        match self {
            Self::AddPoints { points } => add_points(card, *points)?,
            Self::Cost { points } => card.points = Some(*points),
            Self::ForgetCost => card.points = None,
            Self::Slot { category } => card.category = category.clone(),
            Self::Split { cards } => split(roster, place, *cards)?,
            Self::Detach { unit, points } => {
                let own = detached(card, unit, *points)?;
                add(roster, Some(place), own, line)?;
            }
            Self::Join { as_transport } => join(roster, place, *as_transport)?,
            Self::Absorb { unit, as_gear } => absorb(card, unit, *as_gear)?,
            Self::Move { unit, points, to } => move_unit(roster, place, unit, *points, to)?,
            Self::Remove => _ = roster.remove_card(place),
            Self::Add { .. } => {}
            Self::Drop { name } => card.all_units_mut().for_each(|unit| {
                unit.gear.retain(|item| item != name);
                unit.models.retain(|model| model.name != *name);
            }),
            Self::Models { unit, model, count } => {
                edit_models(card, unit, model, |model| model.count = *count)?;
            }
            Self::Stats { unit, model, stats } => {
                edit_models(card, unit, model, |model| model.stats = stats.clone())?;
            }
            Self::Stat { unit, model, stat, value } => {
                edit_models(card, unit, model, |model| model.stats.set(*stat, value))?;
            }
            Self::Rearm { unit, old, new } => rearm(card, unit, old, new)?,
            Self::Weapons { unit, weapon, count } => {
                edit_weapons(card, unit, weapon, |weapon| weapon.count = *count)?;
            }
            Self::Carrier { unit, weapon, model } => {
                edit_weapons(card, unit, weapon, |weapon| weapon.carried_by.clone_from(model))?;
            }
        }
        Some(())
    }

    /// Takes the mark of a guess off the value that this would change.
    pub(super) fn confirm(&self, card: &mut Card) {
        if let Self::Stats { unit, model, .. } = self {
            edit_models(card, unit, model, |model| model.guessed_from.clear());
        }
    }

    /// Whether it changes what the list costs or which slots it fills.
    pub(super) fn bears_on_chart(&self) -> bool {
        match self {
            Self::AddPoints { .. }
            | Self::Cost { .. }
            | Self::ForgetCost
            | Self::Slot { .. }
            | Self::Split { .. }
            | Self::Detach { .. }
            | Self::Move { .. }
            | Self::Join { .. }
            | Self::Remove
            | Self::Add { .. } => true,
            Self::Drop { .. }
            | Self::Absorb { .. }
            | Self::Models { .. }
            | Self::Stats { .. }
            | Self::Stat { .. }
            | Self::Rearm { .. }
            | Self::Weapons { .. }
            | Self::Carrier { .. } => false,
        }
    }

    /// Whether the owner, in making `new` of `old`, has himself set what this would change.
    pub(super) fn is_overtaken(&self, old: &Card, new: &Card) -> bool {
        match self {
            Self::AddPoints { .. } | Self::Cost { .. } | Self::ForgetCost => {
                old.points != new.points
            }
            Self::Slot { .. } => old.category != new.category,
            Self::Detach { unit, .. } | Self::Absorb { unit, .. } | Self::Move { unit, .. } => {
                new.units.iter().all(|kept| kept.name != *unit)
            }
            Self::Models { unit, model, .. } => models(old, unit, model)
                .map(|it| it.count)
                .ne(models(new, unit, model).map(|it| it.count)),
            Self::Stats { unit, model, .. } => {
                let lines =
                    |card| models(card, unit, model).map(|it| (&it.stats, &it.guessed_from));
                lines(old).ne(lines(new))
            }
            Self::Stat { unit, model, stat, .. } => {
                let values = |card| models(card, unit, model).map(|it| it.stats.text(*stat));
                values(old).ne(values(new))
            }
            Self::Rearm { unit, old: names, .. } => {
                names.iter().any(|name| weapons(old, unit, name).ne(weapons(new, unit, name)))
            }
            Self::Weapons { unit, weapon, .. } | Self::Carrier { unit, weapon, .. } => {
                weapons(old, unit, weapon).ne(weapons(new, unit, weapon))
            }
            Self::Split { .. }
            | Self::Join { .. }
            | Self::Remove
            | Self::Add { .. }
            | Self::Drop { .. } => false,
        }
    }
}

/// An unknown cost stays unknown.
fn add_points(card: &mut Card, more: Points) -> Option<()> {
    card.points = card.points.map(|points| points + more);
    card.points.is_none_or(|points| points >= Points::ZERO).then_some(())
}

fn add(
    roster: &mut Roster,
    after: Option<usize>,
    mut card: Card,
    line: Option<usize>,
) -> Option<()> {
    if let Some(after) = after {
        card.force = roster.cards.get(after)?.force;
    }
    let place = after.map_or(roster.cards.len(), |after| after + 1);
    roster.insert_card(place, card);
    if let Some(line) = line {
        roster.reading[line].card = Some(place);
    }
    Some(())
}

fn detached(card: &mut Card, name: &str, points: Points) -> Option<Card> {
    let unit = card.units.remove(card.units.iter().rposition(|unit| unit.name == name)?);
    add_points(card, Points::ZERO - points)?;
    let scouts = unit.has_scouts_rule();
    if scouts {
        card.scouts = card.has_scouts_rule();
    }
    Some(Card {
        name: name.to_owned(),
        category: card.category.clone(),
        points: Some(points),
        detachment: card.detachment,
        scouts,
        units: vec![Unit { role: Role::Unit, points: None, ..unit }],
        ..Card::default()
    })
}

fn absorb(card: &mut Card, name: &str, as_gear: bool) -> Option<()> {
    let part = card.units.remove(card.units.iter().rposition(|unit| unit.name == name)?);
    let first = card.units.first_mut()?;
    match as_gear {
        true => first.gear.push(part.name),
        false => first.models.extend(part.models),
    }
    first.weapons.extend(part.weapons);
    first.gear.extend(part.gear);
    Some(())
}

/// Of several cards with the name, the one with the fewest units takes it.
fn move_unit(roster: &mut Roster, from: usize, name: &str, points: Points, to: &str) -> Option<()> {
    let card = &mut roster.cards[from];
    let unit = card.units.remove(card.units.iter().rposition(|unit| unit.name == name)?);
    add_points(card, Points::ZERO - points)?;
    let named = roster.cards.iter_mut().filter(|card| card.name == to);
    let host = named.min_by_key(|card| card.units.len())?;
    host.scouts |= unit.has_scouts_rule();
    host.units.push(unit);
    add_points(host, points)
}

fn join(roster: &mut Roster, place: usize, as_transport: bool) -> Option<()> {
    let before = place.checked_sub(1)?;
    let is_about_its_slot = |change: &Change| {
        matches!(change, Change::Slot { .. } | Change::Split { .. } | Change::Remove)
    };
    roster.guesses.retain(|it| it.card != Some(place) || !it.changes().any(is_about_its_slot));
    roster.card_places().filter(|it| **it == place).for_each(|it| *it = before);
    let mut part = roster.remove_card(place)?;
    let of_others: Points = part.units.iter().skip(1).filter_map(|unit| unit.points).sum();
    if let Some(first) = part.units.first_mut() {
        first.points =
            part.points.map(|points| points - of_others).filter(|it| *it >= Points::ZERO);
    }
    let host = &mut roster.cards[before];
    host.points = host.points.into_iter().chain(part.points).reduce(|own, more| own + more);
    host.scouts |= part.scouts;
    host.riders.extend(part.riders);
    host.units.extend(part.units.into_iter().map(|unit| match unit.role {
        Role::Unit if as_transport => Unit { role: Role::Transport, ..unit },
        _ => unit,
    }));
    Some(())
}

/// The first of the cards keeps the riders, and any points that do not divide.
fn split(roster: &mut Roster, place: usize, cards: u8) -> Option<()> {
    let more = cards.checked_sub(1)?;
    let first = &mut roster.cards[place];
    for unit in &mut first.units {
        unit.points = unit.points.map(|points| points.share(1, cards.into()));
        let models = unit.models.iter_mut().map(|model| &mut model.count);
        let counts = models.chain(unit.weapons.iter_mut().map(|weapon| &mut weapon.count));
        counts.for_each(|count| *count = count.div_ceil(cards.into()));
    }
    let of_riders: Points = first.riders.iter().map(|rider| rider.points).sum();
    let each = first.points.map(|points| (points - of_riders).share(1, cards.into()));
    first.points = first.points.zip(each).map(|(all, each)| all - each.share(more.into(), 1));
    let copy = Card { points: each, riders: Vec::new(), ..first.clone() };
    let is_about_models =
        |guess: &&Guess| guess.card == Some(place) && !guess.changes().any(Change::bears_on_chart);
    let shared: Vec<_> = roster.guesses.iter().filter(is_about_models).cloned().collect();
    for place in (place + 1..).take(more.into()) {
        roster.insert_card(place, copy.clone());
        roster.guesses.extend(shared.iter().map(|it| Guess { card: Some(place), ..it.clone() }));
    }
    Some(())
}

fn rearm(card: &mut Card, unit: &str, old: &[String], new: &[Weapon]) -> Option<()> {
    let is_old = |weapon: &Weapon| old.iter().any(|name| name.eq_ignore_ascii_case(&weapon.name));
    let mut fits = None;
    for Unit { weapons, .. } in units_named(card, unit) {
        let at = weapons.iter().position(is_old).or(old.is_empty().then_some(weapons.len()));
        let Some(at) = at else { continue };
        weapons.retain(|weapon| !is_old(weapon));
        weapons.splice(at..at, new.iter().cloned());
        fits = Some(());
    }
    fits
}

fn models<'a>(card: &'a Card, unit: &'a str, name: &'a str) -> impl Iterator<Item = &'a Model> {
    let units = card.all_units().filter(move |it| it.name == unit);
    units.flat_map(|unit| &unit.models).filter(move |model| model.name == name)
}

fn weapons<'a>(card: &'a Card, unit: &'a str, name: &'a str) -> impl Iterator<Item = &'a Weapon> {
    let units = card.all_units().filter(move |it| it.name == unit);
    units.flat_map(|unit| &unit.weapons).filter(move |weapon| weapon.name == name)
}

fn units_named<'a>(card: &'a mut Card, name: &str) -> impl Iterator<Item = &'a mut Unit> {
    card.all_units_mut().filter(move |unit| unit.name == name)
}

/// Gives nothing if there is no such model.
fn edit_models(card: &mut Card, unit: &str, name: &str, edit: impl Fn(&mut Model)) -> Option<()> {
    models(card, unit, name).next()?;
    let all = units_named(card, unit).flat_map(|unit| &mut unit.models);
    all.filter(|model| model.name == name).for_each(edit);
    Some(())
}

/// Gives nothing if there is no such weapon.
fn edit_weapons(card: &mut Card, unit: &str, name: &str, edit: impl Fn(&mut Weapon)) -> Option<()> {
    weapons(card, unit, name).next()?;
    let all = units_named(card, unit).flat_map(|unit| &mut unit.weapons);
    all.filter(|weapon| weapon.name == name).for_each(edit);
    Some(())
}
