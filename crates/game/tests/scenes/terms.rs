//! What can be played together, and what every game shares.

use crate::scene::{ANN, BO, plan, says};

#[test]
fn a_forbidden_combination_is_refused_with_the_reason() {
    says(&plan("41kr", &["master-roster", "fog-bank"]).refusal(), "2nd edition has no slots");
    says(&plan("6th", &["engagement", "fog-bank"]).refusal(), "each set up the table");
    says(&plan("6th", &["engagement"]).players(3).refusal(), "is for two players, not 3");
    says(
        &plan("4th", &["master-roster", "fog-bank"]).players(3).refusal(),
        "Master Roster is for two",
    );
    says(&plan("4th", &[]).players(3).refusal(), "a game is for two players");
    says(&plan("4th", &["fog-bank"]).players(1).refusal(), "two to eight players");
    let one_team = plan("6th", &["fog-bank"]).player(ANN, "team", "A").player(BO, "team", "A");
    says(&one_team.refusal(), "at least two sides");
}

#[test]
fn a_table_too_small_for_the_scenario_is_refused_with_the_reason() {
    let engagement = |width, depth| plan("6th", &["engagement"]).table(width, depth).refusal();
    says(&engagement(72, 24), "in Pitched Battle there is no room in No Man's Land");
    says(&engagement(36, 36), "in Recon there is no room in the 3 o'clock end");
    says(&plan("6th", &["fog-bank"]).table(48, 11).refusal(), r#"the Fog Bank needs 12" each way"#);
    says(&plan("4th", &[]).table(48, 30).refusal(), "in Seek and Destroy there is no room");
}

#[test]
fn time_called_ends_every_kind_of_game_at_the_close_of_its_game_turn() {
    let games = [
        plan("4th", &[]),
        plan("4th", &["master-roster"]),
        plan("6th", &[]),
        plan("6th", &["engagement"]),
        plan("41kr", &["fog-bank"]).players(3),
    ];
    for game in games {
        let mut scene = game.start();
        scene.play_while(|scene| scene.view(None).turn.is_none_or(|turn| turn.number < 2));
        scene.say(BO, "time", true);
        assert!(!scene.offers(ANN, "time"));
        let turns = scene.finish().log(None).matches("turn begins").count();
        assert_eq!(turns, 2 * scene.seats().count());
    }
}

#[test]
fn time_cannot_be_called_once_the_last_turn_is_over() {
    assert!(!plan("4th", &[]).start().until("reckon").offers(ANN, "time"));
}

/// RE-21, KR-11
#[test]
fn the_checklist_limits_reserves_only_where_the_game_does() {
    for (edition, waiting) in [("6th", "Any units"), ("41kr", "Up to half the cards")] {
        let scene = plan(edition, &["engagement"]).start();
        let [_, (_, tasks), ..] = scene.game.checklist().stages;
        says(&tasks.iter().find(|task| task.name == "Deploy").unwrap().text, waiting);
    }
}
