//! KR-57: what a power does once it is cast, and who resists it.

use crate::kr::{Pace, State, Stride, Travel, Trigger, Until};
use army::second::{Effect, Power};
use dice::{Dice, Purpose};
use effects::Ability;

use super::{
    UnitAct,
    casualty::{Casualty, Hit},
};
use crate::{
    Outcome, Played,
    kr::{Blow, Fact, Players, Skirmish, Unit, Who, resist_needs, roll_amount, unresisted},
};

const HITS: Purpose = Purpose::new("power-hits", "Hits").rule("KR-57");

/// A power that has been cast on a unit.
#[derive(Clone, Copy)]
pub(super) struct Working<'a> {
    pub(super) caster: &'a Unit,
    pub(super) model: usize,
    pub(super) power: &'a Power,
    pub(super) target: &'a Unit,
    /// Ultimate Force is not.
    pub(super) resistible: bool,
}

impl Skirmish<'_> {
    /// Adds what a power does to the models in its range.
    pub(super) fn work<P: Players>(
        self,
        outcome: Outcome,
        working: Working<'_>,
        players: &mut P,
    ) -> Played<P> {
        let Working { caster, model, power, target, .. } = working;
        let Effect::Attack { arm, .. } = &power.effect else {
            return self.affect(outcome, working, players);
        };
        let settled = self.settle(self.parts_in_power(caster, arm, target), players)?;
        let kr = self.under(&settled);
        let now = Skirmish { kr: &kr, ..self };
        let (caster, target) = (now.own(caster), now.own(target));
        let mut known = caster.sheet.models[model].psyker.iter().flat_map(|it| &it.powers);
        let power = known.find(|it| *it == power).unwrap_or(power);
        now.affect(
            outcome.and_all(settled.facts),
            Working { caster, target, power, ..working },
            players,
        )
    }

    fn affect<P: Players>(
        self,
        outcome: Outcome,
        working: Working<'_>,
        players: &mut P,
    ) -> Played<P> {
        let Working { caster, model, power, target, .. } = working;
        let (seat, mut casualty) = (caster.owner(), Casualty::new(self, target));
        players.about(0, || power.name.clone());
        let near =
            power.range.and_then(|it| players.models_near(target, it, Who(caster.id, model)));
        let line = casualty.in_line(near.as_deref());
        match &power.effect {
            Effect::Attack { hits, arm } => {
                // The hits are spread evenly, and a model that resists escapes its whole share.
                let hits = usize::from(roll_amount(players, &HITS, seat, *hits)?);
                let share = hits / line.len().max(1);
                let (more, rest) = line.split_at(hits - share * line.len());
                let more = self.yielding(working, more, players)?;
                let rest = self.yielding(working, if share > 0 { rest } else { &[] }, players)?;
                let hit = Hit {
                    penetration: arm.penetration.as_deref(),
                    ..Hit::plain(
                        seat,
                        Blow::plain(arm, caster.stats(model).s)
                            .with(arm.marks.shot[usize::from(!caster.stance(Trigger::Turn).moved)]),
                    )
                };
                match [&more[..], &rest].concat()[..] {
                    [one] => {
                        casualty.take(players, hit, (share + more.len()) as u16, Some(&[one]))?;
                    }
                    ref all => {
                        (0..share).try_for_each(|_| casualty.take_each(players, hit, all))?;
                        casualty.take_each(players, hit, &more)?;
                    }
                }
                Ok(casualty.settle(outcome).then(target.does(UnitAct::Nerve)))
            }
            &Effect::Change { stat, by } => {
                let affected = self.yielding(working, &line, players)?;
                let reached = |member: &&Unit| line.iter().any(|who| who.0 == member.id);
                Ok(outcome.and_all(self.company(target).rev().filter(reached).map(|member| {
                    let models = affected.iter().filter(|who| who.0 == member.id);
                    let models = models.map(|who| who.1).collect();
                    Fact::Changed { unit: member.id, models, stat, by, caster: seat }
                })))
            }
            &Effect::Move(inches) => self.carry(outcome, target, inches, players),
            &Effect::Heal(wounds) => Ok(outcome.and_all(self.healed(target, wounds))),
            Effect::Hide => Ok(outcome.and(target.becomes(State::Hidden, Until::Cleared))),
            Effect::Pin => {
                // One roll to resist stands for the whole unit.
                let yields =
                    !self.yielding(working, &line[..line.len().min(1)], players)?.is_empty();
                Ok(outcome.and(match yields {
                    true => target.becomes(State::Pinned, Until::NextTurn),
                    false => Fact::Resisted { unit: target.id, resisted: 1, of: 1 },
                }))
            }
            Effect::Text if self.company(target).any(|it| self.resists(working, it).is_some()) => {
                let of = players.affected(seat, target, line.len())?;
                let resisted = (of - self.yielding(working, &line[..of], players)?.len()) as u16;
                let told = Fact::Resisted { unit: target.id, resisted, of: of as u16 };
                Ok(outcome.and_all((of > 0).then_some(told)))
            }
            Effect::Text => Ok(outcome),
        }
    }

    /// Whether a power would do anything to a unit.
    pub(in crate::kr) fn could_work(self, effect: &Effect, unit: &Unit) -> bool {
        let is_free = || !unit.is_vehicle() && !self.is_engaged(unit);
        match effect {
            Effect::Move(_) => is_free() && !unit.is(State::Broken),
            Effect::Heal(wounds) => !self.healed(unit, *wounds).is_empty(),
            Effect::Hide => is_free() && !unit.is(State::Hidden),
            Effect::Pin => unit.can_be_pinned(),
            Effect::Attack { .. } | Effect::Change { .. } | Effect::Text => true,
        }
    }

    /// A unit moves at a walk. At the table, the log tells its owner to.
    fn carry<P: Players>(
        self,
        outcome: Outcome,
        unit: &Unit,
        inches: u8,
        players: &mut P,
    ) -> Played<P> {
        let travel = Travel::Advance(inches);
        if self.battle.terms.screen {
            let usual = self.usual_stride(unit, Pace::Walk, None);
            players.path(
                unit,
                Stride { m: inches, multiple: 1, extra: 0, lumbers: false, leap: None, ..usual },
            )?;
            players.travel(unit, travel)?;
        }
        Ok(outcome.and(Fact::Shifted(unit.id, travel)).and_all(unit.ceases(State::Overwatch)))
    }

    /// The facts of a unit's living models regaining some Wounds between them.
    fn healed(self, unit: &Unit, mut left: u8) -> Vec<Fact> {
        let heal = |member: &Unit| {
            let before = left;
            let after = |model: usize| {
                let lost = if member.wounds(model) > 0 { member.wounds_lost(model) } else { 0 };
                let regained = lost.min(left);
                left -= regained;
                member.wounds(model) + regained
            };
            let wounds = (0..member.models().len()).map(after).collect();
            (left < before).then_some(Fact::Wounds(member.id, wounds))
        };
        self.company(unit).filter_map(heal).collect()
    }

    /// What the models of the target, or of a character in it, need to resist, if they may.
    fn resists(self, working: Working<'_>, member: &Unit) -> Option<u8> {
        let Working { caster, target, resistible, .. } = working;
        let hostile = self.battle.side(target.owner()) != self.battle.side(caster.owner());
        let psykers = self.characters(target).flat_map(Unit::psykers).count();
        (resistible && hostile && member.is_infantry() && !member.has(Ability::Daemon))
            .then(|| resist_needs(self.rules(), member.sheet.resists_on, psykers as u8))
    }

    /// Those of some models who fail to resist, or may not try.
    fn yielding<D: Dice>(
        self,
        working: Working<'_>,
        models: &[Who],
        dice: &mut D,
    ) -> Result<Vec<Who>, D::Wait> {
        let mut yielding = Vec::new();
        for alike in self.kr.units.sorts(models.iter().copied()) {
            let count = alike.len() as u16;
            let failed = match self.kr.unit(alike[0].0).and_then(|it| self.resists(working, it)) {
                Some(needs) => unresisted(dice, working.target.owner(), needs, count)?,
                None => count,
            };
            yielding.extend(&alike[..failed.into()]);
        }
        Ok(yielding)
    }
}
