use board::{
    Crowd, Disc, Hour, Inches, Mover, Point, Ranks, Rect, Segment, Shape, Table, Template, Under,
};

fn disc(x: i32, y: i32, radius: i32) -> Disc {
    Disc::new(Point::whole(x, y), Inches::whole(radius))
}

fn line(from: (i32, i32), to: (i32, i32)) -> Segment {
    Segment::new(Point::whole(from.0, from.1), Point::whole(to.0, to.1))
}

#[test]
fn a_line_crosses_what_it_passes_through_and_not_what_it_grazes() {
    let square = Shape::Rectangle(Rect::new(Point::whole(10, 10), Point::whole(20, 20)));
    assert_eq!(line((0, 15), (30, 15)).entry(square), Some(Inches::whole(10)));
    assert!(!line((0, 10), (30, 10)).crosses(square) && !line((0, 20), (20, 0)).crosses(square));
    assert_eq!(line((0, 3), (30, 3)).entry(disc(15, 0, 5).into()), Some(Inches::whole(11)));
    assert!(
        !line((0, 5), (30, 5)).cuts(disc(15, 0, 5)) && !line((0, 0), (9, 0)).cuts(disc(15, 0, 5))
    );
}

#[test]
fn a_template_covers_a_base_wholly_partly_or_not_at_all() {
    let blast = Template::Blast(disc(10, 10, 3));
    assert_eq!(
        [12, 13, 14].map(|x| blast.covers(disc(x, 10, 1))),
        [Some(Under::Wholly), Some(Under::Partly), None]
    );
    let flame = Template::Flame(line((10, 10), (18, 10)));
    assert_eq!(
        [(11, 10), (17, 10), (11, 12), (20, 10)].map(|(x, y)| flame.covers(disc(x, y, 1))),
        [Some(Under::Partly), Some(Under::Wholly), None, None]
    );
}

#[test]
fn ranks_keep_every_model_a_pitch_from_the_next_whichever_way_they_face() {
    for (models, hour) in (1..40).zip(Hour::all().cycle()) {
        let spots: Vec<_> =
            Ranks { models, pitch: Inches::whole(2) }.spots(Point::whole(30, 30), hour).collect();
        let nearest = |nth: usize| {
            spots[..nth].iter().map(|other| other.distance(spots[nth]).on_tape()).min()
        };
        assert!(
            spots.len() == models && (1..models).all(|nth| nearest(nth) == Some(Inches::whole(2))),
            "{models} at {hour}"
        );
    }
}

#[test]
fn a_walker_goes_round_a_wall_and_stops_short_of_a_foe_but_a_leaper_passes_over() {
    let mut crowd = Crowd::new(Table::STANDARD, [disc(15, 10, 2).into()]);
    let mover =
        |inches| Mover { base: disc(10, 10, 1), allowance: Inches::whole(inches), leaps: false };
    assert!(
        !crowd.can_reach(mover(10), Point::whole(20, 10))
            && crowd.can_reach(mover(16), Point::whole(20, 10))
    );
    crowd.add_foe(disc(10, 20, 1), Inches::whole(1));
    assert_eq!(crowd.walk(mover(30), Point::whole(10, 30)).y.on_tape(), Inches::whole(17));
    assert!(crowd.can_reach(Mover { leaps: true, ..mover(20) }, Point::whole(10, 30)));
}

proptest::proptest! {
    #[test]
    fn a_search_of_what_is_filed_misses_nothing_and_keeps_its_order(
        corners in proptest::collection::vec(proptest::array::uniform4(-900_i64..30_000), 1..150),
    ) {
        let rect = |[a, b, c, d]: [i64; 4]| {
            board::Rect::new(Point::from_hundredths(a, b), Point::from_hundredths(c, d))
        };
        let rects: Vec<_> = corners.into_iter().map(rect).collect();
        let (filed, wanted) = (board::Filed::new(&rects[1..], |it| *it), rects[0]);
        let touches = |it: &&board::Rect| it.grown(Inches::from_hundredths(1)).overlaps(wanted);
        assert!(filed.near(wanted).filter(touches).eq(rects[1..].iter().filter(touches)));
    }
}
