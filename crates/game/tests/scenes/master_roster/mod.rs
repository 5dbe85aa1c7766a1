//! Master Roster, in 4th edition unless a test says otherwise.

mod battle;
mod intelligence;
mod roster;
mod substitution;

use serde_json::Value;

use crate::{
    lists::patrol,
    scene::{ANN, BO, Plan, Scene, plan},
};

/// Ann's list against a bare patrol.
fn game(anns: Value) -> Plan {
    plan("4th", &["master-roster"]).lists(anns, patrol(&[]))
}

/// A Gamma game of Cleanse in which Bo has lost the Strategy roll, and is about to spy on Ann.
fn spying(plan: &Plan) -> Scene {
    let mut scene = plan.start();
    scene.say(ANN, "mission", "cleanse").say(ANN, "level", "gamma").until("roll-off").won_by(ANN);
    scene
}

/// The names on those of Ann's cards whose fronts Bo can see.
fn seen_by_bo(scene: &Scene) -> Vec<String> {
    let fronts = scene.cards(BO, ANN).into_iter().filter_map(|card| card.front);
    let mut names: Vec<_> = fronts.map(|front| front.name.clone()).collect();
    names.sort();
    names
}
