//! Its steps as a checklist words them. They are Alpha's until the level is known.

use super::{Fourth, Step};
use crate::{
    Terms,
    battle::task::{Task, on, reserves, task, those},
    house::fourth::{Level, Mission},
};

impl Fourth {
    #[rustfmt::skip]
    pub fn tasks(&self, terms: &Terms, step: &Step) -> Vec<Task> {
        let (house, mission, advanced) = (&terms.house.fourth, self.mission, self.is_advanced());
        let first = match mission.map(Mission::winner_places_first) {
            Some(true) => "winner",
            Some(false) => "loser",
            None => "winner or loser, by the mission,",
        };
        let zone = mission.map(|mission| mission.zone_size(&terms.house));
        let apart = zone.filter(|zone| zone.apart.get() > 0);
        let apart = apart.map(|zone| format!(" Stay {} from the enemy.", zone.apart.inches()));
        let dawn = match house.night_on_first_turn.get() {
            0 => "never".to_owned(),
            1 => "on a 1".to_owned(),
            most => format!("on {most} or less"),
        };
        match step {
            Step::Loot if mission == Some(Mission::SecureAndControl) => vec![task!("Loot", "4E-4",
                "Take turns to place D3+{} counters, 12\" from the edges and each other, and not \
                in impassable terrain. A scoring unit holds one within 6\", if no enemy one \
                does.", house.extra_loot)],
            Step::Deploy => those([
                Some(task!("Deploy", "4E-4", "That roll-off's {first} starts. Take turns: Heavy \
                    Support, Troops, Elites, HQ, then Fast Attack.{}", apart.unwrap_or_default())),
                (self.level == Some(Level::Omega)).then(|| task!("Escalation", "4E-5", "Only \
                    infantry with no transport deploy. The rest wait in reserve.")),
                advanced.then(|| task!("Infiltrators", "4E-5", "They go last: over 12\" from \
                    enemies, or 18\" if seen. Deep Strikers start in reserve.")),
            ]),
            Step::DuskAndDawn if advanced => vec![task!("Dusk & Dawn", "4E-5", "Roll a D6. Turn 1 \
                is at night {dawn}. Night falls from turn {} {}.", house.turns,
                on(house.night_on_last_turn))],
            Step::Casualties if advanced => vec![task!("Casualties", "4E-6", "Score the cost of \
                each enemy unit destroyed or falling back, and {}% for one below half, immobilised \
                or a wounded character.", house.weakened_percent)],
            Step::Reckon => vec![
                task!("The aim", "4E-6", "Only squads at half strength or more and mobile vehicles \
                    score. Dedicated transports and independent characters never do."),
                match advanced {
                    true => task!("Result", "4E-6", "Add the mission's bonus. Most VP wins, but a \
                        lead under {} is a draw.", house.draw_percent.of(terms.points)),
                    false => task!("Result", "4E-3", "The aim alone decides."),
                },
            ],
            _ => Vec::new(),
        }
    }

    #[rustfmt::skip]
    pub(super) fn turn_tasks(&self, terms: &Terms) -> Vec<Task> {
        those([
            (self.level == Some(Level::Omega)).then(|| task!("Concealment", "4E-5", "In turn 1, \
                shooting at a non-vehicle unit that has not yet acted needs a Night Fight roll.")),
            self.is_advanced().then(|| reserves(terms)),
        ])
    }
}
