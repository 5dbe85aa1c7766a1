//! What each spot and each target is worth to one unit.

use board::{Hour, Inches, Point};
use rules::{
    battle::Goal,
    combat::{
        UnitId,
        screen::{BANDS, Firepower, Seen, Situation},
    },
};

use super::best;
use crate::{
    posts::{Holder, Post, Rota},
    tactician::apart,
    temper::Temper,
};

/// How many of the nearest enemies a unit takes into account when it moves.
pub(super) const MOST_FOES: usize = 6;
/// A unit whose guns reach this far does more by standing off than by closing in.
const LONG_GUNS: u16 = 36;
/// What harm is worth for each turn that it must wait.
const DELAY: f32 = 0.7;

/// An enemy, with what each would do to the other, in points.
struct Foe {
    seen: Seen,
    /// Standing still, and having moved.
    outgoing: [Firepower; 2],
    /// In the open, and in cover.
    incoming: [Firepower; 2],
    /// What a charge at it comes to, and a charge by it.
    prize: f32,
    menace: f32,
}

pub(super) struct Appraisal<'a> {
    pub(super) view: Situation<'a>,
    pub(super) own: Seen,
    temper: Temper,
    foes: Vec<Foe>,
    pub(super) post: Option<Post>,
    /// A transport goes where its passengers would.
    rider: Option<Box<Self>>,
    turns: f32,
}

/// The position among [`BANDS`] of the first that reaches some inches.
pub(super) fn band(inches: f32) -> usize {
    BANDS.iter().position(|it| inches <= f32::from(*it)).unwrap_or(BANDS.len() - 1)
}

fn length(inches: f32) -> Inches {
    Inches::from_hundredths((inches * 100.0) as i64)
}

impl<'a> Appraisal<'a> {
    /// It weighs so many of the `nearest` enemies, and any others that are its `targets`.
    pub(super) fn new(
        view: Situation<'a>,
        own: Seen,
        temper: Temper,
        nearest: usize,
        targets: &[UnitId],
    ) -> Self {
        let goals = view.goals(view.seat);
        let mut enemies: Vec<_> = view.enemies().collect();
        if own.is_down {
            enemies.sort_by_key(|it| (it.middle.distance_squared(own.middle), it.number));
        }
        let foe = |seen: Seen| {
            let weight = weight(&seen, &goals);
            let in_points =
                |models: f32, of: &Seen| models.min(of.models) * of.points / of.models.max(1.0);
            let is_covered = own.is_down && view.has_cover(&own, &seen);
            let outgoing = [false, true].map(|moved| {
                view.firepower(&own, &seen, moved, is_covered)
                    .map(|it| in_points(it, &seen) * weight)
            });
            let incoming = [false, true].map(|covered| {
                view.firepower(&seen, &own, true, covered).map(|it| in_points(it, &own))
            });
            let [dealt, taken] = [[&own, &seen], [&seen, &own]].map(|[by, on]| {
                [false, true].map(|charges| in_points(view.blows(by, on, charges), on))
            });
            let is_shared = if seen.is_engaged { 0.4 } else { 1.0 };
            // A fight lasts about two rounds, and keeps the enemy from shooting meanwhile.
            let silenced = if seen.is_vehicle { 0.0 } else { incoming[0][2] * 0.3 };
            let prize = temper.zeal * weight * (dealt[1] + dealt[0] * 0.5).min(seen.points)
                + silenced
                - taken[0] * 1.5 * is_shared * (0.5 + temper.caution);
            let menace = if seen.stride.charge > 0 { (taken[1] - dealt[0]).max(0.0) } else { 0.0 };
            Foe {
                seen,
                outgoing,
                incoming,
                prize: if own.stride.charge > 0 { prize } else { 0.0 },
                menace,
            }
        };
        let rider = own
            .passenger
            .and_then(|it| view.unit(it))
            .map(|it| Box::new(Self::new(view, it, temper, nearest, &[])));
        let post = if rider.is_some() { None } else { post(view, &own, &enemies, &goals, temper) };
        Self {
            view,
            own,
            temper,
            foes: enemies
                .into_iter()
                .enumerate()
                .filter(|(nth, it)| *nth < nearest || targets.contains(&it.id))
                .map(|(_, it)| foe(it))
                .collect(),
            post,
            rider,
            turns: view.turns_left().into(),
        }
    }

    fn foe(&self, id: UnitId) -> Option<&Foe> {
        self.foes.iter().find(|it| it.seen.id == id)
    }

