//! What one listed unit does to another on average. It picks a model's weapons, and bots judge by it.
//!
//! It rests on the two lists alone, so it is worked out once for all the battles between them.

use field::UnitId;
use std::{fmt, sync::OnceLock};

use dice::Seat;
use smallvec::SmallVec;

use super::Listed;
use crate::{
    attack::{
        Ability, Accuracy, Attack, Charts, Circumstances, Facing, Health, Pace, Posture, Rank,
        Stance, Stats, Target,
    },
    combat::sheet::{Firearm, Group},
};

/// The inches at which [`Firepower`] is given.
pub const BANDS: [u16; 8] = [6, 8, 12, 18, 24, 36, 48, 120];
/// The models that are removed: by whether the firers have moved, by whether the target has cover,
/// and then at each of [`BANDS`].
pub type Firepower = [[[f32; BANDS.len()]; 2]; 2];

/// What a snap shot is worth, of an aimed one.
const SNAP: f32 = 0.25;
/// The cover save that stands for any.
const USUAL_COVER: u8 = 4;

/// How a target stands to a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exposure {
    Open,
    Covered,
    /// It is a vehicle, and is not seen from the front.
    Flanked,
}

/// By the serial of the target.
pub(super) struct Matchups(Box<[OnceLock<Matchup>]>);

pub(super) struct Matchup {
    /// By gun, by whether its firer has moved, by [`Exposure`], and by whether the target is close.
    guns: Vec<[[[f32; 2]; 3]; 2]>,
    /// For one model of each group.
    pub(super) fire: Vec<Firepower>,
    /// For one model of each group, by whether he charges.
    pub(super) blows: Vec<[f32; 2]>,
}

impl Matchups {
    pub(super) fn new(units: usize) -> Self {
        Self((0..units).map(|_| OnceLock::new()).collect())
    }
}

/// Whether they have been worked out yet is no part of a game's state.
impl fmt::Debug for Matchups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("_")
    }
}

impl Matchup {
    pub(super) fn shot(
        &self,
        gun: usize,
        has_moved: bool,
        exposure: Exposure,
        is_close: bool,
    ) -> f32 {
        self.guns[gun][usize::from(has_moved)][exposure as usize][usize::from(is_close)]
    }
}

/// Works out what attacks do to one model, and each different die only once.
struct Victim<'a> {
    charts: Charts<'a>,
    rank: [Rank; 1],
    known: Vec<(Attack, f64)>,
}

impl<'a> Victim<'a> {
    fn new(charts: Charts<'a>, stats: Stats) -> Self {
        Self {
            charts,
            rank: [Rank { stats, health: Health { models: 1, hurt: 0 } }],
            known: Vec::new(),
        }
    }

    fn target(&self) -> Target<'_> {
        Target::new(Seat::SECOND, &self.rank)
    }

    fn loses(&mut self, attack: Attack) -> f32 {
        let (dice, die) = (attack.mean_dice(), attack.one_die());
        let known = self.known.iter().find(|it| it.0 == die).map(|it| it.1);
        let each = known.unwrap_or_else(|| self.charts.mean_harm(die, self.rank[0].stats));
        self.known.extend(known.is_none().then_some((die, each)));
        (dice * each) as f32
    }

    /// To all the blows of one model in a round.
    fn loses_to(&mut self, model: Stats, charged: bool) -> f32 {
        let rank = Rank { stats: model, health: Health { models: 1, hurt: 0 } };
        let stance = Stance { charged, is_fresh: charged, ..Stance::default() };
        let posture = Posture { pace: Pace::Slow, facing: Facing::Side, halted: false };
        let attacks = Charts::initiative_steps()
            .flat_map(|step| self.charts.attacks_at(step, &rank, stance, self.target(), posture));
        attacks.collect::<Vec<_>>().into_iter().map(|attack| self.loses(attack)).sum()
    }
}

/// How much of one model another removes in a round.
pub(super) fn blows(charts: Charts<'_>, [model, enemy]: [Stats; 2], charged: bool) -> f32 {
    Victim::new(charts, enemy).loses_to(model, charged)
}

