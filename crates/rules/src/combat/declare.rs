//! Picking the units for an attack, from those that anyone may see.

use army::Card;
use dice::Seat;
use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{
    Fact, Step, TurnPhase, Umpire, UnitId, listed,
    sheet::{Origin, Sheet},
};
use crate::{Outcome, Played, battle::Placed, words};

/// What a unit is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Shoot,
    Charge,
    /// To have its casualties entered.
    Suffer,
    Update,
    /// To be joined by this character.
    Host(UnitId),
    /// To be boarded by this unit.
    Carry(UnitId),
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

impl Pick {
    fn known(self) -> Option<UnitId> {
        if let Self::Known(unit) = self { Some(unit) } else { None }
    }
}

/// A unit that could be picked.
struct Candidate {
    pick: Pick,
    choice: Choice,
    tank: bool,
}

/// The units on a card, or `None` in place of the one that a bare card stands for.
pub(super) fn units_on<'a>(
    placed: &Placed<'_>,
    card: &'a Card,
) -> Vec<(Origin, Option<&'a army::Unit>)> {
    let origin = |position| Origin::of(placed.place, card, position);
    let mut units: Vec<_> = (0..).map(origin).zip(card.all_units().map(Some)).collect();
    units.sort_by_key(|(origin, _)| origin.transport);
    if units.is_empty() { vec![(origin(0), None)] } else { units }
}

/// A unit that is about to be tracked. Reading a listed one is slow, and a step that waits is run
/// again after every answer, so it is read only when nobody is still being asked about another.
enum Recruit {
    Listed(Origin, Box<army::Unit>),
    Described(Box<Sheet>),
}

