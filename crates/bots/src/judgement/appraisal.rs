//! What a spot on the table is worth to a unit.

use board::{Disc, Point, Segment, Shape, Table};
use field::{Cover, Features, Going};

use super::{Body, Enemy, Foe, Post, Temper, apart, best, length};

/// How many of the nearest pieces of cover it tries.
const SHELTERS: usize = 2;
/// How much of its fire a unit keeps if it must first find a line of sight.
const UNSIGHTED: f32 = 0.35;
/// The share of a unit that has a clear shot, if its middle has.
const CLEAR_SHOTS: f32 = 0.9;

/// The table and the clock, and the mood that a unit is in.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) table: Table,
    pub(crate) features: &'a Features,
    pub(crate) temper: Temper,
    /// How many turns it is sure of after this one.
    pub(crate) turns_after: f32,
    /// Whether the enemy is sure of another.
    pub(crate) is_answered: bool,
}

impl Setting<'_> {
    pub(crate) fn cover_at(&self, at: Point) -> Cover {
        self.features.at(at).map_or(Cover::Open, |piece| piece.cover)
    }

    /// Whether impassable terrain is in the way of a unit of some radius.
    fn is_walled(&self, line: Segment, radius: f32) -> bool {
        let margin = length(radius * 0.5);
        let mut walls = self.features.near(line.bounds().grown(margin)).filter(|it| it.impassable);
        walls.any(|it| {
            let room = Shape::Rectangle(it.shape.bounds().grown(margin));
            line.crosses(it.shape) || (line.crosses(room) && !room.contains(line.from))
        })
    }

    /// Whether a line is over open ground all the way.
    pub(super) fn is_open(&self, line: Segment) -> bool {
        let mut pieces = self.features.near(line.bounds());
        !pieces.any(|it| (it.impassable || it.going > Going::Open) && line.crosses(it.shape))
    }
}

pub(crate) struct Appraisal<'a, E> {
    pub(crate) setting: Setting<'a>,
    pub(crate) body: Body,
    pub(crate) foes: Vec<Foe<E>>,
    pub(crate) post: Option<Post>,
    /// A transport goes where its passengers would.
    pub(crate) rider: Option<Box<Self>>,
    /// Where it is making for: its post, or else the enemy that it could do most to, and soonest.
    pub(crate) ahead: Point,
    mark: Option<Point>,
}

/// What a unit may still do in this turn, once it is at a spot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Firing {
    Not,
    Still,
    Moved,
}

/// A spot's worth, part by part.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rating {
    /// What it can do from there in this turn.
    pub(crate) fire: f32,
    /// What it could do in later turns, and for its mission.
    pub(crate) promise: f32,
    /// What the enemy's next turn would cost it, with the bot's caution counted.
    pub(crate) shot_at: f32,
    pub(crate) charged: f32,
}

impl Rating {
    pub(crate) fn total(self) -> f32 {
        self.fire + self.promise - self.shot_at - self.charged
    }
}

/// The better of its best shot, and its best charge with the little that it can fire before one.
#[inline]
pub(crate) fn shoot_or_charge(shot: f32, charge: f32) -> f32 {
    shot.max(charge + shot * 0.4)
}

impl<'a, E: Enemy> Appraisal<'a, E> {
    /// `dearness` is what a point of harm to it is worth to the enemy.
    pub(crate) fn new(
        mut setting: Setting<'a>,
        (body, dearness): (Body, f32),
        foes: Vec<Foe<E>>,
        post: Option<Post>,
        rider: Option<Box<Self>>,
    ) -> Self {
        setting.temper.caution *= dearness.sqrt();
        let lures = foes.iter().map(|foe| {
            let at = foe.enemy.body().middle;
            (at, foe.appeal() / (apart(body.middle, at) + 6.0))
        });
        let mark = rider.as_ref().map_or_else(|| best(lures).map(|it| it.0), |it| it.mark);
        let ahead = post.or(rider.as_ref().and_then(|it| it.post)).map(|it| it.at).or(mark);
        Self {
            ahead: ahead.unwrap_or(setting.table.centre()),
            mark,
            setting,
            body,
            foes,
            post,
            rider,
        }
    }

