use board::{
    Area, Deployment, Disc, Hour, Inches, Mirror, Point, Shape, Table, Terrain, Zone, fair_layout,
};
use proptest::prelude::*;

/// A table part-way through set-up, with a disc to place at `spot`.
#[derive(Clone, Debug)]
struct SetUp {
    table: Table,
    terrain: Vec<Terrain>,
    enemies: Vec<Disc>,
    zone: Zone,
    in_own_zone: bool,
    radius: Inches,
    spot: Point,
}

impl SetUp {
    /// Only the solid things.
    fn ground(&self) -> Area {
        let area = Area::new(self.table, self.radius).clear_of_impassable(&self.terrain);
        let keep_off = |area: Area, enemy: &Disc| area.clear_of("them", *enemy, Inches::whole(1));
        self.enemies.iter().fold(area, keep_off)
    }

    /// Every kind of limit.
    fn area(&self) -> Area {
        let area = self.ground().away_from_edges(Inches::whole(6));
        let area = area.within("the centre", self.table.centre(), Inches::whole(36));
        let spaced = |area: Area, it: &Disc| area.away_from("it", it.centre, Inches::whole(18));
        let area = self.enemies.iter().take(3).fold(area, spaced);
        let zone = self.zone;
        if self.in_own_zone { area.inside(zone) } else { area.outside([zone, zone.opposite()]) }
    }

    fn mirrored(&self, mirror: Mirror) -> Self {
        let mut image = self.clone();
        for piece in &mut image.terrain {
            piece.shape = piece.shape.mirrored(self.table, mirror);
        }
        for enemy in &mut image.enemies {
            enemy.centre = enemy.centre.mirrored(self.table, mirror);
        }
        let spot = self.spot.mirrored(self.table, mirror);
        Self { zone: self.zone.mirrored(mirror), spot, ..image }
    }
}

fn length(hundredths: std::ops::Range<i64>) -> impl Strategy<Value = Inches> {
    hundredths.prop_map(Inches::from_hundredths)
}

/// On the table, or just off it.
fn spot(table: Table) -> impl Strategy<Value = Point> {
    let along = |side: Inches| length(-200..side.hundredths() + 200);
    (along(table.width()), along(table.depth())).prop_map(|(x, y)| Point::new(x, y))
}

fn hour() -> impl Strategy<Value = Hour> {
    prop::sample::select(Hour::all().collect::<Vec<_>>())
}

fn mirror() -> impl Strategy<Value = Mirror> {
    prop_oneof![Just(Mirror::ThreeAndNine), Just(Mirror::TwelveAndSix)]
}

fn zone(table: Table) -> impl Strategy<Value = Zone> {
    let (depth, centre_gap) = (Inches::whole(12), Inches::whole(12));
    let deployments = [
        Deployment::LongEdges { depth },
        Deployment::Quarters { centre_gap },
        Deployment::Ends { centre_gap },
    ];
    prop::sample::select(deployments.map(|deployment| deployment.zones(table)).concat())
}

prop_compose! {
    fn set_up()(
        table in (length(3000..9600), length(3000..9600)).prop_map(|(w, d)| Table::new(w, d).unwrap()),
    )(
        table in Just(table),
        seed in any::<u64>(),
        enemies in prop::collection::vec((spot(table), length(40..300)), 0..8),
        zone in zone(table),
        in_own_zone in any::<bool>(),
        radius in length(0..250),
        spot in spot(table),
    ) -> SetUp {
        let mut terrain = fair_layout(table, seed);
        terrain.iter_mut().step_by(3).for_each(|piece| piece.impassable = true);
        let enemies = enemies.into_iter().map(|(at, radius)| Disc::new(at, radius)).collect();
        SetUp { table, terrain, enemies, zone, in_own_zone, radius, spot }
    }
}

/// The gap between a point and a shape, worked out apart from the board's own arithmetic.
fn clearance(point: Point, shape: Shape) -> f64 {
    let (x, y) = (point.x.as_f64(), point.y.as_f64());
    match shape {
        Shape::Circle(Disc { centre, radius }) => {
            (x - centre.x.as_f64()).hypot(y - centre.y.as_f64()) - radius.as_f64()
        }
        Shape::Rectangle(rect) => {
            let across = (rect.min().x.as_f64() - x).max(x - rect.max().x.as_f64());
            let down = (rect.min().y.as_f64() - y).max(y - rect.max().y.as_f64());
            across.max(0.0).hypot(down.max(0.0)) + across.max(down).min(0.0)
        }
    }
}

