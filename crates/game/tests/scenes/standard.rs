//! 6th edition's standard missions, at the table.

use serde_json::json;

use crate::scene::{ANN, BO, Scene, plan, says, spot};

/// The map is a roll on a D3.
fn mission(key: &str, map: u8) -> Scene {
    let mut scene = plan("6th", &["standard-missions"]).with("map", true).start();
    scene.until("mission").say(ANN, "mission", key).roll(ANN, "map-roll", &[map]);
    scene
}

fn markers(scene: &mut Scene) -> usize {
    scene.until("turn").view(None).map.scene.markers.len()
}

/// 6E-11
#[test]
fn each_mission_has_its_markers() {
    for (key, count) in [("purge", 0), ("relic", 1), ("emperors-will", 2), ("scouring", 6)] {
        assert_eq!(markers(&mut mission(key, 1)), count, "{key}");
    }
    for key in ["crusade", "big-guns"] {
        assert_eq!(markers(mission(key, 2).until("markers").roll_next(&[2])), 4);
    }
}

impl Scene {
    fn roll_next(&mut self, faces: &[u8]) -> &mut Self {
        let (seat, key) = self.prompts().remove(0);
        self.roll(seat, &key, faces)
    }
}

/// 6E-11
#[test]
fn markers_keep_from_the_edges_and_from_each_other() {
    let mut scene = mission("scouring", 3);
    let first = scene.until("marker-spot").asked("marker-spot")[0];
    says(&scene.refusal(first, "marker-spot", spot(5, 24)), "edge");
    scene.say(first, "marker-spot", spot(30, 24));
    says(&scene.refusal(first.opponent(), "marker-spot", spot(41, 24)), "12\"");
    scene.say(first.opponent(), "marker-spot", spot(42, 24));
}

/// 6E-8, 6E-11
#[test]
fn a_marker_pays_three_and_a_kill_or_a_secondary_objective_one() {
    let mut scene = mission("emperors-will", 1);
    scene.until("reckon").say(
        ANN,
        "reckon",
        json!({ "marker-1": "0", "marker-2": "0", "linebreaker-1": true }),
    );
    assert_eq!([scene.vp(ANN), scene.vp(BO)], [6.0, 1.0]);
    let mut scene = mission("purge", 1);
    scene.until("reckon").say(
        ANN,
        "reckon",
        json!({ "kills-0": 2, "kills-1": 4, "warlord-0": true }),
    );
    assert_eq!([scene.vp(ANN), scene.vp(BO)], [3.0, 4.0]);
}
