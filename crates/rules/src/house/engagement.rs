//! RE-3, and RE-9 to RE-20: the deployments, the eleven missions, and what each objective is worth.

use board::Deployment;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Engagement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    PitchedBattle,
    Spearhead,
    Recon,
}

impl Pattern {
    pub const ALL: [Self; 3] = [Self::PitchedBattle, Self::Spearhead, Self::Recon];

    pub fn name(self) -> &'static str {
        match self {
            Self::PitchedBattle => "Pitched Battle",
            Self::Spearhead => "Spearhead",
            Self::Recon => "Recon",
        }
    }

    pub(crate) fn deployment(self, house: &Engagement) -> Deployment {
        let measure = house.zone_measure.inches();
        match self {
            Self::PitchedBattle => Deployment::LongEdges { depth: measure },
            Self::Spearhead => Deployment::Quarters { centre_gap: measure },
            Self::Recon => Deployment::Ends { centre_gap: measure },
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "EngagementMission")]
pub enum Mission {
    Assassinate,
    Sabotage,
    LightningRaid,
    Foothold,
    HoldOut,
    Firebase,
    Bridgehead,
    Rescue,
    UnconventionalWarfare,
    HoldTheLine,
    Bombardment,
}

/// Something that a mission asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// Control so many of some markers.
    Control(Markers, u8),
    SlayWarlord,
    DestroyMarkers,
    Raid,
    Rescue,
    Outnumber,
    Cripple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markers {
    Own,
    Enemy,
    Any,
    /// Those that Unconventional Warfare names.
    Targets,
}

/// RE-20: what a mission's objective is worth if it has only the one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub enum SingleObjective {
    #[serde(rename = "4")]
    AsWritten,
    #[serde(rename = "8")]
    Doubled,
    #[serde(rename = "4-per-marker")]
    PerMarker,
}

impl TryFrom<Value> for SingleObjective {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.to_string().trim_matches('"') {
            "4" => Ok(Self::AsWritten),
            "8" => Ok(Self::Doubled),
            "4-per-marker" => Ok(Self::PerMarker),
            _ => Err("it is 4, 8 or \"4-per-marker\""),
        }
    }
}

impl Mission {
    pub const ALL: [Self; 11] = {
        use Mission::*;
        [
            Assassinate,
            Sabotage,
            LightningRaid,
            Foothold,
            HoldOut,
            Firebase,
            Bridgehead,
            Rescue,
            UnconventionalWarfare,
            HoldTheLine,
            Bombardment,
        ]
    };

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn rule(self) -> &'static str {
        self.entry().1
    }

    /// RE-20.
    pub fn has_one_objective(self) -> bool {
        self.objectives().len() == 1
    }

    pub(crate) fn objectives(self) -> &'static [Objective] {
        self.entry().2
    }

    fn entry(self) -> (&'static str, &'static str, &'static [Objective]) {
        use Markers::{Any, Enemy, Own, Targets};
        use Objective::{Control, Cripple, DestroyMarkers, Outnumber, Raid, Rescue, SlayWarlord};
        match self {
            Self::Assassinate => ("Assassinate", "RE-9", &[SlayWarlord, Control(Enemy, 1)]),
            Self::Sabotage => ("Sabotage", "RE-10", &[DestroyMarkers]),
            Self::LightningRaid => ("Lightning Raid", "RE-11", &[Raid, Control(Enemy, 1)]),
            Self::Foothold => ("Foothold", "RE-12", &[Control(Enemy, 2)]),
            Self::HoldOut => ("Hold Out", "RE-13", &[Control(Own, 2)]),
            Self::Firebase => ("Firebase", "RE-14", &[Control(Any, 2)]),
            Self::Bridgehead => ("Bridgehead", "RE-15", &[Control(Own, 1), Control(Enemy, 1)]),
            Self::Rescue => ("Rescue", "RE-16", &[Rescue, Control(Own, 1)]),
            Self::UnconventionalWarfare => {
                ("Unconventional Warfare", "RE-17", &[Control(Targets, 2)])
            }
            Self::HoldTheLine => ("Hold the Line", "RE-18", &[Outnumber, Control(Own, 1)]),
            Self::Bombardment => ("Bombardment", "RE-19", &[Cripple, Control(Own, 1)]),
        }
    }

    /// RE-20: what one of its objectives earns with so many of its parts done.
    pub(crate) fn worth(self, objective: Objective, done: u8, house: &Engagement) -> u8 {
        let (vp, parts) = (house.objective_vp.get(), objective.parts());
        let single = self.has_one_objective().then_some(house.single_objective);
        match single {
            Some(SingleObjective::PerMarker) => vp * done.min(parts),
            _ if done < parts => 0,
            Some(SingleObjective::Doubled) => vp * 2,
            Some(SingleObjective::AsWritten) | None => vp,
        }
    }

    /// The most that it can earn.
    pub fn ceiling(self, house: &Engagement) -> u8 {
        self.objectives()
            .iter()
            .map(|objective| self.worth(*objective, objective.parts(), house))
            .sum()
    }
}

