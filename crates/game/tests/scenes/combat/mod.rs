//! Shooting, Combats and challenges.

mod advice;
mod assault;
mod challenge;
mod duel;
mod every_unit;
mod fourth;
mod phases;
mod quick;
mod rerolls;
mod rulebook;
mod shooting;
mod special_rules;
mod statuses;
mod transports;
mod weapons;

use dice::Seat;
use serde_json::{Value, json};

use crate::{
    lists::list_of,
    scene::{ANN, BO, Plan, Scene, plan},
};

const LEADER: &str = "WS4 BS4 S4 T4 W3 I5 A2 Ld9 Sv4+";
const TROOPER: &str = "WS3 BS3 S3 T3 W1 I3 A1 Ld9 Sv5+";

/// A card with one unit: a leader if he is named, and some troopers.
#[derive(Clone)]
struct Squad(Value);

fn squad(name: &str, leader: &str, troopers: u16) -> Squad {
    let leader = (!leader.is_empty())
        .then(|| json!({ "name": leader, "type": "Character", "stats": LEADER }));
    let troopers =
        (troopers > 0).then(|| json!({ "name": name, "count": troopers, "stats": TROOPER }));
    let unit = json!({ "name": name, "models": Value::from_iter(leader.into_iter().chain(troopers)), "rules": [], "weapons": [] });
    Squad(json!({ "name": name, "category": "troops", "points": 100, "units": [unit] }))
}

impl Squad {
    fn slot(mut self, slot: &str) -> Self {
        self.0["category"] = json!(slot);
        self
    }

    /// Gives one kind of model another stat line.
    fn stats(mut self, model: usize, stats: &str) -> Self {
        self.0["units"][0]["models"][model]["stats"] = json!(stats);
        self
    }

    fn rule(self, rule: &str) -> Self {
        self.add("rules", json!(rule))
    }

    fn weapon(self, name: &str, count: u16, strength: &str, ap: &str, kind: &str) -> Self {
        let range = if kind.starts_with("Melee") { "Melee" } else { "24" };
        self.add("weapons", json!({ "name": name, "count": count, "range": range, "strength": strength, "ap": ap, "type": kind }))
    }

    /// Adds a weapon for the models with this name, given its range, Strength, AP and type.
    fn carried(
        self,
        by: &str,
        name: &str,
        count: u16,
        [range, strength, ap, kind]: [&str; 4],
    ) -> Self {
        self.add("weapons", json!({ "name": name, "count": count, "carried_by": by, "range": range, "strength": strength, "ap": ap, "type": kind }))
    }

    fn add(mut self, list: &str, item: Value) -> Self {
        self.0["units"][0][list].as_array_mut().unwrap().push(item);
        self
    }
}

fn pikes() -> Squad {
    squad("Pikes", "Sergeant", 9)
}

fn mob() -> Squad {
    squad("Mob", "Boss", 9)
}

fn tank(name: &str) -> Squad {
    squad(name, "", 1).stats(0, "BS3 Front12 Side11 Rear10 HP3")
}

fn army(squads: &[Squad]) -> Value {
    list_of(squads.iter().map(|squad| squad.0.clone()))
}

fn brink(anns: &[Squad], bos: &[Squad]) -> Plan {
    plan("6th", &["challenges"]).lists(army(anns), army(bos))
}

/// A game in Ann's first turn.
fn battle(plan: &Plan) -> Scene {
    let mut scene = plan.start();
    scene.until("turn").turn_of(ANN);
    scene
}

/// Ann's first turn, with her one unit against Bo's and his Brutes.
fn facing(edition: &str, anns: Squad, bos: Squad) -> Scene {
    battle(&plan(edition, &[]).lists(army(&[anns]), army(&[bos, squad("Brutes", "", 5)])))
}

/// The same, once Ann has charged and called the first round.
fn fighting(edition: &str, anns: Squad, bos: Squad) -> Scene {
    let mut scene = facing(edition, anns, bos);
    scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true);
    scene
}

/// Ann's first unit has charged Bo's, and the first round has been called.
fn charged(plan: &Plan) -> Scene {
    let mut scene = battle(plan);
    scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true);
    scene
}

/// Ann's Sergeant has challenged, and Bo's Boss has accepted an ordinary Challenge.
fn challenged(plan: &Plan) -> Scene {
    let mut scene = charged(plan);
    scene
        .say(ANN, "challenge", "challenge-1")
        .say(BO, "answer-challenge", "accept-1")
        .say(BO, "duel", "no");
    scene
}

