//! Makes a card of each selection that takes a slot, and a rider of each that does not (MR-3).

use std::collections::BTreeSet;

use army::{Card, Category, Detachment, Edition, Force, Points, Roster};
use itertools::Itertools;

use super::{
    Group, Kind, Listing, Selection, game::Game, library::Library, second, units::UnitMaker,
};
use crate::{
    Imported, Problem, Rejected,
    draft::{self, Draft},
    limits::{self, MAX_ENTRIES, MAX_NAMES, MAX_SELECTIONS},
    slots, spelling,
};

impl Listing {
    pub(crate) fn into_roster(mut self) -> Result<Imported, Rejected> {
        let game = Game::of(&self);
        if self.top_selections().next().is_none() {
            let which = match game {
                Game::Other(name) => format!("This list is for another game, {name}, and it"),
                Game::Classic | Game::SecondEdition => "The list".to_owned(),
            };
            return Err(Rejected::because(format!("{which} has nothing in it.")));
        }
        let mut warnings: Vec<_> = game.warning().map(Problem::new).into_iter().collect();
        warnings.append(&mut self.warnings);
        if self.groups.iter().all(|group| group.allied || group.selections.is_empty()) {
            self.groups.iter_mut().for_each(|group| group.allied = false);
            warnings.push(Problem::new(
                "The list has only an allied detachment, so that was read as the primary one.",
            ));
        }

        let (mut cards, mut slotless) = (Vec::new(), Vec::new());
        if game == Game::Classic {
            self.top_selections().try_for_each(check_size)?;
        }
        let mut weapons = 0;
        let library = Library::of(&self);
        for group in &self.groups {
            for selection in &group.selections {
                let mut maker = UnitMaker::new(selection, &library);
                let (card, takes_slot) = card(selection, group, &game, &mut maker);
                weapons += card.all_units().map(|unit| unit.weapons.len()).sum::<usize>();
                limits::at_most(MAX_ENTRIES, "weapons, counting each for each carrier", weapons)?;
                let guesses = [selection.guesses.clone(), maker.guesses].concat();
                let source = selection.source_lines();
                let draft = Draft { card, source, guesses };
                if takes_slot { cards.push(draft) } else { slotless.push(draft) }
            }
        }
        if cards.is_empty() {
            slotless.sort_by_key(|draft| std::cmp::Reverse(draft.card.points));
        }
        warnings.extend(slots::mount(&mut cards, slotless));
        let mut roster = draft::roster(cards, std::mem::take(&mut self.leftovers));
        (roster.name, roster.faction) = (self.own_name(), self.faction());
        if !matches!(game, Game::Other(_)) {
            self.note_army_rules(&mut roster.cards);
        }
        if game == Game::SecondEdition {
            roster.edition = Edition::Second;
            roster.strategy_rating = self.top_selections().find_map(second::strategy_rating);
            warnings.extend(second::guesses(&roster));
        }
        warnings.extend(self.doubts_about_total(&roster));
        Ok(Imported { roster, warnings })
    }

    /// The name that the owner gave to the list, or else to a detachment.
    fn own_name(&self) -> String {
        let mut names =
            [&self.name].into_iter().chain(self.groups.iter().map(|group| &group.custom_name));
        let is_own = |name: &&String| {
            !matches!(spelling::key(name).as_str(), "" | "newroster" | "unnamedlist")
        };
        names.find(is_own).cloned().unwrap_or_default()
    }

    fn faction(&self) -> Option<String> {
        self.groups
            .iter()
            .find(|group| !group.allied && !group.faction.is_empty())
            .map(|group| group.faction.clone())
    }

    fn note_army_rules(&self, cards: &mut [Card]) {
        let rules =
            self.groups.iter().flat_map(|group| &group.rules).sorted().dedup().collect_vec();
        let leader = cards.iter_mut().min_by_key(|card| card.category != Category::Hq);
        if let Some(leader) = leader.filter(|_| !rules.is_empty()) {
            let notes = format!("{}\nArmy-wide rules: {}.", leader.notes, rules.iter().join(", "));
            leader.notes = notes.trim().to_owned();
        }
    }

    fn doubts_about_total(&self, roster: &Roster) -> Vec<Problem> {
        let main = roster.total(Force::Main);
        let all = main + roster.total(Force::Auxiliary);
        let differs = self.total.filter(|total| ![main, all].contains(total));
        let exceeded = self.limit.filter(|limit| *limit > Points::ZERO && main > *limit);
        let differs = differs.map(|total| {
            format!("The list says that it costs {total} points, but its parts add up to {all}.")
        });
        let exceeded = exceeded.map(|limit| {
            format!("The list costs {main} points, which is over its own limit of {limit}.")
        });
        differs.into_iter().chain(exceeded).map(Problem::new).collect()
    }
}

/// Every weapon of a card may go to every kind of model on it, so their numbers are limited.
fn check_size(selection: &Selection) -> Result<(), Rejected> {
    let tree = selection.tree();
    limits::at_most(MAX_SELECTIONS, "selections on one card", tree.len())?;
    let of_profiles = tree.iter().flat_map(|it| &it.profiles).map(|profile| &profile.name);
    let names: BTreeSet<_> = tree.iter().map(|it| &it.name).chain(of_profiles).collect();
    limits::at_most(MAX_NAMES, "different names on one card", names.len())
}

/// The selection as a card, and whether it takes a slot.
fn card(
    selection: &Selection,
    group: &Group,
    game: &Game,
    maker: &mut UnitMaker<'_>,
) -> (Card, bool) {
    let category = Category::named(&selection.slot);
    let mut units = match game {
        Game::Classic => maker.units(),
        Game::SecondEdition => second::units(selection),
        Game::Other(_) => Vec::new(),
    };
    let has_units = !matches!(game, Game::Other(_));
    let is_typed_as_unit = selection.tree().iter().any(|part| part.kind != Kind::Upgrade);
    let is_unit = !units.is_empty()
        || is_typed_as_unit && (!has_units || selection.total() != Some(Points::ZERO));
    let takes_slot = slots::is_known_slot(&category) || (is_unit && !slots::is_slotless(&category));
    if takes_slot && units.is_empty() && has_units {
        units = maker.presumed();
    }
    let is_option = !takes_slot && !is_unit;
    let mut card = Card {
        name: if is_option { option_name(selection) } else { selection.shown_name().to_owned() },
        category,
        points: selection.total(),
        force: group.force,
        detachment: if group.allied { Detachment::Allied } else { Detachment::Primary },
        units,
        notes: selection.notes.clone(),
        ..Card::default()
    };
    let mut rules = selection.tree().into_iter().flat_map(|part| &part.rules);
    card.scouts = card.has_scouts_rule() || (takes_slot && rules.any(|rule| rule.is("Scouts")));
    (card, takes_slot)
}

/// An army option with what was chosen for it: "Doctrine: Night Raiders".
fn option_name(option: &Selection) -> String {
    let chosen: Vec<_> = option.children.iter().map(Selection::shown_name).collect();
    let name = option.shown_name();
    if chosen.is_empty() {
        name.to_owned()
    } else {
        format!("{}: {}", name.trim_end_matches(':'), chosen.join(", "))
    }
}
