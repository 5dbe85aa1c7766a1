//! Picking the units for an attack, from those that anyone may see.

use army::{Card, Role};
use dice::Seat;
use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{
    Change, Fact, Step, Umpire, UnitId, listed, note,
    unit::{Footing, Origin, Unit},
};
use crate::{Outcome, Played, attack::Side, battle::Placed, words};

/// What a unit is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Shoot,
    Charge,
    /// To have its casualties entered.
    Suffer,
    Update,
    /// To be joined by this character.
    Host(UnitId),
}

/// A unit that has been picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    Known(UnitId),
    /// It is on a card, and has not fought yet.
    Listed(Origin),
    /// Its owner has yet to say what it is.
    New(Seat),
}

/// A unit that could be picked.
struct Candidate {
    pick: Pick,
    choice: Choice,
    hulk: bool,
}

/// The units on a card, or `None` in place of the one that a bare card stands for.
pub(super) fn units_on<'a>(
    placed: &Placed<'_>,
    card: &'a Card,
) -> Vec<(Origin, Option<&'a army::Unit>)> {
    let origin = |transport, position| Origin { place: placed.place, transport, position };
    let of_kind = |transport: bool| {
        let units =
            card.all_units().filter(move |unit| (unit.role == Role::Transport) == transport);
        (0..=u16::MAX)
            .zip(units)
            .map(move |(position, unit)| (origin(transport, position), Some(unit)))
    };
    let units: Vec<_> = of_kind(false).chain(of_kind(true)).collect();
    if units.is_empty() { vec![(origin(false, 0), None)] } else { units }
}

