//! Help with a decision, worked out only when it is asked for.

use schemars::JsonSchema;
use serde::Serialize;

/// What is likely to come of each answer to a question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Advice {
    pub outlooks: Vec<Outlook>,
    /// What the figures assume, or why there are none.
    pub notes: Vec<String>,
}

/// What an answer would do on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Preview {
    /// Where each model would end.
    pub models: Vec<board::Point>,
    pub text: String,
}

/// One course of action, and its chances.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Outlook {
    pub title: String,
    pub chances: Vec<Chance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Chance {
    pub label: String,
    /// From 0 to 1.
    pub chance: f64,
}

impl Advice {
    /// No figures, and the reason.
    pub fn none(why: impl ToString) -> Self {
        Self { outlooks: Vec::new(), notes: vec![why.to_string()] }
    }
}

impl Outlook {
    pub fn new<'a>(
        title: impl ToString,
        chances: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Self {
        let chances = chances.into_iter();
        Self {
            title: title.to_string(),
            chances: chances
                .map(|(label, chance)| Chance { label: label.into(), chance })
                .collect(),
        }
    }
}
