//! A drill's effects, summed into the numbers and flags that the rules read.

use super::Mechanism;

/// The default does nothing, and is how a unit plays with no drill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub moving: Moving,
    pub firing: Firing,
    pub defence: Defence,
    pub melee: Melee,
    pub fearless: bool,
    pub mechanism: Option<Mechanism>,
}

/// What an Order does to a unit's own move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moving {
    pub inches: i8,
    pub extra_die: bool,
    pub no_move: bool,
    pub no_run: bool,
    pub no_leap: bool,
}

/// What an Order does to a unit's fire in its own Shooting phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Firing {
    pub no_fire: bool,
    pub half_bs: bool,
    pub bs_at_most: Option<u8>,
    pub to_hit: i8,
    pub twice: bool,
    pub no_rapid_fire: bool,
    pub no_heavy_weapons: bool,
    pub picks: bool,
    pub wounding: Wounding,
    pub ignores_cover: bool,
    /// Whether a unit that it hits or suppresses must test, or be Pinned.
    pub pins: bool,
}

/// What a drill or a special rule does to each hit in 41kR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wounding {
    pub strength: i8,
    pub to_wound: i8,
    /// What wounds at worst.
    pub wounds_on: Option<u8>,
    pub save_modifier: i8,
    pub ignores_armour: bool,
    /// Whether failed rolls to wound are rerolled.
    pub rerolls: bool,
}

/// What a drill does to fire at its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defence {
    pub ducking: bool,
    pub taking_cover: bool,
    pub dispersed: bool,
    pub save: u8,
    pub partly_covered: Option<u8>,
}

/// What a drill does in the first round of hand-to-hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Melee {
    pub ws_at_most: Option<u8>,
    /// What each 6 and each 1 add to its own score, in place of their usual effects.
    pub sixes: Option<i8>,
    pub ones: Option<i8>,
    pub rerolls_ones: bool,
    pub rerolls_ones_against_leader: bool,
    pub parries: u8,
    pub save: u8,
    pub no_hits: bool,
    pub no_criticals: bool,
    /// What is added to its score, and to its attack dice.
    pub score: i8,
    pub attacks: i8,
    pub wounding: Wounding,
}

/// What a drill costs a unit in its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    CantRun,
    CantFire,
    CountsAsMoved,
    Pinned,
}

impl Wounding {
    /// These and some more.
    pub fn and(self, more: Self) -> Self {
        Self {
            strength: self.strength.saturating_add(more.strength),
            to_wound: self.to_wound.saturating_add(more.to_wound),
            wounds_on: self.wounds_on.into_iter().chain(more.wounds_on).min(),
            save_modifier: self.save_modifier.saturating_add(more.save_modifier),
            ignores_armour: self.ignores_armour || more.ignores_armour,
            rerolls: self.rerolls || more.rerolls,
        }
    }
}
