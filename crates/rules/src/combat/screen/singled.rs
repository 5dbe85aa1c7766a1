//! The models that take wounds out of turn (4E-9, 6E-3).

use field::Who;

use crate::{
    attack::{Ability, Key, Singled},
    combat::{GroupId, Umpire},
};

impl Umpire<'_> {
    /// 6E-3: whether a group's 6s to hit are precise because he is a character.
    pub(in crate::combat) fn picks_out(self, group: GroupId) -> bool {
        self.is_on_screen() && !self.charts.is_fourth() && self.state.group(group).is_character()
    }

    /// The groups, among some models in the order that they take wounds, who may take one sooner.
    pub(in crate::combat) fn singled(self, models: &[Who]) -> Vec<(GroupId, Singled)> {
        let groups = models.iter().map(|who| self.state.group_of(*who));
        let groups = groups.filter(|id| !self.state.group(*id).stats.has(Ability::Vehicle));
        if self.charts.is_fourth() { self.set_apart(groups) } else { self.in_the_way(groups) }
    }

    /// The one whom a firer picks out, of those who have no fellow. He is a leader, or else the only
    /// one with his weapon, or else an independent character.
    fn mark(self, groups: impl Iterator<Item = GroupId>) -> Option<GroupId> {
        groups.filter(|id| self.state.group(*id).size == 1).min_by_key(|id| {
            let group = self.state.group(*id);
            (group.stats.has(Ability::Independent), !group.is_character())
        })
    }

    /// 6E-3: the characters, and the nearest model who has no fellow. `groups` has an item for each model.
    fn in_the_way(self, groups: impl Iterator<Item = GroupId>) -> Vec<(GroupId, Singled)> {
        let (mut singled, mut behind) = (Vec::new(), 0);
        let [usual, independent] = self.battle.terms.house.sixth.look_out.map(|it| it.get());
        for id in groups {
            let group = self.state.group(id);
            let needs = if group.stats.has(Ability::Independent) { independent } else { usual };
            let look_out = group.is_character().then_some(needs);
            match group.size == 1 && (look_out.is_some() || singled.is_empty()) {
                true => singled.push((id, Singled { behind, look_out, is_picked: false })),
                false => behind += u32::from(group.stats.wounds()),
            }
        }
        let mark = self.mark(singled.iter().map(|it| it.0));
        singled.iter_mut().for_each(|(id, it)| it.is_picked = Some(*id) == mark);
        singled
    }

    /// 4E-9: the model that a torrent of fire would fall on, and then the groups whose armour is not
    /// the commonest. Of two as common, the worse counts.
    fn set_apart(self, groups: impl Iterator<Item = GroupId> + Clone) -> Vec<(GroupId, Singled)> {
        let save = |id: &GroupId| self.state.group(*id).stats.optional(Key::Sv).unwrap_or(u8::MAX);
        let wearers =
            |wanted: &u8| (groups.clone().filter(|it| save(it) == *wanted).count(), *wanted);
        let kinds = || itertools::Itertools::unique(groups.clone());
        let usual = kinds().map(|it| save(&it)).max_by_key(wearers);
        // The first of the usual kinds takes wounds first anyway.
        let mark = self.mark(kinds().filter(|it| Some(save(it)) == usual).skip(1));
        let others = kinds().filter(|it| Some(save(it)) != usual);
        let apart =
            |id| (id, Singled { behind: u32::MAX, look_out: None, is_picked: Some(id) == mark });
        mark.into_iter().chain(others).map(apart).collect()
    }
}
