//! What each unit can expect to do to each other, in points. The rules' own functions are
//! enumerated for it, each figure once and only when it is wanted.

mod blows;
mod fire;
mod harm;
mod mode;

use std::sync::{Arc, OnceLock};

use army::second::Sheet;
pub(crate) use blows::Role;
use dice::{Distribution, Seat};
use effects::Ability;
pub(crate) use fire::ByCover;
pub(crate) use harm::PINNED;
pub(crate) use mode::Mode;
use rules::{
    house::Kr,
    kr::{Pace, Stride, Test, Unit, reach, screen::Situation},
};

pub(crate) struct OddsCache {
    rules: Kr,
    /// By unit, once a bot has seen it. Units that differ only in name share one.
    entries: Vec<OnceLock<Arc<Entry>>>,
    hits: fire::HitChances,
    pub(crate) modes: mode::Modes,
    roles: blows::Roles,
    /// By Leadership: the chance of failing a test.
    wavers: [f32; 13],
}

/// What never changes about a unit.
pub(crate) struct Entry {
    /// The id of the first unit that had it.
    position: usize,
    /// Without its name.
    sheet: Sheet,
    /// By the position of its target.
    matchups: Vec<OnceLock<Box<Matchup>>>,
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
    /// As `harm`, for each weapon in each mode in which its hits are not the usual ones.
    harm_in_mode: OnceLock<Vec<OnceLock<[f32; harm::BONUSES]>>>,
    /// By kind of model, and then by mode.
    fire: Vec<OnceLock<fire::Curve>>,
    /// By kind of model, and then by role.
    blows: Vec<OnceLock<f32>>,
}

impl Entry {
    fn new(view: Situation<'_>, unit: &Unit) -> Self {
        let models = &unit.as_read.models;
        let kinds: Vec<_> =
            (0..models.len()).filter(|at| *at == 0 || models[*at] != models[at - 1]).collect();
        let kind_of =
            (0..models.len()).map(|at| kinds.partition_point(|first| *first <= at) as u8 - 1);
        let (points, wounds) =
            (view.points(unit).max(1.0) as f32, models.iter().map(|it| f32::from(it.stats.w)));
        let last = models.len() - 1;
        let stumbles = [Pace::Walk, Pace::Run].map(|pace| {
            let moves_through_cover = unit.has(Ability::IgnoresBadGround);
            let (stride, initiative) = (
                Stride { moves_through_cover, ..view.stride(unit, pace, None) },
                models[last].stats.i,
            );
            let fails = Distribution::of(|dice| stride.stumbles(dice, Seat::FIRST, initiative, 1));
            if unit.is_vehicle() {
                0.0
            } else {
                fails.chance(|failed| *failed > 0) as f32
                    * harm::by_the_ground(view.rules(), &models[last])
            }
        });
        Self {
            position: unit.id.0.into(),
            sheet: Sheet { name: String::new(), ..Sheet::clone(&unit.as_read) },
            matchups: (0..view.most_units()).map(|_| OnceLock::new()).collect(),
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
}

impl OddsCache {
    pub(crate) fn new(view: Situation<'_>) -> Self {
        let rules = view.rules();
        Self {
            rules: rules.clone(),
            entries: (0..view.most_units()).map(|_| OnceLock::new()).collect(),
            hits: fire::HitChances::new(rules),
            modes: mode::Modes::new(rules),
            roles: blows::Roles::new(rules),
            wavers: std::array::from_fn(|ld| 1.0 - Test::Leadership(ld as u8).chance() as f32),
        }
    }

    #[inline]
    pub(crate) fn entry(&self, view: Situation<'_>, unit: &Unit) -> &Entry {
        self.entries[usize::from(unit.id.0)].get_or_init(|| {
            let new = Entry::new(view, unit);
            let mut known = self.entries.iter().filter_map(OnceLock::get);
            known
                .find(|it| it.points == new.points && it.sheet == new.sheet)
                .cloned()
                .unwrap_or_else(|| new.into())
        })
    }

    pub(crate) fn wavers(&self, leadership: u8) -> f32 {
        self.wavers[usize::from(leadership.min(12))]
    }

    #[inline]
    fn matchup<'a>(&self, entry: &'a Entry, target: &Entry) -> &'a Matchup {
        entry.matchups[target.position].get_or_init(|| {
            let strength = entry.sheet.models[entry.kind_of.len() - 1].stats.s;
            let arms = entry.sheet.weapons.iter();
            Box::new(Matchup {
                spread: arms
                    .clone()
                    .map(|arm| fire::spread(&self.rules, arm, &target.sheet))
                    .collect(),
                harm: arms
                    .map(|arm| {
                        std::array::from_fn(|bonus| {
                            self.harm_of_arm(arm, strength, bonus as u8, target)
                        })
                    })
                    .collect(),
                harm_in_mode: OnceLock::new(),
                fire: vec![OnceLock::new(); entry.kinds.len() * self.modes.0.len()],
                blows: vec![OnceLock::new(); entry.kinds.len() * self.roles.count()],
            })
        })
    }
}
