use board::{Inches, Point, Scene, SceneSquad, Table};
use dice::Seat;
use game::Chronicle;
use print::{ReportFormat, report};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::json;

use super::{NAMES, keep, play, played_out, setup};

/// What a reader sees of a report, with the markup that our words use taken off.
pub(super) fn read(report: &str, format: ReportFormat) -> String {
    match format {
        ReportFormat::Html => {
            let between_tags = report.split('<').filter_map(|it| Some(it.split_once('>')?.1));
            let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
            entities.iter().fold(between_tags.collect(), |text, (a, b)| text.replace(a, b))
        }
        ReportFormat::Markdown => markdown(report)
            .filter_map(|it| if let Event::Text(text) = it { Some(text.to_string()) } else { None })
            .collect(),
        ReportFormat::BbCode => report.to_owned(),
    }
}

pub(super) fn markdown(report: &str) -> Parser<'_> {
    let extras = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES;
    Parser::new_ext(report, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | extras)
}

#[test]
fn each_format_holds_the_result_and_every_award() {
    let mut club = setup("6th", &["master-roster", "engagement"], &NAMES[..2], true);
    club["rules"] = json!("club");
    let mut teams = setup("41kr", &["fog-bank"], &NAMES[..4], false);
    (0..4).for_each(|seat| teams["players"][seat]["team"] = json!(format!("{}", seat % 2)));
    let setups = [
        ("engagement", club),
        ("fourth", setup("4th", &["master-roster"], &NAMES[..2], false)),
        ("own", setup("6th", &[], &NAMES[..2], false)),
        ("fog", setup("6th", &["fog-bank"], &NAMES, true)),
        ("teams", teams),
    ];
    for (name, setup) in setups {
        let chronicle = played_out(&setup, 3).chronicle(Some(Seat::FIRST));
        assert!(!chronicle.awards.is_empty(), "{name}");
        for format in ReportFormat::ALL {
            let report = report(&chronicle, format);
            keep(&format!("{name}.{}", format.key()), &report);
            let text = read(&report, format).to_lowercase();
            let (_, mut rest) = text.rsplit_once("the result").unwrap();
            assert!(rest.contains(&chronicle.result.as_ref().unwrap().text.to_lowercase()));
            let mut in_order: Vec<_> = chronicle.awards.iter().collect();
            in_order.sort_by_key(|award| chronicle.players[award.seat.index()].side);
            for award in in_order {
                for words in [award.reason.to_lowercase(), award.vp.to_string()] {
                    rest = rest.split_once(&words).unwrap_or_else(|| panic!("{name}: {words}")).1;
                }
            }
        }
    }
}

#[test]
fn the_story_has_every_turn_but_no_dice_and_no_bare_beginnings() {
    let game = played_out(&setup("6th", &["engagement"], &NAMES[..2], false), 1);
    let chronicle = game.chronicle(None);
    for format in ReportFormat::ALL {
        let text = read(&report(&chronicle, format), format);
        assert!((1..=5).all(|turn| text.contains(&format!("Turn {turn}"))));
        assert!(!text.contains("turn begins"));
        assert!(game.log(None).all(|line| line.dice.is_none() || !text.contains(&line.text)));
        assert_eq!(text.matches(&chronicle.result.as_ref().unwrap().text).count(), 2);
    }
}

#[test]
fn an_unfinished_game_says_how_far_it_has_got() {
    let setup = setup("6th", &["engagement"], &NAMES[..2], false);
    let unbegun = play(&setup, 2, |_| true);
    let midway = play(&setup, 2, |view| view.turn.is_some_and(|turn| turn.number == 3));
    for format in ReportFormat::ALL {
        assert!(report(&unbegun.chronicle(None), format).contains("still to come"));
        let report = report(&midway.chronicle(None), format);
        keep(&format!("midway.{}", format.key()), &report);
        assert!(report.contains("stands at turn 3"));
    }
}

#[test]
fn a_card_that_the_viewer_never_saw_is_only_a_back() {
    let setup = setup("4th", &["master-roster"], &NAMES[..2], false);
    let game = play(&setup, 2, |view| !view.players[1].cards.is_empty());
    let text = report(&game.chronicle(None), ReportFormat::BbCode);
    assert!(text.contains("Face down (HQ"), "{text}");
}

#[test]
fn a_map_that_is_bare_or_unchanged_is_left_out() {
    let maps = |modules, map| {
        let game = play(&setup("6th", modules, &NAMES[..2], map), 1, |view| view.turn.is_some());
        report(&game.chronicle(None), ReportFormat::Html).matches("<svg").count()
    };
    assert_eq!(maps(&["fog-bank"], false), 0);
    assert_eq!(maps(&["engagement"], true), 1);
}

#[test]
fn a_map_with_units_has_a_key_to_their_players() {
    let game = play(&setup("6th", &["fog-bank"], &NAMES[..3], true), 1, |it| it.turn.is_some());
    let chronicle = game.chronicle(None);
    assert!(report(&chronicle, ReportFormat::Html).contains(r#"class="key""#));
    assert!(report(&chronicle, ReportFormat::Markdown).contains("- **3**, ochre: Cy"));
    assert!(report(&chronicle, ReportFormat::BbCode).contains("C: Cy"));
}

/// A game in its first turn, with this unit of Bo's alone on its map.
fn with_squad(name: &str, models: Vec<Point>) -> Chronicle {
    let game = play(&setup("6th", &["engagement"], &NAMES[..2], false), 1, |it| it.turn.is_some());
    let (name, radius) = (name.to_owned(), Inches::whole(1));
    let squad = SceneSquad {
        counters: Vec::new(),
        build: Default::default(),
        id: 0,
        name,
        seat: 1,
        radius,
        models,
        facing: None,
        states: vec![],
    };
    let scene = Scene { squads: vec![squad], ..Scene::new(Table::STANDARD) };
    let mut chronicle = game.chronicle(None);
    chronicle.frames.iter_mut().for_each(|frame| frame.map = Some(scene.clone()));
    chronicle
}

#[test]
fn a_map_of_a_battle_on_screen_shows_each_model() {
    let chronicle = with_squad("Ferrymen", [30, 36, 42].map(|x| Point::whole(x, 24)).into());
    let page = report(&chronicle, ReportFormat::Html);
    assert!(page.contains(">Ferrymen</text>") && page.contains(r#"class="key""#));
    let post = report(&chronicle, ReportFormat::BbCode);
    let (map, key) = post.split_once("[code]").unwrap().1.split_once("[/code]").unwrap();
    assert_eq!(map.matches('B').count(), 3, "{map}");
    assert!(key.contains("B: Bo."));
}

#[test]
fn a_map_with_endless_models_says_that_it_leaves_some_out() {
    let chronicle = with_squad("Horde", vec![Point::whole(36, 24); 5000]);
    assert!(report(&chronicle, ReportFormat::Html).contains("than a report can hold"));
}

#[test]
fn the_story_leaves_positions_to_its_maps() {
    let game = play(&setup("6th", &["fog-bank"], &NAMES[..2], true), 1, |it| it.turn.is_some());
    let report = report(&game.chronicle(None), ReportFormat::BbCode);
    let (_, story) = report.split_once("THE BATTLE").unwrap();
    assert!(story.contains("places objective 1.") && !story.contains("edge and"), "{story}");
}

#[test]
fn a_format_is_read_from_its_extension() {
    assert!(ReportFormat::ALL.into_iter().all(|format| format.key().parse() == Ok(format)));
    let error = "pdf".parse::<ReportFormat>().unwrap_err().to_string();
    assert_eq!(error, "\"pdf\" is not a report format; use html or md or bbcode");
}
