use serde_json::json;

use super::toy::{ANN, BO, Scene};
use crate::{AnswerError, record::Manner};

#[test]
fn undo_is_free_until_it_would_cross_something() {
    let mut scene = Scene::ann_to_throw();
    scene.say(ANN, "cheer", true).say(ANN, "undo", true);
    assert_eq!(scene.state().cheers, 0);
}

#[test]
fn an_id_never_returns_after_undo() {
    let mut scene = Scene::new();
    let first = scene.id(ANN, "bid");
    scene.say(ANN, "bid", 1).say(ANN, "undo", true);
    assert_ne!(scene.id(ANN, "bid"), first);
    assert_eq!(scene.send(ANN, &first, json!(2)), Err(AnswerError::Stale));
}

#[test]
fn undoing_a_private_answer_leaves_the_other_seats() {
    let mut scene = Scene::new();
    scene.say(ANN, "bid", 1).say(BO, "bid", 3).say(ANN, "undo", true);
    scene.say(ANN, "bid", 2).say(BO, "sure", true);
    assert_eq!(scene.state().bids_seen, [[2, 3]]);
}

#[test]
fn undo_across_another_seats_answer_needs_consent() {
    let mut scene = Scene::ann_to_throw();
    scene.say(ANN, "cheer", true).say(BO, "cheer", true).say(ANN, "undo", true);
    assert_eq!(scene.state().cheers, 2);
    scene.say(BO, "consent", "yes");
    assert_eq!(scene.state().cheers, 0);
}

#[test]
fn undo_across_a_roll_needs_consent_and_the_log_keeps_the_roll() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[6, 1]).say(ANN, "undo", true).say(BO, "consent", "no");
    assert_eq!(scene.state().points, [1, 0]);

    scene.say(ANN, "undo", true).say(BO, "consent", "yes");
    assert_eq!(scene.state().points, [0, 0]);
    let roll = scene.referee.journal().log(None).find(|line| line.dice.is_some()).unwrap();
    assert!(roll.struck);
}

#[test]
fn what_was_seen_stays_known_after_undo() {
    let mut scene = Scene::ann_to_throw();
    scene.say(BO, "undo", true).say(ANN, "consent", "yes");
    assert!(scene.open(BO, "bid").is_some());
    assert_eq!(scene.state().bids_seen, [[2, 1]]);
}

#[test]
fn a_request_can_be_withdrawn_and_otherwise_stays_open_while_play_goes_on() {
    let mut scene = Scene::ann_to_throw();
    scene.say(BO, "undo", true).say(BO, "withdraw", true);
    assert!(scene.open(ANN, "consent").is_none());
    scene.say(BO, "undo", true).throw(ANN, "throw", &[1, 1]);
    assert!(scene.open(ANN, "consent").is_some());
    scene.say(ANN, "consent", "yes");
    assert!(scene.open(ANN, "throw").is_none() && scene.open(BO, "withdraw").is_none());
}

#[test]
fn players_who_agree_overrule_a_roll() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[1, 1]).say(BO, "overrule", json!({"outcome": 2}));
    assert_eq!(scene.state().points, [0, 0]);
    scene.say(ANN, "consent", "yes");
    assert_eq!(scene.state().points, [2, 0]);
    let rolls =
        scene.referee.journal().log(None).filter_map(|l| Some((l.dice.clone()?.manner, l.struck)));
    assert_eq!(rolls.collect::<Vec<_>>(), [(Manner::Faces, true), (Manner::Overruled, false)]);
}

#[test]
fn a_roll_is_overruled_by_its_faces_as_well_as_by_its_outcome() {
    let mut scene = Scene::ann_to_throw();
    scene.throw(ANN, "throw", &[1, 1]);
    let id = scene.id(BO, "overrule");
    for faces in [json!([6]), json!([6, 7])] {
        assert!(matches!(
            scene.send(BO, &id, json!({"faces": faces})),
            Err(AnswerError::Illegal(_))
        ));
    }
    scene.say(BO, "overrule", json!({"faces": [6, 1]})).say(ANN, "consent", "yes");
    assert_eq!(scene.state().points, [1, 0]);
}
