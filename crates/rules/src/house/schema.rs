//! What each setting is called, which rule it belongs to, what values it takes and which it has.
//!
//! [`settings!`] declares a table of a rules file, and [`choices!`] a choice of words. Each gives both
//! the type that the rules read and its description, so the two can't disagree.

use std::{fmt, sync::LazyLock};

use effects::Word;
use serde_json::Value;

use super::HouseRules;

/// One key of a rules file, or one of its tables.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Such as `41kr.modifiers.large`.
    pub key: String,
    pub label: String,
    /// Its number in the rulebook, or that of its table. It is empty if it has none.
    pub rule: &'static str,
    /// What the label leaves unsaid, if anything.
    pub help: &'static str,
    pub kind: Kind,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Text,
    /// The least, the most, and the sign that is written after it, or else a space.
    Number(i64, i64, char),
    Word(&'static [Word]),
    /// The kind of each entry, and how many there are if that is fixed.
    List(&'static Kind, Option<usize>),
    /// A table of further settings.
    Section,
    /// A table that takes any slot, with the least and the most of it.
    Chart,
    /// A table that takes any id, with its definition.
    Definitions,
}

/// A type that a setting can have.
pub(crate) trait Described {
    const KIND: Kind;

    /// The settings inside it, with their keys from there.
    fn parts() -> Vec<Setting> {
        Vec::new()
    }

    /// Gives the settings inside it their values as written.
    fn fill(_: &mut Value) {}
}

impl Setting {
    /// Every setting in the order of its declaration, each table before what it holds.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Setting>> = LazyLock::new(HouseRules::parts);
        &ALL
    }

    /// The setting with a key, or else the list, chart or definitions that the key leads into.
    pub fn find(key: &str) -> Option<&'static Self> {
        let leads_into = |it: &&Self| it.kind != Kind::Section && it.holds(key);
        Self::all().iter().find(|it| it.key == key || leads_into(it))
    }

    /// Whether a key is inside this one.
    pub fn holds(&self, key: &str) -> bool {
        key.strip_prefix(&self.key).is_some_and(|rest| rest.starts_with('.'))
    }

    /// This setting, and then its parts. A label that starts in lower case continues this one.
    pub(super) fn with_parts(self, mut parts: Vec<Self>) -> Vec<Self> {
        for part in &mut parts {
            part.key = format!("{}.{}", self.key, part.key);
            if part.label.starts_with(char::is_lowercase) {
                part.label = format!("{}, {}", self.label, part.label);
            }
            if part.rule.is_empty() {
                part.rule = self.rule;
            }
        }
        parts.insert(0, self);
        parts
    }
}

impl Kind {
    /// The values to choose from, if there are only a few.
    pub fn words(self) -> &'static [Word] {
        match self {
            Self::Switch => &[
                Word { key: "true", name: "Yes", text: "" },
                Word { key: "false", name: "No", text: "" },
            ],
            Self::Word(words) => words,
            _ => &[],
        }
    }
}

/// What a rules file may give for it: "a whole number from 1 to 20".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Switch | Self::Word(_) => {
                f.write_str(&Vec::from_iter(self.words().iter().map(|it| it.key)).join(" or "))
            }
            Self::Text => f.write_str("text"),
            Self::Number(least, most, _) => write!(f, "a whole number from {least} to {most}"),
            Self::List(each, None) => write!(f, "a list, in square brackets, each {each}"),
            Self::List(each, Some(length)) => write!(f, "a list of {length}, each {each}"),
            Self::Chart => f.write_str("the least and the most of each slot, such as [1, 2]"),
            Self::Section | Self::Definitions => f.write_str("a table"),
        }
    }
}

impl<T: Described> Described for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND, None);
}

impl<T: Described, const N: usize> Described for [T; N] {
    const KIND: Kind = Kind::List(&T::KIND, Some(N));
}

/// Gives some types their kinds.
macro_rules! kinds {
    ($($type:ty => $kind:expr;)*) => {$(
        impl $crate::house::schema::Described for $type {
            const KIND: $crate::house::Kind = $kind;
        }
    )*};
}

kinds! {
    bool => Kind::Switch;
    u16 => Kind::Number(0, u16::MAX as i64, ' ');
    u32 => Kind::Number(0, u32::MAX as i64, ' ');
    String => Kind::Text;
    army::Category => Kind::Text;
    super::Chart => Kind::Chart;
    effects::RuleId => Kind::Text;
    effects::Definitions => Kind::Definitions;
    effects::MissionDefinitions => Kind::Definitions;
    effects::RuleDefinitions => Kind::Definitions;
    field::Cover => Kind::Word(Self::WORDS);
    field::Going => Kind::Word(Self::WORDS);
    army::second::VehicleDamage => Kind::Word(Self::WORDS);
    effects::Lasts => Kind::Word(Self::WORDS);
    effects::PowerDefinitions => Kind::Definitions;
    super::LimitDefinitions => Kind::Definitions;
}

/// Declares tables of a rules file. A setting is `name: Type = value => rule, label, help;`. The
/// value is that of the rules as written, as a file would give it, and a table may leave it to its
/// parts. The help is optional, and `name as "key"` gives it another key. The fields of a `resolved`
/// block are not in the file, but are worked out from it.
macro_rules! settings {
    ($($(#[$attribute:meta])* pub struct $table:ident {$(
        $visible:vis $field:ident $(as $key:literal)?: $type:ty $(= $value:expr)?
            => $rule:literal, $label:literal $(, $help:literal)?;
    )*} $(resolved { $(pub $resolved:ident: $resolved_type:ty,)* })?)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $table {
            $(#[doc = $label] $(#[serde(rename = $key)])? $visible $field: $type,)*
            $($(#[serde(skip)] pub $resolved: $resolved_type,)*)?
        }

        impl $crate::house::schema::Described for $table {
            const KIND: $crate::house::Kind = $crate::house::Kind::Section;

            fn parts() -> Vec<$crate::house::Setting> {
                let fields = [$($crate::house::Setting {
                    key: [$($key,)? stringify!($field)][0].into(),
                    label: $label.into(),
                    rule: $rule,
                    help: concat!($($help)?),
                    kind: <$type>::KIND,
                }.with_parts(<$type>::parts())),*];
                fields.into_iter().flatten().collect()
            }

            fn fill(table: &mut serde_json::Value) {$(
                let place = &mut table[[$($key,)? stringify!($field)][0]];
                $(*place = serde_json::json!($value);)?
                <$type>::fill(place);
            )*}
        }
    )*};
}

/// As [`effects::choices!`], for choices that settings can take.
macro_rules! choices {
    ($($(#[$attribute:meta])* pub enum $choice:ident $words:tt)*) => {$(
        effects::choices! { $(#[$attribute])* pub enum $choice $words }
        $crate::house::schema::kinds! { $choice => $crate::house::Kind::Word(Self::WORDS); }
    )*};
}

pub(crate) use {choices, kinds, settings};
