//! Rules of Engagement, in 6th edition unless a test says otherwise.
//!
//! Ann wins the roll-off for zones, so markers 1 and 3 are hers and 2 and 4 are Bo's.

mod barrage;
mod battle;
mod missions;
mod own_missions;
mod set_up;

use dice::Seat;

use crate::scene::{ANN, BO, Plan, Scene, plan};

pub(crate) const ASSASSINATE: u8 = 2;
const SABOTAGE: u8 = 3;
const LIGHTNING_RAID: u8 = 4;
const FOOTHOLD: u8 = 5;
pub(crate) const HOLD_OUT: u8 = 6;
const FIREBASE: u8 = 7;
const BRIDGEHEAD: u8 = 8;
const RESCUE: u8 = 9;
const UNCONVENTIONAL_WARFARE: u8 = 10;
const HOLD_THE_LINE: u8 = 11;
const BOMBARDMENT: u8 = 12;

pub(crate) fn game() -> Plan {
    plan("6th", &["engagement"])
}

/// The players have just rolled these totals for their missions.
pub(crate) fn ordered(plan: &Plan, anns: u8, bos: u8) -> Scene {
    let mut scene = plan.start();
    scene.until("roll-off").won_by(ANN).until("mission-roll");
    for (seat, total) in [(ANN, anns), (BO, bos)] {
        scene.roll(seat, "mission-roll", &[total / 2, total - total / 2]);
    }
    scene
}

/// A seat's mission, as anyone may read it.
fn orders(scene: &Scene, seat: Seat) -> String {
    let mut briefing = scene.view(None).briefing.into_iter();
    let section = briefing.find(|section| section.seat == Some(seat)).unwrap();
    let items = section.items.iter().map(|item| format!("\n{}: {}", item.label, item.text));
    section.title.clone() + &items.collect::<String>()
}
