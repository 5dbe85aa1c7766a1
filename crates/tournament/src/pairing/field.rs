//! The players who are to be paired, and the best way to pair them.

use std::cmp::Reverse;

use dice::Seeded;
use itertools::Itertools;

use super::{Cost, History, matching};
use crate::{Ledger, Standing, name};

/// Players are known by their place in it. In an odd field the bye is one more, after the last.
pub(super) struct Field<'a> {
    /// By points, and by lot among equals.
    pub(super) players: Vec<Standing<'a>>,
    /// Each player's, in round one. After that, clubs make no difference.
    clubs: Vec<Option<String>>,
    history: &'a History,
}

impl<'a> Field<'a> {
    pub(super) fn new(ledger: &'a Ledger, history: &'a History, dice: &mut Seeded) -> Self {
        let mut players = ledger.standings();
        players.retain(|player| !player.dropped);
        players.sort_by_cached_key(|player| (Reverse(player.points), dice.below(u32::MAX)));
        let club = |player: &Standing<'_>| {
            Some(name::key(player.club)).filter(|club| !club.is_empty() && ledger.rounds.is_empty())
        };
        Self { clubs: players.iter().map(club).collect(), players, history }
    }

    /// The cheapest round.
    ///
    /// [`History::reach`] is enough for all but keeping club-mates apart. For that it looks further,
    /// until no more of them meet than must, or it has looked everywhere.
    pub(super) fn pair_off(&self, dice: &mut Seeded) -> Vec<(usize, usize)> {
        let (count, mut reach) = (self.players.len(), self.history.reach());
        loop {
            let cost = |higher: usize, lower: usize| {
                (lower == count || lower - higher <= reach)
                    .then(|| self.cost(higher, lower).weigh())
            };
            let pairs = matching::cheapest(count.next_multiple_of(2), cost, dice);
            let together = pairs.iter().filter(|(one, other)| self.are_mates(*one, *other)).count();
            if together <= self.mates_who_must_meet() || reach >= count {
                return pairs;
            }
            reach *= 2;
        }
    }

    fn cost(&self, higher: usize, lower: usize) -> Cost {
        let player = &self.players[higher];
        match self.players.get(lower) {
            Some(opponent) => Cost::Game {
                meetings: self.history.meetings(player.id, opponent.id),
                gap: player.points.abs_diff(opponent.points),
                club_mates: self.are_mates(higher, lower),
            },
            None => Cost::Bye { had: player.byes, rank: player.rank },
        }
    }

    fn are_mates(&self, higher: usize, lower: usize) -> bool {
        self.clubs[higher].is_some() && self.clubs.get(higher) == self.clubs.get(lower)
    }

    /// The tables that a club fills by itself, if it is more than half the field.
    fn mates_who_must_meet(&self) -> usize {
        let sizes = self.clubs.iter().flatten().counts();
        sizes.into_values().max().unwrap_or(0).saturating_sub(self.players.len().div_ceil(2))
    }
}
