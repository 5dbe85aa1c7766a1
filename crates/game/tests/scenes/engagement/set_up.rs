//! From the terrain to the missions.

use board::{Point, TerrainKind};
use serde_json::json;

use super::{HOLD_OUT, game, ordered, orders};
use crate::{
    lists::patrol,
    scene::{ANN, BO, HIT, Plan, Scene, says, spot},
};

/// Ann has won the roll-off, and is to pick a zone in the deployment of this roll.
fn picking(plan: &Plan, roll: u8) -> Scene {
    let mut scene = plan.start();
    scene.until("deployment").roll(ANN, "deployment", &[roll]).won_by(ANN);
    scene
}

/// A Pitched Battle on the map, with Ann at 12 o'clock and about to place the first marker.
fn placing(plan: Plan) -> Scene {
    let mut scene = picking(&plan.with("map", true), 1);
    scene.say(ANN, "zone", "1").logs("Ann takes the 12 o'clock side");
    scene
}

fn markers(scene: &Scene) -> Vec<Point> {
    scene.view(None).map.scene.markers.iter().map(|marker| marker.at).collect()
}

/// RE-1
#[test]
fn the_points_are_1500_and_a_list_off_the_chart_is_remarked_on() {
    let mut scene =
        game().lists(patrol(&["Gun: heavy 1200"]), patrol(&["Gun: heavy 1201"])).start();
    scene.logs("Bo's list is off the usual chart. The Main Force costs 1501; the limit is 1500.");
    assert!(!scene.log(None).contains("Ann's list"));
}

/// RE-2
#[test]
fn terrain_is_advice_and_a_suggested_layout_has_all_three_kinds() {
    let mut scene = game().start();
    says(
        &scene.request(ANN, "terrain").ask.help.join(" "),
        "a quarter of the table, in equal thirds",
    );
    assert_eq!(scene.clone().say(BO, "terrain", "done").asked("deployment"), [ANN]);
    let terrain = scene.say(BO, "terrain", "suggest").view(None).map.scene.terrain;
    assert!(TerrainKind::ALL.iter().all(|kind| terrain.iter().any(|piece| piece.kind == *kind)));
}

