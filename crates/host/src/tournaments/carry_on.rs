//! Taking up a tournament from a results file.

use tournament::{Fact, Ledger, Role};

use super::{LinkMaker, Writer, store};
use crate::{Error, Host};

impl Host {
    /// Gives a tournament that has not begun a ledger's players, rounds and results, or else changes
    /// nothing. Each table of the last round that has no result gets a game.
    pub fn carry_on(
        &self,
        id: &str,
        role: Role,
        ledger: &Ledger,
        maker: LinkMaker<'_>,
    ) -> Result<(), Error> {
        if role != Role::Organiser {
            return Err(Error::Forbidden("Only the organiser may do that."));
        }
        self.room_to_begin()?;
        self.with_writer(id, |writer| {
            let mut facts = writer.event.carrying_on(ledger)?;
            let (mut trial, mut table_games) =
                (Writer { host: self, id, event: writer.event.clone() }, Vec::new());
            for fact in &mut facts {
                let is_last_round = trial.event.ledger().rounds.len() + 1 == ledger.rounds.len();
                match (&mut *fact, ledger.rounds.last()) {
                    (Fact::Published { pairing, brief, games }, Some(round)) if is_last_round => {
                        let tables = pairing.tables.iter().zip(games).zip(&round.tables);
                        for ((players, game), _) in
                            tables.filter(|(_, table)| table.report.is_none())
                        {
                            let table_game = trial.table_game(*players, brief)?;
                            game.clone_from(&table_game.id);
                            table_games.push(table_game);
                        }
                    }
                    (Fact::Amended(_) | Fact::Entered { .. }, _) => {
                        trial.event.check(role, fact)?;
                    }
                    // Past rounds stand as they were played, even by players who have left since.
                    _ => {}
                }
                trial.event.apply(fact.clone())?;
            }
            writer.transact(|transaction| {
                for fact in &facts {
                    store::append(transaction, id, fact, self.now())?;
                    if let Fact::Entered { player, .. } = fact {
                        self.issue_link(transaction, id, Role::Player(*player), maker)?;
                    }
                }
                table_games
                    .iter()
                    .try_for_each(|table_game| self.store_table_game(transaction, id, table_game))
            })?;
            writer.event = trial.event;
            Ok(())
        })
    }
}
