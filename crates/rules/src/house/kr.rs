//! 41kR's tables and switches.

use effects::{Definitions, Drills, Lasts, RuleId, SpecialRules};
use serde_json::json;

use super::{
    AboveSix, Cell, Cover, DeepStrikeDice, Going, Inch, Mishap, Needs, Percent, Peril, Shift,
    VehicleDamage, Within, schema::settings,
};

settings! {
    pub struct Kr {
        pub reroll_above_six: AboveSix = "ladder" => "KR-15", "A second number to hit of 7 or more";
        pub deep_strike_dice: DeepStrikeDice = "d12" => "KR-9", "Deep Strike scatter in 41kR";
        pub casualty_penalty: bool = true => "KR-21", "Losses make Orders harder";
        pub reactions_are_orders: bool = false => "KR-24", "Quality applies to Reactions";
        pub duck_and_cover_lasts: Lasts = "game-turn" => "KR-26", "Duck & Cover lasts";
        pub incoming_pins: bool = true => "KR-38", "Incoming! pins the unit";
        pub every_six_counts: bool = true => "KR-39", "The first 6 also adds 1 in hand-to-hand";
        pub banned: Vec<RuleId> = [""; 0]
            => "KR-23", "Banned Orders and Reactions", "such as overwatch";
        pub turns: Within<1, 20> = 4 => "KR-60", "Turns in 41kR";
        pub armies_apart: Inch = 24 => "KR-60", "Gap between the armies";
        pub points_per_vp: Within<1, 250> = 100 => "KR-60", "Points for each VP", "unconfirmed";
        pub minor_character_points: Within<0, 250> = 50
            => "KR-60", "Cheapest character to give VP", "unconfirmed";
        pub commander_reach: Inch = 12 => "KR-21", "Commander's reach";
        pub scanner_reach: Inch = 24 => "KR-59", "Reach of a Scanner";
        pub terror_reach: Inch = 8 => "2E-6", "Reach of terror";
        pub break_percent: Percent = 25 => "2E-6", "Losses in a phase for a Break test";
        pub rally_percent: Percent = 25 => "2E-6", "Least strength to rally", "unconfirmed";
        pub terrain_strength: Within<1, 10> = 3 => "KR-5", "Strength of a hit from terrain";
        pub mishaps: [Mishap; 6] = [
            "lost", "model-lost", "dazed", "misplaced", "scatters-again", "blessed",
        ] => "KR-10", "Deep Strike mishaps";
        pub to_wound: [Needs; 7] = [7, 6, 6, 5, 4, 3, 2]
            => "2E-4", "Rolls to wound in 41kR", "for S less T, from -4 to +2";
        pub strength_modifiers: [Within<0, 10>; 10] = [0, 0, 0, 1, 2, 3, 4, 5, 6, 6]
            => "KR-43", "Off a save, by a monster's Strength";
        pub cover_saves: [Within<0, 6>; 4] = [0, 0, 1, 2] => "KR-17", "Added to a save by cover",
            "in the open, and in light, medium and heavy cover";
        pub sustained_fire: [Within<0, 6>; 6] = [1, 1, 2, 2, 3, 0]
            => "2E-4", "Hits for sustained fire", "0 is a jam";
        pub partly_covered: Needs = 4 => "2E-4", "Roll to hit a partly covered model";
        pub partly_covered_prone: Needs = 5
            => "KR-38", "Roll to hit one partly covered after Incoming!";
        pub catches_fire: Needs = 4 => "2E-4", "Roll for a flame's survivor to catch fire";
        pub fire_goes_out: Needs = 6 => "2E-4", "Roll for a fire to go out", "unconfirmed";
        pub to_hit: ToHitTable => "KR-13", "The to-hit table", "set one cell alone as medium.6";
        pub modifiers: KrModifiers => "KR-18", "Modifiers to hit";
        pub damage: KrDamage => "2E-7", "Vehicle damage", "unconfirmed";
        pub terrain: KrTerrain => "", "Terrain on screen", "Sandtable's own";
        pub psychic: KrPsychic => "", "Psykers";
        pub armies: KrArmies => "KR-1", "Armies";
        pub(super) orders: Definitions => "KR-20", "Orders";
        pub(super) reactions: Definitions => "KR-24", "Reactions";
        pub(super) powers: effects::PowerDefinitions = serde_json::Map::new() => "KR-52", "Psychic powers";
    } resolved {
        pub drills: Drills,
        pub special_rules: SpecialRules,
    }

    pub struct ToHitTable {
        pub open: [Cell; 10] = ["6", "5", "4", "3", "2/6", "2/5", "2/4", "2/3", "2/2", "2/2"]
            => "", "To hit in the open, by BS";
        pub light: [Cell; 10] = ["7", "6", "5", "4", "3/7", "3/6", "3/5", "3/4", "3/3", "3/3"]
            => "", "To hit in light cover, by BS";
        pub medium: [Cell; 10] = ["7", "6", "5", "4", "3/7", "3/7", "3/5", "3/4", "3/3", "3/3"]
            => "", "To hit in medium cover, by BS";
        pub heavy: [Cell; 10] = ["8", "7", "6", "5", "4/8", "4/6", "4/6", "4/5", "4/4", "4/4"]
            => "", "To hit in heavy cover, by BS";
    }

    pub struct KrModifiers {
        pub large: Shift = 1 => "", "To hit a large target";
        pub massed: Shift = 1 => "", "To hit a massed unit";
        pub massed_from: Within<1, 100> = 20 => "", "Models in a massed unit";
        pub pinned: Shift = 1 => "", "To hit a Pinned unit";
        pub short_range: Shift = 1 => "", "To hit under half range";
        pub dispersed: Shift = -1 => "", "To hit a dispersed unit";
        pub fast: Shift = -1 => "", "To hit a fast target";
        pub very_fast: Shift = -2 => "", "To hit a very fast target";
        pub fleeting: Shift = -1 => "2E-3", "To hit a charge or a dash, from Overwatch";
        pub duck_and_cover: Shift = -1 => "KR-26", "To hit a unit under Duck & Cover";
        pub volley_fire: Shift = -1 => "KR-35", "To hit with Volley Fire";
        pub take_cover: Shift = -1 => "KR-36", "To hit a unit that takes cover";
    }

    pub struct KrDamage {
        pub drive: [VehicleDamage; 6] = [
            "shaken", "shaken", "immobilised", "immobilised", "immobilised", "destroyed",
        ] => "", "Penetrating hits on a drive";
        pub hull: [VehicleDamage; 6] = [
            "shaken", "shaken", "immobilised", "destroyed", "destroyed", "explodes",
        ] => "", "Penetrating hits on a hull";
        pub weapon: [VehicleDamage; 6] = [
            "shaken", "shaken", "weapon-lost", "weapon-lost", "weapon-lost", "explodes",
        ] => "", "Penetrating hits on a weapon";
        pub passenger_dies: Needs = 4 => "2E-9", "Roll for a wreck's passenger to die";
        pub explosion_reach: Inch = 3 => "2E-10", "Reach of an explosion";
        pub explosion_strength: Within<1, 10> = 10 => "2E-10", "Strength of an explosion";
        pub explosion_modifier: Within<0, 10> = 3 => "2E-10", "Off a save against an explosion";
    }

    pub struct KrPsychic {
        pub nullify: Needs = 4 => "KR-56", "Roll to nullify a power";
        pub resist: Needs = 6 => "KR-57", "Roll to resist a power";
        pub unlock: Needs = 5 => "KR-58", "Roll to use a locked power";
        pub points_per_level: Within<0, 100> = 10
            => "KR-52", "Points for each level of an extra power";
        pub perils: [Peril; 6] = [
            "eaten", "wounded", "silenced", "power-locked", "shaken", "dulled",
        ] => "KR-55", "Perils of the Warp";
    }

    pub struct KrArmies {
        pub points: u16 = 600 => "", "Points in a 41kR army";
        pub needs_commander: bool = true => "KR-2", "Commander required";
        pub psyker_level: Within<0, 4> = 1 => "", "Highest level of psyker";
        pub vehicles: Within<0, 20> = 1 => "", "Most vehicles";
        pub special_character_points: u16 = 200 => "", "Most points for a special character";
        pub banned_gear: Vec<String> = ["virus grenade", "vortex grenade"] => "", "Banned wargear";
        pub characters_percent: Percent = 50 => "", "Most in characters", "it only warns";
        pub squads_percent: Percent = 25 => "", "Least in squads", "it only warns";
        pub support_percent: Percent = 50 => "", "Most in support", "it only warns";
    }

    pub struct KrTerrain {
        pub wood: KrFooting = json!({ "cover": "light", "going": "difficult" }) => "", "Woods";
        pub ruin: KrFooting = json!({ "cover": "heavy", "going": "difficult" }) => "", "Ruins";
        pub crater: KrFooting = json!({ "cover": "medium", "going": "difficult" }) => "", "Craters";
        pub rubble: KrFooting = json!({ "cover": "light", "going": "dangerous" }) => "", "Rubble";
        pub hill: KrFooting = json!({ "cover": "open", "going": "open" }) => "", "Hills";
        pub wall_height: Within<0, 2> = 1 => "KR-3", "Height of the low wall round a ruin";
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
