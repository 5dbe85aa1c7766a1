//! The Fog Bank, in 6th edition unless a test says otherwise.

mod battle;
mod drops;
mod map;

use crate::scene::{Plan, Scene, plan};

fn game() -> Plan {
    plan("6th", &["fog-bank"])
}

/// The first drop, with the players to deploy in the order of their seats.
fn dropping(plan: &Plan) -> Scene {
    let mut scene = plan.start();
    scene.play_while(|scene| !scene.log(None).contains("Deployment"));
    let seats: Vec<_> = scene.seats().collect();
    scene.won_by(seats[0]);
    for seat in &seats[1..seats.len() - 1] {
        scene.say(*seat, "next-in-order", seat.0.to_string());
    }
    scene
}
