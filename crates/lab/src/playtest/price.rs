//! What a card is worth: the points of another squad that do as well in its place.
//!
//! A first round of games finds about where that is. A second, on fresh seeds, tries an amount to
//! each side of it, and the worth is where the line between their results meets the card's own.

use army::{Card, Force, Points, Roster};
use game::{Refused, Stalled, Summary};
use serde::{Deserialize, Serialize};

use super::{Design, Playtest, Pool, estimate::Z};

/// The most that a card can be found to be worth, as a multiple of its cost.
const MOST: f64 = 4.0;

/// The names of two of the first army's cards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pricing {
    pub card: String,
    pub yardstick: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub card: String,
    pub yardstick: String,
    pub cost: f64,
    pub worth: f64,
    /// If the games can't tell more of the yardstick from less, it is from 0 to four times the cost.
    pub interval: [f64; 2],
}

/// Sums over the seeds, of two amounts' results less the card's own, in halves of a game.
#[derive(Default, Serialize, Deserialize)]
struct Sums {
    games: i64,
    /// Of the lesser amount and the greater, and then of their squares and their product.
    totals: [i64; 5],
}

impl Sums {
    fn add(&mut self, games: &[Summary]) {
        let halves = |game: &Summary| game.winner.map_or(1, |army| if army == 0 { 2 } else { 0 });
        let [less, more]: [i64; 2] = [1, 2].map(|nth| halves(&games[nth]) - halves(&games[0]));
        self.games += 1;
        let terms = [less, more, less * less, more * more, less * more];
        self.totals.iter_mut().zip(terms).for_each(|(total, term)| *total += term);
    }

    /// How many standard errors the line is above the card's own result, some share of the way from the lesser amount to the greater.
    fn lead(&self, share: f64) -> f64 {
        let games = self.games.max(1) as f64;
        let ([less, more, less2, more2, both], rest) =
            (self.totals.map(|it| it as f64 / games), 1.0 - share);
        let mean = rest * less + share * more;
        let square = rest * rest * less2 + share * share * more2 + 2.0 * rest * share * both;
        // One game's worth of doubt keeps a few like games from seeming certain.
        mean / ((square - mean * mean + 1.0 / games) / games).sqrt()
    }
}

