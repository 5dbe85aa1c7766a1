//! How the bots that weigh their choices play 41kR: its moves, Orders, Reactions and powers.

mod appraisal;
mod arrival;
mod courses;
mod force;
mod movement;
mod psychic;
mod reactions;
mod rides;
mod shooting;

use board::Point;
use effects::{Ability, Cost, Drill};
use engine::Request;
use rules::kr::{
    Act, Chance, Decision, Gun, Menu, Phase, Pick, Plan, Response, Unit, UnitAct, UnitId, Who,
    screen::{Captain, Placing, Situation},
};
use serde_json::Value;

use crate::{
    SharedOdds,
    judgement::{Temper, best},
    odds::{Entry, OddsCache},
};

pub(crate) struct Tactician {
    temper: Temper,
    odds: SharedOdds,
    /// The move that it last settled on, so as not to work it out again.
    intent: Option<courses::Intent>,
}

/// All that one decision is made with.
#[derive(Clone, Copy)]
struct Mind<'a> {
    view: Situation<'a>,
    odds: &'a OddsCache,
    temper: Temper,
}

impl<'a> Mind<'a> {
    #[inline]
    fn entry(self, unit: &Unit) -> &'a Entry {
        self.odds.entry(self.view, unit)
    }

    fn costs(self, drill: Drill, cost: Cost) -> bool {
        self.view.rules().drills[drill].next_turn.contains(&cost)
    }
}

impl Tactician {
    pub(crate) fn new(temper: Temper, odds: SharedOdds) -> Self {
        Self { temper, odds, intent: None }
    }

    fn mind<'a>(&'a self, view: Situation<'a>) -> Mind<'a> {
        let odds = self.odds.0.get_or_init(|| OddsCache::new(view));
        Mind { view, odds, temper: self.temper.facing(view.is_ahead(), view.turns_left()) }
    }

    /// As [`Self::mind`], in the stance of the unit in hand.
    fn mind_of<'a>(&'a self, view: Situation<'a>, unit: &Unit) -> Mind<'a> {
        let mind = self.mind(view);
        Mind { temper: mind.temper.in_stance(view.stance(unit)), ..mind }
    }

    fn intent(&self, view: Situation<'_>, unit: &Unit) -> Option<courses::Intent> {
        self.intent.filter(|intent| (intent.unit, intent.round) == (unit.id, view.round()))
    }
}

/// The one that is worth most, if that is worth anything.
fn worthwhile<T>(options: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
    best(options).filter(|(_, worth)| *worth > 0.0).map(|(option, _)| option)
}

impl Captain for Tactician {
    /// Passengers get out before their transport moves. A lone character moves last, to join a unit
    /// where that has ended.
    fn line_up(&self, units: &mut [&Unit]) -> usize {
        units.sort_by_key(|unit| (unit.is_present(), unit.has(Ability::Independent)));
        1
    }

    fn activate(&mut self, _: Situation<'_>, _: Phase, ready: &[&Unit]) -> Option<UnitId> {
        ready.first().map(|unit| unit.id)
    }

    fn plan(&mut self, view: Situation<'_>, unit: &Unit, menu: &Menu) -> Option<Plan> {
        let mind = self.mind_of(view, unit);
        match view.act? {
            Act::Unit(_, UnitAct::Attach) => mind.join(unit, menu),
            Act::Unit(_, UnitAct::Mount) => mind.mount(unit, menu),
            Act::Unit(_, UnitAct::Plan(Phase::Movement)) if !unit.is_present() => {
                mind.should_get_out(unit).then_some(Plan::GetOut)
            }
            Act::Unit(_, UnitAct::DeclareCharge) => {
                Some(mind.assault_order(unit, menu, self.intent(view, unit)))
            }
            Act::Unit(_, UnitAct::Plan(Phase::Shooting)) => mind.shoot(unit, menu),
            Act::Unit(_, UnitAct::Plan(Phase::Psychic)) => mind.cast(unit, menu),
            _ => {
                let (plan, intent) = mind.manoeuvre(unit, menu, self.intent(view, unit));
                self.intent = intent;
                plan
            }
        }
    }

    fn place(&mut self, view: Situation<'_>, unit: &Unit, placing: Placing) -> Point {
        let mind = self.mind_of(view, unit);
        match placing {
            Placing::Move(stride) => mind.destination(unit, stride, self.intent(view, unit)),
            Placing::Deploy(zone) | Placing::WalkOn(zone) => mind.deploy(unit, zone),
            Placing::Infiltrate => mind.infiltrate(unit),
            Placing::DeepStrike => mind.deep_strike(unit),
            Placing::GetOut(_) => mind.way_out(unit),
            Placing::Misplace => mind.misplace(),
        }
    }

    fn waits(&mut self, view: Situation<'_>, unit: &Unit) -> bool {
        self.mind(view).waits(unit)
    }

    fn pick(&mut self, view: Situation<'_>, why: Pick, units: &[&Unit]) -> Option<UnitId> {
        let (mind, Act::Unit(actor, deed)) = (self.mind(view), view.act?) else { return None };
        let actor = view.unit(*actor)?;
        match (why, deed) {
            (Pick::ToCharge, _) => mind.charge_target(actor, self.intent(view, actor)),
            (Pick::ForPower, &UnitAct::Cast { model, power }) => {
                Some(mind.power_target(actor.power(model, power)?, units.iter().copied())?.0)
            }
            _ => None,
        }
    }

    /// Characters and leaders come last, and like models in the order that they take hits.
    fn pick_model(&mut self, _: Situation<'_>, models: &[Who]) -> Option<Who> {
        models.last().copied()
    }

    fn hold_fire(&mut self, view: Situation<'_>, unit: &Unit, guns: &[Gun]) -> Vec<Gun> {
        self.mind(view).hold_fire(unit, guns).unwrap_or_default()
    }

    fn decides(&mut self, view: Situation<'_>, unit: &Unit, decision: Decision<'_>) -> bool {
        let mind = self.mind(view);
        match decision {
            Decision::DeepStrike | Decision::Ambush | Decision::DefyTheWarp => true,
            Decision::SnapAt(_) => false,
            Decision::AdvanceOn(firer) => mind.would_advance(unit, firer, self.intent(view, unit)),
            Decision::FollowUpInto(enemy) => mind.fight_on(unit, [enemy]) > 0.0,
        }
    }

    fn react(&mut self, view: Situation<'_>, responses: &[Response]) -> Option<Response> {
        let mind = self.mind(view);
        worthwhile(
            responses.iter().map(|response| (*response, mind.response(*response).unwrap_or(0.0))),
        )
    }

    /// Telepathy costs a psyker, so he helps only when no enemy is near enough to cast at.
    fn takes(&mut self, view: Situation<'_>, unit: &Unit, chance: Chance) -> bool {
        let mind = self.mind(view);
        match chance {
            Chance::BreakOff => mind.should_break_off(unit),
            Chance::Relay(psyker, _) | Chance::Repeat(psyker, _) => !mind.has_a_mark(psyker),
        }
    }

    fn answer(&mut self, view: Situation<'_>, request: &Request) -> Option<Value> {
        arrival::answer(view, request)
    }
}
