//! A game stops for the deep bot, whom the API waits for and the pages do not.

use dice::Seat;
use host::{Host, RealWorld, Seating};
use serde_json::{Value, json};

use crate::site::Site;

/// One model a side, so that the bot's thought is short.
fn duel() -> Value {
    let model = json!({ "name": "Scout", "stats": "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+" });
    let card = json!({ "name": "Scout", "category": "troops", "points": 10, "units": [{ "name": "Scout", "models": [model] }] });
    let roster = json!({ "name": "Scouts", "cards": [card] });
    let players = json!([{ "name": "Ann", "roster": roster }, { "name": "Bo", "roster": roster, "bot": "deep" }]);
    json!({ "edition": "6th", "screen": true, "modules": ["engagement"], "players": players })
}

#[tokio::test]
async fn the_api_answers_only_once_the_bot_has_played() {
    let site = Site::new();
    let game = site.create(duel()).await;
    let mut view = site.view(&game, 0).await;
    while view["turn"]["number"].as_u64() < Some(2) && view["finished"] == false {
        let prompt = &view["prompt"];
        assert!(prompt.is_object(), "{}", view["waiting"]);
        view = site.answer(&game, 0, &prompt["id"], &prompt["suggestion"]).await.json();
    }
}

#[test]
fn an_answer_is_stored_before_the_bot_thinks_and_a_restart_lets_it_play() {
    let data = tempfile::TempDir::new().unwrap();
    let host = Host::open(data.path(), RealWorld).unwrap();
    let (id, _) = host.create(&serde_json::from_value(duel()).unwrap(), Seating::Tokens).unwrap();
    let prompt = |host: &Host| {
        let first = |game: &game::Game| {
            game.prompts(Seat::FIRST).next().map(|it| (it.id, it.request.suggestion.clone()))
        };
        host.read(&id, first).unwrap()
    };
    while let Some((prompt, answer)) = prompt(&host) {
        host.answer(&id, Seat::FIRST, &prompt, &answer).unwrap();
    }
    let waiting = host.read(&id, |game| json!(game.view(None))["waiting"].take()).unwrap();
    assert_eq!((&waiting[0]["seat"], &waiting[0]["text"]), (&json!(1), &json!("Thinking")));
    drop(host);
    assert!(prompt(&Host::open(data.path(), RealWorld).unwrap()).is_some());
}
