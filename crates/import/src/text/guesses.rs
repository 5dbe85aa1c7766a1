//! Turns each difference between the best reading of a list and a close rival into a guess.

use std::collections::BTreeMap;

use army::{Alternative, Card, Change, Guess, Model, Points, Unit};

use super::{
    entries::{Entry, Read, entry_at},
    readings::{Reading, Role},
};

/// The guesses, by the place of the line that each is about.
pub(super) fn guesses(
    best: Read<'_>,
    entries: &[Entry],
    rivals: &[Read<'_>],
) -> BTreeMap<usize, Guess> {
    let mut guesses = BTreeMap::new();
    for rival in rivals {
        let both = Comparison { best, ours: entries, rival: *rival, theirs: &rival.entries() };
        for (place, other) in both.differences() {
            let guess = guesses.entry(place).or_insert_with(|| {
                let line = &best.lines[place];
                let question =
                    format!("How should “{}” be read?", super::shortened(&line.plain.text, 60));
                Guess::new(question, describe(best, entries, place)).at(line.number)
            });
            if guess.answers().all(|known| known != other.answer) && guess.others.len() < 4 {
                guess.others.push(other);
            }
        }
    }
    guesses.retain(|_, guess| !guess.others.is_empty());
    guesses
}

/// What a line is taken for, in a few words.
pub(super) fn describe(read: Read<'_>, entries: &[Entry], place: usize) -> String {
    let reading = read.readings[place];
    let entry = entry_at(entries, place).map(|index| &entries[index]);
    let owner = entry.map_or("", |entry| &read.lines[entry.head()].phrase.name);
    let priced = |added| match (reading.price.cost, added) {
        (Some(cost), true) => format!(", adding {cost} points"),
        (Some(_), false) if !read.is_exported => ", within its cost".to_owned(),
        _ => String::new(),
    };
    match (reading.role, entry) {
        (Role::Title, _) => "The list's name".to_owned(),
        (Role::Detachment, _) => "A detachment".to_owned(),
        (Role::Force(force), _) => format!("Heading: {force}"),
        (Role::Slot, _) => format!("Heading: {}", read.lines[place].slot_named()),
        (Role::Subtotal, _) => "A subtotal".to_owned(),
        (Role::Total, _) => "The total".to_owned(),
        (Role::Note | Role::Appendix, _) | (_, None) => "Left out".to_owned(),
        (Role::Part { added }, _) => format!("Part of {owner}{}", priced(added)),
        (Role::Transport { added }, _) => format!("Transport of {owner}{}", priced(added)),
        (Role::Cost { added: true }, _) => format!("Part of {owner}{}", priced(true)),
        (Role::Cost { added: false }, _) => format!("The cost of {owner}"),
        (Role::Detail, _) => format!("Details of {owner}"),
        (Role::Unit, Some(entry)) => {
            let slot = Some(&entry.slot).filter(|slot| **slot != army::Category::Unknown);
            let slot = slot.map(|slot| format!("{slot} ")).unwrap_or_default();
            let models = reading.price.count.filter(|count| *count > 1);
            let models = models.map(|count| format!(" of {count} models")).unwrap_or_default();
            match (entry.choices, entry.cost_of_each()) {
                (1, Some(cost)) => format!("One {slot}choice{models}, {cost} points"),
                (1, None) => format!("One {slot}choice{models}, with no cost given"),
                (choices, Some(cost)) => {
                    format!("{choices} {slot}choices{models}, {cost} points each")
                }
                (choices, None) => format!("{choices} {slot}choices{models}, with no cost given"),
            }
        }
    }
}

struct Comparison<'a> {
    best: Read<'a>,
    ours: &'a [Entry],
    rival: Read<'a>,
    theirs: &'a [Entry],
}

