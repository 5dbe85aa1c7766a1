//! KR-21: a unit and the characters who have joined it, who act and suffer as one.

use effects::Ability;

use super::{Skirmish, State, Unit, Who};

impl<'a> Skirmish<'a> {
    /// The units on the table that are not part of another.
    pub fn hosts(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.kr.units.hosts(|_| true)
    }

    /// The unit that one is part of, or else itself.
    pub fn host(self, unit: &'a Unit) -> &'a Unit {
        unit.joined.and_then(|host| self.kr.unit(host)).unwrap_or(unit)
    }

    /// The living characters who have joined a unit.
    #[inline]
    pub fn characters(
        self,
        of: &Unit,
    ) -> impl DoubleEndedIterator<Item = &'a Unit> + Clone + use<'a> {
        self.kr.units.characters(of.id)
    }

    /// A unit's characters, and then the unit.
    #[inline]
    pub fn company(self, unit: &'a Unit) -> impl DoubleEndedIterator<Item = &'a Unit> + Clone {
        self.kr.units.company(unit.id)
    }

    /// The living models of a unit's company. Hits fall on the last first.
    pub fn models(self, unit: &'a Unit) -> impl DoubleEndedIterator<Item = Who> + Clone {
        self.company(unit).flat_map(|member| member.survivors())
    }

    pub fn headcount(self, unit: &'a Unit) -> usize {
        self.company(unit).map(|member| member.strength()).sum()
    }

    /// A company moves at the pace of its slowest.
    pub(super) fn movement(self, unit: &'a Unit) -> u8 {
        self.company(unit).map(Unit::movement).min().unwrap_or(0)
    }

    #[inline]
    pub(super) fn any_has(self, unit: &'a Unit, ability: Ability) -> bool {
        self.company(unit).any(|member| member.has(ability))
    }

    /// A character keeps the states that he had before he joined, and they can hold a unit back.
    #[inline]
    pub(super) fn any_is(self, unit: &'a Unit, state: State) -> bool {
        self.company(unit).any(|member| member.is(state))
    }
}
