//! `every-variant.zip`, which holds all that format 1 can store. Its README says what is in it.

use std::{
    fs::{self, File},
    path::PathBuf,
};

use dice::{Seat, Seeded};
use game::{Chronicle, Game};
use host::{Host, RealWorld, Secret};
use rayon::prelude::*;
use rules::HouseRules;
use rusqlite::{Connection, params};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempDir;
use zip::ZipArchive;

use super::{
    PHONE, fixtures,
    shown::{self, difference},
};
use crate::process::Server;

/// A game in the database, and the points at which it was looked at.
#[derive(Deserialize)]
struct Recorded {
    id: String,
    tokens: Vec<String>,
    stops: Vec<Stop>,
}

#[derive(Deserialize)]
struct Stop {
    /// The key of a question that was open.
    at: String,
    /// How many records the game had.
    records: u32,
    /// Each seat's view, and then a spectator's.
    shown: Vec<Value>,
}

/// A folder with those of the archive's files whose names start with any of `wanted`.
pub(super) fn unpack(wanted: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut zip =
        ZipArchive::new(File::open(fixtures().join("every-variant.zip")).unwrap()).unwrap();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let name = file.enclosed_name().unwrap();
        if wanted.iter().any(|start| name.starts_with(start)) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::io::copy(&mut file, &mut File::create(path).unwrap()).unwrap();
        }
    }
    folder
}

fn files_in(folder: &TempDir, name: &str) -> Vec<PathBuf> {
    fs::read_dir(folder.path().join(name)).unwrap().map(|file| file.unwrap().path()).collect()
}

pub(super) fn read<T: DeserializeOwned>(path: PathBuf) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Records are only ever added, so a game's first records are that game as it once was stored.
fn store_as_at(database: &Connection, game: &str, stop: &Stop, name: &str) {
    let founding =
        "INSERT INTO games SELECT ?, version, founding, title, 0 FROM games WHERE id = ?";
    database.execute(founding, [name, game]).unwrap();
    let records =
        "INSERT INTO records SELECT ?, number, record FROM records WHERE game = ? AND number < ?";
    database.execute(records, params![name, game, stop.records]).unwrap();
}

fn compare(game: &Game, stop: &Stop) -> Option<String> {
    let viewers = Seat::all(game.terms().players.len()).map(Some).chain([None]);
    assert_eq!(viewers.clone().count(), stop.shown.len());
    viewers.zip(&stop.shown).find_map(|(viewer, then)| {
        let now = shown::facts(&shown::view(game, viewer));
        Some(format!("for {viewer:?}, {}", difference(&shown::facts(then), &now)?))
    })
}

/// Follows the suggestions for so many answers, or to the end.
fn play_on(mut game: Game, answers: usize) -> Result<Game, String> {
    let mut dice = Seeded::new(1);
    for _ in 0..answers {
        let next = Seat::all(game.terms().players.len()).find_map(|seat| {
            let prompt = game.prompts(seat).next()?;
            Some((seat, prompt.id, prompt.request.suggestion.clone()))
        });
        match next {
            Some((seat, id, answer)) => game
                .answer(seat, &id, &answer, &mut dice, 0)
                .map_err(|error| format!("a suggestion is refused: {error}"))?,
            None if game.is_finished() => break,
            None => return Err("nobody is asked anything".into()),
        }
    }
    Ok(game)
}

