//! What the host does when its database lets it down.

use std::thread;

use dice::Seat;
use host::{Error, Host, RealWorld, Seating};
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

/// A host with one game, which is asking for its mission, and a second way into its database.
fn hosted() -> (Host, String, Connection, TempDir) {
    let folder = TempDir::new().unwrap();
    let host = Host::open(folder.path(), RealWorld).unwrap();
    let setup = json!({ "edition": "4th", "players": [{ "name": "Ann" }, { "name": "Bo" }] });
    let (id, _) = host.create(&serde_json::from_value(setup).unwrap(), Seating::Tokens).unwrap();
    (host, id, Connection::open(folder.path().join("sandtable.sqlite")).unwrap(), folder)
}

fn prompt(host: &Host, game: &str, seat: Seat) -> String {
    host.read(game, |game| game.view(Some(seat)).prompt.unwrap().id).unwrap()
}

#[test]
fn an_answer_that_cannot_be_stored_is_not_taken_and_can_be_sent_again() {
    let (host, game, database, _folder) = hosted();
    let id = prompt(&host, &game, Seat::FIRST);
    database
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT raise(FAIL, 'full'); END",
        )
        .unwrap();
    assert!(matches!(
        host.answer(&game, Seat::FIRST, &id, &json!("recon")),
        Err(Error::Database(_))
    ));
    assert_eq!(prompt(&host, &game, Seat::FIRST), id);

    database.execute_batch("DROP TRIGGER full").unwrap();
    host.answer(&game, Seat::FIRST, &id, &json!("cleanse")).unwrap();
    assert_eq!(
        host.read(&game, |game| game.view(None).briefing[0].title.clone()).unwrap(),
        "Cleanse"
    );
}

#[test]
fn two_answers_at_once_to_one_question_leave_one_winner() {
    let (host, game, _, _folder) = hosted();
    let sent = [(Seat::FIRST, "recon"), (Seat::SECOND, "cleanse")]
        .map(|(seat, mission)| (seat, prompt(&host, &game, seat), mission));
    let taken = thread::scope(|scope| {
        let send = |(seat, id, mission): &(Seat, String, &str)| {
            host.answer(&game, *seat, id, &json!(mission)).is_ok()
        };
        sent.each_ref()
            .map(|answer| scope.spawn(move || send(answer)))
            .map(|sender| sender.join().unwrap())
    });
    assert_ne!(taken[0], taken[1]);
}

#[test]
fn what_a_newer_release_stored_is_refused() {
    let (_, game, database, folder) = hosted();
    database.execute_batch("UPDATE games SET version = version + 1").unwrap();
    assert!(matches!(
        Host::open(folder.path(), RealWorld).unwrap().read(&game, |_| ()),
        Err(Error::Newer)
    ));
    database.execute_batch("PRAGMA user_version = 99").unwrap();
    assert!(matches!(Host::open(folder.path(), RealWorld), Err(Error::Newer)));
}
