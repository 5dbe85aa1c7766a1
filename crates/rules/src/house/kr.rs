//! 41kR's tables and switches.

use effects::{Definitions, DrillId, Drills, Lasts};

use super::{
    AboveSix, Cell, Cover, DeepStrikeDice, Going, Inch, Mishap, Needs, Percent, Peril, Shift,
    VehicleDamage, Within, schema::settings,
};

settings! {
    pub struct Kr {
        pub reroll_above_six: AboveSix => "KR-15", "A second number to hit of 7 or more";
        pub deep_strike_dice: DeepStrikeDice => "KR-9", "Deep Strike scatter in 41kR";
        pub casualty_penalty: bool => "KR-21", "Losses make Orders harder";
        pub reactions_are_orders: bool => "KR-24", "Quality applies to Reactions";
        pub duck_and_cover_lasts: Lasts => "KR-26", "Duck & Cover lasts";
        pub incoming_pins: bool => "KR-38", "Incoming! pins the unit";
        pub every_six_counts: bool => "KR-39", "The first 6 also adds 1 in hand-to-hand";
        pub banned: Vec<DrillId> => "KR-23", "Banned Orders and Reactions", "such as overwatch";
        pub turns: Within<1, 20> => "KR-60", "Turns in 41kR";
        pub armies_apart: Inch => "KR-60", "Gap between the armies";
        pub points_per_vp: Within<1, 250> => "KR-60", "Points for each VP", "unconfirmed";
        pub minor_character_points: Within<0, 250> => "KR-60", "Cheapest character to give VP",
            "unconfirmed";
        pub commander_reach: Inch => "KR-21", "Commander's reach";
        pub scanner_reach: Inch => "KR-59", "Reach of a Scanner";
        pub terror_reach: Inch => "2E-6", "Reach of terror";
        pub break_percent: Percent => "2E-6", "Losses in a phase for a Break test";
        pub rally_percent: Percent => "2E-6", "Least strength to rally", "unconfirmed";
        pub terrain_strength: Within<1, 10> => "KR-5", "Strength of a hit from terrain";
        pub mishaps: [Mishap; 6] => "KR-10", "Deep Strike mishaps";
        pub to_wound: [Needs; 7] => "2E-4", "Rolls to wound in 41kR", "for S less T, from -4 to +2";
        pub strength_modifiers: [Within<0, 10>; 10] => "KR-43", "Off a save, by a monster's Strength";
        pub cover_saves: [Within<0, 6>; 4] => "KR-17", "Added to a save by cover",
            "in the open, and in light, medium and heavy cover";
        pub sustained_fire: [Within<0, 6>; 6] => "2E-4", "Hits for sustained fire", "0 is a jam";
        pub partly_covered: Needs => "2E-4", "Roll to hit a partly covered model";
        pub partly_covered_prone: Needs => "KR-38", "Roll to hit one partly covered after Incoming!";
        pub catches_fire: Needs => "2E-4", "Roll for a flame's survivor to catch fire";
        pub fire_goes_out: Needs => "2E-4", "Roll for a fire to go out", "unconfirmed";
        pub to_hit: ToHitTable => "KR-13", "The to-hit table", "set one cell alone as medium.6";
        pub modifiers: KrModifiers => "KR-18", "Modifiers to hit";
        pub damage: KrDamage => "2E-7", "Vehicle damage", "unconfirmed";
        pub terrain: KrTerrain => "", "Terrain on screen", "Sandtable's own";
        pub psychic: KrPsychic => "", "Psykers";
        pub armies: KrArmies => "KR-1", "Armies";
        pub(super) orders: Definitions => "KR-20", "Orders";
        pub(super) reactions: Definitions => "KR-24", "Reactions";
    } resolved {
        pub drills: Drills,
    }

    pub struct ToHitTable {
        pub open: [Cell; 10] => "", "To hit in the open, by BS";
        pub light: [Cell; 10] => "", "To hit in light cover, by BS";
        pub medium: [Cell; 10] => "", "To hit in medium cover, by BS";
        pub heavy: [Cell; 10] => "", "To hit in heavy cover, by BS";
    }

    pub struct KrModifiers {
        pub large: Shift => "", "To hit a large target";
        pub massed: Shift => "", "To hit a massed unit";
        pub massed_from: Within<1, 100> => "", "Models in a massed unit";
        pub pinned: Shift => "", "To hit a Pinned unit";
        pub short_range: Shift => "", "To hit under half range";
        pub dispersed: Shift => "", "To hit a dispersed unit";
        pub fast: Shift => "", "To hit a fast target";
        pub very_fast: Shift => "", "To hit a very fast target";
        pub fleeting: Shift => "2E-3", "To hit a charge or a dash, from Overwatch";
        pub duck_and_cover: Shift => "KR-26", "To hit a unit under Duck & Cover";
        pub volley_fire: Shift => "KR-35", "To hit with Volley Fire";
        pub take_cover: Shift => "KR-36", "To hit a unit that takes cover";
    }

    pub struct KrDamage {
        pub drive: [VehicleDamage; 6] => "", "Penetrating hits on a drive";
        pub hull: [VehicleDamage; 6] => "", "Penetrating hits on a hull";
        pub weapon: [VehicleDamage; 6] => "", "Penetrating hits on a weapon";
    }

    pub struct KrPsychic {
        pub nullify: Needs => "KR-56", "Roll to nullify a power";
        pub resist: Needs => "KR-57", "Roll to resist a power";
        pub unlock: Needs => "KR-58", "Roll to use a locked power";
        pub points_per_level: Within<0, 100> => "KR-52", "Points for each level of an extra power";
        pub perils: [Peril; 6] => "KR-55", "Perils of the Warp";
    }

    pub struct KrArmies {
        pub points: u16 => "", "Points in a 41kR army";
        pub needs_commander: bool => "KR-2", "Commander required";
        pub psyker_level: Within<0, 4> => "", "Highest level of psyker";
        pub vehicles: Within<0, 20> => "", "Most vehicles";
        pub special_character_points: u16 => "", "Most points for a special character";
        pub banned_gear: Vec<String> => "", "Banned wargear";
        pub characters_percent: Percent => "", "Most in characters", "it only warns";
        pub squads_percent: Percent => "", "Least in squads", "it only warns";
        pub support_percent: Percent => "", "Most in support", "it only warns";
    }

    pub struct KrTerrain {
        pub wood: KrFooting => "", "Woods";
        pub ruin: KrFooting => "", "Ruins";
        pub crater: KrFooting => "", "Craters";
        pub rubble: KrFooting => "", "Rubble";
        pub hill: KrFooting => "", "Hills";
    }

    #[derive(Copy)]
    pub struct KrFooting {
        pub cover: Cover => "KR-13", "cover";
        pub going: Going => "KR-4", "going";
    }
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
