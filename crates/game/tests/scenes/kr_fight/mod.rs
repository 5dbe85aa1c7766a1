//! 41kR from hand-to-hand onwards. Ann goes first, and units are numbered from 0, hers first.

mod aftermath;
mod assault;
mod characters;
mod club_rules;
mod duels;
mod morale;
mod psykers;
mod quick;
mod scenarios;
mod scripted;
mod telepathy;
mod tracking;

use dice::Seat;
use engine::Shape;
use serde_json::{Value, json};

use crate::scene::{ANN, BO, Plan, Scene, plan};

/// A unit of unarmed, unarmoured Veterans, on a card of its own.
#[derive(Clone)]
struct Troop(Value);

/// `stats` changes or adds to M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7.
fn troop(name: &str, count: u8, stats: &str) -> Troop {
    let label = |stat: &str| stat.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned();
    let usual = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7".split(' ');
    let kept = usual.filter(|usual| stats.split(' ').all(|stat| label(stat) != label(usual)));
    let stats = kept.chain(stats.split_whitespace()).collect::<Vec<_>>().join(" ");
    let unit = json!({
        "name": name,
        "quality": "veteran",
        "models": [{ "name": "One", "count": count, "stats": stats }],
        "weapons": [],
        "rules": [],
    });
    Troop(json!({ "name": name, "category": "squads", "points": 100, "units": [unit] }))
}

/// Ann's lone model, who outlasts any test.
fn red(stats: &str) -> Troop {
    troop("Red", 1, &format!("W9 {stats}"))
}

/// Bo's lone model, who outlasts any test.
fn blue(stats: &str) -> Troop {
    troop("Blue", 1, &format!("W9 {stats}"))
}

impl Troop {
    fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["units"][0][field] = value.into();
        self
    }

    fn rule(mut self, rule: &str) -> Self {
        self.0["units"][0]["rules"].as_array_mut().unwrap().push(rule.into());
        self
    }

    fn costing(mut self, points: u32) -> Self {
        self.0["points"] = points.into();
        self
    }

    /// Gives every model a weapon.
    fn armed(mut self, mut weapon: Value) -> Self {
        let unit = &mut self.0["units"][0];
        weapon["count"] = unit["models"][0]["count"].clone();
        unit["weapons"].as_array_mut().unwrap().push(weapon);
        self
    }

    fn psyker(mut self, level: u8, powers: &[Value]) -> Self {
        self.0["units"][0]["models"][0]["mastery"] = level.into();
        self.with("powers", powers)
    }
}

fn sword() -> Value {
    json!({ "name": "Sword", "range": "close combat", "strength": "user", "special": "Parry" })
}

fn rifle() -> Value {
    json!({ "name": "Rifle", "range": "12/24", "strength": 3 })
}

/// A power that lands two S3 hits.
fn bolt() -> Value {
    json!({ "name": "Bolt", "range": 18, "hits": "2", "strength": 3 })
}

fn army(troops: &[Troop]) -> Value {
    let cards = Value::from_iter(troops.iter().map(|troop| troop.0.clone()));
    json!({ "name": "An army", "edition": "2nd", "strategy_rating": 3, "cards": cards })
}

/// A game whose armies need no commander.
fn leaderless(modules: &[&str]) -> Plan {
    plan("41kr", modules).set("41kr.armies.needs_commander", false)
}

fn game(anns: &[Troop], bos: &[Troop]) -> Plan {
    leaderless(&[]).set("41kr.armies.psyker_level", 4).lists(army(anns), army(bos))
}

/// Ann has just won the first turn.
#[track_caller]
fn begun(plan: &Plan) -> Scene {
    let mut scene = plan.start();
    scene.until("first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
    scene.roll(BO, "first-turn-roll", &[1]);
    scene
}

#[track_caller]
fn battle(anns: &[Troop], bos: &[Troop]) -> Scene {
    begun(&game(anns, bos))
}

/// Ann's unit has charged Bo's, with an Order or with a plain "charge", and is in contact.
#[track_caller]
fn charged(anns: Troop, bos: Troop, order: &str) -> Scene {
    let mut scene = battle(&[anns], &[bos]);
    scene.declare(0, order).arrive();
    scene
}

/// The first pair of a plain charge is about to roll.
#[track_caller]
fn fighting(anns: Troop, bos: Troop) -> Scene {
    let mut scene = charged(anns, bos, "charge");
    scene.round();
    scene
}

/// Shorthand for 41kR's prompts.
trait Skirmishing {
    /// One of Ann's units declares a charge.
    fn declare(&mut self, unit: u8, order: &str) -> &mut Self;
    /// Ann's charge reaches, over open ground.
    fn arrive(&mut self) -> &mut Self;
    /// Bo's unit passes its test for a Reaction.
    fn reacts(&mut self, reaction: &str) -> &mut Self;
    /// On to the next round of hand-to-hand, with every model in contact.
    fn round(&mut self) -> &mut Self;
    /// A pair's attack dice.
    fn throws(&mut self, anns: &[u8], bos: &[u8]) -> &mut Self;
    /// On to the start of the next player's turn.
    fn next_turn(&mut self) -> &mut Self;
    /// Ann's first unit picks a plan in her Psychic phase.
    fn wills(&mut self, plan: &str) -> &mut Self;
    /// How many scores a roll is for, and what each needs: "2 × 4+".
    fn wants(&self, seat: Seat, key: &str) -> String;
    /// What a seat's first card says of its unit.
    fn standing(&self, seat: Seat) -> String;
    /// Whether the game is waiting for this from anyone.
    fn awaits(&self, key: &str) -> bool;
}

impl Skirmishing for Scene {
    #[track_caller]
    fn declare(&mut self, unit: u8, order: &str) -> &mut Self {
        self.say(ANN, "movement", unit.to_string()).say(ANN, "plan", "charge");
        if self.awaits("plan") { self.say(ANN, "plan", order) } else { self }
    }

    #[track_caller]
    fn arrive(&mut self) -> &mut Self {
        self.say(ANN, "ground", "open").say(ANN, "reach", "yes")
    }

    #[track_caller]
    fn reacts(&mut self, reaction: &str) -> &mut Self {
        self.say(BO, "react", reaction).roll(BO, "reaction-test", &[1])
    }

    #[track_caller]
    fn round(&mut self) -> &mut Self {
        let seat = self.until("contact").asked("contact")[0];
        self.accept(seat, "contact")
    }

    #[track_caller]
    fn throws(&mut self, anns: &[u8], bos: &[u8]) -> &mut Self {
        self.roll(ANN, "attack-dice", anns).roll(BO, "attack-dice", bos)
    }

    #[track_caller]
    fn next_turn(&mut self) -> &mut Self {
        let seat = self.until("turn").asked("turn")[0];
        self.accept(seat, "turn")
    }

    #[track_caller]
    fn wills(&mut self, plan: &str) -> &mut Self {
        self.until("psychic").say(ANN, "psychic", "0").say(ANN, "plan", plan)
    }

    #[track_caller]
    fn wants(&self, seat: Seat, key: &str) -> String {
        let Shape::Roll(roll) = self.request(seat, key).shape else { panic!("`{key}` is no roll") };
        format!("{} × {}", roll.times, roll.needs().unwrap_or_else(|| "any".into()))
    }

    fn standing(&self, seat: Seat) -> String {
        self.cards(None, seat)[0].states.join(", ")
    }

    fn awaits(&self, key: &str) -> bool {
        !self.asked(key).is_empty()
    }
}
