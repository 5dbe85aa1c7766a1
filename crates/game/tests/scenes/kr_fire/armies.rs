//! What an army may hold, and who leads it.

use army::Points;
use rules::{HouseRules, kr};

use super::*;

fn refusal(anns: &[Squad]) -> String {
    game(anns, &[mob()]).refusal()
}

/// KR-1
#[test]
fn an_army_is_600_points_unless_the_game_says_more() {
    game(&[pikes().card("points", 600)], &[mob()]).start();
    says(&refusal(&[pikes().card("points", 601)]), "the limit is 600");
    game(&[pikes().card("points", 800)], &[mob()]).with("points", 800).start();
}

/// KR-1
#[test]
fn virus_and_vortex_grenades_and_greater_psykers_are_refused() {
    for grenade in ["Virus grenades", "Vortex Grenade"] {
        says(&refusal(&[pikes().unit("gear", json!([grenade]))]), "not allowed");
    }
    let seer = |level: u8| {
        [captain().unit("models", json!([{ "name": "Seer", "stats": TROOPER, "mastery": level }]))]
    };
    game(&seer(1), &[mob()]).start();
    says(&refusal(&seer(2)), "the limit is level 1");
    game(&seer(2), &[mob()]).set("41kr.armies.psyker_level", 2).start();
}

/// KR-1
#[test]
fn one_vehicle_is_allowed_counting_walkers_but_not_bikes() {
    let walker = tank("Strider")
        .unit("speeds", "")
        .unit("models", json!([{ "name": "Strider", "type": "Walker", "stats": "M5 BS3" }]));
    game(&[tank("Wagon"), tank("Cycle").rule("Jetbike")], &[mob()]).start();
    says(&refusal(&[tank("Wagon"), walker]), "2 vehicles; the limit is 1");
}

/// KR-1
#[test]
fn a_special_character_costs_200_points_at_most() {
    let hero = |points: u16| [captain().rule("Special Character").card("points", points)];
    game(&hero(200), &[mob()]).start();
    says(&refusal(&hero(201)), "over 200 points");
}

/// KR-1
#[test]
fn the_percentages_of_2nd_edition_only_warn() {
    let list =
        army(&[captain().rule("Commander").card("category", "characters").card("points", 301)]);
    let roster = import::read(list.to_string().as_bytes(), None).unwrap().roster;
    let report = kr::check(&roster, Points::whole(600), &HouseRules::default());
    assert_eq!((report.problems.len(), report.warnings.len()), (0, 2));
    says(&report.warnings[0].message, "at most 50%");
    says(&report.warnings[1].message, "at least 25%");
}

/// KR-1
#[test]
fn the_sample_armies_are_legal_with_no_warning() {
    let samples = import::samples_41kr();
    assert!(samples.len() >= 4);
    for sample in samples.iter() {
        let report = kr::check(&sample.roster, Points::whole(600), &HouseRules::default());
        assert!(report.problems.is_empty() && report.warnings.is_empty(), "{report:?}");
    }
}

/// KR-2
#[test]
fn a_veteran_sergeant_leads_with_a_rating_one_less_and_at_least_1() {
    let starter = |anns: &[Squad], rating: u8, faces: [u8; 2]| {
        let plan = game(anns, &[mob()]).player(ANN, "strategy_rating", rating);
        let mut field = Field(plan.start());
        field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &faces[..1]);
        field.roll(BO, "first-turn-roll", &faces[1..]).until("movement").asked("movement")
    };
    let sergeant = || pikes().rule("Veteran Sergeant");
    assert_eq!(starter(&[sergeant()], 3, [4, 4]), [BO]);
    assert_eq!(starter(&[sergeant()], 3, [6, 4]), [ANN]);
    assert_eq!(starter(&[sergeant(), captain().rule("Commander")], 3, [5, 4]), [ANN]);
    assert_eq!(starter(&[sergeant()], 1, [4, 1]), [ANN]);
}

/// KR-2, 2E-8
#[test]
fn an_army_needs_a_commander_a_veteran_sergeant_or_at_least_a_character() {
    let findings = |squad: Squad| {
        let list = army(&[squad, mob()]).to_string();
        let roster = import::read(list.as_bytes(), None).unwrap().roster;
        let report = kr::check(&roster, Points::whole(600), &HouseRules::default());
        [report.problems, report.warnings]
            .map(|all| all.iter().filter(|it| it.rule == "KR-2").count())
    };
    assert_eq!(findings(pikes()), [1, 0]);
    assert_eq!(findings(captain().card("category", "characters")), [0, 1]);
    assert_eq!(findings(captain().rule("Commander")), [0, 0]);
    assert_eq!(findings(pikes().rule("Veteran Sergeant")), [0, 0]);
}