/// From each stop it plays a few answers, and from a game's last to the end.
#[test]
fn at_every_stop_everyone_is_shown_what_the_release_showed_and_play_goes_on() {
    let data = unpack(&["sandtable.sqlite", "shown"]);
    let name = |path: &PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let games: Vec<(String, Recorded)> =
        files_in(&data, "shown").into_iter().map(|path| (name(&path), read(path))).collect();

    let mut database = Connection::open(data.path().join("sandtable.sqlite")).unwrap();
    let (copies, mut stops) = (database.transaction().unwrap(), Vec::new());
    for (name, game) in &games {
        let (last, earlier) = game.stops.split_last().unwrap();
        let label = |stop: &Stop| format!("{name} at {} ({} records)", stop.at, stop.records);
        for stop in earlier {
            store_as_at(&copies, &game.id, stop, &label(stop));
            stops.push((label(stop), label(stop), stop, false));
        }
        stops.push((label(last), game.id.clone(), last, true));
    }
    copies.commit().unwrap();
    drop(database);
    assert_eq!((games.len(), stops.len()), (63, 346));

    let host = Host::open(data.path(), RealWorld).unwrap();
    for (_, game) in &games {
        let token = Secret::presented(&game.tokens[1]);
        assert_eq!(host.seat_of(&game.id, &token).unwrap(), Seat::SECOND);
    }
    let check = |id: &str, stop, is_last: bool| {
        let game = host.read(id, Game::clone).map_err(|error| error.to_string())?;
        compare(&game, stop).map_or(Ok(()), Err)?;
        // A whole battle on screen is slow in a debug build.
        let to_the_end = is_last && !game.terms().screen;
        let ended = play_on(game, if to_the_end { 1000 } else { 3 })?.is_finished();
        if to_the_end && !ended { Err("it does not end".to_owned()) } else { Ok(()) }
    };
    let faults: Vec<_> = stops
        .par_iter()
        .filter_map(|(label, id, stop, is_last)| {
            Some(format!("{label}: {}", check(id, *stop, *is_last).err()?))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn lists_seals_invitations_and_imported_games_are_kept() {
    let data = unpack(&["sandtable.sqlite", "manifest.json"]);
    let manifest: Value = read(data.path().join("manifest.json"));
    let id = |value: &Value| value.as_str().unwrap().to_owned();
    let (host, phone) = (Host::open(data.path(), RealWorld).unwrap(), Secret::presented(PHONE));

    let sealed = id(&manifest["lists"][0]["id"]);
    assert!(host.list(&phone, &sealed).is_err());
    host.hand_over(&id(&manifest["one_phone"]), &phone, Some(Seat::FIRST)).unwrap();
    for then in manifest["lists"].as_array().unwrap() {
        let now = host.list(&phone, &id(&then["id"])).unwrap();
        assert_eq!(difference(&then["roster"], &json!(now.roster())), None);
        assert_eq!(now.remarks, ["Line 3 was left out."]);
    }
    let holding = host.holding(&id(&manifest["phone_each"]), &phone).unwrap();
    assert_eq!((holding.seats, holding.invitations.len()), (vec![Seat::FIRST], 1));
    assert_eq!(host.chronicle(&id(&manifest["imported"]), None).unwrap().name(Seat::SECOND), "Bo");
}

#[test]
fn the_tournaments_show_everyone_what_they_did_and_go_on() {
    let data = unpack(&["sandtable.sqlite", "manifest.json"]);
    let manifest: Value = read(data.path().join("manifest.json"));
    let server = Server::start(data.path());
    let client = server.client();
    let score = |table| json!({ "do": "score", "round": 2, "table": table, "vp": [2, 1] });
    let next = [vec![score(2), score(3), json!({ "do": "pair" })], vec![]];
    for (event, next) in manifest["tournaments"].as_array().unwrap().iter().zip(next) {
        let path = event["path"].as_str().unwrap();
        let tokens: Vec<String> = serde_json::from_value(event["tokens"].clone()).unwrap();
        for (token, then) in tokens.iter().zip(event["shown"].as_array().unwrap()) {
            let mut then = then.clone();
            then.as_object_mut().unwrap().remove("warnings");
            assert_eq!(difference(&then, &client.get(path, token).unwrap().json()), None);
        }
        for command in next.iter().chain([&json!({ "do": "publish" })]) {
            let reply = client.post(&format!("{path}/commands"), &tokens[0], command).unwrap();
            assert_eq!(reply.status, 200, "{command}: {}", reply.text);
        }
    }
}

#[test]
fn each_game_file_is_read_whole() {
    let files = unpack(&["games"]);
    let paths = files_in(&files, "games");
    assert_eq!(paths.len(), 14);
    for path in paths {
        let chronicle = Chronicle::read(&fs::read(&path).unwrap()).unwrap();
        let mut then: Value = read(path.clone());
        then.as_object_mut().unwrap().remove("version");
        assert_eq!(difference(&then, &json!(chronicle)), None, "{path:?}");
    }
}

/// A file that changes only some rules follows any later correction to the rest.
#[test]
fn each_rules_file_sets_what_it_did() {
    let files = unpack(&["rules"]);
    let path =
        |name: &str, extension| files.path().join("rules").join(name).with_extension(extension);
    let settings = |values: &Value| HouseRules::default().with_values(values).unwrap().settings();
    let as_written: Value = read(path("template", "json"));
    for name in ["template", "club", "other-choices"] {
        let text = fs::read_to_string(path(name, "toml")).unwrap();
        let now = HouseRules::default().with_values(&as_written).unwrap().with_file(&text).unwrap();
        let then: Value = read(path(name, "json"));
        assert_eq!(difference(&then, &json!(now)), None, "{name}");
        assert_eq!(settings(&then), now.settings(), "{name}");
    }
}
