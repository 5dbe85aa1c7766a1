//! Seats, tokens, one writer for each game, and SQLite. It knows no HTTP. Internal to Sandtable.
//!
//! Every method may block on the disk.

mod archive;
mod backup;
mod database;
mod error;
mod games;
mod lists;
mod records;
mod seats;
mod secret;
mod shelf;
mod tournaments;
mod world;

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

pub use archive::Listing;
pub use backup::back_up;
use engine::record::Moment;
pub use error::Error;
pub use games::Changes;
pub use lists::SavedList;
use rusqlite::Connection;
pub use seats::{Holding, Seating};
pub use secret::Secret;
use shelf::Shelf;
pub use tournaments::Pass;
pub use world::{RealWorld, World};

/// All the games, lists and tournaments on one server.
pub struct Host {
    /// For what every request looks up, which need not wait for a write.
    reader: Mutex<Connection>,
    database: Mutex<Connection>,
    records: records::Queue,
    live: Shelf<games::Live, 300>,
    halls: Shelf<tournaments::Hall, 16>,
    world: Box<dyn World>,
}

impl Host {
    /// Opens the database in a folder, and makes either if need be.
    pub fn open(folder: &Path, world: impl World + 'static) -> Result<Self, Error> {
        let database = Mutex::new(database::open(folder)?);
        Ok(Self {
            reader: Mutex::new(database::open_existing(folder)?),
            database,
            records: records::Queue::default(),
            live: Shelf::default(),
            halls: Shelf::default(),
            world: Box::new(world),
        })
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

    fn reader(&self) -> MutexGuard<'_, Connection> {
        lock(&self.reader)
    }

    fn database(&self) -> MutexGuard<'_, Connection> {
        lock(&self.database)
    }
}

/// Locks a value that a panic can't leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
