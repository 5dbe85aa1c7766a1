//! Which of a listed unit's models carries each weapon, and what each strikes with.

use std::cmp::Reverse;

use army::Model;

use super::{sheet::Spare, weapons::Profile};
use crate::attack::{Ability, Charts, Key, Stats};

/// The most weapons of one kind that a model is given, and the most profiles that are read.
const MOST_OF_A_KIND: usize = 20;
const MOST_PROFILES: usize = 60;

/// One kind of weapon in some models' hands, with each of its profiles.
pub(super) struct Listed<'a> {
    /// Never empty.
    pub(super) profiles: Vec<Profile<'a>>,
}

/// Weapons of one sort are spread over a unit before any model gets a second.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Gun,
    Pistol,
    Melee,
    Grenade,
}

impl<'a> Listed<'a> {
    pub(super) fn all(charts: Charts<'a>, unit: &'a army::Unit) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for listed in unit.weapons.iter().filter(|weapon| weapon.count > 0).take(MOST_PROFILES) {
            let profile = Profile { listed, charts };
            match all.iter_mut().find(|weapon| weapon.first().listed.shares_weapon_with(listed)) {
                Some(weapon) => weapon.profiles.push(profile),
                None => all.push(Self { profiles: vec![profile] }),
            }
        }
        all
    }

    fn first(&self) -> Profile<'a> {
        self.profiles[0]
    }

    pub(super) fn name(&self) -> &'a str {
        let listed = self.first().listed;
        if listed.profile_of.is_empty() { &listed.name } else { &listed.profile_of }
    }

    fn sort(&self) -> Sort {
        let any = |is: fn(Profile<'a>) -> bool| self.profiles.iter().copied().any(is);
        match () {
            () if self.profiles.iter().all(|profile| profile.is_grenade()) => Sort::Grenade,
            () if any(Profile::is_pistol) => Sort::Pistol,
            () if any(Profile::is_fired) => Sort::Gun,
            () => Sort::Melee,
        }
    }

    pub(super) fn is_grenade(&self) -> bool {
        self.sort() == Sort::Grenade
    }
}

/// Gives each model the positions of its weapons, in rising order and once for each that it has.
///
/// A weapon goes to the models that the list names as its carriers, or else to any. The rarest go
/// first: guns to the rank and file, and all else to the characters, who come first in `models`.
pub(super) fn deal(weapons: &[Listed<'_>], models: &[&Model]) -> Vec<Vec<usize>> {
    let sorts: Vec<_> = weapons.iter().map(Listed::sort).collect();
    let names = |weapon: &Listed<'_>, model: &Model| {
        weapon.first().listed.carried_by.trim().eq_ignore_ascii_case(model.name.trim())
    };
    let is_placed = |weapon: &Listed<'_>| models.iter().any(|model| names(weapon, model));
    let mut order: Vec<_> = weapons.iter().enumerate().collect();
    order.sort_by_cached_key(|(_, weapon)| {
        let ap = weapon.first().blows(None).optional(Key::Ap);
        (!is_placed(weapon), weapon.first().listed.count, ap.unwrap_or(u8::MAX))
    });
    let mut hands = vec![Vec::new(); models.len()];
    for (position, weapon) in order {
        let (sort, placed) = (sorts[position], is_placed(weapon));
        let mut carriers: Vec<_> =
            (0..models.len()).filter(|at| !placed || names(weapon, models[*at])).collect();
        carriers.sort_by_cached_key(|at| {
            let alike = hands[*at].iter().filter(|held: &&usize| sorts[**held] == sort).count();
            (alike, sort == Sort::Gun && models[*at].is_character())
        });
        let count = usize::from(weapon.first().listed.count).min(carriers.len() * MOST_OF_A_KIND);
        carriers.iter().cycle().take(count).for_each(|at| hands[*at].push(position));
    }
    hands.iter_mut().for_each(|held| held.sort_unstable());
    hands
}

/// 6E-4: what a model can strike with, best first. The best is one that beats power armour, then one
/// that is not Unwieldy, and then by AP and Strength. Grenades come last, and never first.
pub(super) fn melee_weapons(model: &Stats, held: &[&Listed<'_>]) -> Vec<Spare> {
    let in_hand = |weapon: &Listed<'_>| {
        let wielded = weapon.profiles.iter().find(|it| it.is_wielded());
        let profile = wielded.or(weapon.profiles.iter().find(|it| it.is_pistol()))?;
        let hands = 1 + usize::from(profile.is_a_pair());
        (!profile.is_grenade() && !profile.is_two_handed())
            .then_some((hands, profile.is_specialist()))
    };
    let one_handed: Vec<_> = held.iter().filter_map(|weapon| in_hand(weapon)).collect();
    let has_two = |specialist: bool| {
        one_handed.iter().filter(|it| it.1 || !specialist).map(|it| it.0).sum::<usize>() > 1
    };
    let spare = |profile: &Profile<'_>| {
        let two =
            !profile.is_grenade() && !profile.is_two_handed() && has_two(profile.is_specialist());
        let stats = profile.blows(model.known(Key::S)).with_if(two, Ability::TwoWeapons);
        Spare { name: profile.listed.name.clone(), stats }
    };
    let profiles = held.iter().flat_map(|weapon| &weapon.profiles);
    let mut spares: Vec<_> = profiles.filter(|profile| profile.is_wielded()).map(spare).collect();
    if spares.iter().all(|spare| spare.stats.has(Ability::Grenade)) {
        let bare = Stats::default().with_from(Key::S, model).with(Key::Ap, 0);
        let stats = bare.with_if(has_two(false), Ability::TwoWeapons);
        spares.push(Spare { name: String::new(), stats });
    }
    spares.sort_by_key(|Spare { stats, .. }| {
        let ap = stats.optional(Key::Ap).unwrap_or(u8::MAX);
        let blunt = ap > 3 && !stats.has(Ability::IgnoresArmour);
        let strength = Reverse(stats.get(Key::S));
        (stats.has(Ability::Grenade), blunt, stats.has(Ability::StrikesLast), ap, strength)
    });
    let mut kept: Vec<Spare> = Vec::new();
    for spare in spares {
        let is_whole = [Key::S, Key::Ap].iter().all(|key| spare.stats.known(*key).is_some());
        if kept.is_empty() || (is_whole && kept.iter().all(|other| other.stats != spare.stats)) {
            kept.push(spare);
        }
    }
    kept
}
