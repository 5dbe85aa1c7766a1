//! The values of the Fog Bank's switches.

use serde::{Deserialize, Serialize};

/// The dice that give the hour that a drop faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    #[serde(rename = "2d6")]
    TwoD6,
    #[serde(rename = "d12")]
    D12,
}
