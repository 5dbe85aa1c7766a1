//! Tournaments: one writer for each, and every change on disk before it is acknowledged.

mod carry_on;
mod links;
mod lists;
mod players;
mod rounds;
mod store;

use std::sync::Mutex;

pub use links::{Maker, Pass};
use rusqlite::Transaction;
use tokio::sync::watch;
use tournament::{Command, Event, Fact, Role, Settings, View};

use crate::{Changes, Error, Host, Secret, lock};

/// A tournament that has been asked for lately.
///
/// Whoever holds its lock may go on to lock a game and then the database, and never the reverse.
#[derive(Default)]
pub(crate) struct Hall {
    /// Never ahead of the disk. After a failure to store, it is loaded afresh.
    event: Mutex<Option<Event>>,
    changed: watch::Sender<()>,
}

/// The one writer of a tournament.
struct Clerk<'a> {
    host: &'a Host,
    id: &'a str,
    event: Event,
}

impl Host {
    /// Starts a tournament with the link's maker as its organiser. It gives the id and the private link.
    pub fn create_tournament(
        &self,
        settings: &Settings,
        maker: Maker<'_>,
    ) -> Result<(String, Secret), Error> {
        settings.check()?;
        self.room_to_begin()?;
        let (id, mut database) = (self.new_id()?, self.database());
        let transaction = database.transaction()?;
        store::found(&transaction, &id, settings, self.now())?;
        let link = self.issue_link(&transaction, &id, Role::Organiser, maker)?;
        transaction.commit()?;
        Ok((id, link))
    }

    /// Looks at a tournament, which can't change meanwhile.
    pub fn tournament<T>(
        &self,
        id: &str,
        role: Role,
        look: impl FnOnce(View<'_>) -> T,
    ) -> Result<T, Error> {
        self.with_clerk(id, |clerk| Ok(look(clerk.event.view(role))))
    }

    /// Does what somebody asks, if they may ask it, and returns once that is on disk.
    pub fn command(&self, id: &str, role: Role, command: Command) -> Result<(), Error> {
        self.command_if(id, role, command, |_| true)
    }

    /// The same, but [`Error::Stale`] unless the tournament is still as the asker took it to be.
    pub fn command_if(
        &self,
        id: &str,
        role: Role,
        command: Command,
        is_current: impl FnOnce(View<'_>) -> bool,
    ) -> Result<(), Error> {
        let mut dice = self.world.dice()?;
        self.with_clerk(id, |clerk| {
            is_current(clerk.event.view(role)).then_some(()).ok_or(Error::Stale)?;
            match clerk.event.decide(role, command, self.now(), &mut dice)? {
                Fact::Published { pairing, brief, .. } => clerk.publish(role, pairing, brief),
                Fact::Seated { players, .. } => clerk.add_table(role, players),
                Fact::TakenBack => clerk.take_back(role),
                fact @ Fact::Removed(player) => {
                    clerk.record(role, fact, |it| links::end_link(it, id, Role::Player(player)))
                }
                fact @ Fact::Scored { score: None, .. } => {
                    clerk.record(role, fact, |_| Ok(()))?;
                    clerk.catch_up()
                }
                fact @ Fact::Listed { player, .. } => {
                    clerk.record(role, fact, |_| Ok(()))?;
                    clerk.supply_lists_of(player)
                }
                fact => clerk.record(role, fact, |_| Ok(())),
            }
        })
    }

    pub fn tournament_changes(&self, id: &str) -> Changes {
        let hall = self.halls.get(id);
        Changes::new(hall.changed.subscribe(), hall)
    }

    fn with_clerk<T>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Clerk<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let hall = self.halls.get(id);
        let mut slot = lock(&hall.event);
        let mut clerk = match slot.take() {
            Some(event) => Clerk { host: self, id, event },
            None => Clerk::load(self, id)?,
        };
        let done = work(&mut clerk);
        if !matches!(done, Err(Error::Database(_) | Error::Damaged(_))) {
            *slot = Some(clerk.event);
        }
        done
    }
}

impl<'a> Clerk<'a> {
    fn load(host: &'a Host, id: &'a str) -> Result<Self, Error> {
        let event = store::load(&*host.reader()?, id)?;
        let mut clerk = Self { host, id, event };
        clerk.catch_up()?;
        Ok(clerk)
    }

    /// Checks a fact and stores it, in one transaction with whatever goes with it.
    fn record<T>(
        &mut self,
        role: Role,
        fact: Fact,
        also: impl FnOnce(&Transaction<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.event.check(role, &fact)?;
        self.host.room_to_go_on()?;
        let done = self.transact(|transaction| {
            store::append(transaction, self.id, &fact, self.host.now())?;
            also(transaction)
        })?;
        let shows_at_tables = matches!(
            fact,
            Fact::Clocked(_) | Fact::Dropped(_) | Fact::Returned(_) | Fact::Amended(_)
        );
        self.event.apply(fact).map_err(|refusal| Error::Damaged(refusal.to_string()))?;
        if shows_at_tables {
            let tables =
                self.event.ledger().rounds.last().into_iter().flat_map(|round| &round.tables);
            tables
                .filter_map(|table| table.game.as_deref())
                .for_each(|game| self.host.announce(game));
        }
        Ok(done)
    }

    /// Those who are woken can't look until this clerk has done.
    fn transact<T>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let hall = self.host.halls.get(self.id);
        let mut database = self.host.database();
        let transaction = database.transaction()?;
        let done = work(&transaction)?;
        transaction.commit()?;
        hall.changed.send_replace(());
        Ok(done)
    }
}
