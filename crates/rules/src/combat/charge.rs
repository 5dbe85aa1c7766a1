//! A charge that has reached its target.

use engine::Table;

use super::{Change, Combat, Event, Fact, Status, Step, Umpire, UnitId, unit::Footing};
use crate::{
    Outcome, Played,
    attack::{Ability, Side},
};

impl Umpire<'_> {
    /// A unit that has just charged may charge a second unit too.
    pub(super) fn may_charge(self, unit: UnitId) -> bool {
        let free = self
            .state
            .combat_of(unit)
            .is_none_or(|combat| combat.stance(unit).charged && combat.may_be_joined(self.turn()));
        free && self.state.models(unit) > 0 && !self.is_falling_back(unit)
    }

    /// 4E-11, 6E-4: a charge at a second unit that is locked makes one Combat of the two.
    pub(super) fn may_merge(self, own: &Combat, other: &Combat) -> bool {
        own.id != other.id
            && other.may_be_joined(self.turn())
            && (own.champions.is_none() || other.champions.is_none())
    }

    pub(super) fn charge<T: Table>(
        self,
        charger: UnitId,
        target: UnitId,
        table: &mut T,
    ) -> Played<T> {
        let state = self.state;
        if state.is_resolving() {
            table.wait()?;
        }
        let refused = || Ok(Outcome::of(Event::ChargeLapsed { charger, target }));
        if !self.may_charge(charger) || state.models(target) == 0 {
            return refused();
        }
        if self.is_falling_back(target) {
            return Ok(Outcome::nothing().then(Step::Cornered { charger, target }));
        }
        let (outcome, combat, side) = match (state.combat_of(charger), state.combat_of(target)) {
            (None, None) => {
                (Outcome::of(Fact::CombatBegan), state.next_combat(), Some(Side::Attackers))
            }
            (Some(combat), None) => (Outcome::nothing(), combat.id, combat.side_of(charger)),
            (None, Some(combat)) if combat.may_be_joined(self.turn()) => {
                (Outcome::nothing(), combat.id, combat.side_of(target).map(Side::other))
            }
            (Some(own), Some(other)) if self.may_merge(own, other) => {
                // It is the Combat with Champions, if either has any, that goes on.
                let is_own = own.champions.is_some();
                let (into, from) = if is_own { (own, other) } else { (other, own) };
                let side = if is_own {
                    own.side_of(charger)
                } else {
                    other.side_of(target).map(Side::other)
                };
                let flipped = own.side_of(charger) == other.side_of(target);
                (
                    Outcome::of(Fact::CombatsMerged { into: into.id, from: from.id, flipped }),
                    into.id,
                    side,
                )
            }
            _ => return refused(),
        };
        let unhindered = (self.cover_is_no_help(charger, target)
            || self.charged_in_the_open(charger))
        .then_some(Change::Unhindered(charger));
        let changes = side.map(|side| Change::Charged { side, charger, target });
        Ok(outcome
            .and_all(changes.into_iter().chain(unhindered).map(|change| combat.change(change)))
            .and_all(self.lift(target, Status::Pinned))
            .and(Event::Charged { combat, charger, target }))
    }

    /// 4E-11, 6E-4: cover does nothing for a unit that is locked from an earlier turn. Nor does it
    /// for one that has gone to ground in 6th edition, or against plasma grenades in 4th.
    fn cover_is_no_help(self, charger: UnitId, target: UnitId) -> bool {
        let state = self.state;
        let locked = state.combat_of(target).is_some_and(|combat| combat.was_locked(target));
        let plasma = |group| state.group(group).stats.has(Ability::IgnoresDefendersCover);
        locked
            || match self.charts.is_fourth() {
                true => state.living(charger).any(plasma),
                false => self.is(target, Status::Pinned),
            }
    }

    /// 4E-11, 6E-4: a unit that is charged while falling back regroups, however few it has left,
    /// or is destroyed.
    pub(super) fn cornered<T: Table>(
        self,
        charger: UnitId,
        target: UnitId,
        table: &mut T,
    ) -> Played<T> {
        let unit = self.state.unit(target);
        let Some(nerve) = self.nerve_for_a_test(target, table)? else {
            return Ok(Outcome::nothing());
        };
        table.about(0, || format!("{}, charged while falling back", unit.name));
        Ok(match self.charts.regroups(table, unit.owner(), nerve, false, 0)? {
            true => Outcome::of(Fact::Footing(target, Footing::Steady))
                .and(Event::Cornered { charger, target, stood: true })
                .then(Step::Charge { charger, target }),
            false => Outcome::of(Event::Cornered { charger, target, stood: false })
                .and_all(self.destroy(target))
                .then(Step::CountDead),
        })
    }
}
