//! Who is riding in what. The players measure, count seats, and say who may fire from inside.

use super::Status;
use super::{Event, Fact, Umpire, UnitId};
use crate::{Outcome, attack::Ability};

impl Umpire<'_> {
    pub(super) fn may_board(self, unit: UnitId) -> bool {
        let state = self.state;
        state.combat_of(unit).is_none()
            && state.unit(unit).joined.is_none()
            && state.units.transport_of(unit).is_none()
            && !self.is_falling_back(unit)
            && state.living(unit).all(|group| !state.group(group).stats.has(Ability::Vehicle))
    }

    pub(super) fn board(self, unit: UnitId, transport: UnitId) -> Outcome {
        let vehicle = self.state.unit(transport);
        if !self.may_board(unit) || !vehicle.is_tank() || vehicle.is_dead() {
            return Outcome::nothing();
        }
        Outcome::of(Event::Boarded { unit, transport }).and(Fact::Carried(unit, Some(transport)))
    }

    /// The facts of a unit's leaving its transport, if it is in one.
    pub(super) fn get_out(self, unit: UnitId) -> impl Iterator<Item = crate::Fact> {
        let state = self.state;
        state.units.transport_of(unit).into_iter().flat_map(move |transport| {
            let (unit, wrecked) = (state.unit(unit).host(), state.unit(transport).is_dead());
            // 6E-7: only an open-topped or an assault vehicle can be charged from.
            let has = |it| state.groups(transport).any(|group| state.group(group).stats.has(it));
            let is_slow = !self.charts.is_fourth()
                && !has(Ability::OpenTopped)
                && !has(Ability::LetsPassengersCharge);
            let status =
                (is_slow && self.is_own_turn(unit)).then(|| self.impose(unit, Status::Disembarked));
            [Event::GotOut { unit, transport, wrecked }.into(), Fact::Carried(unit, None).into()]
                .into_iter()
                .chain(status)
        })
    }

    /// Nobody stays in a transport that has been destroyed.
    pub(super) fn leave_wrecks(self) -> impl Iterator<Item = crate::Fact> {
        let units = &self.state.units;
        let wrecks = units.iter().filter(|unit| unit.is_dead());
        wrecks.flat_map(|wreck| units.passengers(wreck.id)).flat_map(move |it| self.get_out(it.id))
    }
}
