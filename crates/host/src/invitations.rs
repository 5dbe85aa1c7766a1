//! Invitations to a seat: the first one, one to move it, and one to replace a phone that is lost.
//!
//! The last can be made without the seat's holder, so it is all done in the open. The game's log
//! keeps each step, and the device that loses the seat is told, and can take it back.

use dice::Seat;
use engine::{Refusal, record::Notice};
use rusqlite::{Connection, params};

use crate::{Error, Host, Secret};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Invitation {
    Open {
        game: String,
        seat: Seat,
        /// Whether somebody other than the seat's holder made it, to replace their phone.
        is_reinvitation: bool,
    },
    /// The device that asks has used it, and has its seat in this game.
    Used { game: String },
}

/// Who is inviting.
#[derive(Clone, Copy, Debug)]
pub struct Inviter<'a> {
    pub device: &'a Secret,
    /// Whether it is a browser on the server's own machine.
    pub is_server: bool,
}

impl Host {
    pub fn invitation(&self, code: &Secret, device: &Secret) -> Result<Invitation, Error> {
        let query = "SELECT game, seat, is_reinvited, invitation IS ?1 FROM seats
                     WHERE invitation = ?1 OR (spent = ?1 AND device = ?2)";
        let found = self.readers.row(query, [code.hash(), device.hash()])?;
        let (game, seat, is_reinvitation, is_open) =
            found.ok_or(Error::NotFound("open invitation"))?;
        Ok(match is_open {
            true => Invitation::Open { game, seat: Seat(seat), is_reinvitation },
            false => Invitation::Used { game },
        })
    }

    /// Spends an invitation, and gives the game's id. A player can take a second seat only by a
    /// reinvitation, to share their phone with somebody who has lost theirs.
    pub fn claim(&self, code: &Secret, device: &Secret) -> Result<String, Error> {
        let (game, seat, is_reinvitation) = match self.invitation(code, device)? {
            Invitation::Open { game, seat, is_reinvitation } => (game, seat, is_reinvitation),
            Invitation::Used { game } => return Ok(game),
        };
        let seated = self.holding(&game, device)?.seats;
        let reason =
            "This phone has a seat in the game already. Open the invitation on the other player's.";
        Refusal::unless(seated.is_empty() || seated.contains(&seat) || is_reinvitation, reason)?;
        if is_reinvitation {
            self.must_be_in_play(&game)?;
        }
        // The log comes first, so that no failure can move a seat without telling the players.
        if !seated.contains(&seat) && (is_reinvitation || self.is_taken(&game, seat)?) {
            self.note(&game, Notice::Moved(seat))?;
        }
        let claim = |database: &Connection| {
            let spend = "UPDATE seats SET spent = invitation WHERE invitation = ?";
            if database.execute(spend, [code.hash()])? == 0 {
                return Err(Error::NotFound("open invitation"));
            }
            move_seat(database, &game, seat, device, is_reinvitation)
        };
        if !self.move_whole_player(&game, seat, device, claim)? {
            self.in_transaction(claim)?;
        }
        self.signal_change(&game);
        Ok(game)
    }

    /// Makes an invitation to a seat, which the inviter's device can then show.
    pub fn offer_seat(&self, game: &str, seat: Seat, inviter: Inviter<'_>) -> Result<(), Error> {
        let holding = self.holding(game, inviter.device)?;
        let is_reinvitation = !holding.seats.contains(&seat);
        if is_reinvitation {
            let by = holding.viewer().or(holding.seats.first().copied());
            if by.is_none() && !inviter.is_server {
                return Err(Error::NotFound("seat of yours"));
            }
            let is_person = self.read(game, |game| {
                seat.index() < game.terms().players.len() && game.terms().bot(seat).is_none()
            })?;
            Refusal::unless(is_person, "Nobody sits in that seat.")?;
            let reason = "In a tournament, the organiser makes a player a new link.";
            Refusal::unless(self.tournament_of(game)?.is_none(), reason)?;
            self.must_be_in_play(game)?;
            self.note(game, Notice::Invited { seat, by })?;
        }
        self.invite(&self.database(), game, seat, inviter.device, is_reinvitation)?;
        self.signal_change(game);
        Ok(())
    }

    /// Ends any invitation to a seat that is this device's, or takes back one that it was displaced from.
    pub fn keep_seat(&self, game: &str, seat: Seat, device: &Secret) -> Result<(), Error> {
        let holding = self.holding(game, device)?;
        if holding.displaced.contains(&seat) {
            self.note(game, Notice::Moved(seat))?;
        } else if !holding.seats.contains(&seat) {
            return Err(Error::NotFound("seat of yours"));
        }
        self.in_transaction(|database| move_seat(database, game, seat, device, true))?;
        self.signal_change(game);
        Ok(())
    }

    /// Nobody looks at a game that is over, so a seat taken then would go unnoticed.
    fn must_be_in_play(&self, game: &str) -> Result<(), Error> {
        let reason = "The game is over, so only a seat's own player can move it.";
        Ok(Refusal::unless(!self.read(game, game::Game::is_finished)?, reason)?)
    }

    fn is_taken(&self, game: &str, seat: Seat) -> Result<bool, Error> {
        let query = "SELECT device IS NOT NULL FROM seats WHERE game = ? AND seat = ?";
        Ok(self.readers.value(query, params![game, seat.0])? == Some(true))
    }

    pub(crate) fn invite(
        &self,
        database: &Connection,
        game: &str,
        seat: Seat,
        inviter: &Secret,
        is_reinvitation: bool,
    ) -> Result<(), Error> {
        let salt = self.new_id()?;
        database.execute(
            "UPDATE seats SET invitation = ?, salt = ?, is_reinvited = ? WHERE game = ? AND seat = ?",
            params![inviter.derive(&salt).hash(), salt, is_reinvitation, game, seat.0],
        )?;
        Ok(())
    }
}

/// Gives a seat to a device, and ends any invitation to it. With `displaces`, the old device is told.
fn move_seat(
    database: &Connection,
    game: &str,
    seat: Seat,
    device: &Secret,
    displaces: bool,
) -> Result<(), Error> {
    let row = params![game, seat.0, device.hash()];
    if displaces {
        database.execute(
            "INSERT OR IGNORE INTO displaced SELECT game, seat, device FROM seats
             WHERE game = ? AND seat = ? AND device != ?",
            row,
        )?;
    }
    database.execute("DELETE FROM displaced WHERE game = ? AND seat = ? AND device = ?", row)?;
    database.execute(
        "UPDATE seats SET device = ?3, in_hand = 0, invitation = NULL, salt = NULL, is_reinvited = 0
         WHERE game = ?1 AND seat = ?2",
        row,
    )?;
    let undelete = "DELETE FROM bin WHERE item = ?1 AND device IN (SELECT device FROM displaced WHERE game = ?1 UNION SELECT ?2)";
    database.execute(undelete, params![game, device.hash()])?;
    Ok(())
}
