//! A database and game files of format 1, which every later build must open.

mod every_variant;
mod make;
mod migration;
mod shown;

use std::{
    fs,
    path::{Path, PathBuf},
};

use host::{Host, RealWorld, Secret};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::{Client, Match, Move},
    process::{Server, sandtable},
    receipts::assert_kept,
    storage::finish,
};

/// The cookie of a browser that keeps a list.
const PHONE: &str = "0123456789abcdef0123456789abcdef";

/// What is in the database, and how it stood when it was put away.
#[derive(Serialize, Deserialize)]
struct Manifest {
    games: Vec<Kept>,
    /// With the organiser's token.
    tournament: Match,
    standings: Value,
    /// The path of a game that was brought in from a file.
    imported: String,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    game: Match,
    last_answer: Move,
    facts: Value,
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1")
}

fn each(list: &Value, pick: impl Fn(&Value) -> Value) -> Value {
    list.as_array().unwrap().iter().map(pick).collect()
}

/// What each seat is asked and the first seat knows, without the wording, which a later build may change.
fn facts(client: &Client, game: &Match) -> Value {
    let get = |rest| client.get(&format!("{}{rest}", game.path), &game.tokens[0]).unwrap().json();
    let (view, log): (Value, Value) = (get(""), get("/log"));
    let asked = |token: &String| {
        client.get(&game.path, token).unwrap().json::<Value>()["prompt"]["key"].take()
    };
    let card = |card: &Value| json!([card["front"]["name"], card["face"], card["status"]]);
    let faces = log.as_array().unwrap().iter().filter_map(|line| line["dice"].get("faces"));
    json!({
        "phase": view["phase"],
        "turn": view["turn"]["number"],
        "asked": game.tokens.iter().map(asked).collect::<Value>(),
        "waiting": each(&view["waiting"], |waiting| waiting["seat"].clone()),
        "players": each(&view["players"], |it| json!([it["name"], it["vp"], each(&it["cards"], card)])),
        "dice": faces.map(Value::to_string).collect::<String>(),
    })
}

fn standings(client: &Client, tournament: &Match) -> Value {
    let view: Value = client.get(&tournament.path, &tournament.tokens[0]).unwrap().json();
    each(&view["standings"], |row| json!([row["name"], row["points"]]))
}

#[test]
fn every_game_and_the_tournament_open_as_they_were_left_and_can_be_played_on() {
    let data = TempDir::new().unwrap();
    fs::copy(fixtures().join("sandtable.sqlite"), data.path().join("sandtable.sqlite")).unwrap();
    let manifest = fs::read(fixtures().join("manifest.json")).unwrap();
    let Manifest { games, tournament, standings: before, imported } =
        serde_json::from_slice(&manifest).unwrap();
    let lists = Host::open(data.path(), RealWorld).unwrap().lists(&Secret::presented(PHONE));
    assert_eq!(lists.unwrap().open[0].1.name, "Choir of the Ninth Comet");

    let server = Server::start(data.path());
    let client = server.client();
    assert_eq!(standings(&client, &tournament), before);
    for Kept { name, game, last_answer, facts: as_left } in &games {
        assert_eq!(&facts(&client, game), as_left, "{name}");
        assert_kept(&client, last_answer);
        if name == "on-screen" {
            // A whole battle against a bot is slow in a debug build.
            for answer in (0..8).map_while(|_| game.next_move(&client).unwrap()) {
                assert_eq!(client.send(&answer).unwrap().status, 200);
            }
        } else {
            finish(&client, game);
        }
    }
    // Its last table's game has now ended.
    assert_ne!(standings(&client, &tournament), before);
    let commands = format!("{}/commands", tournament.path);
    let paired = client.post(&commands, &tournament.tokens[0], &json!({ "do": "pair" }));
    assert_eq!(paired.unwrap().status, 200);
    assert!(
        client.get(&format!("{imported}/reports/md"), "").unwrap().text.contains("Ann against Bo")
    );
}

#[test]
fn every_game_file_opens_and_gives_a_report() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path());
    let (client, mut count) = (server.client(), 0);
    for path in fs::read_dir(fixtures().join("games")).unwrap().map(|file| file.unwrap().path()) {
        let file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let kept: Value = client.post("/api/imports", "", &file).unwrap().json();
        let export = format!("/api/games/{}/export", kept["id"].as_str().unwrap());
        let story = |file: &Value| {
            each(&file["frames"], |frame| each(&frame["lines"], |line| line["text"].clone()))
        };
        assert!(story(&client.get(&export, "").unwrap().json()) == story(&file), "{path:?}");
        let report = sandtable().arg("report").arg(&path).output().unwrap();
        assert!(String::from_utf8_lossy(&report.stdout).contains("Ann"), "{path:?}");
        count += usize::from(file["version"] == 1);
    }
    assert_eq!(count, 7);
}

#[test]
fn a_game_file_may_be_saved_again_as_utf_16_and_a_newer_one_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let text = fs::read_to_string(fixtures().join("games/fog-bank.json")).unwrap();
    let report = |bytes: &[u8]| {
        let path = folder.path().join("game.json");
        fs::write(&path, bytes).unwrap();
        let ran = sandtable().arg("report").arg(&path).output().unwrap();
        assert!(fs::read(path).unwrap() == bytes);
        (ran.status.code(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    };
    let redirected = format!("\u{feff}{text}\r\n");
    let utf_16: Vec<_> = redirected.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(report(&utf_16), (Some(0), report(text.as_bytes()).1));
    let (status, said) = report(text.replacen(r#""version":1"#, r#""version":3"#, 1).as_bytes());
    assert!(status == Some(2) && said.contains("newer Sandtable"), "{said}");
}
