//! The bot that does anything that is legal.

use board::{Hour, Inches, Point};
use engine::{Advice, Request, Shape};
use rules::combat::{
    TurnPhase, UnitId,
    screen::{Leader, Placing, Plan, Situation},
};
use serde_json::{Value, json};

pub(crate) struct Random;

/// A number below `count` that follows from the moves so far.
fn pick(view: Situation<'_>, salt: usize, count: usize) -> usize {
    (dice::mix(view.moment(), salt as u64) % count.max(1) as u64) as usize
}

impl Leader for Random {
    fn activate(
        &mut self,
        view: Situation<'_>,
        phase: TurnPhase,
        ready: &[UnitId],
    ) -> Option<UnitId> {
        ready.get(pick(view, phase as usize, ready.len())).copied()
    }

    fn plan(&mut self, view: Situation<'_>, unit: UnitId, plans: &[Plan]) -> Plan {
        let number = view.unit(unit).map_or(0, |it| it.number.into());
        plans.get(pick(view, number + plans.len(), plans.len())).copied().unwrap_or(Plan::Stay)
    }

    fn place(&mut self, view: Situation<'_>, unit: UnitId, placing: Placing) -> Point {
        let (table, here) =
            (view.table(), view.unit(unit).filter(|it| it.is_down).map(|it| it.middle));
        let (from, most) = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                (zone.vacancy(table, pick(view, 1, 7)), 3)
            }
            Placing::Infiltrate | Placing::DeepStrike | Placing::Misplace => (table.centre(), 24),
            Placing::Scout(most)
            | Placing::Redeploy(most)
            | Placing::Move(most)
            | Placing::GetOut(most) => (here.unwrap_or(table.centre()), most),
        };
        let inches = Inches::whole(pick(view, 2, usize::from(most) + 1) as i32);
        table.bounds().nearest(from.towards(Hour::TWELVE.turned(pick(view, 3, 12) as u8), inches))
    }

    fn goes_to_ground(&mut self, view: Situation<'_>, _: UnitId, _: UnitId) -> bool {
        pick(view, 4, 8) == 0
    }

    fn answer(
        &mut self,
        view: Situation<'_>,
        request: &Request,
        _: &dyn Fn() -> Option<Advice>,
    ) -> Option<Value> {
        let Shape::One { options } = &request.shape else { return None };
        options.get(pick(view, request.ask.key.len(), options.len())).map(|it| json!(it.id))
    }
}
