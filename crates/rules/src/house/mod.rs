//! House rules as data: every table, number and switch, with the meanings given in the presets.

mod as_typed;
pub mod engagement;
mod fighting;
pub mod fog_bank;
pub mod fourth;
mod kr;
mod kr_values;
mod outcomes;
mod overlay;
pub mod sixth;
mod within;

use std::{collections::BTreeMap, sync::LazyLock};

use army::Category;
pub use field::{Cover, Going};
pub use fighting::{Attacks, Challenges, FourthAttacks, SixthAttacks};
pub use kr::{Kr, KrArmies, KrModifiers, KrTerrain, ToHitTable};
pub use kr_values::{AboveSix, Cell, DeepStrikeDice, Mishap, Peril, Shift, VehicleDamage};
pub use outcomes::{BothSlain, Damage};
pub use overlay::{Problem, Problems};
use serde::{Deserialize, Serialize};
pub use within::{Inch, Needs, Percent, Span, Within};

/// The built-in presets, by name. The first is the default, and the others change it.
pub const PRESETS: [(&str, &str); 2] = [
    (
        "as-written",
        concat!(
            include_str!("../../presets/as-written.toml"),
            include_str!("../../presets/41kr-drills.toml")
        ),
    ),
    ("club", include_str!("../../presets/club.toml")),
];

/// How many selections each slot takes.
pub type Chart = BTreeMap<Category, Span>;

/// The derived functions read and write it whole. `overlay` implements the traits with them, so that
/// whatever is read is laid over the rules as written, and has its definitions resolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct HouseRules {
    pub name: String,
    pub master_roster: MasterRoster,
    pub fourth: Fourth,
    pub sixth: Sixth,
    pub attacks: Attacks,
    pub challenges: Challenges,
    pub engagement: Engagement,
    pub fog_bank: FogBank,
    #[serde(rename = "41kr")]
    pub kr: Kr,
    #[serde(default = "effects::SpecialRules::as_written")]
    special_rules: effects::RuleDefinitions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MasterRoster {
    pub auxiliary_percent: Percent,
    pub tactical_rerolls: Within<0, 9>,
    pub ranking: Vec<Category>,
    pub intelligence_minutes: Within<1, 60>,
    pub substitution_minutes: Within<1, 60>,
    pub sixth_edition_rating: Within<1, 9>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fourth {
    pub missions: [fourth::Mission; 5],
    pub levels: [fourth::Level; 6],
    pub turns: Within<1, 20>,
    pub omega_goes_on: Vec<Needs>,
    pub reserves: [Needs; 3],
    pub night_on_first_turn: Within<0, 6>,
    pub night_on_last_turn: Needs,
    pub extra_loot: Within<0, 6>,
    pub weakened_percent: Percent,
    pub draw_percent: Percent,
    pub chart: Chart,
    pub zones: FourthZones,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FourthZones {
    pub cleanse: ZoneSize,
    pub secure_and_control: ZoneSize,
    pub seek_and_destroy: ZoneSize,
    pub recon: ZoneSize,
    pub take_and_hold: ZoneSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoneSize {
    pub depth: Inch,
    /// How far units must be from the enemy.
    pub apart: Inch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sixth {
    pub second_detachment_points: u32,
    pub turns: Within<1, 20>,
    pub goes_on: Vec<Needs>,
    pub reserves: [Needs; 3],
    pub night: Needs,
    pub nightfall_turn: Within<2, 20>,
    pub scout_gap: Inch,
    pub seize: Needs,
    pub secondary_vp: Within<0, 20>,
    pub legendary_fighter_vp: Within<0, 20>,
    pub sabotage_each_player_turn: bool,
    pub mysteries: [sixth::Mystery; 6],
    pub chart: Chart,
    pub allied_chart: Chart,
    pub traits: Traits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traits {
    pub command: [sixth::Trait; 6],
    pub personal: [sixth::Trait; 6],
    pub strategic: [sixth::Trait; 6],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engagement {
    pub single_objective: engagement::SingleObjective,
    pub objective_vp: Within<1, 20>,
    pub deployments: [engagement::Pattern; 6],
    pub zone_measure: Inch,
    pub marker_edge_gap: Inch,
    pub marker_spacing: Inch,
    pub marker_base_mm: Within<1, 200>,
    pub missions: [engagement::Mission; 11],
    pub barrage_hits: Needs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FogBank {
    pub hit_stays: bool,
    pub facing: fog_bank::Facing,
    pub random_turn_order: bool,
    pub objective_radius: Inch,
    pub enemy_gap: Inch,
    pub infiltrate_gap: Inch,
    pub infiltrate_gap_in_sight: Inch,
    pub scout_move: Inch,
    pub objective_vp: Within<1, 20>,
    pub objective_reach: Inch,
}

/// The rules as their authors wrote them.
impl Default for HouseRules {
    fn default() -> Self {
        #[expect(
            clippy::expect_used,
            reason = "the preset is compiled in, and every test reads it"
        )]
        static AS_WRITTEN: LazyLock<HouseRules> = LazyLock::new(|| {
            let whole = toml::from_str(PRESETS[0].1).expect("the built-in preset is TOML");
            HouseRules::from_whole(&whole).expect("the built-in preset is valid")
        });
        AS_WRITTEN.clone()
    }
}

impl HouseRules {
    /// The points that an edition is usually played at.
    pub fn usual_points(&self, edition: effects::Edition) -> u32 {
        if edition == effects::Edition::Kr { self.kr.armies.points.into() } else { 1500 }
    }

    pub fn preset(name: &str) -> Option<Self> {
        match PRESETS.iter().position(|(preset, _)| preset.eq_ignore_ascii_case(name))? {
            0 => Some(Self::default()),
            other => Self::default().with_file(PRESETS[other].1).ok(),
        }
    }

    /// The preset of this name, or else the rules in a file with this text.
    pub fn from_preset_or_file(text: &str) -> Result<Self, Problems> {
        let is_name = !text.trim().is_empty() && !text.trim().contains(['=', '\n', '#', '[']);
        if !is_name {
            return Self::default().with_file(text);
        }
        Self::preset(text.trim()).ok_or_else(|| {
            let presets = crate::words::list(PRESETS.map(|(name, _)| name));
            let message = format!("There is no such preset. The presets are {presets}.");
            Problems::one(None, message)
        })
    }
}