impl Comparison<'_> {
    /// For each line that the rival reads otherwise, what its reading would do to our cards.
    fn differences(&self) -> impl Iterator<Item = (usize, Alternative)> {
        let is_changed = |place: &usize| self.best.readings[*place] != self.rival.readings[*place];
        (0..self.best.lines.len()).filter(is_changed).filter_map(|place| {
            let mut changes = self.changes(place)?;
            changes.retain(|change| *change != Change::AddPoints { points: Points::ZERO });
            let answer = describe(self.rival, self.theirs, place);
            (!changes.is_empty()).then_some((place, Alternative { answer, changes }))
        })
    }

    fn changes(&self, place: usize) -> Option<Vec<Change>> {
        let holding = |entries: &'_ [Entry], read: Read<'_>| {
            entry_at(entries, place).filter(|_| read.readings[place].role != Role::Note)
        };
        let ours = holding(self.ours, self.best).map(|index| &self.ours[index]);
        let theirs = holding(self.theirs, self.rival).map(|index| &self.theirs[index]);
        let (own, other) = (self.best.readings[place], self.rival.readings[place]);
        let name = self.best.lines[place].phrase.name.clone();
        let added = |reading: Reading| match reading.role {
            Role::Part { added: true }
            | Role::Transport { added: true }
            | Role::Cost { added: true } => reading.price.cost.unwrap_or_default(),
            _ => Points::ZERO,
        };
        let is_transport = |role| matches!(role, Role::Transport { .. });
        Some(match (own.role == Role::Unit, other.role == Role::Unit) {
            (true, true) => self.repriced(ours?, theirs?)?,
            (true, false) if theirs.is_none() => vec![Change::Remove],
            (true, false) => {
                // Our card's cost, less its first line's, stays as it is.
                let (ours, theirs) = (ours.filter(|it| it.choices == 1)?, theirs?);
                let is_host = |it: &&Entry| it.places.end == place && it.head() == theirs.head();
                let join = Change::Join { as_transport: is_transport(other.role) };
                if self.ours.iter().find(is_host)?.cost.is_none() || ours.cost.is_none() {
                    return Some(vec![join]);
                }
                let points = added(other) - own.price.cost.unwrap_or_default();
                vec![Change::AddPoints { points }, join]
            }
            (false, true)
                if is_transport(own.role)
                    && theirs?.choices == 1
                    && other.price.count == own.price.count =>
            {
                let points = theirs?.cost?;
                let more = other.price.cost? - added(own);
                vec![Change::AddPoints { points: more }, Change::Detach { unit: name, points }]
            }
            (false, true) => {
                let theirs = theirs.filter(|it| it.choices == 1)?;
                let is_ours = |line: &usize| ours.is_some_and(|ours| ours.places.contains(line));
                let lines = theirs.places.clone().filter(is_ours);
                let taken: Points = lines.map(|place| added(self.best.readings[place])).sum();
                let mut changes = vec![Change::AddPoints { points: Points::ZERO - taken }];
                changes.extend(ours.map(|_| Change::Drop { name }));
                changes.push(Change::Add { card: Box::new(self.card(theirs)) });
                changes
            }
            (false, false) => {
                let ours = ours.filter(|it| it.choices == 1)?;
                let points = match (own.role, other.role) {
                    (Role::Cost { .. }, _) | (_, Role::Cost { .. }) => {
                        let theirs = self.theirs.iter().find(|it| it.head() == ours.head())?;
                        match (ours.cost, theirs.cost) {
                            (Some(own), Some(other)) => other - own,
                            (Some(_), None) => return Some(vec![Change::ForgetCost]),
                            (None, other) => return Some(vec![Change::Cost { points: other? }]),
                        }
                    }
                    _ => added(other) - added(own),
                };
                let absorbed = (is_transport(own.role) && matches!(other.role, Role::Part { .. }))
                    .then_some(Change::Absorb { unit: name, as_gear: !self.best.is_exported });
                [Change::AddPoints { points }].into_iter().chain(absorbed).collect()
            }
        })
    }

    /// The same unit with another cost, size or number of choices.
    fn repriced(&self, ours: &Entry, theirs: &Entry) -> Option<Vec<Change>> {
        let place = ours.head();
        let (own, other) = (self.best.readings[place].price, self.rival.readings[place].price);
        let is_split = ours.choices == 1 && theirs.choices > 1;
        (is_split || ours.choices == theirs.choices).then_some(())?;
        let mut changes = vec![match (own.cost, other.cost, theirs.cost) {
            (.., None) if ours.cost.is_some() => Change::ForgetCost,
            (None, Some(_), Some(points)) if ours.cost.is_none() => Change::Cost { points },
            (own, other, _) => {
                let more = other.unwrap_or_default() - own.unwrap_or_default();
                Change::AddPoints { points: more.share(1, ours.choices.into()) }
            }
        }];
        let name = &self.best.lines[place].phrase.name;
        if is_split {
            changes.push(Change::Split { cards: u8::try_from(theirs.choices).ok()? });
        } else if own.count != other.count {
            let count = other.count.unwrap_or(1);
            changes.push(Change::Models { unit: name.clone(), model: name.clone(), count });
        }
        Some(changes)
    }

    /// A plain card for one of the rival's entries.
    fn card(&self, entry: &Entry) -> Card {
        let phrase = &self.rival.lines[entry.head()].phrase;
        let count = self.rival.readings[entry.head()].price.count.unwrap_or(1);
        let models = vec![Model { name: phrase.name.clone(), count, ..Model::default() }];
        let gear = phrase.items.iter().map(|item| item.name.clone()).collect();
        Card {
            name: phrase.name.clone(),
            category: entry.slot.clone(),
            points: entry.cost,
            units: vec![Unit { name: phrase.name.clone(), models, gear, ..Unit::default() }],
            ..Card::default()
        }
    }
}
