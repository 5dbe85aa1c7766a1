//! What is left of a mission, as places and things to do there.

use dice::Seat;

use super::Engaged;
use crate::{
    battle::Goal,
    house::engagement::{Markers, Objective},
};

impl Engaged<'_> {
    /// A seat's objectives that are neither done for good nor out of reach.
    pub(super) fn goals(self, seat: Seat) -> Vec<Goal> {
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
