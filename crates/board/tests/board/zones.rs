use board::{Area, Deployment, Edge, Inches, NoRoom, Table, Zone};

use crate::{at, table};

const TWELVE: Inches = Inches::whole(12);
const PITCHED_BATTLE: Deployment = Deployment::LongEdges { depth: TWELVE };
const SPEARHEAD: Deployment = Deployment::Quarters { centre_gap: TWELVE };
const RECON: Deployment = Deployment::Ends { centre_gap: TWELVE };

fn first_zone_holds(deployment: Deployment, x: f64, y: f64) -> bool {
    let zone = deployment.zones(Table::STANDARD)[0];
    Area::new(Table::STANDARD, Inches::ZERO).inside(zone).check(at(x, y)).is_ok()
}

/// RE-3
#[test]
fn pitched_battle_is_twelve_inches_deep_along_a_long_edge() {
    assert!(first_zone_holds(PITCHED_BATTLE, 0.0, 12.0));
    assert!(!first_zone_holds(PITCHED_BATTLE, 0.0, 12.01));
    assert_eq!(PITCHED_BATTLE.zones(table(48, 72))[0].name(), "the 3 o'clock side");
}

/// RE-3
#[test]
fn spearhead_loses_everything_within_twelve_inches_of_the_centre() {
    assert!(first_zone_holds(SPEARHEAD, 48.01, 24.0));
    assert!(!first_zone_holds(SPEARHEAD, 48.0, 24.0));
    assert!(!first_zone_holds(SPEARHEAD, 60.0, 24.01));
}

/// RE-3
#[test]
fn recon_starts_twelve_inches_from_the_short_centre_line() {
    assert!(first_zone_holds(RECON, 48.0, 0.0));
    assert!(!first_zone_holds(RECON, 47.99, 0.0));
}

/// RE-4
#[test]
fn any_quarter_may_be_picked_and_the_opponent_gets_the_opposite_one() {
    let zones = SPEARHEAD.zones(Table::STANDARD);
    let opposites: Vec<_> = zones.iter().map(|zone| zone.opposite()).collect();
    assert_eq!(opposites, [zones[2], zones[3], zones[0], zones[1]]);
    assert_eq!(zones[1].home_edge(Table::STANDARD), Edge::Six);
}

#[test]
fn a_zone_has_a_name_and_measurements() {
    let words = [PITCHED_BATTLE, SPEARHEAD, RECON].map(|deployment| {
        let zone = deployment.zones(Table::STANDARD)[0];
        format!("{}: {}", zone.name(), zone.measurements(Table::STANDARD))
    });
    assert_eq!(
        words,
        [
            "the 12 o'clock side: within 12\" of the 12 o'clock edge",
            "the 12 to 3 o'clock quarter: within 24\" of the 12 o'clock edge and 36\" of the \
             3 o'clock edge, and more than 12\" from the centre",
            "the 3 o'clock end: within 24\" of the 3 o'clock edge, so at least 12\" from the \
             centre line",
        ]
    );
}

/// RE-5
#[test]
fn a_table_is_too_small_when_a_zone_or_no_mans_land_cannot_hold_a_marker() {
    let room = |deployment: Deployment, width, depth| {
        let marker = Area::new(table(width, depth), Inches::from_mm(30));
        deployment.check_room(&marker.away_from_edges(Inches::whole(6)))
    };
    assert_eq!(room(PITCHED_BATTLE, 72, 25), Ok(()));
    assert_eq!(room(PITCHED_BATTLE, 72, 24), Err(NoRoom::InNoMansLand));
    assert_eq!(room(RECON, 37, 30), Ok(()));
    let end = Zone::End { edge: Edge::Three, centre_gap: TWELVE };
    assert_eq!(room(RECON, 36, 30), Err(NoRoom::InZone(end)));
    assert_eq!(room(SPEARHEAD, 30, 30), Ok(()));
    assert!(room(SPEARHEAD, 28, 28).is_err());
}
