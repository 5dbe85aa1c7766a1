//! Transports: boarding, getting out, fire points and wrecks (4E-8, 6E-7).

use board::{Disc, Hour, Shape, Terrain, TerrainKind};
use dice::{Purpose, Roll};
use engine::Table;

use super::{
    Deed, Fact, Hits, Placing, Seats, Step,
    hits::Source,
    measure::{SLOW, inches},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Pace},
    battle,
    combat::{self, Status, TurnPhase, Umpire, UnitId},
    house::Damage,
};

/// How near its hull a unit boards, and in 4th edition gets out.
const ACCESS: u8 = 2;
/// How near a wreck its passengers must stand.
const BAIL: u8 = 3;
/// 4E-10: how far the end of an annihilated vehicle reaches.
const ANNIHILATION: u8 = 6;

impl Umpire<'_> {
    /// Whether a transport has places for some units. It carries only infantry.
    pub(super) fn has_room(
        self,
        transport: UnitId,
        party: impl IntoIterator<Item = UnitId>,
    ) -> bool {
        let mut left = Some(self.traits(transport).seats).filter(|it| *it > 0);
        for unit in party {
            let (listed, traits) = (&self.record(unit).listed, self.traits(unit));
            let is_infantry = traits.stride.inches <= SLOW
                && !traits.stride.flies
                && !listed.has(Ability::Vehicle)
                && !listed.has(Ability::Monstrous);
            left = left.filter(|_| is_infantry).and_then(|it| it.checked_sub(self.places(unit)));
        }
        left.is_some()
    }

    /// Whether every model of a unit can walk to an empty transport, and get in.
    pub(super) fn may_embark(self, id: UnitId, transport: UnitId) -> bool {
        let reach = inches(self.stride(id).inches + ACCESS);
        let is_own = !self.charts.is_fourth()
            || !self.traits(transport).is_dedicated
            || self.place_of(id) == self.place_of(transport);
        self.has_room(transport, self.state.units.company(id).map(|it| it.id))
            && is_own
            && !self.traits(transport).is_pod
            && self.state.units.passengers(transport).all(|it| self.state.models(it.id) == 0)
            && self.staging().bearer != Some(id)
            && self
                .field()
                .figures(self.state.unit(id))
                .all(|it| self.stand(transport).is_near(reach, it.base))
    }

    pub(super) fn embark(self, id: UnitId, transport: UnitId) -> Outcome {
        let lift = |unit| Fact::Stood { unit, spots: Vec::new(), facing: Hour::TWELVE };
        self.board(id, transport)
            .and_all(self.state.units.company(id).map(|it| lift(it.id)))
            .and(Deed::Boarded.by(id))
    }

    /// How far from its transport a passenger may end, if it may get out now.
    pub(super) fn way_out(self, id: UnitId) -> Option<u8> {
        let transport = self.state.units.transport_of(id).filter(|_| !self.doings(id).boarded)?;
        let has_landed = self.doings(transport).arrived == Some(super::Way::DeepStrike);
        match (self.charts.is_fourth(), self.pace(transport)) {
            (true, Pace::Still) => Some(ACCESS + SLOW),
            (true, _) => Some(ACCESS),
            (false, Pace::Fast) if !has_landed => None,
            (false, _) => Some(SLOW),
        }
    }

    /// How many of a passenger's models may fire.
    pub(super) fn fires_from_inside(self, id: UnitId) -> u16 {
        let Some(transport) = self.state.units.transport_of(id) else { return u16::MAX };
        let doings = self.doings(transport);
        if doings.ran || doings.used || self.is(transport, Status::Stunned) {
            0
        } else {
            self.traits(transport).fire_points
        }
    }

    /// The facts of a unit's being destroyed with all aboard.
    pub(super) fn destroy_with_passengers(self, id: UnitId) -> impl Iterator<Item = crate::Fact> {
        self.state
            .units
            .passengers(id)
            .map(|it| it.id)
            .chain([id])
            .flat_map(move |it| self.destroy(it))
    }

    /// The facts of a unit's standing outside its transport, as a party has it.
    fn step_out(self, id: UnitId, party: &field::Party) -> Outcome {
        let transport = self.outside(id);
        let is_open = [Ability::OpenTopped, Ability::LetsPassengersCharge]
            .into_iter()
            .any(|it| self.record(transport).listed.has(it));
        let has_come = self.doings(transport).arrived.map(|way| Deed::Arrived(way).by(id));
        // 4E-8: they charge only if it had not moved.
        let is_late = self.charts.is_fourth() && !is_open && self.pace(transport) != Pace::Still;
        Outcome::nothing()
            .and_all(self.get_out(id))
            .and_all(Fact::stood(party))
            .and(Deed::GotOut.by(id))
            .and_all(has_come.filter(|_| self.is_own_turn(id)))
            .and_all(
                (is_late && self.is_own_turn(id)).then(|| self.impose(id, Status::Disembarked)),
            )
            .then(Step::Upkeep)
    }

    /// Passengers stand round a hull, away from the enemy. With no room they die.
    pub(super) fn bail(self, id: UnitId, hull: Disc) -> Outcome {
        let (unit, field) = (self.state.unit(id), self.field());
        if self.outside(id) == id || self.state.models(id) == 0 {
            return Outcome::nothing();
        }
        let lee = field.lee(unit, hull);
        // Those in a pod have come to fight.
        let side = if self.traits(self.outside(id)).is_pod {
            hull.centre.along(lee, -hull.radius)
        } else {
            lee
        };
        match field.set_down_beside(unit, hull, side, [BAIL, SLOW]) {
            Some(party) => self.step_out(id, &party).and(Fact::Acted(id, TurnPhase::Movement)),
            None => Outcome::of(Deed::Perished.by(id)).and_all(self.destroy(id)).then(Step::Upkeep),
        }
    }

    /// What a vehicle's end does to its passengers and to those nearby. It leaves a crater or a wreck,
    /// which are the same to move through and to hide in.
    pub(super) fn wreck<T: Table>(
        self,
        vehicle: UnitId,
        hull: Disc,
        end: Option<Damage>,
        table: &mut T,
    ) -> Played<T> {
        const BLAST: Purpose = Purpose::new("explosion", "Inches that it explodes").rule("6E-7");
        let from = hull.centre;
        let reach = match end {
            Some(Damage::Explodes) => table.roll(Roll::d6(&BLAST, self.owner(vehicle)))?.score(),
            Some(Damage::Annihilated) => ANNIHILATION,
            _ => 0,
        };
        let hits =
            |unit, count| Step::Hits(Hits { unit, count, from, source: Source::Explosion(3) });
        let near = self.hosts().filter(|it| reach > 0 && it.id != vehicle).filter_map(|unit| {
            let count = self
                .field()
                .figures(unit)
                .filter(|it| it.base.is_within(inches(reach), hull))
                .count() as u16;
            (count > 0).then(|| hits(unit.id, count))
        });
        let name = format!("the wreck of {}", self.state.unit(vehicle).name);
        let piece = Terrain {
            name,
            shape: Shape::Circle(hull),
            kind: TerrainKind::Cover,
            impassable: false,
        };
        let terrain = self.battle.field.terrain.iter().cloned().chain([piece]).collect();
        let mut outcome =
            Outcome::of(battle::field::Fact::Terrain(terrain)).and(Fact::Resurveyed).then_all(near);

        let is_gone = self.state.unit(vehicle).is_dead();
        for id in self
            .state
            .units
            .passengers(vehicle)
            .map(|it| it.id)
            .filter(|it| is_gone && self.state.models(*it) > 0)
        {
            if end == Some(Damage::Annihilated) {
                outcome = outcome.and(Deed::Perished.by(id)).and_all(self.destroy(id));
                continue;
            }
            let unit = combat::Pick::Known(id);
            outcome = outcome.then(Step::Bail(id, hull)).then(combat::Step::Ordeal {
                unit,
                vehicle,
                end,
            });
        }
        Ok(outcome.then(Step::Upkeep))
    }
}

impl<T: Table> Seats<'_, T> {
    /// With no room where it is sent, it stays aboard.
    pub(super) fn get_out(&mut self, id: UnitId) -> Played<T> {
        let umpire = self.umpire;
        let Some(placing) = umpire.way_out(id).map(Placing::GetOut) else {
            return Ok(Outcome::nothing());
        };
        let party = umpire.set_down(id, placing, self.place(umpire.owner(id), id, placing)?);
        Ok(party.map_or(Outcome::nothing(), |party| umpire.step_out(id, &party)))
    }
}
