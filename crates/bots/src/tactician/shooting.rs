//! The Shooting phase: at whom, with what, and under which Order.

use effects::{Ability, Cost, Defence, Drill, Mechanism};
use rules::kr::{Act, Aim, Gun, Menu, Plan, Sight, State, Trigger, Unit, UnitAct};

use super::{Mind, best, force::Force, worthwhile};
use crate::{
    judgement::apart,
    odds::{Mode, PINNED, Role},
};

/// How many targets a unit chooses among.
const MOST_MARKS: usize = 5;

/// A target that a unit has a shot at.
struct Mark<'a> {
    force: Force<'a>,
    sight: Sight,
    weight: f32,
}

impl<'a> Mind<'a> {
    fn marks(
        self,
        unit: &'a Unit,
        targets: impl Iterator<Item = &'a Unit>,
        trigger: Trigger,
    ) -> Vec<Mark<'a>> {
        let goals = self.view.goals(self.view.seat);

        let mark = |target: &'a Unit| {
            let mut sight = self.view.sight(Aim { shooter: unit, target, trigger, held: &[] })?;
            if unit.is_under(Mechanism::SplitFire) {
                sight.ranges.retain(|(who, _)| {
                    self.view.unit(who.0).is_some_and(|it| it.has_a_shot(who.1))
                });
            }
            let force = self.force(target);
            Some(Mark { weight: self.weight(&force, &goals), force, sight })
        };
        // Sight is dear to measure, so of many it looks at the nearest first.
        let mut targets = Vec::from_iter(targets);
        targets.sort_by_key(|it| {
            self.view.stand(it).middle().distance_squared(self.view.stand(unit).middle())
        });
        targets.into_iter().filter_map(mark).take(MOST_MARKS).collect()
    }

    pub(super) fn shoot(self, unit: &'a Unit, menu: &Menu) -> Option<Plan> {
        let targets = menu.plans.iter().filter_map(|(plan, _)| {
            if let Plan::Shoot(target) = plan { self.view.unit(*target) } else { None }
        });
        // A Broken Elite has targets only once it has an Order, and splitting its fire costs it nothing.
        if unit.is(State::Broken)
            && let Some(split) = menu.orders().find(|order| order.does(Mechanism::SplitFire))
        {
            return Some(Plan::Order(split));
        }
        let (own, marks) = (self.force(unit), self.marks(unit, targets, Trigger::Turn));
        if unit.is_under(Mechanism::Suppress) {
            return best(
                marks
                    .iter()
                    .map(|mark| (Plan::Shoot(mark.force.unit.id), self.suppression(&own, mark))),
            )
            .map(|(plan, _)| plan);
        }
        let mode = self.odds.modes.of(unit.stance(Trigger::Turn));
        let worth = |mark: &Mark<'_>, mode| {
            mark.force.rattled_by(own.volley(&mark.force, mode, &mark.sight)) * mark.weight
        };
        let (mark, usual) = best(marks.iter().map(|mark| (mark, worth(mark, mode))))?;
        let pinning = |order: Drill, mark: &Mark<'_>| {
            let can_pin = order.effects.firing.pins
                && mark.force.unit.can_be_pinned()
                && self.view.turns_left() > 1;
            if can_pin {
                self.odds.wavers(self.view.leadership(mark.force.unit)) * mark.force.worth * PINNED
            } else {
                0.0
            }
        };
        let under = |order| {
            worth(mark, self.odds.modes.under(order, mode == Mode::MOVED)) + pinning(order, mark)
        };
        let gain = |order: Drill| match order.effects.mechanism {
            Some(Mechanism::PickOnSixes) => under(order) * (1.0 + self.premium(mark) / 4.0) - usual,
            Some(Mechanism::SplitFire) if marks.len() > 1 && own.variety() > 1 => {
                let mut split = vec![0.0_f32; own.variety()];
                for mark in &marks {
                    let each = split.iter_mut().zip(own.aimed(&mark.force, mode, &mark.sight));
                    each.for_each(|(best, harm)| {
                        *best = best.max(harm.min(mark.force.worth) * mark.weight);
                    });
                }
                split.iter().sum::<f32>() - usual * 1.1
            }
            Some(Mechanism::Suppress) => {
                marks
                    .iter()
                    .map(|mark| self.suppression(&own, mark) + pinning(order, mark))
                    .fold(0.0, f32::max)
                    - usual
            }
            // It keeps its head down only if its fire is worth little.
            _ if order.effects.defence != Defence::default() && usual < own.worth * 0.02 => {
                let appraisal = self.appraise(unit);
                let [open, covered] = [Mode::STILL, self.odds.modes.against(order)]
                    .map(|mode| appraisal.rate_against(own.middle, None, mode).shot_at);
                (open - covered).min(open * 0.4) + under(order) - usual * 1.3
            }
            _ if self.costs(order, Cost::CantFire) && self.view.turns_left() > 1 => {
                under(order) - 2.0 * usual
            }
            _ => under(order) - usual,
        };
        let order = worthwhile(menu.orders().map(|order| (Plan::Order(order), gain(order))));
        // To fire gives a hidden unit away.
        let price =
            if unit.is(State::Hidden) { own.worth * 0.02 * self.temper.caution } else { 0.0 };
        order
            .or(Some(Plan::Shoot(mark.force.unit.id)))
            .filter(|_| usual > price || order.is_some_and(|_| price == 0.0))
    }

    /// How much more the best model in a target is worth than its rank and file.
    fn premium(self, mark: &Mark<'a>) -> f32 {
        match self.view.company(mark.force.unit).any(|it| it.has(Ability::Independent)) {
            _ if mark.force.variety() < 2 => 0.0,
            true => 1.0,
            false => 0.5,
        }
    }

    /// KR-31: the charge that it might stop, and the shots that it draws if it does not.
    fn suppression(self, own: &Force<'_>, Mark { force: foe, sight, weight }: &Mark<'_>) -> f32 {
        let (range, charge) = (apart(own.middle, foe.middle), Role::CHARGING);
        if !foe.unit.can_be_suppressed() || range > foe.run + 2.0 || self.view.turns_left() < 2 {
            return 0.0;
        }
        let menace = foe.blows(own, charge) - own.blows(foe, charge.reversed());
        let dares = 1.0 - self.odds.wavers(self.view.leadership(foe.unit));
        match menace > 0.0 {
            true => {
                (1.0 - dares) * menace * (self.temper.caution + 0.3)
                    + dares * weight * own.volley(foe, Mode::SNAP, sight)
            }
            false => 0.0,
        }
    }

    /// A gun is held if everyone who has it has a better, or under Split Fire, has a better target.
    pub(super) fn hold_fire(self, unit: &'a Unit, guns: &[Gun]) -> Option<Vec<Gun>> {
        let &Act::Unit(_, UnitAct::Aim(target, trigger)) = self.view.act? else { return None };
        let (target, splits) = (
            self.view.unit(target)?,
            unit.is_under(Mechanism::SplitFire) && trigger == Trigger::Turn,
        );
        let (stand, mode) = (self.view.stand(unit), self.odds.modes.of(unit.stance(trigger)));
        let shot = |firer: &Unit, gun: Gun, model, target: &Unit| {
            let range = stand.middle().distance(self.view.stand(target).middle())
                - self.view.stand(target).hull.radius.half();
            let cover =
                self.view.features().at(self.view.stand(target).middle()).map(|piece| piece.cover);
            self.odds.shot(self.entry(firer), [model, gun.1], self.entry(target), mode, range)
                [cover.unwrap_or_default() as usize]
        };
        let is_outdone = |gun: &Gun| {
            let Some(firer) = self.view.unit(gun.0) else { return false };
            let kinds = self.entry(firer).kinds.iter().copied();
            let mut carriers =
                kinds.filter(|model| firer.sheet.models[*model].weapons.contains(&gun.1));
            carriers.all(|model| {
                let others = firer.sheet.models[model].weapons.iter().map(|arm| Gun(gun.0, *arm));
                let mut others = others
                    .filter(|other| other != gun && guns.contains(other) && !firer.is_vehicle())
                    .peekable();
                if others.peek().is_none() && !splits {
                    return false;
                }
                let here = shot(firer, *gun, model, target);
                let mut elsewhere = self.view.enemies().filter(|other| {
                    splits && self.view.sees(unit, other) && !self.view.is_engaged(other)
                });
                others.any(|other| shot(firer, other, model, target) > here * 1.2)
                    || elsewhere.any(|other| shot(firer, *gun, model, other) > here * 1.3)
            })
        };
        Some(guns.iter().copied().filter(is_outdone).collect())
    }
}
