//! The `playtest` command.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use army::Roster;
use clap::{Args, ValueEnum};
use game::{Chronicle, TableSize};
use indicatif::ProgressBar;
use itertools::Itertools;
use lab::playtest::{Design, Playtest, Progress, Report, Sheet};
use print::ReportFormat;
use rules::{Bot, Edition, Module};
use serde_json::json;

use crate::{
    house_rules::RulesFlags,
    roster::List,
    terminal::{self, Failure},
};

/// The exit status that shells give a command that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

#[derive(Args)]
pub(crate) struct Command {
    /// The first army's list, or the name of a sample, such as fenwick or redoubt
    first: PathBuf,
    /// The second army's
    second: PathBuf,
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// One for each army: steady, bold or random
    #[arg(long, default_value = "steady,steady", value_name = "BOT,BOT", value_parser = bots)]
    bots: [Bot; 2],
    /// 4th, 6th or 41kr [default: 41kr for 2nd-edition lists, and otherwise 6th]
    #[arg(long)]
    edition: Option<Edition>,
    /// [default: straight in 41kR, and otherwise standard]
    #[arg(long, value_enum)]
    scenario: Option<Scenario>,
    /// Other systems to play: master-roster, challenges
    #[arg(long, value_name = "SYSTEM,SYSTEM", value_delimiter = ',', value_parser = module)]
    with: Vec<Module>,
    /// [default: what the dearer Main Force costs]
    #[arg(long)]
    points: Option<u32>,
    /// Each army's Auxiliaries, for Master Roster
    #[arg(long, value_name = "FILE,FILE", value_delimiter = ',')]
    aux: Vec<PathBuf>,
    /// In inches [default: 72x48]
    #[arg(long, value_name = "WIDTHxDEPTH", value_parser = table)]
    table: Option<TableSize>,
    #[command(flatten)]
    rules: RulesFlags,
    /// Play each game again with this rule changed, and give the difference; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    compare: Vec<String>,
    /// Play each game again with this system added, and give the difference
    #[arg(long, value_name = "SYSTEM", value_delimiter = ',', value_parser = module)]
    compare_with: Vec<Module>,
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

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    Straight,
    Standard,
    Engagement,
    FogBank,
}

fn bots(text: &str) -> Result<[Bot; 2], String> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    Ok([first.parse()?, second.parse()?])
}

fn module(text: &str) -> Result<Module, String> {
    let found = Module::ALL.into_iter().find(|it| it.key().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("The systems are {}.", Module::ALL.map(Module::key).join(", ")))
}

fn table(text: &str) -> Result<TableSize, String> {
    let side = |side: &str| side.trim().parse::<f64>().ok()?.try_into().ok();
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, depth)| Some(TableSize { width: side(width)?, depth: side(depth)? }));
    sides.ok_or_else(|| "Give it as 72x48.".into())
}

fn army(path: &Path) -> Result<Roster, Failure> {
    let sample = import::samples_41kr()
        .iter()
        .chain(import::samples())
        .find(|sample| !path.exists() && path == Path::new(sample.key));
    sample.map_or_else(|| Ok(List::of(path).load()?.0), |sample| Ok(sample.roster.clone()))
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut armies = [army(&self.first)?, army(&self.second)?];
        if !matches!(self.aux.len(), 0 | 2) {
            return Err(Failure::BadInput(vec!["--aux takes two files, one for each army. Leave a name empty for an army that has none.".into()]));
        }
        for (main, path) in
            armies.iter_mut().zip(&self.aux).filter(|(_, path)| !path.as_os_str().is_empty())
        {
            main.cards.extend(
                army(path)?
                    .cards
                    .into_iter()
                    .map(|card| army::Card { force: army::Force::Auxiliary, ..card }),
            );
        }
        let (usual, mut with) = (Design::new(armies), self.with.clone());
        let scenario = match self.scenario {
            Some(Scenario::Engagement) => Some(Module::Engagement),
            Some(Scenario::FogBank) => Some(Module::FogBank),
            Some(Scenario::Straight | Scenario::Standard) | None => {
                with.extract_if(.., |it| it.system().scenario().is_some()).next()
            }
        };
        let design = Design {
            bots: self.bots,
            edition: self.edition.unwrap_or(usual.edition),
            scenario,
            with,
            points: self.points,
            rules: self.rules.load()?,
            compare: self.compare.clone(),
            compare_with: self.compare_with.clone(),
            table: self.table,
            games: self.games,
            seed: self.seed,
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
                let report = self.play(&playtest)?;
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

    /// Ctrl-C stops it, and leaves the report of the games so far. Once it has stopped, Ctrl-C ends
    /// the command.
    fn play(&self, playtest: &Playtest) -> Result<Report, Failure> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let (threads, progress) =
            (threads.build().map_err(Failure::new)?, Arc::new(Progress::default()));
        let interrupted = Arc::clone(&progress);
        let on_ctrl_c = move || match interrupted.is_stopped() {
            true => std::process::exit(INTERRUPTED),
            false => interrupted.stop(),
        };
        ctrlc::set_handler(on_ctrl_c).map_err(Failure::new)?;
        let (bar, watched) = (ProgressBar::new(playtest.games().into()), Arc::clone(&progress));
        if !bar.is_hidden() {
            let bar = bar.clone();
            thread::spawn(move || {
                while !bar.is_finished() {
                    bar.set_position(watched.games().into());
                    thread::sleep(Duration::from_millis(100));
                }
            });
        }
        let report = playtest.run(&threads, &progress).map_err(Failure::new);
        progress.stop();
        bar.finish_and_clear();
        report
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
