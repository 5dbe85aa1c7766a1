//! Who takes each wound.

use super::Stance;
use dice::Seat;
use serde::{Deserialize, Serialize};

use super::{Crippled, StatLine, Stats};
use crate::house::Damage;

/// What is left of some like models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub models: u16,
    /// The wounds that one of them has lost.
    pub hurt: u8,
}

/// Like models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub stats: Stats,
    pub health: Health,
}

impl Rank {
    pub fn wounds_left(&self) -> u32 {
        let whole = u32::from(self.health.models) * u32::from(self.stats.wounds());
        whole.saturating_sub(self.health.hurt.into())
    }

    /// These models with fewer wounds. A wounded model takes the next.
    pub fn less(self, wounds: u32) -> Self {
        let (left, each) = (self.wounds_left().saturating_sub(wounds), self.stats.wounds().into());
        let models = left.div_ceil(each);
        Self {
            health: Health { models: models as u16, hurt: (models * each - left) as u8 },
            ..self
        }
    }
}

impl From<StatLine> for Rank {
    fn from(line: StatLine) -> Self {
        Self { stats: line.stats, health: Health { models: line.count.unwrap_or(1), hurt: 0 } }
    }
}

/// What has been done to a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    /// Wounds or Hull Points actually lost.
    pub lost: u32,
    /// Lasting damage to the vehicle that is next in line.
    pub crippled: Crippled,
    /// Whether that vehicle's crew has been shaken or stunned.
    pub shaken: bool,
    pub stunned: bool,
    /// What the hits on a vehicle count as in the result of a round (4E-11, 6E-7).
    pub scored: u8,
    /// One bit for each result that has come up on a damage table.
    pub(super) results: u8,
    /// Whether a Pinning weapon has dealt an unsaved wound.
    pub(crate) pinning: bool,
    /// Whether a hit has penetrated a vehicle.
    pub(crate) is_holed: bool,
    /// The wounds that each of [`Target::singled`] has lost out of turn.
    pub(super) aside: [u8; Singled::MOST],
}

impl Harm {
    /// No harm yet to a vehicle that was damaged before.
    pub fn to(crippled: Crippled) -> Self {
        Self { crippled, ..Self::default() }
    }

    pub fn results(self) -> impl Iterator<Item = Damage> {
        Damage::ALL.into_iter().filter(move |damage| self.results >> *damage as u8 & 1 == 1)
    }

    /// Only what has a bearing on later attacks.
    pub fn lasting(self) -> Self {
        Self { lost: self.lost, ..Self::to(self.crippled) }
    }
}

/// A model who stands among others, and may take wounds before they are all dead (6E-3). In 4th
/// edition it may be several, whose armour sets them apart (4E-9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Singled {
    /// The wounds that the others lose before he is the nearest.
    pub behind: u32,
    /// What he needs for Look Out, Sir, if he is a character.
    pub look_out: Option<u8>,
    /// Whether he is the one whom precise hits are aimed at.
    pub is_picked: bool,
}

impl Singled {
    pub const MOST: usize = 4;
}

/// Models in the order that they take wounds, so the wounds lost say who is left.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub owner: Seat,
    pub ranks: &'a [Rank],
    pub harm: Harm,
    /// How it came to the round, if it is in one.
    pub stance: Stance,
    /// One for each of its last ranks.
    pub singled: &'a [Singled],
    /// How many models its unit has, if more than these could be out of reach.
    pub models: u32,
}

impl<'a> Target<'a> {
    pub fn new(owner: Seat, ranks: &'a [Rank]) -> Self {
        Self {
            owner,
            ranks,
            harm: Harm::default(),
            stance: Stance::default(),
            singled: &[],
            models: 0,
        }
    }

    /// Every rank as it now stands.
    pub fn standing(self) -> impl Iterator<Item = Rank> + Clone + 'a {
        let (first, aside) = (self.ranks.len() - self.singled.len(), self.harm.aside);
        self.ranks.iter().enumerate().scan(self.harm.lost, move |lost, (position, rank)| {
            let rank =
                position.checked_sub(first).map_or(*rank, |nth| rank.less(aside[nth].into()));
            let taken = rank.wounds_left().min(*lost);
            *lost -= taken;
            Some(rank.less(taken))
        })
    }

    pub fn living(self) -> impl Iterator<Item = Rank> + Clone + 'a {
        self.standing().filter(|rank| rank.health.models > 0)
    }

    /// The rank that takes the next wound.
    pub fn front(self) -> Option<Rank> {
        self.living().next()
    }

    /// How many models have been removed.
    pub fn casualties(self) -> u32 {
        let removed = |(was, is): (&Rank, Rank)| u32::from(was.health.models - is.health.models);
        self.ranks.iter().zip(self.standing()).map(removed).sum()
    }

    /// The value that most of the living have. Of two as common, it is the higher.
    pub fn majority<V: Copy + Default + Ord>(self, value: impl Fn(&Stats) -> V) -> V {
        let models_with = |wanted: &V| {
            let alike = self.living().filter(|rank| value(&rank.stats) == *wanted);
            (alike.map(|rank| u32::from(rank.health.models)).sum::<u32>(), *wanted)
        };
        self.living().map(|rank| value(&rank.stats)).max_by_key(models_with).unwrap_or_default()
    }

    /// Those of [`Self::singled`] who live, while any of the others does. Each has his position there.
    fn among_others(self) -> impl Iterator<Item = (usize, Singled, Rank)> + 'a {
        let first = self.ranks.len() - self.singled.len();
        let has_others =
            !self.singled.is_empty() && self.standing().take(first).any(|it| it.health.models > 0);
        let singled = self
            .singled
            .iter()
            .filter(move |_| has_others)
            .zip(self.standing().skip(first))
            .enumerate();
        singled
            .map(|(nth, (singled, rank))| (nth, *singled, rank))
            .filter(|(.., rank)| rank.health.models > 0)
    }

    /// Who takes the next wound out of turn, if anyone does.
    pub(super) fn exposed(self, is_precise: bool) -> Option<(usize, Singled, Rank)> {
        let picked = self.among_others().find(|(_, it, _)| is_precise && it.is_picked);
        picked.or_else(|| self.among_others().find(|(_, it, _)| it.behind <= self.harm.lost))
    }

    /// How many wounds can be lost before anyone is exposed.
    pub(super) fn until_exposed(self) -> u32 {
        self.among_others()
            .map(|(_, it, _)| it.behind.saturating_sub(self.harm.lost))
            .min()
            .unwrap_or(u32::MAX)
    }

    /// Takes one wound from the next model, or if `outright`, all that it has left.
    pub fn wound(&mut self, outright: bool) {
        let Some(Rank { stats, health }) = self.front() else { return };
        let left = stats.wounds() - health.hurt;
        self.harm.lost += u32::from(if outright { left } else { 1 });
        if outright || left == 1 {
            self.harm =
                Harm { crippled: Crippled::default(), shaken: false, stunned: false, ..self.harm };
        }
    }
}