/// Every fourth inch of the grid that searches use.
fn samples(table: Table) -> impl Iterator<Item = Point> {
    let Point { x, y } = table.centre();
    let steps = || (-12..=12).map(|step| Inches::whole(4 * step));
    steps().flat_map(move |across| steps().map(move |down| Point::new(x + across, y + down)))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    /// FB-5, FB-6, RE-6
    #[test]
    fn scattered_things_end_on_the_table_and_clear_of_everything_solid(
        it in set_up(), hour in hour(), distance in length(0..6000),
    ) {
        let at = it.area().scatter(it.spot, hour, distance).at;
        let radius = it.radius.as_f64() - 1e-9;
        prop_assert!(-clearance(at, Shape::Rectangle(it.table.bounds())) >= radius);
        for piece in it.terrain.iter().filter(|piece| piece.impassable) {
            prop_assert!(clearance(at, piece.shape) >= radius);
        }
        for &enemy in &it.enemies {
            prop_assert!(clearance(at, Shape::Circle(enemy)) > radius + 1.0);
        }
    }

    /// FB-6
    #[test]
    fn a_scatter_is_shortened_no_more_than_it_must_be(it in set_up(), hour in hour()) {
        let (ground, distance) = (it.ground(), Inches::whole(7));
        let from = ground.legal_spot_near(it.spot).unwrap();
        let landing = ground.scatter(from, hour, distance);
        prop_assert_eq!(landing.stop.is_some(), landing.moved < distance);
        for longer in landing.moved.hundredths() + 1..=distance.hundredths() {
            prop_assert!(ground.check(from.towards(hour, Inches::from_hundredths(longer))).is_err());
        }
    }

    #[test]
    fn a_mirrored_table_scatters_to_the_mirrored_spot(
        it in set_up(), mirror in mirror(), hour in hour(), distance in length(0..1200),
    ) {
        let it = SetUp { spot: it.ground().legal_spot_near(it.spot).unwrap(), ..it };
        let image = it.mirrored(mirror);
        let landing = it.ground().scatter(it.spot, hour, distance);
        let reflected = image.ground().scatter(image.spot, hour.mirrored(mirror), distance);
        prop_assert_eq!(reflected.at, landing.at.mirrored(it.table, mirror));
        prop_assert_eq!(reflected.moved, landing.moved);
    }

    /// Of two equally good spots, either may be the one given.
    #[test]
    fn a_mirrored_table_gives_mirrored_rulings(it in set_up(), mirror in mirror()) {
        let rulings = |it: &SetUp| {
            let area = it.area();
            let mut breaches: Vec<_> =
                area.check(it.spot).err().into_iter().flatten().map(|breach| breach.by).collect();
            breaches.sort();
            let spacing = |spot: Point| it.enemies.iter().take(3).map(|e| e.centre.distance(spot)).min();
            let nudge = area.legal_spot_near(it.spot).map(|spot| spot.distance(it.spot));
            (breaches, nudge, area.farthest_spot().map(spacing))
        };
        prop_assert_eq!(rulings(&it), rulings(&it.mirrored(mirror)));
    }

    #[test]
    fn the_spot_found_is_legal_and_none_is_nearer(it in set_up()) {
        let area = it.area();
        let found = area.legal_spot_near(it.spot);
        prop_assert!(found.is_none_or(|spot| area.check(spot).is_ok()));
        for legal in samples(it.table).filter(|&sample| area.check(sample).is_ok()) {
            prop_assert!(found.is_some_and(|spot| spot.distance(it.spot) <= legal.distance(it.spot)));
        }
    }

    #[test]
    fn an_outline_stays_in_its_area(it in set_up()) {
        let area = it.area();
        prop_assert!(area.outline().concat().into_iter().all(|vertex| area.check(vertex).is_ok()));
    }

    #[test]
    fn absurd_lengths_get_an_answer(
        lengths in prop::array::uniform8(prop_oneof![
            Just(Inches::MAX), Just(-Inches::MAX), Just(Inches::ZERO), length(-5000..5000),
        ]),
        hour in hour(),
    ) {
        let [radius, x, y, a, b, c, d, distance] = lengths;
        let zones = Deployment::Quarters { centre_gap: a }.zones(Table::STANDARD);
        let area = Area::new(Table::STANDARD, radius)
            .outside([zones[0]])
            .within("here", Point::new(a, b), c)
            .clear_of("them", Disc::new(Point::new(b, c), d), a);
        let spot = Point::new(x, y);
        prop_assert_eq!(area.check(spot).is_ok(), area.legal_spot_near(spot) == Some(spot));
        prop_assert!(area.scatter(spot, hour, distance).moved <= distance.max(Inches::ZERO));
        prop_assert!(area.outline().is_empty() || area.has_room());
    }
}
