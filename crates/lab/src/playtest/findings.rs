//! A report in sentences, for the terminal and the page alike. Brackets hold 95% intervals.

use rules::Module;

use super::{Change, Figures, Missions, Report, Verdict};

/// The games under one set of rules, as they are shown.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// In a comparison, which rules they were played under: "with the change".
    pub rules: Option<&'static str>,
    pub figures: &'a Figures,
    pub findings: Vec<String>,
}

impl Part<'_> {
    /// A table's title, which in a comparison says whose figures it holds.
    pub fn title(&self, table: &str) -> String {
        self.rules.map_or(table.to_owned(), |rules| format!("{table}, {rules}"))
    }
}

/// It tells a playtest from others between the same armies.
pub(super) fn title([first, second]: [&str; 2], change: &[String], seed: u64) -> String {
    let trying = if change.is_empty() {
        String::new()
    } else {
        format!(", trying {}", change.join(" and "))
    };
    format!("{first} against {second}{trying}, from seed {seed}")
}

impl Report {
    pub fn title(&self) -> String {
        let change = self.change.as_ref().map_or(&[][..], |change| &change.settings);
        title(self.figures.armies.each_ref().map(|army| army.name.as_str()), change, self.seed)
    }

    /// What was played, by whom, and under which rules.
    pub fn setting(&self) -> String {
        let games = self.figures.games;
        let scenario = Module::ALL.into_iter().find(|module| module.key() == self.scenario);
        let own =
            if self.scenario == "standard" { "the standard missions" } else { "a straight fight" };
        let mut scenario = scenario.map_or(own.into(), |module| module.to_string());
        scenario
            .extend((self.edition != rules::Edition::Kr).then(|| format!(" in {}", self.edition)));
        scenario.extend(
            (!self.with.is_empty()).then(|| format!(", with {},", rules::words::list(&self.with))),
        );
        let stopped = match games < self.games_asked.into() {
            true => format!(" (stopped short of {})", self.games_asked),
            false => String::new(),
        };
        let changes = match self.rules_changed.is_empty() {
            true => String::new(),
            false => format!(", with {}", self.rules_changed.join("; ")),
        };
        let compared = self.change.as_ref().map_or(String::new(), |change| {
            format!(" Each was played again with this change: {}.", change.settings.join(" and "))
        });
        let [first, second] = self.figures.armies.each_ref().map(|army| army.bot.key());
        format!(
            "{games} {}{stopped} of {scenario} from seed {}, the {first} bot against the {second} bot. Rules: {}{changes}.{compared}",
            if games == 1 { "game" } else { "games" },
            self.seed,
            self.rules
        )
    }

