//! Random games under rules that are made up from the whole vocabulary end, and reload.

#[path = "../../../rules/tests/fighting/invented.rs"]
mod invented;

use army::{PsychicPower, SpecialRule};
use dice::Seeded;
use effects::{Action, Cost, DrillEffect, DrillTest, Need, Power, Takes, Term};
use engine::harness;
use invented::{pick, special_rule};
use rules::{Edition, Stage};
use serde_json::{Value, json};

use super::State;
use crate::Setup;

/// So many rules are tried in one game, and each unit has a few of them.
const IN_A_GAME: usize = 24;

/// The questions that a player is keen to answer, so that there is fighting. A unit that is left
/// undescribed holds its step open, and those would pile up.
const KEEN: [&str; 15] = [
    "describe", "agree", "morale", "to-", "save", "rules", "aim", "blows", "target", "fight",
    "charge", "order", "shoot", "plan", "cast",
];

fn written(term: Term, dice: &mut Seeded) -> String {
    match term.takes {
        Takes::Number(least, most) => {
            format!("{{ {} = {} }}", term.verb, pick(dice, (least..=most).filter(|it| *it != 0)))
        }
        _ => format!("{{ {} = {} }}", term.verb, term.written(Value::Null)[term.verb]),
    }
}

/// An Order or a Reaction with one effect that is given, and perhaps another.
fn drill(id: &str, first: &DrillEffect, dice: &mut Seeded) -> String {
    let when = pick(dice, first.occasions.iter().copied());
    let others =
        DrillEffect::ALL.iter().filter(|it| it.occasions.contains(&when) && it.term.verb != "does");
    let others: Vec<_> = others.map(|it| it.term).collect();
    let second = (!others.is_empty()).then(|| pick(dice, others));
    let effects: Vec<_> =
        [first.term].into_iter().chain(second).map(|it| written(it, dice)).collect();
    let needs =
        Need::ALL.into_iter().filter(|it| it.occasions().contains(&when) && dice.below(4) == 0);
    let needs: Vec<_> = needs.map(Need::key).collect();
    let cost = written(pick(dice, Cost::ALL).term(), dice);
    format!(
        "[41kr.{}.{id}]\nname = '{id}'\nwhen = '{}'\nneeds = {needs:?}\ntest = '{}'\neffects = [{}]\nnext_turn = [{}]\n",
        if when.is_reaction() { "reactions" } else { "orders" },
        when.key(),
        pick(dice, DrillTest::ALL).key(),
        effects.join(", "),
        if dice.below(2) == 0 { &cost } else { "" },
    )
}

fn power(id: &str, term: Term, dice: &mut Seeded) -> String {
    let more = match term.verb {
        "hits" => ", { hit_strength = 4 }",
        "hit_strength" => ", { hits = 2 }",
        "save_modifier" | "ignore" | "damage" => ", { hits = 2 }, { hit_strength = 4 }",
        _ => "",
    };
    format!(
        "[41kr.powers.{id}]\nname = '{id}'\nrange = 48\neffects = [{}{more}]\n",
        written(term, dice)
    )
}

fn id(kind: &str, number: usize) -> String {
    format!("{kind}-{}", char::from(b'a' + number as u8))
}

/// Plays a game in which the samples' units and weapons have some rules, and their psykers some
/// powers.
fn play(edition: Edition, file: &str, [rules, powers]: [&[String]; 2], on_screen: bool, seed: u64) {
    let mut dice = Seeded::new(seed);
    let samples = if edition == Edition::Kr { import::samples_41kr() } else { import::samples() };
    let mut player = |name: &str, sample: &import::Sample| {
        let mut roster = sample.roster.clone();
        for unit in roster.cards.iter_mut().flat_map(|card| &mut card.units) {
            unit.rules.extend(rules.iter().filter(|_| dice.below(3) == 0).map(SpecialRule::named));
            for weapon in unit.weapons.iter_mut().filter(|_| !rules.is_empty()) {
                let column =
                    if edition == Edition::Kr { &mut weapon.special } else { &mut weapon.kind };
                *column += &format!(", {}", pick(&mut dice, rules));
            }
            if !powers.is_empty() && !unit.is_vehicle() {
                unit.models[0].mastery = 1;
                unit.powers = vec![PsychicPower {
                    name: pick(&mut dice, powers).clone(),
                    level: 1,
                    ..Default::default()
                }];
            }
        }
        json!({ "name": name, "roster": roster, "bot": on_screen.then(|| pick(&mut dice, ["steady", "random"])) })
    };
    let mut players = [player("Ann", &samples[0]), player("Bo", &samples[1])];
    players[0]["bot"] = if seed.is_multiple_of(2) { Value::Null } else { players[0]["bot"].take() };
    let setup = json!({
        "edition": edition, "points": 3000, "players": players, "rules": file, "screen": on_screen, "app_rolls": true,
        "set": { "41kr.armies.psyker_level": 4 },
    });
    let checked = serde_json::from_value::<Setup>(setup).unwrap().check();
    let checked = checked.unwrap_or_else(|why| panic!("{why:?}\n{file}"));
    let state = State::new(checked.terms(), checked.armies(), ::bots::new);
    assert_eq!(
        harness::play(state, Stage::Opening.into(), seed, &KEEN).err(),
        None,
        "seed {seed}:\n{file}"
    );
}

fn special_rules_in(edition: Edition) {
    let actions: Vec<_> = Action::all().filter(|it| it.editions().contains(&edition)).collect();
    for (seed, actions) in (0..).zip(actions.chunks(IN_A_GAME)) {
        let (mut dice, ids) =
            (Seeded::new(seed), Vec::from_iter((0..actions.len()).map(|n| id("rule", n))));
        let file: String = ids
            .iter()
            .zip(actions)
            .map(|(id, it)| special_rule(id, *it, edition, &mut dice))
            .collect();
        play(edition, &file, [&ids, &[]], edition == Edition::Kr && seed % 3 > 0, seed);
    }
}

#[test]
fn special_rules_in_4th_edition() {
    special_rules_in(Edition::Fourth);
}

#[test]
fn special_rules_in_6th_edition() {
    special_rules_in(Edition::Sixth);
}

#[test]
fn special_rules_in_41kr() {
    special_rules_in(Edition::Kr);
}

#[test]
fn orders_and_reactions() {
    for (seed, effects) in (0..).zip(DrillEffect::ALL.chunks(IN_A_GAME)) {
        let mut dice = Seeded::new(seed);
        let file: String = effects
            .iter()
            .enumerate()
            .map(|(n, it)| drill(&id("drill", n), it, &mut dice))
            .collect();
        [false, true]
            .into_iter()
            .for_each(|on_screen| play(Edition::Kr, &file, [&[], &[]], on_screen, seed));
    }
}

#[test]
fn powers() {
    for (seed, terms) in (0..).zip(Vec::from_iter(Power::terms()).chunks(5)) {
        let (mut dice, ids) =
            (Seeded::new(seed), Vec::from_iter((0..terms.len()).map(|n| id("power", n))));
        let file: String =
            ids.iter().zip(terms).map(|(id, term)| power(id, *term, &mut dice)).collect();
        [false, true]
            .into_iter()
            .for_each(|on_screen| play(Edition::Kr, &file, [&[], &ids], on_screen, seed));
    }
}
