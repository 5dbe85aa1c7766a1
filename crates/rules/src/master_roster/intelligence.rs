//! MR-13 and MR-14: turning over enemy cards.

use std::collections::BTreeSet;

use army::Category;
use dice::{Dice, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Clock, Input, Table};

use super::{Fact, Step};
use crate::{
    HouseRules, Outcome, Played,
    battle::{Battle, Face, Place, Placed, forces},
    words,
};

/// A force's cards by category, from the highest rank down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piles(pub Vec<Pile>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pile {
    rank: usize,
    pub category: Category,
    pub cards: usize,
    pub turned: usize,
}

/// Where a category stands in the ranking. Any that is not in it comes last.
pub(super) fn rank(category: &Category, house: &HouseRules) -> usize {
    let ranking = &house.master_roster.ranking;
    ranking.iter().position(|ranked| ranked == category).unwrap_or(ranking.len())
}

impl Piles {
    /// Sorts out cards, each given as its category and whether it is face up.
    pub fn new<'a>(
        cards: impl IntoIterator<Item = (&'a Category, bool)>,
        house: &HouseRules,
    ) -> Self {
        let mut cards: Vec<_> =
            cards.into_iter().map(|(category, up)| (rank(category, house), category, up)).collect();
        cards.sort();
        let pile = |pile: &[(usize, &Category, bool)]| Pile {
            rank: pile[0].0,
            category: pile[0].1.clone(),
            cards: pile.len(),
            turned: pile.iter().filter(|(.., up)| *up).count(),
        };
        Self(cards.chunk_by(|a, b| a.1 == b.1).map(pile).collect())
    }

    /// MR-14: the piles, by position, whose next card may be turned.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        let may_turn = |pile: &Pile| {
            let mut higher = self.0.iter().filter(|higher| higher.rank < pile.rank);
            pile.turned < pile.cards
                && higher.all(|h| h.turned > pile.turned || h.turned == h.cards)
        };
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, pile)| may_turn(pile))
            .map(|(position, _)| position)
    }

    /// These piles with one more card of a pile turned.
    pub fn turning(&self, pile: usize) -> Self {
        let mut piles = self.clone();
        piles.0[pile].turned += 1;
        piles
    }

    /// Every way that they could stand after a roll.
    pub fn after(&self, roll: u8) -> BTreeSet<Self> {
        (0..roll).fold(BTreeSet::from([self.clone()]), |ways, _| {
            let next: BTreeSet<_> =
                ways.iter().flat_map(|way| way.open().map(|pile| way.turning(pile))).collect();
            if next.is_empty() { ways } else { next }
        })
    }
}

/// MR-13: how many enemy cards a player with so many Scouts cards may turn.
pub fn intelligence_roll<D: Dice>(dice: &mut D, by: Seat, scouts: usize) -> Result<u8, D::Wait> {
    const INTELLIGENCE: Purpose = Purpose::new("intelligence", "Intelligence").rule("MR-13");
    let pool = Pool::best_of(u8::try_from(scouts + 1).unwrap_or(u8::MAX));
    Ok(dice.roll(Roll::of(pool, &INTELLIGENCE, by))?.score())
}

pub(super) fn roll<T: Table>(battle: &Battle, by: Seat, table: &mut T) -> Played<T> {
    let scouts = battle.forces.fielded(by).filter(|placed| placed.card.scouts).count();
    Ok(Outcome::nothing().then(Step::Flip { by, left: intelligence_roll(table, by, scouts)? }))
}

pub(super) fn flip<T: Table>(battle: &Battle, by: Seat, left: u8, table: &mut T) -> Played<T> {
    let house = &battle.terms.house;
    let enemy = battle.forces.fielded(by.opponent());
    let down: Vec<_> = enemy.clone().filter(Placed::is_hidden).collect();
    if left == 0 || down.is_empty() {
        return Ok(Outcome::nothing());
    }
    if down.len() <= left.into() {
        return Ok(turned(down.iter().map(|placed| placed.place).collect()));
    }
    let piles =
        Piles::new(enemy.map(|placed| (&placed.card.category, placed.face == Face::Front)), house);
    let is_legal = |placed: &&Placed<'_>| {
        piles.open().any(|pile| piles.0[pile].category == placed.card.category)
    };
    let legal: Vec<_> = down.iter().filter(is_legal).collect();
    let place = match legal[..] {
        [only] => only.place,
        _ => {
            let seconds = u32::from(house.master_roster.intelligence_minutes.get()) * 60;
            let ask = Ask::seat(by, "flip", format!("Turn over an enemy card: {left} to go"))
                .help(format!("They go in rank: {}.", words::list(&house.master_roster.ranking)))
                .rule("MR-14")
                .timed(Clock { name: "intelligence", seconds });
            let options =
                legal.iter().map(|p| (p.place, Choice::new(p.place, p.back_name()).card(p.place)));
            table.ask(ask.with(Input::one(options)))?
        }
    };
    Ok(turned(vec![place]).then(Step::Flip { by, left: left - 1 }))
}

fn turned(places: Vec<Place>) -> Outcome {
    Outcome::of(forces::Fact::Shown(places.clone())).and(Fact::Flipped(places))
}
