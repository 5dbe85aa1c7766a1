//! 2E-1: a player's turn, phase by phase, and what each unit may do in it.

use dice::Seat;
use effects::Ability;

use super::{Act, UnitAct};
use crate::{
    Outcome, Played,
    battle::Status,
    kr::{
        Fact, Mechanism, Menu, Occasion, Pace, Phase, Plan, Players, Skirmish, State, Trigger,
        Unit, Until,
    },
};

impl Skirmish<'_> {
    pub(super) fn turn<P: Players>(self, seat: Seat, players: &mut P) -> Played<P> {
        let has_come = |unit: &&Unit| {
            let card = self.battle.forces.card(unit.place);
            unit.owner() == seat
                && unit.is(State::InReserve)
                && card.is_some_and(|c| c.status != Some(Status::Reserve))
        };
        let phases =
            [Phase::Movement, Phase::Shooting, Phase::HandToHand, Phase::Psychic, Phase::Rally];
        Ok(Outcome::of(Fact::TurnBegan(seat))
            .and_all(self.settle_for_the_turn(players)?)
            .then_all(self.kr.units.iter().filter(has_come).map(|unit| unit.does(UnitAct::Arrive)))
            .then_all([Act::Quality(seat), Act::Terror(seat)])
            .then_all(phases.map(|phase| Act::Begin(seat, phase))))
    }

    pub(super) fn begin(self, seat: Seat, phase: Phase) -> Outcome {
        let in_state = |state| self.army(seat).filter(move |unit| unit.is(state));
        let first: Vec<_> = match phase {
            Phase::Movement => {
                let burning = self.army(seat).filter(|unit| self.burning(unit).next().is_some());
                let fleeing = in_state(State::Broken).map(|unit| unit.does(UnitAct::KeepFleeing));
                burning.map(|unit| unit.does(UnitAct::Burn)).chain(fleeing).collect()
            }
            Phase::Shooting => {
                let hiding = in_state(State::SeekingCover).map(|unit| unit.does(UnitAct::Hide));
                hiding.chain([Act::Scan(seat)]).collect()
            }
            Phase::HandToHand => self.fights(seat),
            Phase::Psychic => Vec::new(),
            Phase::Rally => {
                let shaken = in_state(State::Shaken).filter(|unit| !unit.is(State::Broken));
                in_state(State::Broken)
                    .chain(shaken)
                    .map(|unit| unit.does(UnitAct::Rally))
                    .collect()
            }
        };
        Outcome::of(Fact::PhaseBegan(phase)).then_all(first).then(Act::Activate(seat, phase))
    }

    /// With more than two players, a combat is fought only in the turns of those in it (FB-13).
    fn fights(self, seat: Seat) -> Vec<Act> {
        let is_own = |id| self.unit(id).is_some_and(|unit| unit.owner() == seat);
        let melees = self
            .kr
            .melees
            .iter()
            .map(|melee| melee.units)
            .filter(|units| units.iter().copied().any(is_own));
        let fights = melees.map(|[charger, other]| Act::Unit(charger, UnitAct::Fight(other)));
        fights.chain((!self.kr.melees.is_empty()).then_some(Act::TakeStock)).collect()
    }

    pub(super) fn activate<P: Players>(
        self,
        seat: Seat,
        phase: Phase,
        players: &mut P,
    ) -> Played<P> {
        let again = Act::Activate(seat, phase);
        if phase == Phase::Movement
            && let Some(answer) = self.offer_answers_to_moves(seat, players)?
        {
            return Ok(Outcome::nothing().then_all([answer, again]));
        }
        let mut own: Vec<_> = self
            .kr
            .units
            .iter()
            .filter(|unit| {
                unit.owner() == seat && unit.strength() > 0 && self.outside(unit).is_present()
            })
            .collect();
        let wanted = players.line_up(seat, &mut own);
        let can_act = |unit: &&Unit| {
            let (plans, occasion) = self.plain_plans(unit, phase, players);
            !plans.is_empty()
                || (occasion.is_some()
                    && !self.with_orders(plans, unit, occasion, players).plans.is_empty())
        };
        let ready: Vec<_> = own.into_iter().filter(can_act).take(wanted).collect();
        // The Movement phase is the enemy's time to react, so it waits even when nobody can move.
        let waits = phase == Phase::Movement && self.battle.takes_turns(seat);
        let next = if ready.is_empty() && !waits {
            None
        } else {
            players.activate(seat, phase, &ready)?
        };
        Ok(Outcome::nothing().then_all(
            next.into_iter()
                .flat_map(|unit| [Act::Unit(unit, UnitAct::Plan(phase)), again.clone()]),
        ))
    }

    /// What a unit may do in a phase of its own turn.
    pub fn menu<P: Players>(self, unit: &Unit, phase: Phase, players: &P) -> Menu {
        let (plans, occasion) = self.plain_plans(unit, phase, players);
        self.with_orders(plans, unit, occasion, players)
    }

    /// What needs no Order, and which Orders are due. A joined character acts alone only to cast.
    fn plain_plans<P: Players>(
        self,
        unit: &Unit,
        phase: Phase,
        players: &P,
    ) -> (Vec<Plan>, Option<Occasion>) {
        match phase {
            _ if unit.is(State::Dazed) => (Vec::new(), None),
            Phase::Movement | Phase::Psychic if self.transport(unit).is_some() => {
                let is_free =
                    phase == Phase::Movement && unit.joined.is_none() && !unit.is(State::Settled);
                (Vec::from_iter(is_free.then_some(Plan::GetOut)), None)
            }
            Phase::Psychic => (self.psychic_plans(unit, players), None),
            _ if unit.joined.is_some() => (Vec::new(), None),
            Phase::Movement => {
                let free = !unit.is(State::Settled);
                let mut plans = if free { self.moves(unit, players) } else { Vec::new() };
                plans.extend(self.regroupings(unit, players));
                if free && !unit.is(State::Moved) {
                    plans.extend(self.boardings(unit, players));
                }
                (plans, free.then_some(Occasion::BeforeMoving))
            }
            Phase::Shooting => {
                let mut targets: Vec<_> =
                    self.targets(unit, Trigger::Turn, players).map(|t| Plan::Shoot(t.id)).collect();
                let mut models = self.company(unit).flat_map(|member| &member.model_states);
                let first_shot = models.all(|model| model.fired.is_empty());
                let occasion = (first_shot && !targets.is_empty() && unit.is_present())
                    .then_some(Occasion::BeforeFiring);
                // KR-21: a Broken Elite has no Default play, and fires only under an Order.
                if unit.is(State::Broken)
                    && unit.order.is_none_or(|order| order.does(Mechanism::Hide))
                {
                    targets.clear();
                }
                (targets, occasion)
            }
            _ => (Vec::new(), None),
        }
    }

    pub(super) fn plan<P: Players>(self, unit: &Unit, phase: Phase, players: &mut P) -> Played<P> {
        let menu = self.menu(unit, phase, players);
        let plan = if menu.plans.is_empty() { None } else { players.plan(unit, &menu)? };
        let again = unit.does(UnitAct::Plan(phase));
        let deed = match plan {
            None => return Ok(Outcome::nothing()),
            Some(Plan::Order(drill)) => {
                let order = unit.does(UnitAct::Order(self.entry(drill).id));
                return Ok(Outcome::nothing().then_all([order, again]));
            }
            Some(Plan::Join(host)) => return Ok(Self::join(unit, host)),
            Some(Plan::Detach(character)) => return Ok(Outcome::of(Fact::Joined(character, None))),
            Some(Plan::Board(transport)) => {
                let states =
                    [State::Settled, State::Moved].map(|it| unit.becomes(it, Until::EndOfTurn));
                return Ok(Self::board(unit, transport, players)?.and_all(states));
            }
            Some(Plan::GetOut) => UnitAct::GetOut,
            Some(Plan::Ram(target)) => UnitAct::Ram(target),
            Some(Plan::Go(Pace::Charge)) => UnitAct::DeclareCharge,
            Some(Plan::Go(pace)) => UnitAct::Move(pace, None),
            Some(Plan::Drive(speed)) => UnitAct::Move(Pace::Walk, Some(speed)),
            Some(Plan::Shoot(target)) => UnitAct::Aim(target, Trigger::Turn),
            Some(Plan::Cast { model, power }) => UnitAct::Cast { model, power },
            Some(Plan::Contest { model, contest }) => UnitAct::Contest { model, contest },
        };
        Ok(Outcome::nothing().then(unit.does(deed)))
    }

    /// 2E-2 and KR-59: Scanners, and every psyker is one, detect hidden units nearby.
    pub(super) fn scan<P: Players>(self, seat: Seat, players: &mut P) -> Played<P> {
        let scans = |unit: &&Unit| unit.has(Ability::Scans) || unit.psykers().next().is_some();
        let scanners: Vec<_> =
            self.army(seat).flat_map(|unit| self.company(unit)).filter(scans).collect();
        let hidden: Vec<_> = self.enemies(seat).filter(|unit| unit.is(State::Hidden)).collect();
        if scanners.is_empty() || hidden.is_empty() {
            return Ok(Outcome::nothing());
        }
        let detected = players.near(seat, &hidden, self.rules().scanner_reach.get(), &scanners)?;
        Ok(Outcome::nothing().and_all(
            detected.into_iter().map(|unit| Fact::Set(unit, State::Detected, Until::EndOfTurn)),
        ))
    }
}