    /// The inches between the nearest models, if its middle were at a spot.
    fn range(&self, at: Point, foe: &Foe) -> f32 {
        (apart(at, foe.seen.middle) - (self.own.radius + foe.seen.radius) * 0.6).max(0.0)
    }

    /// How far it gets in a turn if it does nothing else.
    fn speed(&self) -> f32 {
        f32::from(self.own.stride.inches) + self.own.stride.mean_dash()
    }

    pub(super) fn shot(&self, target: UnitId) -> f32 {
        self.foe(target).map_or(0.0, |foe| {
            foe.outgoing[usize::from(self.own.has_moved)][band(self.range(self.own.middle, foe))]
                .max(0.01)
        })
    }

    /// The chance that a charge covers some inches.
    fn reaches(&self, charger: &Seen, inches: f32) -> f32 {
        match self.view.is_fourth() {
            true => f32::from(inches <= charger.stride.charge.into()),
            false => ((12.0 - inches) / 9.0)
                .clamp(0.0, 1.0)
                .powi(2)
                .mul_add(0.4, ((11.0 - inches) / 8.0).clamp(0.0, 1.0) * 0.6),
        }
    }

    pub(super) fn charge(&self, target: UnitId) -> f32 {
        self.foe(target).map_or(0.0, |foe| {
            let chance =
                self.reaches(&self.own, self.view.gap(&self.own, &foe.seen).as_f64() as f32);
            let overwatch = if self.view.is_fourth() || foe.seen.is_engaged {
                0.0
            } else {
                foe.incoming[0][1] * 0.25
            };
            foe.prize * chance - overwatch * self.temper.caution
        })
    }

    /// What it would lose by leaving a post that it has reached, near the end or with a deed to do.
    pub(super) fn work_in_hand(&self) -> f32 {
        self.post
            .filter(|it| it.is_reached(self.own.middle) && (self.turns <= 2.0 || it.is_urgent()))
            .map_or(0.0, |it| it.worth() * 0.5)
    }

    /// The harm that it expects in the enemy's turn, where it stands.
    pub(super) fn danger(&self) -> f32 {
        self.rate(self.own.middle, true).danger
    }

    pub(super) fn cost_of_a_lost_turn(&self) -> f32 {
        self.best_move(self.own.stride.inches.into(), true).1
            - self.score(self.own.middle, false, false)
    }

    fn rate(&self, at: Point, has_moved: bool) -> Rating {
        let (mut rating, is_covered) =
            (Rating::default(), self.view.features().at(at).is_some_and(|it| it.is_shelter()));
        let (walk, speed) = (f32::from(self.own.stride.inches), self.speed().max(1.0));
        for foe in &self.foes {
            let (range, sees) = (self.range(at, foe), self.view.is_clear(at, foe.seen.middle));
            let delayed = |worth: f32, inches: f32| {
                let turns = 1.0 + inches.max(0.0) / speed;
                if turns < self.turns + 0.5 {
                    worth * DELAY / (1.0 + (turns - 1.0) * 0.5)
                } else {
                    0.0
                }
            };
            if sees && !foe.seen.is_engaged {
                rating.fire = rating.fire.max(foe.outgoing[usize::from(has_moved)][band(range)]);
            }
            rating.charge = rating
                .charge
                .max(foe.prize * self.reaches(&self.own, range) * if sees { 1.0 } else { 0.0 });
            let standing = foe.outgoing[0][band(range)] * if sees { 1.0 } else { 0.4 };
            let closing = [2, 4].map(|it| {
                delayed(foe.outgoing[1][it], range - f32::from(BANDS[it]) - walk)
                    * if sees { 0.9 } else { 0.75 }
            });
            let prospects = [
                delayed(standing, 0.0) * self.temper.patience,
                closing[0],
                closing[1],
                delayed(foe.prize, range - walk - 4.0),
            ];
            rating.prospect = prospects.into_iter().fold(rating.prospect, f32::max);
            if !foe.seen.is_engaged && !foe.seen.is_fleeing {
                let nearer = (range - f32::from(foe.seen.stride.inches)).max(0.0);
                rating.danger += foe.incoming[usize::from(is_covered)][band(nearer)]
                    * self.temper.attention
                    * if sees { 1.0 } else { 0.35 };
                rating.danger += foe.menace * self.reaches(&foe.seen, nearer) * 0.6;
            }
        }
        rating.danger = rating.danger.min(self.own.points);
        rating
    }

