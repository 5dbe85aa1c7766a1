//! Which headings are slots, and where a selection without a slot goes (MR-3).

use army::{Card, Category, Detachment, Points, Rider};

use crate::{Problem, draft::Draft};

/// Slots outside the standard chart that some edition has.
const OTHER_SLOTS: [&str; 19] = [
    "lord_of_war",
    "fortification",
    "formation",
    "formations",
    "super_heavy",
    "flyer",
    "flyers",
    "core",
    "command",
    "auxiliary",
    "characters",
    "character",
    "individuals",
    "squads",
    "mobs",
    "broods",
    "battle_line",
    "battleline",
    "support",
];

/// How the headings start under which lists keep what takes no slot.
const SLOTLESS: [&str; 17] = [
    "no_force_org",
    "no_category",
    "no_slot",
    "slotless",
    "uncategori",
    "dedicated_transport",
    "bodyguard",
    "additional_units",
    "force_customi",
    "configuration",
    "army_configuration",
    "army_option",
    "allegiance",
    "rite_of_war",
    "warlord_trait",
    "use_playtest_rules",
    "stratagems",
];

pub(crate) fn is_known_slot(category: &Category) -> bool {
    Category::STANDARD.contains(category) || OTHER_SLOTS.contains(&category.key())
}

pub(crate) fn is_slotless(category: &Category) -> bool {
    SLOTLESS.iter().any(|start| category.key().starts_with(start))
}

/// Puts each of `slotless` as a rider on the first HQ of its force, or else on its first card.
///
/// One that has no card to ride on, or whose points would be lost there, stays a card and its
/// owner is asked for its slot. Returns a warning for each unit or cost that was moved.
pub(crate) fn mount(cards: &mut Vec<Draft>, slotless: Vec<Draft>) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for Draft { card: extra, source, guesses } in slotless {
        let (Some(points), Some(host)) = (extra.points, host(cards, &extra)) else {
            let card = Card { category: Category::Unknown, ..extra };
            cards.push(Draft { card, source, guesses });
            continue;
        };
        host.source.extend(source);
        host.guesses.extend(guesses);
        let host = &mut host.card;
        let rider = Rider { name: extra.name, points, units: extra.units };
        if points != Points::ZERO || !rider.units.is_empty() {
            warnings.push(Problem::new(format!(
                "{} takes no slot, so it and its {points} points are on the card of {}.",
                rider.name, host.name
            )));
        } else if host.riders.contains(&rider) {
            continue;
        }
        host.points = host.points.map(|own| own + points);
        host.scouts |= extra.scouts;
        host.riders.push(rider);
    }
    warnings
}

fn host<'a>(cards: &'a mut [Draft], rider: &Card) -> Option<&'a mut Draft> {
    let can_carry = |Draft { card, .. }: &&mut Draft| {
        card.force == rider.force && (card.points.is_some() || rider.points == Some(Points::ZERO))
    };
    let preference = |Draft { card, .. }: &&mut Draft| {
        (card.category != Category::Hq, card.detachment == Detachment::Allied)
    };
    cards.iter_mut().filter(can_carry).min_by_key(preference)
}
