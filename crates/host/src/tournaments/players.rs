//! Entering players, and keeping their seats on their phones.

use dice::Seat;
use engine::Refusal;
use rusqlite::{Connection, params};
use tournament::{Fact, PlayerId, Role, name};

use super::{LinkMaker, Roles, Writer, links};
use crate::{Error, Host, Secret};

impl Host {
    /// Enters the owner of a device. One that has entered already keeps its entry.
    pub fn join(&self, id: &str, name: &str, club: &str, device: &Secret) -> Result<(), Error> {
        self.with_writer(id, |writer| match self.roles(id, device)? {
            Roles { player: Some(_), .. } => Ok(()),
            roles => writer.enter(roles.highest(), name, club, LinkMaker::Holder(device)).map(drop),
        })
    }

    /// Enters somebody who has no phone here yet. It gives their link.
    pub fn enter(
        &self,
        id: &str,
        role: Role,
        name: &str,
        club: &str,
        maker: LinkMaker<'_>,
    ) -> Result<(PlayerId, Secret), Error> {
        self.with_writer(id, |writer| writer.enter(role, name, club, maker))
    }

    /// If a game is a tournament's, moves the player in one of its seats to a device, with their
    /// list and their other games. It says whether the game is.
    pub(crate) fn move_whole_player(
        &self,
        game: &str,
        seat: Seat,
        device: &Secret,
        first: impl FnOnce(&Connection) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let Some(id) = self.tournament_of(game)? else { return Ok(false) };
        self.with_writer(&id, |writer| {
            let (player, _) = writer.event.seated(game, seat).ok_or(Error::NotFound("table"))?;
            writer.move_player(player, Some(device), first)
        })?;
        Ok(true)
    }
}

impl Writer<'_> {
    fn enter(
        &mut self,
        role: Role,
        name: &str,
        club: &str,
        maker: LinkMaker<'_>,
    ) -> Result<(PlayerId, Secret), Error> {
        let (host, id, player) = (self.host, self.id, self.event.next_player());
        let fact = Fact::Entered { player, name: name::tidy(name), club: name::tidy(club) };
        self.record(role, fact, |transaction| {
            Ok((player, host.issue_link(transaction, id, Role::Player(player), maker)?))
        })
    }

    /// Puts a player, with every seat of theirs, on this device or on none.
    pub(super) fn move_player<T>(
        &self,
        player: PlayerId,
        to: Option<&Secret>,
        first: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let roles =
            to.map(|device| self.host.roles(self.id, device)).transpose()?.unwrap_or_default();
        if let Some(other) = roles.player.filter(|other| *other != player) {
            let name = self.event.ledger().name(other);
            Err(Refusal::new(format!("This phone is {name}'s. Open the link on another.")))?;
        }
        let tables = self.event.ledger().tables();
        let seats: Vec<_> =
            tables.filter_map(|(_, it)| Some((it.game.as_deref()?, it.seat_of(player)?))).collect();
        let done = self.transact(|transaction| {
            let done = first(transaction)?;
            let unbind = "DELETE FROM bearers WHERE tournament = ? AND holder = ?";
            transaction.execute(unbind, params![self.id, player.0])?;
            if let Some(device) = to {
                links::bind(transaction, self.id, Role::Player(player), device)?;
            }
            for (game, seat) in &seats {
                give_seat(transaction, self.id, player, game, *seat)?;
            }
            Ok(done)
        })?;
        seats.iter().for_each(|(game, _)| self.host.signal_change(game));
        Ok(done)
    }
}

/// Gives a seat to whichever device the player has now, with their link as its token, and ends any
/// invitation to it.
pub(super) fn give_seat(
    database: &Connection,
    tournament: &str,
    player: PlayerId,
    game: &str,
    seat: Seat,
) -> Result<(), Error> {
    database.execute(
        "INSERT INTO seats (game, seat, token, device)
         SELECT ?, ?, link, device FROM links LEFT JOIN bearers USING (tournament, holder)
         WHERE tournament = ? AND holder = ?
         ON CONFLICT DO UPDATE SET token = excluded.token, device = excluded.device, invitation = NULL, salt = NULL",
        params![game, seat.0, tournament, player.0],
    )?;
    Ok(())
}
