//! 2E-4: where a blast or a flame is laid, and who is under it.

use board::{Disc, Hour, Inches, Point, Ranks, Segment, Template, Under};

use super::{Screen, march::ELBOW_ROOM};
use crate::kr::{Aim, AreaShot, Covered, Mechanism, Unit, Who, reach};

/// A blast of so many tenths of an inch, aimed at a spot.
fn blast(radius: u8, at: Point, drift: Option<(Hour, u8)>) -> Template {
    let centre = drift.map_or(at, |(hour, inches)| at.towards(hour, Inches::whole(inches.into())));
    Template::Blast(Disc::new(centre, Inches::from_hundredths(i64::from(radius) * 10)))
}

/// A model that a blast is centred on counts as wholly covered, however large its base.
fn under(template: Template, base: Disc) -> Option<Under> {
    match template {
        Template::Blast(blast) if base.centre.is_within(base.radius, blast.centre) => {
            Some(Under::Wholly)
        }
        _ => template.covers(base),
    }
}

/// Like models, drawn up as the board draws them up.
#[derive(Clone, Debug)]
pub struct InRanks {
    bases: Vec<Disc>,
    /// The model nearest to their middle.
    aim: Point,
    /// How many stand in a rank.
    pub wide: usize,
}

impl InRanks {
    /// So many models on bases of so many millimetres.
    pub fn new(models: usize, base: u8) -> Self {
        let (across, origin) = (Inches::from_mm(base.into()), Point::whole(0, 0));
        let ranks = Ranks { models, pitch: across + ELBOW_ROOM };
        let spots: Vec<_> = ranks.spots(origin, Hour::TWELVE).collect();
        let middle = Point::mean(spots.iter().copied()).unwrap_or(origin);
        Self {
            aim: spots
                .iter()
                .copied()
                .min_by_key(|at| at.distance_squared(middle))
                .unwrap_or(origin),
            bases: spots.into_iter().map(|at| Disc::new(at, across.half())).collect(),
            wide: ranks.wide(),
        }
    }

    /// How many a blast covers wholly, and how many partly.
    pub fn covered(&self, radius: u8, drift: Option<(Hour, u8)>) -> [u16; 2] {
        let template = blast(radius, self.aim, drift);
        let count = |how| self.bases.iter().filter(|it| under(template, **it) == Some(how)).count();
        [Under::Wholly, Under::Partly].map(|how| count(how) as u16)
    }
}

impl Screen<'_> {
    pub(super) fn base(self, Who(unit, model): Who) -> Option<Disc> {
        let stand = self.ground.stand(unit);
        stand.spots.iter().find(|spot| spot.0 == model).map(|spot| Disc::new(spot.1, stand.radius))
    }

    /// A flame runs from its firer. A blast is aimed at where a model stood before any scramble (KR-38).
    pub(super) fn template(self, aim: Aim<'_>, shot: AreaShot<'_>) -> Option<Template> {
        let (from, theirs) = (self.base(shot.by)?, self.ground.stand(aim.target.id));
        let mark = shot.at.and_then(|who| self.base(who));
        let mut at = mark.or_else(|| theirs.nearest(theirs.middle()))?.centre;
        if shot.arm.reach == army::second::Reach::Template {
            let ends = [Inches::ZERO, Inches::whole(reach(shot.arm).into())];
            let [point, far] = ends.map(|end| from.centre.along(at, from.radius + end));
            return Some(Template::Flame(Segment::new(point, far)));
        }
        if aim.target.is_under(Mechanism::Scramble) {
            at = at - (theirs.middle() - theirs.was);
        }
        Some(blast(shot.arm.blast?, at, shot.drift))
    }

    /// The models of a unit and its characters that are under a template, nearest its heart first.
    pub(super) fn under(self, template: Template, unit: &Unit) -> Covered {
        let bounds = template.bounds();
        let is_near = |member: &Unit| bounds.overlaps(self.ground.stand(member.id).bounds());
        if !self.skirmish.company(unit).any(is_near) {
            return Covered::default();
        }
        let caught = self.figures(unit).filter_map(|it| {
            let partly = under(template, it.base)? == Under::Partly;
            Some((partly, it.base.centre.distance_squared(bounds.centre()), it.who))
        });
        let mut caught: Vec<_> = caught.take(u8::MAX.into()).collect();
        caught.sort_unstable();
        let partly = caught.iter().filter(|(partly, ..)| *partly).count() as u8;
        let models: Vec<_> = caught.into_iter().map(|(.., who)| who).collect();
        Covered { wholly: models.len() as u8 - partly, partly, models }
    }
}
