//! What is left of a mission, as places and things to do there.

use dice::Seat;
use effects::{Aim, Feat, Markers, Objective};

use super::{Achievement, Engaged};
use crate::battle::Goal;

impl Engaged<'_> {
    /// A seat's objectives that are neither done for good nor out of reach.
    pub(super) fn goals(self, seat: Seat) -> Vec<Goal> {
        let field = &self.battle.field;
        let markers = |which| {
            self.markers_for(seat, which).filter_map(|number| field.marker(number)?.at()).collect()
        };
        let goal = |objective: Objective| {
            let parts = self.best_possible(seat, objective, None).min(objective.aim.parts());
            let vp = Some(objective.worth(parts)).filter(|vp| *vp > 0)?.div_ceil(parts);
            match objective.aim {
                Aim::Control(which, _) => {
                    Some(Goal::Control { markers: markers(which), needs: parts, vp })
                }
                Aim::Demolish(count) => (self.demolished(seat) < count).then(|| Goal::Demolish {
                    markers: markers(Markers::Enemy),
                    needs: count - self.demolished(seat),
                    vp,
                }),
                Aim::Achieve(Feat::Rescue) => (self.may_record(seat, Achievement::Rescue))
                    .then(|| Goal::Rescue { markers: markers(Markers::Enemy), vp }),
                Aim::Achieve(Feat::Raid) => {
                    Some(Goal::Raid { zone: field.zone(seat.opponent())?, vp })
                }
                Aim::Achieve(Feat::Outnumber) => Some(Goal::Defend { zone: field.zone(seat)?, vp }),
                Aim::Achieve(Feat::SlayWarlord) => {
                    Some(Goal::Slay { warlord: self.sixth.warlord(seat.opponent())?, vp })
                }
                Aim::Achieve(Feat::Cripple) => Some(Goal::Cripple { vp }),
            }
        };
        self.objectives(seat).filter_map(goal).collect()
    }
}
