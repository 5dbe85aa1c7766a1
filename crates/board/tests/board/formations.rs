use board::{Area, Formation, Inches, Table};

use crate::{at, inches};

/// FB-8
#[test]
fn rings_fill_up_at_seven_and_nineteen_models() {
    let radius = |models| Formation::new(models, inches(1.0)).radius().as_f64();
    assert_eq!(
        [0, 1, 2, 7, 8, 13, 19, 20].map(radius),
        [0., 0.5, 1.5, 1.51, 2.24, 2.24, 2.51, 3.15]
    );
}

/// FB-8
#[test]
fn every_model_touches_an_earlier_one_and_overlaps_none() {
    for base in [25, 32, 40, 60].map(Inches::from_mm) {
        let positions = Formation::new(50, base).positions(at(30.0, 20.0));
        assert_eq!((positions.len(), positions[0]), (50, at(30.0, 20.0)));
        for (placed, model) in positions.iter().enumerate().skip(1) {
            let nearest = positions[..placed].iter().map(|it| it.distance(*model)).min().unwrap();
            assert!((base..=base + inches(0.02)).contains(&nearest), "{placed}: {nearest}");
        }
    }
}

/// FB-9
#[test]
fn a_spot_that_holds_one_model_may_not_hold_the_formation() {
    let area = |models| Area::new(Table::STANDARD, Formation::new(models, inches(1.0)).radius());
    let fits = |models| area(models).check(at(2.0, 20.0)).is_ok();
    assert_eq!([1, 7, 8, u16::MAX].map(fits), [true, true, false, false]);
}
