//! Measuring a shot: who sees the target, what each of them fires, and what cover it has.

use board::Point;
use field::{Cover, Figure, Lookout};

use super::{harm::Exposure, measure::inches};
use crate::{
    attack::{Ability, Accuracy, Circumstances, Facing, Pace, Test},
    combat::{Darkness, Gun, Orders, Status, Umpire, UnitId, firing::Firing, unit::Unit},
};

/// 6E-3: the cover that another unit in the way gives.
const SCREENED: u8 = 5;
/// 6E-10: the farthest that each grade of darkness reaches.
const NIGHT: [(u8, Darkness); 3] =
    [(12, Darkness::Clear), (24, Darkness::Dim), (36, Darkness::Dark)];
/// The least of a model that a weapon which fires once must be likely to remove.
const WORTH_THE_ONE_SHOT: f32 = 0.08;

/// A shot that has been measured.
pub(super) struct Aimed {
    pub(super) orders: Orders,
    /// For a blast or a template, the count is of guns.
    pub(super) firings: Vec<Firing>,
    /// Who fires each of those, and from how far.
    pub(super) layers: Vec<(Gun, Figure)>,
    pub(super) lookout: Lookout,
    /// Whether it is a barrage at a target that nobody sees.
    pub(super) is_blind: bool,
    /// The models that it is likely to remove.
    pub(super) harm: f32,
}

