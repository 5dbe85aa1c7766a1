//! What the commands that fight battles between bots have in common.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use army::Roster;
use clap::{Args, ValueEnum};
use game::TableSize;
use indicatif::ProgressBar;
use lab::playtest::{Design, Playtest, Progress, Report};
use rayon::ThreadPool;
use rules::{Bot, Edition, Module};

use crate::{house_rules::RulesFlags, roster::List, terminal::Failure};

/// The exit status that shells give a command that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The flags of every command that fights battles between bots.
#[derive(Args)]
pub(crate) struct Battles {
    /// The first army's list, or the name of a sample, such as fenwick or redoubt, or a kind and a seed, such as horde:7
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
    /// One for each army: steady, deep, bold, random or statue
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

pub(crate) fn module(text: &str) -> Result<Module, String> {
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

/// A file, or else a sample or a generated army.
pub(crate) fn army(path: &Path, edition: Edition) -> Result<Roster, Failure> {
    let name = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let sample = import::samples_41kr().iter().chain(import::samples()).find(|it| it.key == name);
    let known = sample.map(|it| it.roster.clone()).or_else(|| lab::armies::named(name, edition));
    known.map_or_else(|| Ok(List::of(path).load()?.0), Ok)
}

impl Battles {
    pub(crate) fn design(&self) -> Result<Design, Failure> {
        let army = |path| army(path, self.edition.unwrap_or(Edition::Sixth));
        let mut armies = [army(&self.first)?, army(&self.second)?];
        if !matches!(self.aux.len(), 0 | 2) {
            let why = "--aux takes two files, one for each army. Leave a name empty for one that has none.";
            return Err(Failure::BadInput(vec![why.into()]));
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
        Ok(Design {
            bots: self.bots,
            edition: self.edition.unwrap_or(usual.edition),
            scenario,
            with,
            points: self.points,
            rules: self.rules.load()?,
            table: self.table,
            games: self.games,
            seed: self.seed,
            ..usual
        })
    }

    pub(crate) fn play(&self, playtest: &Playtest) -> Result<Report, Failure> {
        let run = |threads: &ThreadPool, progress: &Progress| playtest.run(threads, progress);
        watched(self.threads, playtest.games(), run)?.map_err(Failure::new)
    }
}

/// Does some work of so many games, with a progress bar. Ctrl-C stops it, and leaves what it has so
/// far. Once it has stopped, Ctrl-C ends the command.
pub(crate) fn watched<T>(
    threads: Option<u16>,
    games: u32,
    work: impl FnOnce(&ThreadPool, &Progress) -> T,
) -> Result<T, Failure> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    let (threads, progress) =
        (threads.build().map_err(Failure::new)?, Arc::new(Progress::default()));
    let interrupted = Arc::clone(&progress);
    let on_ctrl_c = move || match interrupted.is_stopped() {
        true => std::process::exit(INTERRUPTED),
        false => interrupted.stop(),
    };
    ctrlc::set_handler(on_ctrl_c).map_err(Failure::new)?;
    let (bar, watched) = (ProgressBar::new(games.into()), Arc::clone(&progress));
    if !bar.is_hidden() {
        let bar = bar.clone();
        thread::spawn(move || {
            while !bar.is_finished() {
                bar.set_position(watched.games().into());
                thread::sleep(Duration::from_millis(100));
            }
        });
    }
    let done = work(&threads, &progress);
    progress.stop();
    bar.finish_and_clear();
    Ok(done)
}
