//! FB-7: which way a drop faces, if that matters to it.

use army::Unit;
use board::Hour;
use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Fact, FogBank, Step, drops::is_of_type};
use crate::{
    Outcome, Played,
    battle::{Battle, field},
    house::fog_bank::Facing,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heading {
    Rolled(Hour),
    /// The owner's choice, which the app hears of only on the map.
    Chosen(Option<Hour>),
}

impl Heading {
    pub(super) fn hour(self) -> Option<Hour> {
        match self {
            Self::Rolled(hour) => Some(hour),
            Self::Chosen(hour) => hour,
        }
    }

    /// "It faces 3 o'clock."
    pub(super) fn describe(self, owner: &str) -> String {
        self.hour().map_or_else(
            || format!("{owner} picks which way it faces."),
            |hour| format!("It faces {hour}."),
        )
    }

    pub(super) fn roll<T: Table>(
        battle: &Battle,
        seat: Seat,
        on_map: bool,
        table: &mut T,
    ) -> Result<Self, T::Wait> {
        const FREE: Purpose = Purpose::new("facing-scatter", "Facing").rule("FB-7");
        const HOUR: Purpose = Purpose::new("facing", "Hour faced").rule("FB-7");
        let scatter = Roll::of(Pool::one(Die::Scatter), &FREE, seat).banded([Die::HIT]);
        if table.roll(scatter)?.score() < Die::HIT {
            let pool = match battle.terms.house.fog_bank.facing {
                Facing::TwoD6 => Pool::TWO_D6,
                Facing::D12 => Pool::one(Die::D12),
            };
            let hour = Hour::new(table.roll(Roll::of(pool, &HOUR, seat))?.score());
            return Ok(Self::Rolled(hour.unwrap_or(Hour::TWELVE)));
        }
        if !on_map {
            return Ok(Self::Chosen(None));
        }
        let ask = Ask::seat(seat, "heading", "A Hit: which hour does it face?").rule("FB-7");
        let hours = Hour::all().map(|hour| (Some(hour), Choice::new(hour.get(), hour.get())));
        table.ask(ask.with(Input::one(hours))).map(Self::Chosen)
    }
}

/// Whether a list shows that facing matters to a unit that is no vehicle: guns fire along their
/// barrels, and a flying monster swoops straight ahead.
pub(super) fn has_facing(unit: &Unit) -> bool {
    unit.models.iter().any(|model| is_of_type(model, &["artillery", "flying", "fmc"]))
}

impl FogBank {
    /// Facing may matter to any other drop too. Its owner can roll for it until their next drop.
    pub(super) fn facing_action(&self, battle: &Battle, seat: Seat) -> Option<Step> {
        let position = self.drops.iter().rposition(|landed| landed.seat == seat)?;
        let open = self.drops[position].heading.is_none() && battle.turns.round == 0;
        open.then_some(Step::Face(position))
    }

    pub(super) fn face<T: Table>(&self, battle: &Battle, drop: usize, table: &mut T) -> Played<T> {
        let Some(landed) = self.drops.get(drop) else { return Ok(Outcome::nothing()) };
        let text = format!("Facing matters to {}", landed.drop.name);
        let ask = Ask::seat(landed.seat, "roll-facing", &text)
            .help("Any unit for which it matters rolls for it, as a vehicle does.")
            .rule("FB-7")
            .prominent();
        table.ask(ask.with(Input::confirm(text)))?;
        table.about(0, || landed.drop.name.clone());
        let heading = Heading::roll(battle, landed.seat, landed.at.is_some(), table)?;
        let index = self.drops[..drop].iter().filter(|earlier| earlier.at.is_some()).count();
        let turned = landed.at.and(heading.hour()).map(|to| field::Fact::UnitTurned { index, to });
        Ok(Outcome::of(Fact::Faced { drop, heading }).and_all(turned))
    }
}
