//! Mysterious Objectives (6E-8).

use dice::{Purpose, Roll, Seat};
use effects::{Ability, Rule, RuleId};
use engine::{Ask, Choice, Input, Table};

use super::{Fact, Sixth, Step};
use crate::{Outcome, Played, battle::Battle};

impl Sixth {
    pub(crate) fn mystery(&self, marker: u8) -> Option<RuleId> {
        self.mysteries.get(&marker).copied()
    }

    /// The markers in play that nobody has identified.
    pub(crate) fn unknown(&self, battle: &Battle) -> Vec<u8> {
        in_play(battle).filter(|number| self.mystery(*number).is_none()).collect()
    }

    /// The others, each with its rule.
    pub(super) fn identified<'a>(
        &self,
        battle: &'a Battle,
    ) -> impl Iterator<Item = (u8, &'a Rule)> {
        in_play(battle).filter_map(|number| {
            Some((number, super::rules(battle).as_held(&self.mystery(number)?)?))
        })
    }

    pub(crate) fn identify_action(&self, battle: &Battle, seat: Seat) -> Option<Step> {
        (!self.unknown(battle).is_empty()).then_some(Step::Identify(seat))
    }

    pub(super) fn identify<T: Table>(
        &self,
        battle: &Battle,
        seat: Seat,
        table: &mut T,
    ) -> Played<T> {
        let unknown = self.unknown(battle);
        if unknown.is_empty() {
            return Ok(Outcome::nothing());
        }
        let ask = Ask::seat(seat, "identify", "Identify a marker")
            .help("Roll when a unit first comes within 3\" of it.")
            .rule("RE-7")
            .prominent();
        let options = unknown
            .into_iter()
            .map(|number| (number, Choice::new(number, format!("Marker {number}"))));
        roll(battle, seat, table.ask(ask.with(Input::one(options)))?, table)
    }

    pub(super) fn roll_for_sabotage<T: Table>(
        &self,
        battle: &Battle,
        seat: Seat,
        table: &mut T,
    ) -> Played<T> {
        const FUSE: Purpose =
            Purpose::new("fuse", "Sabotaged").rule("6E-8").verdicts("quiet", "it explodes");
        let mut outcome = Outcome::nothing();
        for (marker, _) in self.identified(battle).filter(|(_, it)| it.set.has(Ability::Explodes)) {
            table.about(marker.into(), || format!("marker {marker}"));
            if !table.roll(Roll::d6(&FUSE, seat).at_least(2))?.passed() {
                outcome = outcome.and(Fact::Exploded { marker });
            }
        }
        Ok(outcome)
    }
}

pub(super) fn roll<T: Table>(battle: &Battle, seat: Seat, marker: u8, table: &mut T) -> Played<T> {
    const MYSTERY: Purpose = Purpose::new("mystery", "Mysterious Objective").rule("6E-8");
    table.about(marker.into(), || format!("marker {marker}"));
    let mystery = *table.roll_on(Roll::d6(&MYSTERY, seat), &battle.terms.house.sixth.mysteries)?;
    Ok(Outcome::of(Fact::Identified { marker, mystery }))
}

fn in_play(battle: &Battle) -> impl Iterator<Item = u8> {
    battle.field.markers.iter().filter(|marker| !marker.removed).map(|marker| marker.number)
}
