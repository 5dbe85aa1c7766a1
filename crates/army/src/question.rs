//! What a list leaves open, for its owner to answer.

use std::collections::BTreeSet;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Card, Category, Model, Range, Reading, Roster, Stat, Strength, Unit, Weapon, WeaponType,
    profile::read_amount,
    reading::is_legible,
    second,
    weapon::{defers_to_rules, read_ap},
};

/// Something to ask a list's owner about one card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Question {
    /// The card's place in [`Roster::cards`], from zero.
    pub card: usize,
    pub text: String,
}

impl Roster {
    /// What is missing or unreadable, in card order, each question once for its card.
    ///
    /// A value that a player can use as written raises none, even where no single number can be
    /// read from it: "4(5)", "D6", or a weapon's "X". A 2nd-edition list is held to more: it is
    /// asked for whatever keeps a unit from being a [`second::Sheet`].
    pub fn questions(&self) -> Vec<Question> {
        let is_second_edition = self.is_second_edition();
        let of_card = |(index, card): (usize, &Card)| {
            let mut texts = match is_second_edition {
                true => about_second_edition_card(card, self.faction.as_deref()),
                false => about_card(card),
            };
            texts.extend(card.all_units().flat_map(|unit| &unit.models).filter_map(about_guess));
            texts.into_iter().unique().map(move |text| Question { card: index, text })
        };
        self.cards.iter().enumerate().flat_map(of_card).collect()
    }
}

/// Asks for a missing cost, and for a missing slot out of `slots`.
fn about_heading(Card { name, points, category, .. }: &Card, slots: &str) -> Vec<String> {
    let cost = points.is_none().then(|| format!("How many points does {name} cost?"));
    let slot =
        (*category == Category::Unknown).then(|| format!("Which slot does {name} take: {slots}?"));
    cost.into_iter().chain(slot).collect()
}

fn about_second_edition_card(card: &Card, faction: Option<&str>) -> Vec<String> {
    let mut questions = about_heading(card, "Characters, Squads or Support");
    if card.all_units().next().is_none() {
        questions.push(format!("Which models are in {}? The list gives none.", card.name));
    }
    questions.extend(card.all_units().flat_map(|unit| second::questions(unit, faction)));
    questions
}

fn about_card(card: &Card) -> Vec<String> {
    let name = &card.name;
    let mut questions =
        about_heading(card, "HQ, Troops, Elites, Fast Attack, Heavy Support or another");
    let models = card.all_units().flat_map(|unit| &unit.models);
    if models.clone().count() > 1 && models.clone().all(|model| model.stats.is_empty()) {
        questions
            .push(format!("What are the stat lines of the models in {name}? The list gives none."));
    } else {
        questions.extend(models.flat_map(about_model));
    }
    questions.extend(card.all_units().flat_map(|unit| &unit.weapons).flat_map(about_weapon));
    questions.extend(card.all_units().flat_map(about_carriers));
    questions
}

fn about_guess(Model { name, guessed_from, .. }: &Model) -> Option<String> {
    (!guessed_from.is_empty()).then(|| {
        format!(
            "Is the stat line of {name} right? The list gives none, so it is a guess, copied \
             from {guessed_from}."
        )
    })
}

/// Asks about each weapon whose carrier is none of the unit's models.
fn about_carriers(unit: &Unit) -> impl Iterator<Item = String> {
    let names: BTreeSet<_> = unit.models.iter().map(|model| model.name.as_str()).collect();
    let is_stray =
        move |it: &&Weapon| !it.carried_by.is_empty() && !names.contains(it.carried_by.as_str());
    unit.weapons.iter().filter(is_stray).map(|Weapon { name, carried_by, .. }| {
        format!("Who carries {name}? {} has no model called \"{carried_by}\".", unit.name)
    })
}

fn about_model(Model { name, stats, .. }: &Model) -> Vec<String> {
    if stats.is_empty() {
        return vec![format!("What is the stat line of {name}? The list gives none.")];
    }
    let is_open = |stat: &Stat| match (stat, stats.text(*stat)) {
        (Stat::Sv | Stat::Inv, Some(_)) => {
            let shares_column = *stat == Stat::Sv && stats.text(Stat::Inv).is_none();
            stats.number(*stat).is_unclear()
                || (shares_column && stats.number(Stat::Inv).is_unclear())
        }
        (_, Some(text)) => !is_legible(text, |text| !read_amount(text).is_unclear()),
        (_, None) => stats.required().contains(stat),
    };
    let question = |stat: Stat| ask(stat.name(), name, stats.text(stat).unwrap_or_default());
    Stat::ALL.into_iter().filter(is_open).map(question).collect()
}

fn about_weapon(weapon: &Weapon) -> Vec<String> {
    if !weapon.has_profile() {
        return vec![format!("What is the profile of {}? The list gives none.", weapon.name)];
    }
    // Without a range it is not fired, and older lists describe such weapons in words alone.
    let shoots = !weapon.range.trim().is_empty()
        && !matches!(weapon.range(), Reading::None | Reading::Value(Range::Melee));
    let has_class = WeaponType::names_a_class(&weapon.kind);
    let columns = [
        (
            "range",
            &weapon.range,
            has_class && weapon.range().is_unclear(),
            usable(&weapon.range, Range::read),
        ),
        ("Strength", &weapon.strength, shoots, usable(&weapon.strength, Strength::read)),
        ("AP", &weapon.ap, false, usable(&weapon.ap, read_ap)),
        ("type", &weapon.kind, shoots, has_class || !shoots || !weapon.kind().is_unclear()),
    ];
    columns
        .into_iter()
        .filter(|(_, text, needed, usable)| if text.trim().is_empty() { *needed } else { !usable })
        .map(|(column, text, ..)| ask(column, &weapon.name, text))
        .collect()
}

fn usable<T>(text: &str, read: fn(&str) -> Reading<T>) -> bool {
    is_legible(text, |text| defers_to_rules(text) || !read(text).is_unclear())
}

pub(crate) fn ask(column: &str, owner: &str, text: &str) -> String {
    match text.trim() {
        "" => format!("What is the {column} of {owner}? The list leaves it blank."),
        text => format!("What is the {column} of {owner}? The list says \"{text}\"."),
    }
}
