//! What the default preset says of each key: its value, and in a comment, its rule.

use std::{collections::BTreeMap, sync::LazyLock};

use rules::{HouseRules, house::PRESETS};
use serde_json::Value;

/// A key's value in the rules as written. A slot that a club adds to a chart has none.
pub(super) fn as_written(key: &str) -> Option<&'static Value> {
    static VALUES: LazyLock<BTreeMap<String, Value>> =
        LazyLock::new(|| HouseRules::default().settings().into_iter().collect());
    VALUES.get(key)
}

/// The rule that is cited beside a key, or else beside the nearest table that holds it.
pub(super) fn rule(key: &str) -> Option<&'static str> {
    static RULES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| citations(PRESETS[0].1));
    RULES.get(key).copied().or_else(|| rule(key.rsplit_once('.')?.0))
}

fn citations(preset: &str) -> BTreeMap<String, &str> {
    let (mut table, mut cited) = ("", BTreeMap::new());
    for line in preset.lines() {
        let (code, comment) = line.split_once('#').unwrap_or((line, ""));
        let header = code.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        table = header.unwrap_or(table);
        let key = code.split_once('=').map(|(name, _)| format!("{table}.{}", name.trim()));
        let rule = comment.split([' ', ',', ':', ';']).find(|word| is_rule(word));
        cited.extend(header.map(str::to_owned).or(key).zip(rule));
    }
    cited
}

/// Whether a word is like `MR-14` or `4E-3`.
fn is_rule(word: &str) -> bool {
    word.split_once('-').is_some_and(|(system, number)| {
        system.ends_with(|letter: char| letter.is_ascii_uppercase()) && number.parse::<u8>().is_ok()
    })
}