    /// What it is worth to end a move at a spot. Unless it `may_attack`, only later turns count.
    pub(super) fn score(&self, at: Point, has_moved: bool, may_attack: bool) -> f32 {
        let rating = self.rate(at, has_moved);
        let now = if may_attack { rating.fire.max(rating.charge + rating.fire * 0.4) } else { 0.0 };
        let carried =
            self.rider.as_ref().map_or(0.0, |rider| rider.as_a_passenger(at, self.speed()));
        let duty =
            self.post.map_or(0.0, |it| it.worth_from(at, self.speed().max(1.0), self.turns - 1.0));
        now + rating.prospect * self.temper.foresight - rating.danger * self.temper.caution
            + duty
            + carried
    }

    /// What a spot is worth to a unit whose transport ends there.
    fn as_a_passenger(&self, at: Point, speed: f32) -> f32 {
        let duty = self.post.map_or(0.0, |it| it.worth_from(at, speed.max(1.0), self.turns - 2.0));
        self.rate(at, true).prospect * self.temper.foresight + duty
    }

    /// Spots within some inches of another that may be worth going to.
    pub(super) fn spots_round(&self, from: Point, inches: f32) -> Vec<Point> {
        let (step, table) =
            (length(inches), self.view.table().bounds().grown(-length(self.own.radius.max(1.0))));
        let mover = self.rider.as_deref().unwrap_or(self);
        let mut lures: Vec<_> = mover
            .foes
            .iter()
            .map(|it| {
                (
                    it.seen.middle,
                    it.prize.max(it.outgoing[1][2]) / (apart(from, it.seen.middle) + 6.0),
                )
            })
            .collect();
        lures.sort_by(|a, b| b.1.total_cmp(&a.1));
        let shelters = self
            .view
            .features()
            .near(board::Disc::new(from, step).bounds())
            .filter(|it| it.is_shelter() && !self.own.is_vehicle);
        let goals = mover
            .post
            .map(|it| it.at)
            .into_iter()
            .chain(lures.iter().take(2).map(|it| it.0))
            .chain(shelters.map(|it| it.middle()).take(2));
        let ahead = lures.first().map_or(Hour::TWELVE, |it| from.hour_towards(it.0));
        let aside = [2, 10, 4, 8].map(|hours| from.towards(ahead.turned(hours), step));
        // A vehicle shoots better for going slowly.
        let slowly = lures
            .first()
            .filter(|_| self.own.is_vehicle && inches > 6.0)
            .map(|it| from.step_towards(it.0, length(5.9)));
        let spots = goals.map(|goal| from.step_towards(goal, step)).chain(aside).chain(slowly);
        spots.map(|it| table.nearest(self.short_of_the_enemy(from, it))).collect()
    }

    /// A spot, drawn back along the way if it is on top of an enemy.
    fn short_of_the_enemy(&self, from: Point, mut to: Point) -> Point {
        for foe in &self.foes {
            let overlap =
                (self.own.radius + foe.seen.radius) * 0.6 + 1.5 - apart(to, foe.seen.middle);
            to = if overlap > 0.0 { to.step_towards(from, length(overlap)) } else { to };
        }
        to
    }

    /// The best spot within some inches, which may be where it stands, with what that is worth.
    pub(super) fn best_move(&self, inches: f32, may_attack: bool) -> (Point, f32) {
        let here = self.own.middle;
        let rate = |at: Point| {
            let is_rough =
                self.view.features().going(board::Segment::new(here, at)) != field::Going::Open;
            let is_at_risk = is_rough
                && self.own.is_vehicle
                && self.own.stride.charge == 0
                && !self.own.stride.flies;
            let is_fast =
                self.own.is_vehicle && self.own.stride.charge == 0 && apart(here, at) > 6.0;
            let risk = if is_at_risk { self.own.points * 0.06 } else { 0.0 };
            (at, self.score(at, true, may_attack && !is_fast) - risk - self.temper.inertia)
        };
        let stay = (here, self.score(here, self.own.has_moved, may_attack));
        best([stay].into_iter().chain(self.spots_round(here, inches).into_iter().map(rate)))
            .unwrap_or(stay)
    }

    /// Where it would dash to, and what that gains.
    pub(super) fn dash(&self) -> (Point, f32) {
        let (spot, worth) = self.best_move(self.own.stride.mean_dash(), false);
        (spot, worth - self.score(self.own.middle, true, false))
    }

