//! KR-52 to KR-57: psychic powers.

use army::second::{Effect, Power};
use dice::{Purpose, Roll};
use effects::Ability;

use super::{UnitAct, casualty::Casualty, draw, pick, powers::Working};
use crate::{
    Outcome, Played,
    kr::{
        Cast, Condition, Contest, Fact, Pick, Plan, Players, Skirmish, State, Test, Unit, Who,
        cast, nullifies, nullify_needs,
    },
};

const DRAW: Purpose = Purpose::new("draw-power", "Which power").rule("KR-52");
const UNLOCK: Purpose = Purpose::new("unlock", "A locked power").rule("KR-58");
const STRAIN: Purpose =
    Purpose::new("ultimate-force", "Toughness, after Ultimate Force").rule("KR-54");

impl Unit {
    /// KR-53 and KR-59.
    pub(super) fn casts_left(&self, model: usize) -> u8 {
        let (mind, psyker) =
            (&self.model_states[model].mind, self.sheet.models[model].psyker.as_ref());
        psyker
            .map_or(0, |psyker| psyker.level)
            .saturating_sub(mind.tries)
            .saturating_sub(mind.forgone)
    }

    /// KR-53 and KR-59: what his next casting test is taken on.
    pub fn casting_leadership(&self, model: usize) -> u8 {
        let mind = &self.model_states[model].mind;
        self.stats(model)
            .ld
            .saturating_sub(mind.tries + u8::from(mind.strained))
            .saturating_sub(self.wounds_lost(model))
    }

    pub fn power(&self, model: usize, power: usize) -> Option<&Power> {
        self.sheet.models.get(model)?.psyker.as_ref()?.powers.get(power)
    }
}

impl<'a> Skirmish<'a> {
    pub(super) fn draw_powers<P: Players>(unit: &Unit, model: usize, players: &mut P) -> Played<P> {
        let level = unit
            .sheet
            .models
            .get(model)
            .and_then(|model| model.psyker.as_ref())
            .map_or(0, |psyker| psyker.level);
        let (mut left, mut drawn) =
            (if level > 0 { unit.powers(model) } else { Vec::new() }, Vec::new());
        players.about(0, || unit.name().to_owned());
        while drawn.len() < level.into()
            && let Some(power) = draw(players, &DRAW, unit.owner(), &left)?
        {
            left.retain(|other| *other != power);
            drawn.push(power);
        }
        Ok(Outcome::of(Fact::Drew(Who(unit.id, model), drawn)))
    }

    pub(super) fn psychic_plans<P: Players>(self, unit: &Unit, players: &P) -> Vec<Plan> {
        let able = !unit.is(State::Broken);
        let has_rival = self.rivals(unit).next().is_some();
        let plans = |(Who(_, model), _)| {
            let castable = |power: &usize| {
                unit.power(model, *power)
                    .is_some_and(|p| self.power_targets(unit, model, p, players).next().is_some())
            };
            let casts = unit
                .powers(model)
                .into_iter()
                .filter(castable)
                .map(|power| Plan::Cast { model, power })
                .collect::<Vec<_>>();
            let fresh = has_rival && unit.model_states[model].mind.tries == 0;
            let contests = [Contest::MindWar, Contest::DestroyPower]
                .map(|contest| Plan::Contest { model, contest });
            casts.into_iter().chain(contests.into_iter().filter(move |_| fresh))
        };
        unit.psykers()
            .filter(|(who, _)| able && !unit.is_silenced(who.1) && unit.casts_left(who.1) > 0)
            .flat_map(plans)
            .collect()
    }

    /// KR-58: the enemy units with a psyker who is not in hand-to-hand.
    pub(super) fn rivals(self, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        self.enemies(unit.owner())
            .flat_map(move |enemy| self.company(enemy))
            .filter(move |enemy| enemy.psykers().next().is_some() && !self.is_engaged(enemy))
    }

