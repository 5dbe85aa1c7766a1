//! What the name of a piece of wargear says about it.

use std::collections::BTreeSet;

use super::names::{self, has_any, is_a};
use crate::spelling;

/// How the names of guns end, whether as a word or as the end of one: "Cannon", "Autocannon".
const GUNS: &[&str] = &[
    "beamer",
    "blasta",
    "blaster",
    "bolter",
    "bomb",
    "bombard",
    "bow",
    "burna",
    "cannon",
    "carbine",
    "carronade",
    "catapult",
    "culverin",
    "flamer",
    "gun",
    "howitzer",
    "kannon",
    "laser",
    "launcha",
    "launcher",
    "lobba",
    "melta",
    "missile",
    "mortar",
    "musket",
    "pistol",
    "rifle",
    "rocket",
    "rokkit",
    "shoota",
    "slugga",
    "stubber",
    "thrower",
    "torpedo",
];
/// The same for melee weapons.
const BLADES: &[&str] = &[
    "axe", "blade", "choppa", "claw", "cleaver", "club", "dagger", "fist", "flail", "glaive",
    "halberd", "hammer", "klaw", "knife", "knive", "mace", "maul", "saber", "sabre", "scythe",
    "spear", "sword", "whip",
];
/// Words that make something else of such a name: "Dozer blade", "Smoke launchers".
const HARMLESS: &[&str] = &["dozer", "smoke", "chaff", "flare", "decoy", "digital", "targeting"];
/// Words that say where a weapon is or how it came, and leave it the same weapon.
const FITTINGS: [&str; 16] = [
    "single",
    "additional",
    "second",
    "hull",
    "turret",
    "sponson",
    "pintle",
    "wing",
    "carapace",
    "mounted",
    "mount",
    "co",
    "axial",
    "in",
    "built",
    "a",
];

/// Whether it is named as weapons are.
pub(crate) fn sounds_like_weapon(name: &str) -> bool {
    let plain = without_fittings(name);
    let is_rack =
        is_a(&plain, &["pod", "rack", "battery", "array", "system"]) && has_any(&plain, GUNS);
    let is_gun = ends_as(&plain, GUNS)
        || is_rack
        || is_a(&plain, &["lance"])
        || (is_a(&plain, &["weapon"]) && has_any(&plain, &["combi"]));
    (is_gun && !has_any(&plain, HARMLESS)) || sounds_like_blade(name)
}

/// Whether it is named as melee weapons are.
pub(crate) fn sounds_like_blade(name: &str) -> bool {
    let name = without_fittings(name);
    let is_kind_of_weapon =
        is_a(&name, &["weapon"]) && has_any(&name, &["power", "force", "combat", "hand", "handed"]);
    (ends_as(&name, BLADES) || is_kind_of_weapon) && !has_any(&name, HARMLESS)
}

fn ends_as(name: &str, endings: &[&str]) -> bool {
    let noun = spelling::words(names::head(name)).pop().unwrap_or_default();
    endings.iter().any(|ending| noun.trim_end_matches('s').ends_with(ending))
}

/// Whether it is named as the usual fittings of vehicles and the clothes of troopers are.
pub(super) fn sounds_like_gear(name: &str) -> bool {
    const GEAR: &[&str] = &[
        "armour",
        "armor",
        "searchlight",
        "shield",
        "field",
        "netting",
        "launcher",
        "ram",
        "plate",
        "banner",
        "standard",
        "icon",
        "mark",
        "pack",
        "bike",
        "level",
        "warlord",
        "veteran",
    ];
    has_any(name, GEAR) || has_any(name, HARMLESS)
}

/// Whether it is named for what a weapon fires.
pub(super) fn is_ammunition(name: &str) -> bool {
    is_a(name, &["missile", "shell", "round", "ammo", "ammunition", "warhead", "shot", "bolt"])
}

/// Whether it is named for something thrown or planted, as against what launches it.
pub(super) fn is_grenade(name: &str) -> bool {
    is_a(name, &["grenade", "bomb", "charge"]) || names::noun(name).ends_with("bomb")
}

/// Whether it names several things: "Pistol and Sword".
pub(super) fn is_list(name: &str) -> bool {
    let name = names::split_at_first(name, &["(", " with ", " w/"]).map_or(name, |(head, _)| head);
    [" and ", "&", " + ", ", "].iter().any(|mark| name.to_lowercase().contains(mark))
}

/// What is left of an option's name once counts, mountings and exchanges are taken off, for
/// comparing with the names of profiles.
pub(super) fn identity(name: &str) -> BTreeSet<String> {
    names::stems(&without_fittings(name))
}

fn without_fittings(name: &str) -> String {
    let name = names::exchange(name).map_or(name, |(new, _)| new);
    let is_fitting = |word: &&str| {
        let parts = spelling::words(word);
        !parts.is_empty() && parts.iter().all(|part| is_a(part, &FITTINGS))
    };
    let words = names::count_in_name(name).1.split_whitespace();
    words.filter(|word| !is_fitting(word)).collect::<Vec<_>>().join(" ")
}
