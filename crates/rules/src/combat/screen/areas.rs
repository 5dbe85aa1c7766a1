//! Laying blasts, barrages and templates, and counting who is under them (4E-9, 6E-3).

use board::{Disc, Hour, Point, Segment, Template};
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use engine::Table;
use field::Figure;

use super::{Deed, Hits, Step, aiming::Aimed, hits::Source, listed::FLAME, measure::inches};
use crate::{
    Outcome, Played,
    attack::{Ability, Circumstances, Key, Target},
    combat::{Gun, Umpire},
};

const DIRECTION: Purpose = Purpose::new("scatter", "Scatter").rule("6E-3");
const DISTANCE: Purpose = Purpose::new("scatter-inches", "Inches to scatter").rule("6E-3");
const PARTLY: Purpose =
    Purpose::new("partly-covered", "Partly under the blast").rule("4E-9").verdicts("hit", "missed");

impl Umpire<'_> {
    /// Turns each firing of a blast or a template into its hits on the target. It gives the steps
    /// for whoever else is caught.
    pub(super) fn lay_areas<T: Table>(self, aimed: &mut Aimed, table: &mut T) -> Played<T> {
        let (firer, target) = (aimed.orders.firer, aimed.orders.target);
        let (mut outcome, mut caught) = (Outcome::nothing(), Vec::<Hits>::new());
        let mut guns: Vec<_> = aimed
            .layers
            .iter()
            .map(|it| it.0)
            .filter(|gun| aimed.firings.iter().any(|it| it.gun == *gun))
            .collect();
        guns.sort();
        let mut subjects = 100..;
        for layers in guns.chunk_by(|a, b| a == b) {
            let gun = layers[0];
            let shots = self.state.gun(gun).stats.get(Key::Shots).max(1);
            for (_, layer) in aimed
                .layers
                .iter()
                .filter(|it| it.0 == gun)
                .flat_map(|it| std::iter::repeat_n(it, shots.into()))
            {
                table.about(subjects.next().unwrap_or(0), || self.state.gun(gun).name.clone());
                let Some(template) = self.lay(aimed, gun, *layer, table)? else { continue };
                for unit in self.hosts().filter(|it| {
                    it.id != self.outside(firer) || matches!(template, Template::Blast(_))
                }) {
                    let covered = self.field().under(template, unit);
                    let needs = if self.charts.is_fourth() && matches!(template, Template::Blast(_))
                    {
                        4
                    } else {
                        1
                    };
                    let partly = table
                        .roll(
                            Roll::d6(&PARTLY, self.owner(firer))
                                .times(covered.partly.into())
                                .at_least(needs),
                        )?
                        .passes();
                    let (count, source) = (u16::from(covered.wholly) + partly, Source::Gun(gun));
                    match caught.iter_mut().find(|it| (it.unit, it.source) == (unit.id, source)) {
                        Some(hits) => hits.count += count,
                        None if count > 0 => caught.push(Hits {
                            unit: unit.id,
                            count,
                            from: template.bounds().centre(),
                            source,
                        }),
                        None => {}
                    }
                }
            }
            let hits = caught.extract_if(.., |it| it.unit == target).next();
            let mut left = hits.map_or(0, |it| it.count);
            outcome = outcome.and(Deed::Covered(gun, left).by(firer));
            aimed
                .firings
                .iter_mut()
                .filter(|it| it.gun == gun)
                .for_each(|it| it.count = std::mem::take(&mut left));
            if let Some(hits) = hits.filter(|_| self.state.gun(gun).stats.has(Ability::Barrage)) {
                self.come_from_above(aimed, hits.from);
            }
        }
        aimed.firings.retain(|it| it.count > 0);
        Ok(outcome.then_all(caught.into_iter().map(Step::Hits)))
    }

    /// A barrage's wounds and its cover are judged from the middle of its marker.
    fn come_from_above(self, aimed: &mut Aimed, at: Point) {
        let unit = self.state.unit(aimed.orders.target);
        aimed.lookout.marks =
            self.field().figures(unit).map(|it| (it, it.base.centre.distance(at))).collect();
        aimed.lookout.marks.sort_by_key(|it| it.1);
        aimed.orders.sight.cover =
            self.cover_save(unit.id, self.field().cover_from(at, unit), false);
    }

    /// Where one blast or template ends up, unless it misses outright. It is aimed at the model in
    /// range who is nearest the middle of the target, and is not fired if it would touch a friend.
    fn lay<T: Table>(
        self,
        aimed: &Aimed,
        gun: Gun,
        layer: Figure,
        table: &mut T,
    ) -> Result<Option<Template>, T::Wait> {
        let (stats, reach) = (&self.state.gun(gun).stats, self.traits(gun.0).reaches[gun.1]);
        let (from, middle, seat) =
            (layer.base.centre, self.middle(aimed.orders.target), self.owner(gun.0));
        let template = |at: Point| match stats.has(Ability::Template) {
            true => Template::Flame(Segment::new(
                from.along(at, layer.base.radius),
                from.along(at, layer.base.radius + inches(FLAME)),
            )),
            false => Template::Blast(Disc::new(at, inches(reach.blast).half())),
        };
        let side = self.state.unit(gun.0).side;
        let spares_friends = |at: &Point| {
            let mut friends = self
                .hosts()
                .filter(|it| it.side == side && it.id != self.outside(aimed.orders.firer));
            friends.all(|it| self.field().under(template(*at), it).models.is_empty())
        };
        let marks = aimed
            .lookout
            .marks
            .iter()
            .map(|it| it.0.base)
            .filter(|it| it.is_within(inches(reach.most), layer.base));
        let mut marks: Vec<_> = marks.map(|it| it.centre).collect();
        marks.sort_by_key(|at| at.distance_squared(middle));
        let Some(at) = marks.into_iter().find(spares_friends) else { return Ok(None) };
        if stats.has(Ability::Template) {
            return Ok(Some(template(at)));
        }
        let is_wild = aimed.is_blind || from.is_within(inches(reach.least), at);
        let firer = self.as_a_firer(self.state.group_of(layer.who));
        let (pool, skill) = match self.charts.is_fourth() {
            false => (Pool::TWO_D6, if is_wild { 0 } else { firer.get(Key::Bs) }),
            true if stats.has(Ability::Ordnance) || stats.has(Ability::Barrage) => {
                (Pool::best_of(1 + u8::from(is_wild || aimed.orders.sight.moved)), 0)
            }
            true => {
                let mut plain = *stats;
                plain.rules = plain.rules.without(&[Ability::Blast]);
                let shot = self.charts.shots(
                    &firer,
                    &plain,
                    1,
                    Circumstances::default(),
                    Target::new(seat, &[]),
                );
                return Ok(self.charts.hits(table, seat, shot.hit)?.then(|| template(at)));
            }
        };
        Ok(Some(template(scatter(table, seat, at, pool, skill)?)))
    }
}

/// Where something ends that goes the inches on some dice, less `skill`, unless the die shows a Hit.
pub(super) fn scatter<D: Dice>(
    dice: &mut D,
    by: Seat,
    at: Point,
    pool: Pool,
    skill: u8,
) -> Result<Point, D::Wait> {
    let Ok(hour) = Hour::new(dice.roll(Roll::of(Pool::one(Die::Scatter), &DIRECTION, by))?.score())
    else {
        return Ok(at);
    };
    Ok(at.towards(
        hour,
        inches(dice.roll(Roll::of(pool, &DISTANCE, by))?.score().saturating_sub(skill)),
    ))
}
