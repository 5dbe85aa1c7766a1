//! 41kR's tables and switches.

use effects::{Definitions, DrillId, Drills, Lasts};
use serde::{Deserialize, Serialize};

use super::{
    AboveSix, Cell, Cover, DeepStrikeDice, Going, Inch, Mishap, Needs, Percent, Peril, Shift,
    VehicleDamage, Within,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kr {
    pub reroll_above_six: AboveSix,
    pub deep_strike_dice: DeepStrikeDice,
    pub casualty_penalty: bool,
    pub reactions_are_orders: bool,
    pub duck_and_cover_lasts: Lasts,
    pub incoming_pins: bool,
    pub every_six_counts: bool,
    pub banned: Vec<DrillId>,
    pub turns: Within<1, 20>,
    pub armies_apart: Inch,
    pub points_per_vp: Within<1, 250>,
    pub minor_character_points: Within<0, 250>,
    pub commander_reach: Inch,
    pub scanner_reach: Inch,
    pub terror_reach: Inch,
    pub break_percent: Percent,
    pub rally_percent: Percent,
    pub terrain_strength: Within<1, 10>,
    pub mishaps: [Mishap; 6],
    pub to_wound: [Needs; 7],
    pub strength_modifiers: [Within<0, 10>; 10],
    pub cover_saves: [Within<0, 6>; 4],
    pub sustained_fire: [Within<0, 6>; 6],
    pub partly_covered: Needs,
    pub partly_covered_prone: Needs,
    pub catches_fire: Needs,
    pub fire_goes_out: Needs,
    pub to_hit: ToHitTable,
    pub modifiers: KrModifiers,
    pub damage: KrDamage,
    pub terrain: KrTerrain,
    pub psychic: KrPsychic,
    pub armies: KrArmies,
    pub(super) orders: Definitions,
    pub(super) reactions: Definitions,
    /// The Orders and Reactions, resolved under the other settings.
    #[serde(skip)]
    pub drills: Drills,
    #[serde(skip)]
    pub special_rules: effects::SpecialRules,
}

/// KR-13: a row for each kind of cover, with a cell for each BS from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToHitTable {
    pub open: [Cell; 10],
    pub light: [Cell; 10],
    pub medium: [Cell; 10],
    pub heavy: [Cell; 10],
}

impl ToHitTable {
    pub fn row(&self, cover: Cover) -> &[Cell; 10] {
        match cover {
            Cover::Open => &self.open,
            Cover::Light => &self.light,
            Cover::Medium => &self.medium,
            Cover::Heavy => &self.heavy,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrModifiers {
    pub large: Shift,
    pub massed: Shift,
    pub massed_from: Within<1, 100>,
    pub pinned: Shift,
    pub short_range: Shift,
    pub dispersed: Shift,
    pub fast: Shift,
    pub very_fast: Shift,
    pub fleeting: Shift,
    pub duck_and_cover: Shift,
    pub volley_fire: Shift,
    pub take_cover: Shift,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrDamage {
    pub drive: [VehicleDamage; 6],
    pub hull: [VehicleDamage; 6],
    pub weapon: [VehicleDamage; 6],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrPsychic {
    pub nullify: Needs,
    pub resist: Needs,
    pub unlock: Needs,
    pub points_per_level: Within<0, 100>,
    pub perils: [Peril; 6],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrArmies {
    pub points: u16,
    pub needs_commander: bool,
    pub psyker_level: Within<0, 4>,
    pub vehicles: Within<0, 20>,
    pub special_character_points: u16,
    pub banned_gear: Vec<String>,
    pub characters_percent: Percent,
    pub squads_percent: Percent,
    pub support_percent: Percent,
}

/// What each kind of terrain does in a battle on screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrTerrain {
    pub wood: KrFooting,
    pub ruin: KrFooting,
    pub crater: KrFooting,
    pub rubble: KrFooting,
    pub hill: KrFooting,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KrFooting {
    pub cover: Cover,
    pub going: Going,
}
