//! A club's changes, laid over the rules one key at a time so that each fault is found and placed.

use std::fmt;

use army::Category;
use serde::Deserialize;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use super::{HouseRules, as_typed};

/// Several times as many as there are rules.
const MOST_CHANGES: usize = 1_000;
/// After this many, the rest of a file is not looked at.
const MOST_PROBLEMS: usize = 20;
/// The slots of one chart.
const MOST_SLOTS: usize = 40;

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

impl HouseRules {
    /// The longest rules file that is read, in bytes.
    pub const LONGEST_FILE: usize = 32_000;

    /// These rules, with the changes in a TOML file.
    pub fn with_file(self, text: &str) -> Result<Self, Problems> {
        Self::within_length(text)?;
        let text = &if DeTable::parse(text).is_ok() { text.into() } else { as_typed::file(text) };
        let line_at = |offset| text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        let malformed = |error: toml::de::Error| {
            let line = error.span().map(|span| line_at(span.start));
            Problems::one(line, format!("This is not valid TOML: {}.", error.message()))
        };
        let places = DeTable::parse(text).map_err(malformed)?;
        let mut changes: Vec<_> = leaves(&toml::from_str(text).map_err(malformed)?)
            .into_iter()
            .map(|(key, value)| (offset_of(places.get_ref(), &key).map(line_at), key, value))
            .collect();
        changes.sort_by_key(|(line, ..)| *line);
        self.with_all(changes)
    }

    /// These rules, with changes written as `KEY=VALUE`. Text needs no quotes.
    pub fn with_settings(self, settings: &[impl AsRef<str>]) -> Result<Self, Problems> {
        self.with_all(settings.iter().map(|setting| {
            let (key, text) = setting.as_ref().split_once('=').unwrap_or((setting.as_ref(), ""));
            let value = text.trim().parse::<toml::Value>().map_or(json!(text.trim()), |v| json!(v));
            (None, key.trim().to_owned(), value)
        }))
    }

    /// These rules, with the changes in a JSON object, nested or with dotted keys.
    pub fn with_values(self, values: &Value) -> Result<Self, Problems> {
        Self::within_length(&values.to_string())?;
        let same = self.settings();
        let changes = leaves(values).into_iter().filter(|setting| !same.contains(setting));
        self.with_all(changes.map(|(key, value)| (None, key, value)))
    }

    /// Every key with its value.
    pub fn settings(&self) -> Vec<(String, Value)> {
        let mut settings = leaves(&json!(self));
        settings.sort_by(|(a, _), (b, _)| a.cmp(b));
        settings
    }

    /// The settings that are not as written.
    pub fn changes(&self) -> Vec<(String, Value)> {
        let as_written = Self::default().settings();
        let changed =
            |setting: &(String, Value)| setting.0 != "name" && !as_written.contains(setting);
        self.settings().into_iter().filter(changed).collect()
    }

    fn within_length(text: &str) -> Result<(), Problems> {
        let message = || format!("House rules are at most {} bytes.", Self::LONGEST_FILE);
        if text.len() > Self::LONGEST_FILE { Err(Problems::one(None, message())) } else { Ok(()) }
    }

    fn with_all(
        mut self,
        changes: impl IntoIterator<Item = (Option<usize>, String, Value)>,
    ) -> Result<Self, Problems> {
        let changes: Vec<_> = changes.into_iter().collect();
        if changes.len() > MOST_CHANGES {
            return Err(Problems::one(None, format!("Make at most {MOST_CHANGES} changes.")));
        }
        let mut problems = Vec::new();
        for (line, key, value) in changes {
            match self.with(&as_typed::key(&key), value) {
                Ok(changed) => self = changed,
                Err(message) => problems.push(Problem { line, message }),
            }
            if problems.len() == MOST_PROBLEMS {
                break;
            }
        }
        // A game stores them whole, and must be able to read them back.
        Self::within_length(&json!(self).to_string())?;
        if problems.is_empty() { Ok(self) } else { Err(Problems(problems)) }
    }

    fn with(&self, key: &str, value: Value) -> Result<Self, String> {
        let attempt = |value: Value| {
            let mut rules = json!(self);
            *self.place_of(key, &mut rules)? = value.clone();
            let misfit = |error| format!("{key} can't be {value}: {}.", in_plain_words(&error));
            Self::deserialize(rules).map_err(misfit)
        };
        let tidied = as_typed::value(&value);
        attempt(value).or_else(|fault| attempt(tidied).map_err(|_| fault))
    }

