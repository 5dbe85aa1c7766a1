//! The end of a round: falling back, sweeping advances and consolidation.

use dice::Seat;
use engine::Table;

use super::{
    Champions, Change, Combat, Event, Fact, Phase, Status, Step, Umpire, UnitId, unit::Footing,
};
use crate::{
    Outcome, Played,
    attack::{Contest, Flight, Nerve, Side, Target},
};

impl Umpire<'_> {
    /// Those who may sweep a side. Nobody may while any of it still stands (6E-4), and those who
    /// broke themselves never do (CH-13).
    pub(super) fn chasers(self, combat: &Combat, running: Side) -> Vec<UnitId> {
        let broken = |unit: &UnitId| combat.round.broken.contains(unit);
        let runners: Vec<_> = self.holding(combat, running).collect();
        let can_sweep = |unit: &UnitId| self.nerve(*unit).is_some_and(Nerve::can_sweep);
        let all_run = !runners.is_empty() && runners.iter().all(broken);
        self.holding(combat, running.other())
            .filter(|unit| all_run && !broken(unit) && can_sweep(unit))
            .collect()
    }

    pub(super) fn pursuit<T: Table>(
        self,
        combat: &Combat,
        routed: &[UnitId],
        table: &mut T,
    ) -> Played<T> {
        let mut outcome = Outcome::nothing();
        for side in Side::BOTH {
            let runs = |unit: &UnitId| combat.round.broken.contains(unit) || routed.contains(unit);
            let units =
                [self.chasers(combat, side), self.holding(combat, side).filter(runs).collect()];
            let [chasers, runners] =
                units.each_ref().map(|it| Vec::from_iter(it.iter().map(|id| self.in_a_sweep(*id))));
            let (all, nerves) = (units.concat(), [&chasers[..], &runners].concat());
            let flights = self.charts.sweep(table, &chasers, &runners, |table, at| {
                let (name, initiative) = (&self.state.unit(all[at]).name, nerves[at].1.initiative);
                table.about(all[at].0.into(), || format!("{name} adding I{initiative}"));
            })?;
            for ((&unit, (_, nerve)), flight) in units[1].iter().zip(runners).zip(flights) {
                let why = match flight {
                    Flight::Caught { speed, chasing, destroyed } => {
                        let wounds =
                            self.charts.no_retreat(nerve, self.numbers_in(combat, side, unit));
                        outcome = outcome
                            .and_all(self.destroy(unit).filter(|_| destroyed))
                            .and(Event::Caught { unit, speed, chasing, destroyed })
                            .then_all(
                                (!destroyed && wounds > 0)
                                    .then(|| combat.step(Phase::NoRetreat(unit))),
                            );
                        continue;
                    }
                    Flight::GotAway { speed, chasing } => {
                        Some(Event::GotAway { unit, speed, chasing })
                    }
                    Flight::Unchased => routed.contains(&unit).then_some(Event::GaveWay(unit)),
                };
                outcome = outcome
                    .and_all(why)
                    .and(combat.id.change(Change::Left { unit, escaped: true }))
                    .and_all(self.fall_back(unit, table)?);
            }
        }
        Ok(outcome)
    }

    /// Who rolls for a unit in a sweeping advance, and on what.
    fn in_a_sweep(self, id: UnitId) -> (Seat, Nerve) {
        let ranks: Vec<_> = self.state.living(id).map(|it| self.rank(it)).collect();
        let (seat, mut nerve) = (self.owner(id), self.nerve(id).unwrap_or_default());
        // 4E-11: 4th edition takes the Initiative that most of a unit has, and 6th its best.
        if self.charts.is_fourth() {
            nerve.initiative =
                Target::new(seat, &ranks).majority(|model| self.charts.nerve_of(model).initiative);
        }
        (seat, nerve)
    }

    pub(super) fn fall_back<T: Table>(
        self,
        id: UnitId,
        table: &mut T,
    ) -> Result<Vec<crate::Fact>, T::Wait> {
        let unit = self.state.unit(id);
        table.about(id.0.into(), || unit.name.clone());
        let inches =
            self.charts.fall_back(table, unit.owner(), self.nerve(id).unwrap_or_default())?;
        let mut facts = self.lift(id, Status::Pinned);
        facts.push(Fact::Footing(id, Footing::FallingBack(self.turn())).into());
        facts.push(Event::FellBack { unit: id, inches }.into());
        Ok(facts)
    }

    pub(super) fn settle<T: Table>(
        self,
        combat: &Combat,
        elated: Option<UnitId>,
        table: &mut T,
    ) -> Played<T> {
        let state = self.state;
        let mut outcome = Outcome::nothing();
        if let Some(champions) = combat.champions
            && let Contest::LastStand(hero) = champions.contest
            && self.is_fighting(combat, hero)
            && !self.is_holding(combat, hero.other(), champions)
        {
            outcome = outcome.and(self.true_champion(champions.of[hero], champions.contest));
        }
        for side in Side::BOTH {
            let tanks =
                !combat.sides[side.other()].is_empty() && self.is_all_tanks(combat, side.other());
            if tanks || self.holding(combat, side.other()).next().is_some() {
                continue;
            }
            for id in self.holding(combat, side) {
                let (unit, nerve) = (state.unit(id), self.nerve_in(combat, id).unwrap_or_default());
                table.about(id.0.into(), || unit.name.clone());
                let (elated, escaped) = (elated == Some(id), combat.round.escaped);
                let inches =
                    self.charts.consolidation(table, unit.owner(), nerve, elated, escaped)?;
                outcome = outcome.and(Event::Consolidates { unit: id, inches });
            }
        }
        let tanks = combat.units().filter(|unit| state.unit(*unit).is_tank());
        Ok(outcome
            .and_all(tanks.map(|unit| combat.id.change(Change::Left { unit, escaped: false })))
            .and(combat.id.change(Change::RoundEnded))
            .then(Step::CountDead))
    }

    /// Whether any of the unit of a side's Champion is alive and still in the Combat.
    fn is_holding(self, combat: &Combat, side: Side, champions: Champions) -> bool {
        self.holding(combat, side).any(|unit| unit == self.state.host(champions.of[side]))
    }

    /// Whether a side's Champion is alive and still in the Combat.
    pub(crate) fn is_fighting(self, combat: &Combat, side: Side) -> bool {
        combat.champions.is_some_and(|champions| {
            let champion = champions.of[side];
            self.state.group(champion).is_alive()
                && combat.side_of(self.state.host(champion)).is_some()
        })
    }

    /// Between rounds: drops the dead, ends a contest that is over, and ends the Combat when nobody
    /// is left locked in it.
    pub(super) fn clear_up(self, combat: &Combat) -> Vec<crate::Fact> {
        let state = self.state;
        let living =
            |side: Side| combat.sides[side].iter().copied().find(|unit| state.models(*unit) > 0);
        if let [None, left] | [left, None] = Side::BOTH.map(living) {
            let victor = left.map(|unit| state.unit(unit).owner());
            return vec![
                Fact::CombatEnded { combat: combat.id, victor }.into(),
                Event::CombatEnded(combat.id).into(),
            ];
        }
        let over = combat.champions.is_some_and(|champions| match champions.contest {
            Contest::LastStand(hero) => {
                !self.is_fighting(combat, hero) || !self.is_holding(combat, hero.other(), champions)
            }
            _ => !Side::BOTH.into_iter().all(|side| self.is_fighting(combat, side)),
        });
        let dead = combat.units().filter(|unit| state.models(*unit) == 0);
        let changes = dead
            .map(|unit| Change::Left { unit, escaped: false })
            .chain(over.then_some(Change::Champions(None)));
        changes.map(|change| combat.id.change(change)).collect()
    }
}
