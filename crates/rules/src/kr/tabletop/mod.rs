//! 41kR with miniatures: the players measure, and each decision is a question on a phone.

mod commanders;
mod contact;
mod numbers;
mod quick;
mod round_card;
mod shot_card;
mod sight;
mod space;
mod update;
mod wording;

use dice::{Dice, Roll, Tally};
use engine::{Choice, Table};

pub use quick::Carded;
pub use shot_card::ShotCard;

use super::{Skirmish, Unit, UnitId};

/// Stands behind [`super::Space`] and [`super::Commanders`] by asking the players.
pub struct Tabletop<'a, T> {
    skirmish: Skirmish<'a>,
    table: &'a mut T,
    /// What the card said, if this step carries one out.
    carded: Option<&'a Carded>,
}

impl<'a, T: Table> Tabletop<'a, T> {
    pub fn new(skirmish: Skirmish<'a>, table: &'a mut T) -> Self {
        Self { skirmish, table, carded: None }
    }

    fn name(&self, unit: UnitId) -> &'a str {
        self.skirmish.name(unit)
    }

    fn headcount(&self, unit: &Unit) -> u8 {
        u8::try_from(self.skirmish.headcount(unit)).unwrap_or(u8::MAX)
    }

    /// The names of the weapons that a model carries.
    fn arms(unit: &Unit, model: usize) -> String {
        crate::words::list(unit.arms(model).map(|arm| &arm.name))
    }

    /// A unit as an option, with how it stands.
    pub(super) fn option(&self, unit: &Unit) -> (UnitId, Choice) {
        (
            unit.id,
            Choice::new(unit.id.0, unit.name())
                .unit(unit.id.0)
                .detail(self.skirmish.standing(unit).join(", ")),
        )
    }
}

impl<T: Table> Dice for Tabletop<'_, T> {
    type Wait = T::Wait;

    fn throw(&mut self, roll: Roll) -> Result<Tally, T::Wait> {
        self.table.throw(roll)
    }

    fn about(&mut self, subject: u32, caption: impl FnOnce() -> String) {
        self.table.about(subject, caption);
    }
}
