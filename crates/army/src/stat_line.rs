//! A profile as one line of text, such as `WS4 BS4 S4 T4 W1 I4 A=D6 Ld8 Sv3+/4++`.
//!
//! A value follows its label directly, or after `=` if it starts with a letter. One that holds
//! spaces goes in double quotes, inside which a quote is doubled.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Profile, Stat, written};

/// Words that may end a value without quotes, as in `Sv3+ on 2D6`.
const ON_TWO_DICE: &str = " on 2D6";

/// Why some text is not a stat line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseProfileError {
    #[error(
        "\"{0}\" is not a stat; a stat line looks like WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+, or \
         BS4 Front12 Side11 Rear10 HP3"
    )]
    UnknownStat(String),
    #[error("{} has no value; write a dash if it has none", .0.label())]
    NoValue(Stat),
    #[error("{} is given twice", .0.label())]
    Repeated(Stat),
    #[error("the quotes round the value of {} are never closed", .0.label())]
    OpenQuote(Stat),
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |(stat, text): (Stat, &str)| {
            let label = stat.label();
            let bare = text.strip_suffix(ON_TWO_DICE).unwrap_or(text);
            match bare.chars().next().filter(|_| !bare.contains(is_separator)) {
                Some('0'..='9' | '-' | '+' | '*') => format!("{label}{text}"),
                Some('a'..='z' | 'A'..='Z') => format!("{label}={text}"),
                _ => format!("{label}=\"{}\"", text.replace('"', "\"\"")),
            }
        };
        f.pad(&self.columns().map(column).collect::<Vec<_>>().join(" "))
    }
}

/// Reads columns in any order and letter case, also as `WS 4, BS: 4`.
impl FromStr for Profile {
    type Err = ParseProfileError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut profile = Self::default();
        let mut rest = line.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let (stat, after_label) = label(rest)?;
            let (text, after_value) = value(stat, after_label)?;
            add_column(&mut profile, stat, text)?;
            rest = after_value.trim_start_matches(is_separator);
        }
        Ok(profile)
    }
}

fn add_column(profile: &mut Profile, stat: Stat, text: String) -> Result<(), ParseProfileError> {
    if profile.text(stat).is_some() {
        return Err(ParseProfileError::Repeated(stat));
    }
    profile.set(stat, text);
    Ok(())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(is_separator).unwrap_or(text.len()))
}

/// The stat that `text` starts with, and what follows its label.
fn label(text: &str) -> Result<(Stat, &str), ParseProfileError> {
    let end = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
    let before_dice = || text[..end].strip_suffix(['d', 'D']);
    let split = |letters: &str| Some((Stat::named(letters)?, &text[letters.len()..]));
    split(&text[..end])
        .or_else(|| before_dice().and_then(split))
        .ok_or_else(|| ParseProfileError::UnknownStat(split_word(text).0.to_owned()))
}

/// The value that `text` starts with, and what follows it.
fn value(stat: Stat, text: &str) -> Result<(String, &str), ParseProfileError> {
    let assigned = text.trim_start().strip_prefix(['=', ':']);
    let start = assigned.unwrap_or(text).trim_start();
    if let Some(inside) = start.strip_prefix(['"', '“']) {
        let closer = if start.starts_with('"') { '"' } else { '”' };
        return quoted(inside, closer).ok_or(ParseProfileError::OpenQuote(stat));
    }
    let (word, mut rest) = split_word(start);
    let is_next_label =
        text.starts_with(char::is_whitespace) && assigned.is_none() && label(word).is_ok();
    if word.is_empty() || is_next_label {
        return Err(ParseProfileError::NoValue(stat));
    }
    // Only a letter can start a label, so "4 (5)" and "3+ / 4++" are one value each.
    while rest.trim_start().starts_with(|c: char| !c.is_alphabetic() && !is_separator(c)) {
        rest = split_word(rest.trim_start()).1;
    }
    if let Some((words, after)) = rest.split_at_checked(ON_TWO_DICE.len())
        && words.eq_ignore_ascii_case(ON_TWO_DICE)
    {
        rest = split_word(after).1;
    }
    Ok((start[..start.len() - rest.len()].to_owned(), rest))
}

fn quoted(mut rest: &str, closer: char) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (piece, after) = rest.split_once(closer)?;
        text.push_str(piece);
        let Some(more) = after.strip_prefix(closer) else { return Some((text, after)) };
        text.push(closer);
        rest = more;
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Profile;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a stat line such as \"WS4 BS4 S4\", or a table of stats")
            }

            fn visit_str<E: de::Error>(self, line: &str) -> Result<Profile, E> {
                line.parse().map_err(E::custom)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut table: A) -> Result<Profile, A::Error> {
                let mut profile = Profile::default();
                while let Some((name, text)) = table.next_entry::<String, written::Text>()? {
                    Stat::named(name.trim())
                        .ok_or(ParseProfileError::UnknownStat(name))
                        .and_then(|stat| add_column(&mut profile, stat, text.0))
                        .map_err(de::Error::custom)?;
                }
                Ok(profile)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

impl JsonSchema for Profile {
    fn schema_name() -> Cow<'static, str> {
        "Profile".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let labels = written::any_case_pattern(Stat::spellings().map(|(label, _)| label));
        json_schema!({
            "description": "A stat line, as one line of text or as a table of stats.",
            "type": ["string", "object"],
            "propertyNames": { "pattern": labels },
            "additionalProperties": generator.subschema_for::<written::Text>(),
            "examples": ["WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+/4++", "BS3 Front12 Side11 Rear10 HP3"],
        })
    }
}
