//! A player's turn, one unit at a time (4E-9, 6E-2).

use dice::Seat;
use engine::Table;

use super::{Deed, Fact, Plan, Seats, Step};
use crate::{
    Outcome, Played,
    battle::{Moment, Status},
    combat::{self, Event, TurnPhase, Umpire, UnitId, unit::Footing},
    sixth,
};

/// 6E-8: how near a unit must come to identify a marker.
const IDENTIFY: u8 = 3;

impl Umpire<'_> {
    /// Those who are falling back test first, and each phase's other tests come as it ends.
    pub(super) fn turn_of(self, seat: Seat) -> Outcome {
        let advance = |phase| combat::Step::Advance(Some(phase));
        let tests = self.army(seat).filter(|it| self.is_down(*it) && self.owes_a_test(*it));
        Outcome::of(Fact::TurnOpened(seat))
            .then_all(tests.map(combat::Step::Test))
            .then_all([
                Step::Arrivals(seat),
                Step::Activate(seat, TurnPhase::Movement),
                Step::Observe(Moment::MovementEnded(seat)),
            ])
            .then(advance(TurnPhase::Shooting))
            .then(Step::Activate(seat, TurnPhase::Shooting))
            .then(advance(TurnPhase::Assault))
            .then_all([Step::Activate(seat, TurnPhase::Assault), Step::Fights, Step::Upkeep])
            .then_all([Moment::HandToHandEnded(seat), Moment::TurnEnded].map(Step::Observe))
    }

    pub(super) fn observe(self, moment: Moment) -> Outcome {
        let mut outcome = Outcome::nothing();
        if let (Moment::MovementEnded(seat), true) = (moment, self.staging().has_mysteries) {
            let unknown = self.sixth.unknown(self.battle);
            let is_reached =
                |at| self.army(seat).any(|it| self.is_down(it) && self.is_by(it, IDENTIFY, at));
            let reached = self
                .battle
                .markers_in_play()
                .filter(|(marker, at)| unknown.contains(marker) && is_reached(*at));
            outcome =
                outcome.then_all(reached.map(|(marker, _)| sixth::Step::Reached(seat, marker)));
        }
        self.battle.terms.scenario.observe(self.battle, self.parts, moment, outcome)
    }

    /// MR-19: a card opens once any of its units is seen, bar a closed transport. Those who were
    /// shelled unseen then take their wounds (RE-22).
    pub(super) fn upkeep(self) -> Outcome {
        let (state, mut outcome) = (self.state, Outcome::nothing());
        let cards = self.battle.seats().flat_map(|seat| self.battle.forces.fielded(seat));
        for placed in
            cards.filter(|it| matches!(it.status, Some(Status::Reserve | Status::Embarked)))
        {
            let units = || state.units.iter().filter(|it| self.place_of(it.id) == placed.place);
            let is_seen = |unit: &combat::unit::Unit| {
                unit.is_dead()
                    || (!self.traits(unit.id).is_closed
                        && (self.field().ground.stand(unit.id).is_down()
                            || self.has_shot(unit.host())))
            };
            let has_come = placed.status == Some(Status::Reserve)
                && units().any(|it| self.is_down(self.outside(it.id)));
            if units().any(is_seen) || (has_come && !self.battle.terms.hides_lists()) {
                let is_shelled = |id: UnitId| {
                    state.bombarded.iter().any(|it| {
                        (it.place, it.position) == (placed.place, self.traits(id).position)
                    })
                };
                let shelled = units().map(|it| it.id).filter(|it| {
                    placed.is_hidden() && self.battle.turns.round > 0 && is_shelled(*it)
                });
                outcome = outcome
                    .and_all(placed.becomes(Status::Deployed))
                    .then_all(shelled.map(combat::Step::Bombarded))
                    .then(combat::Step::CountDead);
            } else if has_come {
                outcome = outcome.and_all(placed.becomes(Status::Embarked));
            }
        }
        for unit in state.units.iter().filter(|it| it.is_dead() && state.combat_of(it.id).is_none())
        {
            for character in state.units.characters(unit.id).map(|it| it.id) {
                let footing = Some(unit.condition.footing).filter(|it| *it != Footing::Steady);
                outcome = outcome
                    .and(combat::Fact::Attached(character, None))
                    .and_all(footing.map(|it| combat::Fact::Footing(character, it)))
                    .and_all(
                        state
                            .units
                            .transport_of(unit.id)
                            .map(|it| combat::Fact::Carried(character, Some(it))),
                    );
            }
        }
        outcome
    }

    /// RE-22: those on open cards take the barrage's wounds before the first turn.
    pub(super) fn shell_those_in_view(self) -> Outcome {
        let origins = self.state.bombarded.iter().filter_map(|hit| self.origin_of(hit));
        Outcome::nothing().then_all(
            origins.filter_map(|it| self.state.unit_from(it)).map(combat::Step::Bombarded),
        )
    }
}

