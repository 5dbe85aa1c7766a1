//! 41kR's armies, movement, shooting, Orders and Reactions.

mod armies;
mod arrival;
mod blasts;
mod characters;
mod club_rules;
mod every_unit;
mod field;
mod movement;
mod orders;
mod quick;
mod reactions;
mod saves;
mod shooting;
mod shooting_orders;
mod transports;
mod vehicles;
mod weapons;

use field::Field;
use serde_json::{Value, json};

use crate::{
    lists::list_of,
    scene::{ANN, BO, HIT, Plan, plan, says},
};

const TROOPER: &str = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+";
/// A rifle's range bands.
const SHORT: &str = "under-12";
const LONG: &str = "to-24";

/// A card with one unit.
#[derive(Clone)]
struct Squad(Value);

/// Veterans, who need no test for an Order, each with a rifle.
fn squad(name: &str, count: u16) -> Squad {
    let unit = json!({
        "name": name,
        "quality": "veteran",
        "models": [{ "name": "Trooper", "count": count, "stats": TROOPER }],
        "weapons": [{ "name": "Rifle", "count": count, "range": "12/24", "strength": 3 }],
        "rules": [],
    });
    Squad(json!({ "name": name, "category": "squads", "points": 100, "units": [unit] }))
}

/// Ann's usual unit.
fn pikes() -> Squad {
    squad("Pikes", 4)
}

/// Bo's usual unit.
fn mob() -> Squad {
    squad("Mob", 10)
}

fn captain() -> Squad {
    squad("Captain", 1).rule("Independent Character")
}

fn tank(name: &str) -> Squad {
    let locations = json!([
        { "name": "Tracks", "roll": "1", "front": 10, "side": 10 },
        { "name": "Hull", "roll": "2-5", "front": 14, "side": 11 },
        { "name": "Turret", "roll": "6", "front": 12, "side": 12 },
    ]);
    squad(name, 1)
        .unit("models", json!([{ "name": name, "type": "Tank", "stats": "BS3 Ld7" }]))
        .unit("speeds", "6/14/26")
        .unit("locations", locations)
}

impl Squad {
    fn card(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0[field] = value.into();
        self
    }

    fn unit(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["units"][0][field] = value.into();
        self
    }

    fn quality(self, quality: &str) -> Self {
        self.unit("quality", quality)
    }

    /// Changes part of the first stat line.
    fn stat(mut self, from: &str, to: &str) -> Self {
        let stats = &mut self.0["units"][0]["models"][0]["stats"];
        *stats = json!(stats.as_str().unwrap().replace(from, to));
        self
    }

    /// Sets a column of the rifle.
    fn gun(mut self, column: &str, value: impl Into<Value>) -> Self {
        self.0["units"][0]["weapons"][0][column] = value.into();
        self
    }

    fn special(self, special: &str) -> Self {
        self.gun("special", special)
    }

    fn rule(mut self, rule: &str) -> Self {
        self.list("rules").push(json!(rule));
        self
    }

    /// Adds an unarmed leader, with part of the usual stat line changed.
    fn led(mut self, from: &str, to: &str) -> Self {
        let leader = json!({ "name": "Boss", "stats": TROOPER.replace(from, to) });
        self.list("models").insert(0, leader);
        self
    }

    /// Adds a model with a move-or-fire cannon.
    fn with_cannon(mut self) -> Self {
        self.list("models").push(json!({ "name": "Gunner", "stats": TROOPER }));
        self.list("weapons").push(json!({
            "name": "Cannon", "range": "20/40", "strength": 8, "special": "Move or fire",
            "carried_by": "Gunner",
        }));
        self
    }

    fn list(&mut self, field: &str) -> &mut Vec<Value> {
        self.0["units"][0][field].as_array_mut().unwrap()
    }
}

fn army(squads: &[Squad]) -> Value {
    let mut list = list_of(squads.iter().map(|squad| squad.0.clone()));
    list["edition"] = json!("2nd");
    list
}

fn game(anns: &[Squad], bos: &[Squad]) -> Plan {
    plan("41kr", &[]).set("41kr.armies.needs_commander", false).lists(army(anns), army(bos))
}

/// One unit against another, in Ann's first Movement phase. Hers is unit 0, and Bo's is unit 1.
fn facing(anns: Squad, bos: Squad) -> Field {
    Field::of(&game(&[anns], &[bos]))
}

/// As [`facing`], under one changed house rule.
fn with_rule(key: &str, value: impl Into<Value>, anns: Squad, bos: Squad) -> Field {
    Field::of(&game(&[anns], &[bos]).set(key, value))
}
