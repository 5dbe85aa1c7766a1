//! Who scores and who denies (4E-6, 6E-8).

use army::Category;

use crate::{
    attack::Ability,
    battle::{Fate, Piece},
    combat::{Umpire, UnitId, unit::Unit},
};

impl<'a> Umpire<'a> {
    /// Whether a unit that stands on the table could hold a marker.
    pub(super) fn scores(self, id: UnitId) -> bool {
        let (unit, listed) = (self.state.unit(id), &self.record(id).listed);
        let (traits, is_vehicle) = (&listed.traits, listed.has(Ability::Vehicle));
        if self.charts.is_fourth() {
            let is_hero = listed.models() == 1 && listed.has(Ability::Independent);
            return !traits.is_dedicated && !is_hero && self.fate_of(id) == Fate::Intact;
        }
        let is_favoured =
            self.staging().favoured == Some(traits.slot.clone()) && !traits.is_dedicated;
        let is_warlord = || self.warlord(unit.owner()).is_some_and(|it| it.0 == id);
        (traits.slot == Category::Troops && !is_vehicle && !traits.is_swarm)
            || (is_favoured && !unit.condition.crippled.immobilised)
            || (is_warlord()
                && self.sixth.of_warlord(self.battle, unit.owner()).has(Ability::Scores))
    }

    pub(crate) fn pieces(self) -> Vec<Piece<'a>> {
        let piece = |unit: &Unit| {
            let (id, host, listed) = (unit.id, unit.host(), &self.record(unit.id).listed);
            let (is_vehicle, is_aboard) =
                (listed.has(Ability::Vehicle), self.state.units.transport_of(id));
            // In 6th edition passengers do nothing at a marker. In 4th they count as if they were outside.
            let counts = self.charts.is_fourth() || is_aboard.is_none();
            let (left, full) = self.strength_of(id);
            let (doings, is_engaged) = (self.doings(host), self.state.combat_of(host).is_some());
            Piece {
                id,
                owner: unit.owner(),
                origin: (
                    unit.origin.map_or(crate::battle::Place(unit.owner(), 0), |it| it.place),
                    listed.traits.position,
                ),
                stand: self.field().ground.stand(is_aboard.unwrap_or(id)),
                is_aboard: is_aboard.is_some(),
                points: listed.traits.points,
                scores: counts && self.scores(id),
                denies: self.charts.is_fourth()
                    || (counts && !is_vehicle && !listed.traits.is_swarm),
                is_vehicle,
                is_mobile: !unit.condition.crippled.immobilised && !listed.traits.is_pod,
                is_dead: unit.is_dead(),
                is_fleeing: self.is_falling_back(host),
                is_engaged,
                has_moved: self.has_moved(host),
                is_at_work: !is_engaged && !doings.charged && !doings.ran,
                against_half: (left * 2).cmp(&full),
            }
        };
        self.state.units.iter().map(piece).collect()
    }
}
