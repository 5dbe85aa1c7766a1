//! What each unit can expect to do to each other, in points. The rules' own functions are
//! enumerated for it, each figure once and only when it is wanted.

mod blows;
mod fire;
mod harm;
mod mode;

use std::sync::OnceLock;

use army::second::Sheet;
pub(crate) use blows::Role;
use dice::{Distribution, Seat};
pub(crate) use fire::ByCover;
pub(crate) use mode::Mode;
use rules::{
    house::Kr,
    kr::{Pace, Test, Unit, UnitId, reach, screen::Situation},
};

pub(crate) struct OddsCache {
    rules: Kr,
    /// By unit.
    entries: Vec<Entry>,
    /// By unit: the position of its sort. Units that differ only in name are of one sort.
    sort_of: Vec<usize>,
    sorts: usize,
    /// By the attacker's sort, and then by the target's.
    matchups: Vec<OnceLock<Matchup>>,
    hits: fire::HitChances,
    pub(crate) modes: mode::Modes,
    roles: blows::Roles,
    /// By Leadership: the chance of failing a test.
    wavers: [f32; 13],
}

/// What never changes about a unit.
pub(crate) struct Entry {
    /// As it was enlisted.
    unit: Unit,
    pub(crate) points: f32,
    pub(crate) points_per_wound: f32,
    /// The first model of each run of like ones.
    pub(crate) kinds: Vec<usize>,
    /// For each model, which of those runs it is in.
    pub(crate) kind_of: Vec<u8>,
    /// The range of its longest gun.
    pub(crate) reach: u8,
    /// The share of its points that it can expect to lose to dangerous ground, walking and running.
    pub(crate) stumbles: [f32; 2],
    /// For a vehicle, the share of its points that it loses to each total of a penetration roll.
    by_penetration: Option<Vec<f64>>,
}

/// One unit against another.
struct Matchup {
    /// By weapon, and then by what is added to the target's save: the points that one hit takes.
    harm: Vec<[f32; harm::BONUSES]>,
    /// By weapon: the models that one of its hits falls on, and one of its misses.
    spread: Vec<[f32; 2]>,
    /// By kind of model, and then by mode.
    fire: Vec<OnceLock<fire::Curve>>,
    /// By kind of model, and then by role.
    blows: Vec<OnceLock<f32>>,
}

impl Entry {
    fn new(view: Situation<'_>, unit: &Unit) -> Self {
        let models = &unit.sheet.models;
        let kinds: Vec<_> =
            (0..models.len()).filter(|at| *at == 0 || models[*at] != models[at - 1]).collect();
        let kind_of =
            (0..models.len()).map(|at| kinds.partition_point(|first| *first <= at) as u8 - 1);
        let (points, wounds) =
            (view.points(unit).max(1.0) as f32, models.iter().map(|it| f32::from(it.stats.w)));
        let last = models.len() - 1;
        let stumbles = [Pace::Walk, Pace::Run].map(|pace| {
            let (stride, initiative) = (view.stride(unit, pace, None), models[last].stats.i);
            let fails = Distribution::of(|dice| stride.stumbles(dice, Seat::FIRST, initiative, 1));
            if unit.is_vehicle() {
                0.0
            } else {
                fails.chance(|failed| *failed > 0) as f32
                    * harm::by_the_ground(view.rules(), &models[last])
            }
        });
        Self {
            unit: unit.clone(),
            points,
            points_per_wound: points / wounds.sum::<f32>().max(1.0),
            kind_of: kind_of.collect(),
            kinds,
            reach: unit.sheet.weapons.iter().map(reach).max().unwrap_or(0),
            stumbles,
            by_penetration: (unit.sheet.vehicle.as_ref())
                .map(|vehicle| harm::by_penetration(view.rules(), vehicle)),
        }
    }

    fn sheet(&self) -> &Sheet {
        &self.unit.sheet
    }
}

impl OddsCache {
    pub(crate) fn new(view: Situation<'_>) -> Self {
        let (rules, units) = (view.rules(), view.units());
        let entries: Vec<_> = units.iter().map(|unit| Entry::new(view, unit)).collect();
        let mut sorts = Vec::new();
        let sort_of = entries.iter().map(|entry| {
            let sort = (entry.points, Sheet { name: String::new(), ..entry.sheet().clone() });
            sorts.iter().position(|known| *known == sort).unwrap_or_else(|| {
                sorts.push(sort);
                sorts.len() - 1
            })
        });
        Self {
            rules: rules.clone(),
            sort_of: sort_of.collect(),
            sorts: sorts.len(),
            entries,
            matchups: (0..sorts.len().pow(2)).map(|_| OnceLock::new()).collect(),
            hits: fire::HitChances::new(rules),
            modes: mode::Modes::new(rules),
            roles: blows::Roles::new(rules),
            wavers: std::array::from_fn(|ld| 1.0 - Test::Leadership(ld as u8).chance() as f32),
        }
    }

    #[inline]
    pub(crate) fn entry(&self, unit: UnitId) -> &Entry {
        &self.entries[usize::from(unit.0)]
    }

    pub(crate) fn wavers(&self, leadership: u8) -> f32 {
        self.wavers[usize::from(leadership.min(12))]
    }

    #[inline]
    fn matchup(&self, by: UnitId, on: UnitId) -> &Matchup {
        let sort = |unit: UnitId| self.sort_of[usize::from(unit.0)];
        self.matchups[sort(by) * self.sorts + sort(on)].get_or_init(|| {
            let (entry, target) = (self.entry(by), self.entry(on));
            let strength = entry.sheet().models[entry.kind_of.len() - 1].stats.s;
            let arms = entry.sheet().weapons.iter();
            Matchup {
                spread: arms
                    .clone()
                    .map(|arm| fire::spread(&self.rules, arm, target.sheet()))
                    .collect(),
                harm: arms
                    .map(|arm| {
                        std::array::from_fn(|bonus| {
                            self.harm_of_arm(arm, strength, bonus as u8, target)
                        })
                    })
                    .collect(),
                fire: vec![OnceLock::new(); entry.kinds.len() * self.modes.0.len()],
                blows: vec![OnceLock::new(); entry.kinds.len() * self.roles.count()],
            }
        })
    }
}
