//! Weapon profiles, and what a 2nd-edition list leaves unsaid about them.

use army::{Unit, Weapon};
use itertools::Itertools;

use crate::{
    listing::{RawProfile, names::covers, profiles::is_blank},
    spelling,
};

const PENETRATION: &[&str] = &["armourpenetration", "armorpenetration"];
pub(super) const THROWN: &str = "thrown";

/// Whether it is a weapon as 2nd edition has them, and its sister games do not.
pub(crate) fn has_penetration(profile: &RawProfile) -> bool {
    profile.has_all(&["shortrange", "savemodifier"]) && profile.value(PENETRATION).is_some()
}

/// The weapon, grenade or missile that a profile describes. A missile has no range of its own.
pub(crate) fn weapon(profile: &RawProfile) -> Option<Weapon> {
    let text = |heading: &str| profile.value(&[heading]).unwrap_or_default();
    let is_ammunition = profile.has_all(&["blastarea", "savemodifier"]);
    if !is_ammunition && !profile.has_all(&["shortrange", "savemodifier"]) {
        return None;
    }
    let range = match (text("shortrange"), text("longrange")) {
        _ if is_ammunition && is_missile(&profile.name) => String::new(),
        _ if is_ammunition => THROWN.to_owned(),
        (short, long) if short == long || is_blank(long) => short.to_owned(),
        (short, long) if is_blank(short) => long.to_owned(),
        (short, long) => format!("{short}/{long}"),
    };
    let to_hit = match [text("shorttohit"), text("longtohit")] {
        bands if bands.iter().all(|band| is_blank(band)) => String::new(),
        bands => bands.map(|band| if is_blank(band) { "0" } else { band }).join("/"),
    };
    let blast = match text("blastarea") {
        area if is_blank(area) || covers(area, "radius") => area.to_owned(),
        area => format!("{area} radius"),
    };
    let name = spelling::key(&profile.name);
    let specials = [blast.as_str(), text("special")].into_iter().flat_map(|text| text.split(", "));
    Some(Weapon {
        name: profile.name.clone(),
        count: 1,
        range,
        to_hit,
        strength: text("strength").to_owned(),
        damage: text("damage").to_owned(),
        save_modifier: text("savemodifier").to_owned(),
        penetration: profile.value(PENETRATION).unwrap_or_default().to_owned(),
        special: joined(specials.filter(|phrase| spelling::key(phrase) != name)),
        ..Weapon::default()
    })
}

fn is_missile(name: &str) -> bool {
    ["missile", "rocket", "shell"].iter().any(|word| covers(name, word))
}

fn joined<'a>(phrases: impl IntoIterator<Item = &'a str>) -> String {
    phrases.into_iter().filter(|phrase| !is_blank(phrase)).join(", ")
}

/// Replaces each launcher with one profile for each kind of ammunition that the unit has for it.
pub(super) fn load_launchers(unit: &mut Unit) {
    // The list has a launcher's own line and its ammunition side by side, which is not yet a choice.
    let is_loaded = |it: &&Weapon| it.range == THROWN || it.range.is_empty();
    let loaders: Vec<_> =
        unit.weapons.iter().filter(is_loaded).map(|it| it.profile_of.clone()).collect();
    for weapon in unit.weapons.iter_mut().filter(|it| loaders.contains(&it.profile_of)) {
        weapon.profile_of.clear();
    }
    let is_shot =
        |it: &&Weapon| it.range == THROWN || (it.range.is_empty() && is_missile(&it.name));
    let shots = unit.weapons.iter().filter(is_shot).unique_by(|weapon| &weapon.name);
    let ammunition: Vec<_> = shots.cloned().collect();
    let mut fired = Vec::new();
    let mut weapons = Vec::new();
    for weapon in std::mem::take(&mut unit.weapons) {
        let is_launcher = weapon.range.starts_with(|c: char| c.is_ascii_digit())
            && (is_blank(&weapon.strength) || weapon.damage.starts_with("As "));
        let fits = |shot: &&Weapon| match shot.range.as_str() {
            THROWN => is_launcher && covers(&weapon.name, "grenade"),
            _ => is_launcher && is_missile(&weapon.name),
        };
        let shots: Vec<_> = ammunition.iter().filter(fits).collect();
        for (number, shot) in shots.iter().enumerate() {
            let count = if number == 0 { weapon.count } else { 0 };
            weapons.push(Weapon { count, ..loaded(&weapon, shot) });
            fired.push(&shot.name);
        }
        weapons.extend(shots.is_empty().then_some(weapon));
    }
    weapons.retain(|weapon| weapon.range == THROWN || !fired.contains(&&weapon.name));
    unit.weapons = weapons;
}

fn loaded(launcher: &Weapon, shot: &Weapon) -> Weapon {
    let own = launcher.special.split(", ").filter(|phrase| !phrase.starts_with("As "));
    Weapon {
        name: format!("{} ({})", launcher.name, shot.name),
        range: launcher.range.clone(),
        to_hit: launcher.to_hit.clone(),
        special: joined(own.chain([shot.special.as_str()])),
        carried_by: launcher.carried_by.clone(),
        ..shot.clone()
    }
}

/// Marks the weapons that a unit's Rapid Fire rule is for: its bolt weapons, but not heavy ones.
pub(super) fn mark_rapid_fire(unit: &mut Unit) {
    let is_marked = |weapon: &Weapon| covers(&weapon.special, "rapid fire");
    if !unit.has_rule("Rapid Fire") || unit.weapons.iter().any(is_marked) {
        return;
    }
    for weapon in &mut unit.weapons {
        if spelling::key(&weapon.name).contains("bolt") && !covers(&weapon.name, "heavy") {
            weapon.special = joined([weapon.special.as_str(), "Rapid fire"]);
        }
    }
}
