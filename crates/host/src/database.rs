//! Opening the SQLite file, and sharing it.

use std::{
    fs::{self, File, TryLockError},
    ops::Deref,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use crate::{Error, lock};

pub(crate) const FILE: &str = "sandtable.sqlite";
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("../migrations/1.sql")), M::up(include_str!("../migrations/2.sql"))];

/// How long to wait for another program that has locked the database.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// Makes the database if need be. A commit is on the disk when it returns.
pub(crate) fn open(folder: &Path) -> Result<Connection, Error> {
    fs::create_dir_all(folder)?;
    let mut database = connect(folder, OpenFlags::default())?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    database.pragma_update(None, "journal_mode", "wal")?;
    database.pragma_update(None, "synchronous", "full")?;
    // Without this, macOS may report a write as done while it is still in the drive's cache.
    database.pragma_update(None, "fullfsync", "on")?;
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
    database.busy_timeout(BUSY_TIMEOUT)?;
    let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::Newer);
    }
    Ok(database)
}

/// One server's claim to a folder. The system ends it with the process, however that ends.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// Two servers on one folder would each keep games in memory, and write over each other's.
    pub fn take(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join("sandtable.lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::FolderInUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

/// Connections for looking things up. No reader waits for another, or for a write.
pub(crate) struct Readers {
    folder: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

/// A connection that goes back among the idle ones when it is dropped.
pub(crate) struct Reader<'a> {
    connection: Vec<Connection>,
    home: &'a Readers,
}

impl Readers {
    const MOST_IDLE: usize = 4;

    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), idle: Mutex::default() }
    }

    pub(crate) fn get(&self) -> Result<Reader<'_>, Error> {
        let idle = lock(&self.idle).pop();
        let connection = idle.map_or_else(|| open_existing(&self.folder), Ok)?;
        Ok(Reader { connection: vec![connection], home: self })
    }
}

impl Deref for Reader<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection[0]
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        let mut idle = lock(&self.home.idle);
        if idle.len() < Readers::MOST_IDLE {
            idle.append(&mut self.connection);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_waits_for_the_drive_itself() {
        let folder = tempfile::TempDir::new().unwrap();
        let database = open(folder.path()).unwrap();
        let setting = |name| database.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
        assert_eq!((setting("synchronous").unwrap(), setting("fullfsync").unwrap()), (2, 1));
    }

    #[test]
    fn a_reader_that_is_in_use_holds_up_no_other() {
        let folder = tempfile::TempDir::new().unwrap();
        let (_writer, readers) = (open(folder.path()).unwrap(), Readers::new(folder.path()));
        let held: Vec<_> = (0..9).map(|_| readers.get().unwrap()).collect();
        drop(held);
        assert_eq!(lock(&readers.idle).len(), Readers::MOST_IDLE);
    }
}
