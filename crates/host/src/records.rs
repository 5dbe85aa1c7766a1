//! Writing games' records. Answers that arrive together share one wait for the disk.

use std::{
    mem,
    sync::{Arc, Condvar, Mutex, OnceLock, PoisonError},
};

use game::stored::Record;
use rusqlite::{Connection, params};

use crate::{Error, lock};

/// Some new records of one game.
pub(crate) struct Rows {
    game: String,
    numbered: Vec<(u32, String)>,
}

impl Rows {
    /// Those from `first` on.
    pub(crate) fn new(game: &str, records: &[Record], first: usize) -> Result<Self, Error> {
        let new = (first as u32..).zip(&records[first..]);
        let numbered = new.map(|(number, record)| Ok((number, serde_json::to_string(record)?)));
        Ok(Self { game: game.to_owned(), numbered: numbered.collect::<Result<_, Error>>()? })
    }

    pub(crate) fn insert(&self, database: &Connection) -> rusqlite::Result<()> {
        let mut insert = database.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?;
        for (number, record) in &self.numbered {
            insert.execute(params![self.game, number, record])?;
        }
        Ok(())
    }
}

/// Rows that arrive during a write are gathered, and then one of their threads writes them all.
#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    written: Condvar,
}

#[derive(Default)]
struct State {
    gathered: Vec<Rows>,
    /// How the transaction that has `gathered` in it went, once it has been tried.
    outcome: Arc<OnceLock<Result<(), Arc<rusqlite::Error>>>>,
    is_writing: bool,
}

impl Queue {
    /// Returns once the rows are on the disk. After an error, none of them is.
    pub(crate) fn write(&self, database: &Mutex<Connection>, rows: Rows) -> Result<(), Error> {
        let mut state = lock(&self.state);
        state.gathered.push(rows);
        let outcome = Arc::clone(&state.outcome);
        let must_wait = |state: &mut State| state.is_writing && outcome.get().is_none();
        state = self.written.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        if let Some(outcome) = outcome.get() {
            return outcome.clone().map_err(Error::Database);
        }
        let all =
            mem::replace(&mut *state, State { is_writing: true, ..State::default() }).gathered;
        drop(state);
        let outcome = outcome.get_or_init(|| commit(&mut lock(database), &all).map_err(Arc::new));
        lock(&self.state).is_writing = false;
        self.written.notify_all();
        outcome.clone().map_err(Error::Database)
    }
}

fn commit(database: &mut Connection, all: &[Rows]) -> rusqlite::Result<()> {
    let transaction = database.transaction()?;
    all.iter().try_for_each(|rows| rows.insert(&transaction))?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    /// Sends the first record alone, and holds the disk until the rest have gathered behind it.
    fn stored(records: [&str; 4]) -> ([bool; 4], u32) {
        let database = Mutex::new(Connection::open_in_memory().unwrap());
        let table = "CREATE TABLE records (game, number, record CHECK (record != 'bad'))";
        lock(&database).execute_batch(table).unwrap();
        let (queue, mut sent) = (Queue::default(), 0);
        let taken = thread::scope(|scope| {
            let (queue, database, disk) = (&queue, &database, lock(&database));
            let writers = records.map(|record| {
                let rows = Rows { game: String::new(), numbered: vec![(0, record.into())] };
                let writer = scope.spawn(move || queue.write(database, rows).is_ok());
                let is_in = |state: &State| state.is_writing && state.gathered.len() == sent;
                while !is_in(&lock(&queue.state)) {
                    thread::yield_now();
                }
                sent += 1;
                writer
            });
            drop(disk);
            writers.map(|writer| writer.join().unwrap())
        });
        let count = lock(&database).query_row("SELECT count(*) FROM records", [], |row| row.get(0));
        (taken, count.unwrap())
    }

    #[test]
    fn those_who_share_a_transaction_all_learn_how_it_went() {
        assert_eq!(stored(["a", "b", "c", "d"]), ([true; 4], 4));
        assert_eq!(stored(["a", "b", "bad", "d"]), ([true, false, false, false], 1));
        assert_eq!(stored(["bad", "b", "c", "d"]), ([false, true, true, true], 3));
    }
}
