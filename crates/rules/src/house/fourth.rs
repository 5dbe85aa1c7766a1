//! 4th edition's missions and levels (4E-3).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "StandardMission")]
pub enum Mission {
    Cleanse,
    SecureAndControl,
    SeekAndDestroy,
    Recon,
    TakeAndHold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Alpha,
    Gamma,
    Omega,
}

impl Mission {
    pub const ALL: [Self; 5] = [
        Self::Cleanse,
        Self::SecureAndControl,
        Self::SeekAndDestroy,
        Self::Recon,
        Self::TakeAndHold,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cleanse => "Cleanse",
            Self::SecureAndControl => "Secure and Control",
            Self::SeekAndDestroy => "Seek and Destroy",
            Self::Recon => "Recon",
            Self::TakeAndHold => "Take and Hold",
        }
    }
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Alpha, Self::Gamma, Self::Omega];

    pub fn name(self) -> &'static str {
        match self {
            Self::Alpha => "Alpha",
            Self::Gamma => "Gamma",
            Self::Omega => "Omega",
        }
    }
}
