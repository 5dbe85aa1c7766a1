//! What an answer leaves out: rules that are not worked out, and lines with a number that the list
//! did not give. Such a number is a question mark, as in `S?`.

use effects::SpecialRules;
use effects::{Ability, Bearing, Condition, Conditions, Gate};
use itertools::Itertools;

use super::Unanswerable;
use crate::attack::{Key, name_of, read_each, words_of};

/// Some stat lines, less those that lack a number.
pub(super) struct Known {
    /// With spaces in place of the others, so that a fault is still found where it was typed.
    pub(super) lines: String,
    /// A sentence for each thing that was left out.
    pub(super) notes: Vec<String>,
}

/// A line's name and what it lacks, if it lacks anything: "the Strength of Lance is not known".
fn gap(line: &str) -> Option<String> {
    let words = words_of(line);
    let is_marked = |key: &&Key| {
        let marked = format!("{}?", key.label().to_lowercase());
        words.iter().any(|(_, word)| *word == marked)
    };
    let keys: Vec<_> = Key::ALL.iter().filter(is_marked).map(|key| key.name()).collect();
    let name = Some(name_of(line).0).filter(|name| !name.is_empty()).unwrap_or(line.trim());
    (!keys.is_empty()).then(|| format!("{name} has no number for its {}", crate::words::list(keys)))
}

/// What should be said of a word of a stat line, if it is a rule that is not simply applied.
pub(super) fn note(rules: &SpecialRules, word: &str) -> Option<String> {
    let Some(rule) = rules.get(word) else {
        let absent = rules.absent(word).filter(|_| Ability::kinds().all(|it| it.word() != word));
        return absent.map(|name| format!("{name} does nothing in this edition."));
    };
    let (name, held) = (rule.name(), rules.as_held(&rule.id)?);
    let triggers = [Condition::Hit, Condition::Wound, Condition::UnsavedWound];
    let now = Conditions::of(&triggers) | Conditions::of(&[Condition::Melee, Condition::Shooting]);
    match &held.gate {
        Some(Gate::Needs(needs)) => {
            let needs = crate::words::list(needs.iter().map(|need| need.name()));
            Some(match held.word == rule.word {
                true => format!("{name} is left out. Take the “?” off {word} if {needs}."),
                false => format!("For {name}, it is taken that {needs}."),
            })
        }
        _ if rule.reminders.iter().any(|it| it != Bearing::Other) => {
            Some(format!("Some or all of {name} is not worked out in this edition."))
        }
        _ if rules.inflicted(rule.set, now).next().is_some() => {
            Some(format!("What {name} does to those who survive is not counted."))
        }
        _ => None,
    }
}

impl Known {
    /// There is no answer if every line lacks a number.
    pub(super) fn of(rules: &SpecialRules, text: &str) -> Result<Self, Unanswerable> {
        let words = read_each(text, |line| Ok(words_of(line)))?.concat();
        let reminders = words.iter().filter_map(|(_, word)| note(rules, word)).unique();
        let (mut lines, mut gaps) = (String::new(), Vec::new());
        for line in text.split_inclusive([';', '\n']) {
            let gap = gap(line.trim_end_matches(';'));
            lines += &if gap.is_some() { " ".repeat(line.len()) } else { line.to_owned() };
            gaps.extend(gap);
        }
        if !gaps.is_empty() && lines.trim().is_empty() {
            let gaps = gaps.join(". ");
            return Err(Unanswerable::Unknown(format!("{gaps}. Put one in place of each “?”.")));
        }
        let left_out =
            |gap| format!("{gap}, so it is left out. Put one in place of the “?” to count it.");
        Ok(Self { lines, notes: gaps.into_iter().map(left_out).chain(reminders).collect() })
    }
}
