//! Two games that differ only in Ann's secrets look the same to Bo and to spectators.
//!
//! Bo spies only her Gun. She keeps her HQs and Elites out of sight all game, and each kind of
//! answer is undone once and given again.

use std::collections::BTreeSet;

use army::Category;
use dice::{Seat, Seeded};
use engine::{Request, Shape};
use serde_json::{Map, Value, json};

use crate::{
    lists::{card, list, patrol},
    scene::{ANN, BO, Plan, Scene, plan},
};

const OPEN: [&str; 3] = ["Gun: heavy 80 vehicle", "Rifles: troops 100 x10", "Pikes: troops 90 x9"];
const HIDDEN: [&str; 3] =
    ["Captain: hq 90 Ld9 Sv4+", "Seer: hq 60 Ld8 Sv5+", "Guard: elites 90 x5 Ld8 Sv3+ in:Wagon"];

fn army(hidden: &[&str]) -> Value {
    list(&[&OPEN, hidden].concat())
}

/// The same backs and the same Wagon, and all else changed: names, costs, contents, the order of
/// the list, its name and its Auxiliaries.
fn twin() -> Value {
    let hidden = [
        "Monks: elites 222 x9 +Fearless in:Wagon",
        "Mortar: heavy 70 aux",
        "Captain Vex: hq 75 Ld7",
    ];
    let mut twin = list(&[&hidden[..], &OPEN, &["Witch: hq 111 Ld7 Sv2+"]].concat());
    let abbot = card("Abbot: elites 0 W2")["units"][0].clone();
    twin["cards"][0]["units"].as_array_mut().unwrap().push(abbot);
    twin["cards"][0]["riders"] = json!([{ "name": "Relic", "points": 5 }]);
    twin["cards"][0]["notes"] = json!("Vows");
    twin["name"] = json!("The other army");
    twin
}

fn is_secret(category: &Category) -> bool {
    matches!(category, Category::Hq | Category::Elites)
}

/// How Ann plays.
#[derive(Clone, Copy)]
struct Tactics {
    /// The status that her hidden cards start with.
    hiding: &'static str,
    /// The cards that she moves in or out.
    swaps: &'static [&'static str],
    /// Whether she takes back her first answer about them, and gives it again.
    dithers: bool,
}

const ABOARD: Tactics = Tactics { hiding: "embarked", swaps: &[], dithers: false };
const WAITING: Tactics = Tactics { hiding: "reserve", ..ABOARD };

impl Tactics {
    fn answer(self, scene: &Scene, seat: Seat, request: &Request) -> Value {
        let cards = scene.cards(seat, seat);
        let secret = |id: &str| cards.iter().any(|c| c.id == id && is_secret(&c.category));
        let named = |name: &str| {
            let mut cards = cards.iter();
            json!(cards.find(|c| c.front.as_ref().unwrap().name.starts_with(name)).unwrap().id)
        };
        let faces = |faces: &[u8]| json!({ "faces": faces });
        match (request.ask.key.as_str(), seat, &request.shape) {
            ("mission", ..) => json!("cleanse"),
            ("level", ..) => json!("gamma"),
            ("intelligence" | "reserves", ..) => faces(&[1]),
            ("mission-roll", ..) => faces(&[6, 6]),
            ("barrage", BO, _) => faces(&[1]),
            ("barrage", ANN, _) if scene.log(ANN).contains("wounds, unit in") => faces(&[1]),
            ("barrage", ANN, _) => faces(&[if request.ask.text.contains("Wagon") { 6 } else { 1 }]),
            ("barrage-wounds", ..) => faces(&[3]),
            ("barrage-saves", ..) => json!({ "outcome": 2 }),
            ("barrage-pinning", ..) => json!({ "outcome": "pass" }),
            ("substitute", ANN, _) => self.swaps.iter().map(|name| named(name)).collect(),
            ("show", ANN, _) => json!([named("Mortar")]),
            ("warlord", ANN, _) => named("Captain"),
            ("deploy" | "joined", ANN, Shape::Form { fields, .. }) => {
                let hidden = fields.iter().filter(|field| secret(&field.key));
                json!(Map::from_iter(hidden.map(|field| (field.key.clone(), json!(self.hiding)))))
            }
            ("drop", ANN, Shape::One { options }) => {
                let alone = |o: &&engine::Choice| {
                    o.id.strip_suffix(".0")
                        .is_some_and(|id| !secret(id) || o.label.contains("Wagon"))
                };
                json!(options.iter().find(alone).map_or("done", |option| &option.id))
            }
            _ => request.suggestion.clone(),
        }
    }

