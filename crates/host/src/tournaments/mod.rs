//! Tournaments: one writer for each, and every change on disk before it is acknowledged.

mod carry_on;
mod links;
mod lists;
mod players;
mod rounds;
mod store;
mod whole;

use std::sync::Mutex;

pub use links::{LinkMaker, Roles};
use rusqlite::Connection;
use tokio::sync::watch;
use tournament::{Command, Event, Fact, Role, Settings, View};
pub(crate) use whole::WholeTournament;

use crate::{Changes, Error, Host, Secret, lock};

/// A tournament that has been asked for lately.
///
/// Whoever holds its lock may go on to lock a game and then the database, and never the reverse.
#[derive(Default)]
pub(crate) struct LiveTournament {
    /// It holds only what is on disk. After a failure to store, it is loaded afresh.
    event: Mutex<Option<Event>>,
    changed: watch::Sender<()>,
}

/// The one writer of a tournament.
struct Writer<'a> {
    host: &'a Host,
    id: &'a str,
    event: Event,
}

impl Host {
    /// Starts a tournament with the link's maker as its organiser. It gives the id and the private link.
    pub fn create_tournament(
        &self,
        settings: &Settings,
        maker: LinkMaker<'_>,
    ) -> Result<(String, Secret), Error> {
        settings.check()?;
        self.room_to_begin()?;
        let id = self.new_id()?;
        self.in_transaction(|transaction| {
            store::create(transaction, &id, settings, self.now())?;
            Ok((id.clone(), self.issue_link(transaction, &id, Role::Organiser, maker)?))
        })
    }

    /// Looks at a tournament, which can't change meanwhile.
    pub fn tournament<T>(
        &self,
        id: &str,
        role: Role,
        look: impl FnOnce(View<'_>) -> T,
    ) -> Result<T, Error> {
        self.with_writer(id, |writer| Ok(look(writer.event.view(role))))
    }

    /// Does what somebody asks, if they may ask it, and returns once that is on disk.
    pub fn command(&self, id: &str, role: Role, command: Command) -> Result<(), Error> {
        self.command_if(id, role, command, |_| true)
    }

    /// The same, but [`Error::Stale`] unless `is_current` accepts the tournament as it is now.
    pub fn command_if(
        &self,
        id: &str,
        role: Role,
        command: Command,
        is_current: impl FnOnce(View<'_>) -> bool,
    ) -> Result<(), Error> {
        let mut dice = self.world.dice()?;
        self.with_writer(id, |writer| {
            is_current(writer.event.view(role)).then_some(()).ok_or(Error::Stale)?;
            match writer.event.decide(role, command, self.now(), &mut dice)? {
                Fact::Published { pairing, brief, .. } => writer.publish(role, pairing, brief),
                Fact::Seated { players, .. } => writer.add_table(role, players),
                Fact::TakenBack => writer.take_back(role),
                fact @ Fact::Removed(player) => {
                    writer.record(role, fact, |it| links::end_link(it, id, Role::Player(player)))
                }
                fact @ Fact::Scored { score: None, .. } => {
                    writer.record(role, fact, |_| Ok(()))?;
                    writer.catch_up()
                }
                fact @ Fact::Listed { player, .. } => {
                    writer.record(role, fact, |_| Ok(()))?;
                    writer.supply_lists_of(player)
                }
                fact => writer.record(role, fact, |_| Ok(())),
            }
        })
    }

    pub fn tournament_changes(&self, id: &str) -> Changes {
        let live = self.tournaments.get(id);
        Changes::new(live.changed.subscribe(), live)
    }

    fn with_writer<T>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Writer<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let live = self.tournaments.get(id);
        let mut slot = lock(&live.event);
        let mut writer = match slot.take() {
            Some(event) => Writer { host: self, id, event },
            None => Writer::load(self, id)?,
        };
        let done = work(&mut writer);
        if !matches!(done, Err(Error::Database(_) | Error::Damaged(_))) {
            *slot = Some(writer.event);
        }
        done
    }
}

impl<'a> Writer<'a> {
    fn load(host: &'a Host, id: &'a str) -> Result<Self, Error> {
        let event = store::load(&host.readers, id)?;
        let mut writer = Self { host, id, event };
        writer.catch_up()?;
        Ok(writer)
    }

    /// Checks a fact and stores it, in one transaction with whatever goes with it.
    fn record<T>(
        &mut self,
        role: Role,
        fact: Fact,
        also: impl FnOnce(&Connection) -> Result<T, Error>,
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
            self.latest_games().for_each(|game| self.host.signal_change(game));
        }
        Ok(done)
    }

    /// The games of the latest round.
    fn latest_games(&self) -> impl Iterator<Item = &str> {
        let tables = self.event.ledger().rounds.last().into_iter().flat_map(|round| &round.tables);
        tables.filter_map(|table| table.game.as_deref())
    }

    /// Commits some work, and signals the change. Followers see it once this writer is unlocked.
    fn transact<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let live = self.host.tournaments.get(self.id);
        let done = self.host.in_transaction(work)?;
        live.changed.send_replace(());
        Ok(done)
    }
}
