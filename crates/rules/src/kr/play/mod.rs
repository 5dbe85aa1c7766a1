//! The steps of a battle.

mod aftermath;
mod arrival;
mod carrying;
mod casualty;
mod charge;
mod collision;
mod entered;
mod fight;
mod flames;
mod impact;
mod in_force;
mod joining;
mod morale;
mod movement;
mod orders;
mod perils;
mod powers;
mod psychic;
mod reactions;
mod salvo;
mod shooting;
mod tether;
mod turn;

use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use effects::InForce;
pub use entered::{GunResults, Results};
use serde::{Deserialize, Serialize};
pub use shooting::{Volley, reach};
pub(super) use {
    casualty::{Casualty, Hit},
    impact::{Scored, SideEffects},
    in_force::{Part, Settled},
    salvo::Salvo,
};

use super::{
    Commanders, Contest, Cover, Covered, Fact, Pace, Phase, Pick, Players, RuleId, Skirmish, State,
    Trigger, Unit, UnitId, Until, Who,
};
use crate::{Outcome, Played};

/// A step of the battle. One whose unit has since died does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Before the first turn.
    Prepare,
    Turn(Seat),
    Begin(Seat, Phase),
    /// The player picks the next unit to act, or ends the phase.
    Activate(Seat, Phase),
    Terror(Seat),
    /// Units take the quality that their distance from others gives them.
    Quality(Seat),
    Scan(Seat),
    EndTurn,
    Bout {
        fighters: [Who; 2],
        nth: [u8; 2],
        /// What the ground adds to each score.
        footing: [i8; 2],
        #[serde(default, skip_serializing_if = "Option::is_none")]
        in_force: PairInForce,
    },
    /// A bout that the players have rolled, in which each lost so many Wounds.
    Entered {
        fighters: [Who; 2],
        lost: [u8; 2],
    },
    /// The winner of a bout rolls to wound, once the scores have been told.
    Blows {
        by: Who,
        on: Who,
        hits: u8,
        save_bonus: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        in_force: PairInForce,
    },
    /// Every combat has been fought, and those who lost models test their nerve.
    TakeStock,
    /// Those who broke in hand-to-hand fight once more.
    LastRounds,
    /// Those who broke, or chose to break off, leave their combats.
    BreakOff,
    Unit(UnitId, UnitAct),
}

/// How things stand for the rules of two who fight, if any of those vary.
pub(super) type PairInForce = Option<Box<[InForce; 2]>>;

/// Something that one unit does, or has done to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitAct {
    /// It says whether it has infiltrated, or lies in ambush.
    Infiltrate,
    /// A character may start the battle as part of a unit.
    Attach,
    /// It may start the battle in a transport.
    Mount,
    GetOut,
    /// Its transport has been destroyed.
    BailOut {
        explodes: bool,
    },
    /// Those who lived through that stand beside the wreck.
    ClimbOut,
    Ram(UnitId),
    Collide(UnitId),
    /// One of its vehicles, by position, explodes.
    Explode(usize),
    Blasted {
        by: UnitId,
        covered: Covered,
    },
    DrawPowers(usize),
    Arrive,
    Descend,
    /// It has come down from Deep Strike, and may have to test against the ground.
    TestLanding {
        misplaced: bool,
    },
    /// It has had its move under Hide!, and hides if it is in cover.
    Hide,
    Plan(Phase),
    Order(RuleId),
    React {
        drill: RuleId,
        against: UnitId,
    },
    /// Answers an enemy move, with a Reaction or else with Overwatch.
    AnswerMove(Option<RuleId>),
    Move(Pace, Option<usize>),
    DeclareCharge,
    Charge(UnitId),
    ChargeHome(UnitId),
    /// It has been charged.
    Brace(UnitId),
    Aim(UnitId, Trigger),
    Fire(Box<Volley>),
    /// The players have rolled a volley for themselves.
    Fired(Box<(Volley, Results)>),
    /// The players say that a blast or template which was meant for another has caught it.
    Caught {
        by: Who,
        arm: usize,
    },
    /// It is under a blast or template that was meant for another.
    Splash {
        by: Who,
        arm: usize,
        covered: Covered,
        /// What it has, as seen from the firer.
        #[serde(default)]
        cover: Cover,
        /// How things stood for the firer's rules.
        #[serde(default, skip_serializing_if = "InForce::is_nothing")]
        in_force: InForce,
    },
    Fight(UnitId),
    /// A round against a unit is over. Each had so many models before it.
    Aftermath(UnitId, [usize; 2]),
    FollowUp,
    /// KR-46.
    GiveGround,
    /// Its models that are on fire burn, or go out.
    Burn,
    Cast {
        model: usize,
        power: usize,
    },
    Perils {
        model: usize,
        may_defy: bool,
    },
    Contest {
        model: usize,
        contest: Contest,
    },
    /// It takes stock of its losses.
    Nerve,
    /// Its card is brought into line with it.
    #[serde(rename = "tend_card")]
    UpdateCard,
    Flee,
    /// A Broken unit's move.
    KeepFleeing,
    Rally,
}

