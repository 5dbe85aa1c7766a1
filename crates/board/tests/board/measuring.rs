use board::{Area, Disc, Edge, Hour, Inches, Point, Scene, Table, fair_layout};
use serde_json::{from_value, json, to_value};

use crate::{at, inches, table};

#[test]
fn lengths_read_as_players_write_them() {
    let shown = [inches(4.5), Inches::whole(12), inches(-0.07), Inches::from_mm(60)];
    assert_eq!(shown.map(|it| it.to_string()), ["4.5\"", "12\"", "-0.07\"", "2.36\""]);
}

#[test]
fn arithmetic_stops_at_the_limit() {
    assert_eq!(Inches::whole(i32::MAX) * i32::MAX + Inches::from_mm(u32::MAX), Inches::MAX);
    assert_eq!(Inches::whole(i32::MIN) - Inches::MAX, -Inches::MAX);
}

#[test]
fn absurd_values_are_refused() {
    assert!(Inches::try_from(f64::NAN).is_err());
    assert!(from_value::<Inches>(json!(1e9)).is_err());
    assert!(from_value::<Hour>(json!(0)).is_err());
    assert!(from_value::<Disc>(json!({ "centre": { "x": 1, "y": 1 }, "radius": -1 })).is_err());
    assert_eq!(
        from_value::<Table>(json!({ "width": 72, "depth": 0 })).unwrap_err().to_string(),
        "a table cannot measure 0\": each side must be from 1\" to 1200\""
    );
}

#[test]
fn a_scene_is_stored_in_decimal_inches_and_read_back() {
    assert_eq!(to_value(at(4.5, 12.0)).unwrap(), json!({ "x": 4.5, "y": 12 }));
    let table = table(30, 44);
    let terrain = fair_layout(table, 1);
    let legal = Some(Area::new(table, inches(1.18)).clear_of_impassable(&terrain));
    let scene = Scene { terrain, legal, ..Scene::new(table) };
    assert_eq!(from_value::<Scene>(to_value(&scene).unwrap()).unwrap(), scene);
}

/// FB-1
#[test]
fn the_hours_run_clockwise_from_the_twelve_o_clock_edge() {
    let ten_inches = |hour| Point::whole(0, 0).towards(Hour::new(hour).unwrap(), inches(10.0));
    assert_eq!(
        [12, 1, 3, 4, 7, 9].map(ten_inches),
        [at(0., -10.), at(5., -8.66), at(10., 0.), at(8.66, 5.), at(-5., 8.66), at(-10., 0.)]
    );
}

#[test]
fn the_long_edges_follow_the_size() {
    assert_eq!(table(72, 48).long_edges(), [Edge::Twelve, Edge::Six]);
    assert_eq!(table(48, 72).long_edges(), [Edge::Three, Edge::Nine]);
    assert_eq!(table(48, 48).short_edges(), [Edge::Three, Edge::Nine]);
}

#[test]
fn a_spot_is_measured_from_its_nearest_corner() {
    assert_eq!(
        Table::STANDARD.locate(at(20.5, 39.0)),
        "9\" from the 6 o'clock edge and 20.5\" from the 9 o'clock edge"
    );
}
