//! How the bots that weigh their choices play 4th and 6th edition: its phases, transports and challenges.

mod answers;
mod appraisal;
mod courses;
mod effort;
mod placing;
mod random;

use appraisal::{Actor, Attention};
use board::{Inches, Point};
pub(crate) use effort::Effort;
use engine::{Advice, Request};
use field::Cover;
pub(crate) use random::Random;
use rules::combat::{
    TurnPhase, UnitId,
    screen::{Leader, Placing, Plan, Situation},
};
use serde_json::Value;

use crate::judgement::{self, Temper, apart, best, inches};

/// What a dash, or a charge, must gain over doing nothing to be worth it.
const TROUBLE: f32 = 1.0;
/// A unit with no post does not think of dashing if it could shoot away this share of its own cost.
const GOOD_SHOT: f32 = 0.1;

pub(crate) struct General {
    temper: Temper,
    effort: Effort,
    /// The spot that it had in mind when it chose its last plan.
    goal: Option<(UnitId, Point)>,
}

impl General {
    pub(crate) fn new(temper: Temper, effort: Effort) -> Self {
        Self { temper, effort, goal: None }
    }

    fn appraise<'a>(&self, view: Situation<'a>, unit: UnitId) -> Option<Actor<'a>> {
        self.appraise_for(view, unit, &[Plan::Move])
    }

    /// Weighing an enemy is dear, so it weighs only those that some plans need.
    fn appraise_for<'a>(
        &self,
        view: Situation<'a>,
        unit: UnitId,
        plans: &[Plan],
    ) -> Option<Actor<'a>> {
        let temper =
            self.temper.facing(view.is_ahead(), view.turns_left()).in_stance(view.stance(unit));
        let target = |plan: &Plan| match *plan {
            Plan::Shoot(it) | Plan::ShootToCharge(it) | Plan::Charge(it) => Some(it),
            _ => None,
        };
        let nearest = match () {
            () if plans.contains(&Plan::Move) || plans.contains(&Plan::GetOut) => self.effort.foes,
            () if plans.contains(&Plan::Dash) || plans.contains(&Plan::Use) => self.effort.foes / 2,
            () => 0,
        };
        let mut own = view.unit(unit)?;
        if let Some(zone) = view.zone(view.seat).filter(|_| !own.is_down) {
            // It looks at the enemy from a place of its own in the line.
            own.middle = zone.vacancy(view.table(), view.friends().filter(|it| it.is_down).count());
        }
        let targets = &Vec::from_iter(plans.iter().filter_map(target));
        Some(Actor::new(view, own, (temper, self.effort), Attention { nearest, targets }))
    }

    fn plan_move(&mut self, it: &Actor<'_>, plans: &[Plan]) -> Plan {
        let (plan, (spot, _)) = match plans.contains(&Plan::GetOut) {
            true => match it.way_out() {
                Some(out) => (Plan::GetOut, out),
                None => return Plan::Stay,
            },
            false => (Plan::Move, it.best_move(it.body.walk, true)),
        };
        self.goal = Some((it.own.id, spot));
        let is_worth_it = |plan: &&Plan| match **plan {
            Plan::Board(_) => it.wants_a_lift(),
            Plan::Join(_) => true,
            _ => false,
        };
        plans.iter().find(is_worth_it).copied().unwrap_or(if spot == it.own.middle {
            Plan::Stay
        } else {
            plan
        })
    }
}

/// Of some units, the one that is nearest to an enemy.
fn foremost(view: Situation<'_>, units: &[UnitId]) -> Option<UnitId> {
    let enemies = Vec::from_iter(view.enemies().map(|it| it.middle));
    let distance = |at: Point| enemies.iter().map(|it| it.distance_squared(at)).min();
    units
        .iter()
        .filter_map(|it| view.unit(*it))
        .min_by_key(|it| distance(it.middle))
        .map(|it| it.id)
}

impl Leader for General {
    /// Passengers get out before their transport moves.
    fn activate(
        &mut self,
        view: Situation<'_>,
        phase: TurnPhase,
        ready: &[UnitId],
    ) -> Option<UnitId> {
        let moves = phase == TurnPhase::Movement;
        let rider = ready.iter().copied().find(|it| moves && view.is_aboard(*it));
        let leader = || (moves && self.effort.clears_the_way).then(|| foremost(view, ready))?;
        rider.or_else(leader).or(ready.first().copied())
    }

