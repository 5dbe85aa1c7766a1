//! What a battle on screen assumes of a list, or leaves out.

use std::collections::BTreeMap;

use army::{Force, Roster};
use dice::Seat;
use effects::Holder;

use super::listed::{Entry, read_card};
use crate::{
    Edition, HouseRules,
    attack::{Ability, Charts},
    words,
};

/// How many units a sentence names.
const MOST_NAMED: usize = 3;

/// Each thing once, with the units that it bears on. Those that bear on the most points come first.
pub fn assumptions(roster: &Roster, edition: Edition, house: &HouseRules) -> Vec<String> {
    let Some(charts) = Charts::of(edition, house) else { return Vec::new() };
    let (mut all, mut bare) = (BTreeMap::<String, (f64, Vec<String>)>::new(), Vec::new());
    for card in &roster.cards {
        let entries = read_card(charts, Seat::FIRST, card, false);
        let modelless =
            card.all_units().filter(|it| it.model_count() == 0).map(|it| it.name.clone());
        bare.extend(modelless.chain(card.units.is_empty().then(|| card.name.clone())));
        for entry in &entries {
            let mut notes = notes(charts, entry);
            notes.sort();
            notes.dedup();
            for note in notes {
                let (points, units) = all.entry(note).or_default();
                *points +=
                    if card.force == Force::Main { entry.traits.points.as_f64() } else { 0.0 };
                units
                    .extend((!units.contains(&entry.sheet.name)).then(|| entry.sheet.name.clone()));
            }
        }
    }
    let mut all = Vec::from_iter(all);
    all.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    let sentence = |(note, (points, mut units)): (String, (f64, Vec<String>))| {
        let more = units.split_off(units.len().min(MOST_NAMED)).len();
        units.extend((more > 0).then(|| format!("{more} more")));
        format!("{note} ({points:.0} points: {}).", words::list(units))
    };
    let unfielded = (!bare.is_empty())
        .then(|| format!("With no stat line, these are left out: {}.", words::list(bare)));
    unfielded.into_iter().chain(all.into_iter().map(sentence)).collect()
}

fn notes(charts: Charts<'_>, Entry { sheet, traits }: &Entry) -> Vec<String> {
    // Players with miniatures see to these, and so does the board.
    let is_played = |name: &str| {
        let rule = army::rule_named(charts.special_rules(), &[Holder::Unit, Holder::Gun], name);
        rule.is_some_and(|it| {
            charts.special_rules().sum(it.set, effects::Conditions::ALL).has(Ability::Precise)
        }) || ["drop pod assault", "immobile", "inertial guidance", "capacity", "fire point"]
            .iter()
            .any(|it| name.to_lowercase().contains(it))
    };
    let reminders = sheet.reminders.iter().chain(sheet.guns.iter().flat_map(|gun| &gun.reminders));
    let rules =
        reminders.filter(|it| !is_played(&it.rule)).map(|it| format!("{} is not played", it.rule));
    let has_powers = traits.reaches.iter().any(|it| it.is_power);
    let others = [
        (traits.is_flyer, "A flyer counts as a fast skimmer"),
        (
            traits.mastery > 0 && !has_powers,
            "A psyker casts nothing, as the list gives him no attacking power",
        ),
        (!traits.has_any_foe, "A rule against one named foe never applies"),
        (
            traits.is_closed && traits.fire_points == 0,
            "Nobody fires from a transport whose list gives no fire points",
        ),
        (!sheet.guesses.is_empty(), "A stat line is copied from another model"),
    ];
    rules
        .chain(others.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()))
        .chain(traits.assumed.iter().cloned())
        .collect()
}
