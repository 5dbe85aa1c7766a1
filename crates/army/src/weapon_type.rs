//! A weapon's Type column: "Heavy 2, Twin-linked".

use crate::{
    Amount,
    reading::{digits, plain},
    rule::same_rule,
};

/// How a weapon is used, how often it fires, and its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeaponType {
    pub class: WeaponClass,
    /// The number after the class, or 1. A Rapid Fire weapon's extra shots are not counted.
    pub shots: Amount,
    /// Everything else in the column, as written.
    pub rules: Vec<String>,
}

/// The class of a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponClass {
    Melee,
    Pistol,
    RapidFire,
    Assault,
    Heavy,
    /// Fires `moving` shots after a move, and its full number otherwise.
    Salvo {
        moving: u8,
    },
    Ordnance,
    Primary,
    Bomb,
}

/// Each class by name, with the misspellings that catalogues have.
const CLASSES: [(&str, WeaponClass); 13] = [
    ("melee", WeaponClass::Melee),
    ("close combat weapon", WeaponClass::Melee),
    ("pistol", WeaponClass::Pistol),
    ("rapid fire", WeaponClass::RapidFire),
    ("rapid-fire", WeaponClass::RapidFire),
    ("assault", WeaponClass::Assault),
    ("assaut", WeaponClass::Assault),
    ("heavy", WeaponClass::Heavy),
    ("salvo", WeaponClass::Salvo { moving: 0 }),
    ("ordnance", WeaponClass::Ordnance),
    ("ordinance", WeaponClass::Ordnance),
    ("primary weapon", WeaponClass::Primary),
    ("bomb", WeaponClass::Bomb),
];

impl WeaponType {
    /// Whether it lists the rule, by whole name as [`crate::SpecialRule::is`] does.
    pub fn has_rule(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| same_rule(rule, name))
    }

    /// The type that `text` gives, unless it names no class or offers a choice of them.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut found: Option<(WeaponClass, Amount)> = None;
        let mut rules = Vec::new();
        for part in parts(text) {
            match (class_of(part), found) {
                (Some((class, rest)), None) => {
                    let (class, shots, rule) = with_shots(class, rest)?;
                    found = Some((class, shots));
                    rules.extend((!rule.is_empty()).then_some(rule));
                }
                // These two also follow another class, as rules.
                (None | Some((WeaponClass::Primary | WeaponClass::Bomb, _)), _) => {
                    rules.push(part.to_owned());
                }
                (Some(_), Some(_)) => return None,
            }
        }
        found.map(|(class, shots)| Self { class, shots, rules })
    }

    /// A melee weapon whose Type column holds only rules.
    pub(crate) fn melee(text: &str) -> Self {
        let rules =
            parts(text).into_iter().filter(|part| *part != "-").map(str::to_owned).collect();
        Self { class: WeaponClass::Melee, shots: Amount::Fixed(1), rules }
    }

    pub(crate) fn names_a_class(text: &str) -> bool {
        parts(text).into_iter().any(|part| class_of(part).is_some())
    }
}

/// Splits at commas and slashes, but not inside brackets or in "Salvo 2/4".
fn parts(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '/' if text[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
                && text[start..at].trim_end().ends_with(|c: char| c.is_ascii_digit())
                && !text[at + 1..]
                    .trim_start()
                    .trim_start_matches(|c: char| c.is_ascii_digit())
                    .starts_with('"') => {}
            ',' | '/' | ';' | '\n' if depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The class that `part` starts with, and the rest of it.
fn class_of(part: &str) -> Option<(WeaponClass, &str)> {
    let part = part.strip_prefix("or ").unwrap_or(part);
    CLASSES.into_iter().find_map(|(name, class)| {
        let (start, rest) = part.split_at_checked(name.len())?;
        let whole_word = !rest.starts_with(char::is_alphabetic);
        (start.eq_ignore_ascii_case(name) && whole_word).then_some((class, rest))
    })
}

/// Takes the number of shots out of what follows a class, leaving any rule: "1 Blast", "Barrage 2".
fn with_shots(class: WeaponClass, rest: &str) -> Option<(WeaponClass, Amount, String)> {
    if let WeaponClass::Salvo { .. } = class {
        let (moving, still) = rest.split_once('/')?;
        let class = WeaponClass::Salvo { moving: digits(&plain(moving))? };
        return Some((class, Amount::Fixed(digits(&plain(still))?), String::new()));
    }
    let spaced = rest.replace('(', " (").replace(" + ", "+");
    let mut words: Vec<_> = spaced.split_whitespace().collect();
    let amount = |word: &str| Amount::parse(plain(word).trim_matches(['(', ')']));
    let unreadable = |word: &str| {
        let word = plain(word);
        matches!(word.as_str(), "" | "x" | "n")
            || (word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['"', '”']))
    };
    let shots = match words.iter().position(|word| amount(word).is_some()) {
        Some(at) => amount(words.remove(at))?,
        None if words.first().is_some_and(|word| unreadable(word)) => return None,
        None => Amount::Fixed(1),
    };
    // "Assault 2 or Heavy 3" offers a choice.
    (words.first() != Some(&"or")).then(|| (class, shots, words.join(" ")))
}
