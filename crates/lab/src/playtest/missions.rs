//! How the missions of Rules of Engagement fared. Every share is taken within each army.

use rules::house::engagement::Mission;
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissionReport {
    pub mission: Mission,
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

/// Each army's results when it had one of some missions, and its enemy one of some others.
fn results(tally: &Tally, own: &[Mission], enemy: &[Mission]) -> [Results; 2] {
    tally.missions.each_ref().map(|army| {
        let cells = own
            .iter()
            .flat_map(|own| enemy.iter().map(move |enemy| army[*own as usize][*enemy as usize]));
        cells.fold([0; 3], |sum, cell| [0, 1, 2].map(|nth| sum[nth] + cell[nth]))
    })
}

impl MissionReport {
    fn new(mission: Mission, tally: &Tally) -> Self {
        let all = results(tally, &[mission], &Mission::ALL);
        let by_army = [0, 1].map(|army| ArmyMission {
            games: count(all[army]),
            achieved: tally.achieved[army][mission as usize],
            share: Estimate::of_results(all[army]),
        });
        let against = Mission::ALL.map(|enemy| {
            let pairing = results(tally, &[mission], &[enemy]);
            let share = Estimate::within_armies(pairing);
            (pairing.map(count).iter().sum(), share.is_known().then_some(share.rate))
        });
        Self {
            mission,
            games: by_army.iter().map(|army| army.games).sum(),
            share: Estimate::within_armies(all),
            achieved: by_army.iter().map(|army| army.achieved).sum(),
            by_army,
            against: against.into(),
        }
    }

    /// How far its share would be from a half on average if it were fair, given the variance of one
    /// game's result. A normal error is √(2/π) of its standard deviation on average.
    fn gap_by_chance(&self, variance: f64) -> f64 {
        let of_mean: f64 = self.by_army.iter().map(|army| variance / army.games as f64 / 4.0).sum();
        (of_mean * std::f64::consts::FRAC_2_PI).sqrt()
    }
}

impl Missions {
    pub(super) fn new(tally: &Tally) -> Self {
        let each = Mission::ALL.map(|mission| MissionReport::new(mission, tally));
        let (ones, twos): (Vec<_>, Vec<_>) =
            Mission::ALL.into_iter().partition(|it| it.has_one_objective());
        let mean = |figure: &dyn Fn(&MissionReport) -> f64| {
            let known = each.iter().filter(|it| it.share.is_known());
            let games: u64 = known.clone().map(|it| it.games).sum();
            // Adding 0 turns the -0 of an empty sum into 0.
            known.map(|it| figure(it) * it.games as f64).sum::<f64>() / games.max(1) as f64 + 0.0
        };
        let [_, drawn, won] = tally.results.map(|n| n as f64 / tally.games().max(1) as f64);
        let variance = (won + drawn / 4.0 - (won + drawn / 2.0) * (won + drawn / 2.0)).max(0.0);
        Self {
            one_objective: Estimate::within_armies(results(tally, &ones, &twos)),
            mean_gap: mean(&|it| (it.share.rate - 0.5).abs()),
            mean_gap_by_chance: mean(&|it| it.gap_by_chance(variance)),
            each: each.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::house::engagement::Mission::{Bridgehead, Foothold, Rescue};

    use super::{Missions, Tally};

    /// The first army wins nine games in ten whatever its mission, and mostly has Foothold.
    #[test]
    fn a_mission_is_not_credited_with_the_strength_of_the_army_that_rolled_it() {
        let mut tally = Tally { results: [12, 0, 108], ..Tally::default() };
        for (own, enemy, tens) in
            [(Foothold, Bridgehead, 9), (Bridgehead, Foothold, 1), (Rescue, Bridgehead, 2)]
        {
            tally.missions[0][own as usize][enemy as usize] = [tens, 0, 9 * tens];
            tally.missions[1][enemy as usize][own as usize] = [9 * tens, 0, tens];
        }
        let missions = Missions::new(&tally);
        let foothold = &missions.each[Foothold as usize];
        assert_eq!(foothold.by_army.map(|it| (it.games, it.share.rate)), [(90, 0.9), (10, 0.1)]);
        assert_eq!((foothold.share.rate, missions.one_objective.rate), (0.5, 0.5));
        assert_eq!(foothold.against[Bridgehead as usize], (100, Some(0.5)));
        assert_eq!(missions.mean_gap, 0.0);

        let rescue = &missions.each[Rescue as usize];
        assert!(!rescue.share.is_known(), "only one army had it");
        assert_eq!(rescue.against[Bridgehead as usize], (20, None));
    }
}
