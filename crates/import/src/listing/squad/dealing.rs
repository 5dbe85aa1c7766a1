//! Works out who carries each weapon.

use std::collections::BTreeMap;

use army::{Points, Stat};
use itertools::Itertools;

use super::{Doubt, Held, Member, Squad, crew};
use crate::listing::{
    arms::{Arm, Sort},
    kit::{Lot, Share},
    names::{covers, has_any, noun, resemblance},
};

impl Squad {
    /// What is listed under a model is dealt first, since that decides what it needs of the rest.
    pub(super) fn deal_weapons(&mut self) {
        let mut lots = std::mem::take(&mut self.kit.weapons);
        for lot in lots.iter_mut().filter(|lot| lot.is_chosen) {
            lot.holder = lot.holder.or_else(|| self.leader_named_by(lot));
        }
        let mut lots = merged(lots);
        // A vehicle's guns are not shared out as a squad's are.
        if self.members.iter().all(|member| member.model.stats.text(Stat::Front).is_some()) {
            let unassigned = lots.iter_mut().filter(|lot| lot.share == Share::Unassigned);
            unassigned.for_each(|lot| lot.share = Share::Each(1));
        }
        self.kit.weapons = lots;

        let mut order: Vec<_> = (0..self.kit.weapons.len()).collect();
        order.sort_by_key(|at| {
            let lot = &self.kit.weapons[*at];
            (
                lot.holder.is_none(),
                lot.count == 1 && matches!(lot.share, Share::Counted | Share::Unassigned),
            )
        });
        let (own, shared) =
            order.split_at(order.partition_point(|at| self.kit.weapons[*at].holder.is_some()));
        own.iter().for_each(|lot| self.deal(*lot));
        self.promote();
        shared.iter().for_each(|lot| self.deal(*lot));
        order.into_iter().for_each(|lot| self.take_back_replaced(lot));
    }

    /// The one character that "Elder's weapons" or "Claw (Elder)" is about.
    fn leader_named_by(&self, lot: &Lot<Arm>) -> Option<usize> {
        let label = format!("{} {}", lot.heading, lot.name);
        let is_named = |Member { model, .. }: &Member| {
            let rank = noun(&model.name);
            model.count == 1
                && model.is_character()
                && has_any(&label, &[&rank])
                && !has_any(&self.name, &[&rank])
        };
        self.members.iter().positions(is_named).exactly_one().ok()
    }

    fn deal(&mut self, at: usize) {
        let lot = self.kit.weapons[at].clone();
        let pool = self.pool(lot.holder);
        let size = self.size(&pool);
        let needs_it = |member: &usize| self.needs(&self.members[*member], &lot);
        let lacking: Vec<_> = pool.iter().copied().filter(needs_it).collect();
        let troopers_lack_it =
            lacking.iter().any(|at| self.members[*at].model.count > 1) || self.size(&lacking) > 1;
        let is_basic = lot.count == 1
            && lot.cost == Points::ZERO
            && lot.replaces.is_empty()
            && lot.thing.sort != Sort::Extra
            && !lot.thing.is_heavy()
            && troopers_lack_it
            && lacking.iter().all(|at| {
                !self.has_any_of(&self.members[*at], lot.thing.sort)
                    || self.members[*at].model.is_character()
            });
        match lot.share {
            Share::Each(each) => self.give(&lacking, at, each),
            _ if size == 1 => self.give(&pool, at, lot.count),
            // Nothing costs less than a point for each model.
            Share::Plural if lot.cost < Points::whole(size.into()) => {
                self.give_counted(&pool, at);
                self.doubts.push(Doubt::ForOne(at, size));
            }
            Share::Plural => {
                self.give(&lacking, at, 1);
                self.doubts.push(Doubt::ForAll(at));
            }
            Share::Counted | Share::Unassigned if is_basic => {
                self.give(&lacking, at, 1);
                self.doubts.push(Doubt::ForAll(at));
            }
            Share::Unassigned => {
                self.give_counted(&pool, at);
                self.doubts.push(Doubt::ForOne(at, size));
            }
            Share::Counted => self.give_counted(&pool, at),
        }
    }

    /// The members that a lot is for: its holder, or else all but the guns that others crew.
    pub(super) fn pool(&self, holder: Option<usize>) -> Vec<usize> {
        let has_people = !self.members.iter().all(|member| crew::is_gun(&member.model));
        let is_in = |member: &Member| match holder {
            Some(holder) => member.origin == holder,
            None => !(has_people && crew::is_gun(&member.model)),
        };
        self.members.iter().positions(is_in).collect()
    }

    pub(super) fn size(&self, members: &[usize]) -> u16 {
        members.iter().fold(0, |size, at| size.saturating_add(self.members[*at].model.count))
    }

    /// Whether a member gets what all have. One who has it already does not, and nor does a model on
    /// foot that lists another weapon of the sort as its own, unless this one was bought as well.
    fn needs(&self, member: &Member, lot: &Lot<Arm>) -> bool {
        let model = &member.model;
        let is_mounted = model.stats.text(Stat::Front).is_some()
            || has_any(&model.kind, &["bike", "jetbike", "monstrous"]);
        let is_instead = |held: &&Held| {
            let own = &self.kit.weapons[held.lot];
            let is_exchanged = own.holder.is_some()
                && lot.holder.is_none()
                && !is_mounted
                && !is_replaced(own, lot)
                && own.thing.sort == lot.thing.sort
                && match lot.thing.sort {
                    Sort::Gun | Sort::Pistol => true,
                    Sort::Blade => lot.cost == Points::ZERO,
                    Sort::Extra => false,
                };
            let is_second_copy = own.holder == lot.holder && (is_mounted || model.count == 1);
            is_exchanged || (own.thing.is(&lot.thing) && !is_second_copy)
        };
        let armed = member.weapons.iter().filter(is_instead).map(|held| u32::from(held.count));
        armed.sum::<u32>() < model.count.into()
    }

