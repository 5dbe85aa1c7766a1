//! Special rules and gear.

use super::{
    Notes,
    listed::{Rule, Unit},
    text::{digits, look_up, mentions, rule_key},
};

const SPECIALS: [(&str, &str); 22] = [
    ("ambush", "ambush"),
    ("bike", "bike jetbike biker"),
    ("commander", "commander armycommander general warlord"),
    ("daemon", "daemon demon daemonic greaterdaemon"),
    ("deep-strike", "deepstrike deepstriker teleport teleporter"),
    ("fear", "fear causesfear causefear"),
    ("fearless", "fearles immunetopsychology"),
    ("fleet", "fleet fleetoffoot fleetofclaw fleetofhoof fleetofwing"),
    (
        "heavy-armour",
        "heavyarmour heavyarmor terminatorarmour terminatorarmor megaarmour megaarmor",
    ),
    ("independent-character", "independentcharacter ic"),
    ("infiltrate", "infiltrate infiltrator infiltration"),
    ("jump-pack", "jumppack jumpinfantry jumptroop"),
    ("monster", "monster monstrouscreature monstrou"),
    ("move-through-cover", "movethroughcover movesthroughcover"),
    ("psychic-hood", "psychichood"),
    ("rapid-fire", "rapidfire rapidfiring"),
    ("scanner", "scanner auspex"),
    ("slow-and-purposeful", "slowpurposeful slowandpurposeful"),
    ("special-character", "specialcharacter unique namedcharacter"),
    ("steadfast", "steadfast shaken"),
    ("terror", "terror causesterror causeterror"),
    ("veteran-sergeant", "veteransergeant"),
];
const FROM_GEAR: [&str; 5] = ["bike", "heavy-armour", "jump-pack", "psychic-hood", "scanner"];
const FROM_TYPE: [&str; 5] = ["bike", "daemon", "independent-character", "jump-pack", "monster"];
const RESISTANCE: [&str; 4] =
    ["psychicresistance", "resist", "resistspower", "resistspsychicpower"];

/// Those that a unit has by its rules, its gear or its models' types. Terror brings Fear.
pub(super) fn specials(unit: &Unit) -> Vec<&'static str> {
    let rules = unit.rules.iter().filter_map(|rule| look_up(&SPECIALS, &rule.name));
    let gear = unit.gear.iter().filter_map(|item| from_gear(item));
    let types = unit.models.iter().flat_map(|model| model.kind.split([',', '(', ')', '/']));
    let types =
        types.filter_map(|kind| look_up(&SPECIALS, kind)).filter(|it| FROM_TYPE.contains(it));
    let mut specials: Vec<_> = rules.chain(gear).chain(types).collect();
    if specials.contains(&"terror") {
        specials.push("fear");
    }
    specials.sort_unstable();
    specials.dedup();
    specials
}

fn from_gear(item: &str) -> Option<&'static str> {
    let counted = item.split_once("x ").filter(|(count, _)| digits::<u16>(count).is_some());
    look_up(&SPECIALS, counted.map_or(item, |(_, name)| name)).filter(|it| FROM_GEAR.contains(it))
}

pub(super) fn ambush_in(unit: &Unit) -> Option<&str> {
    unit.rules.iter().filter(|rule| rule_key(&rule.name) == "ambush").find_map(|rule| {
        let (inside, _) = rule.name.split_once('(')?.1.rsplit_once(')')?;
        Some(inside.trim()).filter(|inside| !inside.is_empty())
    })
}

pub(super) fn resistance(rule: &Rule) -> Option<u8> {
    let roll = digits(rule.name.trim_matches(|c: char| !c.is_ascii_digit()))?;
    (RESISTANCE.contains(&rule_key(&rule.name).as_str()) && (2..=6).contains(&roll)).then_some(roll)
}

pub(super) fn remind_of_the_rest(unit: &Unit, notes: &mut Notes) {
    for rule in &unit.rules {
        match rule.text.trim() {
            _ if look_up(&SPECIALS, &rule.name).is_some() || resistance(rule).is_some() => {}
            "" => notes.remind(&format!("It has the rule {}", rule.name)),
            text => notes.remind(&format!("{}: {text}", rule.name)),
        }
    }
    let is_other = |item: &&str| from_gear(item).is_none() && !mentions(item, &["armour", "armor"]);
    let gear: Vec<_> = unit.gear.iter().map(String::as_str).filter(is_other).collect();
    if !gear.is_empty() {
        notes.remind(&format!("It carries {}", gear.join(", ")));
    }
}
