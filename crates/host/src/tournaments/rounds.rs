//! Starting a round's games, and hearing how they end.

use dice::Seat;
use engine::Refusal;
use game::Game;
use rusqlite::{Connection, OptionalExtension};
use tournament::{Brief, Fact, Pairing, PlayerId, Role, Score};

use super::{Clerk, players::give_seat};
use crate::{Error, Host};

/// A table's game, which is not yet stored.
pub(super) struct Fixture {
    pub(super) id: String,
    game: Game,
    players: [PlayerId; 2],
}

impl Host {
    /// The tournament that a game is part of, if any.
    pub fn tournament_of(&self, game: &str) -> Result<Option<String>, Error> {
        let database = self.reader()?;
        let mut query =
            database.prepare_cached("SELECT tournament FROM tournament_games WHERE game = ?")?;
        Ok(query.query_row([game], |row| row.get(0)).optional()?)
    }

    /// Tells a game's tournament, if it has one, how the game now stands.
    pub(crate) fn report(&self, game: &str) -> Result<(), Error> {
        let Some(id) = self.tournament_of(game)? else { return Ok(()) };
        self.with_clerk(&id, |clerk| clerk.hear_from(game))
    }

    pub(super) fn store_fixture(
        &self,
        database: &Connection,
        id: &str,
        fixture: &Fixture,
    ) -> Result<(), Error> {
        self.store_game(database, &fixture.id, &fixture.game)?;
        database.execute("INSERT INTO tournament_games VALUES (?, ?)", [&fixture.id, id])?;
        let mut seats = Seat::BOTH.into_iter().zip(fixture.players);
        seats.try_for_each(|(seat, player)| give_seat(database, id, player, &fixture.id, seat))
    }
}

impl Clerk<'_> {
    /// Begins a round with a game for each table, or else changes nothing.
    pub(super) fn publish(
        &mut self,
        role: Role,
        pairing: Pairing,
        brief: Brief,
    ) -> Result<(), Error> {
        Refusal::if_any(self.event.ledger().faults(&pairing))?;
        let (mut fixtures, mut problems) = (Vec::new(), Vec::new());
        for players in &pairing.tables {
            match self.fixture(*players, &brief) {
                Err(Error::Refused(Refusal(reasons))) => problems.extend(reasons),
                fixture => fixtures.push(fixture?),
            }
        }
        Refusal::if_any(problems)?;
        let (host, id) = (self.host, self.id);
        let games = fixtures.iter().map(|fixture| fixture.id.clone()).collect();
        self.record(role, Fact::Published { pairing, brief, games }, |transaction| {
            fixtures.iter().try_for_each(|fixture| host.store_fixture(transaction, id, fixture))
        })
    }

    /// Adds a table to the latest round, with that round's mission.
    pub(super) fn add_table(&mut self, role: Role, players: [PlayerId; 2]) -> Result<(), Error> {
        self.event.check(role, &Fact::Seated { players, game: String::new() })?;
        let (host, id, view) = (self.host, self.id, self.event.view(role));
        let brief = view.brief(view.ledger.rounds.len()).cloned().unwrap_or_default();
        let fixture = self.fixture(players, &brief)?;
        let fact = Fact::Seated { players, game: fixture.id.clone() };
        self.record(role, fact, |transaction| host.store_fixture(transaction, id, &fixture))
    }

    /// Makes the latest round a draft again. Its games leave the players' phones.
    pub(super) fn take_back(&mut self, role: Role) -> Result<(), Error> {
        let tables = self.event.ledger().rounds.last().into_iter().flat_map(|it| &it.tables);
        let games: Vec<_> = tables.filter_map(|table| table.game.clone()).collect();
        self.record(role, Fact::TakenBack, |transaction| {
            let vacate = |game| transaction.execute("DELETE FROM seats WHERE game = ?", [game]);
            Ok(games.iter().try_for_each(|game| vacate(game).map(drop))?)
        })?;
        games.iter().for_each(|game| self.host.announce(game));
        Ok(())
    }

    pub(super) fn fixture(&self, players: [PlayerId; 2], brief: &Brief) -> Result<Fixture, Error> {
        let (host, founding) = (self.host, self.event.founding(players, brief)?);
        let game = Game::open(founding, Vec::new(), &mut host.world.dice()?, host.now())?;
        Ok(Fixture { id: host.new_id()?, game, players })
    }

    fn hear_from(&mut self, game: &str) -> Result<(), Error> {
        self.supply_lists(game)?;
        let score = self.host.read(game, Score::of)?;
        let news = self.event.report_of(game, score);
        news.map_or(Ok(()), |fact| self.record(Role::Organiser, fact, |_| Ok(())))
    }

    /// Hears from any game that has ended and whose table has no result, as after a crash.
    pub(super) fn catch_up(&mut self) -> Result<(), Error> {
        let awaited = self.event.ledger().tables().filter(|(_, table)| table.report.is_none());
        let games: Vec<_> = awaited.filter_map(|(_, table)| table.game.clone()).collect();
        games.iter().try_for_each(|game| match self.hear_from(game) {
            // One unreadable game must not close the hall. Its result can be entered by hand.
            Err(Error::Damaged(_) | Error::Newer) => Ok(()),
            heard => heard,
        })
    }
}
