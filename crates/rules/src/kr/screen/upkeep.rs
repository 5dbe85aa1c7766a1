//! What follows from where the models now stand, between one unit's action and the next.

use board::Inches;
use field::{CONTACT, Party};

use super::{Fact, Screen};
use crate::{
    Outcome,
    kr::{self, Pace, State, Stride, Unit},
};

impl Screen<'_> {
    /// 2E-2 and 2E-5: hidden units are spotted, and a combat in which nobody touches is over.
    pub(super) fn upkeep(self) -> Option<Outcome> {
        let skirmish = self.skirmish;
        let hidden = skirmish.hosts().filter(|unit| unit.is(State::Hidden));
        let mut spotted = hidden.filter_map(|unit| Some((unit.id, self.spotter(unit)?)));
        if let Some((unit, by)) = spotted.next() {
            return Some(
                Outcome::of(Fact::Spotted { unit, by }).and(kr::Fact::Cleared(unit, State::Hidden)),
            );
        }
        let is_over = |&[one, other]: &[_; 2]| {
            let units = skirmish.unit(one).zip(skirmish.unit(other));
            units.is_none_or(|(one, other)| !self.is_within(one, CONTACT, other))
        };
        let over = skirmish.kr.melees.iter().map(|melee| melee.units).find(is_over)?;
        Some(Outcome::of(kr::Fact::Parted(over)))
    }

    /// An engaged unit after a walk by those who are not in contact.
    pub(super) fn join_the_fight(self, unit: &Unit) -> Option<Party> {
        let opponents: Vec<_> = self.opponents(unit.id).collect();
        let stride = Stride { leap: None, ..self.skirmish.usual_stride(unit, Pace::Walk, None) };
        let inches = stride.inches(self.charge_path(unit, opponents.first()?));
        let able = inches > 0 && !unit.is(State::Immobilised);
        able.then(|| self.close_in(unit, &opponents, Inches::whole(inches.into()), |_| true))
    }
}
