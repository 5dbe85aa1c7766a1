//! Numbers that a list does not give. A stat line marks one with a question mark, as in `S?`.

use super::Unanswerable;
use crate::attack::{Key, StatLine, name_of, words_of};

/// Some stat lines, less those that lack a number.
pub(super) struct Known {
    /// With spaces in place of the others, so that a fault is still found where it was typed.
    pub(super) lines: String,
    /// A sentence for each line that was left out.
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
    pub(super) fn of(text: &str) -> Result<Self, Unanswerable> {
        let (mut lines, mut gaps) = (String::new(), Vec::new());
        for line in text.split_inclusive([';', '\n']) {
            let gap = (text.len() <= StatLine::LONGEST)
                .then(|| gap(line.trim_end_matches(';')))
                .flatten();
            lines += &if gap.is_some() { " ".repeat(line.len()) } else { line.to_owned() };
            gaps.extend(gap);
        }
        if !gaps.is_empty() && lines.trim().is_empty() {
            let gaps = gaps.join(". ");
            return Err(Unanswerable::Unknown(format!("{gaps}. Put one in place of each “?”.")));
        }
        let note =
            |gap| format!("{gap}, so it is left out. Put one in place of the “?” to count it.");
        Ok(Self { lines, notes: gaps.into_iter().map(note).collect() })
    }
}
