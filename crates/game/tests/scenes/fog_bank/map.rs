//! Setting up on the map. A lone model on a 40 mm base has a radius of about 0.79".

use board::{Disc, Point, Shape};
use dice::Seat;
use serde_json::json;

use super::{dropping, game};
use crate::lists::{list, patrol};
use crate::scene::{ANN, BO, CY, HIT, Plan, Scene, says, spot};

fn on_map() -> Plan {
    game().with("map", true)
}

/// A seat puts a lone model down, and has yet to roll.
fn put(scene: &mut Scene, seat: Seat, x: i32, y: i32) -> &mut Scene {
    scene.say(seat, "drop", "unit").say(seat, "formation", json!({ "models": 1, "size": "40" }));
    scene.say(seat, "drop-spot", spot(x, y))
}

fn scatter(scene: &mut Scene, seat: Seat, hour: u8, dice: [u8; 2]) -> &mut Scene {
    scene.roll(seat, "scatter", &[hour]).roll(seat, "scatter-distance", &dice)
}

fn last(scene: &Scene) -> Disc {
    scene.view(None).map.scene.units.last().unwrap().disc
}

#[track_caller]
fn assert_at(scene: &Scene, x: f64, y: f64) {
    let at = last(scene).centre;
    assert!((at.x.as_f64() - x).abs() < 0.03 && (at.y.as_f64() - y).abs() < 0.03, "{at:?}");
}

/// Ann's first drop, with a round impassable piece 10" across in the middle of the table.
fn beside_a_rock(players: usize) -> Scene {
    let mut scene = on_map().players(players).start();
    scene.mark_impassable(36, 24, 10).until("roll-off").won_by(ANN);
    scene.play_while(|scene| scene.asked("drop").is_empty());
    scene
}

