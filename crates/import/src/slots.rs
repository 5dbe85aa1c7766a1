//! Which headings are slots, and where a selection without a slot goes (MR-3).

use army::{Card, Category, Detachment, Points, Rider};

use crate::{Problem, draft::Draft, spelling, text::words::is_in};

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

/// The slot that the words name, in any language that list builders come in.
pub(crate) fn named(name: &str) -> Option<Category> {
    let is_filler = |word: &String| {
        is_in("choice choices selection selections slot slots auswahl auswahlen", word)
            || is_in(
                "compulsory mandatory optional first second third 1st 2nd 3rd 4th 5th 6th",
                word,
            )
            || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = spelling::words(name);
    words.retain(|word| !is_filler(word));
    let name = words.join(" ");
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let translations = [
        (
            Category::Hq,
            "qg cg cuartelgeneral quartiergénéral quartiergenerale hauptquartier headquarter",
        ),
        (
            Category::Troops,
            "standard troupes troupe tropas tropasdelínea tropasdelinea línea linea truppe truppen troepen",
        ),
        (Category::Elites, "élite élites elita"),
        (
            Category::FastAttack,
            "sturm attaquerapide attaquesrapides ataquerápido ataquerapido attaccorapido supportoleggero fattack fastatk fastattacks",
        ),
        (
            Category::HeavySupport,
            "unterstützung unterstuetzung soutien apoyopesado supportopesante heavies hvy hvysupport hsupport heavysupp heavysupports",
        ),
        (Category::named("Fortification"), "fort forts befestigung befestigungen fortificación"),
        (
            Category::named("Dedicated Transport"),
            "dt transport transports transporter dedicatedtransport dedicatedtransports transportesasignados transportsassignés angeschlossenetransportfahrzeuge",
        ),
    ];
    let (key, category) = (spelling::key(name), Category::named(name));
    let translated = translations.into_iter().find(|(_, names)| is_in(names, &key));
    let is_known = is_known_slot(&category) || is_slotless(&category) && words.len() <= 4;
    translated
        .map(|(slot, _)| slot)
        .or_else(|| spelling::misspelt_slot(&category).filter(|_| !key.ends_with("er")))
        .or(is_known.then_some(category))
}

pub(crate) fn is_transport(slot: &Category) -> bool {
    slot.key() == "dedicated_transport"
}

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