/// How many of so many models in ranks a blast or a template covers, on average.
fn usual_hits(gun: &Firearm, across: u8, models: u32) -> f32 {
    let (each, most) = match across {
        _ if gun.stats.has(Ability::Template) => (1.0, 3.5),
        ..=3 => (0.5, 1.4),
        _ => (0.65, f32::from(across) * 0.7),
    };
    (each * models as f32).min(most)
}

impl Listed {
    pub(super) fn against<'a>(&'a self, charts: Charts<'_>, target: &Listed) -> &'a Matchup {
        self.matchups.0[target.serial].get_or_init(|| {
            let mut victim = Victim::new(charts, target.usual_model());
            let guns = (0..self.sheet.guns.len())
                .map(|gun| self.shots(&mut victim, gun, target.models()))
                .collect();
            let mut matchup = Matchup { guns, fire: Vec::new(), blows: Vec::new() };
            for (position, group) in (0..).zip(&self.sheet.groups) {
                let at = |has_moved, exposure| {
                    BANDS.map(|inches| {
                        self.fire(charts, &matchup, position, (has_moved, exposure), inches)
                    })
                };
                let fire = [false, true]
                    .map(|moved| [Exposure::Open, Exposure::Covered].map(|it| at(moved, it)));
                matchup.fire.push(fire);
                matchup
                    .blows
                    .push([false, true].map(|charged| best_blows(&mut victim, group, charged)));
            }
            matchup
        })
    }

    fn shots(&self, victim: &mut Victim<'_>, position: usize, models: u32) -> [[[f32; 2]; 3]; 2] {
        let (charts, gun) = (victim.charts, &self.sheet.guns[position]);
        let carriers =
            gun.carriers.iter().filter_map(|(group, _)| self.sheet.groups.get(usize::from(*group)));
        let Some(carrier) = carriers.max_by_key(|it| it.size) else { return Default::default() };
        let firer = Stats::with_rules(
            carrier.stats.only(crate::attack::Key::ALL),
            carrier.own_rules(charts.special_rules()),
        );
        let hits = match gun.stats.covers_an_area() {
            true => {
                usual_hits(gun, self.traits.reaches[position].blast, models)
                    * f32::from(gun.stats.get(crate::attack::Key::Shots).max(1))
            }
            false => 1.0,
        };
        let exposures =
            [(None, Facing::Front), (Some(USUAL_COVER), Facing::Front), (None, Facing::Rear)];
        [false, true].map(|moved| {
            exposures.map(|(cover, facing)| {
                [false, true].map(|close| {
                    let sight =
                        Circumstances { close, moved, cover, facing, ..Circumstances::default() };
                    hits * victim.loses(charts.shots(&firer, &gun.stats, 1, sight, victim.target()))
                })
            })
        })
    }

    /// The guns that one model of a group has, once for each copy.
    pub(super) fn held(&self, group: u8) -> impl Iterator<Item = usize> {
        self.sheet.guns.iter().enumerate().flat_map(move |(position, gun)| {
            let each = gun.carriers.iter().find(|it| it.0 == group).map_or(0, |it| it.1);
            std::iter::repeat_n(position, each.into())
        })
    }

    /// 4E-9, 6E-3: whether a target is near enough for what a gun does at half its range.
    pub(super) fn is_close(&self, charts: Charts<'_>, gun: usize, inches: f32) -> bool {
        let is_fixed = charts.is_fourth() && self.sheet.guns[gun].stats.has(Ability::RapidFire);
        inches * 2.0
            <= f32::from(if is_fixed {
                crate::combat::aim::RAPID_FIRE_IN_4TH
            } else {
                self.traits.reaches[gun].most
            })
    }

    /// Of some guns that a model could fire, each with what it would do, those that he does fire: his
    /// best, two if he is a monster or they are pistols, and on a vehicle one profile of each weapon.
    pub(super) fn pick(
        &self,
        group: u8,
        mut guns: SmallVec<[(usize, f32); 8]>,
    ) -> SmallVec<[(usize, f32); 8]> {
        let (model, all) = (&self.sheet.groups[usize::from(group)].stats, &self.sheet.guns);
        guns.retain(|(_, harm)| *harm > 0.0);
        guns.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weapon = |gun: usize| all[gun].profile_of.unwrap_or(gun);
        let best = guns.clone();
        guns.retain(|(gun, _)| {
            best.iter().find(|it| weapon(it.0) == weapon(*gun)).is_some_and(|it| it.0 == *gun)
        });
        let pistols =
            guns.len() > 1 && guns[..2].iter().all(|it| all[it.0].stats.has(Ability::Pistol));
        if !model.has(Ability::Vehicle) {
            guns.truncate(1 + usize::from(pistols || model.has(Ability::Monstrous)));
        }
        guns
    }

