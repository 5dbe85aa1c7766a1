//! Puts the transports that a list keeps under their own heading with their squads (MR-3).

use army::{Category, Change, Guess};

use super::{selection::TRANSPORT_SLOT, words};
use crate::{
    listing::{Kind, Selection, resemblance},
    slots,
};

/// Each goes to the squad that it names. Failing that, a lone one goes to the squad above it, and
/// several go to the Troops in order. One that finds no squad stays where it is.
pub(super) fn assign(selections: &mut Vec<Selection>) {
    let is_transport = |it: &Selection| slots::is_transport(&Category::named(&it.slot));
    let all = std::mem::take(selections).into_iter();
    selections.extend(all.flat_map(|it| if is_transport(&it) { one_by_one(it) } else { vec![it] }));
    let is_free_squad = |it: &Selection| {
        let models = it.children.iter().filter(|child| child.kind == Kind::Model);
        let models: u32 = models.map(|child| u32::from(child.number)).sum();
        (words::is_many(&it.name) || models > 2 || Category::named(&it.slot) == Category::Troops)
            && !is_transport(it)
            && !it.children.iter().any(is_transport)
    };
    let (mut place, mut follows_transport) = (0, false);
    while let Some(vehicle) = selections.get(place) {
        if !is_transport(vehicle) {
            (place, follows_transport) = (place + 1, false);
            continue;
        }
        let is_last = place + 1 == selections.len();
        let is_lone = !follows_transport && !selections.get(place + 1).is_some_and(is_transport);
        let mut squads: Vec<_> =
            (0..selections.len()).filter(|it| is_free_squad(&selections[*it])).collect();
        let is_named = |squad: &usize| {
            vehicle.children.iter().any(|item| {
                item.kind != Kind::Model && resemblance(&item.name, &selections[*squad].name) > 0
            })
        };
        squads.sort_by_key(|squad| {
            let is_troops = Category::named(&selections[*squad].slot) == Category::Troops;
            (!is_named(squad), !(is_lone && !is_last && squad + 1 == place), !is_troops)
        });
        follows_transport = true;
        let Some((&host, others)) = squads.split_first() else {
            place += 1;
            continue;
        };
        let others = if is_named(&host) { &[] } else { others };
        let guess =
            whose(vehicle, &selections[host], others.iter().map(|other| &selections[*other]));
        let vehicle = selections.remove(place);
        board(&mut selections[if host > place { host - 1 } else { host }], vehicle, guess);
    }
}

/// "2x Mule" as two transports. The first keeps the lines, the guesses and any odd point.
fn one_by_one(mut first: Selection) -> Vec<Selection> {
    const MOST: u16 = 12;
    let own = first.children.iter_mut().find(|it| it.kind == Kind::Model && it.name == first.name);
    let Some(own) = own.filter(|own| (2..=MOST).contains(&own.number)) else { return vec![first] };
    let number = u32::from(std::mem::replace(&mut own.number, 1));
    let each = first.cost.map(|all| all.share(1, number));
    let copy = Selection { cost: each, source: Vec::new(), guesses: Vec::new(), ..first.clone() };
    first.cost = first.cost.zip(each).map(|(all, each)| all - each.share(number - 1, 1));
    [first].into_iter().chain((1..number).map(|_| copy.clone())).collect()
}

fn whose<'a>(
    vehicle: &Selection,
    host: &Selection,
    others: impl Iterator<Item = &'a Selection>,
) -> Option<Guess> {
    let line = vehicle.source.first().and_then(|source| source.line);
    let mut guess =
        Guess::new(format!("Whose transport is {}?", vehicle.name), &host.name).at(line);
    for other in others.take(8) {
        if guess.answers().all(|known| known != other.name) {
            let (unit, points) = (vehicle.name.clone(), vehicle.cost.unwrap_or_default());
            guess = guess.or(&other.name, [Change::Move { unit, points, to: other.name.clone() }]);
        }
    }
    (!guess.others.is_empty()).then_some(guess)
}

fn board(squad: &mut Selection, mut vehicle: Selection, guess: Option<Guess>) {
    if squad.children.iter().all(|child| child.kind != Kind::Model) {
        squad.children.insert(0, Selection::free(&squad.name, squad.number, Kind::Model));
    }
    if let Some(first) = vehicle.source.first_mut() {
        first.read_as = format!("Transport of {}", squad.name);
    }
    // It takes no slot, so only what it costs can still be in doubt.
    let is_about_cost =
        |change: &Change| matches!(change, Change::AddPoints { .. } | Change::ForgetCost);
    for guess in &mut vehicle.guesses {
        guess.others.retain(|other| other.changes.iter().all(is_about_cost));
    }
    squad.source.append(&mut vehicle.source);
    squad.guesses.extend(vehicle.guesses.drain(..).filter(|it| !it.others.is_empty()).chain(guess));
    let own =
        vehicle.children.iter().position(|it| it.kind == Kind::Model && it.name == vehicle.name);
    let number = own.map_or(vehicle.number, |own| vehicle.children.remove(own).number);
    let slot = TRANSPORT_SLOT.to_owned();
    squad.children.push(Selection { kind: Kind::Model, number, slot, ..vehicle });
}
