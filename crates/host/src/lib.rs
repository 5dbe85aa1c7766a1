//! Seats, tokens, one writer for each game, and SQLite. It knows no HTTP. Internal to Sandtable.
//!
//! The pages reach storage only through [`Host`], whose every method may block on the disk, and the
//! rest of the machine only through its [`World`].

mod archive;
mod backup;
mod belongings;
mod bin;
mod cache;
mod card_ids;
mod codes;
mod database;
mod error;
mod games;
mod invitations;
mod lab;
mod lists;
#[cfg(not(target_family = "wasm"))]
mod machine;
mod receipts;
mod records;
mod rule_sets;
mod seats;
mod secret;
mod storage_limit;
mod thinking;
mod tournaments;
mod world;

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

pub use archive::{GameListing, Imported};
pub use backup::back_up;
pub use belongings::Restored;
pub use bin::KEPT_FOR_DAYS;
use cache::Cache;
pub use codes::PersonalCode;
pub use database::FolderLock;
use database::Place;
use engine::record::Moment;
pub use error::Error;
pub use games::Changes;
pub use invitations::{Invitation, Inviter};
pub use lab::{PlaytestListing, StoredPlaytest};
pub use lists::{HandIn, ListSummary, SavedList, SavedLists};
#[cfg(not(target_family = "wasm"))]
pub use machine::RealWorld;
pub use rule_sets::{RuleSetListing, StoredRules, Version};
use rusqlite::Connection;
pub use seats::{Holding, Seating};
pub use secret::Secret;
pub use storage_limit::USUAL_STORAGE_MB;
pub use tournaments::{LinkMaker, Roles};
pub use world::{Task, World};

/// All the games, lists and tournaments on one server.
pub struct Host {
    readers: database::Readers,
    database: Mutex<Connection>,
    records: records::Queue,
    /// A hall of 512 players has this many tables. Any more stay only while they are in use.
    games: Cache<games::LiveGame, 256>,
    tournaments: Cache<tournaments::LiveTournament, 16>,
    world: Box<dyn World>,
    storage_mb: u64,
}

impl Host {
    /// Opens the database in a folder, and makes either if need be.
    pub fn open(folder: &Path, world: impl World + 'static) -> Result<Self, Error> {
        Self::at(Place::Folder(folder.to_owned()), &[], world)
    }

    /// Works on a [snapshot](Self::snapshot), or on nothing at first. Whoever calls it must keep the
    /// next snapshot before acknowledging anything.
    pub fn in_memory(snapshot: &[u8], world: impl World + 'static) -> Result<Self, Error> {
        Self::at(Place::new_in_memory(), snapshot, world)
    }

    /// The database, as its file would be.
    pub fn snapshot(&self) -> Result<Vec<u8>, Error> {
        Ok(self.database().serialize(rusqlite::MAIN_DB)?.to_vec())
    }

    /// It grows whenever anything is stored.
    pub fn count_of_changes(&self) -> u64 {
        self.database().total_changes()
    }

    fn at(place: Place, snapshot: &[u8], world: impl World + 'static) -> Result<Self, Error> {
        let host = Self {
            database: Mutex::new(database::open(&place, snapshot)?),
            readers: database::Readers::new(place),
            records: records::Queue::default(),
            games: Cache::default(),
            tournaments: Cache::default(),
            world: Box::new(world),
            storage_mb: USUAL_STORAGE_MB,
        };
        host.summarise_older_lists()?;
        host.empty_bin()?;
        Ok(host)
    }

    pub fn world(&self) -> &(dyn World + 'static) {
        &*self.world
    }

    pub fn now(&self) -> Moment {
        self.world.now()
    }

    pub fn new_secret(&self) -> Result<Secret, Error> {
        self.world.id().map(Secret::from_bytes)
    }

    /// An id that can't be guessed, though it is no secret from those who use it.
    fn new_id(&self) -> Result<String, Error> {
        Ok(self.new_secret()?.reveal().to_owned())
    }

    /// A secret that stays the same across restarts, and is never sent to anyone.
    pub fn own_secret(&self) -> Result<Secret, Error> {
        let text: Option<String> = self.readers.value("SELECT secret FROM server", [])?;
        Ok(Secret::presented(&text.ok_or(rusqlite::Error::QueryReturnedNoRows)?))
    }

    fn database(&self) -> MutexGuard<'_, Connection> {
        lock(&self.database)
    }

    /// Does some work in one transaction, which is committed unless the work fails.
    fn in_transaction<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut database = self.database();
        let transaction = database.transaction()?;
        let done = work(&transaction)?;
        transaction.commit()?;
        Ok(done)
    }
}

/// Locks a value that a panic can't leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
