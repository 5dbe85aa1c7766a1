//! Who strikes when, and how hard (4E-9, 6E-4).

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Ability, Again, Attack, Charts, Facing, Key, Rank, Stats, Target, Test};

/// A side in a Combat. The attackers are those whose charge began it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attackers,
    Defenders,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attackers, Self::Defenders];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// How a unit came to this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    pub charged: bool,
    /// Whether it charged several units.
    pub disordered: bool,
    /// Whether it charged, or was charged, through cover.
    pub through_cover: bool,
}

/// How far a vehicle moved in its last turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Still,
    Slow,
    Fast,
}

impl Charts<'_> {
    /// The Initiative steps, in the order that they are fought.
    pub fn initiative_steps() -> impl Iterator<Item = u8> {
        (1..=10).rev()
    }

    /// The step at which a model strikes.
    pub fn initiative(self, model: &Stats, stance: Stance) -> u8 {
        let mighty = model.has(Ability::Monstrous) || model.has(Ability::Walker);
        let furious = self.fourth && stance.charged && model.has(Ability::FuriousCharge);
        match (stance.through_cover, self.fourth, stance.charged) {
            _ if model.has(Ability::Unwieldy) && !mighty => 1,
            (true, false, true) => 1,
            (true, true, false) => 10,
            _ => (model.get(Key::I) + u8::from(furious)).clamp(1, 10),
        }
    }

    /// What some like models do to a target. `pace` counts only against a vehicle with no legs.
    pub fn blows(self, rank: &Rank, stance: Stance, target: Target<'_>, pace: Pace) -> Attack {
        let model = &rank.stats;
        let impetus = stance.charged && (self.fourth || !stance.disordered);
        let each = model.get(Key::A) + u8::from(impetus) + u8::from(model.has(Ability::TwoWeapons));
        let fights = model.weapon_skill() > 0 && !model.is_hulk();
        let hulk = target.front().is_some_and(|front| front.stats.is_hulk());
        let needs = match (hulk, self.fourth) {
            (true, true) => self.tables.fourth.to_hit_a_vehicle[pace as usize].get(),
            (true, false) => self.to_strike(model.weapon_skill(), u8::from(pace != Pace::Still)),
            (false, _) => {
                self.to_strike(model.weapon_skill(), target.majority(Stats::weapon_skill))
            }
        };
        let rends = self.fourth && model.has(Ability::Monstrous);
        Attack {
            dice: if fights { rank.health.models.saturating_mul(each.into()) } else { 0 },
            hit: Test { again: Again::of(model), ..Test::needing(needs) },
            strength: (model.get(Key::S) + u8::from(impetus && model.has(Ability::FuriousCharge)))
                .min(10),
            ap: model.optional(Key::Ap),
            abilities: model.abilities.among(Attack::KEPT).with_if(rends, Ability::Armourbane),
            facing: if hulk { Facing::Rear } else { Facing::Front },
            ..Attack::default()
        }
    }

    fn to_strike(self, skill: u8, against: u8) -> u8 {
        let [higher, usually, outclassed] = self.tables.to_hit_in_melee;
        match against {
            0 => 1,
            _ if skill > against => higher.get(),
            _ if against > 2 * skill => outclassed.get(),
            _ => usually.get(),
        }
    }
}
