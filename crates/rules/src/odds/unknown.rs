//! What an answer leaves out: rules that are not worked out, and lines with a number that the list
//! did not give. Such a number is a question mark, as in `S?`.

use effects::SpecialRules;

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

impl Known {
    /// There is no answer if every line lacks a number.
    pub(super) fn of(rules: &SpecialRules, text: &str) -> Result<Self, Unanswerable> {
        let words = read_each(text, |line| Ok(words_of(line)))?.concat();
        let named = words.iter().filter_map(|(_, word)| rules.get(word));
        let reminders = named.filter(|rule| rule.needs_a_reminder).map(|rule| {
            format!("Some or all of {} is not worked out in this edition.", rule.name())
        });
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
        let note =
            |gap| format!("{gap}, so it is left out. Put one in place of the “?” to count it.");
        Ok(Self { lines, notes: gaps.into_iter().map(note).chain(reminders).collect() })
    }
}
