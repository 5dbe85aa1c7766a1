//! What a seat is playing for, as places and things to do there.

use board::{Inches, Point, Zone};

use super::{Battle, Place, survey::CONTROL};

/// Something that a seat is playing for, with what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Hold so many of some markers at the end. The VP are for each.
    Control {
        markers: Vec<Point>,
        /// How near a unit must be.
        reach: Inches,
        needs: u8,
        vp: u8,
    },
    /// End with so many scoring units wholly in this zone. The VP are for each.
    Occupy {
        zone: Zone,
        needs: u8,
        vp: u8,
    },
    /// End a move touching so many of these.
    Demolish {
        markers: Vec<Point>,
        needs: u8,
        vp: u8,
    },
    /// Spend a Movement phase touching one of these.
    Rescue {
        markers: Vec<Point>,
        vp: u8,
    },
    /// Touch one of these with a scoring unit, and keep it.
    Fetch {
        markers: Vec<Point>,
        vp: u8,
    },
    /// End with two units in this zone.
    Raid {
        zone: Zone,
        vp: u8,
    },
    /// End with more units in this zone than the enemy has.
    Defend {
        zone: Zone,
        vp: u8,
    },
    Slay {
        warlord: Place,
        vp: u8,
    },
    /// Bring every unit under half strength.
    Cripple {
        vp: u8,
    },
    Casualties(Bounty),
}

/// What an enemy unit's losses pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounty {
    /// KR-60, 4E-6: a VP for each so many points of its cost, and half of that at half strength.
    ByCost(u16),
    /// 6E-11: the same for any unit that is destroyed.
    EachUnit,
    /// 4E-6: the same for any scoring unit that is brought under half strength.
    EachScorer,
}

impl Goal {
    /// To hold so many of some markers, from the usual distance.
    pub fn control(markers: Vec<Point>, needs: u8, vp: u8) -> Self {
        Self::Control { markers, reach: CONTROL, needs, vp }
    }

    /// A goal for each marker in play: to hold it, for so many VP.
    pub fn hold_each_marker(battle: &Battle, vp: u8) -> Vec<Self> {
        let hold = |(_, at)| Self::control(vec![at], 1, vp);
        battle.markers_in_play().map(hold).collect()
    }
}
