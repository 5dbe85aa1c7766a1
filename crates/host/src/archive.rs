//! Games to look back on: a device's own, and those brought from other servers.

use std::panic::{self, AssertUnwindSafe};

use dice::Seat;
use engine::{Refusal, record::Moment};
use game::{Chronicle, Game, WholeGame};
use rusqlite::{Params, params};

use crate::{Error, Host, Seating, Secret};

/// How many games a device is reminded of.
const LISTED: u32 = 100;

/// A game in a list of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameListing {
    pub id: String,
    pub title: String,
    pub created: Moment,
    /// Whether it came from a file that can only be read.
    pub imported: bool,
    /// How it ended, if it has.
    pub result: Option<String>,
    /// Whether somebody else's invitation has taken this device's seat.
    pub is_displaced: bool,
    pub is_deleted: bool,
}

impl GameListing {
    pub fn is_in_play(&self) -> bool {
        !self.imported && self.result.is_none()
    }
}

/// A game that has come from a file.
#[derive(Clone, Debug)]
pub struct Imported {
    pub id: String,
    /// Whether it can be played on.
    pub is_whole: bool,
    /// If it can, and no device brought it, a token for each seat.
    pub tokens: Vec<Secret>,
}

impl Host {
    /// The latest games in which a device has or had a seat, or that it imported.
    pub fn games_of(&self, device: &Secret) -> Result<Vec<GameListing>, Error> {
        let query = "WITH own (id, title, created, imported, result, is_displaced, made) AS (
                 SELECT id, title, created, FALSE, result,
                     id IN (SELECT game FROM displaced WHERE device = ?1), rowid
                 FROM games WHERE id IN (
                     SELECT game FROM seats WHERE device = ?1 UNION SELECT game FROM displaced WHERE device = ?1
                 )
                 UNION ALL SELECT id, title, created, TRUE, '', FALSE, rowid FROM chronicles WHERE device = ?1
             ), deleted AS (SELECT item, at FROM bin WHERE device = ?1)
             SELECT id, title, created, imported, result, is_displaced, at IS NOT NULL
             FROM own LEFT JOIN deleted ON item = id
             WHERE coalesce(at, ?2) >= ?2 ORDER BY created DESC, made DESC LIMIT ?3";
        self.listings(query, params![device.hash(), self.kept_since(), LISTED])
    }

    /// The latest games on the server that are in play, and in no tournament.
    pub fn games_in_play(&self) -> Result<Vec<GameListing>, Error> {
        let query = "SELECT id, title, created, FALSE, result, FALSE, FALSE FROM games
             WHERE coalesce(result, '') = '' AND id NOT IN (SELECT game FROM tournament_games)
             ORDER BY rowid DESC LIMIT ?";
        let mut games = self.listings(query, [LISTED])?;
        games.retain(GameListing::is_in_play);
        Ok(games)
    }

    /// A stored `result` is blank for a game in play, and missing for one that has not been loaded
    /// since format 1.
    fn listings(&self, query: &str, with: impl Params) -> Result<Vec<GameListing>, Error> {
        let listing = |(id, title, created, imported, result, is_displaced, is_deleted)| {
            let (id, result, created): (String, Option<_>, _) =
                (id, result, i64::unsigned_abs(created));
            // One game that can't be read must not spoil the list.
            let loaded = || self.read(&id, |game| Some(game.result()?.text.clone())).ok()?;
            let result = result.or_else(loaded).filter(|text| !text.is_empty());
            GameListing { id, title, created, imported, result, is_displaced, is_deleted }
        };
        Ok(self.readers.rows(query, with)?.into_iter().map(listing).collect())
    }

    /// Keeps a game file. One that holds a whole game becomes a game in play, on one phone.
    pub fn import(&self, file: &[u8], device: Option<&Secret>) -> Result<Imported, Error> {
        self.room_to_begin()?;
        let chronicle = Chronicle::read(file).map_err(Refusal::new)?;
        if let Some(whole) = WholeGame::read(file).map_err(Refusal::new)? {
            let game = self.take_up(whole)?;
            let (id, tokens) =
                self.add_game(&game, device.map_or(Seating::Tokens, Seating::OnePhone))?;
            return Ok(Imported { id, is_whole: true, tokens });
        }
        let names: Vec<_> = chronicle.players.iter().map(|player| player.name.as_str()).collect();
        let title: String =
            format!("{}: {}", chronicle.title, names.join(", ")).chars().take(400).collect();
        let (id, chronicle) = (self.new_id()?, serde_json::to_string(&chronicle)?);
        let row = params![id, device.map(Secret::hash), title, chronicle, self.now() as i64];
        self.database().execute("INSERT INTO chronicles VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(Imported { id, is_whole: false, tokens: Vec::new() })
    }

    /// A game from a file, ready to be played on.
    pub(crate) fn take_up(&self, whole: WholeGame) -> Result<Game, Error> {
        let (setup, records) = whole.open().map_err(Refusal::new)?;
        let (mut dice, now) = (self.world.dice()?, self.now());
        // The rules trust their own records, and these may be forged.
        let open = AssertUnwindSafe(|| {
            let game = Game::open(bots::new, setup, records, &mut dice, now).ok()?;
            game.chronicle(None);
            game.terms().problems().is_empty().then_some(game)
        });
        let game = panic::catch_unwind(open).ok().flatten();
        Ok(game.ok_or_else(|| Refusal::new("This game file is damaged, and can't be played on."))?)
    }

    /// A game as a viewer saw it. An imported game has only the view that it came with.
    pub fn chronicle(&self, id: &str, viewer: Option<Seat>) -> Result<Chronicle, Error> {
        let query = "SELECT chronicle FROM chronicles WHERE id = ?";
        match self.readers.value::<String>(query, [id])? {
            Some(file) => {
                Chronicle::read(file.as_bytes()).map_err(|error| Error::Damaged(error.to_string()))
            }
            None => self.read(id, |game| game.chronicle(viewer)),
        }
    }
}
