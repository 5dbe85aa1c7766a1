//! What has become of each unit on a card. A squad and its transport share a card, but are lost
//! and scored apart (4E-6).

use army::{Role, Unit};
use engine::Choice;

use super::{Face, Place, Placed, Status, forces::Fact};
use crate::house::schema::choices;

choices! {
    /// From the best to the worst.
    #[derive(Default)]
    pub enum Fate {
        #[default]
        Intact = "intact", "Intact";
        /// Below half strength, immobilised, or a wounded character.
        Weakened = "weakened", "Weakened";
        /// Destroyed, fled or falling back.
        Destroyed = "destroyed", "Destroyed";
    }
}

/// What a barrage did to the unit at some position on a card.
#[derive(Clone, Copy, Debug)]
pub struct Bombarded {
    pub place: Place,
    pub position: usize,
    pub wounds: u16,
    pub pinned: bool,
}

impl Fate {
    /// The status of a card whose units all share it.
    pub(crate) fn status(self) -> Option<Status> {
        match self {
            Self::Intact => None,
            Self::Weakened => Some(Status::Weakened),
            Self::Destroyed => Some(Status::Destroyed),
        }
    }
}

impl<'a> Placed<'a> {
    /// The units that each have their own fate. It is empty if the card lists fewer than two.
    pub(crate) fn separate_units(&self) -> Vec<&'a Unit> {
        let units: Vec<_> = self.card.all_units().collect();
        if units.len() > 1 && !self.card.units.is_empty() { units } else { Vec::new() }
    }

    /// What has become of the card as a whole.
    pub(crate) fn whole_fate(&self) -> Fate {
        let shared = |fate: &Fate| fate.status().is_some() && fate.status() == self.status;
        Fate::ALL.into_iter().find(shared).unwrap_or_default()
    }

    /// What has become of the unit at a position on the card.
    pub(crate) fn fate(&self, position: usize) -> Fate {
        self.unit_fates.get(position).copied().unwrap_or_default().max(self.whole_fate())
    }

    /// One for each of [`Self::separate_units`].
    pub(crate) fn fates(&self) -> Vec<Fate> {
        (0..self.separate_units().len()).map(|position| self.fate(position)).collect()
    }

    /// The facts of its separate units coming to these fates. The card's status is the best of
    /// them. Its passengers stay hidden only while they are unhurt, in a transport that stands.
    pub(crate) fn fares(&self, fates: Vec<Fate>) -> Vec<Fact> {
        if fates == self.fates() {
            return Vec::new();
        }
        let hides = |(unit, fate): (&&Unit, &Fate)| {
            *fate == Fate::Intact || (unit.role == Role::Transport && *fate == Fate::Weakened)
        };
        let rides = self.status == Some(Status::Embarked)
            && self.separate_units().iter().zip(&fates).all(hides);
        let best = fates.iter().min().and_then(|fate| fate.status());
        let status = best.unwrap_or(if rides { Status::Embarked } else { Status::Deployed });
        let marked = self.becomes(status).filter(|_| Some(status) != self.status);
        let apart =
            (status != Status::Destroyed).then_some(Fact::UnitsFared { place: self.place, fates });
        marked.chain(apart).collect()
    }

    /// An option for each change of one unit's fate, which only the card's owner may be shown.
    pub(super) fn unit_marks(&self) -> Vec<(Vec<Fact>, Choice)> {
        let mut marks = Vec::new();
        for (position, unit) in self.separate_units().into_iter().enumerate() {
            for fate in Fate::ALL.into_iter().filter(|fate| *fate != self.fate(position)) {
                let mut fates = self.fates();
                fates[position] = fate;
                let (id, word) = (position + 1, fate.key());
                let choice = Choice::new(format!("{word}-{id}"), format!("{} {word}", unit.name));
                marks.push((self.fares(fates), choice.group("One unit")));
            }
        }
        marks
    }

    /// What anyone may call a unit that has come to harm. On a hidden card, that is a transport.
    pub(crate) fn harmed_name(&self, unit: &Unit) -> String {
        if self.face == Face::Front { unit.name.clone() } else { self.public_name() }
    }

    /// "Rifles destroyed", for each unit that has fared worse than its card.
    pub fn harm(&self) -> Vec<String> {
        let units = self.separate_units().into_iter().zip(self.fates());
        let worse = units.filter(|(_, fate)| *fate > self.whole_fate());
        worse.map(|(unit, fate)| format!("{} {}", self.harmed_name(unit), fate.key())).collect()
    }
}
