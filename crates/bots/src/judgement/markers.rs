//! Where a marker goes, before anyone knows what the missions will be.

use board::{Area, Point, Zone};
use field::Features;

use super::{apart, lattice};

/// What cover for whoever holds a marker is worth, in inches.
const COVER: f32 = 4.0;

/// The more that it may bring its placer, the nearer it is to where his army starts, and the more it
/// wants cover. The more that it may bring the enemy, the farther it is from theirs.
pub(crate) fn marker_spot(
    area: &Area,
    zone: Zone,
    features: &Features,
    [own, theirs]: [f32; 2],
) -> Option<Point> {
    let table = area.table();
    let [home, away] = [zone, zone.opposite()].map(|it| it.heart(table));
    let shelters = features.iter().filter(|it| it.is_shelter()).map(|it| (it.middle(), COVER));
    let open = lattice(table.bounds(), 4, 18).map(|at| (at, 0.0));
    let worth = |(at, cover): (Point, f32)| {
        (at, own * (cover - apart(at, home)) + theirs * apart(at, away) * 0.5)
    };
    let mut spots = Vec::from_iter(shelters.chain(open).map(worth));
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    spots
        .into_iter()
        .map(|it| it.0)
        .find(|it| area.allows(*it))
        .or_else(|| area.legal_spot_near(home))
}

#[cfg(test)]
mod tests {
    use board::{Edge, Inches, Table};

    use super::*;

    #[test]
    fn a_marker_goes_near_home_if_only_its_placer_could_want_it_and_far_from_the_enemy_if_only_they_could()
     {
        let zone = Zone::Strip { edge: Edge::Six, depth: Inches::whole(12) };
        let (table, area) =
            (Table::STANDARD, Area::new(Table::STANDARD, Inches::ZERO).inside(zone));
        let [mine, theirs] = [[1.0, 0.0], [0.0, 1.0]]
            .map(|it| marker_spot(&area, zone, &Features::default(), it).unwrap());
        assert!(apart(mine, zone.heart(table)) < 4.0);
        assert!(apart(theirs, zone.opposite().heart(table)) > 50.0);
    }
}
