use board::{
    Area, Deployment, Disc, Edge, Formation, Hour, Inches, Point, Scene, SceneArrow, SceneMarker,
    SceneUnit, SceneZone, Table, fair_layout,
};

use crate::{
    drawing::{Drawing, Ink, Mark, Text},
    map, svg,
};

const TWELVE: Inches = Inches::whole(12);
const DEPLOYMENTS: [Deployment; 3] = [
    Deployment::LongEdges { depth: TWELVE },
    Deployment::Quarters { centre_gap: TWELVE },
    Deployment::Ends { centre_gap: TWELVE },
];

fn table(width: i32, depth: i32) -> Table {
    Table::new(Inches::whole(width), Inches::whole(depth)).unwrap()
}

fn marker(label: &str, at: Point, seat: u8) -> SceneMarker {
    SceneMarker { at, label: label.into(), seat: Some(seat), removed: false }
}

/// Two players' zones among terrain, with a marker down in each and the next one to place.
fn engagement(table: Table, deployment: Deployment) -> Scene {
    let mut scene = Scene { terrain: fair_layout(table, 3), ..Scene::new(table) };
    let first = deployment.zones(table)[0];
    let mut area = Area::new(table, Inches::from_mm(30))
        .away_from_edges(Inches::whole(6))
        .clear_of_impassable(&scene.terrain);
    for (seat, name, zone) in [(0, "Ada", first), (1, "Brother Bartholomew", first.opposite())] {
        scene.zones.push(SceneZone { zone, label: name.into(), seat: Some(seat) });
        if let Some(at) = area.clone().inside(zone).legal_spot_near(Point::whole(25, 20)) {
            scene.markers.push(marker(&(seat + 1).to_string(), at, seat));
            area = area.away_from("a marker", at, Inches::whole(18));
        }
    }
    Scene { legal: Some(area.outside([first, first.opposite()])), ..scene }
}

/// Eight players with five units each, and another to drop.
fn crowded_fog() -> Scene {
    let table = Table::STANDARD;
    let mut scene = Scene { terrain: fair_layout(table, 8), ..Scene::new(table) };
    let room = |scene: &Scene, radius| {
        let ground = Area::new(table, radius).clear_of_impassable(&scene.terrain);
        scene
            .units
            .iter()
            .fold(ground, |area, it| area.clear_of(&it.label, it.disc, Inches::whole(1)))
    };
    for (seat, hour) in (0..8).zip(Hour::all().cycle().step_by(5)) {
        let at = table.centre().towards(hour, Inches::whole(6 + 2 * i32::from(seat)));
        scene.markers.push(marker(&char::from(b'A' + seat).to_string(), at, seat));
    }
    for (drop, hour) in (0..40u8).zip(Hour::all().cycle().step_by(7)) {
        let radius =
            Formation::new([1, 5, 10][usize::from(drop % 3)], Inches::from_mm(25)).radius();
        let from = Point::whole(i32::from(drop) * 29 % 72, i32::from(drop) * 19 % 48);
        let to = room(&scene, radius).scatter(from, hour, Inches::whole(9)).at;
        let (disc, label) = (Disc::new(to, radius), format!("Squad {}", drop / 8 + 1));
        let facing = (drop % 5 == 0).then_some(hour);
        scene.units.push(SceneUnit { disc, label, seat: drop % 8, facing });
        scene.arrows = vec![SceneArrow { from, to, label: format!("9\" to {hour}") }];
    }
    Scene { legal: Some(room(&scene, Inches::whole(1))), ..scene }
}

fn texts(drawing: &Drawing) -> impl Iterator<Item = &Text> {
    drawing.marks.iter().filter_map(|mark| match mark {
        Mark::Text(text) => Some(text),
        Mark::Path(_) => None,
    })
}

fn count(drawing: &Drawing, words: &str) -> usize {
    texts(drawing).filter(|text| text.content == words).count()
}

#[test]
fn the_viewers_edge_is_at_the_bottom_and_the_clock_runs_clockwise() {
    for edge in Edge::ALL {
        let drawing = map(&Scene::new(Table::STANDARD), edge);
        let at = |hours_on: u8| {
            let hour = ((edge.hour().get() + hours_on - 1) % 12 + 1).to_string();
            texts(&drawing).find(|text| text.content == hour).unwrap().at
        };
        assert!((1..12).all(|hours_on| at(hours_on).y <= at(0).y + 0.1), "{edge}");
        assert!(at(3).x < at(0).x && at(0).x < at(9).x, "{edge}");
    }
}

