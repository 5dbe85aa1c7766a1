use super::*;
use crate::{PrintError, cards};

#[test]
fn cards_are_three_by_five_inches_with_a_cut_mark_in_line_with_each_edge() {
    for paper in Paper::ALL {
        let page = &pages(&[&roster(vec![squad(); 4])], CardOptions { paper, ..DUPLEX })[0];
        let strokes: Vec<_> =
            page.iter().filter(|it| matches!(it, Mark::Stroke(..))).cloned().collect();
        let cuts = testing::shapes(&strokes);
        let near = |a: f64, b: f64| (a - b).abs() < 1e-9;
        assert_eq!(sides(page).len(), 4);
        for Side { place, .. } in sides(page) {
            assert!(near(place.width(), 216.0) && near(place.height(), 360.0));
            for x in [place.x0, place.x1] {
                assert_eq!(cuts.iter().filter(|cut| near(cut.x0, x) && near(cut.x1, x)).count(), 2);
            }
            for y in [place.y0, place.y1] {
                assert_eq!(cuts.iter().filter(|cut| near(cut.y0, y) && near(cut.y1, y)).count(), 2);
            }
            assert!(!cuts.iter().any(|cut| cut.overlaps(place)));
        }
    }
}

#[test]
fn nothing_is_within_a_quarter_inch_of_the_papers_edge() {
    let roster = Roster { name: "Levy ".repeat(200), ..roster(vec![wordy_squad(); 4]) };
    for options in every_option() {
        for page in pages(&[&roster], options) {
            testing::assert_tidy(&page, options.paper.size().to_rect().inset(-18.0));
        }
    }
}

#[test]
fn each_roster_starts_on_a_new_piece_of_paper() {
    let first = roster([wordy_squad()]);
    let second = Roster { name: "Hill Clans".into(), ..roster([squad()]) };
    let start = |layout| {
        let pages = pages(&[&first, &second], CardOptions { layout, ..DUPLEX });
        pages.iter().position(|page| text(page).contains("Hill Clans"))
    };
    // Front, back, continuation and a blank; or the card and its continuation.
    assert_eq!(start(CardLayout::Duplex), Some(4));
    assert_eq!(start(CardLayout::FoldOver), Some(2));
}

#[test]
fn identical_long_cards_share_a_continuation_and_others_have_their_own() {
    let other = Card { name: "Dyke Patrol".into(), ..wordy_squad() };
    let pages = pages(&[&roster([wordy_squad(), wordy_squad(), other])], DUPLEX);
    assert_eq!(pages.len(), 4);
    assert!(
        text(&pages[2]).starts_with("Fen Patrol") && text(&pages[3]).starts_with("Dyke Patrol")
    );
}

#[test]
fn the_margin_names_the_roster_its_faction_and_its_rating() {
    let roster =
        Roster { faction: Some("Fenfolk".into()), strategy_rating: Some(2), ..roster([squad()]) };
    assert_says(&pages(&[&roster], DUPLEX)[0], &["Marsh Levy · Fenfolk · Strategy Rating 2"]);
}

#[test]
fn the_same_roster_gives_the_same_small_file() {
    let roster = roster([squad(), wordy_squad()]);
    let pdf = cards(&[&roster], DUPLEX).unwrap();
    assert_eq!(pdf, cards(&[&roster], DUPLEX).unwrap());
    assert!(pdf.bytes.len() < 100_000, "one whole font would be larger than this");
}

#[test]
fn accents_greek_and_cyrillic_print_and_other_scripts_are_warned_of() {
    let warnings = |name| {
        let roster = roster([Card { notes: String::from(name), ..bare(name, Category::Hq) }]);
        cards(&[&roster], DUPLEX).unwrap().warnings
    };
    assert!(warnings("Żółć Größe Ce\u{301}sar Ωμέγα Ёжики Їжак").is_empty());
    assert_eq!(warnings("軍 軍"), ["The font lacks these characters, which print as boxes: 軍"]);
    assert!(warnings("שלום")[0].contains("right-to-left"));
}

#[test]
fn an_empty_roster_is_warned_of_and_no_cards_at_all_is_an_error() {
    let empty = roster([]);
    assert_eq!(cards(&[], DUPLEX), Err(PrintError::NoCards));
    assert_eq!(cards(&[&empty], DUPLEX), Err(PrintError::NoCards));
    let pdf = cards(&[&roster([squad()]), &empty], DUPLEX).unwrap();
    assert_eq!(pdf.warnings, ["List 2 has no cards."]);
}

#[test]
fn options_have_the_same_names_on_the_command_line_and_in_json() {
    let options =
        CardOptions { paper: " Letter".parse().unwrap(), layout: "fold-over".parse().unwrap() };
    assert_eq!(options, CardOptions { paper: Paper::Letter, layout: CardLayout::FoldOver });
    let json = |options| serde_json::to_string(&options).unwrap();
    assert_eq!(json(options), r#"{"paper":"letter","layout":"fold-over"}"#);
    assert_eq!(json(CardOptions::default()), r#"{"paper":"a4","layout":"duplex"}"#);
    let error = "a5".parse::<Paper>().unwrap_err();
    assert_eq!(error.to_string(), "\"a5\" is not a paper size; use a4 or letter");
}
