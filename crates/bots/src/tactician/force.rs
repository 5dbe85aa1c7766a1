//! A unit and its characters as a bot thinks of them, and what two of them do to each other.

use std::ops::Deref;

use board::Point;
use effects::Ability;
use rules::kr::{Cover, Pace, Path, Sight, State, Unit, UnitId};
use smallvec::SmallVec;

use super::Mind;
use crate::{
    judgement::{Body, Charge, inches},
    odds::{ByCover, Entry, Mode, OddsCache, Role},
};

/// The most models of one unit that get into a fight.
const FRONTAGE: f32 = 10.0;

/// What each further opponent for each model adds to a side's blows.
const OUTNUMBERING: f32 = 0.4;

/// A unit's living models of one kind.
struct Group<'a> {
    unit: UnitId,
    entry: &'a Entry,
    kind: u8,
    count: f32,
}

pub(super) struct Force<'a> {
    odds: &'a OddsCache,
    pub(super) unit: &'a Unit,
    pub(super) entry: &'a Entry,
    groups: Vec<Group<'a>>,
    body: Body,
}

impl Deref for Force<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.body
    }
}

/// One force's fire at another in one mode, looked up once to be read at many ranges.
pub(super) struct Firepower<'a> {
    /// For each kind of model, its harm by range, and how many there are.
    groups: SmallVec<[(&'a [ByCover], f32); 4]>,
    reach: f32,
    most: f32,
}

impl Firepower<'_> {
    /// What it takes off its target, if every model is at one range.
    #[inline]
    pub(super) fn at(&self, range: f32, cover: Cover) -> f32 {
        if range >= self.reach {
            return 0.0;
        }
        let inches = usize::from(range as u8);
        let each = self.groups.iter().map(|(curve, count)| {
            curve.get(inches).map_or(0.0, |harm| harm[cover as usize] * count)
        });
        each.sum::<f32>().min(self.most)
    }

    /// No less than a volley could do, if no model is nearer than some range.
    pub(super) fn at_best(&self, nearest: f32, cover: Cover) -> f32 {
        let each = self.groups.iter().map(|(curve, count)| {
            let harms = curve.iter().skip(nearest as usize).map(|harm| harm[cover as usize]);
            harms.fold(0.0, |most, harm| if harm > most { harm } else { most }) * count
        });
        each.sum::<f32>().min(self.most)
    }
}

