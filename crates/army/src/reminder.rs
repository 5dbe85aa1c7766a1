//! The rules in a list that are not worked out, and when each is worth a reminder.

use effects::{Bearing, Bearings, Holder, Rule};
use serde::{Deserialize, Serialize};

use crate::{SpecialRule, rule::same_rule};

/// A rule that the players must apply themselves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Reminder {
    /// As the list names it.
    pub rule: String,
    /// The weapon that has it, if it is one that a model strikes with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub weapon: String,
    /// The list's words for it, if it has any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub when: Bearings,
}

/// The beginnings of words by which a rule's text shows what it bears on.
const FIRING: &[&str] = &[
    "shoot",
    "shots",
    "fire ",
    "fires",
    "fired",
    "firing",
    "ballistic",
    "bs ",
    "overwatch",
    "snap",
];
const FIGHTING: &[&str] = &[
    "close combat",
    "melee",
    "in combat",
    "in an assault",
    "challenge",
    "weapon skill",
    "ws ",
    "initiative",
    "sweeping",
    "hand to hand",
    "attacks characteristic",
    "extra attack",
];
const STRIKING: &[&str] = &["to hit", "to wound", "penetration"];
const UNDER_FIRE: &[&str] = &["cover save", "melta", "shot at", "stealth", "shrouded"];
const GUARDING: &[&str] = &[
    "save",
    "saving throw",
    "armour value",
    "glancing",
    "penetrating hit",
    "damage table",
    "damage chart",
    "feel no pain",
    "instant death",
    "toughness",
    "unsaved",
    "hull point",
];
const MORALE: &[&str] = &[
    "morale",
    "leadership",
    "regroup",
    "pinning",
    "pinned",
    "fall back",
    "falling back",
    "fearless",
    "break test",
    "rally",
];

impl Reminder {
    /// The reminder for a rule that a list gives to a `holder`, unless it is all worked out.
    /// `known` is the rule that its name was taken for.
    pub fn of(listed: &SpecialRule, holder: Holder, known: Option<&Rule>) -> Option<Self> {
        let is_whole = |rule: &&Rule| {
            rule.names().iter().any(|name| !name.starts_with('*') && same_rule(name, &listed.name))
        };
        let when = match (known.filter(is_whole), holder) {
            (Some(rule), _) if rule.reminders.is_empty() => return None,
            (Some(rule), _) => rule.reminders,
            (None, Holder::Gun) => Bearing::Shooting.into(),
            (None, Holder::MeleeWeapon) => Bearing::Melee.into(),
            (None, _) => known
                .map(|it| it.reminders)
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| bearings(&listed.text)),
        };
        Some(Self {
            rule: listed.name.clone(),
            weapon: String::new(),
            text: listed.text.clone(),
            when,
        })
    }
}

/// What a unit's rule could bear on, by its words. With none, that is anything.
fn bearings(text: &str) -> Bearings {
    if text.trim().is_empty() {
        return Bearings::ALL;
    }
    let words = text
        .to_lowercase()
        .split(|it: char| !it.is_alphabetic())
        .flat_map(|word| [" ", word])
        .collect::<String>();
    let words = format!(" {} ", words.split_whitespace().collect::<Vec<_>>().join(" "));
    let says = |starts: &[&str]| starts.iter().any(|start| words.contains(&format!(" {start}")));
    let (fires, fights, strikes) = (says(FIRING), says(FIGHTING), says(STRIKING));
    let guards = says(GUARDING) && !says(&["cover save"]) || says(&["invulnerable"]);
    let bears = [
        (Bearing::Shooting, fires || (strikes && !fights)),
        (Bearing::BeingShot, says(UNDER_FIRE) || (guards && (fires || !fights))),
        (Bearing::Melee, fights || ((strikes || guards) && !fires)),
        (Bearing::Morale, says(MORALE)),
        (Bearing::Other, true),
    ];
    bears.into_iter().filter(|(_, does)| *does).map(|(bearing, _)| bearing).collect()
}

#[test]
fn a_rules_words_say_when_it_matters() {
    use Bearing::{BeingShot, Melee, Morale, Shooting};
    let cases: [(&str, &[Bearing]); 7] = [
        ("The squad may fire twice if it stood still.", &[Shooting]),
        ("It has a 5+ cover save in the first turn.", &[BeingShot]),
        ("It has a 4+ invulnerable save.", &[BeingShot, Melee]),
        ("In close combat it adds 1 to its rolls to hit.", &[Melee]),
        ("It rerolls 1s to wound.", &[Shooting, Melee]),
        ("It may always try to regroup.", &[Morale]),
        ("It may be taken only once in an army.", &[]),
    ];
    for (text, expected) in cases {
        let found: Vec<_> = bearings(text).iter().filter(|it| *it != Bearing::Other).collect();
        assert_eq!(found, expected, "{text}");
    }
    assert_eq!(bearings(""), Bearings::ALL);
}
