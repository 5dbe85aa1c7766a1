//! Setting a unit's strength, Order and states by hand, for whatever was rolled at the table.

use effects::{Ability, Drills};
use engine::{Ask, Choice, Fields, Input, Table};

use super::Tabletop;
use crate::{
    Outcome, Played,
    kr::{Drill, Fact, State, Unit, UnitId, Until, play::UnitAct},
    words,
};

/// The states that can be set by hand, and how long each then lasts.
const STATES: [(State, Until); 10] = [
    (State::Hidden, Until::Cleared),
    (State::Overwatch, Until::OwnTurn),
    (State::Pinned, Until::NextTurn),
    (State::Broken, Until::Cleared),
    (State::Shaken, Until::Cleared),
    (State::Dispersed, Until::Cleared),
    (State::CountsAsMoved, Until::NextTurn),
    (State::CantFire, Until::NextTurn),
    (State::Immobilised, Until::Cleared),
    (State::OtherQuality, Until::Cleared),
];

impl<T: Table> Tabletop<'_, T> {
    pub(in crate::kr) fn update(&mut self, id: UnitId) -> Played<T> {
        let skirmish = self.skirmish;
        let Some(unit) = skirmish.kr.unit(id) else { return Ok(Outcome::nothing()) };
        // A joined character has his unit's Order, states and combats.
        let standing = match unit.joined.filter(|_| unit.strength() > 0) {
            Some(_) => Fields::known(None),
            None => order(unit, &skirmish.rules().drills)
                .and(states(unit))
                .and(self.foes(unit))
                .map(Some),
        };
        let burning = skirmish.burning(unit).filter(|(who, _)| who.0 == id);
        let burning: Vec<_> = burning.map(|(who, _)| who).collect();
        let doused = match burning.is_empty() {
            true => Fields::known(false),
            false => Input::toggle(false).field("doused", "The flames have been put out"),
        };
        let form = wounds(unit).and(doused).and(standing);
        let ask = Ask::seat(
            unit.owner(),
            format!("update-{}", id.0),
            format!("How does {} stand?", unit.name()),
        )
        .card(unit.place);
        let ((wounds, doused), standing) = self.table.ask(ask.with(form.submit("Update it")))?;

        let hurt = wounds.iter().enumerate().any(|(model, left)| *left != unit.wounds(model));
        let is_dead = wounds.iter().all(|left| *left == 0);
        let heir = skirmish.characters(unit).next().filter(|_| is_dead);
        let is_back = !is_dead && unit.joined.is_some() && !unit.has(Ability::Independent);
        let changes =
            standing.map(|((order, states), foes)| self.restate(unit, order, &states, &foes));
        Ok(Outcome::nothing()
            .and_all(changes.unwrap_or_default())
            .and_all(burning.into_iter().filter(|_| doused).map(Fact::Doused))
            .and_all(heir.map(|heir| Fact::Succeeded { unit: id, heir: heir.id }))
            .and_all(hurt.then_some(Fact::Wounds(id, wounds)))
            .and_all(is_back.then_some(Fact::Restored(id)))
            .then_all(hurt.then(|| unit.does(UnitAct::UpdateCard))))
    }

    /// The enemies that a unit is locked in hand-to-hand with.
    fn foes<'f>(&self, unit: &Unit) -> Fields<'f, Vec<UnitId>> {
        let enemies = self.skirmish.enemies(unit.owner()).filter(|enemy| !enemy.is(State::Broken));
        if self.skirmish.unit(unit.id).is_none() || enemies.clone().next().is_none() {
            return Fields::known(Vec::new());
        }
        let now = enemies.clone().filter(|enemy| self.skirmish.are_fighting([unit.id, enemy.id]));
        Input::many(enemies.map(|enemy| (enemy.id, Choice::new(enemy.id.0, enemy.name()))), "")
            .suggest(now.map(|enemy| enemy.id.0.to_string()).collect::<Vec<_>>())
            .field("fighting", "In hand-to-hand with")
    }

    /// The facts that give a unit this Order, these states and these combats.
    fn restate(
        &self,
        unit: &Unit,
        order: Option<Drill>,
        states: &[State],
        foes: &[UnitId],
    ) -> Vec<Fact> {
        let (skirmish, id) = (self.skirmish, unit.id);
        let ordered = match order {
            _ if order == unit.order => Vec::new(),
            Some(drill) => [
                vec![unit.becomes(State::TriedOrder, Until::EndOfTurn)],
                skirmish.under_order(unit, drill),
            ]
            .concat(),
            None => vec![Fact::Ordered(id, None)],
        };
        let changes = STATES.into_iter().filter_map(|(state, until)| {
            match (unit.ceases(state), states.contains(&state)) {
                (None, true) => Some(unit.becomes(state, until)),
                (ceases, false) => ceases,
                (Some(_), true) => None,
            }
        });
        let mut facts: Vec<_> = changes.chain(ordered).collect();
        for enemy in skirmish.enemies(unit.owner()) {
            match (skirmish.are_fighting([id, enemy.id]), foes.contains(&enemy.id)) {
                (false, true) => facts.extend(unit.engages(enemy)),
                (true, false) => facts.push(Fact::Parted([id, enemy.id])),
                _ => {}
            }
        }
        facts
    }
}

