//! Which models see a target, and in what cover.

use army::second::Height;
use board::{Disc, Inches, Point, Segment};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    Cover, Field, Figure, Ground, Gun, Member, Stand, Unit, UnitId, Who, stand::is_spread,
    terrain::Screens,
};

/// An outline is traced along this many rays to each side of the table.
const RAYS: i64 = 45;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    pub distance: Inches,
    pub cover: Cover,
    /// The shooter's models that can't see, as when a model is in the way (KR-12).
    pub blocked: Vec<Who>,
    /// Each model's own range, where that is known. `distance` stands for the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<(Who, Inches)>,
    /// A vehicle's guns that don't bear on the target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub masked: Vec<Gun>,
    /// The models that each salvo can hit, where that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Marks>,
    pub dispersed: bool,
    /// How far the target moved.
    pub moved: u8,
    /// Whether it is charging the firer, or dashing between cover.
    pub fleeting: bool,
    /// Whether a vehicle is seen from its side or rear.
    pub flank: bool,
}

impl Sight {
    /// How far one of the shooter's models is from the target, if it sees it.
    pub fn range(&self, who: Who) -> Option<Inches> {
        let own = self.ranges.iter().find(|(model, _)| *model == who).map(|(_, range)| *range);
        own.or_else(|| (!self.blocked.contains(&who)).then_some(self.distance))
    }
}

/// The models of a target that the firers of one salvo can see and reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The first of the firers, and the position of its weapon.
    pub of: (Who, usize),
    /// Nearest first, or for a blast, nearest to the target's middle first.
    pub models: Vec<Who>,
}

/// KR-18: the gap between the models of a Dispersed unit.
const DISPERSED: Inches = Inches::whole(3);

/// A model that could be in the way. It is narrower than its base.
#[derive(Clone, Copy)]
struct Body {
    disc: Disc,
    /// Its height, if it is a friend, whom a taller model may fire over.
    friend: Option<Height>,
}

/// All that could come between a unit and its target.
pub struct Obstacles<'a> {
    screens: Screens<'a>,
    bodies: SmallVec<[Body; 64]>,
}

