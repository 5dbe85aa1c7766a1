use serde_json::json;

use super::toy::{ANN, BO, Scene, Shy, Step};
use crate::{AnswerError, harness, record::Manner};

#[test]
fn both_seats_are_asked_at_once_and_one_answer_leaves_the_others_id() {
    let mut scene = Scene::new();
    let bos = scene.id(BO, "bid");
    scene.say(ANN, "bid", 1);
    assert!(scene.open(ANN, "bid").is_none());
    assert_eq!(scene.id(BO, "bid"), bos);
    scene.say(BO, "bid", 2);
    assert!(scene.open(BO, "throw").is_some());
}

#[test]
fn an_answer_sent_twice_does_no_harm_and_another_on_its_id_is_stale() {
    let mut scene = Scene::new();
    let id = scene.id(ANN, "bid");
    assert_eq!(scene.send(BO, &id, json!(2)), Err(AnswerError::Stale));
    assert_eq!(scene.send(ANN, &id, json!(2)), Ok(true));
    scene.reload(Shy::new(2));
    assert_eq!(scene.send(ANN, &id, json!(2)), Ok(false));
    assert_eq!(scene.send(ANN, &id, json!(1)), Err(AnswerError::Stale));
    assert_eq!(scene.send(BO, &id, json!(2)), Err(AnswerError::Stale));
    assert_eq!(scene.send(ANN, "nonsense", json!(2)), Err(AnswerError::Stale));
}

#[test]
fn a_refused_answer_changes_nothing() {
    let mut scene = Scene::ann_to_throw();
    let (id, before) = (scene.id(ANN, "throw"), scene.view(ANN));
    let answers =
        [json!({"faces": [7, 1]}), json!({"faces": [4]}), json!({"outcome": 3}), json!(4)];
    for answer in answers {
        assert!(matches!(scene.send(ANN, &id, answer), Err(AnswerError::Illegal(_))));
    }
    assert_eq!(scene.view(ANN), before);
}

#[test]
fn the_log_says_which_of_three_ways_a_roll_was_answered() {
    let ways = [
        (json!("roll"), Manner::App, 2),
        (json!({"faces": [4, 3]}), Manner::Faces, 2),
        (json!({"outcome": 1}), Manner::Outcome, 0),
    ];
    for (answer, manner, faces) in ways {
        let mut scene = Scene::ann_to_throw();
        scene.say(ANN, "throw", answer);
        let dice = scene.referee.journal().log(None).find_map(|line| line.dice.clone()).unwrap();
        assert_eq!((dice.manner, dice.faces.len()), (manner, faces));
        assert!(manner == Manner::App || scene.state().points == [1, 0]);
    }
}

#[test]
fn a_pushed_step_runs_first_and_changes_the_roll_that_it_put_off() {
    let mut scene = Scene::ann_to_throw();
    let before_ducking = scene.id(ANN, "throw");
    scene.say(BO, "duck", true);
    assert_eq!(scene.send(ANN, &before_ducking, json!("roll")), Err(AnswerError::Stale));
    scene.throw(BO, "duck", &[3]).throw(ANN, "throw", &[4, 5]);
    assert_eq!(scene.state().points, [1, 0]);
}

#[test]
fn an_option_goes_out_when_the_next_die_is_rolled() {
    let mut scene = Scene::ann_to_throw();
    assert!(scene.open(BO, "duck").is_some());
    scene.throw(ANN, "throw", &[1, 1]);
    assert!(scene.open(BO, "duck").is_none());
}

#[test]
fn a_reroll_holds_nothing_up_and_can_be_taken_after_its_step_has_ended() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[1, 6]);
    assert_eq!(scene.state().points, [1, 0]);
    assert!(scene.open(BO, "bid").is_some());

    scene.reload(Shy::new(2));
    scene.say(ANN, "again", true).throw(ANN, "rethrow", &[6, 6]);
    assert_eq!((scene.state().points, scene.state().rounds_left), ([2, 0], 1));
    assert!(scene.open(ANN, "again").is_none());
}

#[test]
fn a_reroll_goes_out_when_play_is_seen_to_move_on() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[1, 1]).say(BO, "cheer", true);
    assert!(scene.open(ANN, "again").is_none());
}

#[test]
fn a_reload_in_mid_step_keeps_answers_ids_and_clocks() {
    let mut scene = Scene::new();
    scene.now = 25;
    scene.say(ANN, "bid", 3);
    let (views, records) = ([scene.view(ANN), scene.view(BO)], scene.stored.len());
    scene.reload(Shy::new(2));
    assert_eq!([scene.view(ANN), scene.view(BO)], views);
    assert_eq!(scene.stored.len(), records);
    assert_eq!(scene.referee.waiting().next().unwrap().deadline, Some(60));
}

#[test]
fn a_corrected_rule_leaves_finished_steps_alone() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[4, 4]);
    scene.reload(Shy { needs: 6, ..Shy::new(2) });
    assert_eq!(scene.state().points, [2, 0]);
}

#[test]
fn a_corrected_rule_asks_again_for_what_it_changed_in_the_open_step() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[4, 4]).say(ANN, "again", true);
    let cheer = scene.id(BO, "cheer");
    scene.reload(Shy { needs: 6, ..Shy::new(2) });
    assert_eq!(scene.id(BO, "cheer"), cheer);
    scene.throw(ANN, "throw", &[4, 4]).throw(ANN, "rethrow", &[5, 6]);
    assert_eq!(scene.state().points, [1, 0]);
}

#[test]
fn private_answers_cannot_be_counted_from_another_seat() {
    let (mut hasty, mut dithering) = (Scene::new(), Scene::new());
    for scene in [&mut hasty, &mut dithering] {
        scene.say(BO, "cheer", true);
    }
    dithering.say(ANN, "bid", 1).say(ANN, "undo", true).say(ANN, "bid", 3);
    assert_eq!(dithering.view(BO), hasty.view(BO));

    dithering.say(ANN, "undo", true).say(ANN, "bid", 2);
    hasty.say(ANN, "bid", 2);
    for scene in [&mut hasty, &mut dithering] {
        scene.say(BO, "bid", 1).throw(ANN, "throw", &[2, 5]);
    }
    assert_eq!(dithering.view(BO), hasty.view(BO));
}

#[test]
fn random_play_finds_no_fault() {
    for seed in 0..200 {
        let played = harness::play(Shy::new(4), Step::Bid, seed, &[]);
        assert_eq!(played.err(), None, "seed {seed}");
    }
}