impl Objective {
    /// How many things must be done for it.
    pub(crate) fn parts(self) -> u8 {
        match self {
            Self::Control(_, markers) => markers,
            Self::DestroyMarkers => 2,
            _ => 1,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Control(Markers::Own, 1) => "Control an own marker",
            Self::Control(Markers::Own, _) => "Control both own markers",
            Self::Control(Markers::Enemy, 1) => "Control an enemy marker",
            Self::Control(Markers::Enemy, _) => "Control both enemy markers",
            Self::Control(Markers::Any, _) => "Control any two markers",
            Self::Control(Markers::Targets, _) => "Control both target markers",
            Self::SlayWarlord => "Destroy the enemy Warlord",
            Self::DestroyMarkers => "Destroy both enemy markers",
            Self::Raid => "Raid the enemy zone",
            Self::Rescue => "Make the rescue",
            Self::Outnumber => "Outnumber the enemy in the home zone",
            Self::Cripple => "Bring every enemy unit under half strength",
        }
    }

    /// How it is done, where its name leaves that unsaid.
    pub(crate) fn method(self) -> Option<&'static str> {
        match self {
            Self::DestroyMarkers => Some(
                "A non-vehicle unit ends its move touching one, and gives up its Assault phase.",
            ),
            Self::Raid => {
                Some("End there with two units over half strength, or two mobile vehicles.")
            }
            Self::Rescue => {
                Some("A non-vehicle unit spends a whole Movement phase touching an enemy marker.")
            }
            Self::Cripple => Some("Vehicles don't count. A single model counts its Wounds."),
            Self::Control(..) | Self::SlayWarlord | Self::Outnumber => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use dice::{Dice, Distribution, Pool, Purpose, Roll, Seat};

    use crate::HouseRules;

    /// RE-20
    #[test]
    fn ceilings_differ_in_40_games_of_81_as_written_and_never_otherwise() {
        const MISSION: Purpose = Purpose::new("mission", "Mission");
        for (switch, expected) in [("4", 40.0 / 81.0), ("8", 0.0), ("4-per-marker", 0.0)] {
            let setting = format!("engagement.single_objective={switch}");
            let house = HouseRules::default().with_settings(&[setting]).unwrap().engagement;
            let differ = Distribution::of(|dice| {
                let roll = Roll::of(Pool::TWO_D6, &MISSION, Seat::FIRST);
                let first = dice.roll_on(roll, &house.missions)?.ceiling(&house);
                Ok(dice.roll_on(roll, &house.missions)?.ceiling(&house) != first)
            });
            assert!((differ.chance(|&differ| differ) - expected).abs() < 1e-12, "{switch}");
        }
    }
}
