//! The server is killed with no warning.

use std::{sync::mpsc, thread, time::Duration};

use tempfile::TempDir;

use crate::{
    client::setups,
    process::Server,
    receipts::{Table, assert_kept},
};

const KILLS: usize = 50;

#[test]
fn killing_the_server_at_random_moments_under_load_loses_no_acknowledged_answer() {
    let data = TempDir::new().unwrap();
    let mut tables: Vec<_> = setups().into_iter().map(Table::new).collect();
    let (mut server, mut cut_off) = (Server::start(data.path()), 0);
    for _ in 0..KILLS {
        let (tell, told) = mpsc::channel();
        let mut latest = Vec::new();
        thread::scope(|scope| {
            for table in &mut tables {
                let (client, tell) = (server.client(), tell.clone());
                scope.spawn(move || table.play(&client, &tell));
            }
            drop(tell);
            latest.extend((0..fastrand::u8(1..8)).map(|_| told.recv().unwrap()));
            thread::sleep(Duration::from_micros(fastrand::u64(..20_000)));
            drop(server);
        });
        cut_off += tables.iter().filter(|table| table.in_doubt.is_some()).count();
        server = Server::start(data.path());
        let client = server.client();
        latest.into_iter().chain(told).for_each(|answer| assert_kept(&client, &answer));
    }
    let answers: Vec<_> = tables.iter().flat_map(|table| &table.acknowledged).collect();
    let client = server.client();
    answers.iter().for_each(|answer| assert_kept(&client, answer));
    println!("{} answers were kept, and {cut_off} more were cut off on the way", answers.len());
    assert!(cut_off > 0, "no kill caught an answer on the way");

    let database = rusqlite::Connection::open(data.path().join("sandtable.sqlite")).unwrap();
    let verdict =
        database.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0));
    assert_eq!(verdict.unwrap(), "ok");
}

#[test]
fn after_a_kill_the_view_and_its_ids_are_as_they_were_acknowledged() {
    let data = TempDir::new().unwrap();
    let mut server = Server::start(data.path());
    let game = server.client().create(&setups()[0]).unwrap();
    while let Some(answer) = game.next_move(&server.client()).unwrap() {
        let acknowledged = server.client().send(&answer).unwrap();
        drop(server);
        server = Server::start(data.path());
        assert_eq!(server.client().get(&game.path, &answer.token).unwrap(), acknowledged);
        assert_eq!(server.client().send(&answer).unwrap(), acknowledged);
    }
}
