//! How each unit stands, in words.

use effects::Ability;

use super::{Phase, Skirmish, State, Unit, UnitId, fold::FOR_GOOD, unit::ModelState};
use crate::{battle::Place, words};

impl Phase {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Movement => "Movement",
            Self::Shooting => "Shooting",
            Self::HandToHand => "Hand-to-hand",
            Self::Psychic => "Psychic",
            Self::Rally => "Rally",
        }
    }
}

impl<'a> Skirmish<'a> {
    pub(super) fn name(self, unit: UnitId) -> &'a str {
        self.kr.unit(unit).map_or("a unit", Unit::name)
    }

    /// How each unit on a card stands.
    pub fn card_states(self, place: Place) -> Vec<String> {
        let units: Vec<_> = self.kr.units.iter().filter(|unit| unit.place == place).collect();
        let states = |unit: &&Unit| match units.len() {
            1 => {
                let is_renamed =
                    self.battle.forces.card(place).is_some_and(|it| {
                        it.card.all_units().all(|listed| listed.name != unit.name())
                    });
                let states =
                    self.standing(unit).into_iter().map(|state| words::capitalised(&state));
                states.chain(is_renamed.then(|| format!("Called {}", unit.name()))).collect()
            }
            _ => vec![format!("{}: {}", unit.name(), self.standing(unit).join(", "))],
        };
        units.iter().flat_map(states).collect()
    }

    /// A unit's strength, Order and states, with when they end.
    pub(super) fn standing(self, unit: &'a Unit) -> Vec<String> {
        let full = &unit.sheet.models;
        let strength = match (full.len(), full[0].stats.w) {
            _ if unit.strength() == 0 => return vec!["destroyed".into()],
            (1, ..=1) => "1 model".into(),
            (1, wounds) => format!("{} of {wounds} Wounds", unit.wounds(0)),
            (models, _) => format!("{} of {models}", unit.strength()),
        };
        let quality = (unit.is_infantry() && !unit.has(Ability::Independent))
            .then(|| format!("{:?}", unit.quality()));
        let drills =
            unit.order.into_iter().chain(unit.reaction).map(|drill| self.entry(drill).name.clone());
        let states = unit.states.iter().filter_map(|(state, until)| state.describe(*until));
        let others =
            unit.joined.and_then(|id| self.unit(id)).into_iter().chain(self.characters(unit));
        let joined = others.map(|other| format!("with {}", other.name()));
        let id = self.host(unit).id;
        let melees = self
            .kr
            .melees
            .iter()
            .filter(|melee| melee.units.contains(&id))
            .flat_map(|melee| melee.units);
        let fighting = melees
            .filter(|other| *other != id)
            .map(|other| format!("fighting {}", self.name(other)));
        let mut troubles: Vec<_> =
            unit.living().flat_map(|model| self.troubles(unit, model)).collect();
        troubles.sort();
        troubles.dedup();
        [strength]
            .into_iter()
            .chain(quality)
            .chain(drills)
            .chain(states)
            .chain(joined)
            .chain(self.transport(unit).map(|it| format!("in {}", it.name())))
            .chain(self.passengers(unit).map(|it| format!("carrying {}", it.name())))
            .chain(fighting)
            .chain(unit.afflictions())
            .chain(troubles)
            .collect()
    }

    /// A model's idle weapons, changed profile and locked powers.
    fn troubles(self, unit: &Unit, position: usize) -> Vec<String> {
        let model = &unit.model_states[position];
        let idle = model.idle.iter().filter(|(_, last)| *last >= unit.turns).map(|&(arm, last)| {
            let name = &unit.sheet.weapons[arm].name;
            if last == FOR_GOOD {
                format!("{name} lost")
            } else {
                format!("{name} cooling or jammed until after turn {last}")
            }
        });
        let changes = model.changes.iter().map(|(stat, by, caster)| {
            format!("{by:+} {} until {}'s Psychic phase", stat.label(), self.battle.name(*caster))
        });
        let locked = model
            .mind
            .locked
            .iter()
            .filter_map(|power| Some(format!("{} locked", unit.power(position, *power)?.name)));
        let losses = [(model.mind.leadership_lost, "Ld"), (model.mind.dullness, "to nullify")];
        let losses = losses
            .into_iter()
            .filter(|(lost, _)| *lost > 0)
            .map(|(lost, what)| format!("-{lost} {what}"));
        let silenced = model.mind.silent_in.filter(|turn| *turn >= unit.turns).map(|turn| {
            format!("{} unable to cast in turn {turn}", unit.sheet.models[position].name)
        });
        idle.chain(changes).chain(locked).chain(losses).chain(silenced).collect()
    }
}

impl Unit {
    /// How many of its models are on fire, shaken or left behind.
    fn afflictions(&self) -> impl Iterator<Item = String> {
        let count = |is: &dyn Fn(&ModelState) -> bool| {
            self.living().filter(|at| is(&self.model_states[*at])).count()
        };
        let counts = [
            (count(&|model| model.burning.is_some()), "on fire"),
            (count(&|model| model.shaken_in >= Some(self.turns)), "unable to fire for a turn"),
            (count(&|model| model.immobilised && !self.is(State::Immobilised)), "immobilised"),
        ];
        counts
            .into_iter()
            .filter(|(models, _)| *models > 0)
            .map(|(models, how)| format!("{models} {how}"))
    }
}
