//! What one model's fire takes off a unit, in points, at each range and in each cover.

use army::second::{Arm, Height, Reach, Sheet};
use board::Inches;
use dice::{Distribution, Seat};
use effects::Ability;
use field::InRanks;
use rules::kr::{Blow, attack_of};
use rules::{
    house::Kr,
    kr::{Cover, Exposure, Stance, Watch, reach, screen::base_size, sustain},
    odds::kr::{Spread, hits},
};
use std::sync::OnceLock;

use super::{Entry, Mode, OddsCache, harm::BONUSES, mode::Way};

/// Points of harm to a target in each cover.
pub(crate) type ByCover = [f32; Cover::ALL.len()];

/// By whole inches of range, rounded down.
pub(crate) type Curve = Vec<ByCover>;

/// The chance of a hit, by BS, cover and modifier, and the hits from one sustained fire die.
pub(super) struct HitChances {
    table: Vec<f32>,
    sustained: f32,
}

impl HitChances {
    /// A sum of modifiers is taken to be no farther from 0 than this.
    const MOST: i8 = 4;

    pub(super) fn new(rules: &Kr) -> Self {
        let cells = (0..=10).flat_map(|bs| Cover::ALL.map(|cover| (bs, cover)));
        let table = cells.flat_map(|(bs, cover)| {
            (-Self::MOST..=Self::MOST).map(move |by| {
                hits(rules, bs, cover, by, Watch::default()).mean(|shot| shot.hits.into()) as f32
            })
        });
        let burst = Distribution::of(|dice| sustain(dice, rules, Seat::FIRST, 1));
        Self { table: table.collect(), sustained: burst.mean(|burst| burst.hits.into()) as f32 }
    }

    fn of(&self, bs: u8, cover: Cover, modifier: i8) -> f32 {
        let cell = usize::from(bs.min(10)) * Cover::ALL.len() + cover as usize;
        self.table[cell * (2 * Self::MOST + 1) as usize
            + (modifier.clamp(-Self::MOST, Self::MOST) + Self::MOST) as usize]
    }
}

/// About how many models of a unit in ranks are hit by one of a weapon's hits, and by one of its
/// misses, from two thirds of its range.
pub(super) fn spread(rules: &Kr, arm: &Arm, target: &Sheet) -> [f32; 2] {
    let models = target.models.len();
    match (arm.reach, arm.blast) {
        (Reach::Template, _) => [(models as f32 * 0.7).min(3.0), 0.0],
        (_, Some(radius)) => {
            let range = Inches::whole(i32::from(reach(arm)) * 2 / 3);
            let spread = Spread::of(rules, &InRanks::new(models, base_size(target)), radius, range);
            [spread.on_target, spread.astray].map(|hits| hits.mean(|hits| (*hits).into()) as f32)
        }
        (_, None) => [1.0, 0.0],
    }
}

impl OddsCache {
    /// What one model of a kind takes off a target, with its best gun, or a vehicle with them all.
    #[inline]
    pub(crate) fn fire<'a>(&self, entry: &'a Entry, kind: u8, on: &Entry, mode: Mode) -> &'a Curve {
        self.matchup(entry, on).fire[usize::from(kind) * self.modes.0.len() + usize::from(mode.0)]
            .get_or_init(|| {
                let model = entry.kinds[usize::from(kind)];
                let add = if entry.sheet.vehicle.is_some() { |a, b| a + b } else { f32::max };
                let with_all = |inches: u8| {
                    let range = Inches::from_hundredths(i64::from(inches) * 100 + 50);
                    let carried = entry.sheet.models[model].weapons.iter();
                    let guns = carried.map(|arm| self.shot(entry, [model, *arm], on, mode, range));
                    guns.fold(ByCover::default(), |all, gun| {
                        std::array::from_fn(|cover| add(all[cover], gun[cover]))
                    })
                };
                (0..entry.reach).map(with_all).collect()
            })
    }

    /// What one model takes off a target with one gun.
    pub(crate) fn shot(
        &self,
        shooter: &Entry,
        [model, position]: [usize; 2],
        target: &Entry,
        mode: Mode,
        range: Inches,
    ) -> ByCover {
        let arm = &shooter.sheet.weapons[position];
        let Way { stance, defence, escaping } = self.modes.0[usize::from(mode.0)];
        let stance = Stance {
            moved: stance.moved && shooter.sheet.vehicle.is_none(),
            rapid_fire: shooter.sheet.has(Ability::RapidFire),
            ..stance
        };
        let fire = stance.fire(shooter.sheet.models[model].stats.bs, arm);
        let Some(fire) = fire.filter(|_| range <= Inches::whole(reach(arm).into())) else {
            return ByCover::default();
        };
        let models = target.sheet.models.len();
        let exposure = Exposure {
            large: target.sheet.height() == Height::Towering,
            models,
            ..Exposure::default()
        }
        .defended(defence);
        let modifier = stance
            .modifiers(&self.rules, arm, range, exposure)
            .map(|(_, by)| by)
            .fold(0, i8::saturating_add);
        let burst =
            if fire.sustained > 0 { f32::from(fire.sustained) * self.hits.sustained } else { 1.0 };
        let matchup = self.matchup(shooter, target);
        let harm = match stance.wounding(arm) {
            usual if usual == arm.marks.shot[0] => &matchup.harm[position],
            wounding => {
                let modes = self.modes.0.len();
                let all = matchup
                    .harm_in_mode
                    .get_or_init(|| vec![OnceLock::new(); matchup.harm.len() * modes]);
                all[position * modes + usize::from(mode.0)].get_or_init(|| {
                    let blow =
                        Blow::plain(arm, shooter.sheet.models[shooter.kind_of.len() - 1].stats.s)
                            .with(wounding);
                    std::array::from_fn(|bonus| {
                        self.harm(blow, attack_of(arm), Some(arm), bonus as u8, target)
                    })
                })
            }
        };
        let shots = f32::from(fire.shots) * if arm.is(Ability::Linked) { 2.0 } else { 1.0 };
        let thinned = f32::from(100 - escaping) / 100.0;
        let [on_target, astray] = matchup.spread[position].map(|models| models * thinned);
        Cover::ALL.map(|cover| {
            let chance = if arm.reach == Reach::Template {
                1.0
            } else {
                self.hits.of(fire.bs, cover, modifier)
            };
            let bonus = stance.shelter(&self.rules, arm, cover) + defence.save;
            let misses = if chance > 0.0 { 1.0 - chance } else { 0.0 };
            let hits = chance * burst * on_target.max(1.0) + misses * astray;
            shots * hits * harm[usize::from(bonus).min(BONUSES - 1)]
        })
    }
}