/// What is left of each kind of model, read as every model's Wounds.
fn wounds(unit: &Unit) -> Fields<'_, Vec<u8>> {
    let positions: Vec<_> = (0..unit.models().len()).collect();
    let kinds =
        positions.chunk_by(|a, b| unit.sheet.models[*a] == unit.sheet.models[*b]).map(|kind| {
            let (trooper, models) = (&unit.sheet.models[kind[0]], kind.len() as u16);
            let (each, left) = (
                u16::from(trooper.stats.w.max(1)),
                kind.iter().map(|model| u16::from(unit.wounds(*model))).sum(),
            );
            let arms = match trooper.weapons.as_slice() {
                [] => String::new(),
                arms => format!(
                    " ({})",
                    words::list(arms.iter().map(|arm| &unit.sheet.weapons[*arm].name))
                ),
            };
            let label = format!(
                "{}{arms}: {} left",
                trooper.name,
                if each > 1 { "Wounds" } else { "models" }
            );
            let now: Vec<_> = kind.iter().map(|model| unit.wounds(*model)).collect();
            let deal = move |left| adjusted(now.clone(), each as u8, left);
            Input::number(0..=models * each, left)
                .field(format!("left-{}", kind[0]), label)
                .map(deal)
        });
    Fields::all(kinds).map(|kinds| kinds.concat())
}

/// Like models' Wounds, brought to a total. Losses fall on the last that lives, and gains go to
/// the living before the dead. Every other model keeps what it has.
fn adjusted(mut wounds: Vec<u8>, full: u8, total: u16) -> Vec<u8> {
    let had: u16 = wounds.iter().copied().map(u16::from).sum();
    for _ in total..had {
        if let Some(left) = wounds.iter_mut().rfind(|left| **left > 0) {
            *left -= 1;
        }
    }
    for _ in had..total {
        if let Some(left) =
            wounds.iter_mut().filter(|left| **left < full).min_by_key(|left| **left == 0)
        {
            *left += 1;
        }
    }
    wounds
}

fn order<'a>(unit: &Unit, drills: &Drills) -> Fields<'a, Option<Drill>> {
    if !unit.is_infantry() {
        return Fields::known(None);
    }
    let orders = drills
        .all()
        .filter(|drill| !drill.is_reaction())
        .map(|drill| (Some(drill), Choice::new(&*drills[drill].id, &drills[drill].name)));
    let input = Input::one([(None, Choice::new("none", "None"))].into_iter().chain(orders));
    input.suggest(unit.order.map_or("none", |order| &drills[order].id)).field("order", "Order")
}

fn states<'a>(unit: &Unit) -> Fields<'a, Vec<State>> {
    let id = |state: State| serde_json::json!(state).as_str().unwrap_or_default().to_owned();
    let options = STATES.into_iter().filter_map(|(state, until)| {
        let label = match (state, &unit.sheet.other_quality) {
            (State::OtherQuality, other) => {
                other.as_ref().map(|(quality, when)| format!("{quality:?}: {when}"))?
            }
            (State::Immobilised, _) if !unit.is_vehicle() => return None,
            _ => state.describe(until)?,
        };
        Some((state, Choice::new(id(state), words::capitalised(&label))))
    });
    let options: Vec<_> = options.collect();
    let held: Vec<_> = options
        .iter()
        .filter(|(state, _)| unit.ceases(*state).is_some())
        .map(|(state, _)| id(*state))
        .collect();
    Input::many(options, "").suggest(held).field("states", "States")
}
