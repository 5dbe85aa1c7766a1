//! A person's battle on screen in 4th or 6th edition.

use engine::Shape;
use proptest::{
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use crate::scene::{ANN, BO, Plan, Scene, plan};

fn sample(key: &str) -> Value {
    json!(import::samples().iter().find(|sample| sample.key == key).unwrap().roster)
}

/// Bo is a bot.
fn battle(edition: &str, modules: &[&str], anns: Value, bos: &str) -> Plan {
    let plan = plan(edition, modules).with("screen", true).with("points", 1500);
    plan.lists(anns, sample(bos)).player(BO, "bot", "steady")
}

/// The convoy, with other weapons for those who ride in the Lead Wagon's transport.
fn refitted() -> Value {
    let file = import::to_toml(&serde_json::from_value(sample("convoy")).unwrap());
    let mut roster = json!(import::read(file.as_bytes(), Some("convoy.toml")).unwrap().roster);
    let cards = roster["cards"].as_array_mut().unwrap();
    let card = cards.iter_mut().find(|it| it["name"] == "Lead Wagon").unwrap();
    for weapon in card["units"][0]["weapons"].as_array_mut().unwrap() {
        weapon["strength"] = json!(10);
        weapon["range"] = json!(72);
    }
    roster
}

/// MR-19
#[test]
fn a_bot_plays_the_same_in_two_games_that_differ_only_in_a_card_that_it_has_not_seen() {
    let mut shots = 0;
    for (edition, seed) in [("6th", 1), ("6th", 2), ("4th", 3), ("4th", 4)] {
        let [plain, other] = [sample("convoy"), refitted()].map(|roster| {
            let mut scene =
                battle(edition, &["master-roster"], roster, "redoubt").seed(seed).start();
            let mut maps = Vec::new();
            scene.play_while(|scene| {
                let is_hidden = !scene.log(BO).contains("Lead Wagon");
                maps.extend(is_hidden.then(|| scene.view(BO).map.scene));
                is_hidden
            });
            (scene.log(BO).split("Lead Wagon").next().unwrap().to_owned(), maps)
        });
        assert_eq!(plain, other);
        shots += plain.0.matches("Bo · ").count();
    }
    assert!(shots > 20);
}

/// Gives some answer to whatever Ann is asked. She ends a phase only when she has nothing else to do.
fn answer_anyhow(scene: &mut Scene, key: &str, pick: Index) {
    let answer = match scene.request(ANN, key).shape {
        Shape::One { mut options } if options.len() > 1 => {
            options.retain(|it| !["end", "back"].contains(&it.id.as_str()));
            json!(pick.get(&options).id)
        }
        Shape::Spot { reach, .. } if !reach.is_empty() => json!(pick.get(&reach)),
        _ => scene.request(ANN, key).suggestion,
    };
    let before = scene.log(None).len();
    scene.say(ANN, key, answer.clone());
    let is_a_shot = key == "plan" && answer.as_str().is_some_and(|it| it.starts_with("shoot"));
    assert!(!is_a_shot || scene.log(None).len() > before || scene.offers(ANN, "tactical-reroll"));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(6) })]

    /// 4E-9, 6E-2
    #[test]
    fn whatever_is_offered_can_be_chosen_and_the_game_ends(
        (edition, modules) in select(vec![("6th", vec![]), ("4th", vec![]), ("6th", vec!["engagement", "challenges"])]),
        army in select(vec!["convoy", "paragons", "stampede"]),
        seed: u64,
        picks in prop::collection::vec(any::<Index>(), 150),
    ) {
        let mut scene = battle(edition, &modules, sample(army), "glasswing").seed(seed).start();
        for pick in picks {
            let Some((_, key)) = scene.prompts().into_iter().next() else { break };
            answer_anyhow(&mut scene, &key, pick);
        }
        prop_assert!(scene.finish().view(None).finished);
    }
}
