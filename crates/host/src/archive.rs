//! Games to look back on: a device's own, and those brought from other servers.

use dice::Seat;
use engine::{Refusal, record::Moment};
use game::Chronicle;
use rusqlite::{OptionalExtension, params};

use crate::{Error, Host, Secret};

/// How many games a device is reminded of.
const LISTED: u32 = 30;

/// A game in a list of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub created: Moment,
    /// Whether it came from a file, and so can only be read.
    pub imported: bool,
}

impl Host {
    /// The latest games in which a device has a seat, or that it imported.
    pub fn games_of(&self, device: &Secret) -> Result<Vec<Listing>, Error> {
        let database = self.reader();
        let mut query = database.prepare_cached(
            "SELECT id, title, created, FALSE FROM games WHERE id IN (SELECT game FROM seats WHERE device = ?1)
             UNION ALL SELECT id, title, created, TRUE FROM chronicles WHERE device = ?1
             ORDER BY created DESC LIMIT ?2",
        )?;
        let listings = query.query_map(params![device.hash(), LISTED], |row| {
            let (id, title, created, imported): (_, _, i64, _) = row.try_into()?;
            Ok(Listing { id, title, created: created.unsigned_abs(), imported })
        })?;
        Ok(listings.collect::<Result<_, _>>()?)
    }

    /// Keeps a game file, and gives its new id.
    pub fn import(&self, file: &[u8], device: Option<&Secret>) -> Result<String, Error> {
        let chronicle = Chronicle::read(file).map_err(Refusal::new)?;
        let names: Vec<_> = chronicle.players.iter().map(|player| player.name.as_str()).collect();
        let title: String =
            format!("{}: {}", chronicle.title, names.join(", ")).chars().take(400).collect();
        let id = self.new_id()?;
        self.database().execute(
            "INSERT INTO chronicles VALUES (?, ?, ?, ?, ?)",
            params![
                id,
                device.map(Secret::hash),
                title,
                serde_json::to_string(&chronicle)?,
                self.now() as i64
            ],
        )?;
        Ok(id)
    }

    /// A game as a viewer saw it. An imported game has only the view that it came with.
    pub fn chronicle(&self, id: &str, viewer: Option<Seat>) -> Result<Chronicle, Error> {
        let query = "SELECT chronicle FROM chronicles WHERE id = ?";
        let imported: Option<String> =
            self.reader().query_row(query, [id], |row| row.get(0)).optional()?;
        match imported {
            Some(file) => {
                Chronicle::read(file.as_bytes()).map_err(|error| Error::Damaged(error.to_string()))
            }
            None => self.read(id, |game| game.chronicle(viewer)),
        }
    }
}
