//! Works out who has each piece of wargear that changes a save or a unit type.

use army::Points;
use itertools::Itertools;

use super::{Doubt, Squad};
use crate::listing::kit::Share;

impl Squad {
    pub(super) fn hand_out_worn(&mut self) {
        for at in 0..self.kit.worn.len() {
            let lot = self.kit.worn[at].clone();
            let pool = self.pool(lot.holder);
            let size = self.size(&pool);
            let chosen = self.kit.worn.iter().filter(|it| it.is_chosen && it.holder == lot.holder);
            let is_repeated = chosen.filter(|it| it.name == lot.name).count() > 1;
            let is_for_all = match lot.share {
                _ if is_repeated => lot.count >= size,
                Share::Each(_) => true,
                Share::Plural => lot.cost >= Points::whole(size.into()),
                Share::Counted | Share::Unassigned => lot.count >= size,
            };
            if is_for_all {
                pool.iter().for_each(|member| self.members[*member].worn.push(at));
            } else if lot.thing.is_certain() {
                self.dress_some(&pool, at);
            }
            let is_one_kind = pool.iter().map(|at| &self.members[*at].model.name).all_equal();
            let is_open = if is_for_all {
                lot.share == Share::Plural && size > 1
            } else {
                !is_one_kind || lot.share == Share::Plural
            };
            if is_open && lot.thing.is_certain() {
                self.doubts.push(Doubt::Wearers(at));
            }
        }
    }

    /// Sets apart as many troopers as the lot counts, from those who don't have it yet.
    fn dress_some(&mut self, pool: &[usize], at: usize) {
        let (name, mut left) = (&self.kit.worn[at].name, self.kit.worn[at].count);
        let lacks_it = |member: &&usize| {
            self.members[**member].worn.iter().all(|lot| self.kit.worn[*lot].name != *name)
        };
        let mut lacking: Vec<_> = pool.iter().filter(lacks_it).copied().collect();
        lacking.sort_by_key(|member| {
            let model = &self.members[*member].model;
            (model.is_character(), std::cmp::Reverse(model.count))
        });
        for member in lacking {
            let member = &mut self.members[member];
            let count = left.min(member.model.count);
            left -= count;
            if count == member.model.count {
                member.worn.push(at);
            } else if count > 0 {
                let mut wearers = member.split_off(count);
                wearers.worn.push(at);
                self.members.push(wearers);
            }
        }
    }
}
