//! Properties of games that are set up on the map.

use board::{Hour, Mirror, Point, Shape};
use proptest::prelude::*;
use serde_json::json;

use crate::scene::{ANN, Plan, Scene, plan};

/// The middle of an impassable piece, in hundredths of the table's sides, and its size across.
type Rock = (i32, i32, i32);

fn rocks(most: usize) -> impl Strategy<Value = Vec<Rock>> {
    prop::collection::vec((0..=100, 0..=100, 1..=24), 0..=most)
}

fn strewn(plan: Plan, (width, depth): (i32, i32), rocks: &[Rock]) -> Scene {
    let plan = plan.table(width as u32, depth as u32).with("map", true);
    let mut scene = plan.start();
    for (x, y, across) in rocks {
        scene.mark_impassable(x * width / 100, y * depth / 100, *across);
    }
    scene
}

/// Everything on the map: its middle and its radius, which for a marker is none.
fn things(scene: &Scene) -> Vec<(Point, f64)> {
    let map = scene.view(None).map.scene;
    let units = map.units.iter().map(|unit| (unit.disc.centre, unit.disc.radius.as_f64()));
    map.markers.iter().map(|marker| (marker.at, 0.0)).chain(units).collect()
}

/// Plays to the end, and checks where everything stands.
#[track_caller]
fn assert_ends_on_open_ground(scene: &mut Scene) {
    let map = scene.say(ANN, "time", true).finish().view(None).map.scene;
    let apart = |a: Point, b: Point| (a.x - b.x).as_f64().hypot((a.y - b.y).as_f64()) + 1e-9;
    for (at, radius) in things(scene) {
        for (along, side) in [(at.x, map.table.width()), (at.y, map.table.depth())] {
            assert!(along.as_f64().min((side - along).as_f64()) >= radius, "{at:?} is off");
        }
        for piece in &map.terrain {
            let Shape::Circle(rock) = piece.shape else { panic!("a marked piece is round") };
            assert!(
                apart(at, rock.centre) >= rock.radius.as_f64() + radius,
                "{at:?} is in {rock:?}"
            );
        }
    }
    for (n, one) in map.units.iter().enumerate() {
        for other in &map.units[..n] {
            let gap = if one.seat == other.seat { 0.0 } else { 1.0 };
            let least = (one.disc.radius + other.disc.radius).as_f64() + gap;
            assert!(apart(one.disc.centre, other.disc.centre) >= least, "{one:?} is on {other:?}");
        }
    }
}

/// A piece every 16" fills a table.
fn wall_to_wall(steps: i32) -> Vec<Rock> {
    let row = |y| (0..=steps).map(move |x| (x * 100 / steps, y * 100 / steps, 24));
    (0..=steps).flat_map(row).collect()
}

/// RE-5, FB-2, FB-6, FB-9
#[test]
fn a_table_with_no_open_ground_leaves_no_game_stuck_and_nothing_on_the_map() {
    for module in ["engagement", "fog-bank"] {
        let mut scene = strewn(plan("6th", &[module]), (48, 48), &wall_to_wall(3));
        assert_ends_on_open_ground(&mut scene);
        assert_eq!(things(&scene), []);
    }
}

/// RE-5, FB-2
#[test]
fn where_terrain_fills_the_proper_area_a_marker_goes_on_whatever_ground_is_left() {
    let mut rocks = wall_to_wall(5);
    rocks.retain(|&(x, y, _)| x > 20 || y > 0);
    for (module, markers) in [("engagement", 4), ("fog-bank", 2)] {
        let mut scene = strewn(plan("6th", &[module]), (72, 72), &rocks);
        assert_ends_on_open_ground(&mut scene);
        assert_eq!(scene.view(None).map.scene.markers.len(), markers);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    /// RE-5, RE-6
    #[test]
    fn markers_end_on_open_ground(size in (38..80, 36..50), rocks in rocks(10), seed: u64) {
        let plan = plan("6th", &["engagement"]).with("app_rolls", true).seed(seed);
        assert_ends_on_open_ground(&mut strewn(plan, size, &rocks));
    }

    /// FB-5, FB-6, FB-9
    #[test]
    fn objectives_and_units_end_on_open_ground_however_small_the_table(
        size in (12..50, 12..40),
        rocks in rocks(5),
        players in 2..=5_usize,
        seed: u64,
    ) {
        let plan = plan("6th", &["fog-bank"]).players(players).with("app_rolls", true).seed(seed);
        assert_ends_on_open_ground(&mut strewn(plan, size, &rocks));
    }

    /// FB-5, FB-6, FB-9
    #[test]
    fn a_mirrored_table_gives_mirrored_landings(
        rocks in rocks(3),
        drops in prop::collection::vec((0..=50, 0..=50, 1..=12_u8, 1..=6_u8), 1..6),
        mirror in prop_oneof![Just(Mirror::ThreeAndNine), Just(Mirror::TwelveAndSix)],
    ) {
        let table = board::Table::new(board::Inches::whole(50), board::Inches::whole(50)).unwrap();
        let play = |mirror: Option<Mirror>| {
            let place = |x, y| {
                mirror.iter().fold(Point::whole(x, y), |at, mirror| at.mirrored(table, *mirror))
            };
            let mut scene = plan("6th", &["fog-bank"]).table(50, 50).with("map", true).start();
            for (x, y, across) in &rocks {
                let form = json!({ "spot": place(x / 2, y / 2), "across": across });
                scene.say(ANN, "terrain", "impassable").say(ANN, "impassable", form);
            }
            scene.until("roll-off").won_by(ANN);
            for (seat, &(x, y, hour, die)) in [ANN, ANN.opponent()].into_iter().cycle().zip(&drops) {
                scene.say(seat, "drop", "unit").accept(seat, "formation");
                if !scene.say(seat, "drop-spot", json!(place(x, y))).offers(seat, "scatter") {
                    break;
                }
                let hour = Hour::new(hour).unwrap();
                scene.roll(seat, "scatter", &[mirror.map_or(hour, |m| hour.mirrored(m)).get()]);
                scene.roll(seat, "scatter-distance", &[die, 6]);
            }
            Vec::from_iter(scene.view(None).map.scene.units.iter().map(|unit| unit.disc.centre))
        };
        let reflected: Vec<_> = play(None).iter().map(|at| at.mirrored(table, mirror)).collect();
        prop_assert_eq!(play(Some(mirror)), reflected);
    }
}
