//! A database that is full, locked, raced for, or newer than this build.

use std::{collections::BTreeMap, fs, path::Path, sync::Barrier, thread};

use rusqlite::{Connection, config::DbConfig};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::{Client, Match, setups},
    process::{Server, sandtable, serve},
    receipts::assert_kept,
};

/// While `obstacle` stands an answer gets 503 and changes nothing. Afterwards the game goes on.
fn assert_outlasts<T>(obstacle: impl FnOnce(&Server, &Path) -> T, clear: impl FnOnce(T)) {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path());
    let (client, setup) = (server.client(), &setups()[2]);
    let game = client.create(setup).unwrap();
    let answer = game.next_move(&client).unwrap().unwrap();
    let before = client.get(&game.path, &answer.token).unwrap();

    let obstacle = obstacle(&server, data.path());
    let refused = client.send(&answer).unwrap();
    assert!(refused.status == 503 && refused.text.contains("nothing has changed"), "{refused:?}");
    assert_eq!(client.post("/api/games", "", setup).unwrap().status, 503);
    assert_eq!(client.get(&game.path, &answer.token).unwrap(), before);
    clear(obstacle);

    assert_eq!(client.send(&answer).unwrap().status, 200);
    finish(&client, &game);
    drop(server);
    assert_kept(&Server::start(data.path()).client(), &answer);
}

pub(crate) fn finish(client: &Client, game: &Match) {
    while let Some(answer) = game.next_move(client).unwrap() {
        assert_eq!(client.send(&answer).unwrap().status, 200);
    }
    assert_eq!(client.get(&game.path, &game.tokens[0]).unwrap().json::<Value>()["finished"], true);
}

/// The server's own limit on the size of a file stands in for the disk: the next write is torn
/// off after 100 bytes.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_an_error_and_the_game_carries_on_once_there_is_room() {
    let limit = |process, bytes| {
        rlimit::prlimit(process, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None)
            .unwrap();
    };
    let fill = |server: &Server, data: &Path| {
        let process = server.process.id().try_into().unwrap();
        limit(process, fs::metadata(data.join("sandtable.sqlite-wal")).unwrap().len() + 100);
        process
    };
    assert_outlasts(fill, |process| limit(process, rlimit::INFINITY));
}

#[test]
fn a_locked_database_gives_an_error_and_the_game_carries_on_once_it_is_free() {
    let lock = |_: &Server, data: &Path| {
        let other_program = Connection::open(data.join("sandtable.sqlite")).unwrap();
        other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
        other_program
    };
    assert_outlasts(lock, drop);
}

#[test]
fn two_answers_sent_at_once_to_one_prompt_leave_one_winner() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path());
    let (clients, gun) = ([server.client(), server.client()], Barrier::new(2));
    let setup = json!({ "edition": "4th", "players": [{ "name": "Ann" }, { "name": "Bo" }] });
    // The mission is asked of both seats. The rival is each of them in turn.
    for rival in [0, 1].repeat(10) {
        let game = clients[0].create(&setup).unwrap();
        let view =
            |seat: usize| clients[0].get(&game.path, &game.tokens[seat]).unwrap().json::<Value>();
        let answers = [(0, "recon"), (rival, "cleanse")].map(|(seat, mission)| {
            game.answer(seat, view(seat)["prompt"]["id"].as_str().unwrap(), json!(mission))
        });
        let send = |racer: usize| {
            gun.wait();
            clients[racer].send(&answers[racer]).unwrap().status
        };
        let statuses = thread::scope(|scope| {
            [0, 1].map(|racer| scope.spawn(move || send(racer))).map(|racer| racer.join().unwrap())
        });
        let mission = view(0)["briefing"][0]["title"].take();
        assert!(
            matches!(
                (statuses, mission.as_str()),
                ([200, 409], Some("Recon")) | ([409, 200], Some("Cleanse"))
            ),
            "{statuses:?} and {mission}"
        );
    }
}

/// Each file's bytes, but for the index of the log, which SQLite makes afresh.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let files = paths.map(|path| (path.display().to_string(), fs::read(&path).unwrap()));
    files.filter(|(name, _)| !name.ends_with("-shm") && !name.ends_with(".lock")).collect()
}

#[test]
fn a_newer_database_is_refused_untouched_whether_or_not_it_was_closed() {
    for was_killed in [false, true] {
        let (data, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        drop(Server::start(data.path()));
        let newer = Connection::open(data.path().join("sandtable.sqlite")).unwrap();
        newer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, was_killed).unwrap();
        newer.pragma_update(None, "user_version", 99).unwrap();
        drop(newer);
        let before = files(data.path());
        assert_eq!(before.len(), 1 + usize::from(was_killed));

        for command in [&mut serve(), sandtable().arg("backup").arg(elsewhere.path())] {
            let refused = command.arg("--data").arg(data.path()).output().unwrap();
            assert_eq!(refused.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&refused.stderr).contains("newer Sandtable"));
            assert!(files(data.path()) == before);
        }
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_untouched() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("sandtable.sqlite"), "Minutes of the committee\n".repeat(50))
        .unwrap();
    let before = files(data.path());
    let refused = serve().arg("--data").arg(data.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not a database"));
    assert!(refused.status.code() == Some(2) && files(data.path()) == before);
}
