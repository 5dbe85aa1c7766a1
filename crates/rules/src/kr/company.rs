//! KR-21: a unit and the characters who have joined it, who act and suffer as one.

use army::second::Special;

use super::{Skirmish, State, Unit, UnitId, Who};

impl<'a> Skirmish<'a> {
    /// The units on the table that are not part of another.
    pub fn hosts(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.hosts_where(|_| true)
    }

    /// `wanted` is asked first, since it rules out most.
    #[inline]
    pub(super) fn hosts_where(
        self,
        wanted: impl Fn(&Unit) -> bool + Clone,
    ) -> impl Iterator<Item = &'a Unit> + Clone {
        self.kr
            .units
            .iter()
            .filter(move |unit| wanted(unit) && unit.joined.is_none() && self.is_present(unit))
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
        let unit = move |id: &UnitId| &self.kr.units[usize::from(id.0)];
        unit(&of.id).characters.iter().map(unit)
    }

    /// A unit's characters, and then the unit.
    #[inline]
    pub fn company(self, unit: &'a Unit) -> impl DoubleEndedIterator<Item = &'a Unit> + Clone {
        self.characters(unit).chain([unit])
    }

    /// The living models of a unit's company. Hits fall on the last first.
    pub fn models(self, unit: &'a Unit) -> impl DoubleEndedIterator<Item = Who> + Clone {
        self.company(unit).flat_map(Unit::survivors)
    }

    /// Some models, sorted into those that are just alike. Each sort keeps its order.
    pub(super) fn sorts(self, models: impl IntoIterator<Item = Who>) -> Vec<Vec<Who>> {
        let kind = |Who(id, model)| self.kr.unit(id).map(|unit| (id, &unit.sheet.models[model]));
        let mut sorts = Vec::<Vec<Who>>::new();
        for who in models {
            match sorts.iter_mut().find(|sort| kind(sort[0]) == kind(who)) {
                Some(sort) => sort.push(who),
                None => sorts.push(vec![who]),
            }
        }
        sorts
    }

    pub fn headcount(self, unit: &'a Unit) -> usize {
        self.company(unit).map(Unit::strength).sum()
    }

    /// A company moves at the pace of its slowest.
    pub(super) fn movement(self, unit: &'a Unit) -> u8 {
        self.company(unit).map(Unit::movement).min().unwrap_or(0)
    }

    #[inline]
    pub(super) fn any_has(self, unit: &'a Unit, special: Special) -> bool {
        self.company(unit).any(|member| member.has(special))
    }

    /// A character keeps the states that he had before he joined, and they can hold a unit back.
    #[inline]
    pub(super) fn any_is(self, unit: &'a Unit, state: State) -> bool {
        self.company(unit).any(|member| member.is(state))
    }
}
