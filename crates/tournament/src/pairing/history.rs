//! Whom each player has met, and where.

use std::collections::BTreeMap;

use crate::{Ledger, Place, PlayerId};

/// A game counts from when it is paired, whether or not it has a result.
pub(super) struct History(BTreeMap<PlayerId, Vec<(PlayerId, Place)>>);

impl History {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let mut games = BTreeMap::<_, Vec<_>>::new();
        for (place, table) in ledger.tables() {
            for (seat, player) in table.seats() {
                games.entry(player).or_default().push((table.opponent_of(seat), place));
            }
        }
        Self(games)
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
        self.0.get(&player).into_iter().flatten()
    }
}