    /// An attack or a loss goes on an enemy, a gain on a friend, and mere text on either.
    fn power_targets<P: Players>(
        self,
        caster: &Unit,
        model: usize,
        power: &Power,
        players: &P,
    ) -> impl Iterator<Item = &'a Unit> {
        let reaches = move |target: &&Unit| {
            power.range.is_none_or(|range| {
                players.may_hold(target, Condition::Near(range, Who(caster.id, model)))
            })
        };
        self.hosts().filter(reaches).filter(move |unit| {
            let enemy = self.battle.side(unit.owner()) != self.battle.side(caster.owner());
            match (&power.effect, power.range) {
                (effect, _) if !self.could_work(effect, unit) => false,
                _ if power.is_hostile() => enemy && !unit.is(State::Hidden),
                (
                    Effect::Change { .. } | Effect::Move(_) | Effect::Heal(_) | Effect::Hide,
                    Some(_),
                ) => !enemy,
                (Effect::Text, Some(_)) => !enemy || !unit.is(State::Hidden),
                _ => unit.id == caster.joined.unwrap_or(caster.id),
            }
        })
    }

    pub(super) fn cast<P: Players>(
        self,
        unit: &Unit,
        model: usize,
        position: usize,
        players: &mut P,
    ) -> Played<P> {
        let Some(power) = unit.power(model, position) else { return Ok(Outcome::nothing()) };
        let (seat, who) = (unit.owner(), Who(unit.id, model));
        let targets: Vec<_> = self.power_targets(unit, model, power, players).collect();
        let target = pick(players, seat, Pick::ForPower, &targets)?;
        let tried = |cast, nullified| {
            Outcome::of(Fact::Tried {
                who,
                power: position,
                target: target.map(|it| it.id),
                cast,
                nullified,
            })
        };

        players.about(0, || power.name.clone());
        let unlock = Roll::d6(&UNLOCK, seat).at_least(self.rules().psychic.unlock.get());
        if unit.model_states[model].mind.locked.contains(&position)
            && !players.roll(unlock)?.passed()
        {
            return Ok(tried(None, false));
        }
        let result = cast(players, seat, unit.casting_leadership(model))?;
        let nullified = result == Cast::Passed && self.nullify(unit, players)?;
        let mut outcome = tried(Some(result), nullified);
        match (result, target) {
            (Cast::Perils, _) => {
                return Ok(outcome.then(unit.does(UnitAct::Perils { model, may_defy: true })));
            }
            (Cast::Passed | Cast::UltimateForce, Some(target)) if !nullified => {
                let resistible = result == Cast::Passed;
                let working = Working { caster: unit, model, power, target, resistible };
                outcome = self.work(outcome, working, players)?;
            }
            _ => {}
        }
        if result == Cast::UltimateForce
            && !Test::Characteristic(unit.stats(model).t).take(players, &STRAIN, seat)?
        {
            let mut casualty = Casualty::new(self, unit);
            casualty.wound(who, 1);
            outcome = casualty.settle(outcome).then(unit.does(UnitAct::Nerve));
        }
        Ok(outcome)
    }

    /// KR-56: the enemy psyker with the best chance tries.
    fn nullify<P: Players>(self, caster: &Unit, players: &mut P) -> Result<bool, P::Wait> {
        let tries =
            self.enemies(caster.owner()).flat_map(|enemy| self.company(enemy)).flat_map(|enemy| {
                let penalty = |model: usize| {
                    enemy.wounds_lost(model).saturating_add(enemy.model_states[model].mind.dullness)
                };
                enemy
                    .psykers()
                    .map(move |(who, _)| (nullify_needs(self.rules(), penalty(who.1)), enemy))
            });
        let failures_in_36 = |(needs, rival): &(u8, &Unit)| {
            let faces = needs.saturating_sub(1).min(6);
            faces * if rival.has(Ability::RerollsNullify) { faces } else { 6 }
        };
        let Some((needs, rival)) = tries.min_by_key(failures_in_36) else {
            return Ok(false);
        };
        players.about(0, || rival.name().to_owned());
        nullifies(players, rival.owner(), needs, rival.has(Ability::RerollsNullify))
    }
}
