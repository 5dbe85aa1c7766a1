//! A game file with every secret in it, from which the game can be played on.
//!
//! It is an ordinary game file with one more field, `whole`. Each player must release their secrets
//! first, and it holds the game only as far as all of them have.

use dice::Seat;
use engine::record::{Digest, Event, Notice};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    BadChronicle, Game,
    stored::{CheckedSetup, Record, VERSION, Written},
};

/// A game's stored form, as a file holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WholeGame {
    version: u32,
    /// The set-up and the records, as JSON. It is text so that no editor reformats it.
    game: Value,
    /// Records are trusted to be as a referee wrote them, so a file that was changed is refused.
    check: Digest,
}

impl Game {
    /// How many records there were once a seat last released its secrets. A bot has none to keep.
    fn released_up_to(&self, seat: Seat) -> Option<usize> {
        if self.terms().bot(seat).is_some() {
            return Some(self.records.len());
        }
        let release = Event::Noted(Notice::Released(seat));
        self.records
            .iter()
            .rposition(|record| record.events.iter().any(|it| **it == release))
            .map(|at| at + 1)
    }

    pub fn has_released(&self, seat: Seat) -> bool {
        self.released_up_to(seat).is_some()
    }

    /// The game as far as every seat has released it, if every seat has.
    pub fn whole(&self) -> Option<WholeGame> {
        let seats = Seat::all(self.terms().players.len());
        let released = seats.map(|seat| self.released_up_to(seat)).min()??;
        Some(WholeGame::up_to(self, released))
    }
}

impl WholeGame {
    /// All of a game, for a device that holds every one of its seats.
    pub fn of(game: &Game) -> Self {
        Self::up_to(game, game.records.len())
    }

    fn up_to(game: &Game, records: usize) -> Self {
        let game = serde_json::to_string(&(&game.setup, &game.records[..records]))
            .unwrap_or_default()
            .into();
        Self { version: VERSION, check: Digest::of(&game), game }
    }

    /// The whole game in a game file, if the file has one.
    pub fn read(file: &[u8]) -> Result<Option<Self>, BadChronicle> {
        #[derive(Deserialize)]
        struct File {
            whole: Option<WholeGame>,
        }
        let text = import::sheet::decode(file).ok_or(BadChronicle::NotOurs)?.text;
        let File { whole } = serde_json::from_str(&text).map_err(|_| damaged())?;
        Ok(whole)
    }

    /// Its set-up and records, in the current format.
    pub fn open(self) -> Result<(CheckedSetup, Vec<Record>), BadChronicle> {
        let Self { version, game, check } = self;
        let text = game.as_str().filter(|_| check == Digest::of(&game)).ok_or_else(damaged)?;
        let (founding, records) = serde_json::from_str(text).map_err(|_| damaged())?;
        let written = Written { founding, records }.migrate(version).map_err(|_| damaged())?;
        written.read().map_err(|_| damaged())
    }
}

/// The parser's own message could quote a secret.
fn damaged() -> BadChronicle {
    BadChronicle::Damaged("it has been changed since it was saved".into())
}
