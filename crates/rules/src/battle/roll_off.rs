//! Roll-offs, for a winner or for a whole order.

use dice::{Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Hand, Input, Table};
use itertools::Itertools;

use super::Battle;

/// A contest in which each player rolls, the highest wins, and ties are rolled again.
pub(crate) struct RollOff<'a> {
    battle: &'a Battle,
    purpose: &'static Purpose,
    entrants: Vec<(Seat, Pool)>,
}

#[derive(Clone, Copy)]
enum Method {
    Dice(Hand),
    /// The players rolled, and say who won.
    Told(Seat),
}

impl<'a> RollOff<'a> {
    /// A D6 each.
    pub(crate) fn new(
        battle: &'a Battle,
        purpose: &'static Purpose,
        seats: impl IntoIterator<Item = Seat>,
    ) -> Self {
        Self { battle, purpose, entrants: seats.into_iter().map(|seat| (seat, Pool::D6)).collect() }
    }

    pub(crate) fn with_pools(mut self, pool: impl Fn(Seat) -> Pool) -> Self {
        self.entrants.iter_mut().for_each(|entrant| entrant.1 = pool(entrant.0));
        self
    }

    pub(crate) fn winner<T: Table>(self, table: &mut T) -> Result<Seat, T::Wait> {
        Ok(self.places(table, 1)?.first().copied().unwrap_or(Seat::FIRST))
    }

    /// Everyone, from the winner down.
    pub(crate) fn order<T: Table>(self, table: &mut T) -> Result<Vec<Seat>, T::Wait> {
        self.places(table, self.entrants.len())
    }

    /// Everyone, with at least the first `wanted` in their true places.
    fn places<T: Table>(&self, table: &mut T, wanted: usize) -> Result<Vec<Seat>, T::Wait> {
        let method = if self.battle.terms.app_rolls || self.entrants.len() < 2 {
            Method::Dice(Hand::App)
        } else {
            table.ask(self.ask().with(Input::one(self.methods())))?
        };
        match method {
            Method::Dice(hand) => {
                table.with_hand(hand, |table| self.roll(table, &self.entrants, wanted))
            }
            Method::Told(winner) => self.ask_places(table, winner, wanted),
        }
    }

    fn ask(&self) -> Ask {
        let pool = |(seat, pool): &(Seat, Pool)| format!("{}: {pool}.", self.battle.name(*seat));
        let pools = self.entrants.iter().map(pool).join(" ");
        let help = format!("{pools} Highest wins, and ties are rolled again.");
        Ask::anyone("roll-off", self.purpose.title).help(help).rule(self.purpose.rule)
    }

    fn methods(&self) -> impl Iterator<Item = (Method, Choice)> {
        let told = self.entrants.iter().map(|&(seat, _)| {
            (Method::Told(seat), Choice::new(seat.0, format!("{} won", self.battle.name(seat))))
        });
        let app = (Method::Dice(Hand::App), Choice::new("app", "Let the app roll"));
        let dice = (Method::Dice(Hand::Player), Choice::new("dice", "Tap in our dice"));
        [app].into_iter().chain(told).chain([dice])
    }

    fn roll<T: Table>(
        &self,
        table: &mut T,
        entrants: &[(Seat, Pool)],
        wanted: usize,
    ) -> Result<Vec<Seat>, T::Wait> {
        if entrants.len() < 2 || wanted == 0 {
            return Ok(entrants.iter().map(|(seat, _)| *seat).collect());
        }
        let rolls: Vec<_> = entrants
            .iter()
            .map(|&(seat, pool)| {
                Ok((table.roll(Roll::of(pool, self.purpose, seat))?.score(), (seat, pool)))
            })
            .collect();
        let mut scores = rolls.into_iter().collect::<Result<Vec<_>, _>>()?;
        scores.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        let mut order = Vec::new();
        for tied in scores.chunk_by(|a, b| a.0 == b.0) {
            let tied: Vec<_> = tied.iter().map(|(_, entrant)| *entrant).collect();
            order.extend(self.roll(table, &tied, wanted.saturating_sub(order.len()))?);
        }
        Ok(order)
    }

    /// Asks for the places after the winner's, one at a time.
    fn ask_places<T: Table>(
        &self,
        table: &mut T,
        winner: Seat,
        wanted: usize,
    ) -> Result<Vec<Seat>, T::Wait> {
        let (mut order, mut rest) =
            (Vec::new(), Vec::from_iter(self.entrants.iter().map(|it| it.0)));
        let mut last = winner;
        loop {
            order.push(last);
            rest.retain(|seat| *seat != last);
            if order.len() >= wanted || rest.len() < 2 {
                return Ok([order, rest].concat());
            }
            let text = format!("Who came next after {}?", self.battle.name(last));
            let options = rest.iter().map(|seat| self.battle.choice(*seat));
            last = table.ask(Ask::anyone("next-in-order", text).with(Input::one(options)))?;
        }
    }
}
