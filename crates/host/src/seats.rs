//! Who may sit where: tokens for programs, and devices and invitations for browsers.

use dice::Seat;
use engine::Refusal;
use rules::Terms;
use rusqlite::{Connection, OptionalExtension, params};

use crate::{Error, Host, Secret};

/// How a new game's seats are given out.
#[derive(Clone, Copy, Debug)]
pub enum Seating<'a> {
    /// A token for each. Each token is also an invitation to open its seat in a browser.
    Tokens,
    /// This device takes the first seat, and can show an invitation to each of the others.
    PhoneEach(&'a Secret),
    /// This device takes every seat.
    OnePhone(&'a Secret),
}

/// What a device has in a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holding {
    pub seats: Vec<Seat>,
    /// With several seats, the one whose secrets are showing.
    pub in_hand: Option<Seat>,
    /// The invitations that it has given out and that are still open.
    pub invitations: Vec<(Seat, Secret)>,
}

impl Holding {
    /// Whose view the device may be shown. A phone that is passed round shows a spectator's until
    /// somebody takes it in hand.
    pub fn viewer(&self) -> Option<Seat> {
        match self.seats[..] {
            [only] => Some(only),
            _ => self.in_hand,
        }
    }

    pub fn is_shared(&self) -> bool {
        self.seats.len() > 1
    }
}

impl Host {
    pub(crate) fn seat_players(
        &self,
        database: &Connection,
        game: &str,
        terms: &Terms,
        seating: Seating<'_>,
    ) -> Result<Vec<Secret>, Error> {
        let mut tokens = Vec::new();
        let first_person = Seat::all(terms.players.len()).find(|seat| terms.bot(*seat).is_none());
        for seat in Seat::all(terms.players.len()) {
            let is_bot = terms.bot(seat).is_some();
            let (token, device) = match seating {
                Seating::Tokens => (Some(self.new_secret()?), None),
                _ if is_bot => (None, None),
                Seating::PhoneEach(device) => {
                    (None, Some(device).filter(|_| Some(seat) == first_person))
                }
                Seating::OnePhone(device) => (None, Some(device)),
            };
            database.execute(
                "INSERT INTO seats (game, seat, token, invitation, device) VALUES (?1, ?2, ?3, ?3, ?4)",
                params![game, seat.0, token.as_ref().map(Secret::hash), device.map(Secret::hash)],
            )?;
            if let (Seating::PhoneEach(inviter), None, false) = (seating, device, is_bot) {
                self.invite(database, game, seat, inviter)?;
            }
            tokens.extend(token);
        }
        Ok(tokens)
    }

    /// The seat that a token is for.
    pub fn seat_of(&self, game: &str, token: &Secret) -> Result<Seat, Error> {
        let database = self.reader();
        let mut query =
            database.prepare_cached("SELECT seat FROM seats WHERE game = ? AND token = ?")?;
        let seat = query.query_row(params![game, token.hash()], |row| row.get(0)).optional()?;
        seat.map(Seat).ok_or(Error::WrongToken)
    }

    pub fn holding(&self, game: &str, device: &Secret) -> Result<Holding, Error> {
        let database = self.reader();
        let mut query = database
            .prepare_cached("SELECT seat, device IS ?, in_hand, invitation, salt FROM seats WHERE game = ? ORDER BY seat")?;
        let mut holding = Holding::default();
        for row in query.query_map(params![device.hash(), game], |row| row.try_into())? {
            let (seat, held, in_hand, invitation, salt): (
                u8,
                bool,
                bool,
                Option<[u8; 32]>,
                Option<String>,
            ) = row?;
            holding.seats.extend(held.then_some(Seat(seat)));
            holding.in_hand = holding.in_hand.or((held && in_hand).then_some(Seat(seat)));
            let own = salt
                .map(|salt| device.derive(&salt))
                .filter(|code| Some(code.hash()) == invitation);
            holding.invitations.extend(own.map(|code| (Seat(seat), code)));
        }
        Ok(holding)
    }

    /// The game and seat that an invitation is to, if it is still open.
    pub fn invitation(&self, code: &Secret) -> Result<(String, Seat), Error> {
        let query = "SELECT game, seat FROM seats WHERE invitation = ?";
        let found = self
            .reader()
            .query_row(query, [code.hash()], |row| Ok((row.get(0)?, Seat(row.get(1)?))));
        found.optional()?.ok_or(Error::NotFound("open invitation"))
    }

    /// Spends an invitation, and gives the game's id. A player can't take a second seat this way.
    pub fn claim(&self, code: &Secret, device: &Secret) -> Result<String, Error> {
        let (game, seat) = self.invitation(code)?;
        let seated = self.holding(&game, device)?.seats;
        let reason =
            "This phone has a seat in the game already. Open the invitation on the other player's.";
        Refusal::unless(seated.is_empty() || seated.contains(&seat), reason)?;
        let claim = "UPDATE seats SET device = ?, in_hand = 0, invitation = NULL, salt = NULL WHERE invitation = ?";
        if self.database().execute(claim, [device.hash(), code.hash()])? == 0 {
            return Err(Error::NotFound("open invitation"));
        }
        self.announce(&game);
        Ok(game)
    }

    /// Makes an invitation by which a device's own seat can move to another.
    pub fn offer_seat(&self, game: &str, seat: Seat, device: &Secret) -> Result<(), Error> {
        if !self.holding(game, device)?.seats.contains(&seat) {
            return Err(Error::NotFound("seat of yours"));
        }
        self.invite(&self.database(), game, seat, device)
    }

    /// Shows one seat's secrets on a phone that is passed round, or with `None`, nobody's.
    pub fn hand_over(&self, game: &str, device: &Secret, to: Option<Seat>) -> Result<(), Error> {
        let update = "UPDATE seats SET in_hand = seat IS ? WHERE game = ? AND device = ?";
        self.database().execute(update, params![to.map(|seat| seat.0), game, device.hash()])?;
        self.announce(game);
        Ok(())
    }

    fn invite(
        &self,
        database: &Connection,
        game: &str,
        seat: Seat,
        inviter: &Secret,
    ) -> Result<(), Error> {
        let salt = self.new_id()?;
        let update = "UPDATE seats SET invitation = ?, salt = ? WHERE game = ? AND seat = ?";
        database.execute(update, params![inviter.derive(&salt).hash(), salt, game, seat.0])?;
        Ok(())
    }
}