    /// Where a passenger would get out, if that is better than riding on.
    pub(super) fn way_out(&self) -> Option<(Point, f32)> {
        let (inches, here) = (f32::from(self.view.way_out(&self.own)?), self.own.middle);
        let transport = self.view.unit(self.own.transport?)?;
        let charges = self.view.charges_out(&self.own);
        let rate = |at: Point| {
            let rating = self.rate(at, true);
            (at, self.score(at, true, charges) + if charges { 0.0 } else { rating.fire })
        };
        let out =
            best(self.spots_round(here, inches + transport.radius - 2.0).into_iter().map(rate))?;
        let speed = if transport.is_halted { 0.0 } else { f32::from(transport.stride.inches) };
        let onward = self
            .spots_round(here, speed)
            .into_iter()
            .map(|at| self.as_a_passenger(at, speed))
            .fold(0.0, f32::max);
        (out.1 > onward || speed == 0.0 || self.turns <= 1.0).then_some(out)
    }

    /// Whether it has far to go, and nothing to do on the way.
    pub(super) fn wants_a_lift(&self) -> bool {
        let is_far = self
            .post
            .map_or(self.foes.iter().all(|it| self.range(self.own.middle, it) > 30.0), |it| {
                apart(self.own.middle, it.at) > 20.0
            });
        is_far
            && self.turns >= 3.0
            && self.rate(self.own.middle, false).fire < self.own.points * 0.05
    }

    /// Where each enemy stands, with how much it would like to be near that one.
    pub(super) fn lures(&self) -> impl Iterator<Item = (Seen, f32)> {
        let mover = self.rider.as_deref().unwrap_or(self);
        mover.foes.iter().map(|it| (it.seen, it.prize.max(it.outgoing[1][2])))
    }

    /// Whether it does more by standing off than by closing in.
    pub(super) fn is_a_gun(&self) -> bool {
        self.rider.is_none() && self.view.reach(&self.own) >= LONG_GUNS
    }

    pub(super) fn destination(&self) -> Option<Point> {
        self.rider.as_deref().unwrap_or(self).post.map(|it| it.at)
    }
}

#[derive(Default)]
struct Rating {
    /// The best shot and the best charge in this turn, and the best of either in a later one.
    fire: f32,
    charge: f32,
    prospect: f32,
    danger: f32,
}

/// What a point of harm to an enemy is worth, given the mission.
fn weight(enemy: &Seen, goals: &[Goal]) -> f32 {
    let of_goal = |goal: &Goal| match *goal {
        Goal::Slay { warlord, .. } if warlord == enemy.place => 1.8,
        Goal::Cripple { .. } if !enemy.is_vehicle => 1.3,
        Goal::Control { .. } | Goal::Fetch { .. } if enemy.scores => 1.3,
        _ => 1.0,
    };
    goals.iter().map(of_goal).fold(1.0, f32::max) * if enemy.is_fleeing { 0.4 } else { 1.0 }
}

/// Passengers take posts, and their transports don't.
fn post(
    view: Situation<'_>,
    own: &Seen,
    enemies: &[Seen],
    goals: &[Goal],
    temper: Temper,
) -> Option<Post> {
    if goals == [Goal::Casualties] {
        return None;
    }
    let home = view.zone(view.seat).map_or(view.table().centre(), |it| it.heart(view.table()));
    let holder = |it: &Seen| Holder {
        id: it.id,
        at: if it.is_down { it.middle } else { home },
        is_able: !it.is_fleeing
            && !it.is_halted
            && it.passenger.is_none()
            && it.stride.inches > 0
            && (it.scores || (!it.is_vehicle && view.reach(it) < LONG_GUNS)),
        scores: it.scores,
        is_on_foot: !it.is_vehicle,
    };
    let friends = view.friends().map(|it| holder(&it)).collect();
    // A marker that both sides want is worth spoiling only once the enemy is about to hold it.
    let is_threatened =
        |at: &Point| enemies.iter().any(|it| it.scores && apart(it.middle, *at) < 10.0);
    let mut theirs = view.goals(view.seat.opponent());
    theirs.retain(|goal| match goal {
        Goal::Control { markers, .. } if goals.contains(goal) => markers.iter().any(is_threatened),
        _ => !goals.contains(goal),
    });
    Rota { table: view.table(), duty: temper.duty }.post(holder(own), friends, goals, &theirs)
}
