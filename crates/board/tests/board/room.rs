//! Finding room to set bases down.

use std::cell::Cell;

use board::{Crowd, Disc, Inches, Rect, Shape, Table};

use crate::{at, inches, table};

/// The grid repeats every 64", and these bases stand across that seam.
#[test]
fn bases_that_are_set_down_together_keep_clear_of_each_other_and_of_foes_and_walls() {
    let (table, radius) = (table(200, 200), inches(0.5));
    let mut crowd =
        Crowd::new(table, [Shape::Rectangle(Rect::new(at(60.0, 60.0), at(63.0, 63.0)))]);
    crowd.add_foe(Disc::new(at(66.0, 64.0), inches(1.8)), inches(1.0));
    let mut room = crowd.clone().room_for(radius);
    for _ in 0..100 {
        let spot = room.spot_near(at(64.0, 64.0), inches(10.0), table.bounds(), |_| true);
        let base = Disc::new(spot.unwrap(), radius);
        assert!(crowd.fits(base), "{base:?}");
        crowd.add_friend(base);
        room.take(base);
    }
    let a_grid_away = at(128.0, 64.0);
    assert_eq!(
        room.spot_near(a_grid_away, Inches::ZERO, table.bounds(), |_| true),
        Some(a_grid_away)
    );
}

#[test]
fn a_search_that_fails_tries_no_more_than_its_region_however_large_the_table() {
    let (room, tries) = (Crowd::new(table(1200, 1200), []).room_for(inches(0.5)), Cell::new(0));
    let nowhere = |_| {
        tries.set(tries.get() + 1);
        false
    };
    let region = Rect::new(at(10.0, 10.0), at(20.0, 20.0));
    assert_eq!(room.spot_near(at(15.0, 15.0), Inches::MAX, region, nowhere), None);
    // That is 21 by 21 spots half an inch apart.
    assert!((300..=441).contains(&tries.get()), "{tries:?}");
}

#[test]
fn a_search_reaches_the_far_corner_of_its_region() {
    let room = Crowd::new(Table::STANDARD, []).room_for(inches(0.5));
    let corner = Rect::new(at(70.0, 46.0), at(72.0, 48.0));
    let spot = room.spot_near(at(1.0, 1.0), Inches::MAX, corner, |_| true);
    assert!(spot.is_some_and(|spot| corner.contains(spot)), "{spot:?}");
}
