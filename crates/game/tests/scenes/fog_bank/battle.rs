//! Turns and scoring.

use dice::Seat;
use serde_json::json;

use super::{dropping, game};
use crate::scene::{ANN, BO, CY, Plan, Scene, says};

const DI: Seat = Seat(3);

/// Nobody drops anything, and the first game turn has begun.
fn fighting(plan: &Plan) -> Scene {
    let mut scene = dropping(plan);
    scene.seats().for_each(|seat| _ = scene.say(seat, "drop", "done"));
    scene.say(ANN, "infiltrators", "done").say(ANN, "scouts", "done");
    scene
}

fn take_turns(scene: &mut Scene, order: &[Seat]) {
    order.iter().for_each(|seat| _ = scene.say(*seat, "turn", true));
}

fn result(plan: &Plan, holders: &[&str]) -> String {
    let held: serde_json::Map<_, _> =
        (1..).zip(holders).map(|(n, holder)| (format!("objective-{n}"), json!(holder))).collect();
    let mut scene = fighting(plan);
    scene.say(ANN, "time", true).until("reckon").say(BO, "reckon", held);
    scene.view(None).result.unwrap().text.clone()
}

/// FB-10, FB-13
#[test]
fn any_two_or_more_players_can_settle_a_matter_by_a_roll_off() {
    let mut scene = fighting(&game().players(3));
    says(&scene.refusal(ANN, "dispute", json!(["1"])), "at least two");
    scene.say(ANN, "dispute", json!(["1", "2"])).say(ANN, "roll-off", "dice");
    scene
        .roll(BO, "dispute-roll", &[2])
        .roll(CY, "dispute-roll", &[5])
        .logs("Cy wins the roll-off.");
}

/// FB-11
#[test]
fn turns_go_in_the_order_of_deployment() {
    let mut scene = game().players(3).start();
    scene.until("roll-off").won_by(BO).say(BO, "next-in-order", "0").until("turn");
    take_turns(&mut scene, &[BO, ANN, CY, BO, ANN, CY]);
    assert_eq!(scene.view(None).turn.unwrap().number, 3);
}

/// FB-11
#[test]
fn with_a_random_order_it_is_rolled_at_the_start_of_every_round() {
    let mut scene = fighting(&game().set("fog_bank.random_turn_order", true));
    take_turns(scene.won_by(BO), &[BO, ANN]);
    take_turns(scene.won_by(ANN), &[ANN, BO]);
    assert_eq!(scene.asked("roll-off"), [ANN, BO]);
}

/// FB-12
#[test]
fn the_game_lasts_six_turns_in_4th_four_in_41kr_and_five_or_more_in_6th() {
    for (edition, turns, next) in [("4th", 6, "reckon"), ("41kr", 4, "reckon"), ("6th", 5, "go-on")]
    {
        let mut scene = fighting(&game().with("edition", edition));
        take_turns(&mut scene, &[ANN, BO].repeat(turns));
        assert!(scene.offers(BO, next), "{edition}");
    }
}

/// FB-12
#[test]
fn each_objective_is_3_vp_and_a_tie_is_shared() {
    let three = game().players(3);
    assert_eq!(result(&three, &["2", "0", "2"]), "Cy wins, 6 to 3 VP.");
    assert_eq!(result(&three, &["1", "nobody", "2"]), "Bo and Cy share the win, 3 to 3 VP.");
}

/// FB-13
#[test]
fn a_team_scores_together() {
    let teams = game().players(4).player(BO, "team", "Red").player(DI, "team", "red ");
    assert_eq!(result(&teams, &["1", "1", "0", "2"]), "Bo and Di win, 6 to 3 VP.");
}

/// FB-13
#[test]
fn a_player_who_is_wiped_out_or_concedes_is_skipped_while_the_rest_play_on() {
    let mut scene = fighting(&game().players(4));
    scene.say(BO, "wipe-out", true).say(DI, "concede", true);
    take_turns(&mut scene, &[ANN, CY, ANN, CY]);
    assert_eq!(scene.asked("turn"), [ANN]);
    let briefing = json!(scene.view(None).briefing).to_string();
    says(&briefing, "nearest edge");
    says(&briefing, "only in the turns of those in them");
}

/// FB-12, FB-13
#[test]
fn a_player_who_is_out_holds_nothing_and_shares_no_win() {
    for way_out in ["wipe-out", "concede"] {
        let mut scene = fighting(&game().players(3));
        scene.say(BO, way_out, true).say(ANN, "time", true).until("reckon");
        says(&scene.refusal(ANN, "reckon", json!({ "objective-1": "1" })), "Objective 1");
        assert_eq!(scene.finish().view(None).result.unwrap().winners, [ANN, CY], "{way_out}");
    }

    let mut scene = fighting(&game());
    scene.say(BO, "wipe-out", true).say(ANN, "time", true).finish();
    assert_eq!(scene.view(None).result.unwrap().text, "Ann wins, 0 VP, as nobody else is left.");
}

/// FB-13
#[test]
fn a_team_plays_on_without_a_member_who_shares_its_win_unless_he_conceded() {
    let teams = game().players(3).player(BO, "team", "Red").player(CY, "team", "Red");
    for (way_out, winners) in [("wipe-out", &[BO, CY][..]), ("concede", &[CY])] {
        let mut scene = fighting(&teams);
        scene.say(BO, way_out, true).say(ANN, "time", true).until("reckon");
        scene.say(ANN, "reckon", json!({ "objective-1": "1" }));
        assert_eq!(scene.view(None).result.unwrap().winners, winners);
    }
}