/// RE-3
#[test]
fn a_d6_picks_the_deployment() {
    let deployments = [
        ("Pitched Battle", 2, r#"within 12" of the 12 o'clock edge"#),
        ("Spearhead", 4, r#"more than 12" from the centre"#),
        ("Recon", 2, r#"within 24" of the 3 o'clock edge, so at least 12" from the centre line"#),
    ];
    for roll in 1..=6 {
        let (name, zones, measure) = deployments[usize::from(roll - 1) / 2];
        let mut scene = picking(&game(), roll);
        assert_eq!(scene.logs(name).options(ANN, "zone").len(), zones);
        says(&json!(scene.request(ANN, "zone")).to_string().replace('\\', ""), measure);
    }
}

/// RE-4
#[test]
fn the_winner_picks_a_zone_and_is_first_to_place_deploy_and_move() {
    let mut scene = game().start();
    scene.until("deployment").roll(ANN, "deployment", &[3]).won_by(BO).say(BO, "zone", "1");
    let zones = scene.view(None).map.scene.zones;
    assert_eq!(zones[0].zone, zones[1].zone.opposite());
    assert_eq!(scene.asked("marker"), [BO]);
    assert_eq!(scene.until("deploy").asked("deploy"), [BO]);
    assert_eq!(scene.until("seize").say(ANN, "seize", "no").asked("turn"), [BO]);
}

/// RE-5
#[test]
fn players_alternate_and_each_places_one_marker_at_home_and_one_between_the_zones() {
    let mut scene = picking(&game(), 1);
    scene.accept(ANN, "zone").say(ANN, "marker", "no-mans-land").say(BO, "marker", "zone");
    assert_eq!(scene.options(ANN, "marker"), ["zone"]);
    assert_eq!(scene.accept(ANN, "marker").options(BO, "marker"), ["no-mans-land"]);
    assert_eq!(scene.accept(BO, "marker").asked("scatter"), [ANN]);
}

/// RE-5
#[test]
fn an_illegal_spot_says_which_limit_it_breaks_and_by_how_much() {
    let mut scene = placing(game());
    scene.say(ANN, "marker-area", "zone");
    says(&scene.refusal(ANN, "marker-spot", spot(30, 4)), r#"2" too close to the 12 o'clock edge"#);
    says(&scene.refusal(ANN, "marker-spot", spot(30, 6)), r#"exactly 6" from the 12 o'clock edge"#);
    says(&scene.refusal(ANN, "marker-spot", spot(30, 15)), r#"3" outside the 12 o'clock side"#);
    scene.say(ANN, "marker-spot", spot(30, 10)).say(BO, "marker-area", "no-mans-land");
    says(&scene.refusal(BO, "marker-spot", spot(30, 27)), r#"1" too close to marker 1"#);
    says(&scene.refusal(BO, "marker-spot", spot(60, 38)), r#"2" inside the 6 o'clock side"#);
    scene.say(BO, "marker-spot", spot(30, 28));
    assert_eq!(markers(&scene), [Point::whole(30, 10), Point::whole(30, 28)]);
}

/// RE-5
#[test]
fn with_no_legal_spot_a_marker_goes_as_far_from_the_others_as_its_area_allows() {
    let mut scene = placing(game().table(40, 38));
    scene.say(ANN, "marker-area", "no-mans-land").say(ANN, "marker-spot", spot(19, 23));
    scene.say(BO, "marker-area", "zone").logs("No legal spot was left");
    assert_eq!(markers(&scene)[1], Point::from_hundredths(3390, 3190));
}

/// RE-6
#[test]
fn a_marker_stays_on_a_hit_and_otherwise_moves_a_d6_wherever_that_takes_it() {
    let mut scene = placing(game());
    scene.say(ANN, "marker-area", "zone").say(ANN, "marker-spot", spot(10, 10));
    scene.say(BO, "marker-area", "zone").say(BO, "marker-spot", spot(60, 41));
    scene.say(ANN, "marker-spot", spot(28, 14)).say(BO, "marker-spot", spot(50, 20));
    scene.roll(ANN, "scatter", &[HIT]);
    scene.roll(BO, "scatter", &[6]).roll(BO, "scatter-distance", &[4]);
    says(&scene.refusal(ANN, "scatter", json!({ "faces": [0] })), "no face 0");
    scene.roll(ANN, "scatter", &[9]).roll(ANN, "scatter-distance", &[6]);
    scene.roll(BO, "scatter", &[12]).roll(BO, "scatter-distance", &[1]);
    let expected = [(10, 10), (60, 45), (22, 14), (50, 19)];
    assert_eq!(markers(&scene), expected.map(|(x, y)| Point::whole(x, y)));
    scene.logs("Marker 2 moves 4 inches towards 6 o'clock.").logs("Marker 4 moves 1 inch towards");
}

/// RE-7
#[test]
fn each_marker_is_identified_once_and_a_sabotaged_one_explodes_on_a_1() {
    let mut scene = ordered(&game(), HOLD_OUT, HOLD_OUT);
    scene.until("seize").say(BO, "seize", "no");
    says(
        &scene.request(ANN, "survey").ask.help[0],
        r#"scoring unit within 3", with no enemy denial"#,
    );
    let table =
        ["Sabotaged", "Nothing of Note", "Skyfire", "Targeting", "Scatterfield", "Grav Wave"];
    for (roll, name) in (1..).zip(table) {
        scene.clone().say(BO, "identify", "3").roll(BO, "mystery", &[roll]).logs(name);
    }
    scene.say(BO, "identify", "3").roll(BO, "mystery", &[1]);
    assert_eq!(scene.options(ANN, "identify"), ["1", "2", "4"]);
    scene.say(ANN, "turn", true).roll(ANN, "fuse", &[2]);
    assert!(!scene.log(None).contains("Marker 3 explodes"));
    scene.say(BO, "turn", true).roll(BO, "fuse", &[1]).logs("Marker 3 explodes");
}

/// RE-8, RE-20
#[test]
fn two_dice_give_each_player_a_public_mission_which_may_be_the_same() {
    let missions = [
        "Assassinate: up to 8",
        "Sabotage: up to 4",
        "Lightning Raid: up to 8",
        "Foothold: up to 4",
        "Hold Out: up to 4",
        "Firebase: up to 4",
        "Bridgehead: up to 8",
        "Rescue: up to 8",
        "Unconventional Warfare: up to 4",
        "Hold the Line: up to 8",
        "Bombardment: up to 8",
    ];
    for (total, mission) in (2..).zip(missions) {
        let scene = ordered(&game(), total, total);
        says(&orders(&scene, ANN), mission);
        says(&orders(&scene, BO), mission);
    }
}

#[test]
fn with_the_app_rolling_and_no_map_the_missions_are_known_in_seven_answers() {
    for seed in 0..8 {
        let mut scene = game().with("app_rolls", true).seed(seed).start();
        scene.play_while(|scene| !scene.log(None).contains("mission is"));
        assert!(scene.game.records().iter().filter(|record| record.reply.is_some()).count() <= 7);
    }
}
