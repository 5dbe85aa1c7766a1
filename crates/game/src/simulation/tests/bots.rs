//! What the bots make of a change to the rules.

use rules::{Fact, Step, kr};
use serde_json::json;

use super::sample;
use crate::{
    Simulation,
    simulation::{Onlooker, Unattended},
    state::State,
};

#[derive(Default)]
struct Ducks(usize);

impl Onlooker for Ducks {
    fn fact(&mut self, _: &State, _: &Step, fact: &Fact) {
        self.0 += usize::from(
            matches!(fact, Fact::Kr(kr::Fact::Ordered(_, Some(id))) if &**id == "duck-and-cover"),
        );
    }

    fn step(&mut self, _: &State, _: &mut Unattended, _: bool) {}
}

/// How often Duck & Cover is ordered in a few games, with its modifier and Take Cover!'s.
fn ducks(own: i8, take_cover: i8) -> usize {
    let player = |name, army| json!({ "name": name, "roster": sample(army), "bot": "steady" });
    let setup = json!({
        "edition": "41kr",
        "screen": true,
        "players": [player("Ann", "fenwick"), player("Bo", "harrowgate")],
        "set": { "41kr.modifiers.duck_and_cover": own, "41kr.modifiers.take_cover": take_cover },
    });
    let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
    let mut ducks = Ducks::default();
    for seed in 0..4 {
        simulation.run(seed, Unattended::new(seed), &mut ducks).unwrap();
    }
    ducks.0
}

/// KR-26
#[test]
fn duck_and_cover_is_priced_by_its_own_modifier() {
    assert_eq!(ducks(0, -4), 0);
    assert!(ducks(-4, 0) > 0);
}
