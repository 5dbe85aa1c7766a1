//! A drill's effects, summed into the numbers and flags that the rules read.

use crate::{
    Mechanism, Occasion, Status,
    clause::Clause,
    vocabulary::{Effect, Forbidden},
};

/// The default does nothing, and is how a unit plays with no drill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub moving: Moving,
    pub firing: Firing,
    pub defence: Defence,
    pub melee: Melee,
    pub fearless: bool,
    pub mechanism: Option<Mechanism>,
}

/// What an Order does to a unit's own move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moving {
    pub inches: i8,
    pub extra_die: bool,
    pub no_move: bool,
    pub no_run: bool,
    pub no_leap: bool,
}

/// What an Order does to a unit's fire in its own Shooting phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Firing {
    pub no_fire: bool,
    pub half_bs: bool,
    pub bs_at_most: Option<u8>,
    pub to_hit: i8,
    pub twice: bool,
    pub no_rapid_fire: bool,
    pub no_heavy_weapons: bool,
    pub picks: bool,
}

/// What a drill does to fire at its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defence {
    pub ducking: bool,
    pub taking_cover: bool,
    pub dispersed: bool,
    pub save: u8,
    pub partly_covered: Option<u8>,
}

/// What a drill does in the first round of hand-to-hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Melee {
    pub ws_at_most: Option<u8>,
    /// What each 6 and each 1 add to its own score, in place of their usual effects.
    pub sixes: Option<i8>,
    pub ones: Option<i8>,
    pub rerolls_ones: bool,
    pub rerolls_ones_against_leader: bool,
    pub parries: u8,
    pub save: u8,
    pub no_hits: bool,
    pub no_criticals: bool,
}

/// What a drill costs a unit in its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    CantRun,
    CantFire,
    CountsAsMoved,
    Pinned,
}

impl Effects {
    pub(crate) fn add(&mut self, clause: &Clause, when: Occasion) -> Result<(), String> {
        let Self { moving, firing, defence, melee, fearless, mechanism } = self;
        match clause.effect {
            Effect::Move(inches) => moving.inches += inches,
            Effect::ExtraMove(_) => moving.extra_die = true,
            Effect::Forbid(Forbidden::Move) => moving.no_move = true,
            Effect::Forbid(Forbidden::Run) => moving.no_run = true,
            Effect::Forbid(Forbidden::Leap) => moving.no_leap = true,
            Effect::Forbid(Forbidden::Shoot) => firing.no_fire = true,
            Effect::Forbid(Forbidden::RapidFire) => firing.no_rapid_fire = true,
            Effect::Forbid(Forbidden::HeavyWeapons) => firing.no_heavy_weapons = true,
            Effect::Bs(_) => firing.half_bs = true,
            Effect::BsAtMost(most) => firing.bs_at_most = Some(most),
            Effect::Shots(_) => firing.twice = true,
            Effect::ToHit(by) => firing.to_hit += by,
            Effect::Save(bonus) if when.is_assault() => melee.save += bonus,
            Effect::Save(bonus) => defence.save += bonus,
            Effect::PartlyCovered(needs) => defence.partly_covered = Some(needs),
            Effect::Status(Status::Ducking) => defence.ducking = true,
            Effect::Status(Status::TakingCover) => defence.taking_cover = true,
            Effect::Status(Status::Dispersed) => defence.dispersed = true,
            Effect::Status(Status::Fearless) => *fearless = true,
            // These change nothing until the unit is put in that state.
            Effect::Status(Status::Overwatch | Status::Pinned | Status::CountsAsMoved) => {}
            Effect::WsAtMost(most) => melee.ws_at_most = Some(most),
            Effect::Sixes(each) => melee.sixes = Some(each),
            Effect::Ones(each) => melee.ones = Some(each),
            Effect::Reroll(_) if clause.against_leader => melee.rerolls_ones_against_leader = true,
            Effect::Reroll(_) => melee.rerolls_ones = true,
            Effect::Parries(least) => melee.parries = least,
            Effect::Forbid(Forbidden::Hits) => melee.no_hits = true,
            Effect::Forbid(Forbidden::Criticals) => melee.no_criticals = true,
            Effect::Does(_) if mechanism.is_some() => {
                return Err("it has more than one does".into());
            }
            Effect::Does(procedure) => {
                *mechanism = Some(procedure);
                firing.picks = procedure == Mechanism::PickOnSixes;
            }
        }
        Ok(())
    }
}

impl Cost {
    pub(crate) fn of(clause: &Clause) -> Result<Self, String> {
        match clause.effect {
            Effect::Forbid(Forbidden::Run) => Ok(Self::CantRun),
            Effect::Forbid(Forbidden::Shoot) => Ok(Self::CantFire),
            Effect::Status(Status::CountsAsMoved) => Ok(Self::CountsAsMoved),
            Effect::Status(Status::Pinned) => Ok(Self::Pinned),
            _ => Err("next_turn can forbid run or shoot, or give the status counts-as-moved or \
                      pinned"
                .into()),
        }
    }
}
