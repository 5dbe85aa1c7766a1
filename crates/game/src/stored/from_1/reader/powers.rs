//! Psychic powers.

use serde_json::{Value, json};

use super::{
    Notes,
    arm::Arm,
    listed::{Power, Unit, Weapon},
    text::{Amount, inches, is_nothing, mentions, modifier, plain},
};

/// The label and the name of each characteristic that a power could change.
const CHANGEABLE: [(&str, &str); 8] = [
    ("M", "movement"),
    ("WS", "weaponskill"),
    ("BS", "ballisticskill"),
    ("S", "strength"),
    ("T", "toughness"),
    ("I", "initiative"),
    ("A", "attacks"),
    ("Ld", "leadership"),
];

/// The unit's powers. One whose values are unusable is kept as text.
pub(super) fn of(unit: &Unit, notes: &mut Notes) -> Vec<Value> {
    let mastery = unit.models.iter().map(|model| model.mastery).max().unwrap_or(0);
    let mut powers = Vec::new();
    for power in &unit.powers {
        let (name, level) = (&power.name, power.level.max(1));
        if level > mastery {
            notes.flag(&format!("{name} needs a psyker of level {level}, and there is none"));
            continue;
        }
        let range = inches(&power.range).filter(|range| *range > 0);
        let effect = effect(power, range, notes).unwrap_or_else(|why| {
            let why = if why.trim().is_empty() { "the list gives no effect" } else { &why };
            notes.flag(&format!("{name} is cast, and then left to the players: {why}"));
            json!("text")
        });
        powers.push(json!({ "name": name, "level": level, "range": range, "effect": effect, "text": power.text }));
    }
    powers
}

/// An attack or a change, or else what the players were told about the power.
fn effect(power: &Power, range: Option<u8>, notes: &mut Notes) -> Result<Value, String> {
    let unusable = |column, text: &str| match text.trim() {
        "" => format!("it has no {column}. {}", power.text),
        text => format!("{column} \"{text}\". {}", power.text),
    };
    let is_own_unit = is_nothing(&power.range)
        || plain(&power.range) == "0"
        || mentions(&power.range, &["self", "own unit"]);
    if range.is_none() && !is_own_unit {
        return Err(unusable("range", &power.range));
    }
    if !power.strength.trim().is_empty() || !power.hits.trim().is_empty() {
        let range = range.ok_or_else(|| unusable("range", &power.range))?;
        let hits = if power.hits.is_empty() { "1" } else { &power.hits };
        let hits = Amount::usable(hits).ok_or_else(|| unusable("hits", hits))?;
        let weapon = Weapon {
            name: power.name.clone(),
            range: range.to_string(),
            strength: power.strength.clone(),
            damage: power.damage.clone(),
            save_modifier: power.save_modifier.clone(),
            special: power.special.clone(),
            ..Weapon::default()
        };
        let mut own = Notes::default();
        let arm = Arm::read(&weapon, 0, &mut own)
            .filter(|_| plain(&power.strength).starts_with(|c: char| c.is_ascii_digit()))
            .ok_or_else(|| format!("{}. {}", in_words(power), power.text))?;
        own.flags.iter().for_each(|flag| notes.flag(flag));
        if !power.change.is_empty() {
            notes.flag(&format!("{} is rolled without this: {}", power.name, power.change));
        }
        Ok(json!({ "attack": { "hits": hits, "arm": arm } }))
    } else if power.change.trim().is_empty() {
        Err(power.text.clone())
    } else {
        match change(&power.change).ok_or_else(|| unusable("change", &power.change))? {
            (_, ..0) if range.is_none() => Err(unusable("range", &power.range)),
            (stat, by) => Ok(json!({ "change": { "stat": stat, "by": by } })),
        }
    }
}

/// Reads "+1 T", "BS -1" or "+2 Strength".
fn change(text: &str) -> Option<(&'static str, i8)> {
    let text = plain(text);
    let number = text.trim_matches(char::is_alphabetic);
    let name = text.strip_prefix(number).or_else(|| text.strip_suffix(number))?;
    let (stat, _) =
        CHANGEABLE.iter().find(|(label, word)| plain(label) == name || *word == name)?;
    Some((stat, modifier(number).filter(|by| *by != 0)?))
}

/// "D6 hits, S4, save -1".
fn in_words(power: &Power) -> String {
    let save = if power.save_modifier.starts_with(char::is_alphabetic) { "" } else { "save " };
    let parts = [
        ("", &power.hits, if power.hits == "1" { " hit" } else { " hits" }),
        ("S", &power.strength, ""),
        ("Damage ", &power.damage, ""),
        (save, &power.save_modifier, ""),
        ("", &power.special, ""),
        ("", &power.change, ""),
    ];
    let written = parts.into_iter().filter(|(_, value, _)| !value.trim().is_empty());
    let parts = written.map(|(before, value, after)| format!("{before}{value}{after}"));
    parts.collect::<Vec<_>>().join(", ")
}
