//! Live games: one writer for each, and every answer on disk before it is acknowledged.

use std::sync::{Arc, Mutex};

use dice::{Seat, Seeded};
use engine::{
    AnswerError, Refusal, Shape,
    record::{Moment, Notice},
};
use game::{
    Game, Setup,
    stored::{self, CheckedSetup, Record, Written},
};
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::watch;

use crate::{Error, Host, Seating, Secret, database::Readers, lock, records::Rows};

/// A game that has been asked for lately.
#[derive(Default)]
pub(crate) struct LiveGame {
    /// It holds only what is on disk. It is taken out while being changed, so after a failure of
    /// any kind the game is loaded afresh.
    game: Mutex<Option<Game>>,
    changed: watch::Sender<()>,
    /// It is held while its bots think.
    pub(crate) thinking: Mutex<()>,
}

/// Wakes whenever a game or a tournament may have changed. It does not say how, nor for whom.
pub struct Changes {
    receiver: watch::Receiver<()>,
    _keeps_sender_in_memory: Arc<dyn Send + Sync>,
}

impl Changes {
    pub(crate) fn new(receiver: watch::Receiver<()>, owner: Arc<dyn Send + Sync>) -> Self {
        Self { receiver, _keeps_sender_in_memory: owner }
    }

    pub async fn next(&mut self) {
        // The sender lives for as long as this does.
        let _ = self.receiver.changed().await;
    }
}

impl Host {
    /// Starts a game. It gives the id, and with [`Seating::Tokens`] a token for each seat.
    pub fn create(
        &self,
        setup: &Setup,
        seating: Seating<'_>,
    ) -> Result<(String, Vec<Secret>), Error> {
        self.room_to_begin()?;
        let setup = setup.check().map_err(|refused| Refusal(refused.0))?;
        let game = Game::open(bots::new, setup, Vec::new(), &mut self.world.dice()?, self.now())?;
        self.add_game(&game, seating)
    }

    pub(crate) fn add_game(
        &self,
        game: &Game,
        seating: Seating<'_>,
    ) -> Result<(String, Vec<Secret>), Error> {
        let id = self.new_id()?;
        self.in_transaction(|transaction| {
            self.store_game(transaction, &id, game)?;
            Ok((id.clone(), self.seat_players(transaction, &id, game.terms(), seating)?))
        })
    }

