//! What bots settle before they deploy.

use rules::{
    Fact, Step,
    combat::{self, screen},
};
use serde_json::{Value, json};

use super::setup;
use crate::{
    Setup,
    simulation::{Onlooker, Position, Unattended},
    state::State,
};

/// The units that are to fight, and each that starts in or with another, as in "Captain with Levy".
#[derive(Default)]
struct Company {
    names: Vec<String>,
    pairs: Vec<String>,
}

impl Onlooker for Company {
    fn fact(&mut self, _: &State, _: &Step, fact: &Fact) {
        match fact {
            Fact::Combat(combat::Fact::Screen(screen::Fact::Fielded { names, .. })) => {
                self.names.extend(names.iter().cloned());
            }
            Fact::Combat(
                combat::Fact::Attached(unit, Some(with)) | combat::Fact::Carried(unit, Some(with)),
            ) => {
                let [unit, with] = [unit, with].map(|it| &self.names[usize::from(it.0)]);
                self.pairs.push(format!("{unit} with {with}"));
            }
            _ => {}
        }
    }
}

fn roster(cards: &[Value]) -> Value {
    let file = json!({ "name": "Army", "cards": cards });
    json!(import::read(file.to_string().as_bytes(), Some("army.json")).unwrap().roster)
}

fn card(category: &str, points: u32, units: &[Value]) -> Value {
    json!({ "name": units[0]["name"], "category": category, "points": points, "units": units })
}

/// Plays until the first turn.
fn muster(mut setup: Setup, points: u32) -> Company {
    setup.points = Some(points);
    let mut position = Position::new(&setup.check_for_a_trial().unwrap(), ::bots::new);
    let mut company = Company::default();
    position.play(&mut Unattended::new(1), &mut company, |it| it.battle.turns.round > 0);
    company
}

fn infantry(name: &str, count: u8, rules: &[&str]) -> Value {
    let stats = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+";
    let models = [json!({ "name": name, "count": count, "type": "Infantry", "stats": stats })];
    json!({ "name": name, "models": models, "rules": rules })
}

fn transport(name: &str, points: u32, places: u8) -> Value {
    let stats = "BS4 Front11 Side11 Rear10 HP3";
    let models = [json!({ "name": name, "type": "Vehicle (Tank, Transport)", "stats": stats })];
    let gear = [format!("Capacity: {places}")];
    json!({ "name": name, "role": "transport", "points": points, "models": models, "gear": gear })
}

/// A captain, and two squads of ten. One has a cheap cart for ten, and the other a dear carriage.
fn company(edition: &str, places_in_the_carriage: u8) -> Vec<String> {
    let carriage = transport("Carriage", 200, places_in_the_carriage);
    let own = roster(&[
        card("hq", 100, &[infantry("Captain", 1, &["Independent Character"])]),
        card("troops", 400, &[infantry("Guard", 10, &[]), carriage]),
        card("troops", 185, &[infantry("Levy", 10, &[]), transport("Cart", 35, 10)]),
    ]);
    let theirs = roster(&[card("troops", 150, &[infantry("Foe", 10, &[])])]);
    let mut pairs = muster(setup(edition, &[], [own, theirs], ["steady"; 2]), 700).pairs;
    pairs.sort();
    pairs
}

/// 4E-8, 6E-7
#[test]
fn a_character_rides_where_there_is_room_and_else_a_squad_gives_up_its_ride_to_walk_with_him() {
    for edition in ["4th", "6th"] {
        assert_eq!(
            company(edition, 11),
            ["Captain with Guard", "Guard with Carriage", "Levy with Cart"]
        );
        assert_eq!(company(edition, 10), ["Captain with Levy", "Guard with Carriage"]);
    }
}

/// MR-16
#[test]
fn a_bot_brings_in_its_tank_hunters_only_if_it_has_seen_tanks() {
    let armed = |name: &str, count: u8, strength: u8, kind: &str| {
        let mut unit = infantry(name, count, &[]);
        unit["weapons"] = json!([
            { "name": format!("{name} gun"), "count": count, "range": 36, "strength": strength, "ap": 4, "type": kind }
        ]);
        unit
    };
    let line = |name| card("troops", 150, &[armed(name, 10, 3, "Rapid Fire")]);
    let captain = card("hq", 50, &[infantry("Captain", 1, &["Independent Character"])]);
    let mut hunters = card("heavy_support", 150, &[armed("Hunters", 5, 9, "Heavy 1")]);
    hunters["force"] = json!("auxiliary");
    let main = [captain, line("First"), line("Second"), line("Third")];
    let own = roster(&[&main[..], &[hunters]].concat());
    let tanks = ["Anvil", "Hammer", "Tongs"].map(|name| {
        let hull = json!({ "name": name, "type": "Vehicle (Tank)", "stats": "BS3 Front12 Side11 Rear10 HP3" });
        card("heavy_support", 150, &[json!({ "name": name, "models": [hull] })])
    });
    for (theirs, are_wanted) in [(roster(&tanks), true), (roster(&main), false)] {
        let setup = setup("6th", &["master-roster"], [own.clone(), theirs], ["steady"; 2]);
        assert_eq!(muster(setup, 500).names.iter().any(|it| it.starts_with("Hunters")), are_wanted);
    }
}
