//! Keeping out of names whatever would disturb the text round them.

use serde_json::Value;

/// Whether it is a control character other than white space, or overrides the direction of text.
pub fn is_disruptive(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\r' | '\t'))
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text without its [disruptive](is_disruptive) characters.
pub fn plain(text: &str) -> String {
    text.replace(is_disruptive, "")
}

/// Makes every string in a value [`plain`], and says whether that changed any.
pub fn make_plain(value: &mut Value) -> bool {
    match value {
        Value::String(text) if text.contains(is_disruptive) => {
            *text = plain(text);
            true
        }
        Value::Array(items) => items.iter_mut().map(make_plain).filter(|it| *it).count() > 0,
        Value::Object(fields) => fields.values_mut().map(make_plain).filter(|it| *it).count() > 0,
        _ => false,
    }
}
