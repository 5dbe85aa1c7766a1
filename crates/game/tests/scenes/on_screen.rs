//! A person's battle on screen: what is offered happens, and the other side's turn can be watched.

use board::{Inches, Point, SceneSquad};
use engine::{Choice, Shape};
use proptest::{prelude::*, sample::Index};
use serde_json::json;

use crate::scene::{ANN, BO, Scene, plan, says};

/// Ann has a sample army, and Bo is a bot.
fn battle(army: usize, bot: &str, seed: u64) -> Scene {
    let roster = json!(import::samples_41kr()[army].roster);
    let plan = plan("41kr", &[]).with("screen", true).seed(seed);
    plan.player(ANN, "roster", roster).player(BO, "bot", bot).start()
}

fn choices(scene: &Scene, key: &str) -> Vec<Choice> {
    match scene.request(ANN, key).shape {
        Shape::One { options } => options,
        _ => Vec::new(),
    }
}

fn squad(scene: &Scene, id: u16) -> Option<SceneSquad> {
    scene.view(None).map.scene.squads.into_iter().find(|squad| squad.id == id)
}

/// What the log gains by an answer.
fn told(scene: &mut Scene, key: &str, answer: &str) -> String {
    let before = scene.log(None).len();
    scene.say(ANN, key, answer);
    if scene.offers(ANN, "weapons") {
        scene.accept(ANN, "weapons");
    }
    scene.log(None)[before..].to_owned()
}

/// Whether the other side broke in, after which no preview is owed.
fn was_interrupted(scene: &Scene, story: &str) -> bool {
    story.contains("Bo · ") || story.contains("Overwatch") || scene.offers(ANN, "react")
}

fn check_shots(scene: &Scene) {
    for shot in choices(scene, "plan").iter().filter(|it| it.id.starts_with("shoot")) {
        let mut tried = scene.clone();
        let story = told(&mut tried, "plan", &shot.id);
        let hint = shot.detail.clone().unwrap_or_default();
        assert!(!hint.contains(" 0 weapons") && !hint.contains("No model"), "{hint}");
        assert!(story.contains("Ann · ") || was_interrupted(&tried, &story), "{hint}\n{story}");
    }
}

fn check_charges(scene: &Scene) {
    for target in choices(scene, "charge-target") {
        let (mut tried, hint) = (scene.clone(), target.detail.unwrap_or_default());
        let mut story = told(&mut tried, "charge-target", &target.id);
        if tried.offers(ANN, "plan") {
            story = told(&mut tried, "plan", "charge");
        }
        if !hint.contains("on a roll of")
            && !was_interrupted(&tried, &story)
            && !story.contains("Fear")
        {
            assert_eq!(
                story.contains("makes contact"),
                hint.starts_with("It reaches"),
                "{hint}\n{story}"
            );
        }
    }
}

/// Moves to a corner of the yellow ground.
fn check_move(scene: &mut Scene, pick: Index) {
    let request = scene.request(ANN, "move");
    let (Shape::Spot { reach, .. }, Some(unit)) = (request.shape, request.ask.unit) else {
        panic!("a move is a unit's, and is to a spot")
    };
    let id = scene.game.prompts(ANN).find(|it| it.request.ask.key == "move").unwrap().id;
    let goal = json!(pick.get(&reach));
    let Some(preview) = scene.game.preview(ANN, &id, &goal) else {
        scene.accept(ANN, "move");
        return;
    };
    let (before, lines) = (squad(scene, unit).unwrap().models, scene.log(None).len());
    // Where it can't go at all, the outline comes in to its middle.
    let goes = Point::mean(before.iter().copied())
        .is_some_and(|middle| !middle.is_within(Inches::whole(1), *pick.get(&reach)));
    assert!(!goes || !preview.text.contains("held up"), "{}", preview.text);
    let story = scene.say(ANN, "move", goal).log(None)[lines..].to_owned();
    // A move's own dice, as for dangerous ground, may kill.
    if !was_interrupted(scene, &story) && !story.contains("Ann · ") {
        let shown = if preview.models.is_empty() { before } else { preview.models };
        let models = squad(scene, unit).unwrap().models;
        assert!(models.iter().all(|model| shown.contains(model)), "{}\n{story}", preview.text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(6) })]

    /// 2E-1, KR-4, KR-12
    #[test]
    fn every_offered_shot_move_and_charge_happens_as_it_was_shown(
        army in 0..4_usize,
        seed: u64,
        picks in prop::collection::vec(any::<Index>(), 90),
    ) {
        let mut scene = battle(army, "bold", seed);
        for pick in picks {
            let Some((_, key)) = scene.prompts().into_iter().next() else { break };
            match key.as_str() {
                "move" => { check_move(&mut scene, pick); continue; }
                "plan" => check_shots(&scene),
                "charge-target" => check_charges(&scene),
                _ => {}
            }
            let is_plain = |it: &Choice| ["walk", "run", "charge", "shoot", "drive"].iter().any(|id| it.id.starts_with(id));
            let mut options = choices(&scene, &key);
            options.retain(|it| if key == "plan" { is_plain(it) } else { it.unit.is_some() && key != "react" });
            match options.is_empty() {
                true if key == "plan" => scene.say(ANN, "plan", "back").until_phase_ends(),
                true => _ = scene.accept(ANN, &key),
                false => _ = scene.say(ANN, &key, pick.get(&options).id.clone()),
            }
        }
    }
}

