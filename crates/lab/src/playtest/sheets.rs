//! A report's tables, for the terminal and the page alike.

use super::{
    ArmyReport, Change, DrillReport, Estimate, Figures, Going, MissionReport, Missions, Report,
    UnitReport,
};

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
        if self.interval == [0.0, 1.0] {
            return f.write_str("too few games");
        }
        let [low, high] = self.interval.map(|bound| bound * 100.0);
        write!(f, "{} ({low:.1} to {high:.1})", percent(self.rate))
    }
}

impl Sheet {
    pub(super) fn new<const N: usize>(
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
    /// The main figures under both sets of rules, side by side.
    pub fn change_sheet(&self, change: &Change) -> Sheet {
        let row = |name: &str, figure: &dyn Fn(&Figures) -> String| {
            [name.to_owned(), figure(&self.figures), figure(&change.after)]
        };
        let armies = self.figures.armies.iter().enumerate();
        let shares =
            armies.map(|(nth, army)| row(&army.name, &|it| it.armies[nth].share.to_string()));
        let one_objective = |it: &Figures| {
            it.missions.as_ref().map_or(String::new(), |it| it.one_objective.to_string())
        };
        let rows = shares
            .chain([row("With the first turn", &|it| it.first_turn.to_string())])
            .chain(self.figures.missions.iter().map(|_| row("With one objective", &one_objective)))
            .chain([row("Games drawn", &|it| Estimate::of_count(it.draws, it.games).to_string())]);
        Sheet::new(
            "Before and after",
            "Shares of the games, with a draw as half. Brackets hold 95% intervals.",
            ["Share", "Without the change", "With the change"],
            rows,
        )
    }

    /// Whatever either army has that was left out.
    pub fn unmodelled(&self) -> Vec<&str> {
        let notes = self.figures.armies.iter().flat_map(|army| &army.unmodelled);
        let mut notes: Vec<_> = notes.map(String::as_str).collect();
        notes.sort_unstable();
        notes.dedup();
        notes
    }
}

impl Figures {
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

    pub fn first_turn_sheet(&self) -> Sheet {
        let cell = |Going { games, share }| match games {
            0 => "never".into(),
            _ => format!("{share} of {games}"),
        };
        let row = |army: &ArmyReport| {
            [army.name.clone(), cell(army.going_first), cell(army.going_second)]
        };
        Sheet::new(
            "The first turn",
            "Each army's share of the games in which it went first, and second.",
            ["Army", "Going first", "Going second"],
            self.armies.iter().map(row),
        )
    }

    pub fn unit_sheets(&self) -> [Sheet; 2] {
        let row = |unit: &UnitReport| {
            let record = |models: f64, points: f64| format!("{points:.0} ({models:.1})");
            [
                unit.name.clone(),
                format!("{:.0}", unit.points),
                record(unit.models_killed, unit.points_killed),
                record(unit.models_lost, unit.points_lost),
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
            [drill.name.clone(), first, second]
        };
        let note = "Tries in a mean game, with the share that were got in brackets.";
        Sheet::new(
            "Orders and Reactions",
            note,
            ["Drill", &self.armies[0].name, &self.armies[1].name],
            self.drills.iter().map(row),
        )
    }
}

impl Missions {
    pub fn sheet(&self, armies: &[ArmyReport; 2]) -> Sheet {
        let row = |it: &MissionReport| {
            let [first, second] = it.by_army.map(|army| match army.games {
                0 => "never".into(),
                games => format!(
                    "{:.0}% of {games} ({:.0}%)",
                    army.share.rate * 100.0,
                    100.0 * army.achieved as f64 / games as f64
                ),
            });
            [it.title().to_owned(), it.share.to_string(), first, second]
        };
        if self.is_shared {
            let note = "Under each army is its share of the games with that mission, and in brackets how often it scored anything for the mission itself.";
            let rows = self
                .each
                .iter()
                .filter(|it| it.games > 0)
                .map(row)
                .map(|[name, _, first, second]| [name, first, second]);
            return Sheet::new(
                "Missions",
                note,
                ["Mission", &armies[0].name, &armies[1].name],
                rows,
            );
        }
        let note = "A mission's share is the mean of the two armies' shares with it. Under each army is its share of the games in which it had the mission, and in brackets how often it scored all that the mission offers.";
        Sheet::new(
            "Missions",
            note,
            ["Mission", "Share", &armies[0].name, &armies[1].name],
            self.each.iter().filter(|it| it.games > 0).map(row),
        )
    }

    /// A row's share in percent against each column, which goes by the number of its row.
    pub fn heat_map(&self) -> Sheet {
        let row = |(number, it): (usize, &MissionReport)| {
            let cells = it.against.iter().map(|(_, share)| {
                share.map_or("·".into(), |share| format!("{:.0}", share * 100.0))
            });
            [format!("{number} {}", it.title())].into_iter().chain(cells).collect()
        };
        Sheet {
            title: "Mission against mission".into(),
            note: "The row's share of the games in percent, against the mission with the column's number, as a mean of the two armies'. Rare pairs rest on few games, and a dot is a pair with too few.",
            headings: ["Mission".into()]
                .into_iter()
                .chain((1..=self.each.len()).map(|number| number.to_string()))
                .collect(),
            rows: (1..).zip(&self.each).map(row).collect(),
        }
    }
}