impl Pricing {
    fn cards<'a>(&self, army: &'a Roster) -> Result<[&'a Card; 2], Refused> {
        let find = |name: &str| {
            let card = army.force(Force::Main).find(|it| it.name.eq_ignore_ascii_case(name.trim()));
            let names = rules::words::list(army.force(Force::Main).map(|it| &it.name));
            let card = card.ok_or_else(|| {
                format!("{} has no card called {name}. It has {names}.", army.name)
            })?;
            (card.points > Some(Points::ZERO))
                .then_some(card)
                .ok_or_else(|| format!("{} has no cost.", card.name))
        };
        let cards = find(&self.card)
            .and_then(|card| Ok([card, find(&self.yardstick)?]))
            .map_err(|it| Refused(vec![it]))?;
        match &cards[1].units[..] {
            [squad] if squad.model_count() > 2 && !squad.is_vehicle() => Ok(cards),
            _ => Err(Refused(vec![format!(
                "The yardstick must be one squad of three or more, and {} is not.",
                cards[1].name
            )])),
        }
    }

    /// Whether the army can fight with none of the yardstick in the card's place, and with the most.
    pub(super) fn check(&self, design: &Design) -> Result<(), Refused> {
        let cost = cost(self.cards(&design.armies[0])?[0]);
        [0.0, cost * MOST]
            .into_iter()
            .try_for_each(|points| self.replaced(design, points)?.0.simulation().map(drop))
    }

    /// The design with about so many points of the yardstick in the card's place, and just how many.
    fn replaced(&self, design: &Design, points: f64) -> Result<(Design, f64), Refused> {
        let [card, yardstick] = self.cards(&design.armies[0])?;
        let size = yardstick.units[0].model_count();
        let each = cost(yardstick) / f64::from(size);
        let models = (points / each).round() as u32;
        let squads = ((f64::from(models) / f64::from(size)).round() as u32).max(models.min(1));
        let squads = (0..squads).map(|nth| resized(yardstick, (models + nth) / squads));
        let mut changed = Design { points: None, ..design.alone() };
        let position =
            design.armies[0].cards.iter().position(|it| std::ptr::eq(it, card)).unwrap_or(0);
        changed.armies[0].cards.splice(position..=position, squads);
        Ok((changed, f64::from(models) * each))
    }

    pub(super) fn run(&self, playtest: &Playtest, pool: Pool<'_>) -> Result<Price, Stalled> {
        let (design, games) = (&playtest.design, playtest.design.games);
        let cost = self.cards(&design.armies[0]).map_or(0.0, |[card, _]| cost(card));
        let steps = || (0..=400).map(|step| cost * MOST * f64::from(step) / 400.0);
        let measure = |amounts: [f64; 2], first: u32| {
            let mut sums = Sums::default();
            let arms = amounts.map(|points| {
                self.replaced(design, points)
                    .ok()
                    .and_then(|(it, real)| Some((it.simulation().ok()?, real)))
            });
            let [Some((less, from)), Some((more, to))] = arms else {
                return Ok((cost, [0.0, cost * MOST]));
            };
            pool.play(
                &[&playtest.usual, &less, &more],
                playtest.seeds(first..first + games),
                &mut sums,
                |sums, _, games| sums.add(games),
            )?;
            let lead = |points: f64| sums.lead((points - from) / (to - from).max(1.0));
            let worth =
                steps().min_by(|a, b| lead(*a).abs().total_cmp(&lead(*b).abs())).unwrap_or(cost);
            let plausible = steps().filter(|it| lead(*it).abs() <= Z);
            Ok((worth, plausible.fold([worth; 2], |[low, high], it| [low.min(it), high.max(it)])))
        };
        let (rough, _) = measure([0.0, cost * 2.0], games)?;
        let (worth, interval) = measure(
            [(rough - cost * 0.6).max(0.0), (rough + cost * 0.6).min(cost * MOST)],
            games * 2,
        )?;
        let (card, yardstick) = (self.card.clone(), self.yardstick.clone());
        Ok(Price {
            card,
            yardstick,
            cost,
            worth: worth.round(),
            interval: [interval[0].floor(), interval[1].ceil()],
        })
    }
}

fn cost(card: &Card) -> f64 {
    card.points.map_or(0.0, Points::as_f64)
}

/// A card's one squad with another number of models, and its weapons and its cost in proportion.
fn resized(card: &Card, models: u32) -> Card {
    let mut card = Card { riders: Vec::new(), ..card.clone() };
    let unit = &mut card.units[0];
    let size = unit.model_count();
    let scaled = |count: u16| ((u32::from(count) * models + size / 2) / size) as u16;
    unit.models.iter_mut().for_each(|it| it.count = scaled(it.count));
    let others =
        unit.model_count() - unit.models.iter().map(|it| u32::from(it.count)).max().unwrap_or(0);
    if let Some(most) = unit.models.iter_mut().max_by_key(|it| it.count) {
        most.count = models.saturating_sub(others).max(1) as u16;
    }
    unit.models.retain(|it| it.count > 0);
    // A weapon with a count of 0 is another profile of the one before it, and goes with that.
    let mut is_kept = true;
    unit.weapons.retain_mut(|it| {
        let has_carrier =
            it.carried_by.is_empty() || unit.models.iter().any(|model| model.name == it.carried_by);
        is_kept = if it.count == 0 { is_kept } else { scaled(it.count) > 0 && has_carrier };
        it.count = scaled(it.count);
        is_kept
    });
    unit.points = None;
    card.points = card.points.map(|it| it.share(models, size));
    card
}

impl Price {
    /// The answer, fit to be posted.
    pub fn sentence(&self) -> String {
        let (Self { card, yardstick, cost, worth, .. }, [low, high]) = (self, self.interval);
        let verdict = match () {
            () if low <= 0.0 && high >= cost * MOST => {
                return format!(
                    "These games can't price {card}: more or less of {yardstick} in its place made no clear difference."
                );
            }
            () if low > *cost => "so it is a bargain",
            () if high < *cost => "so it is dear",
            () => "which may be what it costs",
        };
        format!(
            "{card} costs {cost} points, and does as well as {worth} points of {yardstick} ({low} to {high}), {verdict}."
        )
    }
}
