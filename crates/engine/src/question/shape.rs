//! The closed set of shapes that an answer can have. Pages and programs need know no others.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::RollShape;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Shape {
    /// Answer `true`.
    Confirm { label: String },
    /// Answer `true` or `false`.
    Toggle,
    /// Answer an option's id.
    One { options: Vec<Choice> },
    /// Answer a list of options' ids.
    Many { options: Vec<Choice>, submit: String, meters: Vec<Meter>, presets: Vec<Preset> },
    /// Answer a whole number.
    Number { min: i32, max: i32 },
    /// Answer a string.
    Text { max_length: usize },
    /// Answer an object with a value for each field. One left out takes its suggested value.
    Form { fields: Vec<Field>, submit: String },
    /// Answer `"roll"` to let the app roll, `{"faces": [...]}`, or `{"outcome": ...}`.
    Roll(RollShape),
    /// Answer `{"x": ..., "y": ...}`, in inches from the 9 and 12 o'clock edges.
    Spot {
        area: board::Area,
        /// For a move, the outline of what terrain leaves of that. It goes no farther than this.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        reach: Vec<board::Point>,
    },
    /// Answer a document of this kind, such as a `roster`, or `null` if it is optional.
    Document { kind: &'static str, optional: bool },
}

/// Something that can be picked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub id: String,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// A heading that it shares with its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The id of the card in the view that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The id of the squad on the map that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<u16>,
    /// What picking it adds to each meter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adds: Vec<f64>,
}

impl Choice {
    pub fn new(id: impl ToString, label: impl ToString) -> Self {
        Self { id: id.to_string(), label: label.to_string(), ..Self::default() }
    }

    pub fn detail(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }

    pub fn group(self, group: impl ToString) -> Self {
        Self { group: Some(group.to_string()), ..self }
    }

    pub fn card(self, card: impl ToString) -> Self {
        Self { card: Some(card.to_string()), ..self }
    }

    pub fn unit(self, unit: u16) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub fn adds(self, adds: Vec<f64>) -> Self {
        Self { adds, ..self }
    }
}

/// A running total that a page can show while options are being picked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Meter {
    pub label: String,
    /// The total with nothing picked.
    pub start: f64,
    pub min: f64,
    pub max: f64,
}

/// A ready-made pick that is legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Preset {
    pub label: String,
    pub options: Vec<String>,
}

/// One part of a form.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Field {
    pub key: String,
    pub label: String,
    /// A heading that it shares with its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(flatten)]
    pub shape: Shape,
}

/// What a field does on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The card's numbers depend on it.
    Setting,
    /// The same, and it is seldom changed.
    RareSetting,
    /// It takes a result that seldom comes up.
    RareResult,
    /// Each of its answers can be a button that sends the form.
    Buttons,
}

impl Shape {
    /// What is being asked, without the wording: an answer stands for as long as this does.
    pub(crate) fn without_wording(&self) -> Value {
        let ids = |options: &[Choice]| options.iter().map(|o| json!(o.id)).collect::<Value>();
        match self {
            Self::Confirm { .. } => json!("confirm"),
            Self::Toggle => json!("toggle"),
            Self::One { options } => json!(["one", ids(options)]),
            Self::Many { options, .. } => json!(["many", ids(options)]),
            Self::Number { min, max } => json!(["number", min, max]),
            Self::Text { .. } => json!("text"),
            Self::Form { fields, .. } => fields
                .iter()
                .map(|field| json!([field.key, field.shape.without_wording()]))
                .collect(),
            Self::Roll(roll) => roll.without_wording(),
            Self::Spot { .. } => json!("spot"),
            Self::Document { kind, .. } => json!(["document", kind]),
        }
    }
}
