//! From format 1 to the current format.

use game::stored::{VERSION, Written};
use host::{Error, Host, RealWorld};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    every_variant::{read, unpack},
    fixtures,
    shown::difference,
};

/// The fixtures' database, with a second way into it and the id of a 41kR game.
fn stored_41kr() -> (TempDir, Connection, String) {
    let data = unpack(&["sandtable.sqlite", "shown/41kr-1.json"]);
    let game: Value = read(data.path().join("shown/41kr-1.json"));
    let database = Connection::open(data.path().join("sandtable.sqlite")).unwrap();
    (data, database, game["id"].as_str().unwrap().to_owned())
}

/// A game's format, founding and records.
fn rows(database: &Connection, game: &str) -> (u32, String, String) {
    let query =
        "SELECT version, founding, (SELECT group_concat(record) FROM records WHERE game = id)
                 FROM games WHERE id = ?";
    database.query_row(query, [game], |row| row.try_into()).unwrap()
}

/// The sheets of the units that some records enlist.
fn sheets(records: &Value) -> Vec<Value> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let events = list(records).into_iter().flat_map(|record| list(&record["events"]));
    let facts = events.flat_map(|event| list(&event["concluded"]["facts"]));
    facts.filter_map(|fact| fact["kr"]["enlisted"].get(2).cloned()).collect()
}

/// Each unit in `units.json` as it was stored, and as the release read it.
fn units() -> Vec<[Value; 2]> {
    let mut units: Vec<[Value; 2]> = read(fixtures().join("units.json"));
    units.iter_mut().for_each(|[_, sheet]| with_ids(sheet));
    units
}

/// Special rules now go by their ids.
fn with_ids(value: &mut Value) {
    let id =
        |name: &str| if name == "heavy" { "move-or-fire".into() } else { name.replace('_', "-") };
    value.as_array_mut().into_iter().flatten().for_each(with_ids);
    for (key, value) in value.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            "specials" | "marks" => {
                *value =
                    value.as_array().unwrap().iter().map(|it| id(it.as_str().unwrap())).collect();
            }
            _ => with_ids(value),
        }
    }
}

#[test]
fn every_unit_keeps_the_numbers_that_the_release_gave_it() {
    for [unit, as_released] in units() {
        let facts = json!([
            { "forces": { "laid": { "seat": 0, "cards": [1] } } },
            { "kr": { "enlisted": [[0, 1], 1] } },
        ]);
        let cards = json!([{}, { "units": [{}], "riders": [{ "units": [unit] }] }]);
        let game = Written {
            founding: json!({ "players": [{ "roster": { "cards": cards } }] }),
            records: vec![json!({ "events": [{ "concluded": { "facts": facts } }] })],
        };
        let migrated = sheets(&game.migrate(1).unwrap().records.into()).remove(0);
        let sheet: army::second::Sheet = serde_json::from_value(migrated).unwrap();
        assert_eq!(difference(&as_released, &json!(sheet)), None, "{}", sheet.name);
    }
}

#[test]
fn a_game_is_migrated_once_and_then_needs_no_list_to_be_read() {
    let (data, database, game) = stored_41kr();
    let open = || {
        let host = Host::open(data.path(), RealWorld).unwrap();
        host.read(&game, |game| {
            (sheets(&json!(game.records())), json!(game.log(None).collect::<Vec<_>>()))
        })
        .unwrap()
    };
    assert_eq!(rows(&database, &game).0, 1);
    let (first, migrated) = (open(), rows(&database, &game));
    assert_eq!((migrated.0, first.0.len()), (VERSION, 9));
    for sheet in &first.0 {
        assert!(units().iter().any(|[_, then]| difference(then, sheet).is_none()), "{sheet}");
    }
    assert!(open() == first && rows(&database, &game) == migrated);

    let spoil = "UPDATE games SET founding = replace(founding, ' WS', ' WS99')";
    database.execute(spoil, []).unwrap();
    assert!(rows(&database, &game) != migrated && open() == first);
}

#[test]
fn a_migration_that_cannot_be_stored_changes_nothing_and_is_tried_again() {
    let (data, database, game) = stored_41kr();
    let (host, before) = (Host::open(data.path(), RealWorld).unwrap(), rows(&database, &game));
    let full = "CREATE TRIGGER full BEFORE INSERT ON records WHEN new.number = 9
                BEGIN SELECT raise(FAIL, 'full'); END";
    database.execute_batch(full).unwrap();
    assert!(matches!(host.read(&game, |_| ()), Err(Error::Database(_))));
    assert!(rows(&database, &game) == before);

    database.execute_batch("DROP TRIGGER full").unwrap();
    host.read(&game, |_| ()).unwrap();
    assert_eq!(rows(&database, &game).0, VERSION);
}

#[test]
fn a_damaged_game_is_left_as_it_is() {
    let (data, database, game) = stored_41kr();
    let lose = "UPDATE games SET founding = json_remove(founding, '$.players[1].roster.cards[4]')";
    database.execute(lose, []).unwrap();
    let (host, before) = (Host::open(data.path(), RealWorld).unwrap(), rows(&database, &game));
    let said = host.read(&game, |_| ()).unwrap_err().to_string();
    assert!(said.contains("not in its owner's list"), "{said}");
    assert!(rows(&database, &game) == before);
}

/// The release refuses any database whose version is above 1.
#[test]
fn the_database_is_marked_as_newer_before_any_game_is_migrated() {
    let (data, database, _) = stored_41kr();
    let version = || database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    assert_eq!(version().unwrap(), 1);
    Host::open(data.path(), RealWorld).unwrap();
    assert!(version().unwrap() > 1);
}
