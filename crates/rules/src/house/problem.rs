//! What is wrong with a club's changes, in words for its author.

use std::fmt;

use super::{Kind, Setting};

/// Everything that is wrong with some changes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "Line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl Problems {
    pub(super) fn one(line: Option<usize>, message: String) -> Self {
        Self(vec![Problem { line, message }])
    }
}

/// Why a key's value was refused, in a player's words and not Rust's, to the end of its sentence.
pub(super) fn in_plain_words(key: &str, said: &str) -> String {
    let setting = Setting::find(key).filter(|it| it.kind != Kind::Definitions);
    if let Some(setting) = setting.filter(|_| said.starts_with("invalid ")) {
        return format!("give {}.", setting.kind);
    }
    match said.rsplit_once(", expected ").map(|(_, wanted)| wanted) {
        Some("i8" | "u8") => "give a whole number within its range.".into(),
        Some("a boolean") => "give true or false.".into(),
        Some("a sequence") => "give a list, in square brackets.".into(),
        _ => {
            let said = said
                .replacen("unknown variant", "there is no", 1)
                .replacen("unknown field", "there is no", 1)
                .replacen("missing field", "it needs its", 1);
            let hint = nearest_word(&said).map(|word| format!(" Did you mean `{word}`?"));
            format!("{said}.{}", hint.unwrap_or_default())
        }
    }
}

/// Of the words that a fault lists after the wrong one, that which is most like it.
fn nearest_word(said: &str) -> Option<&str> {
    let mut quoted = said.split_once("there is no ")?.1.split('`').skip(1).step_by(2);
    let wrong = quoted.next()?.to_lowercase();
    quoted.min_by_key(|word| strsim::levenshtein(&word.to_lowercase(), &wrong))
}
