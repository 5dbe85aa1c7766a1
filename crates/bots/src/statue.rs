//! The yardstick: a bot that never moves, and fires at the first target that it is offered.

use board::Point;
use engine::{Advice, Request};
use rules::{
    combat::{TurnPhase, UnitId, screen as later},
    kr::{
        Act, Chance, Decision, Gun, Menu, Phase, Pick, Plan, Response, Unit, UnitAct, Who,
        screen::{Captain, Placing, Situation},
    },
};
use serde_json::Value;

pub(crate) struct Statue;

impl Captain for Statue {
    fn activate(&mut self, _: Situation<'_>, phase: Phase, ready: &[&Unit]) -> Option<UnitId> {
        ready.first().filter(|_| phase == Phase::Shooting).map(|unit| unit.id)
    }

    fn plan(&mut self, view: Situation<'_>, _: &Unit, menu: &Menu) -> Option<Plan> {
        let shoots = matches!(view.act, Some(Act::Unit(_, UnitAct::Plan(Phase::Shooting))));
        menu.plans.iter().map(|(plan, _)| *plan).find(|it| shoots && matches!(it, Plan::Shoot(_)))
    }

    fn place(&mut self, view: Situation<'_>, unit: &Unit, placing: Placing) -> Point {
        match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                zone.vacancy(view.table(), view.friends().count())
            }
            Placing::DeepStrike | Placing::Misplace => view.table().centre(),
            Placing::Infiltrate | Placing::Move(_) | Placing::GetOut(_) => {
                view.stand(unit).middle()
            }
        }
    }

    fn pick(&mut self, _: Situation<'_>, _: Pick, _: &[&Unit]) -> Option<UnitId> {
        None
    }

    fn pick_model(&mut self, _: Situation<'_>, _: &[Who]) -> Option<Who> {
        None
    }

    fn hold_fire(&mut self, _: Situation<'_>, _: &Unit, _: &[Gun]) -> Vec<Gun> {
        Vec::new()
    }

    fn decides(&mut self, _: Situation<'_>, _: &Unit, _: Decision<'_>) -> bool {
        false
    }

    fn react(&mut self, _: Situation<'_>, _: &[Response]) -> Option<Response> {
        None
    }

    fn takes(&mut self, _: Situation<'_>, _: &Unit, _: Chance) -> bool {
        false
    }

    fn answer(&mut self, _: Situation<'_>, _: &Request) -> Option<Value> {
        None
    }
}

impl later::Leader for Statue {
    fn activate(
        &mut self,
        _: later::Situation<'_>,
        phase: TurnPhase,
        ready: &[UnitId],
    ) -> Option<UnitId> {
        ready.first().copied().filter(|_| phase == TurnPhase::Shooting)
    }

    fn plan(&mut self, _: later::Situation<'_>, _: UnitId, plans: &[later::Plan]) -> later::Plan {
        use later::Plan::{Arrive, Shoot, Stay};
        plans.iter().copied().find(|it| matches!(it, Shoot(_) | Arrive(_))).unwrap_or(Stay)
    }

    fn place(
        &mut self,
        view: later::Situation<'_>,
        unit: UnitId,
        placing: later::Placing,
    ) -> Point {
        match placing {
            later::Placing::Deploy(zone) | later::Placing::WalkOn(zone) => {
                zone.vacancy(view.table(), view.friends().filter(|it| it.is_down).count())
            }
            _ => view
                .unit(unit)
                .filter(|it| it.is_down)
                .map_or(view.table().centre(), |it| it.middle),
        }
    }

    fn goes_to_ground(&mut self, _: later::Situation<'_>, _: UnitId, _: UnitId) -> bool {
        false
    }

    fn answer(
        &mut self,
        _: later::Situation<'_>,
        _: &Request,
        _: &dyn Fn() -> Option<Advice>,
    ) -> Option<Value> {
        None
    }
}
