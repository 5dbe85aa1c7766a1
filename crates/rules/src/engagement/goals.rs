//! What is left of a mission, as places and things to do there.

use dice::{Distribution, Seat};
use effects::{Aim, Feat, Markers, Objective};

use super::{Achievement, Engaged};
use crate::{Terms, battle::Goal};

/// The VP that one of a player's markers may bring him, and his opponent, before missions are rolled.
pub(super) fn marker_stakes(terms: &Terms) -> [f32; 2] {
    let house = &terms.house;
    let missions = Distribution::of(|dice| {
        terms.prescribed.orders.map_or_else(|| house.engagement.roll_mission(dice, Seat::FIRST), Ok)
    });
    let stakes = |objective: &Objective| {
        let shares = match objective.aim {
            Aim::Control(Markers::Own, _) => [1.0, 0.0],
            Aim::Control(Markers::Any | Markers::Targets, _) => [0.5, 0.5],
            Aim::Control(Markers::Enemy, _) | Aim::Demolish(_) | Aim::Achieve(Feat::Rescue) => {
                [0.0, 1.0]
            }
            Aim::Achieve(Feat::SlayWarlord | Feat::Raid | Feat::Outnumber | Feat::Cripple) => {
                [0.0; 2]
            }
        };
        shares.map(|share| share * f64::from(objective.worth(objective.aim.parts())))
    };
    [0, 1].map(|side| {
        let objectives = |id| house.missions.get(id).into_iter().flat_map(|it| &it.objectives);
        missions.mean(|id| objectives(*id).map(|it| stakes(it)[side]).sum()) as f32
    })
}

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
                Aim::Control(which, _) => Some(Goal::control(markers(which), parts, vp)),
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
