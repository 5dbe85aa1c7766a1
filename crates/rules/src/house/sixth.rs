//! The settings of 6th edition's set-up rules.

use effects::{RuleId, SpecialRules};
use serde_json::json;

use super::{
    Chart, Inch, Needs, Within,
    schema::{choices, settings},
};

settings! {
    pub struct Sixth {
        pub second_detachment_points: u32 = 2000 => "6E-1", "Points for a second detachment";
        pub turns: Within<1, 20> = 5 => "RE-23", "Turns before rolling to go on";
        pub goes_on: Vec<Needs> = [3, 4] => "RE-23", "Rolls for further turns";
        pub reserves: [Needs; 3] = [3, 3, 1] => "6E-10", "6th-edition Reserves, from turn 2";
        pub night: Needs = 4 => "6E-10", "Roll for Night Fighting";
        pub nightfall_turn: Within<2, 20> = 5 => "6E-10", "Turn from which night may fall";
        pub scout_gap: Inch = 12 => "6E-10", "Gap that Scouts keep from the enemy";
        pub seize: Needs = 6 => "RE-21", "Roll to seize the first turn";
        pub secondary_vp: Within<0, 20> = 1 => "RE-24", "VP for a secondary objective";
        pub legendary_fighter_vp: Within<0, 20> = 1 => "6E-9", "VP for a Legendary Fighter's kill";
        pub sabotage_each_player_turn: bool = true
            => "6E-8", "Sabotaged markers roll in each player's turn",
            "unconfirmed; or else once a game turn";
        pub mysteries: [RuleId; 6] = [
            "sabotaged", "nothing-of-note", "skyfire-nexus", "targeting-relay", "scatterfield",
            "grav-wave-generator",
        ] => "6E-8", "Mysterious Objectives";
        pub traits: Traits => "6E-9", "Warlord Traits";
        pub missions: [Mission; 6] = ["crusade", "purge", "big-guns", "scouring", "emperors-will", "relic"]
            => "6E-11", "6th-edition missions";
        pub look_out: [Needs; 2] = [4, 2]
            => "6E-3", "Rolls for Look Out, Sir", "a character, and an independent one";
        pub cover_saves: [Within<4, 6>; 4] = [5, 4, 5, 5]
            => "6E-3", "Cover saves on screen in 6th edition", "a wood, a ruin, a crater and rubble";
        pub chart: Chart = json!({
            "hq": [1, 2], "troops": [2, 6], "elites": [0, 3], "fast_attack": [0, 3],
            "heavy_support": [0, 3], "fortification": [0, 1],
        }) => "6E-1", "6th-edition chart";
        pub allied_chart: Chart = json!({
            "hq": [1, 1], "troops": [1, 2], "elites": [0, 1], "fast_attack": [0, 1],
            "heavy_support": [0, 1],
        }) => "6E-1", "Allies' chart";
    }

    pub struct Traits {
        pub command: [RuleId; 6] = [
            "inspiring-presence", "intimidating-presence", "dust-of-a-thousand-worlds",
            "master-of-the-vanguard", "target-priority", "coordinated-assault",
        ] => "", "Command traits";
        pub personal: [RuleId; 6] = [
            "master-of-defence", "master-of-offence", "master-of-manoeuvre", "legendary-fighter",
            "tenacity", "immovable-object",
        ] => "", "Personal traits";
        pub strategic: [RuleId; 6] = [
            "conqueror-of-cities", "night-attacker", "master-of-ambush", "strategic-genius",
            "divide-to-conquer", "princeps-of-deceit",
        ] => "", "Strategic traits";
    }
}

choices! {
    /// Its text is what it pays for.
    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "SixthMission")]
    pub enum Mission {
        Crusade = "crusade", "Crusade", "Each marker held is 3 VP.";
        Purge = "purge", "Purge the Alien", "Each enemy unit destroyed is 1 VP.";
        BigGuns = "big-guns", "Big Guns Never Tire",
            "Each marker held is 3 VP. Heavy Support scores, and gives away 1 VP if destroyed.";
        Scouring = "scouring", "The Scouring",
            "Six markers are worth 1 to 4 VP. Fast Attack scores, and gives away 1 VP if destroyed.";
        EmperorsWill = "emperors-will", "The Emperor's Will", "One marker in each half is 3 VP.";
        Relic = "relic", "The Relic", "Whoever carries the relic at the end has 3 VP.";
    }
}

impl Sixth {
    /// Whether the tables name only rules that there are. A fault is given as the end of a sentence.
    pub(super) fn check_tables(&self, rules: &SpecialRules) -> Result<(), String> {
        let Traits { command, personal, strategic } = &self.traits;
        let rows = [&self.mysteries, command, personal, strategic].into_iter().flatten();
        rows.into_iter().find(|id| rules.as_held(id).is_none()).map_or(Ok(()), |id| {
            let near = effects::nearest(id, rules.all().map(|rule| &*rule.id)).unwrap_or_default();
            Err(format!("there is no special rule \"{id}\"; the nearest is \"{near}\""))
        })
    }
}
