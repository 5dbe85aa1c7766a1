//! 2E-4: where a blast or a flame is laid, and who is under it.

use board::{Disc, Hour, Inches, Point, Ranks, Template, Under};
use serde::{Deserialize, Serialize};

use crate::{Field, Member, Unit, Who, march::ELBOW_ROOM};

/// How many of a unit's models are under a blast or template.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Covered {
    pub wholly: u8,
    pub partly: u8,
    /// Which they are, where that is known: those wholly covered, and then the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<Who>,
}

/// A blast of so many tenths of an inch, aimed at a spot.
pub fn blast(radius: u8, at: Point, drift: Option<(Hour, u8)>) -> Template {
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

impl<U: Member> Field<'_, U> {
    /// The models of a unit and its characters that are under a template, nearest its heart first.
    pub fn under(self, template: Template, unit: &Unit) -> Covered {
        let bounds = template.bounds();
        if !self.stands(unit).any(|stand| bounds.overlaps(stand.hull.bounds())) {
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
