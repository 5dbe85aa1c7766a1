//! Puts each count and profile on the selection that it belongs to, wherever the list had it.

use std::collections::BTreeSet;

use army::{Points, Weapon};
use itertools::Itertools;

use super::{
    Kind, RawProfile, Selection,
    armoury::{self, identity, is_ammunition, sounds_like_weapon},
    library::Library,
    names::{self, covers, head},
};
use crate::spelling;

/// A top-level selection of 3rd to 7th edition, ready to be sorted into units.
pub(super) fn tidied(selection: &Selection, library: &Library<'_>) -> Selection {
    let mut selection = selection.clone();
    if library.has_stat_lines() {
        hand_down_profiles(&mut selection);
        selection.children.iter_mut().for_each(|child| complete(child, library));
        load_weapons(&mut selection, true);
        hand_down_counts(&mut selection);
    }
    selection
}

/// Gives a heading's count to the one thing under it: "Two wing mounted", then "Rocket pod".
pub(super) fn hand_down_counts(parent: &mut Selection) {
    for heading in &mut parent.children {
        let each = match names::count_in_name(&heading.name) {
            (1, name) if heading.number == 1 && is_pair(name) => 2,
            (1, name) => names::leading_count(name).map_or(1, |(each, _)| each),
            (each, _) => each,
        };
        let count = heading.number.saturating_mul(each);
        let is_crowd = heading.has_stat_line() || heading.kind == Kind::Model;
        let is_weapon = heading.has_weapon();
        let armed = heading.children.iter_mut().filter(|it| it.tree().into_iter().any(is_counted));
        if let Ok(only) = armed.exactly_one()
            && only.number == 1
            && names::count_in_name(&only.name).0 == 1
        {
            // What is under several miniatures or weapons has its whole number already.
            only.number = match (is_crowd, is_weapon) {
                (true, _) if only.has_stat_line() => 1,
                (false, false) => count,
                _ => each,
            };
        }
        hand_down_counts(heading);
    }
}

/// Whether it names what comes in twos without saying so.
pub(super) fn is_pair(name: &str) -> bool {
    spelling::words(name).iter().any(|word| word == "sponsons")
}

fn is_counted(selection: &Selection) -> bool {
    selection.has_weapon() || selection.has_stat_line()
}

/// Moves the profiles and rules that a unit keeps for its wargear to the wargear that they name.
fn hand_down_profiles(parent: &mut Selection) {
    parent.children.iter_mut().for_each(hand_down_profiles);
    if parent.profiles.is_empty() && parent.rules.is_empty() {
        return;
    }
    let mut bare = Vec::new();
    bare_items(&mut parent.children, &mut bare);
    parent.profiles.retain(|profile| {
        if profile.stat_line().is_some() {
            return true;
        }
        let described = [&profile.name, head(&profile.name)].map(identity);
        let owners = bare.iter_mut().filter(|(name, _)| described.contains(name));
        owners.map(|(_, item)| item.profiles.push(profile.clone())).count() == 0
    });
    parent.rules.retain(|rule| {
        let described = identity(&rule.name);
        let owners = bare.iter_mut().filter(|(name, _)| *name == described);
        owners.map(|(_, item)| item.rules.push(rule.clone())).count() == 0
    });
}

type Named<'a> = (BTreeSet<String>, &'a mut Selection);

/// The upgrades at any depth that have nothing beneath them and no profile.
fn bare_items<'a>(selections: &'a mut [Selection], found: &mut Vec<Named<'a>>) {
    for selection in selections {
        if !selection.children.is_empty() {
            bare_items(&mut selection.children, found);
        } else if selection.kind == Kind::Upgrade && selection.profiles.is_empty() {
            found.push((identity(&selection.name), selection));
        }
    }
}

