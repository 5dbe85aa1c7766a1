//! Why a spot is illegal.

use std::fmt;

use crate::{Edge, Inches, Zone};

/// A broken limit, shown as `2.5" too close to marker 1: it must be at least 18" away`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub fault: Fault,
    /// How far over the line the spot is, rounded up: zero if it is on a line that it must be past.
    pub by: Inches,
}

/// What is wrong with a spot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    OffTable { edge: Edge },
    NearEdge { edge: Edge, distance: Inches },
    NearCentre { distance: Inches },
    TooClose { name: String, distance: Inches },
    TooFar { name: String, distance: Inches },
    OutsideZone { zone: Zone },
    InsideZone { zone: Zone },
    InImpassable { name: String },
    Overlaps { name: String },
    WithinGap { name: String, gap: Inches },
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = self.by;
        let inside =
            if by == Inches::ZERO { "on the border of".into() } else { format!("{by} inside") };
        let mut not_more_than = |distance: &Inches, from: &dyn fmt::Display| match by {
            Inches::ZERO => write!(f, "exactly {distance} from {from}: it must be farther away"),
            _ => write!(f, "{by} too close to {from}: it must be more than {distance} away"),
        };
        match &self.fault {
            Fault::NearEdge { edge, distance } => not_more_than(distance, edge),
            Fault::NearCentre { distance } => not_more_than(distance, &"the centre"),
            Fault::WithinGap { name, gap } => not_more_than(gap, name),
            Fault::OffTable { edge } => {
                write!(f, "{by} over {edge}: it must be wholly on the table")
            }
            Fault::TooClose { name, distance } => {
                write!(f, "{by} too close to {name}: it must be at least {distance} away")
            }
            Fault::TooFar { name, distance } => {
                write!(f, "{by} too far from {name}: it must be within {distance}")
            }
            Fault::OutsideZone { zone } => {
                write!(f, "{by} outside {}: it must be in that zone", zone.name())
            }
            Fault::InsideZone { zone } => {
                write!(f, "{inside} {}: it must be in No Man's Land", zone.name())
            }
            Fault::InImpassable { name } => {
                write!(f, "{inside} impassable terrain ({name}): it must be clear of it")
            }
            Fault::Overlaps { name } => {
                write!(f, "{by} on top of {name}: they may touch but not overlap")
            }
        }
    }
}

/// Drops "over the edge" wherever "too close to that edge" already asks for a longer move.
pub(super) fn drop_implied(breaches: &mut Vec<Breach>) {
    let near_edge = |breach: &Breach| match breach.fault {
        Fault::NearEdge { edge, .. } => Some((Fault::OffTable { edge }, breach.by)),
        _ => None,
    };
    let implied: Vec<_> = breaches.iter().filter_map(near_edge).collect();
    breaches.retain(|it| !implied.iter().any(|(fault, by)| it.fault == *fault && it.by <= *by));
}
