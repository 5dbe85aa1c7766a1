//! Which of a unit's models fire which guns.

use super::{GroupId, Gun, Orders, Umpire, sheet::Group, unit::Unit};
use crate::attack::{Ability, Accuracy, Pace};

/// Some guns of one kind, fired by like models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Firing {
    pub(super) gun: Gun,
    pub(super) group: GroupId,
    /// The guns, or for a blast or a template the models hit.
    pub(super) count: u16,
    pub(super) accuracy: Accuracy,
    /// Whether the target is not close for them, although it may be for others.
    pub(super) is_far: bool,
}

impl Group {
    /// How many guns its living models may fire between them. A monster fires two, and a vehicle all.
    pub(super) fn most_guns(&self) -> u32 {
        let each = match self.stats.has(Ability::Vehicle) {
            true => u16::MAX,
            false => 1 + u16::from(self.stats.has(Ability::Monstrous)),
        };
        u32::from(self.health.models) * u32::from(each)
    }
}

impl Unit {
    /// The position of the first profile of the weapon that a gun is a profile of.
    pub(super) fn weapon_of(&self, gun: usize) -> usize {
        self.guns.get(gun).and_then(|gun| gun.profile_of).unwrap_or(gun)
    }

    /// The groups that can fire a gun now, by position, and how many of it each has.
    pub(super) fn bearers(&self, position: usize) -> Vec<(u8, u16)> {
        let Some(gun) = self.guns.get(position) else { return Vec::new() };
        let mut carried: Vec<_> =
            (0..=u8::MAX).take(self.groups.len()).map(|it| (it, 0_u16)).collect();
        for model in self.models().iter().filter(|model| model.wounds > 0) {
            let copies = model.weapons.iter().filter(|held| **held == position).count();
            carried[model.kind].1 = carried[model.kind].1.saturating_add(copies as u16);
        }
        if gun.carriers.is_empty() {
            carried.sort_by_key(|(group, _)| self.groups[usize::from(*group)].place_in_queue());
        }
        let lost =
            self.condition.guns_lost.iter().filter(|it| **it == Some(self.weapon_of(position)));
        let spent = self.condition.guns_spent.iter().filter(|(spent, _)| *spent == position);
        let unspent = spent.fold(gun.count.max(1), |left, (_, spent)| left.saturating_sub(*spent));
        let all = carried.iter().fold(0, |all: u16, (_, count)| all.saturating_add(*count));
        let mut left = all.min(unspent).saturating_sub(lost.count() as u16);
        let share = |(group, count): (u8, u16)| {
            let share = count.min(left);
            left -= share;
            (share > 0).then_some((group, share))
        };
        carried.into_iter().filter_map(share).collect()
    }

    /// How many of a gun could fire now. One model in a unit may throw a grenade (6E-3).
    pub(super) fn ready(&self, position: usize) -> u16 {
        let ready = self.bearers(position).iter().map(|(_, count)| count).sum::<u16>();
        let thrown = self.guns.get(position).is_some_and(|gun| gun.stats.has(Ability::Grenade));
        if thrown { ready.min(1) } else { ready }
    }

    /// Who fires each gun unless the player says otherwise: each model its rarest, and a pistol
    /// only if it has nothing else. Nobody fires a spare, such as a grenade.
    pub(super) fn usually_firing(&self) -> Vec<Vec<(u8, u16)>> {
        let mut order: Vec<_> =
            self.guns.iter().enumerate().filter(|(_, gun)| !gun.spare).collect();
        order.sort_by_key(|(_, gun)| (gun.stats.has(Ability::Pistol), gun.count));
        let mut free: Vec<_> = self.groups.iter().map(Group::most_guns).collect();
        let mut firing = vec![Vec::new(); self.guns.len()];
        for (position, _) in order {
            for (group, count) in self.bearers(position) {
                let free = &mut free[usize::from(group)];
                let count = u32::from(count).min(*free);
                *free -= count;
                firing[position].extend((count > 0).then_some((group, count as u16)));
            }
        }
        firing
    }
}

