//! Its steps as a checklist words them.

use super::Step;
use crate::{
    Terms,
    battle::task::{Task, task},
    house::fog_bank::Facing,
};

#[rustfmt::skip]
pub fn tasks(terms: &Terms, step: &Step) -> Vec<Task> {
    let house = &terms.house.fog_bank;
    let hit = if house.hit_stays { "unless it is a Hit" } else { "even on a Hit" };
    let hour = if house.facing == Facing::D12 { "a D12" } else { "2D6" };
    let order = match house.random_turn_order {
        true => "Roll off for it at the start of every round",
        false => "It is the order of deployment",
    };
    match step {
        Step::Objectives => vec![task!("Objectives", "FB-2", "Place one each within {} of the \
            centre. Then scatter each as a unit would.", house.objective_radius.inches())],
        Step::DropOrder => vec![
            task!("Drops", "FB-3", "Roll off for the order. Take turns to place one unit anywhere, \
                in rings round one model. There are no Reserves."),
            task!("No room", "FB-9", "If the spot can't hold the unit, the opponents roll off and \
                the winner picks one that can."),
            task!("Scatter", "FB-4", "Roll the scatter die and move the unit 2D6\", {hit}. Stop \
                short of the edge, impassable terrain and other units, and {} from enemies.",
                house.enemy_gap.inches()),
            task!("Facing", "FB-7", "A vehicle rolls the scatter die and {hour}. On a Hit its \
                owner picks; otherwise it faces the hour rolled."),
        ],
        Step::EarlyMoves(..) => vec![task!("Early moves", "FB-10", "Infiltrators set up again, \
            over {} from enemies, or {} if seen. Then Scouts move, at most {}. Roll off for any \
            dispute.", house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches(),
            house.scout_move.inches())],
        Step::TurnOrder => vec![task!("Turn order", "FB-11", "{order}. Skip a player who is wiped \
            out.")],
        Step::Reckon => vec![
            task!("Objectives", "FB-12", "Each is {} VP to the only side with a scoring model \
                within {}.", house.objective_vp, house.objective_reach.inches()),
            task!("Result", "FB-12", "Most VP wins, and a tie is shared."),
        ],
        _ => Vec::new(),
    }
}
