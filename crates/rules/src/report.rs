//! What is wrong with a list.

use schemars::JsonSchema;
use serde::Serialize;

/// All that is wrong with a roster, and what is merely unwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Report {
    pub problems: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Finding {
    pub rule: &'static str,
    pub message: String,
}