    /// Where a key's value goes in the JSON of these rules.
    fn place_of<'a>(&self, key: &str, rules: &'a mut Value) -> Result<&'a mut Value, String> {
        let (path, last) = key.rsplit_once('.').unwrap_or(("", key));
        let parent = path.split_terminator('.').try_fold(rules, |table, name| table.get_mut(name));
        let place = match parent {
            Some(Value::Object(table)) => {
                // A chart takes any slot that a club cares to add.
                if path.ends_with("chart") {
                    let slot = Category::named(last);
                    if table.len() >= MOST_SLOTS && !table.contains_key(slot.key()) {
                        return Err(format!("A chart has at most {MOST_SLOTS} slots."));
                    }
                    return Ok(table.entry(slot.key()).or_insert(Value::Null));
                }
                table.get_mut(last).filter(|old| !old.is_object())
            }
            // One entry of a table goes by its place, from 1.
            Some(Value::Array(entries)) => {
                last.parse().ok().and_then(|n: usize| entries.get_mut(n.checked_sub(1)?))
            }
            _ => None,
        };
        place.ok_or_else(|| self.unknown(key))
    }

    fn unknown(&self, key: &str) -> String {
        let tail = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
        let key: String = key.chars().take(80).collect();
        let distance = |known: &String| {
            strsim::levenshtein(known, &key).min(strsim::levenshtein(&tail(known), &key))
        };
        let nearest = self.settings().into_iter().map(|(known, _)| known).min_by_key(distance);
        format!("There is no rule “{key}”. Did you mean {}?", nearest.unwrap_or_default())
    }
}

/// What was wanted, in a player's words and not Rust's.
fn in_plain_words(error: &serde_json::Error) -> String {
    let said = error.to_string();
    match said.rsplit_once(", expected ").map(|(_, wanted)| wanted) {
        Some("i64" | "i8" | "u8" | "u16" | "u32") => "give a whole number within its range".into(),
        Some("a boolean") => "give true or false".into(),
        Some("a sequence") => "give a list, in square brackets".into(),
        _ => said.replacen("unknown variant", "there is no", 1),
    }
}

/// Each value that is not a table, under its dotted key.
fn leaves(value: &Value) -> Vec<(String, Value)> {
    let fields = value.as_object().into_iter().flatten();
    fields
        .flat_map(|(key, value)| match value {
            Value::Object(_) => {
                leaves(value).into_iter().map(|(rest, v)| (format!("{key}.{rest}"), v)).collect()
            }
            _ => vec![(key.clone(), value.clone())],
        })
        .collect()
}

/// Where a dotted key stands in its file.
fn offset_of(table: &DeTable<'_>, key: &str) -> Option<usize> {
    table.iter().find_map(|(name, value)| {
        match (key.strip_prefix(&**name.get_ref())?, value.get_ref()) {
            ("", _) => Some(name.span().start),
            (rest, DeValue::Table(inner)) => offset_of(inner, rest.strip_prefix('.')?),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::{engagement::SingleObjective, fog_bank::Facing};

    #[test]
    fn the_club_preset_changes_only_its_switches() {
        let club = HouseRules::preset("club").unwrap();
        assert_eq!(club.engagement.single_objective, SingleObjective::PerMarker);
        assert_eq!(club.fog_bank.facing, Facing::D12);
        assert_eq!(club.master_roster, HouseRules::default().master_roster);
    }

    #[test]
    fn a_file_gets_all_its_faults_with_their_lines() {
        let file = "[fog_bank]\nhit_stay = false\n\n[fourth.chart]\nhq = [3, 2]\nlord_of_war = [0, 1]\n\
                    [master_roster]\ntactical_rerolls = 40";
        let Problems(problems) = HouseRules::default().with_file(file).unwrap_err();
        let lines: Vec<_> = problems.iter().map(|problem| problem.line).collect();
        assert_eq!(lines, [Some(2), Some(5), Some(8)]);
        assert!(problems[0].message.ends_with("Did you mean fog_bank.hit_stays?"));
    }

    #[test]
    fn a_file_pasted_from_a_forum_reads_as_it_was_typed() {
        let rules =
            HouseRules::default().with_file("```toml\n[fog_bank]\nfacing\u{a0}= “d12”\n```");
        assert_eq!(rules.unwrap().fog_bank.facing, Facing::D12);
    }

    #[test]
    fn a_setting_takes_a_number_or_bare_text() {
        for (text, value) in
            [("8", SingleObjective::Doubled), ("4-per-marker", SingleObjective::PerMarker)]
        {
            let set = HouseRules::default()
                .with_settings(&[format!("engagement.single_objective={text}")]);
            assert_eq!(set.unwrap().engagement.single_objective, value);
        }
        assert!(HouseRules::default().with_settings(&["engagement.single_objective=5"]).is_err());
        assert!(HouseRules::default().with_settings(&["engagement=5"]).is_err());
    }

    #[test]
    fn stored_rules_read_back_whole() {
        let rules =
            HouseRules::default().with_settings(&["sixth.chart.lord_of_war=[0,1]"]).unwrap();
        assert_eq!(HouseRules::default().with_values(&json!(rules)), Ok(rules));
    }
}