#[test]
fn table_space_takes_table_inches_to_where_things_are_drawn() {
    let markers = vec![marker("X", Point::whole(10, 30), 0)];
    for edge in Edge::ALL {
        let drawing = map(&Scene { markers: markers.clone(), ..Scene::new(table(44, 60)) }, edge);
        let [a, b, c, d, e, f] = drawing.table_space.unwrap();
        let text = texts(&drawing).find(|text| text.content == "X").unwrap();
        assert!((text.at.x - (a * 10.0 + c * 30.0 + e)).abs() < 0.01);
        assert!((text.at.y - (b * 10.0 + d * 30.0 + f)).abs() < text.size / 2.0);
        let svg = svg(&drawing, "Map");
        assert!(
            svg.ends_with(&format!(r#"transform="matrix({a} {b} {c} {d} {e} {f})"></g></svg>"#))
        );
    }
}

/// RE-3
#[test]
fn every_zone_shows_its_owner_and_measurement_from_every_edge() {
    for deployment in DEPLOYMENTS {
        for edge in Edge::ALL {
            let drawing = map(&engagement(Table::STANDARD, deployment), edge);
            assert_eq!(count(&drawing, "12\""), 2, "{deployment:?} from {edge}");
            assert_eq!(count(&drawing, "Ada"), 1, "{deployment:?} from {edge}");
        }
    }
}

#[test]
fn the_legend_lists_only_what_is_on_the_map() {
    let entries = |scene| {
        let drawing = map(&scene, Edge::Six);
        ["Hill", "Impassable", "Ada: 1", "Legal area", "Removed"].map(|it| count(&drawing, it))
    };
    assert_eq!(entries(Scene::new(Table::STANDARD)), [0; 5]);
    assert_eq!(entries(engagement(Table::STANDARD, DEPLOYMENTS[0])), [1, 1, 1, 1, 0]);
}

#[test]
fn every_unit_in_a_crowd_shows_its_seat_and_the_file_stays_small() {
    let drawing = map(&crowded_fog(), Edge::Six);
    let seat_eight = texts(&drawing).filter(|text| text.content == "8" && text.ink == Ink::Paper);
    assert_eq!(seat_eight.count(), 5);
    let size = svg(&drawing, "Fog").len();
    assert!(size < 50_000, "{size}");
}

#[test]
fn names_are_escaped_and_nothing_needs_an_inline_style() {
    let markers = vec![marker("<b>&\u{7}!", Point::whole(30, 30), 0)];
    let scene = Scene { markers, ..engagement(Table::STANDARD, DEPLOYMENTS[1]) };
    let svg = svg(&map(&scene, Edge::Six), "</title> & co");
    assert!(svg.contains("<title>&lt;/title&gt; &amp; co</title>"));
    assert!(svg.contains(">&lt;b&gt;&amp; !</text>"));
    assert!(!svg.contains("style") && !svg.contains("<script"));
}

#[test]
fn any_table_and_any_stray_piece_can_be_drawn() {
    for (width, depth) in [(1, 1), (1, 1200), (1200, 1), (1200, 1200), (20, 20)] {
        for deployment in DEPLOYMENTS {
            let mut scene = engagement(table(width, depth), deployment);
            let (from, to) = (Point::whole(0, 0), Point::new(Inches::MAX, -Inches::MAX));
            let disc = Disc::new(to, Inches::MAX);
            scene.units.push(SceneUnit { disc, label: String::new(), seat: 255, facing: None });
            scene.arrows.extend([to, from].map(|to| SceneArrow { from, to, label: "Hit".into() }));
            let svg = svg(&map(&scene, Edge::Nine), "Map");
            assert!(!svg.contains("NaN") && !svg.contains("inf") && svg.len() < 50_000);
        }
    }
}

#[test]
fn a_marker_stands_clear_of_the_number_of_a_unit_on_its_spot() {
    let at = Point::whole(30, 20);
    let unit = SceneUnit {
        disc: Disc::new(at, Inches::whole(1)),
        label: "U".into(),
        seat: 0,
        facing: None,
    };
    let scene = Scene {
        markers: vec![marker("M", at, 1)],
        units: vec![unit],
        ..Scene::new(Table::STANDARD)
    };
    let drawing = map(&scene, Edge::Six);
    let [marker, unit] =
        ["M", "U"].map(|words| texts(&drawing).find(|text| text.content == words).unwrap().at);
    assert!((marker - unit).length() > 15.0);
}
