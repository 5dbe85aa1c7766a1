//! A report in words and tables, for the terminal and the page alike.

use rules::Module;

use super::{ArmyReport, DrillReport, Estimate, MissionReport, Missions, Report, UnitReport};

/// A table of text. Every column but the first holds figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub title: String,
    pub note: &'static str,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// "52.1% (49.0 to 55.2)".
impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [low, high] = self.interval.map(|bound| bound * 100.0);
        write!(f, "{} ({low:.1} to {high:.1})", percent(self.rate))
    }
}

impl Sheet {
    fn new<const N: usize>(
        title: &str,
        note: &'static str,
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self {
            title: title.into(),
            note,
            headings: headings.map(String::from).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        }
    }
}

impl Report {
    pub fn title(&self) -> String {
        format!("{} against {}", self.armies[0].name, self.armies[1].name)
    }

    /// What was played, by whom, and under which rules.
    pub fn setting(&self) -> String {
        let scenario = Module::ALL.into_iter().find(|module| module.key() == self.scenario);
        let scenario = scenario.map_or("a straight fight".into(), |module| module.to_string());
        let stopped = if self.games < self.games_asked.into() {
            format!(" (stopped short of {})", self.games_asked)
        } else {
            String::new()
        };
        let changes = if self.rules_changed.is_empty() {
            String::new()
        } else {
            format!(", with {}", self.rules_changed.join("; "))
        };
        let [first, second] = self.armies.each_ref().map(|army| army.bot.key());
        format!(
            "{} {}{stopped} of {scenario} from seed {}, the {first} bot against the {second} bot. Rules: {}{changes}.",
            self.games,
            if self.games == 1 { "game" } else { "games" },
            self.seed,
            self.rules
        )
    }

    /// The main findings, a sentence each. Brackets hold 95% intervals.
    pub fn findings(&self) -> Vec<String> {
        let better =
            self.armies.iter().find(|army| army.share.rate > 0.5 && army.share.rules_out(0.5));
        let balance = match better {
            Some(army) => format!(
                "{} has the better of it, with {} of the games if a draw is half.",
                army.name, army.share
            ),
            None => format!(
                "Neither army is shown to be the better: the first has {} of the games if a draw is half.",
                self.armies[0].share
            ),
        };
        let advantage = match self.first_turn {
            share if !share.rules_out(0.5) => "is not shown to matter",
            share if share.rate > 0.5 => "is an advantage",
            _ => "is a handicap",
        };
        let first_turn =
            format!("The first turn {advantage}: whoever has it takes {}.", self.first_turn);
        let missions = self.missions.iter().map(|missions| {
            format!("A mission with one objective takes {} against one with two. On average a mission's share is {:.1} points from even.", missions.one_objective, missions.mean_gap * 100.0)
        });
        let change = self.change.iter().map(|change| {
            let [by, low, high] = [change.win_rate, change.interval[0], change.interval[1]].map(|share| share * 100.0);
            format!(
                "With {}, the share of {} moves by {by:+.1} points ({low:+.1} to {high:+.1}), and {} of {} games end with another score.",
                change.settings.join(" and "), self.armies[0].name, change.games_changed, self.games
            )
        });
        change.chain([balance, first_turn]).chain(missions).collect()
    }

    pub fn results_sheet(&self) -> Sheet {
        let army = |(army, wins): (&ArmyReport, u64)| {
            [
                format!("{} ({})", army.name, army.bot.key()),
                wins.to_string(),
                army.win_rate.to_string(),
                format!("{:.2}", army.mean_vp),
            ]
        };
        let draws = [
            "Draws".into(),
            self.draws.to_string(),
            Estimate::of_count(self.draws, self.games).to_string(),
            String::new(),
        ];
        let rows = self.armies.iter().zip(self.wins).map(army).chain([draws]);
        Sheet::new(
            "Results",
            "Brackets hold 95% intervals.",
            ["Army", "Won", "Rate", "Mean VP"],
            rows,
        )
    }

    pub fn unit_sheets(&self) -> [Sheet; 2] {
        let row = |unit: &UnitReport| {
            let toll = |models: f64, points: f64| format!("{points:.0} ({models:.1})");
            [
                unit.name.clone(),
                format!("{:.0}", unit.points),
                toll(unit.models_killed, unit.points_killed),
                toll(unit.models_lost, unit.points_lost),
                percent(unit.destroyed),
            ]
        };
        let note = "Points killed and lost in a mean game, with the models in brackets.";
        self.armies.each_ref().map(|army| {
            Sheet::new(
                &army.name,
                note,
                ["Unit", "Cost", "Killed", "Lost", "Wiped out"],
                army.units.iter().map(row),
            )
        })
    }

    /// How often an army tried a drill in a mean game.
    pub fn tries(&self, drill: &DrillReport, army: usize) -> f64 {
        drill.tried[army] as f64 / self.games.max(1) as f64
    }

    pub fn drills_sheet(&self) -> Sheet {
        let row = |drill: &DrillReport| {
            let [first, second] = [0, 1].map(|army| match drill.tried[army] {
                0 => "never".into(),
                tried => format!(
                    "{:.2} ({:.0}%)",
                    self.tries(drill, army),
                    100.0 * drill.got[army] as f64 / tried as f64
                ),
            });
            [drill.drill.name().to_owned(), first, second]
        };
        let note = "Tries in a mean game, with the share that were got in brackets.";
        Sheet::new(
            "Orders and Reactions",
            note,
            ["Drill", &self.armies[0].name, &self.armies[1].name],
            self.drills.iter().map(row),
        )
    }

    /// Whatever either army has that was left out.
    pub fn unmodelled(&self) -> Vec<&str> {
        let mut notes: Vec<_> =
            self.armies.iter().flat_map(|army| &army.unmodelled).map(String::as_str).collect();
        notes.sort_unstable();
        notes.dedup();
        notes
    }
}

impl Missions {
    pub fn sheet(&self) -> Sheet {
        let row = |it: &MissionReport| {
            [
                it.mission.name().to_owned(),
                it.games.to_string(),
                it.share.to_string(),
                percent(it.achieved as f64 / it.games as f64),
            ]
        };
        let note = "A draw counts as half. A mission is achieved if it scores all that it offers.";
        Sheet::new(
            "Missions",
            note,
            ["Mission", "Rolled", "Share", "Achieved"],
            self.each.iter().filter(|it| it.games > 0).map(row),
        )
    }

    /// A row's share in percent against each column, which goes by the number of its row.
    pub fn heat_map(&self) -> Sheet {
        let row = |(number, it): (usize, &MissionReport)| {
            let cells = it.against.iter().map(|(_, share)| {
                share.map_or("·".into(), |share| format!("{:.0}", share * 100.0))
            });
            [format!("{number} {}", it.mission.name())].into_iter().chain(cells).collect()
        };
        Sheet {
            title: "Mission against mission".into(),
            note: "The row's share of the games in percent, against the mission with the column's number. Rare pairs rest on few games.",
            headings: ["Mission".into()]
                .into_iter()
                .chain((1..=self.each.len()).map(|number| number.to_string()))
                .collect(),
            rows: (1..).zip(&self.each).map(row).collect(),
        }
    }
}
