//! The settings of 6th edition's set-up rules.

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
        pub mysteries: [Mystery; 6] = [
            "sabotaged", "nothing-of-note", "skyfire-nexus", "targeting-relay", "scatterfield",
            "grav-wave-generator",
        ] => "6E-8", "Mysterious Objectives";
        pub traits: Traits => "6E-9", "Warlord Traits";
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
        pub command: [Trait; 6] = [
            "inspiring-presence", "intimidating-presence", "dust-of-a-thousand-worlds",
            "master-of-the-vanguard", "target-priority", "coordinated-assault",
        ] => "", "Command traits";
        pub personal: [Trait; 6] = [
            "master-of-defence", "master-of-offence", "master-of-manoeuvre", "legendary-fighter",
            "tenacity", "immovable-object",
        ] => "", "Personal traits";
        pub strategic: [Trait; 6] = [
            "conqueror-of-cities", "night-attacker", "master-of-ambush", "strategic-genius",
            "divide-to-conquer", "princeps-of-deceit",
        ] => "", "Strategic traits";
    }
}

choices! {
    /// Its name completes "The marker is …".
    pub enum Mystery {
        Sabotaged = "sabotaged", "Sabotaged", "At the end of each turn it explodes on a 1.";
        NothingOfNote = "nothing-of-note", "Nothing of Note", "It does nothing.";
        SkyfireNexus = "skyfire-nexus", "a Skyfire Nexus", "Its holder may use Skyfire.";
        TargetingRelay = "targeting-relay", "a Targeting Relay",
            "Its holder rerolls 1s to hit when shooting.";
        Scatterfield = "scatterfield", "a Scatterfield", "Its holder's cover is 1 better.";
        GravWaveGenerator = "grav-wave-generator", "a Grav Wave Generator",
            "Charges at its holder go half as far.";
    }

    pub enum Trait {
        InspiringPresence = "inspiring-presence", "Inspiring Presence",
            "Friends within 12\" may use his Ld.";
        IntimidatingPresence = "intimidating-presence", "Intimidating Presence",
            "Enemies within 12\" use their lowest Ld.";
        DustOfAThousandWorlds = "dust-of-a-thousand-worlds", "Dust of a Thousand Worlds",
            "Friends within 12\" have Move Through Cover.";
        MasterOfTheVanguard = "master-of-the-vanguard", "Master of the Vanguard",
            "Friends within 12\" run on the best of two dice.";
        TargetPriority = "target-priority", "Target Priority",
            "Friends within 12\" reroll 1s to hit units near an objective.";
        CoordinatedAssault = "coordinated-assault", "Coordinated Assault",
            "Friends within 12\" charge 1\" farther.";
        MasterOfDefence = "master-of-defence", "Master of Defence",
            "His unit has Counter-attack in its own zone.";
        MasterOfOffence = "master-of-offence", "Master of Offence",
            "His unit has Furious Charge in the enemy zone.";
        MasterOfManoeuvre = "master-of-manoeuvre", "Master of Manoeuvre", "His unit may Outflank.";
        LegendaryFighter = "legendary-fighter", "Legendary Fighter",
            "Each character that he kills in a challenge is 1 VP.";
        Tenacity = "tenacity", "Tenacity", "His unit has Feel No Pain within 3\" of an objective.";
        ImmovableObject = "immovable-object", "Immovable Object", "He scores, even as a vehicle.";
        ConquerorOfCities = "conqueror-of-cities", "Conqueror of Cities",
            "His army has Move Through Cover and Stealth in ruins.";
        NightAttacker = "night-attacker", "Night Attacker",
            "He may choose night for the first turn.";
        MasterOfAmbush = "master-of-ambush", "Master of Ambush",
            "Outflankers have Acute Senses while he lives.";
        StrategicGenius = "strategic-genius", "Strategic Genius",
            "Reserve rolls may be rerolled while he lives.";
        DivideToConquer = "divide-to-conquer", "Divide to Conquer",
            "Enemy reserve rolls are at -1 while he lives.";
        PrincepsOfDeceit = "princeps-of-deceit", "Princeps of Deceit",
            "Redeploy one unit 3D6\", or three D6\" each, in his zone.";
    }
}
