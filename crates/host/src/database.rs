//! Opening the SQLite file.

use std::{fs, path::Path, time::Duration};

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::Error;

const FILE: &str = "sandtable.sqlite";
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../migrations/1.sql"))];

/// A commit is on the disk when it returns.
pub(crate) fn open(folder: &Path) -> Result<Connection, Error> {
    fs::create_dir_all(folder)?;
    let mut database = Connection::open(folder.join(FILE))?;
    database.busy_timeout(Duration::from_secs(2))?;
    let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::Newer);
    }
    database.pragma_update(None, "journal_mode", "wal")?;
    database.pragma_update(None, "synchronous", "full")?;
    database.pragma_update(None, "foreign_keys", "on")?;
    Migrations::from_slice(MIGRATIONS)
        .to_latest(&mut database)
        .map_err(|error| Error::Damaged(error.to_string()))?;
    Ok(database)
}