/// Gives an upgrade with no profile the one that its namesake has elsewhere in the list. A weapon
/// that has none anywhere gets a blank one, which its owner is asked to fill in.
fn complete(item: &mut Selection, library: &Library<'_>) {
    item.children.iter_mut().for_each(|child| complete(child, library));
    if item.kind != Kind::Upgrade || item.tree().into_iter().any(is_counted) {
        return;
    }
    let own_rule = item.rules.iter().find(|rule| identity(&rule.name) == identity(&item.name));
    let has_wording = own_rule.is_some_and(|rule| !rule.text.is_empty());
    if item.profiles.is_empty() {
        item.profiles = library.profiles_of(&item.name);
    }
    // Launchers of smoke, flares and the like outnumber the launchers that go without a profile.
    let is_fitting = names::is_a(&item.name, &["launcher"])
        && (has_wording || !item.profiles.is_empty() || names::has_any(&item.name, &["assault"]));
    if item.has_weapon() || is_fitting || !sounds_like_weapon(&item.name) {
        return;
    }
    let name = names::exchange(&item.name).map_or(item.name.as_str(), |(new, _)| new);
    let name = names::count_in_name(name).1;
    let is_plain = names::stems(name) == names::stems("close combat weapon");
    let values = match (is_plain, armoury::sounds_like_blade(name)) {
        (true, _) => ["-", "User", "-", "Melee"],
        (false, true) => ["Melee", "", "", ""],
        (false, false) => [""; 4],
    };
    let columns = ["Range", "Strength", "AP", "Type"].into_iter().zip(values);
    item.profiles.push(RawProfile {
        name: name.to_owned(),
        kind: "Weapon".to_owned(),
        columns: columns.map(|(heading, value)| RawProfile::column(heading, value)).collect(),
    });
}

/// Moves the profiles of ammunition to the weapon that fires it, whether that is above it or
/// beside it.
fn load_weapons(parent: &mut Selection, is_top: bool) {
    parent.children.iter_mut().for_each(|child| load_weapons(child, false));
    let total = parent.total();
    let is_launcher = !is_top && !parent.has_stat_line() && sounds_like_weapon(&parent.name);
    let is_mode = |child: &Selection| {
        let is_named_for_it =
            head(&child.name) != child.name && covers(&parent.name, head(&child.name));
        is_launcher && is_shot(child) && (is_ammunition(&child.name) || is_named_for_it)
    };
    let modes = parent.children.iter().filter(|child| is_mode(child)).count();
    if modes + usize::from(parent.has_weapon()) > 1 {
        let modes: Vec<_> = parent.children.extract_if(.., |child| is_mode(child)).collect();
        modes.iter().for_each(|mode| load(parent, mode));
    }

    let is_loose =
        |it: &Selection| is_shot(it) && is_ammunition(&it.name) && it.profiles.len() == 1;
    let loose: Vec<_> = parent.children.iter().filter(|it| is_loose(it)).cloned().collect();
    for shot in loose.iter().take(MOST_SHOTS) {
        if load_launchers(&mut parent.children, shot) {
            parent.children.retain(|child| child.name != shot.name);
        }
    }
    // What the ammunition cost stays with the unit.
    let beneath: Option<Points> = parent.children.iter().map(Selection::total).sum();
    parent.cost = total.zip(beneath).map(|(total, beneath)| total - beneath);
}

/// The most kinds of loose ammunition in one place that are matched to launchers.
const MOST_SHOTS: usize = 20;

fn is_shot(selection: &Selection) -> bool {
    selection.has_weapon() && !selection.has_stat_line() && selection.children.is_empty()
}

/// Adds `shot` to each weapon that has a profile like it. Returns whether there was one.
fn load_launchers(selections: &mut [Selection], shot: &Selection) -> bool {
    let Some(new) = shot.weapons().next() else { return false };
    let mut loaded = false;
    for item in selections {
        let is_alike = |known: Weapon| {
            let is_same_kind = names::noun(&known.name) == names::noun(&new.name)
                && names::is_plural(&shot.name)
                && known.range() == new.range();
            known.name != new.name && (head(&known.name) == head(&new.name) || is_same_kind)
        };
        if !is_ammunition(&item.name)
            && !armoury::is_list(&item.name)
            && !item.has_stat_line()
            && item.weapons().any(is_alike)
        {
            load(item, shot);
            loaded = true;
        }
        loaded |= load_launchers(&mut item.children, shot);
    }
    loaded
}

fn load(launcher: &mut Selection, shot: &Selection) {
    launcher.profiles.extend(shot.profiles.iter().cloned());
    launcher.rules.extend(shot.rules.iter().cloned());
}