impl Umpire<'_> {
    /// A seat's units that are on the table and in view (MR-19), and last, any other.
    fn candidates(self, seat: Seat) -> Vec<Candidate> {
        let state = self.state;
        let known = |id: UnitId, choice: Choice| {
            let (unit, models) = (state.unit(id), state.models(id));
            let choice = choice.detail(words::count(models, "model"));
            (models > 0).then(|| Candidate { pick: Pick::Known(id), choice, hulk: unit.is_hulk() })
        };
        let mut candidates = Vec::new();
        for placed in self.battle.forces.fielded(seat) {
            let Some(card) = placed.shown() else { continue };
            let there = placed.is_on_table() || self.battle.terms.one_combat;
            for (origin, unit) in units_on(&placed, &card) {
                let id = format!(
                    "{}{}{}",
                    origin.place,
                    if origin.transport { 't' } else { 'u' },
                    origin.position + 1
                );
                let choice = Choice::new(id, unit.map_or(&card.name, |unit| &unit.name));
                candidates.extend(match state.unit_from(origin) {
                    Some(id) => {
                        known(id, choice).filter(|_| there || state.combat_of(id).is_some())
                    }
                    None => there.then(|| Candidate {
                        pick: Pick::Listed(origin),
                        choice,
                        hulk: unit.is_some_and(listed::is_hulk),
                    }),
                });
            }
        }
        let unlisted = state
            .unit_ids()
            .filter(|id| state.unit(*id).seat == seat && state.unit(*id).origin.is_none());
        candidates.extend(unlisted.filter_map(|id| {
            known(id, Choice::new(format!("unit-{}", id.0 + 1), &state.unit(id).name))
        }));
        let label = if candidates.is_empty() { "Describe a unit" } else { "Another unit" };
        let choice = Choice::new(format!("new-{}", seat.0), label);
        candidates.push(Candidate { pick: Pick::New(seat), choice, hulk: false });
        candidates
    }

    pub(super) fn choose<T: Table>(self, seat: Seat, deed: Deed, table: &mut T) -> Played<T> {
        let (turns, one_combat) = (&self.battle.turns, self.battle.terms.one_combat);
        let ask = match deed {
            Deed::Shoot => {
                let ask = Ask::seat(seat, "shoot", "Shoot").help("Which unit fires?");
                if turns.active == Some(seat) { ask.prominent() } else { ask }
            }
            Deed::Charge if one_combat => Ask::seat(seat, "charge", "Which unit charges?"),
            Deed::Charge => {
                Ask::seat(seat, "charge", "Charge").prominent().help("Which unit has charged home?")
            }
            Deed::Suffer => Ask::seat(seat, "casualties", "Enter casualties")
                .help("Which of your units took them?"),
            Deed::Update => Ask::seat(seat, "update", "Update a unit")
                .help("Join a character to a squad, correct its numbers, or change its state."),
            Deed::Host(_) => Ask::seat(seat, "host", "Which unit is joined?"),
        };
        let able = |candidate: &Candidate| match (deed, candidate.pick) {
            (Deed::Charge | Deed::Host(_), _) if candidate.hulk => false,
            (Deed::Charge, Pick::Known(unit)) => self.may_charge(unit),
            (Deed::Shoot, Pick::Known(unit)) => self.state.combat_of(unit).is_none(),
            (Deed::Host(character), Pick::Known(unit)) => self.may_join(character, unit),
            _ => true,
        };
        let able: Vec<_> = self.candidates(seat).into_iter().filter(able).collect();
        let own = self.pick(ask, able, !one_combat || deed != Deed::Charge, table)?;
        Ok(Outcome::nothing().then(match deed {
            Deed::Shoot | Deed::Charge => Step::Oppose(seat, deed, own),
            _ => Step::Enlist(deed, vec![own]),
        }))
    }

    pub(super) fn oppose<T: Table>(
        self,
        seat: Seat,
        deed: Deed,
        own: Pick,
        table: &mut T,
    ) -> Played<T> {
        let locked = |pick| match pick {
            Pick::Known(unit) => self.state.combat_of(unit),
            Pick::Listed(_) | Pick::New(_) => None,
        };
        let open = |candidate: &Candidate| {
            locked(candidate.pick).is_none_or(|combat| {
                deed == Deed::Charge && locked(own).is_none() && combat.may_be_joined(self.turn())
            })
        };
        let of_enemy = |enemy| {
            let open = self.candidates(enemy).into_iter().filter(open);
            open.map(move |c| Candidate { choice: c.choice.group(self.battle.name(enemy)), ..c })
        };
        let mut targets: Vec<_> = self.battle.enemies(seat).flat_map(of_enemy).collect();
        if self.battle.terms.one_combat
            && self.state.combats().next().is_some()
            && locked(own).is_none()
        {
            targets.retain(|target| locked(target.pick).is_some());
        }
        if targets.is_empty() {
            return Ok(Outcome::nothing());
        }
        let text = if deed == Deed::Shoot { "At which unit?" } else { "Which unit is charged?" };
        let target = self.pick(Ask::seat(seat, "target", text), targets, false, table)?;
        Ok(Outcome::nothing().then(Step::Enlist(deed, vec![own, target])))
    }

    /// With only one candidate, nobody is asked unless `always`.
    fn pick<T: Table>(
        self,
        ask: Ask,
        candidates: Vec<Candidate>,
        always: bool,
        table: &mut T,
    ) -> Result<Pick, T::Wait> {
        match &candidates[..] {
            [only] if !always => Ok(only.pick),
            _ => {
                table.ask(ask.with(Input::one(candidates.into_iter().map(|c| (c.pick, c.choice)))))
            }
        }
    }

    pub(super) fn enlist<T: Table>(self, deed: Deed, picks: &[Pick], table: &mut T) -> Played<T> {
        let mut next = self.state.next_unit();
        let mut enlist = |(position, &pick): (usize, &Pick)| {
            let known = match pick {
                Pick::Known(unit) => Some(unit),
                Pick::Listed(origin) => self.state.unit_from(origin),
                Pick::New(_) => None,
            };
            if let Some(unit) = known {
                return Ok((unit, None));
            }
            let id = next;
            next.0 += 1;
            let moves = position == 0 && matches!(deed, Deed::Charge | Deed::Host(_));
            Ok((id, Some(Fact::Enlisted(Box::new(self.recruit(pick, moves, table)?)))))
        };
        let enlisted: Vec<_> = picks.iter().enumerate().map(&mut enlist).collect();
        let (units, facts): (Vec<_>, Vec<_>) = enlisted.into_iter().collect::<Result<_, _>>()?;
        let outcome = Outcome::nothing().and_all(facts.into_iter().flatten());
        Ok(match (deed, &units[..]) {
            (Deed::Shoot, &[firer, target]) => outcome.then(Step::Aim { firer, target }),
            (Deed::Charge, &[charger, target]) => outcome.then(Step::Charge { charger, target }),
            (Deed::Suffer, &[unit]) => outcome.then(Step::Casualties(unit)),
            (Deed::Update, &[unit]) => outcome.then(Step::Update(unit)),
            (Deed::Host(character), &[unit]) => outcome.then(Step::Join { character, unit }),
            _ => outcome,
        })
    }

    /// A unit from its card, or if that doesn't say what it is, from its owner.
    fn recruit<T: Table>(self, pick: Pick, moves: bool, table: &mut T) -> Result<Unit, T::Wait> {
        let origin = match pick {
            Pick::Listed(origin) => origin,
            Pick::New(seat) => return self.describe(seat, None, moves, table),
            Pick::Known(unit) => return Ok(self.state.unit(unit).clone()),
        };
        let (seat, placed) = (origin.place.0, self.battle.forces.card(origin.place));
        let card = placed.and_then(|placed| placed.shown()).unwrap_or_default();
        let units = placed.map(|placed| units_on(&placed, &card)).unwrap_or_default();
        let unit = match units
            .into_iter()
            .find(|(found, _)| *found == origin)
            .and_then(|(_, unit)| unit)
        {
            Some(unit) if unit.model_count() > 0 => listed::unit(self.charts, seat, unit),
            unit => {
                self.describe(seat, Some(unit.map_or(&card.name, |unit| &unit.name)), moves, table)?
            }
        };
        Ok(Unit { origin: Some(origin), ..unit })
    }

    /// A unit that has just charged may charge a second unit too.
    fn may_charge(self, unit: UnitId) -> bool {
        let free = self
            .state
            .combat_of(unit)
            .is_none_or(|combat| combat.stance(unit).charged && combat.may_be_joined(self.turn()));
        free && self.state.models(unit) > 0
            && !matches!(self.state.unit(unit).condition.footing, Footing::FallingBack(_))
    }

    pub(super) fn charge(self, charger: UnitId, target: UnitId) -> Outcome {
        let (state, rule) = (self.state, self.charts.rolls().cites.assault);
        let (name, target_name) = (self.name(charger), self.name(target));
        let refused =
            || Outcome::of(note(format!("{name} can no longer charge {target_name}."), rule));
        if !self.may_charge(charger) || state.models(target) == 0 {
            return refused();
        }
        let (outcome, combat, side) = match (state.combat_of(charger), state.combat_of(target)) {
            (None, None) => {
                (Outcome::of(Fact::CombatBegan), state.next_combat(), Some(Side::Attackers))
            }
            (Some(combat), None) => (Outcome::nothing(), combat.id, combat.side_of(charger)),
            (None, Some(combat)) if combat.may_be_joined(self.turn()) => {
                (Outcome::nothing(), combat.id, combat.side_of(target).map(Side::other))
            }
            _ => return refused(),
        };
        outcome
            .and_all(side.map(|side| combat.change(Change::Charged { side, charger, target })))
            .and(note(format!("{combat}: a charge by {name} on {target_name}."), rule))
    }
}