impl Umpire<'_> {
    /// 4E-9, 6E-3: vehicles block sight, and in 4th edition so do monsters and Combats.
    fn look(self, firer: UnitId, target: UnitId, is_blind: bool) -> Lookout {
        let (outside, field) = (self.outside(firer), self.field());
        let eyes: Vec<_> = match self.stand(outside).bases().next().filter(|_| outside != firer) {
            Some(base) => self
                .state
                .units
                .company(firer)
                .flat_map(|it| it.survivors())
                .map(|who| Figure { who, base })
                .collect(),
            None => field.figures(self.state.unit(firer)).collect(),
        };
        let is_solid = |unit: &Unit| {
            let listed = &self.record(unit.id).listed;
            listed.has(Ability::Vehicle)
                || (self.charts.is_fourth()
                    && (listed.has(Ability::Monstrous)
                        || self.state.combat_of(unit.host()).is_some()))
        };
        field.lookout((outside, &eyes), self.state.unit(target), (!is_blind).then_some(&is_solid))
    }

    /// The cover save that a unit has, from terrain, from others in the way and from going to ground.
    pub(super) fn cover_save(self, target: UnitId, cover: Cover, is_screened: bool) -> Option<u8> {
        let of_terrain = (cover != Cover::Open).then(|| Test::NEVER - cover as u8);
        let save = of_terrain
            .into_iter()
            .chain((is_screened && !self.charts.is_fourth()).then_some(SCREENED))
            .min();
        self.with_ground(target, save, self.field().is_sheltered(self.state.unit(target)))
    }

    fn circumstances(
        self,
        firer: UnitId,
        target: UnitId,
        from: Point,
        lookout: &Lookout,
    ) -> Circumstances {
        let (fourth, outside, overwatch) =
            (self.charts.is_fourth(), self.outside(firer), !self.is_own_turn(firer));
        let is_hindered = self.hindrance(firer).is_some();
        let is_jolted =
            outside != firer && (self.pace(outside) == Pace::Fast || self.is_shaken(outside));
        Circumstances {
            close: true,
            moved: !overwatch
                && (self.has_moved(firer)
                    || self.has_moved(outside)
                    || (is_hindered && !self.is(firer, Status::Pinned))),
            snap: !fourth && (overwatch || is_hindered || is_jolted),
            overwatch,
            cover: self.cover_save(target, lookout.cover, lookout.is_screened),
            facing: self.facing_from(from, target),
            skimming: self.record(target).listed.has(Ability::Skimmer)
                && self.pace(target) == Pace::Fast,
            first_turn: self.is_first_turn(),
        }
    }

    /// Each model fires whatever is likely to do the most. With `then_charges`, that is of what
    /// lets it charge. A fault is given as the end of a sentence.
    pub(super) fn aim_at(
        self,
        firer: UnitId,
        target: UnitId,
        then_charges: bool,
    ) -> Result<Aimed, &'static str> {
        let mut lookout = self.look(firer, target, false);
        let is_blind = lookout.firers.is_empty();
        if is_blind {
            lookout = self.look(firer, target, true);
        }
        let nearest =
            lookout.firers.iter().min_by_key(|it| it.1).ok_or("there is nobody to fire")?;
        let darkness = match !self.charts.is_fourth() && self.is_in_the_dark(firer, target) {
            true => {
                NIGHT
                    .into_iter()
                    .find(|it| nearest.1 <= inches(it.0))
                    .ok_or("the range is too long in the dark")?
                    .1
            }
            false => Darkness::Clear,
        };
        let sight = self.circumstances(firer, target, nearest.0.base.centre, &lookout);
        let orders = Orders {
            sight,
            pace: if sight.overwatch { Pace::Still } else { self.pace(firer) },
            darkness,
            lights_up: self.battle.turns.is_night()
                && self.record(firer).listed.has(Ability::LightsUp),
            ..Orders::by_app(firer, target)
        };
        let mut aimed =
            Aimed { orders, firings: Vec::new(), layers: Vec::new(), lookout, is_blind, harm: 0.0 };
        self.choose_guns(&mut aimed, then_charges);
        aimed.firings = self.with_mounts(aimed.firings, &aimed.orders);
        let is_barred = |it: &Firing| {
            let is_precious = self.state.gun(it.gun).stats.has(Ability::FiresOnce);
            it.accuracy == Accuracy::Barred
                || (it.accuracy == Accuracy::Snap
                    && (is_precious || self.counts_hits(it.gun, false)))
        };
        aimed.firings.retain(|it| !is_barred(it));
        match aimed.firings.is_empty() {
            true if is_blind => Err("terrain or vehicles are in the way"),
            true => Err("no weapon that can fire is in range and can do harm"),
            false => Ok(aimed),
        }
    }

    fn choose_guns(self, aimed: &mut Aimed, then_charges: bool) {
        let (state, &Orders { firer, target, sight, .. }) = (self.state, &aimed.orders);
        let victim = &self.record(target).listed;
        let exposure = match () {
            () if sight.facing != Facing::Front && victim.has(Ability::Vehicle) => {
                Exposure::Flanked
            }
            () if sight.cover.is_some() => Exposure::Covered,
            () => Exposure::Open,
        };
        let mut choices = Vec::with_capacity(aimed.lookout.firers.len());
        for &(figure, gap) in &aimed.lookout.firers {
            let (id, group, range) =
                (figure.who.0, state.group_of(figure.who), gap.as_f64() as f32);
            let (listed, unit) = (&self.record(id).listed, state.unit(id));
            let matchup = listed.against(self.charts, victim);
            let option = |&position: &usize| {
                let (gun, reach) = (&unit.guns[position].stats, listed.traits.reaches[position]);
                let is_lobbed = gun.has(Ability::Barrage);
                let is_in_range =
                    range <= reach.most.into() && (is_lobbed || range >= reach.least.into());
                let is_laid = self.counts_hits(Gun(id, position), sight.overwatch);
                let is_barred = (aimed.is_blind && !is_lobbed)
                    || (sight.snap && is_laid)
                    || (reach.is_power && sight.overwatch)
                    || (then_charges
                        && self.charts.bars_a_charge(&state.group(group).stats, gun, sight.moved));
                let harm = matchup.shot(
                    position,
                    sight.moved,
                    exposure,
                    listed.is_close(self.charts, position, range),
                );
                let is_worth_it =
                    !gun.has(Ability::FiresOnce) || (harm >= WORTH_THE_ONE_SHOT && !sight.snap);
                (is_in_range && !is_barred && is_worth_it && self.has_left(Gun(id, position)) > 0)
                    .then_some((position, harm))
            };
            choices.push((
                figure,
                range,
                unit.models()[figure.who.1].weapons.iter().filter_map(option).collect(),
            ));
        }
        // Where few may fire, or only one may throw a grenade, the best choose first.
        let best = |guns: &smallvec::SmallVec<[(usize, f32); 8]>| {
            guns.iter().map(|it| it.1).fold(0.0, f32::max)
        };
        choices.sort_by(|a, b| best(&b.2).total_cmp(&best(&a.2)));
        let mut has_thrown = false;
        for (figure, range, mut guns) in
            choices.into_iter().take(self.fires_from_inside(firer).into())
        {
            let (id, group) = (figure.who.0, state.group_of(figure.who));
            let listed = &self.record(id).listed;
            guns.retain(|it| !(has_thrown && listed.sheet.guns[it.0].stats.has(Ability::Grenade)));
            for (position, harm) in listed.pick(group.1, guns) {
                let (gun, is_far) =
                    (Gun(id, position), !listed.is_close(self.charts, position, range));
                let fired: u16 =
                    aimed.firings.iter().filter(|it| it.gun == gun).map(|it| it.count).sum();
                if fired >= self.has_left(gun) {
                    continue;
                }
                match aimed
                    .firings
                    .iter_mut()
                    .find(|it| (it.gun, it.group, it.is_far) == (gun, group, is_far))
                {
                    Some(firing) => firing.count += 1,
                    None => aimed.firings.push(Firing {
                        gun,
                        group,
                        count: 1,
                        accuracy: Accuracy::Full,
                        is_far,
                    }),
                }
                aimed.orders.guns.extend((fired == 0).then_some((gun, 1)));
                aimed
                    .layers
                    .extend(self.counts_hits(gun, sight.overwatch).then_some((gun, figure)));
                has_thrown |= state.gun(gun).stats.has(Ability::Grenade);
                aimed.harm += harm;
            }
        }
    }

    /// How many of a gun are neither lost nor spent.
    fn has_left(self, Gun(id, position): Gun) -> u16 {
        let unit = self.state.unit(id);
        let is_whole = unit.condition.guns_lost.is_empty() && unit.condition.guns_spent.is_empty();
        if is_whole { u16::MAX } else { unit.ready(position) }
    }
}
