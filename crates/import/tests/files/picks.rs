//! Builds a list builder's file out of selections.

use army::Card;
use serde_json::{Value, json};

use crate::common::roster;

/// A selection, built up in one expression.
#[derive(Clone)]
pub(crate) struct Pick(pub(crate) Value);

pub(crate) fn pick(kind: &str, number: u16, name: &str) -> Pick {
    Pick(json!({ "type": kind, "number": number, "name": name }))
}

impl Pick {
    pub(crate) fn add(mut self, list: &str, member: Value) -> Self {
        let members = self.0[list].as_array().into_iter().flatten().cloned().chain([member]);
        self.0[list] = members.collect();
        self
    }

    pub(crate) fn with(self, child: Self) -> Self {
        self.add("selections", child.0)
    }

    pub(crate) fn slot(self, slot: &str) -> Self {
        self.add("categories", json!({ "name": slot, "primary": true }))
    }

    pub(crate) fn cost(self, points: impl Into<Value>) -> Self {
        self.add("costs", json!({ "name": "pts", "value": points.into() }))
    }

    pub(crate) fn rule(self, name: &str) -> Self {
        self.add("rules", json!({ "name": name }))
    }

    pub(crate) fn renamed(mut self, name: &str) -> Self {
        self.0["customName"] = name.into();
        self
    }

    /// `columns` is "heading=value" pairs between semicolons.
    pub(crate) fn profile(self, name: &str, columns: &str) -> Self {
        let pairs = columns.split(';').filter_map(|column| column.split_once('='));
        let columns: Value =
            pairs.map(|(name, text)| json!({ "name": name, "$text": text })).collect();
        self.add("profiles", json!({ "name": name, "characteristics": columns }))
    }

    pub(crate) fn line(self, name: &str) -> Self {
        self.profile(name, "WS=4;BS=4;S=4;T=4;W=1;I=4;A=1;LD=8;Save=3+")
    }

    pub(crate) fn hull(self, name: &str, kind: &str) -> Self {
        self.profile(name, &format!("BS=4;Front=11;Side=11;Rear=10;Type={kind}"))
    }
}

pub(crate) fn gun(number: u16, name: &str) -> Pick {
    pick("upgrade", number, name).profile(name, "Range=24;Strength=4;AP=5;Type=Rapid Fire")
}

pub(crate) fn wardens(number: u16) -> Pick {
    pick("model", number, "Warden").line("Warden")
}

pub(crate) fn squad() -> Pick {
    pick("unit", 1, "Squad").slot("Troops")
}

pub(crate) fn marshal() -> Pick {
    pick("unit", 1, "Marshal").slot("HQ").cost(100).line("Marshal")
}

pub(crate) fn force(name: &str, picks: impl IntoIterator<Item = Pick>) -> Value {
    json!({ "name": name, "selections": picks.into_iter().map(|pick| pick.0).collect::<Value>() })
}

pub(crate) fn list(forces: Value) -> String {
    json!({ "roster": { "forces": forces } }).to_string()
}

pub(crate) fn card(pick: Pick) -> Card {
    roster(list(json!([force("Primary", [pick])]))).cards.remove(0)
}

pub(crate) fn blade(number: u16, name: &str) -> Pick {
    pick("upgrade", number, name).profile(name, "Range=-;Strength=User;AP=-;Type=Melee")
}

/// An upgrade called `name`, with a gun's profile for each of `profiles`.
pub(crate) fn option(name: &str, profiles: &[&str]) -> Pick {
    (3..).zip(profiles).fold(pick("upgrade", 1, name), |option, (strength, profile)| {
        option.profile(profile, &format!("Range=48;Strength={strength};AP=5;Type=Assault 1"))
    })
}

pub(crate) fn elder() -> Pick {
    let line = "Unit Type=Infantry (Character);WS=4;BS=4;S=4;T=4;W=1;I=4;A=2;LD=9;Save=3+";
    pick("model", 1, "Elder").profile("Elder", line)
}

pub(crate) fn tank() -> Pick {
    pick("model", 1, "Mule").slot("Heavy Support").hull("Mule", "Tank")
}

/// A list of these selections.
pub(crate) fn army(picks: impl IntoIterator<Item = Pick>) -> army::Roster {
    roster(list(json!([force("Primary", picks)])))
}

/// Gives the guess whose question has these words the answer that has those.
pub(crate) fn answer(roster: &mut army::Roster, question: &str, answer: &str) {
    let guess = roster.guesses.iter().position(|it| it.question.contains(question)).unwrap();
    let answer = roster.guesses[guess].answers().position(|it| it.contains(answer)).unwrap();
    roster.settle(guess, answer).unwrap();
}
