//! Damage that is undone: repairs, and wounds that are regained.

use dice::{Purpose, Roll};
use effects::{Conditions, Number, Sum};
use engine::{Ask, Input, Table};

use super::event::Cause;
use super::{Event, Fact, GroupId, Status, Step, TurnPhase, Umpire, UnitId};
use crate::attack::{Crippled, Health};
use crate::{Outcome, Played};

impl Umpire<'_> {
    fn always(self, group: GroupId) -> Sum {
        self.charts.special_rules().sum(self.rank(group).stats.rules, Conditions::NONE)
    }

    /// What a vehicle needs to repair itself, if it may try now.
    pub(super) fn repairs_on(self, unit: UnitId) -> Option<u8> {
        let may_try = self.state.unit(unit).condition.crippled.immobilised
            && self.is_own_turn(unit)
            && self.phase() < TurnPhase::Assault
            && !self.has_shot(unit);
        let vehicle = self.state.living(unit).next().filter(|_| may_try)?;
        self.always(vehicle).least(Number::RepairsOn)
    }

    pub(super) fn repair<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        const REPAIR: Purpose =
            Purpose::new("repair", "Repair").verdicts("repaired", "still stuck");
        let Some(needs) = self.repairs_on(id) else { return Ok(Outcome::nothing()) };
        let unit = self.state.unit(id);
        let label = format!("Repair {}", unit.name);
        let ask = Ask::seat(unit.owner(), format!("repair-{}", id.0 + 1), &label);
        let ask = ask.help(format!("In place of shooting. It needs {needs}+."));
        if !self.is_on_screen() {
            table.ask(ask.with(Input::confirm(label)))?;
        }
        let is_repaired = table.roll(Roll::d6(&REPAIR, unit.owner()).at_least(needs))?.passed();
        let mended = Crippled { immobilised: false, ..unit.condition.crippled };
        Ok(Outcome::of(self.impose(id, Status::Fired { target: id, bars_charge: None }))
            .and_all(is_repaired.then_some(Fact::Crippled(id, mended)))
            .and_all(is_repaired.then_some(Event::Repaired(id)))
            .then(Step::Advance(Some(TurnPhase::Shooting))))
    }

    /// The facts of the rolls to regain a wound, at the end of a player's turn.
    pub(super) fn regain<T: Table>(self, table: &mut T) -> Result<Vec<crate::Fact>, T::Wait> {
        const REGAIN: Purpose =
            Purpose::new("regain", "Regain a wound").verdicts("regained", "not regained");
        let (state, mut facts) = (self.state, Vec::new());
        let units =
            state.unit_ids().filter(|id| self.is_own_turn(*id) && state.unit(*id).joined.is_none());
        for id in units.flat_map(|unit| state.living(unit)) {
            let (group, Health { models, hurt }) = (state.group(id), state.group(id).health);
            let Some(needs) =
                (hurt > 0).then(|| self.always(id).least(Number::RegainsOn)).flatten()
            else {
                continue;
            };
            table.about(id.0.0.into(), || group.name.clone());
            if table.roll(Roll::d6(&REGAIN, self.seat_of(id)).at_least(needs))?.passed() {
                let healed = [(id, Health { models, hurt: hurt - 1 })];
                facts.extend(self.healths(Cause::Regained, state.host(id), &healed));
            }
        }
        Ok(facts)
    }
}
