//! The ways in which a unit could spend its Movement phase, and what each is worth.

use board::Point;
use effects::{Cost, Defence, Drill, Lasts, Mechanism, Status};
use rules::kr::{Going, Pace, Path, Plan, State, Stride, Trigger, UnitId};

use super::appraisal::{Actor, Enemy};
use crate::{
    judgement::{Foe, Rating, apart, best, inches, length},
    odds::Mode,
};

/// What a unit is about to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub(super) unit: UnitId,
    pub(super) round: u8,
    /// There is none if it stays.
    pub(super) plan: Option<Plan>,
    /// How far it thought that it could go, and where.
    pub(super) inches: u8,
    pub(super) goal: Point,
    pub(super) target: Option<UnitId>,
}

/// A way to spend the phase, with what it is worth.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) intent: Intent,
    end: Point,
    pub(super) rating: Rating,
    /// What the rating has lost to dangerous ground on the way, which no Order saves.
    peril: f32,
}

impl Actor<'_> {
    fn intent(&self, plan: Option<Plan>, inches: u8, goal: Point) -> Intent {
        Intent {
            unit: self.own.unit.id,
            round: self.mind.view.round(),
            plan,
            inches,
            goal,
            target: None,
        }
    }

    /// How it would fire in this turn, if it could.
    fn mode(&self, moves: bool) -> Option<Mode> {
        let unit = self.own.unit;
        let mut stance = unit.stance(Trigger::Turn);
        stance.moved |= moves;
        (!unit.is(State::CantFire) && !unit.is(State::HasShot))
            .then(|| self.mind.odds.modes.of(stance))
    }

    pub(super) fn stay(&self) -> Course {
        let here = self.own.middle;
        let rating = Rating {
            fire: self.mode(false).map_or(0.0, |mode| self.fire_from_here(mode)),
            ..self.rate(here, None)
        };
        Course { intent: self.intent(None, 0, here), end: here, rating, peril: 0.0 }
    }

    pub(super) fn course(&self, plan: Plan) -> Option<Course> {
        let stride = |pace, speed| self.mind.view.stride(self.own.unit, pace, speed);
        match plan {
            Plan::Go(Pace::Charge) => self.charge(),
            Plan::Go(pace) => self.march(plan, stride(pace, None)),
            Plan::Drive(speed) => self.march(plan, stride(Pace::Walk, Some(speed))),
            Plan::Ram(target) => self.ram(target),
            _ => None,
        }
    }

    /// About two of a squad are in the path, and most hits kill. A collision is a gamble on both vehicles.
    fn ram(&self, target: UnitId) -> Option<Course> {
        let (view, own) = (self.mind.view, &self.own);
        let foe = self.foes.iter().find(|it| it.enemy.force.unit.id == target)?;
        let (enemy, gap) =
            (&foe.enemy.force, view.stand(own.unit).gap(view.stand(foe.enemy.force.unit)));
        let is_open = view.charge_path(own.unit, enemy.unit).going == Going::Open;
        let harm = match &enemy.unit.sheet.vehicle {
            Some(vehicle) => {
                0.3 * (enemy.worth - if vehicle.ram.is_some() { own.worth } else { 0.0 })
            }
            None => {
                let stays = 1.0 - f32::from(enemy.unit.initiative().min(5)) / 6.0;
                0.8 * stays * enemy.models.min(2.0) * enemy.worth / enemy.models
            }
        };
        let rating = Rating { fire: harm * foe.weight, ..self.rate(enemy.middle, None) };
        let intent = self.intent(Some(Plan::Ram(target)), 0, enemy.middle);
        (is_open && inches(gap) < view.ramming_reach(own.unit).into()).then_some(Course {
            intent,
            end: enemy.middle,
            rating,
            peril: 0.0,
        })
    }

    /// The best of a few moves: to its post, to cover, at the enemy, round him, or away.
    pub(super) fn march(&self, plan: Plan, stride: Stride) -> Option<Course> {
        let (view, own, most) = (self.mind.view, &self.own, stride.inches(Path::default()));
        let (here, far) = (own.middle, length(most.into()));
        let hours: &[u8] =
            if stride.pace == Pace::Run { &[1, 11, 2, 10, 6] } else { &[1, 11, 3, 9, 6] };
        let hosts = self
            .friends
            .iter()
            .filter(|(hull, joinable)| *joinable && here.is_within(far + hull.radius, hull.centre));
        let goals = self.headings(most.into(), hours).chain(hosts.map(|(hull, _)| hull.centre));

        let mode = self.mode(true).filter(|_| stride.pace == Pace::Walk);
        let stumbles = own.entry.stumbles[usize::from(stride.pace == Pace::Run)];
        let courses = goals.filter_map(|goal| {
            let goal = self.short_of_the_enemy(goal);
            let stretch = view.stretch(own.unit, stride, goal);
            let is_blocked = || match stride.leap {
                Some(_) => view.features().at(stretch.end).is_some_and(|piece| piece.impassable),
                None => self.is_barred(stretch.end),
            };
            if stretch.end == here || is_blocked() {
                return None;
            }
            let mut rating = self.rate(stretch.end, mode);
            let peril = match stretch.going {
                Going::Deadly => own.worth * stumbles * 3.0,
                Going::Dangerous => own.worth * stumbles,
                _ => 0.0,
            };
            rating.promise -= peril;
            let intent = self.intent(Some(plan), most, goal);
            Some((Course { intent, end: stretch.end, rating, peril }, rating.total()))
        });
        best(courses).map(|(course, _)| course)
    }

    pub(super) fn charge(&self) -> Option<Course> {
        let (view, unit) = (self.mind.view, self.own.unit);
        let stride = view.stride(unit, Pace::Charge, None);
        let stride = Stride { extra: if stride.lumbers { 2 } else { 0 }, ..stride };
        let charges = self.foes.iter().filter_map(|foe| {
            let enemy = foe.enemy.force.unit;
            let beyond = apart(self.own.middle, foe.enemy.force.middle)
                > f32::from(stride.farthest()) + self.own.radius + foe.enemy.force.radius;
            if beyond || enemy.is(State::Hidden) || unit.is(State::CantTarget(enemy.id)) {
                return None;
            }
            let path = view.charge_path(unit, enemy);
            if inches(view.stand(unit).gap(view.stand(enemy))) + 0.1 > stride.inches(path).into() {
                return None;
            }
            let nerve = if view.fears(unit, enemy) {
                1.0 - self.mind.odds.wavers(view.leadership(unit))
            } else {
                1.0
            };
            let hazard = if path.going >= Going::Dangerous {
                self.own.worth * self.own.entry.stumbles[0] * 0.5
            } else {
                0.0
            };
            let there = self.rate(foe.enemy.force.middle, None);
            // Nobody shoots into a combat, or out of one.
            let rating = Rating {
                fire: foe.prize * nerve - hazard,
                shot_at: there.shot_at * 0.2,
                charged: there.charged * 0.5,
                ..there
            };
            let intent = Intent {
                target: Some(enemy.id),
                ..self.intent(Some(Plan::Go(Pace::Charge)), 0, foe.enemy.force.middle)
            };
            (foe.prize > 0.0 || self.post.is_some()).then_some((
                Course { intent, end: foe.enemy.force.middle, rating, peril: 0.0 },
                rating.total(),
            ))
        });
        best(charges).map(|(course, _)| course)
    }

    /// The course that a movement Order would go with, and its worth then.
    pub(super) fn under(
        &self,
        drill: Drill,
        course: Course,
        stay: Course,
    ) -> Option<(Course, f32)> {
        let (view, own) = (self.mind.view, &self.own);
        let walks = matches!(course.intent.plan, None | Some(Plan::Go(Pace::Walk)));
        let (modes, lasting) = (&self.mind.odds.modes, &view.rules().drills[drill].lasting);
        let (moving, defends) = (drill.effects.moving, drill.effects.defence != Defence::default());
        let firing = || self.mode(true).map(|_| modes.under(drill, true));
        Some(match () {
            _ if lasting.iter().any(|(status, _)| *status == Status::Overwatch) => {
                let fire = self.foes.iter().map(|foe| self.ambuscade(foe)).fold(0.0, f32::max);
                (stay, Rating { fire, ..stay.rating }.total())
            }
            _ if moving.no_move => {
                let would_fire = self.setting.turns_after > 0.0 && stay.rating.charged == 0.0;
                let silenced = would_fire && self.mind.costs(drill, Cost::CantFire);
                let next_turn = if silenced { stay.rating.fire } else { 0.0 };
                let moved = own.unit.stance(Trigger::Turn).moved;
                let fire = self.fire_from_here(modes.under(drill, moved)) - next_turn;
                let rating = match defends {
                    true => self.rate_against(own.middle, None, modes.against(drill)),
                    false => stay.rating,
                };
                (stay, Rating { fire, ..rating }.total())
            }
            _ if drill.does(Mechanism::Hide) => {
                let on_foot = course.intent.plan.is_none()
                    || view.stride(own.unit, Pace::Walk, None).leap.is_none();
                let sheltered = || view.features().at(course.end).is_some_and(|it| it.is_shelter());
                if !walks || !on_foot || own.unit.is(State::Hidden) || !sheltered() {
                    return None;
                }
                let Rating { promise, shot_at, charged, .. } = course.rating;
                (course, promise - 0.2 * (shot_at + charged))
            }
            _ if moving.extra_die => {
                let Plan::Go(pace @ (Pace::Walk | Pace::Run)) = course.intent.plan? else {
                    return None;
                };
                let stride = view.stride(own.unit, pace, None);
                let longer =
                    Stride { extra: (stride.m.max(4) / 2 + 1) as i8 + moving.inches, ..stride };
                let goal = own
                    .middle
                    .along(course.intent.goal, length(longer.inches(Path::default()).into()));
                let end = view.stretch(own.unit, longer, self.short_of_the_enemy(goal)).end;
                (
                    course,
                    self.rate(end, firing().filter(|_| pace == Pace::Walk)).total() - course.peril,
                )
            }
            _ => {
                // Nobody fires at the last player before the game turn ends.
                let lapses = view.plays_last() && lasting.iter().all(|it| it.1 == Lasts::GameTurn);
                if !walks || (defends && lapses) {
                    return None;
                }
                let inches =
                    view.stride(own.unit, Pace::Walk, None).m.saturating_add_signed(moving.inches);
                let end = own.middle.step_towards(course.end, length(inches.into()));
                (
                    course,
                    self.rate_against(end, firing(), modes.against(drill)).total() - course.peril,
                )
            }
        })
    }

    /// What Overwatch can expect of a foe, who moves only if he has nothing better to do, and
    /// is the less likely to if he has been standing still.
    fn ambuscade(&self, foe: &Foe<Enemy<'_>>) -> f32 {
        let (own, enemy) = (&self.own, &foe.enemy.force);
        let range = apart(own.middle, enemy.middle);
        let (likely, pace) =
            if range < enemy.reach { (0.1, enemy.walk) } else { (0.25, enemy.run) };
        let idle = self.mind.view.round() > 1 && !self.mind.view.has_moved(enemy.unit);
        let (likely, end) = (
            if idle { likely / 4.0 } else { likely },
            enemy.middle.step_towards(own.middle, length(pace)),
        );
        let sees = self.setting.is_answered
            && self.mind.view.features().is_clear(board::Segment::new(own.middle, end));
        if sees {
            likely
                * self.mind.temper.patience
                * foe.weight
                * own.fire(enemy, Mode::STILL, (range - pace - 1.0).max(0.0), foe.cover)
        } else {
            0.0
        }
    }
}
