//! The tables and switches for attacks and challenges.

use serde::{Deserialize, Serialize};

use super::{BothSlain, Damage, Inch, Needs, Percent, Within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attacks {
    pub to_hit: [Needs; 5],
    pub to_hit_in_melee: [Needs; 3],
    pub to_wound: [Needs; 7],
    pub instant_death: Within<1, 10>,
    pub casualty_percent: Percent,
    pub fourth: FourthAttacks,
    pub sixth: SixthAttacks,
    /// Those of 4th edition and of 6th, resolved under the other settings.
    #[serde(skip)]
    pub special_rules: [effects::SpecialRules; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FourthAttacks {
    pub glancing: [Damage; 6],
    pub penetrating: [Damage; 6],
    pub ordnance: [Damage; 6],
    pub obscured: Needs,
    pub feel_no_pain: Within<2, 6>,
    pub to_hit_a_vehicle: [Needs; 3],
    pub grenade_on_a_walker: Needs,
    pub outnumbered: [Within<0, 10>; 4],
    pub no_retreat: [Within<0, 10>; 4],
    pub below_half: Within<0, 10>,
    pub consolidation: Inch,
    pub regroup_percent: Percent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SixthAttacks {
    pub to_hit_again: [Needs; 5],
    pub feel_no_pain: Within<2, 6>,
    pub damage: [Damage; 6],
    pub regroup_percent: Percent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenges {
    pub tally_winner_demoralized: bool,
    pub both_slain: BothSlain,
    pub onlookers_per_reroll: Within<1, 50>,
    pub champion_multiplier: Within<0, 10>,
    pub duel_vp: Within<0, 20>,
    pub last_stand_vp: Within<0, 20>,
    pub dog_pile_round: Within<1, 20>,
}
