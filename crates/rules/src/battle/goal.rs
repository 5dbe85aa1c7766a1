//! What a seat is playing for, as places and things to do there.

use board::{Point, Zone};

use super::{Battle, Place};

/// Something that a seat is playing for, with what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Hold so many of some markers at the end. The VP are for each.
    Control {
        markers: Vec<Point>,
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
    /// KR-60.
    Casualties,
}

impl Goal {
    /// A goal for each marker in play: to hold it, for so many VP.
    pub fn hold_each_marker(battle: &Battle, vp: u8) -> Vec<Self> {
        let hold = |(_, at)| Self::Control { markers: vec![at], needs: 1, vp };
        battle.markers_in_play().map(hold).collect()
    }
}
