//! Swiss pairing.

mod cost;
mod field;
mod history;
mod matching;
mod review;
mod tables;

use cost::Cost;
use dice::Seeded;
use field::Field;
use history::History;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ledger, PlayerId};

/// Who is to play whom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pairing {
    /// From table 1.
    pub tables: Vec<[PlayerId; 2]>,
    pub byes: Vec<PlayerId>,
}

impl Pairing {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.tables.iter().flatten().chain(&self.byes).copied()
    }

    /// With each of two players where the other was, at a table or on the bye.
    pub fn swapped(mut self, [one, other]: [PlayerId; 2]) -> Self {
        for player in self.tables.iter_mut().flatten().chain(&mut self.byes) {
            if *player == one {
                *player = other;
            } else if *player == other {
                *player = one;
            }
        }
        self
    }

    /// Whoever was to play them has a bye.
    pub(crate) fn leave_out(&mut self, player: PlayerId) {
        self.byes.extend(self.tables.extract_if(.., |table| table.contains(&player)).flatten());
        self.byes.retain(|other| *other != player);
    }
}

impl Ledger {
    /// The next round, for everyone who has not dropped out. There always is one.
    ///
    /// Of all possible rounds it is the one with, in this order: the fewest rematches, the bye for
    /// the lowest player of those with fewest, the closest scores, and in round one the fewest
    /// club-mates together. The dice settle the rest.
    pub fn pair(&self, dice: &mut Seeded) -> Pairing {
        let history = History::of(self);
        let field = Field::new(self, &history, dice);
        let (mut games, mut byes) = (Vec::new(), Vec::new());
        for (higher, lower) in field.pair_off(dice) {
            let player = &field.players[higher];
            match field.players.get(lower) {
                Some(opponent) => {
                    let mut game = [player, opponent];
                    game.sort_by_key(|player| (player.rank, player.id));
                    games.push(game);
                }
                None => byes.push(player.id),
            }
        }
        games.sort_by_key(|[leader, _]| leader.rank);
        let games = games.into_iter().map(|game| game.map(|player| player.id)).collect();
        Pairing { tables: tables::assign(games, &history, dice), byes }
    }
}