    /// Each different thing that the others are shown, in order, and then their chronicles.
    fn shows(self, plan: &Plan, anns: Value) -> Vec<Value> {
        let mut watched =
            Watched { scene: plan.clone().lists(anns, patrol(&[])).start(), seen: Vec::new() };
        let (mut undone, mut dithers) = (BTreeSet::new(), self.dithers);
        watched.look();
        while let Some((seat, key)) =
            watched.scene.prompts().into_iter().min_by_key(|(_, key)| key != "consent")
        {
            let scene = &watched.scene;
            let public = scene.view(None);
            let awaited = public.waiting.iter().find(|w| w.seat == seat).unwrap().text.to_owned();
            let late = public.turn.is_some_and(|turn| turn.number == 2 && !turn.time_called);
            let answer = self.answer(scene, seat, &scene.request(seat, &key));
            if key == "show" && std::mem::take(&mut dithers) {
                watched.say(seat, "undo", json!(true));
            } else if late && key != "consent" {
                watched.say(BO, "time", json!(true));
            } else if watched.say(seat, &key, answer)
                && key != "consent"
                && undone.insert((seat, awaited))
            {
                watched.say(seat, "undo", json!(true));
            }
        }
        let Watched { scene, mut seen } = watched;
        assert!(scene.view(None).finished);
        let mut hidden = scene.cards(BO, ANN).into_iter().filter(|card| is_secret(&card.category));
        assert!(hidden.all(|card| json!(card.face) != "front"));
        seen.extend([None, Some(BO)].map(|viewer| json!(scene.game.chronicle(viewer))));
        seen
    }
}

struct Watched {
    scene: Scene,
    seen: Vec<Value>,
}

impl Watched {
    /// Whether the others could tell that an answer was given. The dice and the clock move on only
    /// when they can, so that private answers leave both alike.
    fn say(&mut self, seat: Seat, key: &str, answer: Value) -> bool {
        self.scene.now = self.seen.len() as u64;
        self.scene.dice = Seeded::new(self.scene.now);
        self.scene.say(seat, key, answer);
        self.look()
    }

    fn look(&mut self) -> bool {
        let views = json!([self.scene.view(BO), self.scene.view(None)]);
        let changed = self.seen.last() != Some(&views);
        self.seen.extend(changed.then_some(views));
        changed
    }
}

#[track_caller]
fn assert_alike(one: &[Value], other: &[Value]) {
    if let Some((one, other)) = one.iter().zip(other).find(|(one, other)| one != other) {
        let [one, other] = [one, other].map(|shown| format!("{shown:#}"));
        let first = one.lines().zip(other.lines()).position(|(a, b)| a != b).unwrap_or(0);
        let near = |text: &str| {
            Vec::from_iter(text.lines().skip(first.saturating_sub(9)).take(18)).join("\n")
        };
        panic!("a secret shows:\n{}\nagainst\n{}", near(&one), near(&other));
    }
    assert_eq!(one.len(), other.len());
}

fn assert_keeps_secrets(plan: &Plan, tactics: Tactics) {
    assert_alike(&tactics.shows(plan, army(&HIDDEN)), &tactics.shows(plan, twin()));
}

/// MR-11, MR-19
#[test]
fn passengers_stay_secret_through_a_standard_mission() {
    assert_keeps_secrets(&plan("4th", &["master-roster"]), ABOARD);
}

/// MR-11, MR-19, RE-19, RE-22
#[test]
fn passengers_and_the_warlord_stay_secret_through_a_bombardment() {
    assert_keeps_secrets(&plan("6th", &["master-roster", "engagement"]), ABOARD);
}

/// MR-11, MR-19, FB-3
#[test]
fn passengers_stay_secret_through_the_fog() {
    for map in [false, true] {
        assert_keeps_secrets(&plan("4th", &["master-roster", "fog-bank"]).with("map", map), ABOARD);
    }
}

/// MR-19
#[test]
fn a_reserve_keeps_even_its_transport_secret() {
    let on_foot = || army(&["Captain: hq 1 in:Coach", "Seer: hq 1", "Mob: elites 300 x30"]);
    for (edition, scenario) in [("4th", None), ("6th", None), ("6th", Some("engagement"))] {
        let plan = plan(edition, &Vec::from_iter(scenario.into_iter().chain(["master-roster"])));
        assert_alike(&WAITING.shows(&plan, army(&HIDDEN)), &WAITING.shows(&plan, on_foot()));
    }
}

/// MR-17, MR-18
#[test]
fn a_swap_shows_neither_the_hidden_cards_nor_how_many_answers_it_took() {
    let plan = plan("4th", &["master-roster"]);
    let with = |spares: &[&str]| army(&[&HIDDEN, spares].concat());
    let one = with(&["Mortar: heavy 70 aux", "Spare: elites 50 aux"]);
    let other =
        with(&["Bikes: fast 99 aux", "Spare Ogres: elites 200 aux x3", "Mortar: heavy 70 aux"]);
    let steady = Tactics { swaps: &["Gun", "Guard", "Mortar", "Spare"], ..WAITING };
    assert_alike(
        &steady.shows(&plan, one),
        &Tactics { dithers: true, ..steady }.shows(&plan, other),
    );
}

#[test]
fn the_comparison_notices_a_difference_in_what_is_open() {
    let (plan, mut other) = (plan("4th", &["master-roster"]), army(&HIDDEN));
    other["cards"][0]["points"] = json!(81);
    assert_ne!(ABOARD.shows(&plan, army(&HIDDEN)), ABOARD.shows(&plan, other));
}
