//! What a blast or a flame covers.

use crate::{Disc, Inches, Rect, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Blast(Disc),
    /// A teardrop, from its point to its far end.
    Flame(Segment),
}

/// How much of a base is under a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Under {
    Partly,
    Wholly,
}

/// Half of a flame's width, at its widest.
const FLAME_RADIUS: Inches = Inches::from_hundredths(125);

impl Template {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Blast(blast) => blast.bounds(),
            Self::Flame(axis) => axis.bounds().grown(FLAME_RADIUS),
        }
    }

    pub fn covers(self, base: Disc) -> Option<Under> {
        let blast = match self {
            Self::Blast(blast) => blast,
            Self::Flame(axis) => {
                // A teardrop is a row of discs that swell from its point. Take the nearest.
                let bulb = (axis.length() - FLAME_RADIUS).max(Inches::from_hundredths(1));
                let along = axis.locate(base.centre).0.clamp(Inches::ZERO, bulb);
                let radius = FLAME_RADIUS.hundredths() * along.hundredths() / bulb.hundredths();
                Disc::new(axis.from.step_towards(axis.to, along), Inches::from_hundredths(radius))
            }
        };
        let spare = blast.radius - base.radius;
        let whole = spare >= Inches::ZERO && blast.centre.is_within(spare, base.centre);
        blast.overlaps(base).then_some(if whole { Under::Wholly } else { Under::Partly })
    }
}
