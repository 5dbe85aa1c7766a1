//! KR-12: which models see a target, and in what cover.

use army::second::{Height, Mark};
use board::{Disc, Inches, Point, Segment};
use smallvec::SmallVec;

use super::{Screen, Stand, feature::Screens, party::Figure, stand::is_spread};
use crate::kr::{Aim, Area, Cover, Gun, Marks, Sight, Trigger, Unit, UnitId, reach};

/// KR-18: the gap between the models of a Dispersed unit.
const DISPERSED: Inches = Inches::whole(3);
/// A vehicle's front is this many hours to each side of where it faces.
const FRONT: u8 = 1;

/// A model that could be in the way. It is narrower than its base.
#[derive(Clone, Copy)]
struct Body {
    disc: Disc,
    /// Its height, if it is a friend, whom a taller model may fire over.
    friend: Option<Height>,
}

/// All that could come between a unit and its target.
struct Obstacles<'a> {
    screens: Screens<'a>,
    bodies: SmallVec<[Body; 64]>,
}

impl Obstacles<'_> {
    /// Whether a line is clear for a model that fires over friends who are shorter than `over`.
    #[inline]
    fn leave_open(&mut self, line: Segment, over: Height) -> bool {
        let blocks = |body: &Body| {
            line.cuts(body.disc)
                && body.disc.centre != line.from
                && body.friend.is_none_or(|height| height >= over)
        };
        // Whoever blocks one line is likely to block the next, and so is tried first.
        self.screens.leave_open(line)
            && self.bodies.iter().position(blocks).inspect(|at| self.bodies.swap(0, *at)).is_none()
    }
}

impl Unit {
    fn is_tank(&self) -> bool {
        self.sheet.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_some())
    }
}

impl Stand {
    /// Whether a spot is in a vehicle's front arc.
    fn faces(&self, point: Point) -> bool {
        self.middle().hour_towards(point).apart(self.facing) <= FRONT
    }
}

impl<'a> Screen<'a> {
    /// How a unit sees a target. Each model measures to the nearest of the target's that it sees.
    pub fn sight(self, aim: Aim<'_>) -> Option<Sight> {
        let Aim { shooter, target, .. } = aim;
        let (own, theirs) = (self.ground.stand(shooter.id), self.ground.stand(target.id));
        let mut obstacles = self.obstacles(shooter, target);
        let mut marks = SmallVec::<[Disc; 32]>::new();
        self.figures(target).for_each(|figure| marks.push(figure.base));
        marks
            .sort_unstable_by_key(|mark| (mark.centre.distance_squared(own.middle()), mark.centre));

        let mut sight =
            Sight { ranges: Vec::with_capacity(own.spots.len() + 1), ..Sight::default() };
        let (is_tank, mut over_friends) = (shooter.is_tank(), false);
        for Figure { who, base } in self.figures(shooter) {
            let mut nearest = |over| {
                let line = |mark: &Disc| Segment::new(base.centre, mark.centre);
                marks.iter().find(|mark| obstacles.leave_open(line(mark), over))
            };
            let height = self.ground.stand(who.0).height;
            let mark = match is_tank {
                true => nearest(Height::Short)
                    .or_else(|| nearest(height).inspect(|_| over_friends = true)),
                false => nearest(height),
            };
            match mark {
                Some(mark) => sight.ranges.push((who, mark.gap(base).max(Inches::ZERO))),
                None => sight.blocked.push(who),
            }
        }
        if is_tank && (over_friends || !own.faces(theirs.middle())) {
            let fixed =
                shooter.sheet.weapons.iter().enumerate().filter(|(_, arm)| !arm.is(Mark::Turret));
            sight.masked = fixed.map(|(arm, _)| Gun(shooter.id, arm)).collect();
        }
        let distance = sight.ranges.iter().map(|(_, range)| *range).min()?;
        Some(Sight {
            distance,
            cover: self.cover(own.middle(), theirs),
            dispersed: is_spread(marks.iter().copied(), DISPERSED),
            moved: target.inches_moved,
            fleeting: aim.trigger == Trigger::Overwatch && self.is_fleeting(shooter, target),
            flank: target.is_vehicle() && !theirs.faces(own.middle()),
            ..sight
        })
    }

