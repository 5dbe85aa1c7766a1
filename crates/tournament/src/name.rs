//! Telling names apart as people do.

use unicode_normalization::UnicodeNormalization;

/// A name on one line, with single spaces and nothing invisible.
pub fn tidy(name: &str) -> String {
    let invisible =
        |c: char| army::is_disruptive(c) || matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}');
    let words = name.split_whitespace().map(|word| word.replace(invisible, ""));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").nfc().collect()
}

/// What two spellings of one name share: letter case and width, spacing and the style of apostrophe aside.
pub(crate) fn key(name: &str) -> String {
    tidy(name).nfkc().collect::<String>().to_lowercase().replace('’', "'")
}

/// " Did you mean Bo?", if `name` is a slip of the finger away from a known one.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name = key(name);
    let slips = 1 + name.chars().count() / 8;
    let alike = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= 4 * slips);
    let scored = alike.map(|known| (strsim::osa_distance(&name, &key(known)), known));
    let nearest = scored.filter(|(distance, _)| *distance <= slips).min();
    nearest.map(|(_, known)| format!(" Did you mean {known}?")).unwrap_or_default()
}
