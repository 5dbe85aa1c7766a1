//! What each unit may do in each phase.

use field::Whereabouts;
use serde::{Deserialize, Serialize};

use super::{measure::inches, stride::Dash};
use crate::{
    attack::Ability,
    combat::{Intent, Status, TurnPhase, Umpire, UnitId},
};

/// 6E-2: how near a character must come to join a unit.
pub(super) const COHERENCY: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Stay,
    Move,
    /// It gets out of its transport.
    GetOut,
    Board(UnitId),
    Join(UnitId),
    /// This character leaves it, and both may then move.
    Part(UnitId),
    Arrive(Way),
    Shoot(UnitId),
    /// It fires only what lets it charge afterwards.
    ShootToCharge(UnitId),
    /// It runs, boosts or goes flat out.
    Dash,
    /// It uses its smoke, or another thing that works once.
    Use,
    Repair,
    Charge(UnitId),
    /// A jet pack's move in the Assault phase.
    Thrust,
}

/// How a unit comes on from reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    OwnEdge,
    Flank,
    DeepStrike,
}

impl Umpire<'_> {
    /// Whether a unit has yet to act in a phase, and might have something to do.
    pub(super) fn is_ready(self, id: UnitId, phase: TurnPhase) -> bool {
        let is_there = self.state.unit(id).whereabouts != Whereabouts::InReserve
            && self.is_down(self.outside(id));
        if !is_there || self.doings(id).acted >= Some(phase) || self.state.combat_of(id).is_some() {
            return false;
        }
        match phase {
            TurnPhase::Movement if self.is_down(id) => self.may_move(id),
            TurnPhase::Movement => self.way_out(id).is_some(),
            TurnPhase::Shooting => self.is_down(id) || self.fires_from_inside(id) > 0,
            TurnPhase::Assault => {
                self.is_down(id)
                    && self.may_move(id)
                    && (self.stride(id).thrusts || self.chargeable(id).next().is_some())
            }
        }
    }

    /// Whether nothing holds a unit where it is.
    pub(super) fn may_move(self, id: UnitId) -> bool {
        let is_held = |status| {
            status == Status::Pinned
                || (status == Status::Regrouped && self.phase() < TurnPhase::Assault)
        };
        self.traits(id).stride.inches > 0
            && !self.is_falling_back(id)
            && !self.is_halted(id)
            && !self.statuses(id).any(is_held)
    }

    pub(super) fn plans(self, id: UnitId, phase: TurnPhase) -> Vec<Plan> {
        let mut plans = Vec::new();
        let (stride, friends) = (
            self.stride(id),
            self.army(self.owner(id)).filter(|it| *it != id && self.is_down(*it)),
        );
        match phase {
            TurnPhase::Movement if !self.is_down(id) => plans.push(Plan::GetOut),
            TurnPhase::Movement => {
                plans.push(Plan::Move);
                plans
                    .extend(friends.clone().filter(|it| self.may_embark(id, *it)).map(Plan::Board));
                let may_join = |host: &UnitId| {
                    self.is_a_lone_character(id)
                        && self.takes_characters(*host)
                        && self.gap(id, *host) <= inches(stride.inches + COHERENCY - 1)
                        && self.state.combat_of(*host).is_none()
                        && !self.is_falling_back(*host)
                };
                plans.extend(friends.filter(may_join).map(Plan::Join));
                plans.extend(self.state.units.characters(id).map(|it| Plan::Part(it.id)));
            }
            TurnPhase::Shooting => {
                for target in self.targets(id) {
                    plans.push(Plan::Shoot(target));
                    plans.extend(
                        self.could_charge(id, target).then_some(Plan::ShootToCharge(target)),
                    );
                }
                // 6E-7: a transport that has set down or taken up passengers can't go flat out.
                let has_stopped =
                    self.state.units.passengers(id).any(|it| self.doings(it.id).boarded);
                let is_free = self.is_down(id) && self.may_move(id) && !has_stopped;
                let is_grounded =
                    self.doings(id).arrived == Some(Way::DeepStrike) && stride.dash != Dash::Run;
                plans.extend(
                    (is_free && stride.dash != Dash::None && !is_grounded).then_some(Plan::Dash),
                );
                plans.extend(
                    (self.is_down(id) && self.has_something_to_use(id)).then_some(Plan::Use),
                );
                plans.extend(self.repairs_on(id).map(|_| Plan::Repair));
            }
            TurnPhase::Assault => {
                plans.extend(self.chargeable(id).map(Plan::Charge));
                plans.extend(stride.thrusts.then_some(Plan::Thrust));
            }
        }
        plans.push(Plan::Stay);
        plans
    }

    /// Why a plan would come to nothing, if it would.
    pub(super) fn why_not(self, id: UnitId, plan: Plan) -> Option<&'static str> {
        match plan {
            Plan::Shoot(target) => self.aim_at(id, target, false).err(),
            Plan::ShootToCharge(target) => self.aim_at(id, target, true).err(),
            Plan::Charge(target) => (!self.reaches(id, target, self.stride(id).charge).1)
                .then_some("there is no way through"),
            _ => None,
        }
    }

    /// 4E-11, 6E-4: whether a unit is near enough to charge another, and has not lost the chance
    /// by how it came to be there.
    fn could_charge(self, id: UnitId, target: UnitId) -> bool {
        let (doings, fourth, reach) =
            (self.doings(id), self.charts.is_fourth(), self.stride(id).charge);
        let arrived = doings.arrived.is_some_and(|way| !fourth || way == Way::DeepStrike);
        let is_first = self.battle.turns.round == 1
            && self.battle.turns.order.first() == Some(&self.owner(id));
        let is_early = !fourth && is_first && self.record(id).went_early;
        let ran = doings.ran && !(fourth && self.stride(id).dash == Dash::Run);
        reach > 0
            && self.is_down(id)
            && !arrived
            && !is_early
            && !ran
            && self.is_within(id, reach, target)
            && self.sees(id, target)
    }

    fn chargeable(self, id: UnitId) -> impl Iterator<Item = UnitId> {
        self.foes(self.owner(id)).filter(move |target| {
            let is_open =
                || self.state.combat_of(*target).is_none_or(|it| it.may_be_joined(self.turn()));
            self.could_charge(id, *target)
                && is_open()
                && self.objection(Intent::Charge, id, Some(*target)).is_none()
        })
    }

    /// The enemies that a unit may be able to shoot. Aiming at one settles that.
    pub(super) fn targets(self, id: UnitId) -> impl Iterator<Item = UnitId> {
        let members = || self.state.units.company(id).map(|it| &self.record(it.id).listed);
        let reach =
            members().flat_map(|it| &it.traits.reaches).map(|it| it.most).max().unwrap_or(0);
        let lobs = members().flat_map(|it| &it.sheet.guns).any(|it| it.stats.has(Ability::Barrage));
        let may_fire = reach > 0 && self.objection(Intent::Shoot, id, None).is_none();
        self.foes(self.owner(id)).filter(move |target| {
            may_fire
                && self.state.combat_of(*target).is_none()
                && self.is_within(id, reach.min(u8::MAX.into()) as u8, *target)
                && (lobs || self.sees(id, *target))
        })
    }
}