impl Obstacles<'_> {
    /// Whether a line is clear for a model that fires over friends who are shorter than `over`.
    #[inline]
    pub fn leave_open(&mut self, line: Segment, over: Height) -> bool {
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

impl Ground {
    /// Whether terrain lets a model of one unit see a model of another. Models are not in the way.
    #[inline]
    pub fn sees(&self, unit: UnitId, other: UnitId) -> bool {
        let measure = || self.in_sight(self.stand(unit), self.stand(other));
        self.view(unit.min(other), unit.max(other)).is_some_and(|it| *it.sees.get_or_init(measure))
    }

    /// The cover that at least half of a target has, from the middle of a unit.
    pub fn cover(&self, unit: UnitId, target: UnitId) -> Cover {
        let measure = || self.features.cover_of(self.stand(target), self.stand(unit).middle());
        self.view(unit, target).map_or(Cover::Open, |it| *it.cover.get_or_init(measure))
    }

    /// Whether a base is far enough from some enemies: by the first gap if none of them sees it, and
    /// otherwise by the second.
    pub fn is_clear_of(&self, enemies: &Stand, base: Disc, [unseen, seen]: [Inches; 2]) -> bool {
        let sees = |at| self.features.is_clear(Segment::new(at, base.centre));
        !enemies.is_near(seen, base)
            || (!enemies.is_near(unseen, base) && !enemies.points().any(sees))
    }

    /// As [`Self::sees`], for models that need not stand there now.
    pub fn in_sight(&self, own: &Stand, theirs: &Stand) -> bool {
        if !own.is_down() || !theirs.is_down() {
            return false;
        }
        let screens = self.features.between(own.hull, theirs.hull);
        own.points()
            .any(|from| theirs.points().any(|to| screens.leave_open(Segment::new(from, to))))
    }
}

impl<'a, U: Member> Field<'a, U> {
    /// How a unit sees a target. Each model measures to the nearest of the target's that it sees.
    /// A tank looks from its hull first, and it is also said whether it had to look over friends.
    pub fn sight(self, shooter: &Unit, target: &Unit, is_tank: bool) -> Option<(Sight, bool)> {
        let own = self.ground.stand(shooter.id);
        let mut obstacles = self.obstacles(shooter, target);
        let mut marks = SmallVec::<[Disc; 32]>::new();
        self.stands(target).for_each(|stand| stand.bases().for_each(|base| marks.push(base)));
        marks
            .sort_unstable_by_key(|mark| (mark.centre.distance_squared(own.middle()), mark.centre));

        let mut sight =
            Sight { ranges: Vec::with_capacity(own.spots.len() + 1), ..Sight::default() };
        let mut over_friends = false;
        self.figures(shooter).for_each(|Figure { who, base }| {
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
        });
        sight.distance = sight.ranges.iter().map(|(_, range)| *range).min()?;
        sight.cover = self.ground.cover(shooter.id, target.id);
        sight.dispersed = is_spread(marks.iter().copied(), DISPERSED);
        Some((sight, over_friends))
    }

    /// The terrain, and the models other than the target's, that could be in a unit's way.
    pub fn obstacles(self, shooter: &Unit, target: &Unit) -> Obstacles<'a> {
        let [own, theirs] = [shooter, target].map(|unit| self.range_of(unit, Inches::ZERO));
        let (line, spread) =
            (Segment::new(own.centre, theirs.centre), own.radius.max(theirs.radius));

        let mut bodies = SmallVec::new();
        for unit in self.units.iter() {
            let stand = self.ground.stand(unit.id);
            let is_target = unit.id == target.id || unit.joined == Some(target.id);
            if !is_target && line.cuts(stand.hull.grown(spread)) {
                let radius = Inches::from_hundredths(stand.radius.hundredths() * 3 / 5);
                let friend = (unit.side == shooter.side).then_some(stand.height);
                let reach = radius + spread;
                for at in stand.points() {
                    if line.cuts(Disc::new(at, reach)) {
                        bodies.push(Body { disc: Disc::new(at, radius), friend });
                    }
                }
            }
        }
        Obstacles { screens: self.ground.features.between(own, theirs), bodies }
    }

    /// Whether half of a unit stands in cover.
    pub fn is_sheltered(self, unit: &Unit) -> bool {
        let stand = self.ground.stand(unit.id);
        let shelters = self.ground.features.near(stand.hull.bounds()).filter(|f| f.is_shelter());
        let inside: usize =
            shelters.map(|piece| stand.points().filter(|at| piece.contains(*at)).count()).sum();
        inside > 0 && inside * 2 >= stand.spots.len()
    }

    /// Whether it is in cover, or behind something that hides or covers it from every enemy.
    pub fn is_in_cover(self, unit: &Unit) -> bool {
        let is_covered_from = |enemy: &U| {
            !self.ground.sees(enemy.id, unit.id)
                || self.ground.cover(enemy.id, unit.id) != Cover::Open
        };
        self.is_sheltered(unit) || self.units.enemies(unit.side).all(is_covered_from)
    }

    /// Whether it is in cover, or has anything to get into or behind within a move.
    pub fn is_near_cover(self, unit: &Unit, inches: Inches) -> bool {
        let reach = self.ground.stand(unit.id).hull.grown(inches);
        let mut pieces = self.ground.features.near(reach.bounds());
        pieces.any(|it| (it.is_shelter() || it.blocks_sight) && it.shape.overlaps(reach))
            || self.is_in_cover(unit)
    }

    /// The outline of what can be seen from a spot. Sight runs into a piece, and ends at its far side.
    pub fn horizon(self, from: Point) -> Vec<Point> {
        let table = self.ground.table.bounds();
        let end = |ray: Segment| {
            let back = Segment::new(ray.to, ray.from);
            let opaque =
                self.ground.features.iter().filter(|f| f.blocks_sight && !f.contains(from));
            let exits = opaque.map(|feature| feature.shape).chain([board::Shape::Rectangle(table)]);
            let short_by = exits.filter_map(|shape| back.entry(shape)).max().unwrap_or_default();
            ray.to.along(from, short_by)
        };
        self.rays(from).map(end).collect()
    }

    /// Lines that run off the table in every direction, clockwise.
    pub fn rays(self, from: Point) -> impl Iterator<Item = Segment> {
        let far = self.ground.table.long_side() * 2;
        let corners = board::Disc::new(from, far).bounds().corners();
        (0..4).flat_map(move |side| {
            let (start, end) = (corners[side], corners[(side + 1) % 4]);
            (0..RAYS).map(move |ray| {
                let along = Inches::from_hundredths(far.hundredths() * 2 * ray / RAYS);
                Segment::new(from, start.step_towards(end, along))
            })
        })
    }
}