    /// Its own post, or its passengers'.
    pub(crate) fn destination(&self) -> Option<Point> {
        self.rider.as_deref().unwrap_or(self).post.map(|it| it.at)
    }

    /// The places that a move of some inches might make for: its post, the enemy, a way round either
    /// at each of some hours, and cover.
    pub(crate) fn headings(&self, inches: f32, hours: &'a [u8]) -> impl Iterator<Item = Point> {
        let (here, near) = (self.body.middle, length(inches + 3.0));
        let hour = here.hour_towards(self.ahead);
        let pieces = self.setting.features.near(Disc::new(here, near).bounds());
        let shelters = pieces
            .filter(|it| it.is_shelter() && it.going < Going::Dangerous && !self.body.is_vehicle)
            .map(|it| it.middle())
            .filter(move |at| here.is_within(near, *at));
        [self.ahead]
            .into_iter()
            .chain(self.mark.filter(|it| *it != self.ahead))
            .chain(hours.iter().map(move |it| here.towards(hour.turned(*it), length(inches))))
            .chain(shelters.take(SHELTERS))
    }

    /// A goal, or if an enemy stands on it, the nearest that the unit can get.
    pub(crate) fn short_of_the_enemy(&self, goal: Point) -> Point {
        let gap = |it: &Body| (it.radius + self.body.radius) * 0.5 + 1.2;
        let mut enemies = self.foes.iter().map(|it| it.enemy.body());
        let occupier = enemies.find(|it| apart(it.middle, goal) < gap(it));
        occupier.map_or(goal, |it| {
            let side = if apart(it.middle, goal) < 1.0 { self.body.middle } else { goal };
            it.middle.along(side, length(gap(it)))
        })
    }

    /// Whether a move must go round impassable terrain, which it seldom has the inches for.
    pub(crate) fn is_barred(&self, to: Point) -> bool {
        let line = Segment::new(self.body.middle, to);
        self.setting.is_walled(line, self.body.radius)
    }

    pub(crate) fn rate(&self, at: Point, firing: Firing) -> Rating {
        let has_moved = firing == Firing::Moved;
        let fire = |enemy: &E, range, cover| enemy.outgoing(has_moved, range, cover);
        self.rate_with(at, (firing != Firing::Not).then_some(fire), |_, _, _| 1.0)
    }

    /// As [`Self::rate`], under an Order. `fire` is what the unit would do to an enemy at some range
    /// and in some cover, and `exposure` is the share of that enemy's fire that would still tell.
    #[inline]
    pub(crate) fn rate_with(
        &self,
        at: Point,
        fire: Option<impl Fn(&E, f32, Cover) -> f32>,
        exposure: impl Fn(&E, f32, Cover) -> f32,
    ) -> Rating {
        let (Setting { features, temper, .. }, own) = (self.setting, &self.body);
        let (cover, drag) = (self.setting.cover_at(at), self.drag_from(at));
        let (mut rating, mut prospect, mut charge) = (Rating::default(), 0.0_f32, 0.0_f32);
        for foe in &self.foes {
            let (enemy, body) = (&foe.enemy, foe.enemy.body());
            let (range, line) = (own.range_from(at, body), Segment::new(at, body.middle));
            let near = range < (own.reach + own.run).max(body.reach + body.walk).max(18.0);
            let (sees, gap) = (near && features.is_clear(line), own.gap_at(range, body));
            if let Some(fire) = fire.as_ref().filter(|_| sees) {
                if body.is_open_to_fire() && range < own.reach {
                    let harm = fire(enemy, range, features.cover(line)) * CLEAR_SHOTS;
                    rating.fire = rating.fire.max(body.rattled_by(harm) * foe.weight);
                }
                charge = charge.max(foe.prize * own.charges_over(gap));
            }
            prospect = prospect.max(self.prospect(foe, range, sees, drag));
            if near && body.is_dangerous() {
                let standing = if sees { enemy.incoming(false, range, cover) } else { 0.0 };
                let walking = enemy.incoming(true, (range - body.walk).max(0.0), cover);
                let usual = standing.max(walking * if sees { 1.0 } else { UNSIGHTED });
                let overwatch = if body.is_watching && at != own.middle { standing } else { 0.0 };
                if usual > 0.0 {
                    rating.shot_at +=
                        (usual * temper.attention + overwatch) * exposure(enemy, range, cover);
                }
                rating.charged += foe.menace * body.threatens(gap) * 0.7;
            }
        }
        let caution = if self.setting.is_answered { temper.caution } else { 0.0 };
        let carried = self.rider.as_ref().map_or(0.0, |it| it.as_a_passenger(at, own.run));
        Rating {
            fire: shoot_or_charge(rating.fire, charge),
            promise: prospect * temper.foresight + self.duty(at, own.run, drag, 0.0) + carried,
            shot_at: rating.shot_at.min(own.worth) * caution,
            charged: rating.charged.min(own.worth) * caution,
        }
    }

