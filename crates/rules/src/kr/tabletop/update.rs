//! Setting a unit's strength, Order and states by hand, for whatever was rolled at the table.

use engine::{Ask, Choice, Fields, Input, Table};

use super::Tabletop;
use crate::{
    Outcome, Played,
    kr::{Drill, Fact, State, Unit, UnitId, Until, play::Deed},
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
        let engaged = match skirmish.is_engaged(unit) {
            true => Input::toggle(true).field("engaged", "Locked in hand-to-hand"),
            false => Fields::known(true),
        };
        let form = wounds(unit).and(order(unit)).and(states(unit).and(engaged));
        let ask = Ask::seat(
            unit.owner(),
            format!("update-{}", id.0),
            format!("How does {} stand?", unit.name()),
        )
        .card(unit.place);
        let ((wounds, order), (states, engaged)) =
            self.table.ask(ask.with(form.submit("Update it")))?;

        let hurt = wounds.iter().enumerate().any(|(model, left)| *left != unit.wounds(model));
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
        Ok(Outcome::nothing()
            .and_all(hurt.then_some(Fact::Wounds(id, wounds)))
            .and_all(changes.chain(ordered))
            .and_all((!engaged).then_some(Fact::Disengaged(id)))
            .then_all(hurt.then(|| unit.does(Deed::TendCard))))
    }
}

/// What is left of each kind of model, read as every model's Wounds.
fn wounds(unit: &Unit) -> Fields<'_, Vec<u8>> {
    let positions: Vec<_> = (0..unit.models.len()).collect();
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

fn order<'a>(unit: &Unit) -> Fields<'a, Option<Drill>> {
    if !unit.is_infantry() {
        return Fields::known(None);
    }
    let orders = Drill::ALL
        .into_iter()
        .filter(|drill| !drill.is_reaction())
        .map(|drill| (Some(drill), Choice::new(drill.key(), drill.name())));
    let input = Input::one([(None, Choice::new("none", "None"))].into_iter().chain(orders));
    input.suggest(unit.order.map_or("none".into(), Drill::key)).field("order", "Order")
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
