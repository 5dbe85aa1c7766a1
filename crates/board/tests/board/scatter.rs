use board::{Area, Disc, Edge, Hour, Inches, Landing, Stop, Table};

use crate::{at, bunker, inches, table};

fn unit() -> Area {
    Area::new(Table::STANDARD, inches(2.0))
}

/// Where a unit at (10, 20) ends after scattering towards 3 o'clock, and why.
fn eastwards(area: &Area, distance: f64) -> (f64, String) {
    let landing = area.scatter(at(10.0, 20.0), Hour::THREE, inches(distance));
    (landing.at.x.as_f64(), landing.stop.map(|stop| stop.to_string()).unwrap_or_default())
}

/// FB-4
#[test]
fn a_unit_moves_the_full_distance() {
    assert_eq!(
        unit().scatter(at(30.0, 20.0), Hour::new(7).unwrap(), inches(4.0)),
        Landing { at: at(28.0, 23.46), moved: inches(4.0), stop: None }
    );
}

/// FB-5
#[test]
fn a_unit_stops_at_the_edge_wholly_on_the_table_and_does_not_slide() {
    let stop = Some(Stop::Edge { edge: Edge::Six });
    assert_eq!(
        unit().scatter(at(30.0, 44.0), Hour::new(4).unwrap(), inches(12.0)),
        Landing { at: at(33.46, 46.0), moved: inches(4.0), stop }
    );
    assert_eq!(eastwards(&unit(), 60.0), (70.0, String::new()));
}

/// RE-6
#[test]
fn a_marker_may_scatter_inside_the_limits_on_placing_it() {
    let area = unit().away_from_edges(inches(6.0)).away_from("1", at(70.0, 20.0), inches(18.0));
    assert_eq!(eastwards(&area, 58.0), (68.0, String::new()));
}

/// FB-6
#[test]
fn a_unit_lands_next_to_impassable_terrain_unless_it_clears_it() {
    let area = unit().clear_of_impassable(&[bunker(at(15.0, 15.0), at(18.0, 25.0))]);
    assert_eq!(eastwards(&area, 9.0), (13.0, "next to impassable terrain (Bunker)".into()));
    assert_eq!(eastwards(&area, 10.0), (20.0, String::new()));
}

/// FB-6
#[test]
fn a_scatter_is_shortened_past_one_obstacle_after_another() {
    let area = unit().clear_of("the raiders", Disc::new(at(22.0, 20.0), inches(1.0)), inches(1.0));
    assert_eq!(eastwards(&area, 12.0), (17.99, "just over 1\" from the raiders".into()));
    let area = area.clear_of("the scouts", Disc::new(at(17.0, 20.0), inches(1.0)), Inches::ZERO);
    assert_eq!(eastwards(&area, 12.0), (14.0, "next to the scouts".into()));
}

#[test]
fn a_disc_that_fits_nowhere_stays_where_it_is() {
    let landing = Area::new(table(3, 3), inches(2.0)).scatter(at(1.0, 1.0), Hour::SIX, inches(5.0));
    assert_eq!((landing.at, landing.moved), (at(1.0, 1.0), Inches::ZERO));
}
