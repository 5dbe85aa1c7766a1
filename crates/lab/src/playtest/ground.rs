//! Where on the table each army fought and died.

use game::Summary;
use serde::{Deserialize, Serialize};

/// The table is cut into squares, and turned so that the first army starts in its lower or left half.
/// Each list is by army, and then by square, row after row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ground {
    /// The enemy models that it removed from there.
    pub fought: [Vec<u64>; 2],
    /// Its own models that the enemy removed there.
    pub died: [Vec<u64>; 2],
}

impl Ground {
    pub const COLUMNS: usize = 12;
    pub const ROWS: usize = 8;

    pub(super) fn add(&mut self, game: &Summary) {
        let square = |[x, y]: [f32; 2]| {
            let along = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
            along(y, Self::ROWS) * Self::COLUMNS + along(x, Self::COLUMNS)
        };
        for (army, conduct) in game.armies.iter().enumerate() {
            for list in [&mut self.fought[army], &mut self.died[1 - army]] {
                list.resize(Self::COLUMNS * Self::ROWS, 0);
            }
            for kill in &conduct.kills {
                self.fought[army][square(kill.from)] += u64::from(kill.models);
                self.died[1 - army][square(kill.at)] += u64::from(kill.models);
            }
        }
    }
}