    /// As [`Self::sight`], with the models that each salvo can see and reach.
    pub fn sight_with_marks(self, aim: Aim<'_>) -> Option<Sight> {
        let sight = self.sight(aim)?;
        let mut obstacles = self.obstacles(aim.shooter, aim.target);
        let middle = self.ground.stand(aim.target.id).middle();
        let marks = self.skirmish.salvoes(aim, &sight).into_iter().map(|salvo| {
            let (stand, range) =
                (self.ground.stand(salvo.gun.0), Inches::whole(reach(salvo.arm).into()));
            let in_hull = aim.shooter.is_tank() && !salvo.arm.is(Mark::Turret);
            let over = if in_hull { Height::Short } else { stand.height };
            let firers = stand.spots.iter().filter(|spot| salvo.models.contains(&spot.0));
            let firers: Vec<_> = firers.map(|spot| Disc::new(spot.1, stand.radius)).collect();
            let is_open = |mark: &Figure| {
                firers.iter().any(|firer| {
                    (firer.is_within(range, mark.base) || firer.gap(mark.base) <= range)
                        && obstacles.leave_open(Segment::new(firer.centre, mark.base.centre), over)
                })
            };
            let mut open: Vec<_> = self.figures(aim.target).filter(is_open).collect();
            let focus = match Area::of(salvo.arm) {
                Some(Area::Blast) => middle,
                _ => Point::mean(firers.iter().map(|firer| firer.centre)).unwrap_or(middle),
            };
            open.sort_by_key(|mark| mark.base.centre.distance_squared(focus));
            Marks {
                of: (salvo.firer(), salvo.gun.1),
                models: open.iter().map(|it| it.who).collect(),
            }
        });
        Some(Sight { marks: marks.collect(), ..sight })
    }

    /// The cover that at least half of a unit has, from a spot.
    pub fn cover(self, from: Point, target: &Stand) -> Cover {
        let mut counts = [0; Cover::ALL.len()];
        let shelters = self.ground.features.shelters_between(from, target.hull);
        if shelters.is_empty() && target.is_down() {
            return Cover::Open;
        }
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

    /// The terrain, and the models other than the target's, that could be in a unit's way.
    fn obstacles(self, shooter: &Unit, target: &Unit) -> Obstacles<'a> {
        let [own, theirs] = [shooter, target].map(|unit| self.range_of(unit, Inches::ZERO));
        let (line, spread) =
            (Segment::new(own.centre, theirs.centre), own.radius.max(theirs.radius));
        let side = |unit: &Unit| self.skirmish.battle.side(unit.owner());
        let mut bodies = SmallVec::new();
        for unit in &self.skirmish.kr.units {
            let stand = self.ground.stand(unit.id);
            let is_target = unit.id == target.id || unit.joined == Some(target.id);
            if !is_target && line.cuts(stand.hull.grown(spread)) {
                let radius = Inches::from_hundredths(stand.radius.hundredths() * 3 / 5);
                let friend = (side(unit) == side(shooter)).then_some(stand.height);
                bodies
                    .extend(stand.points().map(|at| Body { disc: Disc::new(at, radius), friend }));
            }
        }
        Obstacles { screens: self.ground.features.between(own, theirs), bodies }
    }

    /// 2E-2: an enemy who has a clear view of a hidden unit, or is within its Initiative in inches.
    pub(super) fn spotter(self, unit: &Unit) -> Option<UnitId> {
        let stand = self.ground.stand(unit.id);
        let spots = |enemy: &&Unit| {
            let theirs = self.ground.stand(enemy.id);
            theirs.is_within(Inches::whole(enemy.initiative().into()), stand)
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

    /// Whether it is in cover, or behind something that hides or covers it from every enemy.
    pub fn is_in_cover(self, unit: &Unit) -> bool {
        let stand = self.ground.stand(unit.id);
        let is_covered_from = |enemy: &Unit| {
            !self.ground.sees(enemy.id, unit.id)
                || self.cover(self.ground.stand(enemy.id).middle(), stand) != Cover::Open
        };
        self.is_sheltered(unit) || self.skirmish.enemies(unit.owner()).all(is_covered_from)
    }

    /// Whether it is in cover, or has anything to get into or behind within a move.
    pub(super) fn is_near_cover(self, unit: &Unit, inches: Inches) -> bool {
        let reach = self.ground.stand(unit.id).hull.grown(inches);
        let mut pieces = self.ground.features.iter();
        pieces.any(|it| (it.is_shelter() || it.blocks_sight) && it.shape.overlaps(reach))
            || self.is_in_cover(unit)
    }
}
