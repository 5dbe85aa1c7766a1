//! KR-12 and 2E-4: which models see a target, in what cover, and who is under a template.

use army::second::{Arm, Mark, Reach};
use board::{Disc, Hour, Inches, Point, Segment, Template, Under};

use super::{Screen, Stand, party::Figure};
use crate::kr::{Aim, Cover, Covered, Drill, Gun, Sight, Trigger, Unit, UnitId, Who, reach};

/// KR-18: the gap between the models of a Dispersed unit.
const DISPERSED: Inches = Inches::whole(3);
/// A vehicle's front is this many hours to each side of where it faces.
const FRONT: u8 = 1;

/// A model that could be in the way. It is narrower than its base.
#[derive(Clone, Copy)]
struct Body {
    disc: Disc,
    /// Whether it is a friend that a turret fires over.
    low_friend: bool,
}

impl Stand {
    /// Whether a spot is in a vehicle's front arc.
    fn faces(&self, point: Point) -> bool {
        self.middle().hour_towards(point).apart(self.facing) <= FRONT
    }
}

impl Screen<'_> {
    /// How a unit sees a target. Each model measures to the nearest of the target's that it sees.
    pub fn sight(self, aim: Aim<'_>) -> Option<Sight> {
        let Aim { shooter, target, .. } = aim;
        let (own, theirs) = (self.ground.stand(shooter.id), self.ground.stand(target.id));
        let screens = self.ground.features.between(own.hull, theirs.hull);
        let mut bodies = self.bodies_between(shooter, target);
        let mut marks: Vec<_> = theirs.bases().collect();
        marks
            .sort_unstable_by_key(|mark| (mark.centre.distance_squared(own.middle()), mark.centre));

        let mut sight =
            Sight { ranges: Vec::with_capacity(own.spots.len() + 1), ..Sight::default() };
        let mut over_friends = false;
        for Figure { who, base } in self.figures(shooter) {
            let mut sees = |mark: &Disc, turret: bool| {
                let line = Segment::new(base.centre, mark.centre);
                let blocks = |body: &Body| {
                    line.cuts(body.disc)
                        && body.disc.centre != base.centre
                        && !(turret && body.low_friend)
                };
                // Whoever blocks one line is likely to block the next, and so is tried first.
                screens.leave_open(line)
                    && bodies.iter().position(blocks).inspect(|at| bodies.swap(0, *at)).is_none()
            };
            let mark = marks.iter().find(|mark| sees(mark, false)).or_else(|| {
                let found = marks.iter().find(|mark| shooter.is_vehicle() && sees(mark, true));
                found.inspect(|_| over_friends = true)
            });
            match mark {
                Some(mark) => sight.ranges.push((who, mark.gap(base).max(Inches::ZERO))),
                None => sight.blocked.push(who),
            }
        }
        let is_tank =
            shooter.sheet.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_some());
        if is_tank && (over_friends || !own.faces(theirs.middle())) {
            let fixed =
                shooter.sheet.weapons.iter().enumerate().filter(|(_, arm)| !arm.is(Mark::Turret));
            sight.masked = fixed.map(|(arm, _)| Gun(shooter.id, arm)).collect();
        }
        let distance = sight.ranges.iter().map(|(_, range)| *range).min()?;
        Some(Sight {
            distance,
            cover: self.cover(own.middle(), theirs),
            dispersed: theirs.is_spread(DISPERSED),
            moved: target.inches_moved,
            fleeting: aim.trigger == Trigger::Overwatch && self.is_fleeting(shooter, target),
            flank: target.is_vehicle() && !theirs.faces(own.middle()),
            ..sight
        })
    }

    /// The cover that at least half of a unit has, from a spot.
    pub fn cover(self, from: Point, target: &Stand) -> Cover {
        let mut counts = [0; Cover::ALL.len()];
        let shelters = self.ground.features.shelters_between(from, target.hull);
        for to in target.points() {
            counts[shelters.cover(Segment::new(from, to)) as usize] += 1;
        }
        let mut so_far = 0;
        let half_have = |cover: &Cover| {
            so_far += counts[*cover as usize];
            so_far * 2 >= target.spots.len()
        };
        Cover::ALL.into_iter().rev().find(half_have).unwrap_or_default()
    }

    /// 2E-3: whether a target is charging the firer, or has just gone into or out of cover.
    fn is_fleeting(self, shooter: &Unit, target: &Unit) -> bool {
        let stand = self.ground.stand(target.id);
        let sheltered = |at| self.ground.features.at(at).is_some_and(|piece| piece.is_shelter());
        self.skirmish.kr.charging == Some([target.id, shooter.id])
            || sheltered(stand.was) != sheltered(stand.middle())
    }

    /// Small models hide nothing tall, and nothing from a tall friend that has no hull guns.
    fn bodies_between(self, shooter: &Unit, target: &Unit) -> Vec<Body> {
        let (own, theirs) = (self.ground.stand(shooter.id), self.ground.stand(target.id));
        let (line, spread) =
            (Segment::new(own.middle(), theirs.middle()), own.hull.radius.max(theirs.hull.radius));
        let side = |unit: &Unit| self.skirmish.battle.side(unit.owner());
        let has_hull =
            shooter.sheet.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_some());
        let mut bodies = Vec::with_capacity(32);
        for unit in &self.skirmish.kr.units {
            let stand = self.ground.stand(unit.id);
            let low_friend = !stand.tall && side(unit) == side(shooter);
            let overlooked = (!stand.tall && theirs.tall) || (low_friend && own.tall && !has_hull);
            let is_target = unit.id == target.id || unit.joined == Some(target.id);
            if !overlooked && !is_target && line.cuts(stand.hull.grown(spread)) {
                let radius = Inches::from_hundredths(stand.radius.hundredths() * 3 / 5);
                bodies.extend(
                    stand.points().map(|at| Body { disc: Disc::new(at, radius), low_friend }),
                );
            }
        }
        bodies
    }

    /// A flame runs from the nearest model that carries it. A blast is aimed at the model nearest
    /// the target's middle, where that stood before any scramble (KR-38).
    pub fn template(self, aim: Aim<'_>, arm: &Arm, drift: Option<(Hour, u8)>) -> Option<Template> {
        let (own, theirs) = (self.ground.stand(aim.shooter.id), self.ground.stand(aim.target.id));
        if arm.reach == Reach::Template {
            let carries = |&Figure { who: Who(unit, model), .. }: &Figure| {
                self.skirmish
                    .kr
                    .unit(unit)
                    .is_some_and(|unit| unit.arms(model).any(|it| std::ptr::eq(it, arm)))
            };
            let carriers =
                self.figures(aim.shooter).filter(carries).map(|figure| figure.base.centre);
            let from = carriers.min_by_key(|at| at.distance_squared(theirs.middle()))?;
            let (towards, length) =
                (theirs.nearest(from)?.centre, Inches::whole(reach(arm).into()));
            let axis = Segment::new(
                from.along(towards, own.radius),
                from.along(towards, own.radius + length),
            );
            return Some(Template::Flame(axis));
        }
        let mut centre = theirs.nearest(theirs.middle())?.centre;
        if aim.target.reaction == Some(Drill::Incoming) {
            centre = centre - (theirs.middle() - theirs.was);
        }
        let centre = drift
            .map_or(centre, |(hour, inches)| centre.towards(hour, Inches::whole(inches.into())));
        Some(Template::Blast(Disc::new(
            centre,
            Inches::from_hundredths(i64::from(arm.blast?) * 10),
        )))
    }

    /// Each unit that has models under a template, counting its characters.
    pub fn under(self, template: Template) -> impl Iterator<Item = (UnitId, Covered)> {
        self.skirmish.hosts().filter_map(move |unit| {
            let stands = self.skirmish.company(unit).map(|member| self.ground.stand(member.id));
            let near = stands.filter(|stand| template.bounds().overlaps(stand.bounds()));
            let mut covered = Covered::default();
            for under in near.flat_map(Stand::bases).filter_map(|base| template.covers(base)) {
                let count =
                    if under == Under::Wholly { &mut covered.wholly } else { &mut covered.partly };
                *count = count.saturating_add(1);
            }
            (covered != Covered::default()).then_some((unit.id, covered))
        })
    }

    /// 2E-2: an enemy who has a clear view of a hidden unit, or is within its Initiative in inches.
    pub(super) fn spotter(self, unit: &Unit) -> Option<UnitId> {
        let stand = self.ground.stand(unit.id);
        let spots = |enemy: &&Unit| {
            let theirs = self.ground.stand(enemy.id);
            theirs.is_within(Inches::whole(enemy.best(|stats| stats.i).into()), stand)
                || (self.ground.sees(enemy.id, unit.id)
                    && self.ground.features.is_clear(Segment::new(theirs.middle(), stand.middle()))
                    && self.cover(theirs.middle(), stand) == Cover::Open)
        };
        self.skirmish.enemies(unit.owner()).find(spots).map(|enemy| enemy.id)
    }

    /// Whether half of a unit stands in cover.
    pub(super) fn is_sheltered(self, unit: &Unit) -> bool {
        let stand = self.ground.stand(unit.id);
        let shelters = self
            .ground
            .features
            .iter()
            .filter(|f| f.is_shelter() && f.bounds.overlaps(stand.bounds()));
        let inside: usize =
            shelters.map(|piece| stand.points().filter(|at| piece.contains(*at)).count()).sum();
        inside > 0 && inside * 2 >= stand.spots.len()
    }

    /// Whether it is in cover, or behind something that hides it from every enemy.
    pub fn is_in_cover(self, unit: &Unit) -> bool {
        self.is_sheltered(unit)
            || self.skirmish.enemies(unit.owner()).all(|enemy| !self.ground.sees(enemy.id, unit.id))
    }
}