impl Umpire<'_> {
    /// Shares out the guns that a player has said fire among the models that carry them.
    pub(super) fn firings(self, orders: &Orders) -> Vec<Firing> {
        if orders.is_stray {
            let fired = |&(gun, count): &(Gun, u16)| {
                let carrier = self.state.gun(gun).carriers.first().map_or(0, |it| it.0);
                Firing {
                    gun,
                    group: GroupId(gun.0, carrier),
                    count,
                    accuracy: Accuracy::Full,
                    is_far: orders.far.contains(&gun),
                }
            };
            return orders.guns.iter().filter(|(_, count)| *count > 0).map(fired).collect();
        }
        let mut firings = Vec::new();
        for &(gun, mut left) in &orders.guns {
            let unit = self.state.unit(gun.0);
            let usual = unit.usually_firing().into_iter().nth(gun.1).unwrap_or_default();
            let is_usual = usual.iter().map(|(_, count)| count).sum::<u16>() >= left;
            let area = self.counts_hits(gun, orders.sight.overwatch);
            for (group, has) in if is_usual { usual } else { unit.bearers(gun.1) } {
                let count = if area { left } else { has.min(left) };
                left -= count;
                let (group, accuracy) = (GroupId(gun.0, group), Accuracy::Full);
                firings.extend((count > 0).then_some(Firing {
                    gun,
                    group,
                    count,
                    accuracy,
                    is_far: orders.far.contains(&gun),
                }));
            }
        }
        self.with_mounts(firings, orders)
    }

    /// The same guns, with those of vehicles firing only as well as their mounts allow.
    pub(super) fn with_mounts(self, firings: Vec<Firing>, orders: &Orders) -> Vec<Firing> {
        let (mounted, mut firings): (Vec<_>, Vec<_>) = firings
            .into_iter()
            .partition(|it| self.state.group(it.group).stats.has(Ability::Vehicle));
        for group in self.state.living(orders.firer).filter(|_| !mounted.is_empty()) {
            let own: Vec<_> =
                mounted.iter().copied().filter(|firing| firing.group == group).collect();
            firings.extend(self.mounted(group, &own, orders));
        }
        firings.sort_by_key(|firing| orders.guns.iter().position(|(gun, _)| *gun == firing.gun));
        firings
    }

    /// Whether the number that is given for a gun is of the models under it.
    pub(super) fn counts_hits(self, gun: Gun, overwatch: bool) -> bool {
        let gun = self.state.gun(gun);
        gun.stats.covers_an_area() && !(overwatch && gun.stats.has(Ability::Template))
    }

    /// How well each gun of some like vehicles fires, vehicle by vehicle. The last of them is the
    /// one that has been damaged.
    fn mounted(self, group: GroupId, firings: &[Firing], orders: &Orders) -> Vec<Firing> {
        let state = self.state;
        let (vehicles, stats) = (state.group(group).health.models, self.as_a_firer(group));
        let is_area = |firing: &Firing| self.counts_hits(firing.gun, orders.sight.overwatch);
        let weapons = |firing: &Firing| match is_area(firing) {
            true => state.unit(firing.gun.0).ready(firing.gun.1),
            false => firing.count,
        };
        // A lone vehicle that is shaken in 4th edition fires only if the players have agreed that it may.
        let overruled = self.charts.is_fourth() && state.models(orders.firer) == 1;
        let shaken = self.is_shaken(orders.firer)
            && !overruled
            && state.queue(orders.firer).first() == Some(&group);
        let halted = state.unit(orders.firer).condition.crippled.immobilised;
        let mut parts: Vec<Firing> = Vec::new();
        for vehicle in 0..vehicles {
            let share =
                |firing: &Firing| weapons(firing).saturating_sub(vehicle).div_ceil(vehicles);
            let own: Vec<_> =
                firings.iter().flat_map(|it| std::iter::repeat_n(it, share(it).into())).collect();
            let guns: Vec<_> = own.iter().map(|firing| state.gun(firing.gun).stats).collect();
            let damaged = vehicle + 1 == vehicles;
            let pace = if damaged && halted { Pace::Still } else { orders.pace };
            for (firing, accuracy) in
                own.into_iter().zip(self.charts.mounts(&stats, pace, damaged && shaken, &guns))
            {
                let is_like = |part: &&mut Firing| {
                    (part.gun, part.is_far) == (firing.gun, firing.is_far)
                        && (is_area(firing) || part.accuracy == accuracy)
                };
                match parts.iter_mut().find(is_like) {
                    Some(part) if is_area(firing) => part.accuracy = part.accuracy.min(accuracy),
                    Some(part) => part.count += 1,
                    None if is_area(firing) => parts.push(Firing { accuracy, ..*firing }),
                    None => parts.push(Firing { accuracy, count: 1, ..*firing }),
                }
            }
        }
        parts
    }
}
