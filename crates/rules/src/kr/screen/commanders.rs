//! Each decision goes to its seat's captain, or else to the person who sits there.

use board::Point;
use dice::Seat;
use engine::Table;

use super::{Fact, OnScreen, Placing};
use crate::kr::{
    Chance, Commanders, Decision, Gun, Menu, Needed, Phase, Pick, Plan, Response, Unit, UnitId, Who,
};

impl<T: Table> OnScreen<'_, T> {
    /// Where a unit's middle is to go.
    pub(super) fn place(&mut self, unit: &Unit, placing: Placing) -> Result<Point, T::Wait> {
        let (battle, owner) = (self.screen.skirmish.battle, unit.owner());
        let opponent =
            battle.enemies(owner).next().filter(|_| matches!(placing, Placing::Misplace));
        let seat = opponent.unwrap_or(owner);
        match self.captain(seat) {
            Some((captain, view)) => {
                Ok(battle.terms.table.bounds().nearest(captain.place(view, unit, placing)))
            }
            None => self.ask_spot(seat, unit, placing),
        }
    }
}

impl<T: Table> Commanders for OnScreen<'_, T> {
    /// A unit that a captain has passed over is not offered to it again, so every phase ends.
    fn line_up(&mut self, seat: Seat, units: &mut Vec<&Unit>) -> usize {
        let passed = &self.screen.board.passed;
        self.captain(seat).map_or(usize::MAX, |(captain, _)| {
            units.retain(|unit| !passed.contains(&unit.id));
            captain.line_up(units)
        })
    }

    fn activate(
        &mut self,
        seat: Seat,
        phase: Phase,
        ready: &[&Unit],
    ) -> Result<Option<UnitId>, T::Wait> {
        let board = self.screen.board;
        self.facts.extend(board.mover.is_some().then_some(Fact::Unanswered));
        match self.captain(seat) {
            _ if ready.is_empty() => Ok(None),
            Some((captain, view)) => Ok(captain.activate(view, phase, ready)),
            None => self.tabletop().activate(seat, phase, ready),
        }
    }

    fn plan(&mut self, unit: &Unit, menu: &Menu) -> Result<Option<Plan>, T::Wait> {
        let Some((captain, view)) = self.captain(unit.owner()) else {
            return self.ask_plan(unit, menu);
        };
        let is_offered = |plan: &Plan| menu.plans.iter().any(|(offered, _)| offered == plan);
        let plan = captain.plan(view, unit, menu).filter(is_offered);
        self.facts.extend(plan.is_none().then_some(Fact::Passed(unit.id)));
        Ok(plan)
    }

    fn pick(&mut self, seat: Seat, why: Pick, units: &[&Unit]) -> Result<UnitId, T::Wait> {
        match self.captain(seat) {
            Some((captain, view)) => Ok(captain.pick(view, why, units).unwrap_or(units[0].id)),
            None if why == Pick::ToCharge => self.ask_charge_target(seat, units),
            None => self.tabletop().pick(seat, why, units),
        }
    }

    fn pick_model(&mut self, seat: Seat, models: &[Who]) -> Result<Who, T::Wait> {
        match self.captain(seat) {
            Some((captain, view)) => Ok(captain.pick_model(view, models).unwrap_or(models[0])),
            None => self.tabletop().pick_model(seat, models),
        }
    }

    fn hold_fire(&mut self, unit: &Unit, guns: &[Gun]) -> Result<Vec<Gun>, T::Wait> {
        let Some((captain, view)) = self.captain(unit.owner()) else {
            return self.ask_weapons(unit, guns);
        };
        let held = captain.hold_fire(view, unit, guns);
        Ok(if guns.iter().all(|gun| held.contains(gun)) { Vec::new() } else { held })
    }

    fn decides(&mut self, unit: &Unit, decision: Decision<'_>) -> Result<bool, T::Wait> {
        if matches!(decision, Decision::Ambush) && !self.screen.lies_in_ambush(unit) {
            return Ok(false);
        }
        let does = match self.captain(unit.owner()) {
            Some((captain, view)) => captain.decides(view, unit, decision),
            None => self.tabletop().decides(unit, decision)?,
        };
        if does && matches!(decision, Decision::DeepStrike) {
            let beacon = self.place(unit, Placing::DeepStrike)?;
            self.facts.push(Fact::Aimed(unit.id, beacon));
        }
        Ok(does)
    }

    fn react(&mut self, seat: Seat, responses: &[Response]) -> Result<Option<Response>, T::Wait> {
        match self.captain(seat) {
            _ if responses.is_empty() => Ok(None),
            Some((captain, view)) => Ok(captain.react(view, responses)),
            None => self.ask_response(seat, responses),
        }
    }

    fn takes(&mut self, unit: &Unit, chance: Chance) -> Result<bool, T::Wait> {
        match self.captain(unit.owner()) {
            Some((captain, view)) => Ok(captain.takes(view, unit, chance)),
            None => self.ask_chance(unit, chance),
        }
    }

    fn meets(&mut self, needs: &[Needed<'_>]) -> Result<Vec<bool>, T::Wait> {
        needs.iter().map(|needed| self.is_met(needed)).collect()
    }

    /// On screen the app rolls everything.
    fn casualties(&mut self, _: Seat, _: &[&Unit]) -> Option<Vec<usize>> {
        None
    }
}
