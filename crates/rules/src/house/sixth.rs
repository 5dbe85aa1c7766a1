//! The rows of 6th edition's tables: Mysterious Objectives (6E-8) and Warlord Traits (6E-9).

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mystery {
    Sabotaged,
    NothingOfNote,
    SkyfireNexus,
    TargetingRelay,
    Scatterfield,
    GravWaveGenerator,
}

impl Mystery {
    /// Its name and what it does.
    pub(crate) fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Sabotaged => ("Sabotaged", "At the end of each turn it explodes on a 1."),
            Self::NothingOfNote => ("Nothing of Note", "It does nothing."),
            Self::SkyfireNexus => ("a Skyfire Nexus", "Its holder may use Skyfire."),
            Self::TargetingRelay => {
                ("a Targeting Relay", "Its holder rerolls 1s to hit when shooting.")
            }
            Self::Scatterfield => ("a Scatterfield", "Its holder's cover is 1 better."),
            Self::GravWaveGenerator => {
                ("a Grav Wave Generator", "Charges at its holder go half as far.")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    InspiringPresence,
    IntimidatingPresence,
    DustOfAThousandWorlds,
    MasterOfTheVanguard,
    TargetPriority,
    CoordinatedAssault,
    MasterOfDefence,
    MasterOfOffence,
    MasterOfManoeuvre,
    LegendaryFighter,
    Tenacity,
    ImmovableObject,
    ConquerorOfCities,
    NightAttacker,
    MasterOfAmbush,
    StrategicGenius,
    DivideToConquer,
    PrincepsOfDeceit,
}

impl Trait {
    /// Its name and what it does.
    pub(crate) fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::InspiringPresence => {
                ("Inspiring Presence", "Friends within 12\" may use his Ld.")
            }
            Self::IntimidatingPresence => {
                ("Intimidating Presence", "Enemies within 12\" use their lowest Ld.")
            }
            Self::DustOfAThousandWorlds => {
                ("Dust of a Thousand Worlds", "Friends within 12\" have Move Through Cover.")
            }
            Self::MasterOfTheVanguard => {
                ("Master of the Vanguard", "Friends within 12\" run on the best of two dice.")
            }
            Self::TargetPriority => {
                ("Target Priority", "Friends within 12\" reroll 1s to hit units near an objective.")
            }
            Self::CoordinatedAssault => {
                ("Coordinated Assault", "Friends within 12\" charge 1\" farther.")
            }
            Self::MasterOfDefence => {
                ("Master of Defence", "His unit has Counter-attack in its own zone.")
            }
            Self::MasterOfOffence => {
                ("Master of Offence", "His unit has Furious Charge in the enemy zone.")
            }
            Self::MasterOfManoeuvre => ("Master of Manoeuvre", "His unit may Outflank."),
            Self::LegendaryFighter => {
                ("Legendary Fighter", "Each character that he kills in a challenge is 1 VP.")
            }
            Self::Tenacity => ("Tenacity", "His unit has Feel No Pain within 3\" of an objective."),
            Self::ImmovableObject => ("Immovable Object", "He scores, even as a vehicle."),
            Self::ConquerorOfCities => {
                ("Conqueror of Cities", "His army has Move Through Cover and Stealth in ruins.")
            }
            Self::NightAttacker => ("Night Attacker", "He may choose night for the first turn."),
            Self::MasterOfAmbush => {
                ("Master of Ambush", "Outflankers have Acute Senses while he lives.")
            }
            Self::StrategicGenius => {
                ("Strategic Genius", "Reserve rolls may be rerolled while he lives.")
            }
            Self::DivideToConquer => {
                ("Divide to Conquer", "Enemy reserve rolls are at -1 while he lives.")
            }
            Self::PrincepsOfDeceit => {
                ("Princeps of Deceit", "Redeploy one unit 3D6\", or three D6\" each, in his zone.")
            }
        }
    }
}
