//! Hits that nobody aimed at a unit: stray blasts, explosions, terrain and the Warp.

use board::Point;
use engine::Table;
use serde::{Deserialize, Serialize};

use super::Step;
use crate::{
    Outcome, Played,
    attack::{Ability, Attack, Circumstances, Key, Pace},
    combat::{Darkness, GroupId, Gun, Orders, Umpire, UnitId, event::Cause, losses::Queue},
};

/// 4E-9: the Strength of the Warp.
const WARP_IN_4TH: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    pub(super) unit: UnitId,
    pub(super) count: u16,
    /// The nearest models to this take the wounds.
    pub(super) from: Point,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Source {
    Gun(Gun),
    /// With its Strength in 6th edition.
    Explosion(u8),
    Terrain,
    /// Perils of the Warp, for this psyker.
    Warp(GroupId),
}

impl Umpire<'_> {
    pub(super) fn take_hits<T: Table>(
        self,
        Hits { unit, count, from, source }: Hits,
        table: &mut T,
    ) -> Played<T> {
        let (state, fourth) = (self.state, self.charts.is_fourth());
        let mut models: Vec<_> = self.field().figures(state.unit(unit)).collect();
        models.sort_by_key(|it| it.base.centre.distance_squared(from));
        let queue = match source {
            Source::Warp(psyker) => Queue::new(self, unit, vec![psyker])
                .with(|it| it.with(Key::Sv, 0).with(Key::Inv, 0)),
            _ => Queue::of_models(self, unit, models.into_iter().map(|it| it.who).collect()),
        };
        let Some(front) = queue.target().front() else { return Ok(Outcome::nothing()) };
        let piercing = |mut attack: Attack, ap| {
            attack.ap = ap;
            attack
        };
        let (attack, cause) = match source {
            Source::Gun(gun) => return self.take_stray_hits(gun, (count, from), queue, table),
            Source::Explosion(_) if fourth && front.stats.has(Ability::Vehicle) => {
                return Ok(Outcome::nothing());
            }
            Source::Explosion(strength) => (self.explosion(count, strength), Cause::Explosion),
            // In 4th edition no armour saves against terrain.
            Source::Terrain => {
                (piercing(Attack::wounds(count), fourth.then_some(1)), Cause::DangerousTerrain)
            }
            Source::Warp(_) if fourth => {
                (piercing(Attack::hits(count, WARP_IN_4TH), Some(1)), Cause::Warp)
            }
            Source::Warp(_) => (piercing(Attack::wounds(count), Some(1)), Cause::Warp),
        };
        Ok(self.suffer(attack, cause, &queue, table)?.then(Step::Upkeep))
    }

    fn take_stray_hits<T: Table>(
        self,
        gun: Gun,
        (count, from): (u16, Point),
        queue: Queue,
        table: &mut T,
    ) -> Played<T> {
        let (firer, target) = (self.state.unit(gun.0).host(), queue.unit);
        let cover =
            self.cover_save(target, self.field().cover_from(from, self.state.unit(target)), false);
        let sight = Circumstances {
            cover,
            facing: self.facing_from(self.middle(firer), target),
            ..Circumstances::default()
        };
        let orders = Orders {
            sight,
            is_stray: true,
            far: vec![gun],
            guns: vec![(gun, count)],
            ..Orders::by_app(firer, target)
        };
        Ok(self.fire_at(&orders, &self.firings(&orders), queue, table)?.then(Step::Upkeep))
    }
}

impl Orders {
    /// A shot that the app rolls, with no guns yet and nothing measured.
    pub(super) fn by_app(firer: UnitId, target: UnitId) -> Self {
        let (guns, sight, far, nearest, applied, lights_up, strays, is_stray) = Default::default();
        Self {
            firer,
            target,
            guns,
            sight,
            far,
            pace: Pace::Still,
            nearest,
            applied,
            darkness: Darkness::Clear,
            lights_up,
            by_app: true,
            strays,
            is_stray,
        }
    }
}
