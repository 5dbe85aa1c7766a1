//! Opening the SQLite file, and sharing it.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use rusqlite::{
    Connection, MAIN_DB, OpenFlags, Params, Row, backup::Backup, config::DbConfig, types::FromSql,
};
use rusqlite_migration::{M, Migrations};

use crate::{Error, lock};

pub(crate) const FILE: &str = "sandtable.sqlite";
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("../migrations/1.sql")), M::up(include_str!("../migrations/2.sql"))];

/// How long to wait for another program that has locked the database.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// Where a database is.
pub(crate) enum Place {
    Folder(PathBuf),
    /// Under a name, by which connections share it.
    Memory(String),
}

impl Place {
    pub(crate) fn new_in_memory() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self::Memory(format!("file:/sandtable-{}?vfs=memdb", COUNT.fetch_add(1, Ordering::Relaxed)))
    }
}

/// Makes the database if need be, from a snapshot unless that is empty. In a folder, a commit is on
/// the disk when it returns.
pub(crate) fn open(place: &Place, snapshot: &[u8]) -> Result<Connection, Error> {
    if let Place::Folder(folder) = place {
        fs::create_dir_all(folder)?;
    }
    let mut database = connect(place, OpenFlags::default())?;
    if !snapshot.is_empty() {
        let mut source = Connection::open_in_memory()?;
        source.deserialize_read_exact(MAIN_DB, snapshot, snapshot.len(), true)?;
        Backup::new(&source, &mut database)?.step(-1)?;
        refuse_if_newer(&database)?;
    }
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
pub(crate) fn open_existing(place: &Place) -> Result<Connection, Error> {
    connect(place, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
}

fn connect(place: &Place, flags: OpenFlags) -> Result<Connection, Error> {
    let (file, has_log) = match place {
        Place::Folder(folder) => (folder.join(FILE), folder.join(format!("{FILE}-wal")).exists()),
        Place::Memory(name) => (name.into(), false),
    };
    let database = Connection::open_with_flags(file, flags)?;
    // Closing would otherwise fold the log of a server that was killed into its file.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    database.set_prepared_statement_cache_capacity(64);
    refuse_if_newer(&database)?;
    Ok(database)
}

fn refuse_if_newer(database: &Connection) -> Result<(), Error> {
    let version: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() { Err(Error::Newer) } else { Ok(()) }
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

/// Connections for looking things up. No reader waits for another. In a folder none waits for a write
/// either, but in memory none may be used within a transaction.
pub(crate) struct Readers {
    place: Place,
    idle: Mutex<Vec<Connection>>,
}

/// A tuple with a value for each column.
pub(crate) trait Columns: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error> {}

impl<T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>> Columns for T {}

impl Readers {
    const MOST_IDLE: usize = 4;

    pub(crate) fn new(place: Place) -> Self {
        Self { place, idle: Mutex::default() }
    }

    fn with_reader<T>(
        &self,
        read: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = lock(&self.idle).pop();
        let reader = idle.map_or_else(|| open_existing(&self.place), Ok)?;
        let found = read(&reader);
        let mut idle = lock(&self.idle);
        if idle.len() < Self::MOST_IDLE {
            idle.push(reader);
        }
        found
    }

    pub(crate) fn rows<T: Columns>(&self, sql: &str, with: impl Params) -> Result<Vec<T>, Error> {
        self.with_reader(|reader| {
            reader.prepare_cached(sql)?.query_and_then(with, |row| Ok(T::try_from(row)?))?.collect()
        })
    }

    /// The answer to a query that has at most one row.
    pub(crate) fn row<T: Columns>(&self, sql: &str, with: impl Params) -> Result<Option<T>, Error> {
        Ok(self.rows(sql, with)?.pop())
    }

    /// The same, for a query of one column.
    pub(crate) fn value<T: FromSql>(
        &self,
        sql: &str,
        with: impl Params,
    ) -> Result<Option<T>, Error> {
        Ok(self.row(sql, with)?.map(|(value,)| value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_waits_for_the_drive_itself() {
        let folder = tempfile::TempDir::new().unwrap();
        let database = open(&Place::Folder(folder.path().into()), &[]).unwrap();
        let setting = |name| database.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
        assert_eq!((setting("synchronous").unwrap(), setting("fullfsync").unwrap()), (2, 1));
    }

    #[test]
    fn a_reader_that_is_in_use_holds_up_no_other() {
        let folder = tempfile::TempDir::new().unwrap();
        let place = || Place::Folder(folder.path().into());
        let (_writer, readers) = (open(&place(), &[]).unwrap(), Readers::new(place()));
        fn hold(readers: &Readers, count: u8) -> Result<(), Error> {
            readers.with_reader(|_| if count > 1 { hold(readers, count - 1) } else { Ok(()) })
        }
        hold(&readers, 9).unwrap();
        assert_eq!(lock(&readers.idle).len(), Readers::MOST_IDLE);
    }
}
