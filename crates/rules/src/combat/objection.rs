//! Shots, charges and boardings that the rules forbid. Players can still make them, by agreement.

use effects::Ability;
use engine::{Ask, Choice, Input, Table};

use super::{
    Event, Intent, Status, Step, TurnPhase, Umpire, UnitId, event::Objection, phases::resolving,
};
use crate::{Outcome, Played};

impl Umpire<'_> {
    pub(super) fn is_own_turn(self, unit: UnitId) -> bool {
        self.battle.turns.active == Some(self.owner(unit))
    }

    /// Why a unit may not shoot or charge now, at this target if there is one yet.
    pub(super) fn objection(
        self,
        intent: Intent,
        unit: UnitId,
        target: Option<UnitId>,
    ) -> Option<Objection> {
        match intent {
            Intent::Shoot => self.may_not_shoot(unit),
            Intent::Charge => self.may_not_charge(unit, target),
            Intent::Carry(_) => self.lacks_room(target?, unit).map(Objection::NoRoom),
            Intent::Suffer | Intent::Update | Intent::Host(_) => None,
        }
    }

    /// 4E-9, 6E-3, 6E-4. In 6th edition, a shot in the enemy's turn is overwatch.
    fn may_not_shoot(self, unit: UnitId) -> Option<Objection> {
        let (fourth, own_turn) = (self.charts.is_fourth(), self.is_own_turn(unit));
        let fired = self.has_shot(unit) && !self.is(unit, Status::MaySplit);
        let shaken = self.is_shaken(unit) && self.state.models(unit) == 1;
        let reasons = [
            (fired, Objection::HasShot),
            (self.fire_points(unit) == Some(0), Objection::NoFirePoint),
            (own_turn && self.phase() == TurnPhase::Assault, Objection::PhaseIsOver),
            (fourth && !own_turn, Objection::NoOverwatch),
            (fourth && self.is(unit, Status::Pinned), Objection::Pinned),
            (fourth && shaken, Objection::Shaken),
            (!own_turn && self.is_falling_back(unit), Objection::FallingBack),
            (!own_turn && self.rules_of(unit).has(Ability::CantReact), Objection::CannotReact),
            (!own_turn && self.state.unit(unit).is_tank(), Objection::NotAWalker),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// 4E-11, 6E-4, 6E-5. A unit that has charged already may add a second target.
    fn may_not_charge(self, unit: UnitId, target: Option<UnitId>) -> Option<Objection> {
        let state = self.state;
        let reasons = [
            (!self.is_own_turn(unit), Objection::NotItsTurn),
            (self.is(unit, Status::Pinned), Objection::Pinned),
            (self.is_halted(unit), Objection::Halted),
            (state.units.transport_of(unit).is_some(), Objection::Aboard),
            (self.is(unit, Status::Disembarked), Objection::Disembarked),
            (!self.charts.is_fourth() && self.is(unit, Status::Regrouped), Objection::Regrouped),
        ];
        let of_its_shot = |status| match status {
            Status::Fired { bars_charge: Some(gun), .. } => Some(Objection::Fired(gun)),
            Status::Fired { target: shot, .. }
                if target.is_some_and(|target| state.party(target).all(|id| id != shot))
                    && state.combat_of(unit).is_none() =>
            {
                Some(Objection::ShotAt(shot))
            }
            _ => None,
        };
        let first = reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason));
        first.or_else(|| self.statuses(unit).find_map(of_its_shot))
    }

    /// Starts a shot, a charge or a boarding, if the rules allow it or everyone agrees.
    pub(super) fn declare<T: Table>(
        self,
        intent: Intent,
        [unit, target]: [UnitId; 2],
        table: &mut T,
    ) -> Played<T> {
        let cites = self.charts.rolls().cites;
        let (rule, outcome) = match intent {
            Intent::Shoot => (cites.attacks, resolving([self.first_step_of_a_shot(unit, target)])),
            Intent::Carry(_) => {
                let rule = if self.charts.is_fourth() { "4E-8" } else { "6E-7" };
                (rule, Outcome::nothing().then(Step::Board { unit, transport: target }))
            }
            _ => (cites.assault, Outcome::nothing().then(Step::Charge { charger: unit, target })),
        };
        let Some(objection) = self.objection(intent, unit, Some(target)) else {
            return Ok(outcome);
        };
        let (verb, reason) = (intent.verb(), self.explain(objection));
        let (seat, name) = (self.owner(unit), &self.state.unit(unit).name);
        let anyway = Choice::new("anyway", format!("{} anyway", crate::words::capitalised(verb)))
            .detail("For a rule that the app doesn't know. Everyone must agree.");
        let ask = Ask::seat(seat, "against-the-rules", format!("{name} may not {verb}"));
        let input = Input::one([(false, Choice::new("no", "Never mind")), (true, anyway)]);
        if !table.ask(ask.help(&reason).rule(rule).with(input))? {
            return Ok(Outcome::nothing());
        }
        let text = format!("{} asks to let {name} {verb}. {reason}", self.battle.name(seat));
        if !table.agree(self.battle.others(seat), &text)? {
            return Ok(Outcome::of(Event::Objected { unit, intent, objection, allowed: false }));
        }
        let late =
            intent == Intent::Shoot && self.is_own_turn(unit) && self.phase() == TurnPhase::Assault;
        Ok(outcome
            .and(Event::Objected { unit, intent, objection, allowed: true })
            .and_all(if late { self.begin_phase(TurnPhase::Shooting) } else { Vec::new() }))
    }
}
