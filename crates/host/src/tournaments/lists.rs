//! Keeping a player's list the same in the tournament and in its games, wherever it is handed in.

use dice::Seat;
use serde_json::{Value, json};
use tournament::{Command, Fact, PlayerId, Role};

use super::Writer;
use crate::{Error, Host, games::list_prompt};

impl Host {
    /// If a game is a tournament's, makes a list that a seat gives it that player's list for the event.
    pub(crate) fn hand_in_at_table(
        &self,
        game: &str,
        seat: Seat,
        roster: &Value,
    ) -> Result<(), Error> {
        let Some(id) = self.tournament_of(game)? else { return Ok(()) };
        let mut dice = self.world.dice()?;
        self.with_writer(&id, |writer| {
            let (player, _) = writer.event.seated(game, seat).ok_or(Error::Stale)?;
            let (role, command) =
                (Role::Player(player), Command::HandIn { player, roster: roster.clone() });
            let fact = writer.event.decide(role, command, self.now(), &mut dice)?;
            writer.record(role, fact, |_| Ok(()))
        })
    }

    /// The organiser opens some players' lists, and each is told. One that is open already stays so.
    pub fn open_lists(&self, id: &str, role: Role, players: &[PlayerId]) -> Result<(), Error> {
        self.with_writer(id, |writer| {
            players.iter().try_for_each(|player| match writer.event.view(role).entry(*player) {
                Some(entry) if entry.has_roster && entry.roster.is_none() => {
                    writer.record(role, Fact::Opened(*player), |_| Ok(()))
                }
                _ => Ok(()),
            })
        })
    }
}

impl Writer<'_> {
    /// Answers each of a game's questions for a list that the tournament has.
    pub(super) fn supply_lists(&self, game: &str) -> Result<(), Error> {
        for seat in Seat::BOTH {
            let Some((_, Some(roster))) = self.event.seated(game, seat) else { continue };
            let Some(prompt) = self.host.read(game, |game| list_prompt(game, seat))? else {
                continue;
            };
            match self.host.change(game, |game, dice, now| {
                game.answer(seat, &prompt, &json!(roster), dice, now)
            }) {
                // The player's own answer got there first, or the game wants another list.
                Err(Error::Stale | Error::Refused(_)) => {}
                supplied => supplied?,
            }
        }
        Ok(())
    }

    /// Gives a player's list to any of their games that waits for it.
    pub(super) fn supply_lists_of(&self, player: PlayerId) -> Result<(), Error> {
        let tables = self.event.ledger().tables().map(|(_, table)| table);
        let awaited =
            tables.filter(|table| table.report.is_none() && table.players.contains(&player));
        awaited
            .filter_map(|table| table.game.as_deref())
            .try_for_each(|game| self.supply_lists(game))
    }
}
