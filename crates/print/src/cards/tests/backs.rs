use army::Force;

use super::*;

/// MR-4
#[test]
fn a_back_shows_the_category_and_nothing_else() {
    let names = ["HQ", "TROOPS", "ELITES", "FAST ATTACK", "HEAVY SUPPORT"];
    for (category, name) in Category::STANDARD.into_iter().zip(names) {
        assert_eq!(text(&print(Card { category, ..squad() }).back), name);
    }
    assert_eq!(text(&print(bare("Colossus", Category::named("Lord of War"))).back), "LORD OF WAR");
}

/// MR-4
#[test]
fn the_scouts_ability_marks_a_back_and_a_name_does_not() {
    assert_eq!(text(&print(Card { scouts: true, ..squad() }).back), "TROOPS SCOUTS");
    assert_eq!(text(&print(bare("Scout Squad", Category::Troops)).back), "TROOPS");
}

/// MR-4, MR-11
#[test]
fn backs_of_one_kind_are_identical_whatever_the_front_or_force() {
    let reserve = Card { force: Force::Auxiliary, ..bare("Ополчение", Category::Troops) };
    assert_eq!(print(wordy_squad()).back, print(reserve).back);
}

/// MR-4
#[test]
fn a_page_of_backs_has_nothing_but_backs() {
    let pages = pages(&[&roster([squad(), wordy_squad(), squad()])], DUPLEX);
    assert_eq!(text(&pages[1]), "TROOPS TROOPS TROOPS");
    assert_eq!(pages[1].len(), 3);
}

#[test]
fn each_standard_category_has_its_own_emblem() {
    let emblems = Category::STANDARD.map(|category| {
        let mut marks = print(bare("", category)).back;
        marks.retain(|mark| matches!(mark, Mark::Fill(..)));
        marks
    });
    for (index, emblem) in emblems.iter().enumerate() {
        assert!(!emblems[..index].contains(emblem));
    }
}

/// MR-3, MR-11
#[test]
fn there_is_one_back_for_each_selection_however_long_it_is() {
    let roster = roster([wordy_squad(), squad(), wordy_squad(), squad(), squad()]);
    for options in every_option() {
        let sides: Vec<_> = pages(&[&roster], options).iter().flat_map(sides).collect();
        assert_eq!(sides.len(), 10);
        assert_eq!(sides.iter().filter(|side| text(&side.marks) == "TROOPS").count(), 5);
    }
}

#[test]
fn a_long_edge_flip_puts_each_back_behind_its_own_front() {
    let roster = roster(Category::STANDARD.map(|category| bare("Band", category)));
    for paper in Paper::ALL {
        let width = paper.size().width;
        let pages = pages(&[&roster], CardOptions { paper, ..DUPLEX });
        assert_eq!(pages.len(), 4);
        for sheet in pages.chunks(2) {
            assert_says(&sheet[0], &["long edge"]);
            let backs = sides(&sheet[1]);
            for Side { place, marks } in sides(&sheet[0]) {
                let flipped = kurbo::Point::new(width - place.x1, place.y0);
                let back = backs.iter().find(|it| it.place.origin().distance(flipped) < 1e-9);
                assert_says(&marks, &[&text(&back.unwrap().marks)]);
            }
        }
    }
}

#[test]
fn a_fold_over_back_joins_its_front_along_the_fold_and_both_are_upright() {
    let roster = roster([squad(), bare("Warden", Category::Hq)]);
    let pages = pages(&[&roster], CardOptions { layout: CardLayout::FoldOver, ..DUPLEX });
    assert_eq!(pages.len(), 1);
    let sides = sides(&pages[0]);
    for (pair, category) in sides.chunks(2).zip(["TROOPS", "HQ"]) {
        let (front, back) = (pair[0].place, pair[1].place);
        assert!((front.x1 - back.x0).abs() < 1e-9 && front.y0 == back.y0);
        assert_eq!(text(&pair[1].marks), category);

        let is_fold = |it: &Rect| it.width() == 0.0 && it.y0 < front.y0 && it.y1 > front.y1;
        let fold = testing::shapes(&pages[0]).into_iter().find(is_fold).unwrap();
        assert!((fold.x0 - front.x1).abs() < 1e-9);
        let mut lines = testing::lines(&pages[0]);
        lines.retain(|line| front.union(back).contains_rect(line.bounds));
        assert!(lines.iter().all(|line| line.upright));
    }
}

/// MR-11
#[test]
fn every_part_of_a_back_that_is_behind_the_front_s_text_has_a_thread_across_it() {
    use kurbo::{ParamCurveNearest, Point};
    let dashed = |mark: Mark| match mark {
        Mark::Stroke(path, pen) if pen.dash.is_some() => Some(path),
        _ => None,
    };
    let threads: Vec<_> = print(squad()).back.into_iter().filter_map(dashed).collect();
    let behind_text = FACE.inset(-6.0);
    for (across, down) in (0..=10).flat_map(|across| (0..=10).map(move |down| (across, down))) {
        let x = behind_text.x0 + behind_text.width() * f64::from(across) / 10.0;
        let spot = Point::new(x, behind_text.y0 + behind_text.height() * f64::from(down) / 10.0);
        // That is half the height of the smallest type.
        let is_near = |line: kurbo::PathSeg| line.nearest(spot, 0.01).distance_sq <= 2.5 * 2.5;
        assert!(threads.iter().filter(|path| path.segments().any(is_near)).count() >= 3, "{spot}");
    }
}
