//! All the units in a battle. A unit and the characters who have joined it are its company, and act
//! and suffer as one.

use std::ops::{Deref, DerefMut};

use dice::Seat;

use crate::{Unit, UnitId, Whereabouts, Who};

/// An edition's unit, which is a [`Unit`] with more to it.
pub trait Member: DerefMut<Target = Unit> {}

impl<U: DerefMut<Target = Unit>> Member for U {}

/// In order of their ids. They can be read and changed as a slice.
#[derive(Clone, Debug)]
pub struct Units<U>(Vec<U>);

impl<U> Default for Units<U> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<U> Deref for Units<U> {
    type Target = [U];

    fn deref(&self) -> &[U] {
        &self.0
    }
}

impl<U> DerefMut for Units<U> {
    fn deref_mut(&mut self) -> &mut [U] {
        &mut self.0
    }
}

impl<U: Member> Units<U> {
    pub fn next_id(&self) -> UnitId {
        UnitId(self.len().try_into().unwrap_or(u16::MAX))
    }

    /// The unit must have [`Self::next_id`].
    pub fn enlist(&mut self, unit: U) {
        self.0.push(unit);
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<&U> {
        self.get(usize::from(id.0))
    }

    pub fn unit_mut(&mut self, id: UnitId) -> Option<&mut U> {
        self.get_mut(usize::from(id.0))
    }

    /// The units on the table that are `wanted`, less the characters who are part of one.
    #[inline]
    pub fn hosts(&self, wanted: impl Fn(&U) -> bool + Clone) -> impl Iterator<Item = &U> + Clone {
        self.iter().filter(move |unit| wanted(unit) && unit.joined.is_none() && unit.is_present())
    }

    /// The [`Self::hosts`] that are not on a side.
    #[inline]
    pub fn enemies(&self, side: Seat) -> impl Iterator<Item = &U> + Clone {
        self.hosts(move |unit| unit.side != side)
    }

    /// The living characters who have joined a unit.
    #[inline]
    pub fn characters(&self, of: UnitId) -> impl DoubleEndedIterator<Item = &U> + Clone {
        self[usize::from(of.0)].characters.iter().map(|id| &self[usize::from(id.0)])
    }

    /// A unit's living characters, and then the unit.
    #[inline]
    pub fn company(&self, of: UnitId) -> impl DoubleEndedIterator<Item = &U> + Clone {
        self.characters(of).chain([&self[usize::from(of.0)]])
    }

    /// A unit and all who have joined it, living or dead, in order of their ids.
    pub fn members(&self, of: UnitId) -> impl Iterator<Item = &U> + Clone {
        self.iter().filter(move |unit| unit.host() == of)
    }

    /// What a unit is riding in, by itself or with the unit that it has joined.
    pub fn transport_of(&self, unit: UnitId) -> Option<UnitId> {
        match self.unit(self.unit(unit)?.host())?.whereabouts {
            Whereabouts::Aboard(transport) => Some(transport),
            _ => None,
        }
    }

    /// The units in a transport, less the characters who are part of one.
    pub fn passengers(&self, transport: UnitId) -> impl Iterator<Item = &U> {
        self.iter().filter(move |unit| {
            unit.joined.is_none() && unit.whereabouts == Whereabouts::Aboard(transport)
        })
    }

    /// Some models, sorted into those that are just alike. Each sort keeps its order.
    pub fn sorts(&self, models: impl IntoIterator<Item = Who>) -> Vec<Vec<Who>> {
        let kind = |Who(id, model)| self.unit(id).map(|unit| (id, unit.models()[model].kind));
        let mut sorts = Vec::<Vec<Who>>::new();
        for who in models {
            match sorts.iter_mut().find(|sort| kind(sort[0]) == kind(who)) {
                Some(sort) => sort.push(who),
                None => sorts.push(vec![who]),
            }
        }
        sorts
    }

    /// Brings each company up to date, after a character has joined, left, died or come back.
    pub fn regroup(&mut self) {
        self.iter_mut().for_each(|unit| unit.characters.clear());
        for position in 0..self.len() {
            let unit = &self[position];
            let (id, host) = (unit.id, unit.joined.filter(|_| unit.strength() > 0));
            if let Some(host) = host.and_then(|host| self.unit_mut(host)) {
                host.characters.push(id);
            }
        }
    }

    /// Takes a seat's units out of the battle.
    pub fn withdraw(&mut self, seat: Seat) {
        let own = self.iter_mut().filter(|unit| unit.owner() == seat);
        own.for_each(|unit| unit.whereabouts = Whereabouts::Withdrawn);
    }
}