impl Unit {
    pub(super) fn does(&self, deed: UnitAct) -> Act {
        Act::Unit(self.id, deed)
    }

    pub(super) fn becomes(&self, state: State, until: Until) -> Fact {
        Fact::Set(self.id, state, until)
    }

    /// The end of a state, if it is in it.
    pub(super) fn ceases(&self, state: State) -> Option<Fact> {
        self.states.has(state).then_some(Fact::Cleared(self.id, state))
    }
}

impl Skirmish<'_> {
    pub fn play<P: Players>(self, act: &Act, players: &mut P) -> Played<P> {
        match *act {
            Act::Prepare => Ok(self.prepare()),
            Act::Turn(seat) => self.turn(seat, players),
            Act::Begin(seat, phase) => Ok(self.begin(seat, phase)),
            Act::Activate(seat, phase) => self.activate(seat, phase, players),
            Act::Terror(seat) => self.face_terror(seat, players),
            Act::Quality(seat) => self.measure_quality(seat, players),
            Act::Scan(seat) => self.scan(seat, players),
            Act::EndTurn => Ok(Outcome::of(Fact::TurnEnded)),
            Act::Bout { fighters, nth, footing, ref in_force } => {
                let kr = self.under(&self.in_pair(fighters, in_force));
                Skirmish { kr: &kr, ..self }.bout(fighters, nth, footing, players)
            }
            Act::Entered { fighters, lost } => Ok(self.take_bout(fighters, lost)),
            Act::TakeStock => {
                Ok(Outcome::nothing().then_all(self.take_stock()).then(Act::LastRounds))
            }
            Act::LastRounds => Ok(self.last_rounds()),
            Act::BreakOff => Ok(self.break_off()),
            Act::Blows { by, on, hits, save_bonus, ref in_force } => {
                let kr = self.under(&self.in_pair([by, on], in_force));
                Skirmish { kr: &kr, ..self }.blows([by, on], hits, save_bonus, players)
            }
            Act::Unit(id, ref deed) => match (self.kr.unit(id), deed) {
                (Some(unit), UnitAct::Arrive) => Self::arrive(unit, players),
                (Some(unit), UnitAct::UpdateCard) => Ok(self.update_card(unit)),
                (Some(unit), UnitAct::Mount) => self.mount(unit, players),
                (Some(unit), UnitAct::Explode(model)) => self.explode(unit, *model, players),
                (Some(unit), UnitAct::BailOut { explodes }) => {
                    self.bail_out(unit, *explodes, players)
                }
                (Some(unit), UnitAct::ClimbOut) => self.climb_out(self.host(unit), players),
                (Some(unit), _) if self.transport(unit).is_some() => {
                    self.deed_aboard(unit, deed, players)
                }
                (Some(unit), UnitAct::Nerve) => self.nerve(self.host(unit), players),
                (Some(unit), UnitAct::Aftermath(enemy, before)) => {
                    Ok(self.aftermath(unit, *enemy, *before))
                }
                // These go on even if only a character is left of the unit.
                (Some(unit), UnitAct::Fight(_) | UnitAct::ChargeHome(_)) => self
                    .unit(self.host(unit).id)
                    .map_or(Ok(Outcome::nothing()), |unit| self.deed(unit, deed, players)),
                (Some(unit), UnitAct::DrawPowers(model)) => {
                    Self::draw_powers(unit, *model, players)
                }
                _ => self
                    .unit(id)
                    .map_or(Ok(Outcome::nothing()), |unit| self.deed(unit, deed, players)),
            },
        }
    }

    /// A passenger only fires, or gets out.
    fn deed_aboard<P: Players>(self, unit: &Unit, deed: &UnitAct, players: &mut P) -> Played<P> {
        match deed {
            _ if unit.strength() == 0 => Ok(Outcome::nothing()),
            UnitAct::GetOut => self.get_out(unit, players),
            UnitAct::Plan(_) | UnitAct::Aim(..) | UnitAct::Fire(_) | UnitAct::Fired(_) => {
                self.deed(unit, deed, players)
            }
            _ => Ok(Outcome::nothing()),
        }
    }

    /// The deeds that only a unit on the table can do.
    fn deed<P: Players>(self, unit: &Unit, deed: &UnitAct, players: &mut P) -> Played<P> {
        let other = match *deed {
            UnitAct::React { against: other, .. }
            | UnitAct::Charge(other)
            | UnitAct::Ram(other)
            | UnitAct::Collide(other)
            | UnitAct::ChargeHome(other) => Some(other),
            UnitAct::Brace(other) | UnitAct::Aim(other, _) | UnitAct::Fight(other) => Some(other),
            UnitAct::Fire(ref volley) => Some(volley.target),
            UnitAct::Fired(ref fired) => Some(fired.0.target),
            _ => None,
        };
        // A Reaction to fire from inside a transport is against the transport.
        let is_a_reaction = matches!(deed, UnitAct::React { .. });
        let other = other.and_then(|id| self.kr.unit(id)).map(|it| self.host(it));
        let other = other.map(|it| if is_a_reaction { self.outside(it) } else { it });
        match (deed, other.filter(|it| it.is_present())) {
            (UnitAct::Infiltrate, _) => Self::infiltrate(unit, players),
            (UnitAct::Attach, _) => self.attach(unit, players),
            (UnitAct::FollowUp, _) => self.follow_up(unit, players),
            (UnitAct::GiveGround, _) => Self::give_ground(unit, players),
            (UnitAct::Burn, _) => self.burn(unit, players),
            (UnitAct::Descend, _) => self.deep_strike(unit, players),
            (&UnitAct::TestLanding { misplaced }, _) => self.test_landing(unit, misplaced, players),
            (UnitAct::Hide, _) => self.hide(unit, players),
            (&UnitAct::Plan(phase), _) => self.plan(unit, phase, players),
            (&UnitAct::Order(drill), _) => self.order(unit, drill, players),
            (&UnitAct::AnswerMove(drill), _) => self.answer_move(unit, drill, players),
            (&UnitAct::Move(pace, speed), _) => self.advance(unit, pace, speed, players),
            (UnitAct::DeclareCharge, _) => self.declare_charge(unit, players),
            (&UnitAct::Cast { model, power }, _) => self.cast(unit, model, power, players),
            (&UnitAct::Perils { model, may_defy }, _) => {
                self.perils(unit, model, may_defy, players)
            }
            (&UnitAct::Contest { model, contest }, _) => {
                self.contest(unit, model, contest, players)
            }
            (&UnitAct::Splash { by, arm, ref covered, cover, ref in_force }, _) => {
                self.splash(unit, (by, arm, in_force), covered, cover, players)
            }
            (&UnitAct::Caught { by, arm }, _) => self.caught_too(unit, by, arm, players),
            (UnitAct::Blasted { by, covered }, _) => self.blasted(unit, *by, covered, players),
            (UnitAct::Ram(_), Some(target)) => self.ram(unit, target, players),
            (UnitAct::Collide(_), Some(target)) => self.collide(unit, target, players),
            (UnitAct::Flee, _) => self.flee(unit, players),
            (UnitAct::KeepFleeing, _) => self.keep_fleeing(unit, players),
            (UnitAct::Rally, _) => self.rally(unit, players),
            (&UnitAct::React { drill, .. }, Some(enemy)) => self.react(unit, drill, enemy, players),
            (UnitAct::Charge(_), Some(target)) => self.charge(unit, target, players),
            (UnitAct::ChargeHome(_), Some(target)) => self.charge_home(unit, target, players),
            (UnitAct::Brace(_), Some(charger)) => self.brace(unit, charger, players),
            (&UnitAct::Aim(_, trigger), Some(target)) => self.aim(unit, target, trigger, players),
            (UnitAct::Fire(volley), Some(target)) => self.fire(unit, target, volley, players),
            (UnitAct::Fired(fired), Some(target)) => self.fired(unit, target, fired, players),
            (UnitAct::Fight(_), Some(enemy)) => self.fight(unit, enemy, players),
            _ => Ok(Outcome::nothing()),
        }
    }
}

/// One of some units, without asking if there is no choice.
fn pick<'u, C: Commanders>(
    players: &mut C,
    seat: Seat,
    why: Pick,
    units: &[&'u Unit],
) -> Result<Option<&'u Unit>, C::Wait> {
    if units.len() < 2 {
        return Ok(units.first().copied());
    }
    let picked = players.pick(seat, why, units)?;
    Ok(units.iter().copied().find(|unit| unit.id == picked))
}

/// One of up to a hundred things, at random. A roll too high is made again.
fn draw<D: Dice, T: Copy>(
    dice: &mut D,
    purpose: &'static Purpose,
    by: Seat,
    things: &[T],
) -> Result<Option<T>, D::Wait> {
    if things.len() < 2 {
        return Ok(things.first().copied());
    }
    let mut below =
        |die| Ok(usize::from(dice.roll(Roll::of(Pool::one(die), purpose, by))?.score()) - 1);
    loop {
        let position = match u8::try_from(things.len()) {
            Ok(count @ ..=20) => below(Die::with_at_least(count))?,
            _ => below(Die::D10)? * 10 + below(Die::D10)?,
        };
        if let Some(thing) = things.get(position) {
            return Ok(Some(*thing));
        }
    }
}