impl<T: Table> Seats<'_, T> {
    pub(super) fn activate(&mut self, seat: Seat, phase: TurnPhase) -> Played<T> {
        let umpire = self.umpire;
        let ready: Vec<_> = umpire.army(seat).filter(|it| umpire.is_ready(*it, phase)).collect();
        let unit = match self.leader(seat) {
            _ if ready.is_empty() => None,
            Some((leader, view)) => {
                leader.activate(view, phase, &ready).filter(|it| ready.contains(it))
            }
            None => self.ask_unit(seat, phase, &ready)?,
        };
        let Some(unit) = unit else { return Ok(Outcome::nothing()) };
        let outcome = match self.choose(unit, &umpire.plans(unit, phase))? {
            // A person has thought better of it.
            None => Outcome::nothing(),
            Some(Plan::Part(character)) => Outcome::of(Event::Parted { character, unit })
                .and(combat::Fact::Attached(character, None)),
            Some(plan) => self.act(unit, plan)?.after([Fact::Acted(unit, phase)]),
        };
        Ok(outcome.then(Step::Activate(seat, phase)))
    }

    /// A bot is asked again, without that plan, if it picks a shot that would come to nothing.
    pub(super) fn choose(&mut self, unit: UnitId, plans: &[Plan]) -> Result<Option<Plan>, T::Wait> {
        let umpire = self.umpire;
        let Some((leader, view)) = self.leader(umpire.owner(unit)) else {
            return self.ask_plan(unit, plans);
        };
        let mut plans = plans.to_vec();
        loop {
            let plan = leader.plan(view, unit, &plans);
            match plans.iter().position(|it| *it == plan) {
                Some(at) if umpire.why_not(unit, plan).is_some() => _ = plans.remove(at),
                found => return Ok(Some(found.map_or(Plan::Stay, |_| plan))),
            }
        }
    }

    fn act(&mut self, unit: UnitId, plan: Plan) -> Played<T> {
        let umpire = self.umpire;
        match plan {
            Plan::Stay | Plan::Part(_) | Plan::Arrive(_) => Ok(Outcome::nothing()),
            Plan::Move => self.advance(unit),
            Plan::Dash => self.dash(unit),
            Plan::Thrust => self.thrust(unit),
            Plan::GetOut => self.get_out(unit),
            Plan::Board(transport) => Ok(umpire.embark(unit, transport)),
            Plan::Join(host) => Ok(umpire.walk_into(unit, host)),
            Plan::Use => Ok(Outcome::of(Deed::Used.by(unit))),
            Plan::Repair => umpire.repair(unit, self),
            Plan::Shoot(target) => self.open_fire(unit, target, false),
            Plan::ShootToCharge(target) => self.open_fire(unit, target, true),
            Plan::Charge(target) => Ok(umpire.declare_charge(unit, target)),
        }
    }
}
