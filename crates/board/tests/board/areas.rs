use board::{Area, Corner, Disc, Edge, Inches, Point, Table, Zone};

use crate::{at, bunker, inches, table};

const SIDE: Zone = Zone::Strip { edge: Edge::Six, depth: Inches::whole(12) };
const QUARTER: Zone = Zone::Quarter { corner: Corner::SixNine, centre_gap: Inches::whole(12) };

fn marker() -> Area {
    Area::new(Table::STANDARD, Inches::from_mm(30)).away_from_edges(inches(6.0))
}

fn unit() -> Area {
    Area::new(Table::STANDARD, inches(2.0))
}

fn complaints(area: &Area, x: f64, y: f64) -> String {
    let breaches = area.check(at(x, y)).err().unwrap_or_default();
    breaches.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// RE-5
#[test]
fn a_marker_is_more_than_six_inches_from_every_edge() {
    assert_eq!(complaints(&marker(), 6.01, 41.99), "");
    assert_eq!(
        complaints(&marker(), 6.0, 20.0),
        "exactly 6\" from the 9 o'clock edge: it must be farther away"
    );
    assert_eq!(
        complaints(&marker(), 20.0, 49.0),
        "7\" too close to the 6 o'clock edge: it must be more than 6\" away"
    );
}

/// RE-5
#[test]
fn a_marker_is_at_least_eighteen_inches_from_every_other() {
    let area = marker().away_from("marker 1", at(20.0, 20.0), inches(18.0));
    assert_eq!(complaints(&area, 38.0, 20.0), "");
    assert_eq!(
        complaints(&area, 35.5, 20.0),
        "2.5\" too close to marker 1: it must be at least 18\" away"
    );
    assert!(complaints(&area, 37.99, 20.5).starts_with("0.01\" too close"));
}

/// RE-5
#[test]
fn one_marker_goes_in_the_players_own_zone() {
    assert_eq!(
        complaints(&marker().inside(SIDE), 20.0, 33.0),
        "3\" outside the 6 o'clock side: it must be in that zone"
    );
    assert_eq!(
        complaints(&marker().inside(QUARTER), 26.0, 24.0),
        "2\" too close to the centre: it must be more than 12\" away"
    );
}

/// RE-5
#[test]
fn one_marker_goes_in_no_mans_land() {
    let area = marker().outside([QUARTER, QUARTER.opposite()]);
    assert_eq!(complaints(&area, 30.0, 30.0), "");
    assert_eq!(
        complaints(&area, 7.0, 40.0),
        "16\" inside the 6 to 9 o'clock quarter: it must be in No Man's Land"
    );
    assert_eq!(
        complaints(&marker().outside([SIDE]), 20.0, 36.0),
        "on the border of the 6 o'clock side: it must be in No Man's Land"
    );
}

/// RE-5
#[test]
fn with_no_legal_spot_a_marker_goes_farthest_from_the_others() {
    let area = Area::new(table(36, 36), Inches::from_mm(30))
        .away_from_edges(inches(6.0))
        .inside(SIDE)
        .away_from("marker 1", at(10.0, 22.0), inches(18.0))
        .away_from("marker 2", at(26.0, 22.0), inches(18.0));
    assert_eq!(area.legal_spot_near(at(18.0, 28.0)), None);
    assert_eq!(area.farthest_spot(), Some(at(18.0, 29.9)));
}

/// FB-2
#[test]
fn an_objective_is_within_twenty_four_inches_of_the_centre() {
    let area = unit().within("the centre", Table::STANDARD.centre(), inches(24.0));
    assert_eq!(complaints(&area, 12.0, 24.0), "");
    assert_eq!(
        complaints(&area, 11.0, 24.0),
        "1\" too far from the centre: it must be within 24\""
    );
}

/// FB-6
#[test]
fn a_unit_may_touch_an_edge_terrain_or_a_friend_but_keeps_its_gap_from_an_enemy() {
    let area = unit()
        .clear_of_impassable(&[bunker(at(10.0, 10.0), at(20.0, 20.0))])
        .clear_of("the scouts", Disc::new(at(40.0, 10.0), inches(1.0)), Inches::ZERO)
        .clear_of("the raiders", Disc::new(at(40.0, 30.0), inches(1.0)), inches(1.0));
    for (x, y) in [(2.0, 46.0), (22.0, 15.0), (43.0, 10.0), (44.01, 30.0)] {
        assert_eq!(complaints(&area, x, y), "");
    }
    assert_eq!(
        [(1.5, 30.0), (19.0, 15.0), (42.0, 10.0), (43.5, 30.0)]
            .map(|(x, y)| complaints(&area, x, y)),
        [
            "0.5\" over the 9 o'clock edge: it must be wholly on the table",
            "3\" inside impassable terrain (Bunker): it must be clear of it",
            "1\" on top of the scouts: they may touch but not overlap",
            "0.5\" too close to the raiders: it must be more than 1\" away",
        ]
    );
}

#[test]
fn the_limits_are_put_in_words_with_like_ones_together() {
    let spaced = |area: Area, n| area.away_from(format!("marker {n}"), at(9.0, 9.0), inches(18.0));
    assert_eq!(
        (1..=3).fold(marker().outside([SIDE, SIDE.opposite()]), spaced).describe(),
        [
            "more than 6\" from every edge",
            "in No Man's Land, outside the 6 o'clock side and the 12 o'clock side",
            "at least 18\" from marker 1, marker 2 and marker 3",
        ]
    );
    assert_eq!(unit().clear_of_impassable(&[]).describe(), ["wholly on the table"]);
}

#[test]
fn the_nearest_legal_spot_is_easy_to_measure() {
    assert_eq!(marker().legal_spot_near(at(-500.0, 3.33)), Some(at(6.1, 6.1)));
    assert_eq!(marker().legal_spot_near(at(7.77, 7.77)), Some(at(7.77, 7.77)));
}

#[test]
fn a_single_legal_spot_is_found_on_the_largest_table() {
    let area = Area::new(table(1200, 1200), Inches::ZERO)
        .within("one post", at(300.0, 700.0), inches(200.0))
        .within("another", at(700.0, 700.0), inches(200.0));
    assert_eq!(area.legal_spot_near(at(0.0, 0.0)), Some(at(500.0, 700.0)));
    assert!(!area.away_from("one post", at(300.0, 700.0), inches(200.01)).has_room());
}

#[test]
fn an_outline_has_only_the_corners_it_needs_and_winds_its_holes_backwards() {
    let square_inches = |ring: &Vec<Point>| {
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        let twice = sides.map(|(a, b)| a.x.as_f64() * b.y.as_f64() - b.x.as_f64() * a.y.as_f64());
        (twice.sum::<f64>() / 2.0).round()
    };
    let side = Area::new(Table::STANDARD, Inches::ZERO).inside(SIDE);
    assert_eq!(side.outline().concat().len(), 4);
    let holed = side.away_from("a post", at(30.0, 42.0), inches(2.0)).outline();
    assert_eq!(holed.iter().map(square_inches).collect::<Vec<_>>(), [864.0, -12.0]);
}
