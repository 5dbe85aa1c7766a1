//! Morale outside the result of a round: checks under fire, regrouping, and the two states.

use engine::{Ask, Input, Table};

use super::{Fact, GroupId, Spirit, Step, Umpire, UnitId, Until, note, unit::Footing};
use crate::{
    Outcome, Played,
    attack::{Check, Nerve, Numbers},
};

impl Umpire<'_> {
    /// Losses in the enemy's turn add up to a Morale check (4E-11, 6E-5).
    pub(super) fn under_fire(self, unit: UnitId, had: u32) -> Outcome {
        let (state, outcome) = (self.state, Outcome::nothing().then(Step::Toll));
        let condition = state.unit(unit).condition;
        let shaken = state.nerve(unit).is_some_and(|nerve| !nerve.is_fearless())
            && state.combat_of(unit).is_none()
            && self.battle.turns.active != Some(state.unit(unit).seat)
            && condition.footing == Footing::Steady;
        let began = condition
            .under_fire
            .filter(|(turn, _)| *turn == self.turn())
            .map_or(had, |(_, began)| began);
        if !shaken {
            outcome
        } else if self.charts.is_mauled(began, state.models(unit)) {
            let lost = began - state.models(unit);
            let text = format!(
                "{} must take a Morale check at the end of the phase, \
                 having lost {lost} of {began}.",
                self.name(unit)
            );
            outcome
                .and(Fact::Footing(unit, Footing::Wavering))
                .and(note(text, self.charts.rolls().cites.morale))
        } else {
            outcome.and(Fact::UnderFire(unit, Some((self.turn(), began))))
        }
    }

    pub(super) fn pinning<T: Table>(self, unit: UnitId, table: &mut T) -> Played<T> {
        let Some(nerve) = self.state.nerve(unit) else { return Ok(Outcome::nothing()) };
        table.about(0, || self.state.unit(unit).name.clone());
        let pinned = self.charts.is_pinned(table, self.state.unit(unit).seat, nerve)?;
        let text = format!("{}: pinned until the end of its next turn.", self.name(unit));
        Ok(Outcome::nothing()
            .and_all(pinned.then(|| note(text, self.charts.rolls().cites.attacks))))
    }

    /// Whether a unit owes a check, or has been falling back since before its owner's turn.
    pub(super) fn must_rally(self, id: UnitId) -> bool {
        let unit = self.state.unit(id);
        let due = match unit.condition.footing {
            Footing::Steady => false,
            Footing::Wavering => true,
            Footing::FallingBack(since) => {
                since != self.turn() && self.battle.turns.active == Some(unit.seat)
            }
        };
        due && self.state.models(id) > 0 && self.state.combat_of(id).is_none()
    }

    pub(super) fn rally<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        let unit = self.state.unit(id);
        let (label, next) = match unit.condition.footing {
            Footing::FallingBack(_) => (format!("Regroup {}", unit.name), Step::Regroup(id)),
            _ => {
                let penalty = self.charts.penalty(0, self.numbers(id, [0; 2]));
                (format!("Morale check for {}", unit.name), Step::Morale(id, Check::Less(penalty)))
            }
        };
        let ask = Ask::seat(unit.seat, format!("rally-{}", id.0 + 1), &label)
            .rule(self.charts.rolls().cites.morale);
        table.ask(ask.prominent().with(Input::confirm(label)))?;
        Ok(Outcome::of(Fact::Footing(id, Footing::Steady))
            .and(Fact::UnderFire(id, None))
            .then(next))
    }

    pub(super) fn morale<T: Table>(self, unit: UnitId, check: Check, table: &mut T) -> Played<T> {
        let Some(nerve) = self.state.nerve(unit) else { return Ok(Outcome::nothing()) };
        table.about(0, || self.state.unit(unit).name.clone());
        if self.charts.holds(table, self.state.unit(unit).seat, nerve, check)? {
            return Ok(Outcome::nothing());
        }
        Ok(Outcome::nothing().and_all(self.uninspire(unit)).and_all(self.fall_back(unit, table)?))
    }

    pub(super) fn regroup<T: Table>(self, unit: UnitId, table: &mut T) -> Played<T> {
        let Some(nerve) = self.state.nerve(unit) else { return Ok(Outcome::nothing()) };
        table.about(0, || self.state.unit(unit).name.clone());
        if self.charts.regroups(
            table,
            self.state.unit(unit).seat,
            nerve,
            self.numbers(unit, [0; 2]),
        )? {
            return Ok(Outcome::of(note(
                format!("{} regrouped.", self.name(unit)),
                self.charts.rolls().cites.morale,
            )));
        }
        Ok(Outcome::nothing().and_all(self.fall_back(unit, table)?))
    }

    pub(super) fn numbers(self, unit: UnitId, wounds: [u32; 2]) -> Numbers {
        Numbers { models: self.state.models(unit), at_the_start: self.state.size(unit), wounds }
    }

    /// The facts of a unit's taking on a state of morale.
    pub(crate) fn stir(
        self,
        unit: UnitId,
        spirit: Spirit,
        until: Until,
        rule: &'static str,
    ) -> Vec<crate::Fact> {
        self.stir_some(&self.name(unit), self.state.living(unit).collect(), spirit, until, rule)
    }

    /// As [`Self::stir`], for some of one unit. It does nothing to the Fearless (CH-3).
    pub(crate) fn stir_some(
        self,
        name: &str,
        groups: Vec<GroupId>,
        spirit: Spirit,
        until: Until,
        rule: &'static str,
    ) -> Vec<crate::Fact> {
        let nerve = groups.first().and_then(|group| self.state.nerve(self.state.host(*group)));
        let already =
            groups.iter().all(|group| self.state.group(*group).until(spirit) >= Some(until));
        if already || nerve.is_none_or(Nerve::is_fearless) {
            return Vec::new();
        }
        let told = note(format!("{name}: {}.", spirit.describe(until)), rule);
        vec![Fact::Spirit { groups, spirit, until: Some(until) }.into(), told]
    }

    /// CH-2: a failed check ends inspiration, but for one who stood alone (CH-20).
    pub(crate) fn uninspire(self, unit: UnitId) -> Vec<crate::Fact> {
        let fleeting = |group: &GroupId| {
            matches!(self.state.group(*group).until(Spirit::Inspired), Some(Until::CombatEnds(_)))
        };
        let groups: Vec<_> = self.state.living(unit).filter(fleeting).collect();
        if groups.is_empty() {
            return Vec::new();
        }
        let told = note(format!("{}: no longer Inspired.", self.name(unit)), "CH-2");
        vec![Fact::Spirit { groups, spirit: Spirit::Inspired, until: None }.into(), told]
    }
}
