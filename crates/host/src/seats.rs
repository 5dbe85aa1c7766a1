//! Who sits where: tokens for programs, and devices for browsers.

use dice::Seat;
use rules::Terms;
use rusqlite::{Connection, params};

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
    /// The seats to which somebody other than their holder has an invitation open.
    pub reinvited: Vec<Seat>,
    /// The seats that it lost through such an invitation.
    pub displaced: Vec<Seat>,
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
        if let Seating::PhoneEach(device) | Seating::OnePhone(device) = seating {
            // The phone may now go to anyone, so no earlier game stays in a player's hand.
            database.execute("UPDATE seats SET in_hand = 0 WHERE device = ?", [device.hash()])?;
        }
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
                self.invite(database, game, seat, inviter, false)?;
            }
            tokens.extend(token);
        }
        Ok(tokens)
    }

    /// The seat that a token is for.
    pub fn seat_of(&self, game: &str, token: &Secret) -> Result<Seat, Error> {
        let query = "SELECT seat FROM seats WHERE game = ? AND token = ?";
        let seat = self.readers.value(query, params![game, token.hash()])?;
        seat.map(Seat).ok_or(Error::WrongToken)
    }

    pub fn holding(&self, game: &str, device: &Secret) -> Result<Holding, Error> {
        let query = "SELECT seat, device IS ?1, in_hand, invitation, salt, is_reinvited,
                (?1, game, seat) IN (SELECT device, game, seat FROM displaced)
            FROM seats WHERE game = ?2 ORDER BY seat";
        let mut holding = Holding::default();
        for (seat, is_held, in_hand, invitation, salt, is_reinvited, is_displaced) in
            self.readers.rows(query, params![device.hash(), game])?
        {
            let if_so = |holds: bool| holds.then_some(Seat(seat));
            holding.seats.extend(if_so(is_held));
            holding.in_hand = holding.in_hand.or(if_so(is_held && in_hand));
            holding.reinvited.extend(if_so(is_reinvited));
            holding.displaced.extend(if_so(is_displaced));
            let code = Option::<String>::map(salt, |salt| device.derive(&salt));
            let own = code.filter(|code| Some(code.hash()) == invitation);
            holding.invitations.extend(own.map(|code| (Seat(seat), code)));
        }
        Ok(holding)
    }

    /// Shows one seat's secrets on a phone that is passed round, or with `None`, nobody's.
    pub fn hand_over(&self, game: &str, device: &Secret, to: Option<Seat>) -> Result<(), Error> {
        let update = "UPDATE seats SET in_hand = seat IS ? WHERE game = ? AND device = ?";
        self.database().execute(update, params![to.map(|seat| seat.0), game, device.hash()])?;
        self.signal_change(game);
        Ok(())
    }
}
