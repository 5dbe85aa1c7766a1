//! How the missions fared. Every share is taken within each army.

use effects::{Mission, RuleId};
use serde::{Deserialize, Serialize};

use super::{Estimate, estimate::Results, tally::Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missions {
    pub each: Vec<MissionReport>,
    /// RE-20: the share of a mission with one objective, against one with two.
    pub one_objective: Estimate,
    /// How far a mission's share is from a half, on average over those that both armies rolled.
    pub mean_gap: f64,
    /// About what `mean_gap` would be from luck alone, if every mission were fair.
    pub mean_gap_by_chance: f64,
    /// Whether both armies always have the same mission, so that only `by_army` says anything.
    #[serde(default)]
    pub is_shared: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissionReport {
    pub mission: RuleId,
    /// A report that was stored without it shows the id.
    #[serde(default)]
    pub name: String,
    /// How often either army had it.
    pub games: u64,
    pub share: Estimate,
    /// How often it scored all that it offers.
    pub achieved: u64,
    pub by_army: [ArmyMission; 2],
    /// Against each mission, in the same order: the games, and its share if both armies had any.
    pub against: Vec<(u64, Option<f64>)>,
}

/// The games in which one army had a mission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyMission {
    pub games: u64,
    pub achieved: u64,
    pub share: Estimate,
}

fn count(results: Results) -> u64 {
    results.iter().sum()
}

/// Each army's results in some pairings of its mission with the enemy's.
fn results(tally: &Tally, counts: impl Fn(RuleId, RuleId) -> bool) -> [Results; 2] {
    tally.missions.each_ref().map(|army| {
        let counts = &counts;
        let cells = army
            .iter()
            .flat_map(|(own, row)| row.iter().filter(move |(enemy, _)| counts(*own, **enemy)));
        cells.fold([0; 3], |sum, (_, cell)| [0, 1, 2].map(|nth| sum[nth] + cell[nth]))
    })
}

impl MissionReport {
    fn new(mission: &Mission, missions: &[Mission], tally: &Tally) -> Self {
        let all = results(tally, |own, _| own == mission.id);
        let by_army = [0, 1].map(|army| {
            let cells = tally.missions[army].get(&mission.id).into_iter().flatten();
            let achieved = cells.map(|(_, [.., achieved])| achieved).sum();
            ArmyMission {
                games: count(all[army]),
                achieved,
                share: Estimate::of_results(all[army]),
            }
        });
        let against = missions.iter().map(|other| {
            let pairing = results(tally, |own, enemy| own == mission.id && enemy == other.id);
            let share = Estimate::within_armies(pairing);
            (pairing.map(count).iter().sum(), share.is_known().then_some(share.rate))
        });
        Self {
            mission: mission.id,
            name: mission.name.clone(),
            games: by_army.iter().map(|army| army.games).sum(),
            share: Estimate::within_armies(all),
            achieved: by_army.iter().map(|army| army.achieved).sum(),
            by_army,
            against: against.collect(),
        }
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.mission } else { &self.name }
    }

    /// How far its share would be from a half on average if it were fair, given the variance of one
    /// game's result. A normal error is √(2/π) of its standard deviation on average.
    fn gap_by_chance(&self, variance: f64) -> f64 {
        let of_mean: f64 = self.by_army.iter().map(|army| variance / army.games as f64 / 4.0).sum();
        (of_mean * std::f64::consts::FRAC_2_PI).sqrt()
    }
}

impl Missions {
    pub(super) fn new(missions: &[Mission], tally: &Tally) -> Self {
        let each =
            Vec::from_iter(missions.iter().map(|it| MissionReport::new(it, missions, tally)));
        let has = |id, count| missions.iter().any(|it| it.id == id && it.objectives.len() == count);
        let one_against_two = results(tally, |own, enemy| has(own, 1) && has(enemy, 2));
        let mean = |figure: &dyn Fn(&MissionReport) -> f64| {
            let known = each.iter().filter(|it| it.share.is_known());
            let games: u64 = known.clone().map(|it| it.games).sum();
            // Adding 0 turns the -0 of an empty sum into 0.
            known.map(|it| figure(it) * it.games as f64).sum::<f64>() / games.max(1) as f64 + 0.0
        };
        let [_, drawn, won] = tally.results.map(|n| n as f64 / tally.games().max(1) as f64);
        let variance = (won + drawn / 4.0 - (won + drawn / 2.0) * (won + drawn / 2.0)).max(0.0);
        Self {
            one_objective: Estimate::within_armies(one_against_two),
            mean_gap: mean(&|it| (it.share.rate - 0.5).abs()),
            mean_gap_by_chance: mean(&|it| it.gap_by_chance(variance)),
            each,
            is_shared: false,
        }
    }

    /// For an edition's own missions, given by id and name.
    pub(super) fn shared(missions: &[(RuleId, &str)], tally: &Tally) -> Option<Self> {
        let mission = |&(id, name): &(RuleId, &str)| Mission {
            id,
            name: name.into(),
            rule: String::new(),
            objectives: Vec::new(),
            barrage: false,
        };
        (!missions.is_empty()).then(|| Self {
            is_shared: true,
            ..Self::new(&Vec::from_iter(missions.iter().map(mission)), tally)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Missions, Tally};

    /// RE-12, RE-15 and RE-16, by their places among the missions.
    const FOOTHOLD: usize = 3;
    const BRIDGEHEAD: usize = 6;
    const RESCUE: usize = 7;

    /// The first army wins nine games in ten whatever its mission, and mostly has Foothold.
    #[test]
    fn a_mission_is_not_credited_with_the_strength_of_the_army_that_rolled_it() {
        let defined = rules::HouseRules::default().missions;
        let mut tally = Tally { results: [12, 0, 108], ..Tally::default() };
        for (own, enemy, tens) in
            [(FOOTHOLD, BRIDGEHEAD, 9), (BRIDGEHEAD, FOOTHOLD, 1), (RESCUE, BRIDGEHEAD, 2)]
        {
            let (own, enemy) = (defined.all()[own].id, defined.all()[enemy].id);
            tally.missions[0].entry(own).or_default().insert(enemy, [tens, 0, 9 * tens, 0]);
            tally.missions[1].entry(enemy).or_default().insert(own, [9 * tens, 0, tens, 0]);
        }
        let missions = Missions::new(defined.all(), &tally);
        let foothold = &missions.each[FOOTHOLD];
        assert_eq!(foothold.by_army.map(|it| (it.games, it.share.rate)), [(90, 0.9), (10, 0.1)]);
        assert_eq!((foothold.share.rate, missions.one_objective.rate), (0.5, 0.5));
        assert_eq!(foothold.against[BRIDGEHEAD], (100, Some(0.5)));
        assert_eq!(missions.mean_gap, 0.0);

        let rescue = &missions.each[RESCUE];
        assert!(!rescue.share.is_known(), "only one army had it");
        assert_eq!(rescue.against[BRIDGEHEAD], (20, None));
    }
}
