//! What each thing that a unit could do in a phase is worth.

use board::{Point, Segment};
use field::{Cover, Going};
use rules::combat::UnitId;

use super::{
    Effort,
    appraisal::{self, Actor, in_points},
};
use crate::judgement::{Enemy, Firing, Foe, apart, best, inches, length, shoot_or_charge};

/// The most that a vehicle goes and still shoots well.
const SLOWLY: f32 = 5.9;
/// How far a unit gets over difficult ground, on average.
const PLODDING: f32 = 4.5;
/// How many of its best moves a unit tries out with its models.
const MOVES_TRIED: usize = 4;
/// Spots that are fewer inches apart than this are as good as one.
const SHUFFLE: f32 = 1.0;

impl Actor<'_> {
    /// Harm is worth more, the nearer it comes to finishing the target.
    pub(super) fn shot(&self, target: UnitId) -> f32 {
        self.foe(target).map_or(0.0, |foe| {
            let enemy = &foe.enemy;
            let harm = match self.effort.measures_shots {
                true => in_points(self.view.shot(&self.own, &enemy.seen), &enemy.seen),
                false => self.estimated_shot(enemy),
            };
            harm * foe.weight * (1.0 + harm / enemy.seen.points.max(1.0))
        })
    }

    /// It goes by the two units' middles and their nearest models. It is never quite nothing.
    fn estimated_shot(&self, enemy: &appraisal::Enemy) -> f32 {
        let range = self.body.range_from(self.own.middle, enemy.body());
        let gap = self.body.gap_at(range, enemy.body());
        let cover =
            if self.view.has_cover(&self.own, &enemy.seen) { Cover::Light } else { Cover::Open };
        let each = [range, gap].map(|it| enemy.outgoing(self.own.has_moved, it, cover));
        (each[0] * 0.7 + each[1] * 0.3).max(0.01)
    }

    /// The best that it could do in this turn without moving, by the board's own measure.
    fn attack_from_here(&self) -> f32 {
        let (mut shot, mut charge) = (0.0_f32, 0.0_f32);
        for Foe { enemy, prize, .. } in &self.foes {
            if enemy.body().is_open_to_fire() {
                shot = shot.max(self.shot(enemy.seen.id));
            }
            let gap = inches(self.view.gap(&self.own, &enemy.seen));
            charge = charge.max(prize * self.body.charges_over(gap));
        }
        shoot_or_charge(shot, charge)
    }

    pub(super) fn charge(&self, target: UnitId) -> f32 {
        self.foe(target).map_or(0.0, |foe| {
            let chance = self.body.charges_over(inches(self.view.gap(&self.own, &foe.enemy.seen)));
            let is_watched = !self.view.is_fourth() && !foe.enemy.seen.is_engaged;
            let overwatch =
                if is_watched { foe.enemy.incoming(false, 8.0, Cover::Open) * 0.25 } else { 0.0 };
            // A fight on its way is ground gained, and one elsewhere is time lost.
            let there = |at| self.rate_duty(at);
            let duty = (there(foe.enemy.seen.middle) - there(self.own.middle)) * 0.5;
            let duty = if foe.can_be_hurt() { duty } else { duty.min(0.0) };
            (foe.prize + duty) * chance - overwatch * self.setting.temper.caution
        })
    }

    fn rate_duty(&self, at: Point) -> f32 {
        self.post.map_or(0.0, |it| it.worth_from(at, 0.0, self.body.run, self.setting.turns_after))
    }

    /// What it would lose by not seeing to a deed that it has reached.
    pub(super) fn work_in_hand(&self) -> f32 {
        self.post
            .filter(|it| it.is_urgent() && it.is_reached(self.own.middle))
            .map_or(0.0, |it| it.worth() * 0.5)
    }

    /// The harm that it expects in the enemy's turn, where it stands.
    pub(super) fn danger(&self) -> f32 {
        let rating = self.rate(self.own.middle, Firing::Not);
        (rating.shot_at + rating.charged) / self.setting.temper.caution.max(0.01)
    }

    /// Whether it would lose so much by doing nothing in its next turn. Its moves are dear to weigh.
    pub(super) fn is_a_turn_worth(&self, points: f32) -> bool {
        let idle = self.staying(false);
        self.staying(true) - idle >= points
            || self.best_move(self.body.walk, true).1 - idle >= points
    }

    /// What it is worth to stay where it stands.
    fn staying(&self, may_attack: bool) -> f32 {
        let firing = match (may_attack, self.own.has_moved) {
            (false, _) => Firing::Not,
            (true, true) => Firing::Moved,
            (true, false) => Firing::Still,
        };
        let mut rating = self.rate(self.own.middle, firing);
        if self.effort.measures_shots && may_attack && self.own.is_down {
            // It keeps half of the estimate, since that is all that it has for the other spots.
            rating.fire = rating.fire.midpoint(self.attack_from_here());
        }
        rating.total()
    }

    /// Spots within some inches that may be worth going to.
    fn spots(&self, most: f32) -> impl Iterator<Item = Point> {
        let (here, margin) = (self.own.middle, length(self.own.radius.clamp(1.0, 3.0)));
        let slowly = (self.own.is_vehicle && most > SLOWLY)
            .then(|| here.step_towards(self.ahead, length(SLOWLY)));
        let Effort { hours, strides, .. } = self.effort;
        let ends = self.headings(most, hours).flat_map(move |goal| {
            strides.iter().map(move |share| here.step_towards(goal, length(most * share)))
        });
        ends.chain(slowly).map(move |at| {
            let at =
                self.setting.table.bounds().grown(-margin).nearest(self.short_of_the_enemy(at));
            here.step_towards(at, length(most))
        })
    }

    /// The best spot within some inches, which may be where it stands, with what that is worth.
    /// Unless it `may_attack`, only later turns count.
    pub(super) fn best_move(&self, most: f32, may_attack: bool) -> (Point, f32) {
        let (own, here) = (&self.own, self.own.middle);
        let is_a_tank = own.is_vehicle && own.stride.charge == 0;
        let rate = |goal: Point| {
            let is_rough = self.body.drag > 0.0
                && self.setting.features.going(Segment::new(here, goal)) != Going::Open;
            let at = if is_rough && may_attack && most <= 6.0 && !is_a_tank {
                here.step_towards(goal, length(PLODDING))
            } else {
                goal
            };
            let attacks = may_attack && !(is_a_tank && apart(here, at) > 6.0);
            let stake = own.points
                + self.rider.as_ref().and_then(|it| it.post).map_or(0.0, |it| it.worth());
            let risk = if is_rough && is_a_tank { stake * 0.06 } else { 0.0 };
            let rating = self.rate(at, if attacks { Firing::Moved } else { Firing::Not });
            rating.total() - risk - self.setting.temper.inertia
        };
        let spots = self.spots(most).filter(|at| own.stride.flies || !self.is_barred(*at));
        let mut hopes = Vec::from_iter(spots.map(|at| (at, rate(at))));
        hopes.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Other models may be in the way, so the best few are rated again where they would really end.
        let mut choice = (here, self.staying(may_attack));
        for (goal, hoped) in hopes.into_iter().take(MOVES_TRIED) {
            if hoped > choice.1 {
                let end = self.view.ending(own, goal, most.ceil() as u8);
                let worth = match () {
                    () if apart(end, goal) < SHUFFLE => hoped,
                    () if apart(end, here) < SHUFFLE => continue,
                    () => rate(end),
                };
                choice = if worth > choice.1 { (goal, worth) } else { choice };
            }
        }
        choice
    }

    /// Where it would dash to, and what that gains.
    pub(super) fn dash(&self) -> (Point, f32) {
        let (spot, worth) = self.best_move(self.own.stride.mean_dash(), false);
        (spot, worth - self.staying(false) - self.work_in_hand())
    }

    /// Where a passenger would get out, if that is better than riding on.
    pub(super) fn way_out(&self) -> Option<(Point, f32)> {
        let (most, transport) =
            (f32::from(self.view.way_out(&self.own)?), self.view.unit(self.own.transport?)?);
        let spots = self.spots(most + transport.radius - 2.0);
        let out = best(spots.map(|at| (at, self.rate(at, Firing::Moved).total())))?;
        let speed = if transport.is_halted {
            0.0
        } else {
            f32::from(transport.stride.inches) + transport.stride.mean_dash()
        };
        let onward =
            self.as_a_passenger(self.own.middle.step_towards(self.ahead, length(speed)), speed);
        (out.1 > onward || speed == 0.0 || self.setting.turns_after == 0.0).then_some(out)
    }

    /// Whether it has far to go, and nothing to do on the way.
    pub(super) fn wants_a_lift(&self) -> bool {
        apart(self.own.middle, self.ahead) > if self.post.is_some() { 20.0 } else { 32.0 }
            && self.setting.turns_after >= 2.0
            && self.rate(self.own.middle, Firing::Still).fire < self.own.points * 0.05
    }
}
