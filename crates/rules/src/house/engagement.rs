//! The settings of Rules of Engagement.

use board::Deployment;
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use effects::{Missions, Pay, RuleId};

use super::{
    Inch, Needs, Within,
    schema::{choices, settings},
};

settings! {
    pub struct Engagement {
        pub single_objective: SingleObjective = "4"
            => "RE-20", "A mission with one objective is worth";
        pub objective_vp: Within<1, 20> = 4 => "RE-20", "Usual VP for a mission's objective";
        pub deployments: [Pattern; 6] = [
            "pitched-battle", "pitched-battle", "spearhead", "spearhead", "recon", "recon",
        ] => "RE-3", "Deployments";
        pub zone_measure: Inch = 12 => "RE-3", "Measure of a deployment zone";
        pub marker_edge_gap: Inch = 6 => "RE-5", "Gap from a marker to the edge";
        pub marker_spacing: Inch = 18 => "RE-5", "Gap between markers";
        pub marker_base_mm: Within<1, 200> = 60 => "", "A marker's base, in mm";
        pub mission_dice: MissionDice = "2D6" => "RE-8", "Roll for a mission";
        pub missions: Vec<RuleId> = [
            "assassinate", "sabotage", "lightning-raid", "foothold", "hold-out", "firebase",
            "bridgehead", "rescue", "unconventional-warfare", "hold-the-line", "bombardment",
        ] => "RE-8", "Missions", "an id for each score of that roll";
        pub barrage_hits: Needs = 6 => "RE-22", "Roll for the barrage to hit";
    }
}

choices! {
    #[derive(schemars::JsonSchema)]
    pub enum Pattern {
        PitchedBattle = "pitched-battle", "Pitched Battle";
        Spearhead = "spearhead", "Spearhead";
        Recon = "recon", "Recon";
    }

    pub enum SingleObjective {
        AsWritten = "4", "The usual VP";
        PerMarker = "4-per-marker", "The usual VP a marker";
        Doubled = "8", "Double VP";
    }

    pub enum MissionDice {
        D6 = "D6", "D6";
        D8 = "D8", "D8";
        D10 = "D10", "D10";
        D12 = "D12", "D12";
        D20 = "D20", "D20";
        TwoD6 = "2D6", "2D6";
        ThreeD6 = "3D6", "3D6";
    }
}

impl Engagement {
    /// RE-8
    pub fn roll_mission<D: Dice>(&self, dice: &mut D, seat: Seat) -> Result<RuleId, D::Wait> {
        const MISSION: Purpose = Purpose::new("mission-roll", "Mission").rule("RE-8");
        dice.roll_on(Roll::of(self.mission_dice.pool(), &MISSION, seat), &self.missions).copied()
    }

    /// RE-20: what an objective pays if it is its mission's only one, and if it is not.
    pub(super) fn pay(&self) -> [Pay; 2] {
        let vp = self.objective_vp.get();
        let lone = match self.single_objective {
            SingleObjective::AsWritten => Pay::ForAll(vp),
            SingleObjective::PerMarker => Pay::ForEachPart(vp),
            SingleObjective::Doubled => Pay::ForAll(vp * 2),
        };
        [lone, Pay::ForAll(vp)]
    }

    /// RE-8: each score must have a mission. A fault is given as the end of a sentence.
    pub(super) fn check_missions(&self, defined: &Missions) -> Result<(), String> {
        if let Some(id) = self.missions.iter().find(|id| defined.get(**id).is_none()) {
            let ids = Vec::from_iter(defined.all().iter().map(|it| &*it.id)).join("`, `");
            return Err(format!("there is no `{id}`, expected one of `{ids}`"));
        }
        let (dice, listed) = (self.mission_dice.name(), self.missions.len());
        match self.mission_dice.pool().scores().len() {
            scores if scores == listed => Ok(()),
            scores => Err(format!("{dice} has {scores} scores, and `missions` lists {listed}")),
        }
    }
}

impl Pattern {
    pub(crate) fn deployment(self, house: &Engagement) -> Deployment {
        let measure = house.zone_measure.inches();
        match self {
            Self::PitchedBattle => Deployment::LongEdges { depth: measure },
            Self::Spearhead => Deployment::Quarters { centre_gap: measure },
            Self::Recon => Deployment::Ends { centre_gap: measure },
        }
    }
}

impl MissionDice {
    pub fn pool(self) -> Pool {
        match self {
            Self::D6 => Pool::D6,
            Self::D8 => Pool::one(Die::D8),
            Self::D10 => Pool::one(Die::D10),
            Self::D12 => Pool::one(Die::D12),
            Self::D20 => Pool::one(Die::D20),
            Self::TwoD6 => Pool::TWO_D6,
            Self::ThreeD6 => Pool::THREE_D6,
        }
    }
}

#[cfg(test)]
mod tests {
    use dice::{Distribution, Seat};

    use crate::HouseRules;

    /// RE-20
    #[test]
    fn ceilings_differ_in_40_games_of_81_as_written_and_never_otherwise() {
        for (switch, expected) in [("4", 40.0 / 81.0), ("8", 0.0), ("4-per-marker", 0.0)] {
            let setting = format!("engagement.single_objective={switch}");
            let rules = HouseRules::default().with_settings(&[setting]).unwrap();
            let ceiling = |id: &_| rules.missions.get(*id).unwrap().ceiling();
            let differ = Distribution::of(|dice| {
                let first = ceiling(&rules.engagement.roll_mission(dice, Seat::FIRST)?);
                Ok(ceiling(&rules.engagement.roll_mission(dice, Seat::SECOND)?) != first)
            });
            assert!((differ.chance(|&differ| differ) - expected).abs() < 1e-12, "{switch}");
        }
    }
}
