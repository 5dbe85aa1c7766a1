//! What the players are reminded of before a roll: only what could bear on it, and is not applied.

use effects::Bearing;
use engine::Reminder;
use itertools::Itertools;

use super::{Combat, Gun, Umpire, UnitId};

impl Umpire<'_> {
    /// Those of a unit's own rules, and of the weapons that it strikes with, that matter at a time.
    pub(super) fn reminders(self, unit: UnitId, bearing: Bearing) -> Vec<Reminder> {
        let party = self.state.party(unit).map(|id| self.state.unit(id)).filter(|it| !it.is_dead());
        let of_each = party.flat_map(|unit| {
            let bearing_on_it = unit.reminders.iter().filter(|it| it.when.has(bearing));
            bearing_on_it
                .map(|it| shown(it, if it.weapon.is_empty() { &unit.name } else { &it.weapon }))
        });
        of_each.unique_by(|it| it.rule.clone()).collect()
    }

    pub(super) fn reminders_for_shots(
        self,
        firer: UnitId,
        guns: &[Gun],
        target: UnitId,
    ) -> Vec<Reminder> {
        let of_guns = guns.iter().map(|gun| self.state.gun(*gun)).flat_map(|gun| {
            let bearing_on_it = gun.reminders.iter().filter(|it| it.when.has(Bearing::Shooting));
            bearing_on_it.map(|it| shown(it, &gun.name))
        });
        let of_units = [(firer, Bearing::Shooting), (target, Bearing::BeingShot)];
        of_guns
            .chain(of_units.into_iter().flat_map(|(unit, it)| self.reminders(unit, it)))
            .collect()
    }

    pub(crate) fn reminders_for_blows(self, combat: &Combat) -> Vec<Reminder> {
        combat.units().flat_map(|unit| self.reminders(unit, Bearing::Melee)).collect()
    }

    /// A sentence for each of some units' stat lines that is a guess.
    pub(super) fn guesses(self, units: &[UnitId]) -> Vec<String> {
        let state = self.state;
        let party = units.iter().flat_map(|unit| state.party(*unit));
        let guesses = party.flat_map(|unit| &state.unit(unit).guesses);
        guesses
            .map(|it| format!("{}: The stat line is a guess, copied from {}.", it.model, it.from))
            .collect()
    }
}

fn shown(reminder: &army::Reminder, of: &str) -> Reminder {
    Reminder { rule: reminder.rule.clone(), of: of.into(), text: reminder.text.clone() }
}
