//! KR-3 to KR-8: a unit's own move.

use dice::{Dice, Purpose, Roll};
use effects::Ability;

use super::{
    UnitAct,
    casualty::{Casualty, Hit},
};
use crate::{
    Outcome, Played,
    kr::{
        Blow, Condition, Fact, Going, Pace, Path, Plan, Players, Skirmish, State, Stride, Test,
        Travel, Trigger, Unit, UnitId, Until, Who,
    },
};

const EXTRA: Purpose = Purpose::new("extra-move", "Extra inches").rule("KR-25");
const SUPPRESSED: Purpose =
    Purpose::new("suppression-test", "Leadership, to advance under fire").rule("KR-31");

/// 2E-1: the inches of a jump pack's leap, and those that a charger adds after landing.
const LEAP: u8 = 18;
const AFTER_LEAP: u8 = 4;

/// How a move came out.
pub(super) struct Advanced {
    pub(super) outcome: Outcome,
    /// Whether a charge made contact.
    pub(super) arrived: bool,
}

impl Skirmish<'_> {
    /// The moves open to a unit without a further Order.
    pub(super) fn moves<P: Players>(self, unit: &Unit, players: &P) -> Vec<Plan> {
        if self.is_engaged(unit) || unit.is(State::Immobilised) {
            return Vec::new();
        }
        if unit.is(State::Broken) {
            return self.moves_while_broken(unit);
        }
        if unit.sheet.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_some()) {
            return (0..3)
                .filter(|speed| unit.speed.abs_diff(*speed) <= 1)
                .map(Plan::Drive)
                .chain(self.rammings(unit, players))
                .collect();
        }
        let is = |state| self.any_is(unit, state);
        let advances = !is(State::Pinned) && !is(State::Shaken);
        let runs = advances
            && !is(State::CantRun)
            && !self.any_has(unit, Ability::CantRun)
            && !unit.moving().no_run
            && !self.usual_stride(unit, Pace::Walk, None).outleaps_a_run();
        let charges = advances
            && !is(State::CantCharge)
            && unit.order.is_none()
            && self.chargeable(unit, players).next().is_some();
        let paces = [Some(Pace::Walk), runs.then_some(Pace::Run), charges.then_some(Pace::Charge)];
        paces.into_iter().flatten().map(Plan::Go).collect()
    }

    /// KR-21: a Broken Elite that has not had to flee may move under a movement Order.
    fn moves_while_broken(self, unit: &Unit) -> Vec<Plan> {
        let paces: &[_] = match unit.order {
            _ if !unit.obeys_though_broken() || unit.is(State::Moved) => &[],
            Some(order) if order.goes_with_a_move() => {
                let runs = !unit.moving().no_run && !self.any_is(unit, State::CantRun);
                if runs { &[Pace::Walk, Pace::Run] } else { &[Pace::Walk] }
            }
            _ => &[],
        };
        paces.iter().copied().map(Plan::Go).collect()
    }

    /// KR-27: the end of a move that began out of cover.
    pub(super) fn hide<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        Ok(Outcome::nothing().and_all(match players.holds(unit, Condition::InCover)? {
            true => Some(unit.becomes(State::Hidden, Until::Cleared)),
            false => unit.order.map(|order| Fact::Faltered(unit.id, self.entry(order).id)),
        }))
    }

    /// KR-25 and KR-50: the die that adds to a move.
    pub(super) fn extra_inches<D: Dice>(unit: &Unit, m: u8, dice: &mut D) -> Result<u8, D::Wait> {
        Ok(dice.roll(Roll::of(Stride::extra_die(m), &EXTRA, unit.owner()))?.score())
    }

    pub(super) fn advance<P: Players>(
        self,
        unit: &Unit,
        pace: Pace,
        speed: Option<usize>,
        players: &mut P,
    ) -> Played<P> {
        let Some(fire) = self.brave_suppression(unit, None, players)? else {
            return Ok(unit.baulks());
        };
        let outcome = self.go(unit, pace, speed, None, players)?.outcome;
        Ok(outcome.and_all(speed.map(|speed| Fact::Speed(unit.id, speed))).then_all(fire))
    }

    /// KR-31: the fire that a unit draws by advancing, or none if it dares not.
    pub(super) fn brave_suppression<P: Players>(
        self,
        unit: &Unit,
        charging: Option<UnitId>,
        players: &mut P,
    ) -> Result<Option<Vec<super::Act>>, P::Wait> {
        let mut fire = Vec::new();
        for firer in self
            .enemies(unit.owner())
            .filter(|firer| self.any_is(unit, State::SuppressedBy(firer.id)))
        {
            if charging != Some(firer.id) && !players.holds(unit, Condition::AdvancesOn(firer))? {
                continue;
            }
            let test = Test::Leadership(self.leadership(unit, players)?);
            players.about(firer.id.0.into(), || unit.name().to_owned());
            if !test.take(players, &SUPPRESSED, unit.owner())? {
                return Ok(None);
            }
            fire.push(firer.does(UnitAct::Aim(unit.id, Trigger::Snap)));
        }
        Ok(Some(fire))
    }

    /// Works out how far a unit may go, moves it, and tests it against the ground.
    pub(super) fn go<P: Players>(
        self,
        unit: &Unit,
        pace: Pace,
        speed: Option<usize>,
        target: Option<UnitId>,
        players: &mut P,
    ) -> Result<Advanced, P::Wait> {
        players.about(0, || unit.name().to_owned());
        let stride = self.stride(unit, pace, speed, players)?;
        let path = players.path(unit, stride)?;
        let allowed = stride.inches(path);
        let travelled = players.travel(
            unit,
            target.map_or(Travel::Advance(allowed), |target| Travel::Charge(target, allowed)),
        )?;

        let hurried = pace != Pace::Walk;
        let moved = (hurried || travelled.inches > 0).then_some(State::Moved);
        let states = [Some(State::Settled), moved, hurried.then_some(State::Ran)];
        let outcome = Outcome::of(Fact::Moved {
            unit: unit.id,
            pace,
            allowed,
            climb: stride.climb(path),
            went: travelled.inches,
        })
        .and_all(states.into_iter().flatten().map(|state| unit.becomes(state, Until::EndOfTurn)))
        .and_all(unit.ceases(State::Hidden).filter(|_| hurried));
        let riders = (unit.is_vehicle() && moved.is_some()).then(|| self.passengers(unit));
        let outcome = outcome.and_all(
            riders.into_iter().flatten().map(|it| it.becomes(State::Moved, Until::EndOfTurn)),
        );
        let outcome = self.test_ground(outcome, unit, stride, path, players)?;
        Ok(Advanced { outcome, arrived: travelled.arrived })
    }

    /// With the die of KR-25 and KR-50, if it has one.
    fn stride<P: Players>(
        self,
        unit: &Unit,
        pace: Pace,
        speed: Option<usize>,
        players: &mut P,
    ) -> Result<Stride, P::Wait> {
        let stride = self.usual_stride(unit, pace, speed);
        if !unit.moving().extra_die && !stride.lumbers {
            return Ok(stride);
        }
        Ok(Stride {
            extra: stride.extra + Self::extra_inches(unit, stride.m, players)? as i8,
            ..stride
        })
    }

    /// How a unit moves before any die is added, with KR-26, KR-29 and KR-50.
    pub(in crate::kr) fn usual_stride(
        self,
        unit: &Unit,
        pace: Pace,
        speed: Option<usize>,
    ) -> Stride {
        let speeds = unit.sheet.vehicle.as_ref().and_then(|vehicle| vehicle.speeds);
        let m = speed.and_then(|speed| speeds?.get(speed).copied());
        let slow = || self.any_has(unit, Ability::Lumbers);
        let prone = || self.any_is(unit, State::CantRun);
        let single = pace == Pace::Walk || speed.is_some() || slow() || prone();
        let leaps = unit.has(Ability::Jump)
            && pace != Pace::Run
            && !unit.moving().no_leap
            && self.company(unit).all(|it| it.has(Ability::Jump))
            && !prone();
        Stride {
            m: m.unwrap_or_else(|| self.movement(unit)),
            pace,
            multiple: if single { 1 } else { 2 },
            extra: unit.moving().inches,
            lumbers: pace == Pace::Charge && !leaps && slow(),
            leap: leaps.then_some(if pace == Pace::Charge { LEAP + AFTER_LEAP } else { LEAP }),
            fleet: unit.has(Ability::RerollsTerrain),
            moves_through_cover: self.company(unit).all(|it| it.has(Ability::IgnoresBadGround)),
        }
    }

    /// KR-5: adds what the ground does. Each model tests for itself, and takes its own hit.
    pub(super) fn test_ground<P: Players>(
        self,
        outcome: Outcome,
        unit: &Unit,
        stride: Stride,
        path: Path,
        players: &mut P,
    ) -> Played<P> {
        if unit.is_vehicle() || matches!(path.going, Going::Open | Going::Difficult) {
            return Ok(outcome);
        }
        let models =
            self.company(unit).flat_map(|member| member.living().map(move |at| (member, at)));
        let crossing: Vec<_> =
            models.rev().take(path.crossing.map_or(usize::MAX, usize::from)).collect();
        let blow = Blow::of_the_ground(self.rules());
        let mut casualty = Casualty::new(self, unit);
        let footwork = |(member, model): (&Unit, usize)| (member.id, member.stats(model).i);
        for alike in crossing.chunk_by(|a, b| footwork(*a) == footwork(*b)) {
            let (member, first) = alike[0];
            let stride = Stride {
                fleet: member.has(Ability::RerollsTerrain),
                moves_through_cover: member.has(Ability::IgnoresBadGround),
                ..stride
            };
            players.about(member.id.0.into(), || member.name().to_owned());
            let failed = stride.stumbles(
                players,
                unit.owner(),
                member.stats(first).i,
                alike.len() as u16,
            )?;
            for who in alike[..failed.into()].iter().map(|(_, model)| Who(member.id, *model)) {
                match path.going {
                    Going::Deadly => casualty.wound(who, u8::MAX),
                    _ => casualty.take(players, Hit::plain(unit.owner(), blow), 1, Some(&[who]))?,
                }
            }
        }
        Ok(casualty.settle(outcome))
    }
}

impl Unit {
    /// It has failed a test to go where it wanted, and stands still.
    pub(super) fn baulks(&self) -> Outcome {
        Outcome::of(Fact::Baulked(self.id)).and(self.becomes(State::Settled, Until::EndOfTurn))
    }
}
