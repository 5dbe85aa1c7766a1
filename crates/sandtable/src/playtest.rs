//! The `playtest` command.

use std::path::PathBuf;

use clap::Args;
use game::Chronicle;
use itertools::Itertools;
use lab::playtest::{Check, Design, Fair, Playtest, Report, Sheet, Sweep};
use print::ReportFormat;
use rules::{Bot, Module};
use serde_json::json;

use crate::{
    battles::{Battles, army, module},
    house_rules,
    terminal::{self, Failure},
};

#[derive(Args)]
pub(crate) struct Command {
    #[command(flatten)]
    battles: Battles,
    /// Play each game again with this rule changed, and give the difference; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    compare: Vec<String>,
    /// Play each game again with this system added, and give the difference
    #[arg(long, value_name = "SYSTEM", value_delimiter = ',', value_parser = module)]
    compare_with: Vec<Module>,
    /// Play each game again under this preset or rules file, and give the difference
    #[arg(long, value_name = "PRESET|FILE")]
    compare_rules: Option<String>,
    /// Play each game again with this as the first army, and give the difference
    #[arg(long, value_name = "ARMY")]
    versus: Option<PathBuf>,
    /// Find the fairest of some values of a setting
    #[arg(long, value_name = "KEY=VALUE,VALUE")]
    sweep: Option<String>,
    /// What a sweep is to make even: armies, missions or first-turn
    #[arg(long, default_value = "armies", value_parser = fair, requires = "sweep")]
    fair: Fair,
    /// Repeat the finding with other bots, and say whether its sign holds
    #[arg(long, value_name = "BOT,BOT", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "steady,bold,deep")]
    check: Vec<Bot>,
    /// End before --games once the finding is known to within so many points each way
    #[arg(long, value_name = "POINTS")]
    within: Option<f64>,
    /// Tell the story of the one game with this seed, under the rules of any --compare.
    /// With --json it is a game file, which a server can step through
    #[arg(long, value_name = "SEED")]
    replay: Option<u64>,
    /// Also write the report, or the replay, as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

fn fair(text: &str) -> Result<Fair, String> {
    let found = Fair::ALL.into_iter().find(|it| it.key() == text);
    found.ok_or_else(|| format!("It is one of {}.", Fair::ALL.map(Fair::key).join(", ")))
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (usual, refused) = (self.battles.design()?, |why| Failure::BadInput(vec![why]));
        let design = Design {
            compare: self.compare.clone(),
            compare_with: self.compare_with.clone(),
            compare_rules: self.compare_rules.as_deref().map(house_rules::named).transpose()?,
            versus: self.versus.as_ref().map(|path| army(path, usual.edition)).transpose()?,
            sweep: self
                .sweep
                .as_ref()
                .map(|it| Sweep::read(it, self.fair))
                .transpose()
                .map_err(refused)?,
            check: self.check.clone(),
            within: self.within.map(|points| points / 100.0),
            ..usual
        };
        let playtest = Playtest::new(design).map_err(|refused| Failure::BadInput(refused.0))?;
        match self.replay {
            Some(seed) => {
                let chronicle = playtest.replay(seed, true).map_err(Failure::new)?;
                self.say(&json!(chronicle), &story(&chronicle));
                self.write_page(|| print::report(&chronicle, ReportFormat::Html))
            }
            None => {
                let report = self.battles.play(&playtest)?;
                self.say(&json!(report), &paragraphs(&report).join("\n\n"));
                self.write_page(|| print::playtest_page(&report, &playtest))
            }
        }
    }

    fn say(&self, json: &serde_json::Value, text: &str) {
        if self.json { terminal::say_json(json) } else { terminal::say(text.trim_end()) }
    }

    fn write_page(&self, page: impl FnOnce() -> String) -> Result<(), Failure> {
        self.html.as_ref().map_or(Ok(()), |path| terminal::write(path, page()))
    }
}

/// A game's log, with each roll indented further than the rest.
fn story(chronicle: &Chronicle) -> String {
    let lines = chronicle.frames.iter().flat_map(|frame| &frame.lines);
    let mut lines = lines.map(|line| match (line.heading, &line.dice) {
        (true, _) => format!("\n{}", line.text),
        (false, Some(_)) => format!("    {}", line.text),
        (false, None) => format!("  {}", line.text),
    });
    lines.join("\n")
}

fn paragraphs(report: &Report) -> Vec<String> {
    let show = |Sheet { title, note, headings, rows }| {
        format!("{title}\n{note}\n{}", terminal::table(headings, rows))
    };
    let listed = |title: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{title}\n  {}", items.join("\n  ")))
    };
    let mut paragraphs = vec![format!("{}\n{}", report.title(), report.setting())];
    if let Some(change) = &report.change {
        let (verdict, grounds) = report.verdict(change);
        paragraphs.push([vec![verdict], grounds].concat().join("\n"));
        paragraphs.extend((change.games_differing > 0).then(|| show(report.change_sheet(change))));
    }
    if let Some(swept) = &report.swept {
        paragraphs.extend([swept.sentence(), show(swept.sheet())]);
    }
    paragraphs.extend(listed("Checks", report.checks.iter().map(Check::sentence).collect()));
    paragraphs.extend(listed("Reasons for doubt", report.warnings.clone()));
    for part in report.parts() {
        let figures = part.figures;
        let heading = part.rules.map(|_| part.title("Findings"));
        paragraphs.push([Vec::from_iter(heading), part.findings.clone()].concat().join("\n"));
        let missions = figures.missions.iter();
        let sheets = [figures.results_sheet(), figures.first_turn_sheet()]
            .into_iter()
            .chain(missions.flat_map(|it| {
                [it.sheet(&figures.armies)]
                    .into_iter()
                    .chain((!it.is_shared).then(|| it.heat_map()))
            }))
            .chain(figures.unit_sheets())
            .chain((!figures.drills.is_empty()).then(|| figures.drills_sheet()));
        paragraphs.extend(sheets.map(|it| show(Sheet { title: part.title(&it.title), ..it })));
    }
    let examples = report.examples.iter().map(|it| format!("--replay {}  {}", it.seed, it.what));
    let watch = match report.change {
        Some(_) => "Games to watch (leave out --compare to see one without the change)",
        None => "Games to watch",
    };
    let unmodelled = report.unmodelled().into_iter().map(String::from).collect();
    paragraphs.extend(listed("Not modelled", unmodelled));
    paragraphs.extend(listed(watch, examples.collect()));
    paragraphs.push(report.caveat.clone());
    paragraphs
}