/// FB-2
#[test]
fn objectives_go_within_24_inches_of_the_centre_and_stop_at_the_edge() {
    let mut scene = on_map().start();
    scene.until("objective");
    says(&scene.refusal(ANN, "objective", spot(62, 24)), r#"2" too far from the centre"#);
    scene.say(ANN, "objective", spot(36, 45)).say(BO, "objective", spot(36, 45));
    scatter(&mut scene, ANN, 6, [6, 6]).logs("at the 6 o'clock edge");
    let stopped = scene.view(None).map.scene.markers[0].at.y.as_f64();
    assert!((47.0..=48.0).contains(&stopped), "{stopped}");
}

/// FB-5
#[test]
fn a_unit_stops_wholly_on_the_table_and_may_land_near_an_enemy() {
    let mut scene = dropping(&on_map());
    scatter(put(&mut scene, ANN, 5, 20), ANN, 9, [4, 4]).logs("at the 9 o'clock edge");
    assert_at(&scene, 0.79, 20.0);
    scatter(put(&mut scene, BO, 10, 20), BO, 9, [3, 3]);
    assert_at(&scene, 4.0, 20.0);
}

/// FB-5
#[test]
fn terrain_that_is_not_impassable_costs_nothing() {
    let mut scene = on_map().start();
    scene.say(ANN, "terrain", "suggest").until("roll-off").won_by(ANN);
    for piece in scene.view(None).map.scene.terrain.iter().filter(|piece| !piece.impassable) {
        let on_it = match piece.shape {
            Shape::Circle(disc) => disc.centre,
            Shape::Rectangle(rect) => Point::new(
                (rect.min().x + rect.max().x).half(),
                (rect.min().y + rect.max().y).half(),
            ),
        };
        let mut scene = scene.clone();
        scene.say(ANN, "drop", "unit").say(ANN, "formation", json!({ "models": 1 }));
        scene.say(ANN, "drop-spot", json!(on_it)).roll(ANN, "scatter", &[HIT]);
        assert_eq!((last(&scene).centre, scene.asked("drop")), (on_it, vec![BO]));
    }
}

/// FB-6
#[test]
fn a_scatter_into_impassable_terrain_is_shortened_but_one_over_it_is_not() {
    let mut scene = beside_a_rock(2);
    put(&mut scene, ANN, 30, 24);
    assert_at(scatter(&mut scene.clone(), ANN, 3, [6, 6]), 42.0, 24.0);
    assert_at(scatter(&mut scene, ANN, 3, [6, 5]).logs("next to impassable terrain"), 30.21, 24.0);
}

/// FB-6
#[test]
fn a_unit_stops_touching_a_friend_and_an_inch_from_an_enemy() {
    let teams = on_map().players(3).player(ANN, "team", "Red").player(CY, "team", "Red");
    let mut scene = dropping(&teams);
    put(&mut scene, ANN, 30, 24).roll(ANN, "scatter", &[HIT]);
    assert_at(scatter(put(&mut scene, BO, 20, 24), BO, 3, [5, 5]), 30.0 - 1.58 - 1.0, 24.0);
    assert_at(scatter(put(&mut scene, CY, 40, 24), CY, 9, [5, 5]), 30.0 + 1.58, 24.0);
}

/// FB-7
#[test]
fn on_the_map_a_hit_asks_for_the_heading() {
    let mut scene = dropping(&on_map());
    scene.say(ANN, "drop", "vehicle").until("facing-scatter").roll(ANN, "facing-scatter", &[HIT]);
    let units = scene.say(ANN, "heading", "1").view(None).map.scene.units;
    assert_eq!(units[0].facing.map(|hour| hour.get()), Some(1));
}

/// FB-8
#[test]
fn a_unit_takes_the_room_of_its_rings_of_bases() {
    for (models, bases_across) in [(1, 1.0), (7, 3.0), (19, 5.0)] {
        let mut scene = dropping(&on_map());
        scene.say(ANN, "drop", "unit").say(ANN, "formation", json!({ "models": models }));
        scene.accept(ANN, "drop-spot").roll(ANN, "scatter", &[HIT]);
        let across = last(&scene).radius.as_f64() * 2.0;
        assert!((across - bases_across * 25.0 / 25.4).abs() < 0.1, "{across} for {models}");
    }
}

/// FB-9
#[test]
fn a_spot_that_cannot_hold_the_formation_is_the_opponents_to_change_before_it_scatters() {
    let mut scene = beside_a_rock(3);
    put(&mut scene, ANN, 31, 24).won_by(CY);
    says(&scene.refusal(CY, "relocate", spot(36, 24)), "inside impassable terrain");
    scatter(scene.say(CY, "relocate", spot(60, 40)), ANN, 12, [2, 3]);
    assert_eq!(last(&scene).centre, Point::whole(60, 35));
}

/// Ann has a model at (10, 24) and Bo one at (30, 24), and early moves come next.
fn deployed(plan: &Plan) -> Scene {
    let mut scene = dropping(plan);
    put(&mut scene, ANN, 10, 24).roll(ANN, "scatter", &[HIT]);
    put(&mut scene, BO, 30, 24).roll(BO, "scatter", &[HIT]);
    scene.say(ANN, "drop", "done").say(BO, "drop", "done");
    scene
}

/// FB-10
#[test]
fn infiltrators_set_up_again_away_from_the_enemy_and_then_scouts_move_once() {
    let mut scene = deployed(&on_map().with("edition", "4th"));
    scene.say(ANN, "infiltrators", "0");
    says(&scene.refusal(ANN, "early-move", spot(43, 24)), r#"it must be more than 12" away"#);
    scene.say(ANN, "early-move", spot(44, 24)).say(BO, "infiltrators", "done");
    scene.say(BO, "scouts", "1").say(BO, "scout-move", "12");
    says(&scene.refusal(BO, "early-move", spot(30, 37)), r#"1" too far from where it stands"#);
    assert_at(scene.say(BO, "early-move", spot(40, 24)), 40.0, 24.0);
    assert_eq!(scene.options(BO, "scouts"), ["done", "0"]);
}

/// FB-10
#[test]
fn in_6th_edition_scouts_keep_12_inches_from_the_enemy() {
    let mut scene = deployed(&on_map());
    scene.say(BO, "infiltrators", "done").say(ANN, "scouts", "0").say(ANN, "scout-move", "12");
    says(&scene.refusal(ANN, "early-move", spot(17, 24)), r#"it must be more than 12" away"#);
    scene.say(ANN, "early-move", spot(16, 24));
}

/// FB-5
#[test]
fn a_scatter_is_told_to_a_tenth_of_an_inch_and_one_with_no_room_stays_put() {
    let mut scene = dropping(&on_map());
    scatter(put(&mut scene, ANN, 5, 20), ANN, 9, [4, 4]).logs(r#"stops after 4.2", at"#);
    scene.logs(r#"0.8" from the 9 o'clock edge"#);
    scene.say(BO, "drop", "unit").say(BO, "formation", json!({ "models": 1, "size": "40" }));
    scene.say(BO, "drop-spot", json!({ "x": 0.8, "y": 40 }));
    scatter(&mut scene, BO, 9, [4, 4]).logs("but stays where it is, at the 9 o'clock edge");
}

/// Ann's list starts with this card, which she has put down at (20, 24) and is to scatter.
fn listed(edition: &str, card: &str) -> Scene {
    let army = list(&[card, "Captain: hq 100", "Rifles: troops 100", "Pikes: troops 100"]);
    let mut scene = dropping(&on_map().with("edition", edition).lists(army, patrol(&[])));
    scene.say(ANN, "drop", "a1.0").accept(ANN, "formation").say(ANN, "drop-spot", spot(20, 24));
    scene
}

/// FB-10, 4E-7, 6E-10
#[test]
fn a_scout_goes_as_far_as_its_kind_does() {
    let kinds = [
        ("x5", [6, 6]),
        ("as:Infantry_(Character)", [6, 6]),
        ("as:Monstrous_Creature", [6, 6]),
        ("vehicle as:Vehicle_(Walker)", [6, 6]),
        ("as:Cavalry", [6, 12]),
        ("as:Bikes", [12, 12]),
        ("vehicle", [12, 12]),
    ];
    for (kind, reaches) in kinds {
        for (edition, reach) in ["4th", "6th"].into_iter().zip(reaches) {
            let mut scene = listed(edition, &format!("Rangers: fast 90 scouts {kind}"));
            scene.roll(ANN, "scatter", &[HIT]).until("drop").say(BO, "drop", "b1.0");
            scene.until("drop-spot").say(BO, "drop-spot", spot(62, 38)).roll(BO, "scatter", &[HIT]);
            scene.say(ANN, "drop", "done").say(BO, "drop", "done");
            scene.say(ANN, "infiltrators", "done").say(ANN, "scouts", "0");
            says(&scene.refusal(ANN, "early-move", spot(21 + reach, 24)), r#"1" too far"#);
            scene.say(ANN, "early-move", spot(20 + reach, 24));
        }
    }
}

/// FB-10
#[test]
fn a_scout_with_no_list_goes_as_far_as_its_owner_says() {
    let mut scene = deployed(&on_map().with("edition", "4th"));
    scene.say(BO, "infiltrators", "done").say(ANN, "scouts", "0").say(ANN, "scout-move", "6");
    says(&scene.refusal(ANN, "early-move", spot(10, 31)), r#"1" too far"#);
}

/// FB-7
#[test]
fn artillery_and_flying_monsters_roll_for_facing() {
    for (kind, rolls) in
        [("Artillery", true), ("Flying_Monstrous_Creature", true), ("Infantry", false)]
    {
        let mut scene = listed("6th", &format!("Guns: heavy 90 as:{kind}"));
        assert_eq!(scene.roll(ANN, "scatter", &[HIT]).offers(ANN, "facing-scatter"), rolls);
    }
}

/// FB-7
#[test]
fn any_other_unit_rolls_for_facing_if_its_owner_says_that_it_matters() {
    let mut scene = listed("6th", "Riders: fast 90 as:Bikes");
    scene.roll(ANN, "scatter", &[HIT]).say(ANN, "roll-facing", true);
    scene
        .roll(ANN, "facing-scatter", &[3])
        .roll(ANN, "facing", &[6, 2])
        .logs("It faces 8 o'clock.");
    assert_eq!(scene.view(None).map.scene.units[0].facing.map(|hour| hour.get()), Some(8));
    assert!(!scene.offers(ANN, "roll-facing"), "it is rolled only once");
}