impl Umpire<'_> {
    /// What each unit on a seat's open cards is called. Namesakes are numbered, and one keeps its name once it has fought.
    pub(super) fn listed_names(self, seat: Seat) -> Vec<(Origin, String)> {
        let state = self.state;
        let own = state.unit_ids().map(|id| state.unit(id)).filter(|unit| unit.owner() == seat);
        let mut names: Vec<_> =
            own.filter_map(|unit| Some((unit.origin?, unit.name.clone()))).collect();
        for placed in self.battle.forces.fielded(seat) {
            let Some(card) = placed.shown() else { continue };
            for (origin, unit) in units_on(&placed, &card)
                .into_iter()
                .filter(|(it, _)| state.unit_from(*it).is_none())
            {
                let listed = unit.map_or(&card.name, |unit| &unit.name);
                let name = words::numbered(listed, |it| names.iter().any(|(_, taken)| taken == it));
                names.push((origin, name));
            }
        }
        names
    }

    /// The names of a seat's units that are on the table and could still shoot in this turn.
    pub(super) fn yet_to_shoot(self, seat: Seat) -> Vec<String> {
        let may = |candidate: &Candidate| match candidate.pick {
            Pick::Known(unit) => {
                self.state.combat_of(unit).is_none()
                    && self.objection(Intent::Shoot, unit, None).is_none()
            }
            Pick::Listed(_) => true,
            Pick::New(_) => false,
        };
        self.candidates(seat).into_iter().filter(may).map(|it| it.choice.label).collect()
    }

    /// A seat's units that are on the table and in view (MR-19), and last, any other.
    fn candidates(self, seat: Seat) -> Vec<Candidate> {
        let state = self.state;
        let known = |id: UnitId, choice: Choice| {
            let (unit, models) = (state.unit(id), state.models(id));
            let choice = choice.detail(words::count(models, "model"));
            (models > 0).then(|| Candidate { pick: Pick::Known(id), choice, tank: unit.is_tank() })
        };
        let (mut candidates, names) = (Vec::new(), self.listed_names(seat));
        for placed in self.battle.forces.fielded(seat) {
            let Some(card) = placed.shown() else { continue };
            let there = placed.is_on_table() || self.battle.terms.one_combat;
            for (origin, unit) in units_on(&placed, &card) {
                let kind = if origin.transport { 't' } else { 'u' };
                let id = format!("{}{kind}{}", origin.place, origin.position + 1);
                let choice =
                    Choice::new(id, names.iter().find(|it| it.0 == origin).map_or("", |it| &it.1));
                candidates.extend(match state.unit_from(origin) {
                    Some(id) => {
                        known(id, choice).filter(|_| there || state.combat_of(id).is_some())
                    }
                    None => there.then(|| Candidate {
                        pick: Pick::Listed(origin),
                        choice,
                        tank: unit.is_some_and(listed::is_tank),
                    }),
                });
            }
        }
        let unlisted = state
            .unit_ids()
            .filter(|id| state.unit(*id).owner() == seat && state.unit(*id).origin.is_none());
        candidates.extend(unlisted.filter_map(|id| {
            known(id, Choice::new(format!("unit-{}", id.0 + 1), &state.unit(id).name))
        }));
        let label = if candidates.is_empty() { "Describe a unit" } else { "Another unit" };
        let choice = Choice::new(format!("new-{}", seat.0), label);
        candidates.push(Candidate { pick: Pick::New(seat), choice, tank: false });
        candidates
    }

    pub(super) fn choose<T: Table>(self, seat: Seat, intent: Intent, table: &mut T) -> Played<T> {
        let (turns, one_combat) = (&self.battle.turns, self.battle.terms.one_combat);
        let ask = match intent {
            Intent::Shoot => {
                let own_turn = turns.active == Some(seat);
                let text = if own_turn || self.charts.is_fourth() { "Shoot" } else { "Overwatch" };
                let ask = Ask::seat(seat, "shoot", text).help("Which unit fires?");
                let likely = own_turn
                    && self.battle.terms.quick
                    && self.phase() < TurnPhase::Assault
                    && !self.yet_to_shoot(seat).is_empty();
                if own_turn { ask.prominent().likely_if(likely) } else { ask }
            }
            Intent::Charge if one_combat => Ask::seat(seat, "charge", "Which unit charges?"),
            Intent::Charge => {
                Ask::seat(seat, "charge", "Charge").prominent().help("Which unit has charged home?")
            }
            Intent::Suffer => Ask::seat(seat, "casualties", "Enter casualties")
                .help("Which of your units took them?"),
            Intent::Update => Ask::seat(seat, "update", "Update a unit")
                .help("Join a character to a squad, correct its numbers, or change its state."),
            Intent::Host(_) => Ask::seat(seat, "host", "Which unit is joined?"),
            Intent::Carry(_) => Ask::seat(seat, "board", "Which transport does it board?"),
        };
        let able = |candidate: &Candidate| match (intent, candidate.pick) {
            (Intent::Charge | Intent::Host(_), _) if candidate.tank => false,
            (Intent::Charge, Pick::Known(unit)) => self.may_charge(unit),
            (Intent::Shoot, Pick::Known(unit)) => self.state.combat_of(unit).is_none(),
            (Intent::Host(character), Pick::Known(unit)) => self.may_join(character, unit),
            (Intent::Carry(_), Pick::Known(_) | Pick::Listed(_)) => candidate.tank,
            _ => true,
        };
        let objection =
            |pick: Pick| Some(self.explain(self.objection(intent, pick.known()?, None)?));
        let (mut able, barred): (Vec<_>, Vec<_>) = self
            .candidates(seat)
            .into_iter()
            .filter(able)
            .partition(|it| objection(it.pick).is_none());
        able.extend(barred.into_iter().map(|it| Candidate {
            choice:
                it.choice.detail(objection(it.pick).unwrap_or_default()).group("Only by agreement"),
            ..it
        }));
        let own = self.pick(ask, able, !one_combat || intent != Intent::Charge, table)?;
        let phase = match intent {
            Intent::Shoot if turns.active == Some(seat) => Some(TurnPhase::Shooting),
            Intent::Shoot => (!self.charts.is_fourth()).then_some(TurnPhase::Assault),
            Intent::Charge => Some(TurnPhase::Assault),
            Intent::Suffer | Intent::Update | Intent::Host(_) | Intent::Carry(_) => None,
        };
        let advance = phase.map(|phase| Step::Advance(Some(phase)));
        Ok(Outcome::nothing().then_all(advance).then(match intent {
            Intent::Shoot | Intent::Charge => Step::Oppose(seat, intent, own),
            _ => Step::Enlist(intent, vec![own]),
        }))
    }

    pub(super) fn oppose<T: Table>(
        self,
        seat: Seat,
        intent: Intent,
        own: Pick,
        table: &mut T,
    ) -> Played<T> {
        let locked = |pick: Pick| self.state.combat_of(pick.known()?);
        let is_aboard =
            |pick: Pick| pick.known().and_then(|it| self.state.units.transport_of(it)).is_some();
        let open = |candidate: &Candidate| {
            !is_aboard(candidate.pick)
                && locked(candidate.pick).is_none_or(|combat| {
                    intent == Intent::Charge
                        && locked(own).map_or(combat.may_be_joined(self.turn()), |own| {
                            self.may_merge(own, combat)
                        })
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
        let text =
            if intent == Intent::Shoot { "At which unit?" } else { "Which unit is charged?" };
        match self.pick(Ask::seat(seat, "target", text), targets, false, table) {
            Ok(target) => Ok(Outcome::nothing().then(Step::Enlist(intent, vec![own, target]))),
            Err(wait) if self.battle.terms.one_combat => Err(wait),
            Err(wait) => never_mind(seat, table).ok_or(wait),
        }
    }

    /// Picks any unit that is on the table, whoever's it is, bar two.
    pub(super) fn pick_bystander<T: Table>(
        self,
        ask: Ask,
        others: [UnitId; 2],
        table: &mut T,
    ) -> Result<Pick, T::Wait> {
        let is_open =
            |unit: UnitId| !others.contains(&unit) && self.state.units.transport_of(unit).is_none();
        let of_seat = |seat| {
            let open = self
                .candidates(seat)
                .into_iter()
                .filter(move |it| it.pick.known().is_none_or(is_open));
            open.map(move |it| Candidate { choice: it.choice.group(self.battle.name(seat)), ..it })
        };
        self.pick(ask, self.battle.seats().flat_map(of_seat).collect(), true, table)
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

    pub(super) fn enlist<T: Table>(
        self,
        intent: Intent,
        picks: &[Pick],
        table: &mut T,
    ) -> Played<T> {
        let (units, outcome) =
            self.track(picks, matches!(intent, Intent::Charge | Intent::Host(_)), table)?;
        Ok(match (intent, &units[..]) {
            (Intent::Shoot | Intent::Charge, &[unit, target]) => {
                outcome.then(Step::Declare(intent, [unit, target]))
            }
            (Intent::Suffer, &[unit]) => outcome.then(Step::Casualties(unit)),
            (Intent::Update, &[unit]) => outcome.then(Step::Update(unit)),
            (Intent::Host(character), &[unit]) => outcome.then(Step::Join { character, unit }),
            (Intent::Carry(unit), &[transport]) => {
                outcome.then(Step::Declare(intent, [unit, transport]))
            }
            _ => outcome,
        })
    }

    /// Gives each pick a unit, of which the first may have to be one that `moves` on foot.
    pub(super) fn track<T: Table>(
        self,
        picks: &[Pick],
        moves: bool,
        table: &mut T,
    ) -> Result<(Vec<UnitId>, Outcome), T::Wait> {
        let mut next = self.state.units.next_id();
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
            next.0 = next.0.saturating_add(1);
            Ok((id, Some(self.recruit(pick, moves && position == 0, table)?)))
        };
        let enlisted: Vec<_> = picks.iter().enumerate().map(&mut enlist).collect();
        let (mut ids, mut outcome) = (Vec::new(), Outcome::nothing());
        for (id, new) in enlisted.into_iter().collect::<Result<Vec<_>, _>>()? {
            ids.push(id);
            let unit = match new {
                None => continue,
                Some(Recruit::Described(sheet)) => *sheet,
                Some(Recruit::Listed(origin, unit)) => Sheet {
                    origin: Some(origin),
                    ..listed::unit(self.charts, origin.place.0, &unit)
                },
            };
            let named =
                self.listed_names(unit.seat).into_iter().find(|it| Some(it.0) == unit.origin);
            let unit = Sheet { name: named.map_or(unit.name, |it| it.1), ..unit };
            let bombarded = unit.origin.and_then(|origin| self.bombardment_of(origin));
            outcome = outcome
                .and(Fact::Enlisted(Box::new(unit.map(|stats| self.line(stats)))))
                .then_all(bombarded.map(|_| Step::Bombarded(id)));
        }
        Ok((ids, outcome))
    }

    /// A unit from its card, or if that doesn't say what it is, from its owner.
    fn recruit<T: Table>(self, pick: Pick, moves: bool, table: &mut T) -> Result<Recruit, T::Wait> {
        let described = |sheet| Recruit::Described(Box::new(sheet));
        let origin = match pick {
            Pick::Listed(origin) => origin,
            Pick::New(seat) => return self.describe(seat, None, moves, table).map(described),
            Pick::Known(unit) => {
                return self.describe(self.owner(unit), None, moves, table).map(described);
            }
        };
        let (seat, placed) = (origin.place.0, self.battle.forces.card(origin.place));
        let card = placed.and_then(|placed| placed.shown()).unwrap_or_default();
        let units = placed.map(|placed| units_on(&placed, &card)).unwrap_or_default();
        let found = units.into_iter().find(|(found, _)| *found == origin);
        let unit = match found.and_then(|(_, unit)| unit) {
            Some(unit) if unit.model_count() > 0 => {
                return Ok(Recruit::Listed(origin, Box::new(unit.clone())));
            }
            unit => {
                self.describe(seat, Some(unit.map_or(&card.name, |unit| &unit.name)), moves, table)?
            }
        };
        Ok(described(Sheet { origin: Some(origin), ..unit }))
    }
}

/// Lets a player who is being asked about an attack drop it.
pub(super) fn never_mind<T: Table>(seat: Seat, table: &mut T) -> Option<Outcome> {
    table.about(0, String::new);
    let label = "Never mind";
    table.offer(Ask::seat(seat, "never-mind", label).with(Input::confirm(label)))?;
    Some(Outcome::nothing())
}
