//! Opening the SQLite file.

use std::{fs, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use crate::Error;

pub(crate) const FILE: &str = "sandtable.sqlite";
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("../migrations/1.sql")), M::up(include_str!("../migrations/2.sql"))];

/// How long to wait for another program that has locked the database.
const PATIENCE: Duration = Duration::from_secs(2);

/// Makes the database if need be. A commit is on the disk when it returns.
pub(crate) fn open(folder: &Path) -> Result<Connection, Error> {
    fs::create_dir_all(folder)?;
    let mut database = connect(folder, OpenFlags::default())?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    database.pragma_update(None, "journal_mode", "wal")?;
    database.pragma_update(None, "synchronous", "full")?;
    database.pragma_update(None, "foreign_keys", "on")?;
    Migrations::from_slice(MIGRATIONS)
        .to_latest(&mut database)
        .map_err(|error| Error::Damaged(error.to_string()))?;
    Ok(database)
}

/// Opens a database that is there already, and leaves its files as they are unless it is written to.
pub(crate) fn open_existing(folder: &Path) -> Result<Connection, Error> {
    connect(folder, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
}

fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    // Closing would otherwise fold the log of a server that was killed into its file.
    let has_log = folder.join(format!("{FILE}-wal")).exists();
    let database = Connection::open_with_flags(folder.join(FILE), flags)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    database.busy_timeout(PATIENCE)?;
    let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::Newer);
    }
    Ok(database)
}
