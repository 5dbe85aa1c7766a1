//! Moving a disc along the scatter die's arrow.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Fault, Limit};
use crate::{Edge, Hour, Inches, Point};

/// Where a scatter ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Landing {
    pub at: Point,
    /// How far it really went.
    pub moved: Inches,
    /// Why it went no farther, if it stopped short.
    pub stop: Option<Stop>,
}

/// What cut a scatter short. It is shown so as to follow "It stops": `at the 6 o'clock edge`.
#[derive(Clone, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Stop {
    /// It would have left the table (FB-5, RE-6).
    #[display("at {edge}")]
    Edge { edge: Edge },
    /// It would have landed in impassable terrain (FB-6).
    #[display("next to impassable terrain ({name})")]
    Impassable { name: String },
    /// It would have landed on another disc (FB-6).
    #[display("next to {name}")]
    Disc { name: String },
    /// It would have landed within `gap` of another disc (FB-6).
    #[display("just over {gap} from {name}")]
    Gap { name: String, gap: Inches },
}

impl Area {
    /// Scatters the disc from `from`, as far towards `hour` as it fits, up to `distance`.
    ///
    /// Only solid things stop it: the table's edge, and the limits set by
    /// [`Self::clear_of_impassable`] and [`Self::clear_of`]. It may end in breach of the others
    /// (RE-6), and it passes over whatever it does not land on.
    ///
    /// A disc that does not fit at `from` starts from the nearest spot where it does. If it fits
    /// nowhere it stays where it is.
    pub fn scatter(&self, from: Point, hour: Hour, distance: Inches) -> Landing {
        let solid = self.keeping(|limit| {
            matches!(limit, Limit::ClearOfImpassable { .. } | Limit::ClearOf { .. })
        });
        let rules: Vec<_> = solid.rules().collect();
        let broken_at = |point| rules.iter().find(|(bound, _)| !bound.allows(point));
        let Some(from) = solid.legal_spot_near(from) else {
            let stop = broken_at(from).and_then(|(_, fault)| Stop::for_fault(fault));
            return Landing { at: from, moved: Inches::ZERO, stop };
        };

        let mut moved = distance.max(Inches::ZERO);
        while let Some((bound, _)) = broken_at(from.towards(hour, moved)) {
            // No shorter step back could clear it, give or take the rounding of each coordinate.
            let step = bound.shortfall(from.towards(hour, moved)).hundredths() - 3;
            moved = (moved - Inches::from_hundredths(step.max(1))).max(Inches::ZERO);
        }
        let just_beyond = broken_at(from.towards(hour, moved + Inches::from_hundredths(1)));
        let stop =
            just_beyond.filter(|_| moved < distance).and_then(|(_, fault)| Stop::for_fault(fault));
        Landing { at: from.towards(hour, moved), moved, stop }
    }
}

impl Stop {
    fn for_fault(fault: &Fault) -> Option<Self> {
        match fault.clone() {
            Fault::OffTable { edge } => Some(Self::Edge { edge }),
            Fault::InImpassable { name } => Some(Self::Impassable { name }),
            Fault::Overlaps { name } => Some(Self::Disc { name }),
            Fault::WithinGap { name, gap } => Some(Self::Gap { name, gap }),
            _ => None,
        }
    }
}