impl Scene {
    /// Picks the option with this label.
    #[track_caller]
    fn pick(&mut self, seat: Seat, key: &str, label: &str) -> &mut Self {
        let position = self.labels(seat, key).iter().position(|option| option == label);
        let id = self.options(seat, key).swap_remove(position.expect("no option has that label"));
        self.say(seat, key, id)
    }

    #[track_caller]
    fn labels(&self, seat: Seat, key: &str) -> Vec<String> {
        let engine::Shape::One { options } = self.request(seat, key).shape else {
            panic!("`{key}` has no options")
        };
        options.into_iter().map(|option| option.label).collect()
    }

    #[track_caller]
    fn charge(&mut self, seat: Seat, unit: &str, target: &str) -> &mut Self {
        self.pick(seat, "charge", unit).pick(seat, "target", target)
    }

    #[track_caller]
    fn shoot(&mut self, seat: Seat, unit: &str, target: &str, aim: Value) -> &mut Self {
        self.pick(seat, "shoot", unit).pick(seat, "target", target).say(seat, "aim", aim)
    }

    /// Follows suggestions until it is a seat's turn, and nothing else is waiting.
    #[track_caller]
    fn turn_of(&mut self, seat: Seat) -> &mut Self {
        while let Some((asked, key)) = self.prompts().into_iter().find(|(_, key)| key != "turn") {
            self.accept(asked, &key);
        }
        self.play_while(|scene| scene.prompts() != [(seat, "turn".to_owned())])
    }

    /// Follows suggestions from Ann's turn to her next.
    #[track_caller]
    fn next_round(&mut self) -> &mut Self {
        self.turn_of(BO).turn_of(ANN)
    }

    /// Follows suggestions, but ends nobody's turn, until somebody is asked this.
    #[track_caller]
    fn on_to(&mut self, key: &str) -> &mut Self {
        while self.asked(key).is_empty() {
            let next = self.prompts().into_iter().find(|(_, key)| key != "turn");
            let (seat, key) = next.expect("nobody is asked that");
            self.accept(seat, &key);
        }
        self
    }

    /// Enters a round's wounds.
    #[track_caller]
    fn wounds(&mut self, lost: Value) -> &mut Self {
        self.say(ANN, "blows", "enter").say(ANN, "wounds", lost)
    }

    /// Says how many of a roll's dice passed.
    #[track_caller]
    fn passes(&mut self, seat: Seat, key: &str, passes: u16) -> &mut Self {
        self.say(seat, key, json!({ "outcome": passes }))
    }

    /// Asserts how many dice a roll takes, and what they need.
    #[track_caller]
    fn needs(&mut self, seat: Seat, key: &str, times: u16, needs: &str) -> &mut Self {
        let engine::Shape::Roll(roll) = self.request(seat, key).shape else {
            panic!("`{key}` is no roll")
        };
        assert_eq!((roll.times, roll.needs().as_deref()), (times, Some(needs)), "{key}");
        self
    }

    /// Asserts that a seat, and nobody else, checks Morale, and on what.
    #[track_caller]
    fn checks_on(&mut self, seat: Seat, leadership: u8) -> &mut Self {
        assert_eq!(self.asked("morale"), [seat], "{}", self.log(None));
        self.needs(seat, "morale", 1, &format!("{leadership} or less"))
    }

    /// What the briefing says of a unit or a Combat.
    #[track_caller]
    fn state_of(&self, label: &str) -> String {
        let items = self.view(None).briefing.into_iter().flat_map(|section| section.items);
        items
            .filter(|item| item.label == label)
            .map(|item| item.text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Which states of morale a unit has: Demoralized, and Inspired.
    fn spirits(&self, unit: &str) -> [bool; 2] {
        ["Demoralized", "Inspired"].map(|spirit| self.state_of(unit).contains(spirit))
    }

    fn is_idle(&self) -> bool {
        self.prompts().iter().all(|(_, key)| key == "turn")
    }
}

const STEADY: [bool; 2] = [false, false];
const DEMORALIZED: [bool; 2] = [true, false];
const INSPIRED: [bool; 2] = [false, true];
const PASS: &[u8] = &[1, 1];
const FAIL: &[u8] = &[6, 6];
