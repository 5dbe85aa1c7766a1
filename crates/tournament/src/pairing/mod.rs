//! Swiss pairing.

mod cost;
mod history;
mod matching;
mod review;
mod tables;

use cost::Cost;
use dice::Seeded;
use history::History;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ledger, PlayerId, Standing, name};

/// Who is to play whom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pairing {
    /// From table 1.
    pub tables: Vec<[PlayerId; 2]>,
    pub byes: Vec<PlayerId>,
}

impl Ledger {
    /// The next round, for everyone who has not dropped out. There always is one.
    ///
    /// Of all possible rounds it is the one with, in this order: the fewest rematches, the bye for
    /// the lowest player of those with fewest, the closest scores, and in round one the fewest
    /// club-mates together. The dice settle the rest.
    pub fn pair(&self, dice: &mut Seeded) -> Pairing {
        let history = History::of(self);
        let mut field = self.standings();
        field.retain(|player| !player.dropped);
        let club = |player: &Standing<'_>| {
            Some(name::key(player.club)).filter(|club| !club.is_empty() && self.rounds.is_empty())
        };
        let clubs: Vec<_> = field.iter().map(club).collect();

        // In an odd field, the bye is one more opponent, after the last.
        let cost = |higher: usize, lower: usize| {
            let player = &field[higher];
            let cost = match field.get(lower) {
                Some(opponent) => Cost::Game {
                    meetings: history.meetings(player.id, opponent.id),
                    gap: player.points.abs_diff(opponent.points),
                    club_mates: clubs[higher].is_some() && clubs[higher] == clubs[lower],
                },
                None => Cost::Bye { had: player.byes, rank: player.rank },
            };
            Some(cost.weigh())
        };
        let matched = matching::cheapest(field.len().next_multiple_of(2), cost, dice);

        let (mut games, mut byes) = (Vec::new(), Vec::new());
        for (higher, lower) in matched {
            match field.get(lower) {
                Some(opponent) => games.push([field[higher].id, opponent.id]),
                None => byes.push(field[higher].id),
            }
        }
        Pairing { tables: tables::assign(games, &history, dice), byes }
    }
}

impl Pairing {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.tables.iter().flatten().chain(&self.byes).copied()
    }

    /// Puts each of two players where the other was, at a table or on the bye.
    pub fn swap(&mut self, one: PlayerId, other: PlayerId) {
        for player in self.tables.iter_mut().flatten().chain(&mut self.byes) {
            if *player == one {
                *player = other;
            } else if *player == other {
                *player = one;
            }
        }
    }
}
