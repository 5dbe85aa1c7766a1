//! The end of a round: falling back, sweeping advances and consolidation.

use engine::Table;

use super::{Change, Combat, Event, Fact, Phase, Status, Step, Umpire, UnitId, unit::Footing};
use crate::{
    Outcome, Played,
    attack::{Charts, Contest, Key, Nerve, Side, Target},
};

impl Umpire<'_> {
    /// Those who may sweep a side. Nobody may while any of it still stands (6E-4), and those who
    /// broke themselves never do (CH-13).
    pub(super) fn chasers(self, combat: &Combat, running: Side) -> Vec<UnitId> {
        let broken = |unit: &UnitId| combat.round.broken.contains(unit);
        let runners: Vec<_> = self.holding(combat, running).collect();
        let can_sweep = |unit: &UnitId| self.state.nerve(*unit).is_some_and(Nerve::can_sweep);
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
            let speeds = self.chasers(combat, side).into_iter().map(|unit| self.speed(unit, table));
            let speeds: Vec<_> = speeds.collect();
            let runs = |unit: &UnitId| combat.round.broken.contains(unit) || routed.contains(unit);
            let runners: Vec<_> = self
                .holding(combat, side)
                .filter(runs)
                .map(|unit| (unit, if speeds.is_empty() { Ok(0) } else { self.speed(unit, table) }))
                .collect();
            let fastest = speeds.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().max();
            for (unit, speed) in runners {
                let speed = speed?;
                let why = match fastest {
                    Some(chasing) if Charts::catches(chasing, speed) => {
                        let numbers = self.numbers_in(combat, side, unit);
                        let stays = self.state.nerve(unit).filter(|nerve| !nerve.can_be_swept());
                        let wounded =
                            stays.is_some_and(|it| self.charts.no_retreat(it, numbers) > 0);
                        outcome = outcome
                            .and_all(self.caught(unit, chasing, speed))
                            .then_all(wounded.then(|| combat.step(Phase::NoRetreat(unit))));
                        continue;
                    }
                    Some(chasing) => Some(Event::GotAway { unit, speed, chasing }),
                    None => routed.contains(&unit).then_some(Event::GaveWay(unit)),
                };
                outcome = outcome
                    .and_all(why)
                    .and(combat.id.change(Change::Left { unit, escaped: true }))
                    .and_all(self.fall_back(unit, table)?);
            }
        }
        Ok(outcome)
    }

    /// The facts of a unit's being caught by a sweeping advance.
    fn caught(self, unit: UnitId, chasing: u8, speed: u8) -> Vec<crate::Fact> {
        let destroyed = self.state.nerve(unit).is_some_and(|nerve| nerve.can_be_swept());
        let told = Event::Caught { unit, speed, chasing, destroyed }.into();
        self.destroy(unit).filter(|_| destroyed).chain([told]).collect()
    }

    fn speed<T: Table>(self, id: UnitId, table: &mut T) -> Result<u8, T::Wait> {
        let (unit, mut nerve) = (self.state.unit(id), self.state.nerve(id).unwrap_or_default());
        // 4E-11: 4th edition takes the Initiative that most of a unit has, and 6th its best.
        if self.charts.is_fourth() {
            let ranks: Vec<_> = self.state.living(id).map(|group| self.state.rank(group)).collect();
            nerve.initiative = Target::new(unit.seat, &ranks).majority(|model| model.get(Key::I));
        }
        table.about(id.0, || format!("{} adding I{}", unit.name, nerve.initiative));
        self.charts.speed(table, unit.seat, nerve)
    }

    pub(super) fn fall_back<T: Table>(
        self,
        id: UnitId,
        table: &mut T,
    ) -> Result<Vec<crate::Fact>, T::Wait> {
        let unit = self.state.unit(id);
        table.about(id.0, || unit.name.clone());
        let inches =
            self.charts.fall_back(table, unit.seat, self.state.nerve(id).unwrap_or_default())?;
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
            && !self
                .holding(combat, hero.other())
                .any(|unit| unit == state.host(champions.of[hero.other()]))
        {
            outcome = outcome.and(self.true_champion(champions.of[hero], champions.contest));
        }
        for side in Side::BOTH {
            let mut enemies = combat.sides[side.other()].iter().copied();
            let tanks = enemies.len() > 0 && enemies.all(|unit| state.unit(unit).is_hulk());
            if tanks || self.holding(combat, side.other()).next().is_some() {
                continue;
            }
            for id in self.holding(combat, side) {
                let (unit, nerve) = (state.unit(id), self.nerve_in(combat, id).unwrap_or_default());
                table.about(id.0, || unit.name.clone());
                let inches = self.charts.consolidation(
                    table,
                    unit.seat,
                    nerve,
                    elated == Some(id),
                    combat.round.escaped,
                )?;
                outcome = outcome.and(Event::Consolidates { unit: id, inches });
            }
        }
        let hulks = combat.units().filter(|unit| state.unit(*unit).is_hulk());
        Ok(outcome
            .and_all(hulks.map(|unit| combat.id.change(Change::Left { unit, escaped: false })))
            .and(combat.id.change(Change::RoundEnded))
            .then(Step::CountDead))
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
    pub(super) fn tidy(self, combat: &Combat) -> Vec<crate::Fact> {
        let state = self.state;
        let living =
            |side: Side| combat.sides[side].iter().copied().find(|unit| state.models(*unit) > 0);
        if let [None, left] | [left, None] = Side::BOTH.map(living) {
            let victor = left.map(|unit| state.unit(unit).seat);
            return vec![
                Fact::CombatEnded { combat: combat.id, victor }.into(),
                Event::CombatEnded(combat.id).into(),
            ];
        }
        let over = combat.champions.is_some_and(|champions| match champions.contest {
            Contest::LastStand(hero) => {
                let mob = state.host(champions.of[hero.other()]);
                !self.is_fighting(combat, hero)
                    || !self.holding(combat, hero.other()).any(|unit| unit == mob)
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
