//! The editions.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Edition {
    #[serde(rename = "4th")]
    Fourth,
    #[serde(rename = "6th")]
    Sixth,
    #[serde(rename = "41kr")]
    Kr,
}

impl Edition {
    pub const ALL: [Self; 3] = [Self::Fourth, Self::Sixth, Self::Kr];

    pub fn key(self) -> &'static str {
        match self {
            Self::Fourth => "4th",
            Self::Sixth => "6th",
            Self::Kr => "41kr",
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fourth | Self::Sixth => write!(f, "{} edition", self.key()),
            Self::Kr => f.write_str("41kR"),
        }
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|edition| edition.key().eq_ignore_ascii_case(key));
        found.ok_or_else(|| format!("There is no edition “{key}”. Use 4th, 6th or 41kr."))
    }
}
