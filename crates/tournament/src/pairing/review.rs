//! Reading and checking a pairing, which a person may have made.

use std::collections::{BTreeMap, BTreeSet};

use engine::Refusal;

use super::{History, Pairing};
use crate::{Ledger, PlayerId, name};

impl Ledger {
    /// A pairing from two names for each table. One name alone has a bye.
    pub fn read_pairing<'a>(
        &self,
        rows: impl IntoIterator<Item = [&'a str; 2]>,
    ) -> Result<Pairing, Refusal> {
        let known: BTreeMap<_, _> =
            self.players.iter().map(|(id, player)| (name::key(&player.name), *id)).collect();
        let find = |given: &str| {
            known.get(&name::key(given)).copied().ok_or_else(|| {
                let hint = name::hint(given, self.players.values().map(|player| &*player.name));
                format!("Nobody called {} has entered.{hint}", name::tidy(given))
            })
        };
        let (mut pairing, mut problems) = (Pairing::default(), Vec::new());
        for row in rows.into_iter().take(Self::MOST_PLAYERS) {
            let named = row.into_iter().filter(|given| !given.trim().is_empty());
            let found =
                named.filter_map(|given| find(given).map_err(|why| problems.push(why)).ok());
            match found.collect::<Vec<_>>()[..] {
                [one, other] => pairing.tables.push([one, other]),
                ref alone => pairing.byes.extend(alone),
            }
        }
        Refusal::if_any(problems).map(|()| pairing)
    }

    /// Why a pairing can't be the next round: it must have everyone still playing, once each.
    pub fn faults(&self, pairing: &Pairing) -> Vec<String> {
        let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
        for id in pairing.players() {
            match self.players.get(&id) {
                None => faults.push("One of the players is no longer entered.".to_owned()),
                Some(player) if !seen.insert(id) => {
                    faults.push(format!("{} is in the round twice.", player.name));
                }
                Some(player) if player.dropped => {
                    faults.push(format!("{} has dropped out, and is in the round.", player.name));
                }
                Some(_) => {}
            }
        }
        let missing = self.active().filter(|id| !seen.contains(id));
        faults
            .extend(missing.map(|id| format!("{} has neither a table nor a bye.", self.name(id))));
        faults
    }

    /// What an organiser should know before making a pairing the next round.
    pub fn warnings(&self, pairing: &Pairing) -> Vec<String> {
        let history = History::of(self);
        let awaited = (1..).zip(&self.rounds).filter_map(|(number, round)| match round.awaited() {
            0 => None,
            1 => {
                Some(format!("A table of round {number} has no result, so counts for nothing yet."))
            }
            n => Some(format!(
                "{n} tables of round {number} have no result, so count for nothing yet."
            )),
        });
        let meetings = pairing.tables.iter().filter_map(|&[one, other]| {
            let both = format!("{} and {}", self.name(one), self.name(other));
            match history.rounds_met(one, other).last() {
                Some(round) => Some(format!("A rematch: {both} met in round {round}.")),
                None => (self.rounds.is_empty() && self.are_club_mates(one, other))
                    .then(|| format!("{both} are club-mates.")),
            }
        });
        let byes = pairing.byes.iter().filter_map(|player| {
            let round = 1 + self.rounds.iter().rposition(|round| round.byes.contains(player))?;
            Some(format!("A second bye: {} had one in round {round}.", self.name(*player)))
        });
        awaited.chain(meetings).chain(byes).collect()
    }

    fn are_club_mates(&self, one: PlayerId, other: PlayerId) -> bool {
        let club = |id| Some(name::key(&self.players.get(&id)?.club)).filter(|it| !it.is_empty());
        club(one).is_some() && club(one) == club(other)
    }
}
