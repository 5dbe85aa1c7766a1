//! What every definition has: an id, and words to show.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};

const LONGEST_ID: usize = 32;
const LONGEST_NAME: usize = 40;
const LONGEST_RULE: usize = 12;
const LONGEST_TEXT: usize = 200;

/// What rules files, stored games and reports call a named rule, such as `volley-fire`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deref, Display, Serialize, Deserialize)]
#[deref(forward)]
#[serde(try_from = "String")]
pub struct RuleId(ArrayString<LONGEST_ID>);

/// Whether a definition's words are fit to be shown. A fault is given as the end of a sentence.
pub fn check_wording(name: &str, rule: &str, text: &str) -> Result<(), String> {
    let texts =
        [("name", name, LONGEST_NAME), ("rule", rule, LONGEST_RULE), ("text", text, LONGEST_TEXT)];
    for (field, text, most) in texts {
        if text.chars().count() > most || text.contains(char::is_control) {
            return Err(format!("its `{field}` is one line of at most {most} characters"));
        }
    }
    if name.trim().is_empty() { Err("it needs a name".into()) } else { Ok(()) }
}

impl RuleId {
    /// "Gets Hot!" as `gets-hot`. There is none for a name with no letter from a to z.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(['\'', '’'], "");
        let words = name.split(|it: char| !it.is_ascii_alphanumeric());
        let words = words.map(|word| word.trim_start_matches(|it: char| it.is_ascii_digit()));
        let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        id[..id.len().min(LONGEST_ID)].trim_end_matches('-').parse().ok()
    }
}

impl FromStr for RuleId {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let is_word = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_lowercase())
                && word.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        };
        let valid = ArrayString::from(id).ok().filter(|_| id.split('-').all(is_word));
        valid.map(Self).ok_or_else(|| {
            format!(
                "an id is at most {LONGEST_ID} characters: words that begin with a letter from \
                 a to z, joined by hyphens"
            )
        })
    }
}

impl TryFrom<String> for RuleId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        id.parse()
    }
}

impl fmt::Debug for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