impl<'a> Mind<'a> {
    pub(super) fn force(self, unit: &'a Unit) -> Force<'a> {
        let (mut groups, mut worth, mut reach) = (Vec::<Group<'a>>::with_capacity(4), 0.0, 0);
        let (mut share, mut fullest) = (1.0, 0.0_f32);
        // The unit itself comes last.
        self.view.company(unit).for_each(|member| {
            share = match &member.sheet.models[..] {
                [only] => f32::from(member.wounds(0)) / f32::from(only.stats.w),
                all => member.strength() as f32 / all.len() as f32,
            };
            fullest = fullest.max(share);
            let (entry, mut wounds) = (self.entry(member), 0_u32);
            for model in member.living() {
                wounds += u32::from(member.wounds(model));
                let (unit, kind) = (member.id, entry.kind_of[model]);
                match groups.last_mut() {
                    Some(last) if (last.unit, last.kind) == (unit, kind) => last.count += 1.0,
                    _ => groups.push(Group { unit, entry, kind, count: 1.0 }),
                }
            }
            (worth, reach) =
                (worth + wounds as f32 * entry.points_per_wound, entry.reach.max(reach));
        });
        let (view, entry, [walk, run]) = (self.view, self.entry(unit), self.paces(unit));
        let (hull, is_fleeing) = (view.stand(unit).hull, unit.is(State::Broken));
        let is_steady = unit.is_fearless() || is_fleeing || unit.strength() < 2;
        let wavers = if is_steady { 0.0 } else { self.odds.wavers(view.leadership(unit)) };
        let body = Body {
            middle: hull.centre,
            radius: inches(hull.radius),
            models: groups.iter().map(|group| group.count).sum(),
            worth,
            cost: entry.points,
            share,
            fullest,
            reach: reach.into(),
            walk,
            run,
            drag: if unit.has(Ability::Jump) || unit.has(Ability::IgnoresBadGround) {
                0.0
            } else {
                run / 2.0
            },
            charge: Charge::AsItsMove,
            brittle: (f32::from(view.rules().break_percent.get()) / 100.0, wavers),
            is_vehicle: unit.is_vehicle(),
            scores: unit.scores(),
            has_bounty: !unit.has(Ability::Independent)
                || entry.points >= view.rules().minor_character_points.get().into(),
            is_engaged: view.is_engaged(unit),
            is_fleeing,
            is_hidden: unit.is(State::Hidden),
            is_watching: unit.is(State::Overwatch),
        };
        Force { odds: self.odds, unit, entry, groups, body }
    }

    /// How far a unit goes over open ground, with and without shooting.
    pub(super) fn paces(self, unit: &Unit) -> [f32; 2] {
        let (walk, run) = match unit.sheet.vehicle.as_ref().and_then(|vehicle| vehicle.speeds) {
            _ if unit.is(State::Immobilised) => (0, 0),
            Some([slow, combat, _]) => (slow, combat),
            None => {
                let stride = self.view.stride(unit, Pace::Charge, None);
                let walk = stride.leap.and_then(|_| self.view.stride(unit, Pace::Walk, None).leap);
                (walk.unwrap_or(stride.m), stride.inches(Path::default()))
            }
        };
        [walk.into(), f32::from(run).max(0.5)]
    }
}

impl<'a> Force<'a> {
    /// The same, as if it stood at a spot.
    pub(super) fn at(self, middle: Point) -> Self {
        Self { body: Body { middle, ..self.body }, ..self }
    }

    pub(super) fn firepower(&self, target: &Self, mode: Mode) -> Firepower<'a> {
        let mut groups = SmallVec::new();
        for &Group { entry, kind, count, .. } in &self.groups {
            groups.push((&self.odds.fire(entry, kind, target.entry, mode)[..], count));
        }
        Firepower { groups, reach: self.reach, most: target.worth }
    }

    /// What its fire takes off a target, if every model is at one range.
    #[inline]
    pub(super) fn fire(&self, target: &Self, mode: Mode, range: f32, cover: Cover) -> f32 {
        if range < self.reach { self.firepower(target, mode).at(range, cover) } else { 0.0 }
    }

    /// What its fire takes off a target as it is seen, by each kind of model in turn.
    pub(super) fn aimed(
        &self,
        target: &Self,
        mode: Mode,
        sight: &Sight,
    ) -> impl Iterator<Item = f32> {
        self.groups.iter().map(move |&Group { unit, entry, kind, .. }| {
            let (curve, kinds) = (self.odds.fire(entry, kind, target.entry, mode), &entry.kind_of);
            let own = sight.ranges.iter().filter(|(who, _)| who.0 == unit && kinds[who.1] == kind);
            own.filter_map(|(_, range)| {
                Some(curve.get(inches(*range) as usize)?[sight.cover as usize])
            })
            .sum()
        })
    }

    pub(super) fn volley(&self, target: &Self, mode: Mode, sight: &Sight) -> f32 {
        self.aimed(target, mode, sight).sum::<f32>().min(target.worth)
    }

    /// What it takes off another in one round of hand-to-hand.
    pub(super) fn blows(&self, other: &Self, role: Role) -> f32 {
        let fighting = |own: &Self, other: &Self| {
            own.models.min(other.models * 2.0 + other.radius * 2.0).min(FRONTAGE)
        };
        let (own, theirs) = (fighting(self, other), fighting(other, self));
        let all = self
            .groups
            .iter()
            .map(|it| it.count * self.odds.blows(it.entry, it.kind, other.entry, role));
        let odds = 1.0 + OUTNUMBERING * (own.max(theirs) / own.min(theirs) - 1.0);
        let bouts = own.max(theirs) * if own > theirs { odds } else { 1.0 / odds };
        (all.sum::<f32>() / self.models * bouts).min(other.worth)
    }

    /// How many kinds of model it has.
    pub(super) fn variety(&self) -> usize {
        self.groups.len()
    }
}
