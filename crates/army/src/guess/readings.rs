//! The other lists that a list with open guesses might be.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Card, Category, Detachment, Force, Guess, Points, Roster};

/// The most answers that are tried for one list.
const MOST_TRIES: usize = 1000;

/// A list as it would be if some of its guesses were wrong.
#[derive(Clone, Debug)]
pub struct OtherReading {
    pub roster: Roster,
    /// The question of each of those guesses, with the answer that it has here.
    pub answers: Vec<(String, String)>,
}

/// The guesses leave more lists possible than can be gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyReadings;

/// What the rules of legality ask of a list: the cards, cost and vehicles in each slot, and whether
/// any cost is unknown.
type Outline = BTreeMap<(bool, bool, Category), (usize, Option<Points>, u32)>;

impl Roster {
    /// A list for each way in which the answers to its guesses, taken together, could change its
    /// cost, its slots or its number of vehicles. Those with the fewest changed answers come first.
    pub fn other_readings(&self) -> Result<Vec<OtherReading>, TooManyReadings> {
        if self.guesses.is_empty() {
            return Ok(Vec::new());
        }
        let counts_models = self.is_second_edition();
        let matters = |guess: &Guess| {
            guess.changes().any(|change| {
                change.bears_on_chart()
                    || counts_models && matches!(change, crate::Change::Models { .. })
            })
        };
        let mut roster = Self { reading: Vec::new(), ..self.clone() };
        roster.guesses.retain(matters);

        // Each pass settles one guess in every reading, in every way. Readings that have the same
        // outline and the same guesses left are as one from then on.
        let (mut open, mut settled) =
            (vec![OtherReading { roster, answers: Vec::new() }], Vec::new());
        let mut tries = 0;
        while !open.is_empty() {
            let (mut next, mut seen) = (Vec::new(), BTreeSet::new());
            for mut reading in open {
                let Some(guess) = reading.roster.guesses.last().cloned() else {
                    settled.push(reading);
                    continue;
                };
                tries += guess.others.len();
                if tries > MOST_TRIES {
                    return Err(TooManyReadings);
                }
                let last = reading.roster.guesses.len() - 1;
                let other = |(number, answer): (usize, &str)| {
                    let roster = reading.roster.settled(last, number).ok()?;
                    let mut answers = reading.answers.clone();
                    answers.insert(0, (guess.question.clone(), answer.to_owned()));
                    Some(OtherReading { roster, answers })
                };
                next.extend(guess.answers().enumerate().skip(1).filter_map(other));
                reading.roster.guesses.pop();
                next.push(reading);
            }
            next.sort_by_key(|reading| reading.answers.len());
            next.retain(|it| seen.insert((it.roster.outline(), it.roster.guesses.len())));
            open = next;
        }
        settled.retain(|reading| !reading.answers.is_empty());
        settled.sort_by_key(|reading| reading.answers.len());
        Ok(settled)
    }

    fn outline(&self) -> Outline {
        let mut outline = Outline::new();
        for card @ Card { force, detachment, category, points, .. } in &self.cards {
            let slot = (*force == Force::Main, *detachment == Detachment::Allied, category.clone());
            let (cards, cost, vehicles) = outline.entry(slot).or_insert((0, Some(Points::ZERO), 0));
            *cards += 1;
            *cost = cost.zip(*points).map(|(so_far, points)| so_far + points);
            let own = card.all_units().filter(|unit| unit.is_vehicle() && unit.is_second_edition());
            *vehicles =
                own.fold(*vehicles, |so_far, unit| so_far.saturating_add(unit.model_count()));
        }
        outline
    }
}
