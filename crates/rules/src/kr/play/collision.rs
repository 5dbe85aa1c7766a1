//! 2E-10: what a vehicle does to others by ramming them, or by exploding.

use army::{Amount, second::Attack};
use dice::{Purpose, Roll};
use effects::Ability;

use super::{
    UnitAct,
    casualty::{Casualty, Hit},
};
use crate::{
    Outcome, Played,
    kr::{
        Blow, Condition, Covered, Fact, Pace, Plan, Players, Skirmish, State, Test, Unit, UnitId,
        Who,
    },
};

const DODGE: Purpose = Purpose::new("jump-clear", "Initiative, to jump clear").rule("2E-10");
const SHRAPNEL: Purpose = Purpose::new("explosion", "Hits from the explosion").rule("2E-10");

/// The models this near to a vehicle that rams them are in its path.
const PATH: u8 = 1;

impl Unit {
    fn ram(&self) -> Option<Blow> {
        let ram = self.sheet.vehicle.as_ref()?.ram?;
        Some(Blow::new(ram.strength, Some(ram.save_modifier), ram.damage))
    }

    /// The fastest band that it may drive at in this turn.
    fn top_speed(&self) -> usize {
        (self.speed + 1).min(2)
    }
}

impl<'a> Skirmish<'a> {
    /// The enemies ahead of a vehicle that it could drive into.
    pub(super) fn rammings<P: Players>(
        self,
        unit: &Unit,
        players: &P,
    ) -> impl Iterator<Item = Plan> {
        let is_able =
            unit.ram().is_some() && unit.models().len() == 1 && !unit.is(State::CantCharge);
        let inches = self.ramming_reach(unit);
        let enemies = is_able.then(|| self.enemies(unit.owner())).into_iter().flatten();
        let is_ahead = move |enemy: &&Unit| {
            !enemy.is(State::Hidden)
                && !self.is_engaged(enemy)
                && players.may_hold(unit, Condition::InChargeRange(inches, enemy))
                && players.may_hold(unit, Condition::Faces(enemy))
        };
        enemies.filter(is_ahead).map(|enemy| Plan::Ram(enemy.id))
    }

    /// How far a vehicle could go to ram, over open ground.
    pub fn ramming_reach(self, unit: &Unit) -> u8 {
        self.usual_stride(unit, Pace::Charge, Some(unit.top_speed())).farthest()
    }

    pub(super) fn ram<P: Players>(self, unit: &Unit, target: &Unit, players: &mut P) -> Played<P> {
        let speed = unit.top_speed();
        let moved = self.go(unit, Pace::Charge, Some(speed), Some(target.id), players)?;
        let rammed = Fact::Rammed { unit: unit.id, target: target.id, reached: moved.arrived };
        Ok((moved.outcome.and(Fact::Speed(unit.id, speed)).and(rammed))
            .then_all(moved.arrived.then(|| unit.does(UnitAct::Collide(target.id)))))
    }

    /// Troops in the path jump clear or are hit. Two vehicles each take the other's ram.
    pub(super) fn collide<P: Players>(
        self,
        unit: &'a Unit,
        target: &'a Unit,
        players: &mut P,
    ) -> Played<P> {
        let hit =
            |by: &Unit| Some(Hit { attack: Attack::Blow, ..Hit::plain(by.owner(), by.ram()?) });
        let Some(blow) = hit(unit) else { return Ok(Outcome::nothing()) };
        let (mut struck, mut own) = (Casualty::new(self, target), Casualty::new(self, unit));
        if target.is_vehicle() {
            let flank = !players.holds(target, Condition::Faces(unit))?;
            players.about(0, || format!("{} on {}", unit.name(), target.name()));
            struck.take(players, Hit { flank, ..blow }, 1, None)?;
            players.about(1, || format!("{} on {}", target.name(), unit.name()));
            hit(target).map_or(Ok(()), |blow| own.take(players, blow, 1, None))?;
        } else {
            let caught = players.models_by(Who(unit.id, 0), PATH, &[target])?;
            let in_path = Self::named(caught.first().map(|it| &it.1), &struck, unit, players)?;
            for alike in self.kr.units.sorts(in_path) {
                let Some(member) = self.kr.unit(alike[0].0) else { continue };
                players.about(member.id.0.into(), || member.name().to_owned());
                let test = Test::Characteristic(member.stats(alike[0].1).i);
                let clear = test.passes(players, &DODGE, target.owner(), alike.len() as u16)?;
                struck.take_each(players, blow, &alike[clear.into()..])?;
            }
        }
        Ok(own.settle(struck.settle(Outcome::nothing())).then(target.does(UnitAct::Nerve)))
    }

    /// The models that are covered, or if the table gives only a number, the next in line.
    fn named<P: Players>(
        covered: Option<&Covered>,
        casualty: &Casualty<'_>,
        by: &Unit,
        players: &mut P,
    ) -> Result<Vec<Who>, P::Wait> {
        match covered {
            Some(it) if it.models.is_empty() => {
                casualty.next(players, by.owner(), it.wholly.into())
            }
            covered => Ok(covered.map(|it| it.models.clone()).unwrap_or_default()),
        }
    }

    /// Its passengers die, and everyone near it is hit. A bike is too small to harm anyone.
    pub(super) fn explode<P: Players>(
        self,
        unit: &Unit,
        model: usize,
        players: &mut P,
    ) -> Played<P> {
        let near: Vec<_> = self.hosts().filter(|_| !unit.has(Ability::Bike)).collect();
        let reach = self.rules().damage.explosion_reach.get();
        let caught = match near.is_empty() {
            true => Vec::new(),
            false => players.models_by(Who(unit.id, model), reach, &near)?,
        };
        let blasted =
            |(id, covered)| super::Act::Unit(id, UnitAct::Blasted { by: unit.id, covered });
        Ok(Outcome::nothing()
            .then_all(self.passengers(unit).map(|it| it.does(UnitAct::BailOut { explodes: true })))
            .then_all(caught.into_iter().map(blasted)))
    }

    /// Each model near an explosion takes a die of hits.
    pub(super) fn blasted<P: Players>(
        self,
        unit: &'a Unit,
        by: UnitId,
        covered: &Covered,
        players: &mut P,
    ) -> Played<P> {
        let (rules, mut casualty) = (&self.rules().damage, Casualty::new(self, unit));
        let modifier = -(rules.explosion_modifier.get() as i8);
        let blow = Blow::new(rules.explosion_strength.get(), Some(modifier), Amount::Fixed(1));
        let hit = Hit { attack: Attack::Blast, ..Hit::plain(unit.owner(), blow) };
        let models = Self::named(Some(covered), &casualty, unit, players)?;
        for (nth, who) in (0..).zip(&models) {
            players.about(nth, || self.model(*who).unwrap_or_default());
            let hits = players.roll(Roll::d6(&SHRAPNEL, unit.owner()))?.score();
            casualty.take(players, hit, hits.into(), Some(&[*who]))?;
        }
        let told = Fact::Blasted { unit: unit.id, by, models: models.len() as u16 };
        Ok(casualty.settle(Outcome::of(told)).then(unit.does(UnitAct::Nerve)))
    }
}
