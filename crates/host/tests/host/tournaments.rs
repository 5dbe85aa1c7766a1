//! What a tournament does when its database lets it down.

use dice::Seat;
use host::{Error, Host, LinkMaker, RealWorld};
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;
use tournament::{Command, Ledger, Role, Settings};

/// A tournament of two, with round one drafted, and a second way into its database.
fn drafted() -> (Host, String, Connection, TempDir) {
    let folder = TempDir::new().unwrap();
    let host = Host::open(folder.path(), RealWorld).unwrap();
    let (settings, laptop) =
        (Settings { modules: Vec::new(), ..Settings::default() }, host.new_secret().unwrap());
    let (id, _) = host.create_tournament(&settings, LinkMaker::Holder(&laptop)).unwrap();
    for name in ["Ann", "Bo"] {
        host.enter(&id, Role::Organiser, name, "", LinkMaker::Organiser(&laptop)).unwrap();
    }
    host.command(&id, Role::Organiser, Command::Pair).unwrap();
    (host, id, Connection::open(folder.path().join("sandtable.sqlite")).unwrap(), folder)
}

fn publish(host: &Host, id: &str) -> Result<(), Error> {
    host.command(id, Role::Organiser, serde_json::from_value(json!({ "do": "publish" })).unwrap())
}

fn ledger(host: &Host, id: &str) -> Ledger {
    host.tournament(id, Role::Visitor, |view| view.ledger.clone()).unwrap()
}

fn fill(database: &Connection, table: &str) {
    let trigger = format!(
        "CREATE TRIGGER full BEFORE INSERT ON {table} BEGIN SELECT raise(FAIL, 'full'); END"
    );
    database.execute_batch(&trigger).unwrap();
}

#[test]
fn a_round_that_cannot_be_stored_whole_leaves_nothing_and_can_be_published_again() {
    let (host, id, database, _folder) = drafted();
    fill(&database, "seats");
    assert!(matches!(publish(&host, &id), Err(Error::Database(_))));
    let games: u32 =
        database.query_row("SELECT count(*) FROM games", [], |row| row.get(0)).unwrap();
    assert_eq!((games, ledger(&host, &id).rounds.len()), (0, 0));

    database.execute_batch("DROP TRIGGER full").unwrap();
    publish(&host, &id).unwrap();
    assert_eq!(ledger(&host, &id).rounds.len(), 1);
}

#[test]
fn a_game_that_ended_unheard_is_heard_after_a_restart() {
    let (host, id, database, folder) = drafted();
    publish(&host, &id).unwrap();
    let game = ledger(&host, &id).rounds[0].tables[0].game.clone().unwrap();
    fill(&database, "tournament_facts");
    let concede = host.read(&game, |game| {
        let mut actions = game.view(Some(Seat::FIRST)).actions.into_iter();
        actions.find(|action| action.request.ask.key == "concede").unwrap().id
    });
    host.answer(&game, Seat::FIRST, &concede.unwrap(), &json!(true)).unwrap();
    drop(host);

    database.execute_batch("DROP TRIGGER full").unwrap();
    let restarted = Host::open(folder.path(), RealWorld).unwrap();
    let score = ledger(&restarted, &id).rounds[0].tables[0].score().unwrap();
    assert_eq!(score.winner, Some(Seat::SECOND));
}
