//! What is left of a mission, as places and things to do there.

use board::{Point, Zone};
use dice::Seat;

use super::Engaged;
use crate::{
    battle::Place,
    house::engagement::{Markers, Objective},
};

/// Something that a seat is playing for, with what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Hold so many of some markers at the end. The VP are for each.
    Control {
        markers: Vec<Point>,
        needs: u8,
        vp: u8,
    },
    /// End a move touching each of these.
    Demolish {
        markers: Vec<Point>,
        vp: u8,
    },
    /// Spend a Movement phase touching one of these.
    Rescue {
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

impl Engaged<'_> {
    /// A seat's objectives that are neither done for good nor out of reach.
    pub(crate) fn goals(self, seat: Seat) -> Vec<Goal> {
        let Some(mission) = self.mission(seat) else { return Vec::new() };
        let (field, house) = (&self.battle.field, &self.battle.terms.house.engagement);
        let markers = |which| {
            self.markers_for(seat, which).filter_map(|number| field.marker(number)?.at()).collect()
        };
        let goal = |&objective: &Objective| {
            let parts = self.best_possible(seat, objective, None).min(objective.parts());
            let vp = Some(mission.worth(objective, parts, house)).filter(|vp| *vp > 0)? / parts;
            Some(match objective {
                Objective::Control(which, _) => {
                    Goal::Control { markers: markers(which), needs: parts, vp }
                }
                Objective::DestroyMarkers => {
                    Goal::Demolish { markers: markers(Markers::Enemy), vp }
                }
                Objective::Rescue if self.state.rescued.contains(&seat) => return None,
                Objective::Rescue => Goal::Rescue { markers: markers(Markers::Enemy), vp },
                Objective::Raid => Goal::Raid { zone: field.zone(seat.opponent())?, vp },
                Objective::Outnumber => Goal::Defend { zone: field.zone(seat)?, vp },
                Objective::SlayWarlord => {
                    Goal::Slay { warlord: self.sixth.warlord(seat.opponent())?, vp }
                }
                Objective::Cripple => Goal::Cripple { vp },
            })
        };
        mission.objectives().iter().filter_map(goal).collect()
    }
}
