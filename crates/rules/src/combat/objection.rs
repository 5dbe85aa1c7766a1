//! Shots and charges that the rules forbid. Players can still make them, by agreement.

use engine::{Ask, Choice, Input, Table};

use super::{Deed, Status, Step, TurnPhase, Umpire, UnitId, note, phases::resolving};
use crate::{Outcome, Played};

impl Umpire<'_> {
    pub(super) fn is_own_turn(self, unit: UnitId) -> bool {
        self.battle.turns.active == Some(self.state.unit(unit).seat)
    }

    /// Why a unit may not shoot or charge now, at this target if there is one yet.
    pub(super) fn objection(
        self,
        deed: Deed,
        unit: UnitId,
        target: Option<UnitId>,
    ) -> Option<String> {
        match deed {
            Deed::Shoot => self.may_not_shoot(unit).map(str::to_owned),
            Deed::Charge => self.may_not_charge(unit, target),
            Deed::Suffer | Deed::Update | Deed::Host(_) => None,
        }
    }

    /// 4E-9, 6E-3, 6E-4. In 6th edition, a shot in the enemy's turn is overwatch.
    fn may_not_shoot(self, unit: UnitId) -> Option<&'static str> {
        let (fourth, own_turn) = (self.charts.is_fourth(), self.is_own_turn(unit));
        let fired = self.statuses(unit).any(|status| matches!(status, Status::Fired { .. }));
        let shaken = self.is_shaken(unit) && self.state.models(unit) == 1;
        let reasons = [
            (fired, "It has already shot in this turn."),
            (own_turn && self.phase() == TurnPhase::Assault, "The Shooting phase is over."),
            (fourth && !own_turn, "It is not its turn, and 4th edition has no overwatch."),
            (fourth && self.is(unit, Status::Pinned), "It is pinned."),
            (fourth && shaken, "Its crew is shaken or stunned."),
            (!own_turn && self.is_falling_back(unit), "It can't overwatch while falling back."),
            (!own_turn && self.state.unit(unit).is_hulk(), "Of vehicles, only walkers overwatch."),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// 4E-11, 6E-4, 6E-5. A unit that has charged already may add a second target.
    fn may_not_charge(self, unit: UnitId, target: Option<UnitId>) -> Option<String> {
        let state = self.state;
        let reasons = [
            (!self.is_own_turn(unit), "It is not its turn."),
            (self.is(unit, Status::Pinned), "It is pinned."),
            (self.is_halted(unit), "It is stunned or immobilised."),
            (
                !self.charts.is_fourth() && self.is(unit, Status::Regrouped),
                "It regrouped in this turn.",
            ),
        ];
        let of_its_shot = |status| match status {
            Status::Fired { bars_charge: Some(gun), .. } => {
                Some(format!("It fired {}, which it can't charge after.", state.gun(gun).name))
            }
            Status::Fired { target: shot, .. }
                if target.is_some_and(|target| state.party(target).all(|id| id != shot))
                    && state.combat_of(unit).is_none() =>
            {
                Some(format!("It shot at {}, and may charge no other unit.", state.unit(shot).name))
            }
            _ => None,
        };
        let first = reasons.into_iter().find_map(|(holds, reason)| holds.then(|| reason.into()));
        first.or_else(|| self.statuses(unit).find_map(of_its_shot))
    }

    /// Starts a shot or a charge, if the rules allow it or everyone agrees.
    pub(super) fn declare<T: Table>(
        self,
        deed: Deed,
        [unit, target]: [UnitId; 2],
        table: &mut T,
    ) -> Played<T> {
        let cites = self.charts.rolls().cites;
        let (verb, rule, outcome) = match deed {
            Deed::Shoot => ("shoot", cites.attacks, resolving([Step::Aim { firer: unit, target }])),
            _ => (
                "charge",
                cites.assault,
                Outcome::nothing().then(Step::Charge { charger: unit, target }),
            ),
        };
        let Some(reason) = self.objection(deed, unit, Some(target)) else { return Ok(outcome) };
        let (seat, name) = (self.state.unit(unit).seat, &self.state.unit(unit).name);
        let anyway = Choice::new("anyway", format!("{} anyway", crate::words::capitalised(verb)))
            .detail("For a rule that the app doesn't know. Everyone must agree.");
        let ask = Ask::seat(seat, "against-the-rules", format!("{name} may not {verb}"));
        let input = Input::one([(false, Choice::new("no", "Never mind")), (true, anyway)]);
        if !table.ask(ask.help(&reason).rule(rule).with(input))? {
            return Ok(Outcome::nothing());
        }
        let text = format!("{} asks to let {name} {verb}. {reason}", self.battle.name(seat));
        if !table.agree(self.battle.others(seat), &text)? {
            return Ok(Outcome::of(note(
                format!("{} may not {verb}. {reason}", self.name(unit)),
                rule,
            )));
        }
        let late =
            deed == Deed::Shoot && self.is_own_turn(unit) && self.phase() == TurnPhase::Assault;
        Ok(outcome
            .and(note(format!("By agreement, {} may {verb}. {reason}", self.name(unit)), rule))
            .and_all(if late { self.begin_phase(TurnPhase::Shooting) } else { Vec::new() }))
    }
}
