//! A tournament's settings and facts in the database.

use engine::{Refusal, record::Moment};
use rusqlite::{Connection, params};
use tournament::{Event, Fact, Settings, VERSION};

use crate::{Error, database::Readers};

pub(super) fn create(
    database: &Connection,
    id: &str,
    settings: &Settings,
    at: Moment,
) -> Result<(), Error> {
    let row = params![id, VERSION, serde_json::to_string(settings)?, at as i64];
    database.execute("INSERT INTO tournaments VALUES (?, ?, ?, ?)", row)?;
    Ok(())
}

pub(super) fn append(
    database: &Connection,
    id: &str,
    fact: &Fact,
    at: Moment,
) -> Result<(), Error> {
    database.execute(
        "INSERT INTO tournament_facts
         SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3 FROM tournament_facts WHERE tournament = ?1",
        params![id, serde_json::to_string(fact)?, at as i64],
    )?;
    Ok(())
}

pub(super) fn load(readers: &Readers, id: &str) -> Result<Event, Error> {
    let query = "SELECT version, settings FROM tournaments WHERE id = ?";
    let found = readers.row(query, [id])?;
    let (version, settings): (u32, String) = found.ok_or(Error::NotFound("tournament"))?;
    if version > VERSION {
        return Err(Error::Newer);
    }
    let damaged = |refusal: Refusal| Error::Damaged(refusal.to_string());
    let mut event = Event::new(serde_json::from_str(&settings)?).map_err(damaged)?;
    let facts = "SELECT fact FROM tournament_facts WHERE tournament = ? ORDER BY number";
    for (fact,) in readers.rows::<(String,)>(facts, [id])? {
        event.apply(serde_json::from_str(&fact)?).map_err(damaged)?;
    }
    Ok(event)
}
