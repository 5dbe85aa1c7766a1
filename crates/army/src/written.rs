//! Leniency towards files that are written by hand.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serializer, de};

/// A value that may be written with or without quotes.
pub(crate) enum Scalar {
    Text(String),
    Number(f64),
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl de::Visitor<'_> for Visitor {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text or a number")
            }

            fn visit_str<E>(self, text: &str) -> Result<Scalar, E> {
                Ok(Scalar::Text(text.to_owned()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Scalar, E> {
                Ok(Scalar::Text(number.to_string()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Scalar, E> {
                Ok(Scalar::Text(number.to_string()))
            }

            fn visit_f64<E>(self, number: f64) -> Result<Scalar, E> {
                Ok(Scalar::Number(number))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// Text, for which a bare number will do. A `String` field takes `#[serde(with = "Text")]`, which
/// also gives it this schema.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(from = "Scalar")]
#[schemars(inline, with = "String", description = "", extend("type" = ["string", "number"]))]
pub(crate) struct Text(pub(crate) String);

impl Text {
    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
        Ok(Self::from(Scalar::deserialize(from)?).0)
    }

    pub(crate) fn serialize<S: Serializer>(text: &str, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(text)
    }
}

impl From<Scalar> for Text {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Text(text) => Self(text),
            Scalar::Number(number) => Self(number.to_string()),
        }
    }
}

pub(crate) fn optional_text<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    Ok(Option::<Text>::deserialize(deserializer)?.map(|text| text.0))
}

pub(crate) fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Text>::deserialize(deserializer)?.into_iter().map(|text| text.0).collect())
}

/// The count of anything whose count is left out.
pub(crate) fn one<N: From<u8>>() -> N {
    1.into()
}

/// Whether a value is its type's default, which files leave out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A JSON Schema pattern that matches any of `words` in any letter case.
pub(crate) fn any_case_pattern<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let letter = |c: char| match c.is_ascii_alphabetic() {
        true => format!("[{}{}]", c.to_ascii_uppercase(), c.to_ascii_lowercase()),
        false => format!("[{c}]"),
    };
    let word = |word: &str| word.chars().map(letter).join("");
    format!(r"^\s*({})\s*$", words.into_iter().map(word).join("|"))
}
