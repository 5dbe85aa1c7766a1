//! What a device's lists already hold, for the editor to copy from.

use std::collections::BTreeMap;

use army::{Card, Model, PsychicPower, Roster, SpecialRule, Unit, Weapon};

use super::{editor::OpenList, title};
use crate::Fault;

/// How many of the device's latest lists are offered.
const MOST_LISTS: usize = 12;
/// How many things of one sort are offered.
const MOST_OFFERED: usize = 300;

/// Things of one sort, by the labels that their menu shows and sends.
pub(super) struct Shelf<T>(BTreeMap<String, T>);

pub(super) struct Stock {
    pub(super) cards: Shelf<Card>,
    pub(super) units: Shelf<Unit>,
    pub(super) models: Shelf<Model>,
    /// Each with all its profiles.
    pub(super) weapons: Shelf<Vec<Weapon>>,
    pub(super) rules: Shelf<SpecialRule>,
    pub(super) powers: Shelf<PsychicPower>,
}

impl<T: Clone + PartialEq> Shelf<T> {
    /// Namesakes that differ are told apart by where they are from.
    fn of<'a>(things: impl Iterator<Item = (&'a str, &'a str, T)>) -> Self {
        let mut shelf = BTreeMap::new();
        for (name, from, thing) in things {
            let labels = [name.into(), format!("{name} ({from})")]
                .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
            let free =
                labels.into_iter().find(|it| shelf.get(it).is_none_or(|held| *held == thing));
            if let Some(label) = free.filter(|it| !it.is_empty() && shelf.len() < MOST_OFFERED) {
                shelf.insert(label, thing);
            }
        }
        Self(shelf)
    }

    pub(super) fn get(&self, label: &str) -> Option<T> {
        self.0.get(label).cloned()
    }

    pub(super) fn labels(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }
}

impl Stock {
    /// That of a list, and of the device's other lists for the same edition.
    pub(super) fn around(open: &OpenList) -> Result<Self, Fault> {
        let (device, own) = (&open.device, open.list.roster());
        let others =
            device.host.latest_lists(&device.secret, own.is_second_edition(), MOST_LISTS)?;
        let rosters: Vec<&Roster> =
            [own].into_iter().chain(others.iter().map(|it| it.roster())).collect();
        let cards = || {
            rosters.iter().flat_map(|list| list.cards.iter().map(|card| (title(&list.name), card)))
        };
        let units =
            || cards().flat_map(|(list, card)| card.all_units().map(move |unit| (list, unit)));
        let parts = || units().map(|(_, unit)| (unit.name.as_str(), unit));
        Ok(Self {
            cards: Shelf::of(cards().map(|(list, it)| (&*it.name, list, it.clone()))),
            units: Shelf::of(units().map(|(list, it)| (&*it.name, list, it.clone()))),
            models: Shelf::of(parts().flat_map(|(from, unit)| {
                unit.models
                    .iter()
                    .map(move |it| (&*it.name, from, Model { count: 1, ..it.clone() }))
            })),
            weapons: Shelf::of(parts().flat_map(|(from, unit)| {
                unit.weapons.iter().map(move |it| {
                    (
                        if it.profile_of.is_empty() { &*it.name } else { &*it.profile_of },
                        from,
                        profiles(unit, it),
                    )
                })
            })),
            rules: Shelf::of(parts().flat_map(|(from, unit)| {
                unit.rules.iter().map(move |it| (&*it.name, from, it.clone()))
            })),
            powers: Shelf::of(parts().flat_map(|(from, unit)| {
                unit.powers.iter().map(move |it| (&*it.name, from, it.clone()))
            })),
        })
    }
}

/// Every profile of one of a unit's weapons, in nobody's hands.
fn profiles(unit: &Unit, weapon: &Weapon) -> Vec<Weapon> {
    let same =
        unit.weapons.iter().filter(|it| std::ptr::eq(*it, weapon) || it.shares_weapon_with(weapon));
    same.map(|it| Weapon { count: 1, carried_by: String::new(), ..it.clone() }).collect()
}
