//! How the fixtures were made. They stand for what clubs have stored, so they are never made again:
//! a later format gets a set of its own beside them.

use std::fs;

use host::{Host, RealWorld, Secret};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Kept, Manifest, PHONE, facts, fixtures, standings};
use crate::{
    backup::back_up,
    client::{Client, Match},
    process::Server,
};

const LIST: &str = "name,category,points,force\nCaptain Orlo,HQ,135,\nLeft,Troops,100,\n\
                    Right,Troops,100,\nGun,HS,90,\nPathfinders,FA,96,aux\n";

/// Each game's name, its set-up, and after how many answers to stop in mid-step, if at all.
fn games() -> [(&'static str, Value, Option<usize>); 6] {
    let named = json!([{ "name": "Ann" }, { "name": "Bo" }]);
    let listed = json!([{ "name": "Ann", "roster": LIST }, { "name": "Bo", "roster": LIST }]);
    let three = json!([{ "name": "Ann" }, { "name": "Bo" }, { "name": "Cy" }]);
    let [ann, bo] = [0, 2].map(|army| json!(import::samples_41kr()[army].roster));
    let kr = |bot: Value| json!([{ "name": "Ann", "roster": ann }, { "name": "Bo", "roster": bo, "bot": bot }]);
    [
        (
            "master-roster",
            json!({ "edition": "4th", "modules": ["master-roster"], "players": listed }),
            Some(9),
        ),
        (
            "engagement",
            json!({ "edition": "6th", "modules": ["master-roster", "engagement"], "map": true, "rules": "club", "players": listed }),
            None,
        ),
        (
            "fog-bank",
            json!({ "edition": "6th", "modules": ["fog-bank"], "map": true, "players": three }),
            Some(14),
        ),
        (
            "challenges",
            json!({ "edition": "6th", "modules": ["challenges"], "one_combat": true, "players": named }),
            Some(9),
        ),
        ("41kr", json!({ "edition": "41kr", "players": kr(Value::Null) }), Some(4)),
        (
            "on-screen",
            json!({ "edition": "41kr", "screen": true, "players": kr(json!("steady")) }),
            Some(14),
        ),
    ]
}

/// Whether the latest answer is waiting in a step that has not ended.
fn is_in_mid_step(database: &Connection) -> bool {
    let latest = "SELECT record FROM records ORDER BY rowid DESC LIMIT 1";
    let record: String = database.query_row(latest, [], |row| row.get(0)).unwrap();
    let events = serde_json::from_str::<Value>(&record).unwrap()["events"].take();
    events.as_array().unwrap().last().is_some_and(|last| last.get("concluded").is_none())
}

fn play(
    client: &Client,
    database: &Connection,
    name: &str,
    game: Match,
    stop: Option<usize>,
) -> Kept {
    let mut answers = Vec::new();
    while !stop.is_some_and(|least| answers.len() >= least && is_in_mid_step(database)) {
        let Some(answer) = game.next_move(client).unwrap() else { break };
        assert_eq!(client.send(&answer).unwrap().status, 200);
        answers.push(answer);
    }
    let facts = facts(client, &game);
    println!(
        "{name}: {} answers, phase {}, asked {}",
        answers.len(),
        facts["phase"],
        facts["asked"]
    );
    assert_eq!(facts["phase"] == "finished", stop.is_none(), "{name}");
    let file = client.get(&format!("{}/export", game.path), &game.tokens[0]).unwrap().text;
    fs::write(fixtures().join(format!("games/{name}.json")), file).unwrap();
    Kept { name: name.into(), game, last_answer: answers.pop().unwrap(), facts }
}

/// Five players in their first round: a bye, a result, and the game that it gives.
fn tournament(client: &Client) -> (Match, Match) {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let founded: Value =
        client.post("/api/tournaments", "", &json!({ "name": "Spring Cup" })).unwrap().json();
    let (path, token) =
        (format!("/api/tournaments/{}", text(&founded["id"])), text(&founded["token"]));
    let post =
        |rest, body| client.post(&format!("{path}/{rest}"), &token, &body).unwrap().json::<Value>();
    let enter = |name| {
        let entered = post("players", json!({ "name": name, "club": "Owls" }));
        post("commands", json!({ "do": "hand_in", "player": entered["player"], "roster": LIST }));
        text(&entered["token"])
    };
    let tokens = ["Ann", "Bo", "Cy", "Di", "Ed"].map(enter);
    let commands = [
        json!({ "do": "draft", "tables": [["Ann", "Bo"], ["Cy", "Di"], ["Ed", ""]] }),
        json!({ "do": "publish" }),
        json!({ "do": "start_clock" }),
        json!({ "do": "penalise", "player": 4, "points": 1 }),
        json!({ "do": "score", "round": 1, "table": 2, "vp": [640, 210] }),
    ];
    let [.., view] = commands.map(|command| post("commands", command));
    let game = format!("/api/games/{}", text(&view["rounds"][0]["tables"][0]["game"]));
    (Match { path, tokens: vec![token] }, Match { path: game, tokens: tokens[..2].into() })
}

#[test]
#[ignore = "it writes the fixtures, and fails if they are there"]
fn make_the_fixtures() {
    fs::create_dir(fixtures()).unwrap();
    fs::create_dir(fixtures().join("games")).unwrap();
    let (data, list) = (TempDir::new().unwrap(), &import::samples_41kr()[2].roster);
    Host::open(data.path(), RealWorld)
        .unwrap()
        .add_list(&Secret::presented(PHONE), list, &[])
        .unwrap();
    let server = Server::start(data.path());
    let (client, database) =
        (server.client(), Connection::open(data.path().join("sandtable.sqlite")).unwrap());

    let alone = games().map(|(name, setup, stop)| {
        play(&client, &database, name, client.create(&setup).unwrap(), stop)
    });
    let (tournament, table) = tournament(&client);
    let games = alone.into_iter().chain([play(&client, &database, "tournament", table, Some(3))]);
    let file = fs::read(fixtures().join("games/challenges.json")).unwrap();
    let kept: Value =
        client.post("/api/imports", "", &serde_json::from_slice(&file).unwrap()).unwrap().json();
    let manifest = Manifest {
        games: games.collect(),
        standings: standings(&client, &tournament),
        tournament,
        imported: format!("/api/games/{}", kept["id"].as_str().unwrap()),
    };
    fs::write(fixtures().join("manifest.json"), json!(manifest).to_string() + "\n").unwrap();
    assert!(back_up(data.path(), &fixtures()).status.success());
}