    fn has_any_of(&self, member: &Member, sort: Sort) -> bool {
        member.weapons.iter().any(|held| self.kit.weapons[held.lot].thing.sort == sort)
    }

    fn give(&mut self, members: &[usize], lot: usize, each: u16) {
        let (kit, given) = (&self.kit, &self.kit.weapons[lot]);
        for member in members {
            let member = &mut self.members[*member];
            let is_same = |held: &&Held| {
                member.model.count > 1 && each == 1 && kit.weapons[held.lot].thing.is(&given.thing)
            };
            let had = member.weapons.iter().filter(is_same).map(|held| held.count).max();
            let count = member.model.count.saturating_mul(each).saturating_sub(had.unwrap_or(0));
            member.weapons.push(Held { lot, count });
        }
    }

    /// Gives a lot to the models that its count points to, or else to nobody in particular.
    fn give_counted(&mut self, pool: &[usize], at: usize) {
        let lot = &self.kit.weapons[at];
        let count = lot.count;
        let name = |at: &usize| &self.members[*at].model.name;
        let those = |keep: &dyn Fn(&Member) -> bool| -> Vec<_> {
            pool.iter().copied().filter(|at| keep(&self.members[*at])).collect()
        };
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        pool.iter().for_each(|at| kinds.entry(name(at)).or_default().push(*at));
        let one_kind = kinds.values().filter(|kind| self.size(kind) == count).exactly_one().ok();
        let groups = [
            Some(pool.to_vec()),
            Some(those(&|member| !member.model.is_character())),
            one_kind.cloned(),
            Some(those(&|member| self.needs(member, lot))),
        ];
        let exact =
            groups.into_iter().flatten().find(|group| count > 1 && self.size(group) == count);
        let only_kind = pool.first().filter(|_| kinds.len() == 1);
        match (exact, only_kind) {
            (Some(group), _) => {
                for member in group {
                    let member = &mut self.members[member];
                    member.weapons.push(Held { lot: at, count: member.model.count });
                }
            }
            (None, Some(member)) => self.members[*member].weapons.push(Held { lot: at, count }),
            (None, None) => self.loose.push(Held { lot: at, count }),
        }
    }

    /// Takes a trooper away for each model that was promoted. It keeps what it has no better of.
    fn promote(&mut self) {
        for at in self.members.iter().positions(|member| member.is_promoted).collect_vec() {
            let count = self.members[at].model.count;
            let troopers =
                self.members.iter().filter(|it| !it.is_promoted && it.model.count > count);
            let Some(troopers) = troopers.max_by_key(|it| it.model.count).map(|it| it.origin)
            else {
                continue;
            };
            let mut kept = self.members[troopers].split_off(count).weapons;
            kept.retain(|held| {
                let lot =
                    Lot { holder: None, cost: Points::ZERO, ..self.kit.weapons[held.lot].clone() };
                self.needs(&self.members[at], &lot)
            });
            self.members[at].weapons.extend(kept);
        }
    }

    /// Takes away what a lot says that it replaces, and gives the lot to whoever had that.
    fn take_back_replaced(&mut self, at: usize) {
        let (lots, new) = (&self.kit.weapons, &self.kit.weapons[at]);
        if new.replaces.is_empty() {
            return;
        }
        let is_old = |held: &Held| held.lot != at && is_replaced(&lots[held.lot], new);
        if let Some(loose) = self.loose.iter().position(|held| held.lot == at) {
            let owners = self.members.iter_mut().filter(|member| member.weapons.iter().any(is_old));
            if let Some(owner) = owners.max_by_key(|member| member.model.count) {
                owner.weapons.push(self.loose.remove(loose));
            }
        }
        for member in &mut self.members {
            let taken = member.weapons.iter().find(|held| held.lot == at).map_or(0, |it| it.count);
            for old in member.weapons.iter_mut().filter(|held| is_old(held)) {
                old.count = old.count.saturating_sub(taken);
            }
        }
    }
}

/// Whether `new` says that it is taken instead of `old`.
fn is_replaced(old: &Lot<Arm>, new: &Lot<Arm>) -> bool {
    let is_named = |name: &str| covers(&new.replaces, name) && resemblance(&new.replaces, name) > 0;
    !new.replaces.is_empty() && (is_named(&old.name) || is_named(old.thing.name()))
}

/// The lots, with those that are listed again and again for the same models as one counted lot.
fn merged(lots: Vec<Lot<Arm>>) -> Vec<Lot<Arm>> {
    let mut merged: Vec<Lot<Arm>> = Vec::new();
    for lot in lots {
        let is_same = |known: &&mut Lot<Arm>| {
            (known.holder, &known.name, &known.replaces) == (lot.holder, &lot.name, &lot.replaces)
                && known.is_chosen
                && lot.is_chosen
                && known.thing.profiles == lot.thing.profiles
        };
        match merged.iter_mut().find(is_same) {
            Some(known) => {
                known.count = known.count.saturating_add(lot.count);
                known.cost = known.cost + lot.cost;
                known.share = Share::Counted;
            }
            None => merged.push(lot),
        }
    }
    merged
}