    /// One for each set of rules, unless every game went the same way under both.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let part = |rules, figures| Part { rules, figures, findings: self.findings(figures) };
        match &self.change {
            None => vec![part(None, &self.figures)],
            Some(change) if change.games_differing == 0 => {
                vec![part(Some("with or without the change"), &self.figures)]
            }
            Some(change) => vec![
                part(Some("without the change"), &self.figures),
                part(Some("with the change"), &change.after),
            ],
        }
    }

    /// The verdict on a change in one sentence, and then the grounds for it.
    pub fn verdict(&self, change: &Change) -> (String, Vec<String>) {
        let (games, [first, second]) = (self.figures.games, &self.figures.armies);
        if games == 0 {
            return ("There is no verdict on the change.".into(), change.idle.clone());
        }
        let verdict = match change.verdict {
            Verdict::CouldNotMatter => "The change could not have had any effect here.".into(),
            Verdict::NeverMattered => "The change had no effect on any game.".into(),
            Verdict::Mirror => {
                "The change alters games, but could not have had any effect on the balance.".into()
            }
            Verdict::NoShiftShown => {
                "The change alters games, but is not shown to favour either army.".into()
            }
            Verdict::FavoursFirst if first.name != change.after.armies[0].name => {
                format!("{} does better than {}.", change.after.armies[0].name, first.name)
            }
            Verdict::FavoursSecond if first.name != change.after.armies[0].name => {
                format!("{} does worse than {}.", change.after.armies[0].name, first.name)
            }
            Verdict::FavoursFirst => format!("The change favours {}.", first.name),
            Verdict::FavoursSecond => format!("The change favours {}.", second.name),
        };
        let [by, low, high] =
            [change.win_rate, change.interval[0], change.interval[1]].map(|share| share * 100.0);
        let shift = format!(
            "The share of {} moves by {by:+.1} points ({low:+.1} to {high:+.1}).",
            first.name
        );
        let reach = format!(
            "{} of {games} games end with another score, and {} differ in some way.",
            change.games_changed, change.games_differing
        );
        let grounds = match change.verdict {
            Verdict::CouldNotMatter => Vec::new(),
            Verdict::NeverMattered => vec![
                "Every game had the same casualties, Orders and score both ways. The rule did not come up, or made no difference when it did, so this says little about games in which it would.".into(),
            ],
            Verdict::Mirror => vec![
                "Both sides have the same list and bot, so they are even under any rules. Try two different armies.".into(),
                reach,
            ],
            Verdict::NoShiftShown => vec![shift, reach],
            Verdict::FavoursFirst | Verdict::FavoursSecond => {
                [shift].into_iter().chain(self.fairness(change)).chain([reach]).collect()
            }
        };
        (verdict, [grounds, change.idle.clone()].concat())
    }

    /// Whether a shift is towards an even match, if the games show which army was the better.
    fn fairness(&self, change: &Change) -> Option<String> {
        let [before, after] = [&self.figures, &change.after].map(|it| it.armies[0].share);
        let crosses = (before.rate - 0.5) * (after.rate - 0.5) < 0.0;
        let nearer = (after.rate - 0.5).abs() < (before.rate - 0.5).abs();
        let text = match (before.rules_out(0.5), after.rules_out(0.5)) {
            (true, true) if crosses => "That makes the other army the better.",
            (true, _) if nearer => "That makes the match more even.",
            (_, true) if !nearer => "That makes the match less even.",
            _ => return None,
        };
        Some(text.into())
    }

    fn findings(&self, figures: &Figures) -> Vec<String> {
        if figures.games == 0 {
            return vec!["It was stopped before any game had ended.".into()];
        }
        let missions =
            figures.missions.iter().filter(|it| !it.is_shared).flat_map(Missions::findings);
        [self.balance(figures), self.first_turn(figures)].into_iter().chain(missions).collect()
    }

    fn balance(&self, figures: &Figures) -> String {
        let [first, second] = &figures.armies;
        let better =
            figures.armies.iter().find(|army| army.share.rate > 0.5 && army.share.rules_out(0.5));
        let finding = match better {
            _ if !first.share.is_known() => "One drawn game says nothing of either army.".into(),
            _ if self.mirror => format!(
                "Both sides have the same list and bot, so any lead is luck: the first has {} of the games if a draw is half.",
                first.share
            ),
            Some(army) => format!(
                "{} has the better of it, with {} of the games if a draw is half.",
                army.name, army.share
            ),
            None => format!(
                "Neither army is shown to be the better: the first has {} of the games if a draw is half.",
                first.share
            ),
        };
        match first.bot == second.bot {
            true => finding,
            false => finding + " The bots differ, so that measures each army and its bot together.",
        }
    }

    fn first_turn(&self, figures: &Figures) -> String {
        if let Some(army) = figures.armies.iter().find(|army| army.going_first.games == 0) {
            return format!(
                "These games can't say what the first turn is worth, as {} never had it.",
                army.name
            );
        }
        let share = figures.first_turn;
        let worth = match share.rules_out(0.5) {
            false => "is not shown to matter",
            true if share.rate > 0.5 => "is an advantage",
            true => "is a handicap",
        };
        let comes_with = match self.scenario.as_str() {
            "engagement" => {
                " It mostly comes with the choice of zone and with deploying first, so the figure includes those."
            }
            "fog-bank" => " It mostly comes with dropping first, so the figure includes that.",
            _ => "",
        };
        format!(
            "The first turn {worth}: with it, the two armies take {share} on average.{comes_with}"
        )
    }
}

impl Missions {
    fn findings(&self) -> impl Iterator<Item = String> {
        let objectives = self.one_objective.is_known().then(|| {
            format!(
                "A mission with one objective takes {} against one with two.",
                self.one_objective
            )
        });
        let gap = self.each.iter().any(|it| it.share.is_known()).then(|| {
            format!(
                "On average a mission's share is {:.1} points from even. Luck alone would make that about {:.1}.",
                self.mean_gap * 100.0,
                self.mean_gap_by_chance * 100.0
            )
        });
        objectives.into_iter().chain(gap)
    }
}
