//! House rules as data: every table, number and switch. Each is declared once, with its value, rule
//! and label. Orders, Reactions, special rules and missions are defined in presets.

mod as_typed;
mod definitions;
pub mod engagement;
mod fighting;
mod file;
pub mod fog_bank;
pub mod fourth;
mod json_schema;
mod kr;
mod kr_values;
mod limits;
mod overlay;
mod problem;
pub(crate) mod schema;
pub mod sixth;
mod warnings;
mod within;
mod worded;

use effects::SpecialRules;
use std::{collections::BTreeMap, sync::LazyLock};

use army::Category;
pub use army::second::VehicleDamage;
pub use definitions::{Defined, Sort};
use effects::{Edition, MissionDefinitions, Missions, RuleDefinitions};
pub use effects::{RuleId, Word};
pub use field::{Cover, Going};
pub use fighting::{Attacks, BothSlain, Challenges, Damage, FourthAttacks, SixthAttacks};
pub use kr::{Kr, KrArmies, KrModifiers, KrTerrain, ToHitTable};
pub use kr_values::{AboveSix, Cell, DeepStrikeDice, Mishap, Peril, Shift};
pub use limits::{Limit, LimitDefinitions};
pub use problem::{Problem, Problems};
use schema::{Described, settings};
pub use schema::{Kind, Setting};
pub use within::{Inch, Needs, Percent, Span, Within};
pub use worded::Worded;

const DEFINITIONS: &str = concat!(
    include_str!("../../presets/missions.toml"),
    include_str!("../../presets/41kr-drills.toml")
);

/// The built-in presets by name, each with what it changes. The first is the default.
pub const PRESETS: [(&str, &str); 3] = [
    ("as-written", ""),
    ("club", include_str!("../../presets/club.toml")),
    ("examples", include_str!("../../presets/examples.toml")),
];

/// How many selections each slot takes.
pub type Chart = BTreeMap<Category, Span>;

settings! {
    /// The derived functions read and write it whole. `overlay` implements the traits with them, so
    /// that whatever is read is laid over the rules as written, and has its definitions resolved.
    #[serde(remote = "Self")]
    pub struct HouseRules {
        pub name: String = "As written" => "", "Name of these rules";
        pub master_roster: MasterRoster => "", "Master Roster";
        pub fourth: fourth::Fourth => "", "4th edition";
        pub sixth: sixth::Sixth => "", "6th edition";
        pub attacks: Attacks => "", "Attacks in 4th and 6th edition";
        pub challenges: Challenges => "", "Challenges";
        pub engagement: engagement::Engagement => "", "Rules of Engagement";
        pub fog_bank: fog_bank::FogBank => "", "The Fog Bank";
        pub kr as "41kr": Kr => "", "41kR";
        mission_definitions as "missions": MissionDefinitions => "RE-8", "Missions";
        special_rules: RuleDefinitions = serde_json::Map::new() => "", "Special rules";
        pub limits: LimitDefinitions = serde_json::Map::new() => "", "Limits on armies";
    } resolved {
        pub missions: Missions,
    }

    pub struct MasterRoster {
        pub auxiliary_percent: Percent = 50 => "MR-2", "Auxiliary Force's share of the points";
        pub tactical_rerolls: Within<0, 9> = 3 => "MR-5", "Tactical Rerolls";
        pub ranking: Vec<Category> = ["heavy_support", "troops", "elites", "hq", "fast_attack"]
            => "MR-14", "Order in which cards are turned";
        pub intelligence_minutes: Within<1, 60> = 1 => "MR-15", "Minutes for intelligence";
        pub substitution_minutes: Within<1, 60> = 3 => "MR-15", "Minutes for substitution";
        pub sixth_edition_rating: Within<1, 9> = 2 => "", "Usual Strategy Rating in 6th edition";
    }
}

/// The rules as their authors wrote them.
impl Default for HouseRules {
    fn default() -> Self {
        #[expect(
            clippy::expect_used,
            reason = "the preset is compiled in, and every test reads it"
        )]
        static AS_WRITTEN: LazyLock<HouseRules> = LazyLock::new(|| {
            let mut whole = toml::from_str(DEFINITIONS).expect("the built-in preset is TOML");
            HouseRules::fill(&mut whole);
            HouseRules::from_whole(&whole).expect("the built-in preset is valid")
        });
        AS_WRITTEN.clone()
    }
}

impl HouseRules {
    /// The points that an edition is usually played at.
    pub fn usual_points(&self, edition: Edition) -> u32 {
        let usual = if edition == Edition::Kr { self.kr.armies.points.into() } else { 1500 };
        self.limits_in(edition).filter_map(|limit| limit.points).fold(usual, u32::min)
    }

    pub fn special_rules_of(&self, edition: Edition) -> &SpecialRules {
        let [fourth, sixth] = &self.attacks.special_rules;
        [fourth, sixth, &self.kr.special_rules][edition as usize]
    }

    pub fn preset(name: &str) -> Option<Self> {
        let (_, changes) = PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name))?;
        Self::default().with_file(changes).ok()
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
