//! Guns and their crews. A gun is fired on its crew's Ballistic Skill.

use army::{Model, Reading, Stat};
use itertools::Itertools;

use super::{Doubt, Held, Member, Squad};
use crate::listing::arms::Sort;

/// Whether it is a piece of artillery: it can be shot at, but has no skill or Leadership.
pub(super) fn is_gun(model: &Model) -> bool {
    let lacks = |stat| {
        model.stats.text(stat).is_none_or(|text| matches!(text.trim(), "" | "0"))
            || model.stats.number(stat) == Reading::None
    };
    model.stats.text(Stat::T).is_some() && lacks(Stat::WS) && (lacks(Stat::BS) || lacks(Stat::Ld))
}

/// The Ballistic Skill of the most numerous ordinary models.
pub(in crate::listing) fn crew_skill<'a>(
    people: impl Iterator<Item = &'a Model>,
) -> Option<String> {
    let crew = people.max_by_key(|model| (!model.is_character(), model.count))?;
    crew.stats.text(Stat::BS).map(str::to_owned)
}

impl Squad {
    /// A list may have one entry for a gun and its crew, and both their stat lines. Adds whichever
    /// of the two is missing, and returns the name of the line that it took.
    pub(super) fn add_crew_or_guns(&mut self) -> Option<String> {
        let count = |keep: fn(&Model) -> bool| {
            let models = self.members.iter().map(|member| &member.model).filter(|it| keep(it));
            models.fold(0_u16, |count, model| count.saturating_add(model.count))
        };
        let (guns, people) = (count(is_gun), count(|model| !is_gun(model)));
        let (line, count) = match (guns, people) {
            (1.., 0) => {
                let line = self.spare_lines.iter().filter(|line| !is_gun(line));
                let line = line.min_by_key(|line| line.is_character())?;
                self.doubts.push(Doubt::Crew(self.members.len()));
                (line, guns)
            }
            (0, 1..) => {
                let heavy = self.kit.weapons.iter().filter(|lot| lot.thing.is_heavy());
                let count = heavy.fold(0_u16, |count, lot| count.saturating_add(lot.count));
                (self.spare_lines.iter().find(|line| is_gun(line) && count > 0)?, count)
            }
            _ => return None,
        };
        self.members.push(Member::new(Model { count, ..line.clone() }));
        Some(line.name.clone())
    }

    /// Puts the unit's heavy weapons on guns that have none, and gives the guns their crew's skill.
    pub(super) fn man_guns(&mut self) {
        let guns: Vec<_> = self.members.iter().positions(|it| is_gun(&it.model)).collect();
        let lots = &self.kit.weapons;
        let is_mounted = |held: &Held| lots[held.lot].thing.sort == Sort::Gun;
        if let [gun] = guns[..]
            && !self.members[gun].weapons.iter().any(is_mounted)
        {
            let holdings =
                self.members.iter_mut().map(|it| &mut it.weapons).chain([&mut self.loose]);
            let heavy: Vec<_> = holdings
                .flat_map(|held| held.extract_if(.., |it| lots[it.lot].thing.is_heavy()))
                .collect();
            self.members[gun].weapons.extend(heavy);
        }

        let people = self.members.iter().map(|member| &member.model).filter(|it| !is_gun(it));
        let Some(skill) = crew_skill(people) else { return };
        for gun in guns {
            let stats = &mut self.members[gun].model.stats;
            if stats.number(Stat::BS).value().is_none_or(|own| own == 0) {
                stats.set(Stat::BS, &skill);
            }
        }
    }
}
