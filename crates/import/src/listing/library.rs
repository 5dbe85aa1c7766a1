//! What a list says anywhere about a name, for the places where it gives only the name.

use std::collections::{BTreeMap, BTreeSet};

use army::Model;
use itertools::Itertools;

use super::{
    Kind, Listing, RawProfile, Selection,
    armoury::identity,
    bodies::Part,
    names::{self, resemblance},
};

pub(super) struct Library<'a> {
    /// The profiles of each weapon and piece of wargear, by its [`identity`].
    wargear: BTreeMap<BTreeSet<String>, Vec<&'a RawProfile>>,
    /// Each kind of model that has a stat line, with the slot that it was found in.
    models: Vec<(Model, &'a str)>,
    /// The stat lines that are named for a piece of wargear, as "Reeve (Mail)" is, by that wargear.
    outfits: BTreeMap<BTreeSet<String>, Model>,
}

impl<'a> Library<'a> {
    pub(super) const EMPTY: Self =
        Self { wargear: BTreeMap::new(), models: Vec::new(), outfits: BTreeMap::new() };

    /// The most kinds of model that a missing stat line is chosen from.
    const MOST_MODELS: usize = 200;

    pub(super) fn of(listing: &'a Listing) -> Self {
        let mut library = Self::EMPTY;
        let selections: Vec<_> = listing.top_selections().flat_map(Selection::tree).collect();
        let is_wargear = |profile: &&RawProfile| profile.stat_line().is_none();
        for profile in selections.iter().flat_map(|it| &it.profiles).filter(is_wargear) {
            for name in profile.name.split('/').chain([profile.name.as_str()]) {
                library.wargear.entry(identity(name)).or_insert_with(|| vec![profile]);
            }
        }
        for line in selections.iter().flat_map(|it| it.stat_lines()) {
            if let Some((_, wargear)) = line.name.split_once('(') {
                library.outfits.insert(identity(wargear), line);
            }
        }
        // An entry's own name finds all its profiles, and those that are called something else.
        for item in selections.iter().rev().filter(|it| it.kind == Kind::Upgrade) {
            if !item.profiles.is_empty() && item.profiles.iter().all(|it| is_wargear(&it)) {
                library.wargear.insert(identity(&item.name), item.profiles.iter().collect());
            }
        }
        for selection in listing.top_selections() {
            for model in Part::of(selection).bodies() {
                let is_new = |known: &(Model, _)| {
                    (&known.0.name, &known.0.stats) != (&model.name, &model.stats)
                };
                if !model.stats.is_empty()
                    && library.models.len() < Self::MOST_MODELS
                    && library.models.iter().all(is_new)
                {
                    library.models.push((model.clone(), &selection.slot));
                }
            }
        }
        library
    }

    /// Whether the list has any stat line. One that was typed has none, and no profiles either.
    pub(super) fn has_stat_lines(&self) -> bool {
        !self.models.is_empty()
    }

    /// The profiles that the list gives elsewhere to wargear of this name.
    pub(super) fn profiles_of(&self, name: &str) -> Vec<RawProfile> {
        let known = Some(identity(name)).filter(|it| !it.is_empty());
        let profiles = known.and_then(|name| self.wargear.get(&name));
        profiles.into_iter().flatten().map(|profile| (*profile).clone()).collect()
    }

    /// A stat line that the list names for wargear of this name.
    pub(super) fn line_with(&self, wargear: &str) -> Option<&Model> {
        self.outfits.get(&identity(wargear))
    }

    /// The list's models whose stat lines might do for `model`, likeliest first, each line once.
    /// `fellow` is one of its unit that has a line.
    pub(super) fn nearest(&self, model: &Model, fellow: Option<&Model>, slot: &str) -> Vec<&Model> {
        let is_hq = army::Category::named(slot) == army::Category::Hq;
        let distance = |(other, its_slot): &&(Model, &str)| {
            let is_unlike_in_rank = match (model.count, fellow) {
                (2.., _) => other.is_character(),
                (_, None) => other.is_character() != is_hq,
                (_, Some(_)) => false,
            };
            let is_unlike_in_type = fellow.is_some_and(|it| movement(it) != movement(other));
            let differences = fellow.map_or(0, |fellow| {
                let columns = fellow.stats.columns();
                columns.filter(|(stat, text)| other.stats.text(*stat) != Some(text)).count()
            });
            let likeness = std::cmp::Reverse(resemblance(&other.name, &model.name));
            let (is_elsewhere, is_vehicle) = (*its_slot != slot, movement(other).0);
            (is_unlike_in_type, is_unlike_in_rank, likeness, differences, is_elsewhere, is_vehicle)
        };
        let ranked = self.models.iter().sorted_by_cached_key(distance).map(|(model, _)| model);
        ranked.unique_by(|model| model.stats.to_string()).collect()
    }
}

/// Whether it is a vehicle, and the first word of its type that sets it apart from infantry.
fn movement(model: &Model) -> (bool, Option<&'static str>) {
    let kinds = ["jump", "jet", "bike", "jetbike", "cavalry", "beast", "monstrous", "artillery"];
    let kind = kinds.into_iter().find(|kind| names::has_any(&model.kind, &[kind]));
    (model.stats.text(army::Stat::Front).is_some(), kind)
}
