//! Starting a round's games, and recording how they end.

use dice::Seat;
use engine::Refusal;
use game::Game;
use rusqlite::Connection;
use tournament::{Brief, Fact, Pairing, PlayerId, Role, Score};

use super::{Writer, players::give_seat};
use crate::{Error, Host};

/// A table's game, which is not yet stored.
pub(super) struct TableGame {
    pub(super) id: String,
    pub(super) game: Game,
    pub(super) players: [PlayerId; 2],
}

impl Host {
    /// The tournament that a game is part of, if any.
    pub fn tournament_of(&self, game: &str) -> Result<Option<String>, Error> {
        self.readers.value("SELECT tournament FROM tournament_games WHERE game = ?", [game])
    }

    /// Tells a game's tournament, if it has one, how the game now stands.
    pub(crate) fn report(&self, game: &str) -> Result<(), Error> {
        let Some(id) = self.tournament_of(game)? else { return Ok(()) };
        self.with_writer(&id, |writer| writer.sync_with_game(game))
    }

    pub(super) fn store_table_game(
        &self,
        database: &Connection,
        id: &str,
        table_game: &TableGame,
    ) -> Result<(), Error> {
        self.store_game(database, &table_game.id, &table_game.game)?;
        database.execute("INSERT INTO tournament_games VALUES (?, ?)", [&table_game.id, id])?;
        let mut seats = Seat::BOTH.into_iter().zip(table_game.players);
        seats.try_for_each(|(seat, player)| give_seat(database, id, player, &table_game.id, seat))
    }
}

impl Writer<'_> {
    /// Begins a round with a game for each table, or else changes nothing.
    pub(super) fn publish(
        &mut self,
        role: Role,
        pairing: Pairing,
        brief: Brief,
    ) -> Result<(), Error> {
        Refusal::if_any(self.event.ledger().faults(&pairing))?;
        let (mut table_games, mut problems) = (Vec::new(), Vec::new());
        for players in &pairing.tables {
            match self.table_game(*players, &brief) {
                Err(Error::Refused(Refusal(reasons))) => problems.extend(reasons),
                table_game => table_games.push(table_game?),
            }
        }
        Refusal::if_any(problems)?;
        let (host, id) = (self.host, self.id);
        let games = table_games.iter().map(|table_game| table_game.id.clone()).collect();
        self.record(role, Fact::Published { pairing, brief, games }, |transaction| {
            table_games
                .iter()
                .try_for_each(|table_game| host.store_table_game(transaction, id, table_game))
        })
    }

    /// Adds a table to the latest round, with that round's mission.
    pub(super) fn add_table(&mut self, role: Role, players: [PlayerId; 2]) -> Result<(), Error> {
        self.event.check(role, &Fact::Seated { players, game: String::new() })?;
        let (host, id, view) = (self.host, self.id, self.event.view(role));
        let brief = view.brief(view.ledger.rounds.len()).cloned().unwrap_or_default();
        let table_game = self.table_game(players, &brief)?;
        let fact = Fact::Seated { players, game: table_game.id.clone() };
        self.record(role, fact, |transaction| host.store_table_game(transaction, id, &table_game))
    }

    /// Makes the latest round a draft again. Its games leave the players' phones.
    pub(super) fn take_back(&mut self, role: Role) -> Result<(), Error> {
        let games: Vec<_> = self.latest_games().map(str::to_owned).collect();
        self.record(role, Fact::TakenBack, |transaction| {
            let vacate = |game| transaction.execute("DELETE FROM seats WHERE game = ?", [game]);
            Ok(games.iter().try_for_each(|game| vacate(game).map(drop))?)
        })?;
        games.iter().for_each(|game| self.host.signal_change(game));
        Ok(())
    }

    pub(super) fn table_game(
        &self,
        players: [PlayerId; 2],
        brief: &Brief,
    ) -> Result<TableGame, Error> {
        let (host, setup) = (self.host, self.event.setup_for(players, brief)?);
        let game = Game::open(bots::new, setup, Vec::new(), &mut host.world.dice()?, host.now())?;
        Ok(TableGame { id: host.new_id()?, game, players })
    }

    fn sync_with_game(&mut self, game: &str) -> Result<(), Error> {
        self.supply_lists(game)?;
        let score = self.host.read(game, Score::of)?;
        let news = self.event.report_of(game, score);
        news.map_or(Ok(()), |fact| self.record(Role::Organiser, fact, |_| Ok(())))
    }

    /// Takes the result of any game that has ended and whose table has none, as after a crash.
    pub(super) fn catch_up(&mut self) -> Result<(), Error> {
        let awaited = self.event.ledger().tables().filter(|(_, table)| table.report.is_none());
        let games: Vec<_> = awaited.filter_map(|(_, table)| table.game.clone()).collect();
        games.iter().try_for_each(|game| match self.sync_with_game(game) {
            // One unreadable game must not stop the tournament. Its result can be entered by hand.
            Err(Error::Damaged(_) | Error::Newer) => Ok(()),
            heard => heard,
        })
    }
}