    /// Stores a new game, without its seats.
    pub(crate) fn store_game(
        &self,
        database: &Connection,
        id: &str,
        game: &Game,
    ) -> Result<(), Error> {
        let terms = game.terms();
        let title = format!("{}: {}", terms.title(), terms.players.join(", "));
        let setup = serde_json::to_string(game.setup())?;
        let row = params![id, stored::VERSION, setup, title, self.now() as i64, result_of(game)];
        database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)?;
        Ok(Rows::new(id, game.records(), 0)?.insert(database)?)
    }

    /// Looks at a game, which can't change meanwhile.
    pub fn read<T>(&self, id: &str, look: impl FnOnce(&Game) -> T) -> Result<T, Error> {
        let live = self.games.get(id);
        let mut slot = lock(&live.game);
        let game = slot.take().map_or_else(|| self.load(id), Ok)?;
        Ok(look(slot.insert(game)))
    }

    /// Takes a seat's answer, and returns once it is on disk. The game may then have stopped
    /// [for its bots](Self::let_bots_think).
    pub fn answer(&self, id: &str, seat: Seat, prompt: &str, answer: &Value) -> Result<(), Error> {
        let (had_ended, is_list) = self.read(id, |game| {
            (game.is_finished(), list_prompt(game, seat).as_deref() == Some(prompt))
        })?;
        if is_list {
            self.hand_in_at_table(id, seat, answer)?;
        }
        let is_news = self.change(id, |game, dice, now| {
            game.answer(seat, prompt, answer, dice, now)?;
            Ok(had_ended || game.is_finished() || list_prompt(game, seat).is_some())
        })?;
        if is_news {
            // The answer stands either way. A tournament that misses it catches up when next read.
            let _ = self.report(id);
        }
        Ok(())
    }

    /// Tells everyone at a game of something that bears on its secrets.
    pub fn note(&self, id: &str, notice: Notice) -> Result<(), Error> {
        self.change(id, |game, dice, now| Ok(game.note(notice, dice, now)?))
    }

    /// The one way to add to a game. It returns once what was added is on disk.
    pub(crate) fn change<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Game, &mut Seeded, Moment) -> Result<T, AnswerError>,
    ) -> Result<T, Error> {
        self.room_to_go_on()?;
        let (live, mut dice) = (self.games.get(id), self.world.dice()?);
        let mut slot = lock(&live.game);
        let mut game = slot.take().map_or_else(|| self.load(id), Ok)?;
        let (saved, old_result) = (game.records().len(), result_of(&game).to_owned());
        let changed = change(&mut game, &mut dice, self.now());
        if !matches!(changed, Err(AnswerError::Corrupt(_))) {
            self.save(id, &game, saved)?;
            // If the result can't be stored, loading the game afresh tries again.
            if result_of(&game) == old_result || self.store_result(id, &game).is_ok() {
                *slot = Some(game);
            }
        }
        let changed = changed?;
        live.changed.send_replace(());
        Ok(changed)
    }

    pub fn changes(&self, id: &str) -> Changes {
        let live = self.games.get(id);
        Changes::new(live.changed.subscribe(), live)
    }

    pub(crate) fn signal_change(&self, id: &str) {
        if let Some(live) = self.games.peek(id) {
            live.changed.send_replace(());
        }
    }

    fn load(&self, id: &str) -> Result<Game, Error> {
        let fetched = StoredGame::read(&self.readers, id)?;
        let is_current = fetched.version == stored::VERSION;
        let (founding, records) = if is_current { fetched.parse()? } else { fetched.migrate()? };
        let saved = records.len();
        let game = Game::open(bots::new, founding, records, &mut self.world.dice()?, self.now())?;
        if is_current { self.save(id, &game, saved) } else { self.rewrite(id, &game) }?;
        if fetched.result.as_deref() != Some(result_of(&game)) {
            self.store_result(id, &game)?;
        }
        Ok(game)
    }

    /// Puts a migrated game in the place of its old form, whole or not at all.
    fn rewrite(&self, id: &str, game: &Game) -> Result<(), Error> {
        let founding = serde_json::to_string(game.setup())?;
        let rows = Rows::new(id, game.records(), 0)?;
        self.in_transaction(|transaction| {
            let update = "UPDATE games SET version = ?, founding = ? WHERE id = ?";
            transaction.execute(update, params![stored::VERSION, founding, id])?;
            transaction.execute("DELETE FROM records WHERE game = ?", [id])?;
            Ok(rows.insert(transaction)?)
        })
    }

    /// Lists of games and sealed army lists read this copy of the result, and need not load the game.
    fn store_result(&self, id: &str, game: &Game) -> Result<(), Error> {
        self.database()
            .execute("UPDATE games SET result = ? WHERE id = ?", [result_of(game), id])?;
        Ok(())
    }

    fn save(&self, id: &str, game: &Game, saved: usize) -> Result<(), Error> {
        if game.records().len() > saved {
            self.records.write(&self.database, Rows::new(id, game.records(), saved)?)?;
        }
        Ok(())
    }
}

fn result_of(game: &Game) -> &str {
    game.result().map_or("", |verdict| &verdict.text)
}

/// The id of a seat's prompt for its army list, if it has one.
pub(crate) fn list_prompt(game: &Game, seat: Seat) -> Option<String> {
    let mut prompts = game.prompts(seat);
    prompts.find(|prompt| matches!(prompt.request.shape, Shape::Document { .. })).map(|it| it.id)
}

/// A game as text, in the format that it was stored in.
struct StoredGame {
    version: u32,
    founding: String,
    result: Option<String>,
    records: Vec<(String,)>,
}

impl StoredGame {
    fn read(readers: &Readers, id: &str) -> Result<Self, Error> {
        let query = "SELECT version, founding, result FROM games WHERE id = ?";
        let (version, founding, result) =
            readers.row(query, [id])?.ok_or(Error::NotFound("game"))?;
        if version > stored::VERSION {
            return Err(Error::Newer);
        }
        let query = "SELECT record FROM records WHERE game = ? ORDER BY number";
        Ok(Self { version, founding, result, records: readers.rows(query, [id])? })
    }

    fn parse<F: DeserializeOwned, R: DeserializeOwned>(&self) -> Result<(F, Vec<R>), Error> {
        let records = self.records.iter().map(|(text,)| serde_json::from_str(text));
        Ok((serde_json::from_str(&self.founding)?, records.collect::<Result<_, _>>()?))
    }

    fn migrate(&self) -> Result<(CheckedSetup, Vec<Record>), Error> {
        let (founding, records) = self.parse()?;
        Ok(Written { founding, records }.migrate(self.version)?.read()?)
    }
}
