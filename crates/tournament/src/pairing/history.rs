//! Whom each player has met, and where.

use std::collections::BTreeMap;

use crate::{Ledger, Place, PlayerId};

/// A game counts from when it is paired, whether or not it has a result.
pub(super) struct History {
    games: BTreeMap<PlayerId, Vec<(PlayerId, Place)>>,
    rounds: usize,
}

impl History {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let mut games = BTreeMap::<_, Vec<_>>::new();
        for (place, table) in ledger.tables() {
            for (seat, player) in table.seats() {
                games.entry(player).or_default().push((table.opponent_of(seat), place));
            }
        }
        Self { games, rounds: ledger.rounds.len() }
    }

    /// How far apart in order of points two players can be, and still be worth pairing.
    ///
    /// Suppose that a best round pairs two who are further apart. Each has met at most `rounds`
    /// others, which rules out at most `2 * rounds` of the other games, or `4 * rounds` of the players
    /// between them. One more may have the bye. So some game is left whose players could swap
    /// opponents with theirs, for no rematch, no wider gaps and less distance. Swapping until
    /// none can leaves a round that is as good, and within this reach. The same holds for how far a
    /// game need go to find a fresh table.
    pub(super) fn reach(&self) -> usize {
        4 * self.rounds + 2
    }

    /// The rounds in which two players met.
    pub(super) fn rounds_met(&self, one: PlayerId, other: PlayerId) -> impl Iterator<Item = usize> {
        self.games(one).filter(move |(opponent, _)| *opponent == other).map(|(_, at)| at.round)
    }

    pub(super) fn meetings(&self, one: PlayerId, other: PlayerId) -> u32 {
        self.rounds_met(one, other).count() as u32
    }

    /// How often a player has been at the table with this number.
    pub(super) fn visits(&self, player: PlayerId, table: usize) -> usize {
        self.games(player).filter(|(_, place)| place.table == table).count()
    }

    fn games(&self, player: PlayerId) -> impl Iterator<Item = &(PlayerId, Place)> {
        self.games.get(&player).into_iter().flatten()
    }
}