impl Scene {
    fn until_phase_ends(&mut self) {
        let (_, phase) = self.prompts().remove(0);
        self.say(ANN, &phase, "end");
    }
}

/// Dyke Road Platoon has been told to walk in some way, and to stay about where it is.
fn walked(way: &str) -> (Scene, SceneSquad) {
    let fenwick = import::samples_41kr().iter().position(|it| it.key == "fenwick").unwrap();
    let mut scene = battle(fenwick, "steady", 2);
    scene.until("movement");
    let unit =
        choices(&scene, "movement").into_iter().find(|it| it.label.contains("Dyke Road")).unwrap();
    scene.say(ANN, "movement", unit.id).say(ANN, "plan", way).accept(ANN, "move");
    let squad = squad(&scene, unit.unit.unwrap()).unwrap();
    (scene, squad)
}

/// How far its models stand from its middle, on average.
fn looseness(squad: &SceneSquad) -> f64 {
    let middle = Point::mean(squad.models.iter().copied()).unwrap();
    squad.models.iter().map(|at| at.distance(middle).as_f64()).sum::<f64>()
        / squad.models.len() as f64
}

/// 2E-1
#[test]
fn a_unit_can_spread_out() {
    assert!(looseness(&walked("walk-spread").1) > looseness(&walked("walk").1) + 1.0);
}

/// 2E-1
#[test]
fn a_single_model_can_be_placed_within_its_move_and_no_farther() {
    let (mut scene, before) = walked("walk-singly");
    let inland = |at: Point, inches| {
        at.step_towards(Point::new(at.x, Inches::whole(24)), Inches::whole(inches))
    };
    let front = *before
        .models
        .iter()
        .min_by_key(|at| at.distance(Point::new(at.x, Inches::whole(24))))
        .unwrap();
    says(&scene.refusal(ANN, "place-model", json!(inland(front, 9))), "model");
    scene.say(ANN, "place-model", json!(inland(front, 2))).say(ANN, "placed", true);
    let after = squad(&scene, before.id).unwrap().models;
    let moved = Vec::from_iter(after.into_iter().filter(|at| !before.models.contains(at)));
    assert_eq!(moved, [inland(front, 2)]);
}

#[test]
fn the_bot_takes_an_army_that_is_not_the_player_s() {
    for army in 0..import::samples_41kr().len() {
        let mut scene = battle(army, "steady", 1);
        let names = |scene: &Scene, seat| {
            Vec::from_iter(
                scene
                    .cards(seat, seat)
                    .iter()
                    .filter_map(|card| Some(card.front.as_ref()?.name.clone())),
            )
        };
        scene.until("movement");
        assert!(names(&scene, BO).iter().all(|name| !names(&scene, ANN).contains(name)));
    }
}

#[test]
fn the_playback_shows_every_model_that_fell_in_the_other_side_s_turn() {
    let logged = |scene: &Scene| -> usize {
        let log = Vec::from_iter(scene.game.log(Some(ANN)).map(|it| &it.text));
        let turn = log.iter().rev().take_while(|it| **it != "Bo's turn begins.");
        turn.filter_map(|it| {
            it.split_once(" loses ")?.1.split_once(" model")?.0.parse::<usize>().ok()
        })
        .sum()
    };
    let (mut scene, mut lost) = (battle(1, "bold", 3), 0);
    scene.until("shooting");
    for _ in 0..2 {
        scene.say(ANN, "shooting", "end").until("movement");
        let playback = scene.game.playback(Some(ANN));
        let fallen: usize = playback.showings.iter().map(|it| it.scene.fallen.len()).sum();
        let fewer = logged(&scene);
        assert!(playback.showings.len() >= 3 && fallen == fewer, "{fallen} of {fewer}");
        assert!(fewer == 0 || playback.losses.iter().all(|loss| loss.contains(" lost ")));
        lost += playback.losses.len();
        scene.say(ANN, "movement", "end").until("shooting");
    }
    assert!(lost > 0);
    assert_ne!(scene.finish().game.playback(Some(ANN)).showings, []);
}
