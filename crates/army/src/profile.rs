//! A model's stat line.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A characteristic, in the order that stat lines print them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Stat {
    M,
    WS,
    BS,
    S,
    T,
    W,
    Front,
    Side,
    Rear,
    I,
    A,
    HP,
    Ld,
    Sv,
    Inv,
}

impl Stat {
    /// The heading of its column.
    pub fn label(self) -> &'static str {
        match self {
            Self::M => "M",
            Self::WS => "WS",
            Self::BS => "BS",
            Self::S => "S",
            Self::T => "T",
            Self::W => "W",
            Self::Front => "Front",
            Self::Side => "Side",
            Self::Rear => "Rear",
            Self::I => "I",
            Self::A => "A",
            Self::HP => "HP",
            Self::Ld => "Ld",
            Self::Sv => "Sv",
            Self::Inv => "Inv",
        }
    }
}

/// A stat line, each value as its list spelt it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Profile(BTreeMap<Stat, String>);

impl Profile {
    /// The value as written, if the line has that column.
    pub fn text(&self, stat: Stat) -> Option<&str> {
        self.0.get(&stat).map(String::as_str)
    }

    /// Its columns, in printing order.
    pub fn columns(&self) -> impl Iterator<Item = (Stat, &str)> + Clone {
        self.0.iter().map(|(stat, text)| (*stat, text.as_str()))
    }
}

impl<T: Into<String>> FromIterator<(Stat, T)> for Profile {
    fn from_iter<I: IntoIterator<Item = (Stat, T)>>(columns: I) -> Self {
        Self(columns.into_iter().map(|(stat, text)| (stat, text.into())).collect())
    }
}
