//! Models drawn up in staggered ranks, so that those behind can shoot between those in front.

use crate::{Hour, Inches, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranks {
    pub models: usize,
    /// From one model's centre to its neighbour's.
    pub pitch: Inches,
}

impl Ranks {
    fn deep(self) -> usize {
        match self.models {
            ..=3 => 1,
            4..=14 => 2,
            models => (models / 3).isqrt() + 1,
        }
    }

    /// How many models stand in a full rank.
    pub fn wide(self) -> usize {
        self.models.div_ceil(self.deep()).max(1)
    }

    /// Each model's spot, from the front rank to the back and from left to right.
    pub fn spots(self, middle: Point, facing: Hour) -> impl Iterator<Item = Point> {
        let (wide, pitch) = (self.wide(), self.pitch.hundredths());
        let deep = self.models.div_ceil(wide) as i64;
        // The sine of 60 degrees, rounded up, keeps neighbouring ranks a pitch apart.
        let rank_gap = pitch * 87 / 100 + 1;
        let (ahead, right) = (facing.heading(), facing.turned(3).heading());
        (0..self.models).map(move |nth| {
            let (rank, file) = (nth / wide, nth % wide);
            let missing = wide - (self.models - rank * wide).min(wide);
            let stagger = if deep == 1 { 0 } else { rank as i64 % 2 * 2 - 1 };
            let across =
                (((file + missing / 2) * 4) as i64 - 2 * (wide as i64 - 1) + stagger) * pitch / 4;
            let forward = (deep - 1 - 2 * rank as i64) * rank_gap / 2;
            let along = |ahead: i64, right: i64| (ahead * forward + right * across) / Hour::UNIT;
            middle.offset(along(ahead.0, right.0), along(ahead.1, right.1))
        })
    }
}
