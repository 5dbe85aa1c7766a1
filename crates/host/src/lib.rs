//! Seats, tokens, one writer for each game, and SQLite. It knows no HTTP. Internal to Sandtable.
//!
//! Every method may block on the disk.

mod archive;
mod database;
mod error;
mod games;
mod lists;
mod seats;
mod secret;
mod tournaments;
mod world;

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use archive::Listing;
use engine::record::Moment;
pub use error::Error;
pub use games::Changes;
pub use lists::SavedList;
use rusqlite::Connection;
pub use seats::{Holding, Seating};
pub use secret::Secret;
pub use tournaments::Pass;
pub use world::{RealWorld, World};

/// All the games, lists and tournaments on one server.
pub struct Host {
    database: Mutex<Connection>,
    live: Mutex<BTreeMap<String, Arc<games::Live>>>,
    halls: Mutex<BTreeMap<String, Arc<tournaments::Hall>>>,
    world: Box<dyn World>,
}

impl Host {
    /// Opens the database in a folder, and makes either if need be.
    pub fn open(folder: &Path, world: impl World + 'static) -> Result<Self, Error> {
        let database = Mutex::new(database::open(folder)?);
        Ok(Self {
            database,
            live: Mutex::default(),
            halls: Mutex::default(),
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

    fn database(&self) -> MutexGuard<'_, Connection> {
        lock(&self.database)
    }
}

/// Locks a value that a panic can't leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
