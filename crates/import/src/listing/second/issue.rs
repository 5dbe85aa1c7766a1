//! Gives a squad's models the saves, weapons and gear that the list issues to them.

use army::{Model, SpecialRule, Stat, Unit, Weapon};

use super::{armoury::THROWN, profiles::Save};
use crate::listing::{
    kit::Kit,
    names::{covers, split_count},
};

/// What the list gives to one entry of models, or to the whole squad.
#[derive(Default)]
pub(super) struct Issue {
    pub(super) kit: Kit,
    pub(super) saves: Vec<Save>,
    pub(super) mastery: u8,
    pub(super) mount: Option<Model>,
    /// The weapons that cost nothing, by name.
    pub(super) free: Vec<String>,
}

/// The model with its saves, Mastery Level and mount's speed. Its own outrank the squad's.
pub(super) fn dressed(mut model: Model, own: &Issue, shared: &Issue) -> Model {
    if model.stats.is_empty() {
        return model;
    }
    for (stat, unmodifiable) in [(Stat::Sv, false), (Stat::Inv, true)] {
        let best = |issue: &Issue| {
            let saves = issue.saves.iter().filter(|save| save.unmodifiable == unmodifiable);
            saves.min_by_key(|save| save.rank()).map(|save| save.roll.clone())
        };
        if let Some(roll) = best(own).or_else(|| best(shared)) {
            model.stats.set(stat, roll);
        }
    }
    let mount = own.mount.as_ref().or(shared.mount.as_ref());
    if let Some(speed) = mount.and_then(|mount| mount.stats.text(Stat::M)) {
        model.stats.set(Stat::M, speed);
    }
    Model { mastery: own.mastery, ..model }
}

/// Adds what was issued to `holders` to the unit, with the weapons in the name of `carrier`.
///
/// Where most of them would go unarmed, a free weapon that is listed once is one for each.
pub(super) fn hand_out(issue: Issue, holders: &Model, carrier: &str, unit: &mut Unit) {
    let mut held = Unit { models: vec![holders.clone()], ..Unit::default() };
    issue.kit.issue_to(&mut held);
    let others = if carrier.is_empty() { unit.weapons.as_slice() } else { &[] };
    let is_common = |weapon: &Weapon| weapon.range != THROWN && weapon.count > holders.count / 2;
    let unarmed = !held.weapons.iter().chain(others).any(is_common);
    for mut weapon in held.weapons {
        let is_basic =
            issue.free.contains(&weapon.name) && !covers(&weapon.special, "move or fire");
        if unarmed && is_basic && weapon.count == 1 {
            weapon.count = holders.count;
        }
        add_weapon(&mut unit.weapons, Weapon { carried_by: carrier.to_owned(), ..weapon });
    }
    for item in held.gear {
        let known = unit.gear.iter().position(|known| uncounted(known) == uncounted(&item));
        match known {
            Some(at) => unit.gear[at] = uncounted(&item).to_owned(),
            None => unit.gear.push(item),
        }
    }
    add_rules(unit, held.rules);
}

fn uncounted(item: &str) -> &str {
    split_count(item).1
}

fn add_weapon(weapons: &mut Vec<Weapon>, weapon: Weapon) {
    let is_same = |it: &&mut Weapon| Weapon { count: it.count, ..weapon.clone() } == **it;
    match weapons.iter_mut().find(is_same) {
        Some(known) => known.count = known.count.saturating_add(weapon.count),
        None => weapons.push(weapon),
    }
}

pub(super) fn add_rules(unit: &mut Unit, rules: Vec<SpecialRule>) {
    for rule in rules {
        if unit.rules.iter().all(|known| known.name != rule.name) {
            unit.rules.push(rule);
        }
    }
}

/// Lists a weapon once, without carriers, where every model has one or the carrier is no choice.
pub(super) fn pool_common_weapons(unit: &mut Unit) {
    let listed = std::mem::take(&mut unit.weapons);
    let size = |name: &str| -> u32 {
        unit.models.iter().filter(|model| model.name == name).map(|it| u32::from(it.count)).sum()
    };
    let mut pooled = Vec::new();
    for weapon in &listed {
        let all_have_one = unit.models.iter().all(|model| {
            let is_theirs = |it: &&Weapon| it.name == weapon.name && it.carried_by == model.name;
            listed.iter().find(is_theirs).is_some_and(|it| u32::from(it.count) == size(&model.name))
        });
        let carriers = size(&weapon.carried_by);
        let goes_without_saying = all_have_one || carriers == 0 || carriers == unit.model_count();
        let carried_by =
            if goes_without_saying { String::new() } else { weapon.carried_by.clone() };
        add_weapon(&mut pooled, Weapon { carried_by, ..weapon.clone() });
    }
    unit.weapons = pooled;
}