    /// What a spot is worth to a unit whose transport ends there. Getting out costs it some time.
    pub(crate) fn as_a_passenger(&self, at: Point, speed: f32) -> f32 {
        let prospects = self
            .foes
            .iter()
            .map(|foe| self.prospect(foe, self.body.range_from(at, foe.enemy.body()), true, 0.0));
        prospects.fold(0.0, f32::max) * self.setting.temper.foresight * 0.8
            + self.duty(at, speed.max(self.body.run), 0.0, 0.5)
    }

    /// The inches that bad ground would cost it in its next turn, on its way from a spot.
    fn drag_from(&self, at: Point) -> f32 {
        let (own, left) = (&self.body, apart(at, self.ahead));
        let line =
            || Segment::new(at, at.step_towards(self.ahead, length(own.run.min(left - 3.0))));
        if own.drag == 0.0 || left <= 4.0 || self.setting.is_open(line()) { 0.0 } else { own.drag }
    }

    fn duty(&self, at: Point, speed: f32, drag: f32, delay: f32) -> f32 {
        self.post.map_or(0.0, |it| it.worth_from(at, drag, speed, self.setting.turns_after - delay))
    }

    /// What it can hope to do to a foe in its later turns.
    #[inline]
    fn prospect(&self, foe: &Foe<E>, range: f32, sees: bool, drag: f32) -> f32 {
        let (own, turns_after) = (&self.body, self.setting.turns_after);
        // It counts two turns of harm at most, and a little for what it may not have time for.
        let after = |worth: f32, inches: f32| {
            let turns = if inches > 0.0 { (inches + drag) / own.run } else { 0.0 };
            let left = (turns_after - turns).clamp(0.0, 2.0);
            worth * (left + 0.3 * turns_after.min(1.0)) / (1.0 + turns * 0.7)
        };
        // With no line of sight it keeps closing, which takes it round or through what is in the way.
        let closing = after(foe.ideal * if sees { 0.9 } else { 0.8 }, range - own.reach * 0.2);
        let gap = own.gap_at(range, foe.enemy.body());
        let lure = foe.lure * self.setting.temper.hunger;
        let mut prospect = closing.max(after(lure, gap - own.pounce() + drag));
        if range < own.reach + own.walk {
            let standing = if sees { foe.enemy.outgoing(false, range, foe.cover) } else { 0.0 };
            let walking = foe.enemy.outgoing(true, (range - own.walk).max(0.0), foe.cover);
            let fire = standing.max(walking * if sees { 1.0 } else { UNSIGHTED });
            prospect = prospect.max(after(fire * foe.weight, 0.0));
        }
        prospect
    }
}
