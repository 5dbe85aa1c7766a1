//! The Movement phase: where to go, under which Order, and whether to charge.

use board::Point;
use effects::{Ability, Drill, Mechanism};
use rules::kr::{Cover, Menu, Pace, Path, Plan, State, Stride, Unit, UnitId};

use super::{Mind, courses::Intent, worthwhile};
use crate::{
    judgement::{apart, length},
    odds::{Mode, Role},
};

/// What an Order must gain to be worth trying.
const ORDER_COST: f32 = 0.2;

impl<'a> Mind<'a> {
    /// A big, raw unit gains most from a character, and shields him best.
    pub(super) fn need_of_a_leader(self, host: &Unit) -> f32 {
        host.strength() as f32 / (1.0 + f32::from(host.quality() as u8))
    }

    pub(super) fn join(self, character: &Unit, menu: &Menu) -> Option<Plan> {
        let need = |plan: Plan| {
            let Plan::Join(host) = plan else { return None };
            Some((plan, self.need_of_a_leader(self.view.unit(host)?)))
        };
        // To join before a unit has moved would hold it back, or move him twice.
        let moved = self.view.round() == 0 || character.is(State::Settled);
        worthwhile(menu.plans.iter().filter(|_| moved).filter_map(|(plan, _)| need(*plan)))
    }

    pub(super) fn manoeuvre(
        self,
        unit: &'a Unit,
        menu: &Menu,
        known: Option<Intent>,
    ) -> (Option<Plan>, Option<Intent>) {
        let offered = |plan: &Plan| menu.plans.iter().any(|(offered, _)| offered == plan);
        if unit.is(State::Settled) {
            return (self.join(unit, menu), None);
        }
        if let Some(intent) = known
            .filter(|intent| unit.is(State::TriedOrder) && intent.plan.as_ref().is_none_or(offered))
        {
            return (intent.plan, known);
        }
        let appraisal = self.appraise(unit);
        let stay = appraisal.stay();
        let moves = menu.plans.iter().filter_map(|(plan, _)| appraisal.course(*plan));
        let course = moves.fold(stay, |best, next| {
            if next.rating.total() > best.rating.total() + self.temper.inertia {
                next
            } else {
                best
            }
        });
        // A failed Order leaves Default play, and each takes the same test, so its chance is no matter.
        let gains = menu.plans.iter().filter_map(|&(plan, _)| {
            let Plan::Order(drill) = plan else { return None };
            let (ordered, total) = appraisal.under(drill, course, stay)?;
            Some(((plan, ordered), total - course.rating.total() - ORDER_COST))
        });
        match worthwhile(gains) {
            Some((order, ordered)) => (Some(order), Some(ordered.intent)),
            // A lone character who stays must still settle, to join a unit.
            None if course.intent.plan.is_none() && unit.has(Ability::Independent) => {
                (Some(Plan::Go(Pace::Walk)).filter(offered), Some(course.intent))
            }
            None => (course.intent.plan, Some(course.intent)),
        }
    }

    pub(super) fn destination(
        self,
        unit: &'a Unit,
        stride: Stride,
        known: Option<Intent>,
    ) -> Point {
        let planned = known.filter(|intent| {
            intent.plan.is_none() || intent.inches == stride.inches(Path::default())
        });
        planned.map_or_else(
            || {
                let appraisal = self.appraise(unit);
                let (stay, going) =
                    (appraisal.stay(), appraisal.march(Plan::Go(stride.pace), stride));
                going
                    .filter(|going| {
                        stride.pace == Pace::Run || going.rating.total() > stay.rating.total()
                    })
                    .unwrap_or(stay)
                    .intent
                    .goal
            },
            |intent| intent.goal,
        )
    }

    pub(super) fn would_advance(self, unit: &'a Unit, firer: &Unit, known: Option<Intent>) -> bool {
        let (from, firer) = (self.view.stand(unit).middle(), self.view.stand(firer).middle());
        let goal = self.destination(
            unit,
            self.view.stride(unit, Pace::Walk, None),
            known.map(|it| Intent { plan: None, ..it }),
        );
        apart(from.step_towards(goal, length(1.0)), firer) < apart(from, firer)
    }

    pub(super) fn charge_target(self, unit: &'a Unit, known: Option<Intent>) -> Option<UnitId> {
        known
            .and_then(|intent| intent.target)
            .or_else(|| self.appraise(unit).charge()?.intent.target)
    }

    /// KR-44 to KR-46. To push a beaten enemy back is worth a round of fire at it.
    pub(super) fn assault_order(self, unit: &'a Unit, menu: &Menu, known: Option<Intent>) -> Plan {
        let order = self.charge_target(unit, known).and_then(|target| {
            let (own, foe) = (self.force(unit), self.force(self.view.unit(target)?));
            let round =
                |order| self.round(&own, &foe, Role::Charging(self.odds.drilled(order, None)), 1.0);
            let gain = |drill: Drill| match () {
                _ if drill.does(Mechanism::PushBack) && round(None) > 0.0 => {
                    0.5 * (own.fire(&foe, Mode::STILL, 2.0, Cover::Open)
                        - self.round(&own, &foe, Role::Fighting, 1.0))
                }
                _ if drill.effects.melee.rerolls_ones_against_leader && foe.models > 1.0 => {
                    0.01 * foe.worth / foe.models
                }
                _ => round(Some(drill)) - round(None),
            };
            worthwhile(menu.orders().map(|order| (Plan::Order(order), gain(order))))
        });
        order.unwrap_or(Plan::Go(Pace::Charge))
    }

    /// What another round against some enemies is worth.
    pub(super) fn fight_on(
        self,
        unit: &'a Unit,
        enemies: impl IntoIterator<Item = &'a Unit>,
    ) -> f32 {
        let own = self.force(unit);
        enemies
            .into_iter()
            .map(|enemy| self.round(&own, &self.force(enemy), Role::Fighting, 1.0))
            .sum()
    }

    /// Only what can walk away does, and then only from a fight that it is losing.
    pub(super) fn should_break_off(self, unit: &'a Unit) -> bool {
        (unit.is_vehicle() || unit.has(Ability::Monstrous))
            && self.fight_on(unit, self.view.opponents(unit)) <= 0.0
    }
}
