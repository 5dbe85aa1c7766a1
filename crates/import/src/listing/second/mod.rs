//! Lists for 2nd edition, whose saves, vehicles and psykers are profiles of their own.

mod armoury;
mod datafax;
mod issue;
mod profiles;
mod squad;

pub(super) use armoury::{has_penetration, weapon};

use army::{Card, Category, Role, Roster, SpecialRule, Unit};
use datafax::Datafax;
pub(super) use datafax::holds_lines;
use effects::Ability;
use itertools::Itertools;
use squad::Squad;

use super::{RawProfile, Selection, bodies::Part, names::resemblance, tidy};
use crate::Problem;

/// Whether the profile is a trooper's or a vehicle's, as 2nd edition has them.
pub(super) fn is_body(profile: &RawProfile) -> bool {
    (profile.has_movement() && profile.stat_line().is_some()) || Datafax::read(profile).is_some()
}

/// Whether the profile becomes something other than a special rule.
pub(super) fn is_read_elsewhere(profile: &RawProfile) -> bool {
    weapon(profile).is_some() || Datafax::read(profile).is_some() || profiles::is_known(profile)
}

/// The units of a top-level selection, vehicles last. It has none if nothing in it is a miniature.
pub(super) fn units(selection: &Selection) -> Vec<Unit> {
    let mut selection = selection.clone();
    tidy::hand_down_counts(&mut selection);
    let (selection, root) = (&selection, Part::of(&selection));
    let vehicles = vehicles_in(&root);
    let mut troops = Squad::gather(&root, &vehicles).into_unit(&selection.name);
    let is_crew = |vehicle: &Part<'_>| {
        troops.models.is_empty() || resemblance(&vehicle.selection.name, &selection.name) > 0
    };
    if let [only] = vehicles[..]
        && (std::ptr::eq(only, &root) || is_crew(only))
    {
        return vec![Squad::gather(&root, &[]).into_unit(&selection.name)];
    }

    let is_character = Category::named(&selection.slot).in_second_edition().key() == "characters";
    if is_character && troops.model_count() == 1 && !troops.is(Ability::Monstrous) {
        give(&mut troops, Ability::Independent, "Independent Character");
    }
    let has_troops = !troops.models.is_empty();
    let vehicle = |part: &&Part<'_>| {
        let mut profiles = part.selection.tree().into_iter().flat_map(|it| &it.profiles);
        let carries = has_troops && profiles.any(|profile| profile.capacity().is_some());
        let role = if carries { Role::Transport } else { Role::Unit };
        Unit { role, ..Squad::gather(part, &[]).into_unit(&part.selection.name) }
    };
    has_troops.then_some(troops).into_iter().chain(vehicles.iter().map(vehicle)).collect()
}

/// The outermost parts that are vehicles. Bikes are not: they stay with their riders.
fn vehicles_in<'a>(part: &'a Part<'a>) -> Vec<&'a Part<'a>> {
    match part.selection.profiles.iter().find_map(Datafax::read) {
        Some(datafax) if !datafax.is_bike() => vec![part],
        _ => part.parts.iter().flat_map(vehicles_in).collect(),
    }
}

fn give(unit: &mut Unit, ability: Ability, rule: &str) {
    if !unit.is(ability) {
        unit.rules.push(SpecialRule::named(rule));
    }
}

/// The Strategy Rating that a profile or rule in the selection gives.
pub(super) fn strategy_rating(selection: &Selection) -> Option<u8> {
    let given = |part: &Selection| {
        let rules = part.rules.iter().map(|rule| format!("{} {}", rule.name, rule.text));
        let stated = |text: String| {
            profiles::numbers(text.to_lowercase().split_once("strategy rating")?.1).next()
        };
        let mut cells = part.profiles.iter().filter_map(profiles::strategy_rating);
        cells
            .find_map(|cell| profiles::numbers(cell).next())
            .or_else(|| rules.filter_map(stated).next())
    };
    selection.tree().into_iter().filter_map(given).find(|rating| (1..=9).contains(rating))
}

/// A warning that names the vehicles whose hit tables had to be guessed, if there are any.
pub(super) fn guesses(roster: &Roster) -> Option<Problem> {
    let units = roster.cards.iter().flat_map(Card::all_units);
    let guessed = units.filter(|unit| unit.locations.len() > 1).map(|unit| unit.name.as_str());
    let names = guessed.sorted().dedup().join(", ");
    (!names.is_empty()).then(|| {
        Problem::new(format!(
            "The list does not say which rolls hit each location of {names}. Each location was \
             given one, and the hull the rest."
        ))
    })
}