    fn plan(&mut self, view: Situation<'_>, unit: UnitId, plans: &[Plan]) -> Plan {
        self.goal = None;
        let Some(it) = (plans.len() > 1).then(|| self.appraise_for(view, unit, plans)).flatten()
        else {
            return Plan::Stay;
        };
        if plans.contains(&Plan::Move) || plans.contains(&Plan::GetOut) {
            return self.plan_move(&it, plans);
        }
        let worth = |plan: &Plan| match *plan {
            Plan::Shoot(target) => it.shot(target),
            Plan::ShootToCharge(target) => it.shot(target) * 0.5 + it.charge(target) - TROUBLE,
            Plan::Charge(target) => it.charge(target) - TROUBLE - it.work_in_hand(),
            Plan::Use => it.danger() * 0.3 - TROUBLE,
            Plan::Repair => TROUBLE * 3.0,
            Plan::Thrust => TROUBLE,
            Plan::Arrive(way) => it.appeal(way),
            Plan::Stay
            | Plan::Dash
            | Plan::Move
            | Plan::GetOut
            | Plan::Board(_)
            | Plan::Join(_)
            | Plan::Part(_) => 0.0,
        };
        let (plan, gain) =
            best(plans.iter().rev().map(|plan| (*plan, worth(plan)))).unwrap_or((Plan::Stay, 0.0));
        let is_idle = it.destination().is_some() || gain < it.own.points * GOOD_SHOT;
        match (is_idle && plans.contains(&Plan::Dash)).then(|| it.dash()) {
            Some((spot, dash)) if dash - TROUBLE > gain => {
                // A good roll takes it on in the same line, unless the spot itself was the goal.
                let (here, mean) = (it.own.middle, it.own.stride.mean_dash());
                let is_farther = apart(here, spot) > mean - 0.1;
                self.goal = Some((
                    unit,
                    if is_farther {
                        here.along(spot, Inches::whole(mean.max(6.0) as i32))
                    } else {
                        spot
                    },
                ));
                Plan::Dash
            }
            _ => plan,
        }
    }

    fn place(&mut self, view: Situation<'_>, unit: UnitId, placing: Placing) -> Point {
        match (self.goal.take(), placing) {
            (Some((known, spot)), Placing::Move(_) | Placing::GetOut(_)) if known == unit => spot,
            (_, Placing::Misplace) => {
                let army = view.friends().filter(|it| it.is_down).map(|it| it.middle);
                judgement::out_of_the_way(view.table(), army.chain(view.markers()))
            }
            _ => self.appraise(view, unit).map_or(view.table().centre(), |it| it.spot(placing)),
        }
    }

    fn waits(&mut self, view: Situation<'_>, unit: UnitId, drops: bool) -> bool {
        let Some((own, zone)) = view.unit(unit).zip(view.zone(view.seat)) else { return false };
        let post = appraisal::post(view, &own, &[], [&view.goals(view.seat), &[]], self.temper);
        judgement::waits(&appraisal::body(view, &own), drops, post, (zone, view.table()))
    }

    fn goes_to_ground(&mut self, view: Situation<'_>, unit: UnitId, firer: UnitId) -> bool {
        let Some((own, firer)) = view.unit(unit).zip(view.unit(firer)) else { return false };
        let (fire, gap) = (view.firepower(&firer, &own), inches(view.gap(&own, &firer)));
        let [open, covered] = [Cover::Open, Cover::Light]
            .map(|it| appraisal::harm(&fire, firer.has_moved, gap, it).min(own.models));
        let (by_cover, least) = ((open - covered) * own.points / own.models, own.points * 0.08);
        if by_cover * 0.5 <= least {
            return false;
        }
        let saved = by_cover * if view.has_cover(&firer, &own) { 0.5 } else { 0.3 };
        saved > least
            && self
                .appraise(view, unit)
                .is_some_and(|it| !it.is_a_turn_worth(saved * self.temper.caution))
    }

    fn answer(
        &mut self,
        view: Situation<'_>,
        request: &Request,
        advice: &dyn Fn() -> Option<Advice>,
    ) -> Option<Value> {
        answers::answer(view, self.temper, request, advice)
    }
}