    /// What one model's usual guns do at a range.
    fn fire(
        &self,
        charts: Charts<'_>,
        matchup: &Matchup,
        group: u8,
        (has_moved, exposure): (bool, Exposure),
        inches: u16,
    ) -> f32 {
        let (model, all) = (&self.sheet.groups[usize::from(group)].stats, &self.sheet.guns);
        let is_usual = |gun: &usize| {
            !all[*gun].stats.has(Ability::Grenade) && !all[*gun].stats.has(Ability::FiresOnce)
        };
        let in_range = self
            .held(group)
            .filter(is_usual)
            .filter(|gun| self.traits.reaches[*gun].most >= inches);
        let harm = |gun| {
            (gun, matchup.shot(gun, has_moved, exposure, self.is_close(charts, gun, inches.into())))
        };
        let guns = self.pick(group, in_range.map(harm).collect());
        if !model.has(Ability::Vehicle) {
            return guns.iter().map(|it| it.1).sum();
        }
        let stats: Vec<_> = guns.iter().map(|it| all[it.0].stats).collect();
        let mounts =
            charts.mounts(model, if has_moved { Pace::Slow } else { Pace::Still }, false, &stats);
        let share = |(accuracy, gun): (Accuracy, &Stats)| match accuracy {
            Accuracy::Full => 1.0,
            Accuracy::Snap if !gun.covers_an_area() => SNAP,
            Accuracy::Snap | Accuracy::Barred => 0.0,
        };
        mounts.into_iter().zip(&stats).map(share).zip(guns).map(|(share, it)| share * it.1).sum()
    }
}

/// What a model does with the best of his weapons.
fn best_blows(victim: &mut Victim<'_>, group: &Group, charged: bool) -> f32 {
    let (charts, is_hard) = (victim.charts, victim.rank[0].stats.has(Ability::Vehicle));
    let spares = group.spares.iter().filter(|_| is_hard);
    let others = spares.map(|it| group.armed_with(it, group.rank(), charts.special_rules()).stats);
    others.chain([group.stats]).map(|model| victim.loses_to(model, charged)).fold(0.0, f32::max)
}

/// The position among [`BANDS`] of the first that reaches a gap.
pub(super) fn band(gap: board::Inches) -> usize {
    BANDS.iter().position(|it| gap <= super::measure::inches(*it)).unwrap_or(BANDS.len() - 1)
}

impl crate::combat::Umpire<'_> {
    /// What a unit's living models would remove of another, at each range.
    pub(super) fn firepower(self, unit: UnitId, target: UnitId) -> Firepower {
        let mut all = Firepower::default();
        for member in self.state.units.company(unit) {
            let matchup =
                self.record(member.id).listed.against(self.charts, &self.record(target).listed);
            for (group, fire) in member.groups.iter().zip(&matchup.fire) {
                let (all, models) =
                    (all.as_flattened_mut().as_flattened_mut(), f32::from(group.health.models));
                all.iter_mut()
                    .zip(fire.as_flattened().as_flattened())
                    .for_each(|(all, each)| *all += each * models);
            }
        }
        all
    }

    /// What they would remove of it in a round of a Combat.
    pub(super) fn hitting_power(self, unit: UnitId, target: UnitId, charges: bool) -> f32 {
        let of_member = |member: &crate::combat::unit::Unit| {
            let blows = &self
                .record(member.id)
                .listed
                .against(self.charts, &self.record(target).listed)
                .blows;
            member
                .groups
                .iter()
                .zip(blows)
                .map(|(group, each)| each[usize::from(charges)] * f32::from(group.health.models))
                .sum::<f32>()
        };
        self.state.units.company(unit).map(of_member).sum()
    }
}
