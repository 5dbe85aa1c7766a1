//! The `roster` commands.

use std::path::{Path, PathBuf};

use army::{Category, Force, Guess, Points, Roster};
use clap::{Args, Subcommand};
use print::{CardLayout, CardOptions};
use rules::{
    Edition, HouseRules, kr,
    master_roster::{self, Piles},
};
use serde_json::{Value, json};

use crate::{
    house_rules::QueryFlags,
    reading::{self, Answer},
    terminal::{self, Failure, PdfFlags},
};

/// The most slots for which `intel` lists every way.
const MOST_SLOTS: usize = 16;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Show a list as cards
    Show {
        #[command(flatten)]
        list: List,
        /// Print JSON, which every command reads back as a roster
        #[arg(long)]
        json: bool,
        /// Print TOML, to edit by hand
        #[arg(long, conflicts_with = "json")]
        toml: bool,
    },
    /// Check that a list is a legal Master Roster, or a legal 41kR army
    Check {
        #[command(flatten)]
        list: List,
        /// The agreed points [default: 600 in 41kR, otherwise 1500]
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        points: Option<u32>,
        /// 4th, 6th or 41kr
        #[arg(long, default_value = "4th")]
        edition: Edition,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// List what an opponent could turn over with an intelligence roll
    Intel {
        #[command(flatten)]
        list: List,
        /// The roll, from 1 to 6
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..=6))]
        roll: u8,
        #[command(flatten)]
        flags: QueryFlags,
    },
    /// Print a list as 3x5 inch cards
    Cards {
        #[command(flatten)]
        list: List,
        #[command(flatten)]
        pdf: PdfFlags,
        /// duplex or fold-over
        #[arg(long, default_value = "duplex")]
        layout: CardLayout,
        #[command(flatten)]
        rules: crate::house_rules::RulesFlags,
    },
    /// Print the JSON Schema of a roster written in TOML
    Schema,
}

#[derive(Args)]
pub(crate) struct List {
    /// An army list: BattleScribe, New Recruit, .xlsx, .ods, CSV, TOML or JSON
    file: PathBuf,
    /// A second list, all of whose cards are Auxiliaries
    #[arg(long, value_name = "FILE")]
    aux: Option<PathBuf>,
    /// Answers to the guesses that `roster show` lists, such as 1a,2b, or all to keep the rest
    #[arg(long, value_name = "ANSWERS", value_delimiter = ',')]
    settle: Vec<Answer>,
}

impl List {
    pub(crate) fn of(file: &Path) -> Self {
        Self { file: file.into(), aux: None, settle: Vec::new() }
    }

    /// The file that a guess is about.
    fn file_of(&self, roster: &Roster, guess: &Guess) -> &Path {
        let card = guess.card.and_then(|place| roster.cards.get(place));
        let is_auxiliary = card.is_some_and(|card| card.force == Force::Auxiliary);
        self.aux.as_deref().filter(|_| is_auxiliary).unwrap_or(&self.file)
    }

    /// The roster, and the warnings that have been given about it.
    pub(crate) fn load(&self) -> Result<(Roster, Vec<String>), Failure> {
        let mut warnings = Vec::new();
        let mut read = |path: &Path| {
            let name = path.file_name().and_then(|name| name.to_str());
            let list = import::read(&terminal::read(path)?, name)
                .map_err(|e| Failure::in_file(path, e.problems))?;
            for warning in list.warnings {
                terminal::warn_of(path, &warning);
                warnings.push(warning.to_string());
            }
            Ok(list.roster)
        };
        let (main, auxiliaries) = (read(&self.file), self.aux.as_deref().map(read).transpose());
        if let (Err(Failure::BadInput(main)), Err(Failure::BadInput(aux))) = (&main, &auxiliaries) {
            return Err(Failure::BadInput([&main[..], aux].concat()));
        }
        let mut roster = main?;
        if let Some(auxiliaries) = auxiliaries? {
            roster.add_auxiliaries(auxiliaries);
        }
        reading::settle(&mut roster, &self.settle)?;
        for guess in &roster.guesses {
            terminal::warn_of(self.file_of(&roster, guess), guess);
            warnings.push(guess.to_string());
        }
        Ok((roster, warnings))
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Show { list, toml: true, .. } => {
                terminal::say(import::to_toml(&list.load()?.0).trim_end());
            }
            Self::Show { list, json, .. } => show(&list, json)?,
            Self::Check { list, points, edition, flags } => {
                check(&list, points, edition, &flags.rules.load()?, flags.json)?;
            }
            Self::Intel { list, roll, flags } => intel(&list.load()?.0, roll, &flags)?,
            Self::Cards { list, pdf: PdfFlags { output, paper }, layout, rules } => {
                let roster = rules.load()?.with_own_words(&list.load()?.0);
                let cards = print::cards(&[&roster], CardOptions { paper, layout });
                terminal::write_pdf(&output, cards)?;
            }
            Self::Schema => terminal::say_json(&import::schema()),
        }
        Ok(())
    }
}

fn totals(roster: &Roster) -> Value {
    json!({ "main": roster.total(Force::Main), "auxiliary": roster.total(Force::Auxiliary) })
}

fn totals_line(roster: &Roster) -> String {
    let [main, auxiliary] = [Force::Main, Force::Auxiliary].map(|force| roster.total(force));
    match roster.has_two_forces() {
        true => format!("Main Force {main} points, Auxiliaries {auxiliary}."),
        false => format!("The army costs {main} points."),
    }
}

fn show(list: &List, as_json: bool) -> Result<(), Failure> {
    let (roster, warnings) = list.load()?;
    let questions: Vec<_> = roster.questions().into_iter().map(|question| question.text).collect();
    if as_json {
        let mut shown = json!(roster);
        (shown["totals"], shown["warnings"], shown["questions"]) =
            (totals(&roster), json!(warnings), json!(questions));
        terminal::say_json(&shown);
        return Ok(());
    }
    let forces = roster.has_two_forces();
    let rows = roster.cards.iter().map(|card| {
        let models: u32 = card.all_units().map(army::Unit::model_count).sum();
        vec![
            card.name.clone(),
            card.category.to_string(),
            card.points.map_or("?".into(), |points| points.to_string()),
            if forces { card.force.key() } else { "" }.into(),
            if models == 0 { String::new() } else { models.to_string() },
            if card.scouts { "Scouts" } else { "" }.into(),
        ]
    });
    terminal::say(&roster.name);
    reading::say_source(&roster);
    let headings = ["Card", "Slot", "Points", if forces { "Force" } else { "" }, "Models", ""];
    terminal::say(terminal::table(headings, rows));
    terminal::say(totals_line(&roster));
    reading::say_guesses(&roster);
    questions.iter().for_each(terminal::warn);
    Ok(())
}

fn check(
    list: &List,
    points: Option<u32>,
    edition: Edition,
    house: &HouseRules,
    as_json: bool,
) -> Result<(), Failure> {
    let (roster, _) = list.load()?;
    let points = Points::whole(points.unwrap_or(house.usual_points(edition)));
    let report = match edition {
        Edition::Kr => kr::check(&roster, points, house),
        Edition::Fourth | Edition::Sixth => master_roster::check(&roster, edition, points, house),
    };
    let legal = report.problems.is_empty();
    let (problems, warnings) = (&report.problems, &report.warnings);
    warnings.iter().for_each(|it| terminal::warn(format!("{}: {}", it.rule, it.message)));
    if as_json {
        terminal::say_json(
            &json!({ "legal": legal, "problems": problems, "warnings": warnings, "totals": totals(&roster) }),
        );
    } else {
        let (verdict, totals) = (if legal { "Legal" } else { "Not legal" }, totals_line(&roster));
        terminal::say(format!("{verdict} at {points} points in {edition}. {totals}"));
        problems.iter().for_each(|it| terminal::say(format!("  {}  {}", it.rule, it.message)));
        if !legal {
            reading::say_guesses(&roster);
        }
    }
    if legal { Ok(()) } else { Err(Failure::Illegal) }
}

fn intel(roster: &Roster, roll: u8, flags: &QueryFlags) -> Result<(), Failure> {
    let house = &flags.rules.load()?;
    let piles = Piles::new(roster.force(Force::Main).map(|card| (&card.category, false)), house);
    if piles.0.len() > MOST_SLOTS {
        return Err(Failure::new(format!(
            "The list has {} kinds of slot; the limit is {MOST_SLOTS}.",
            piles.0.len()
        )));
    }
    let ways = piles.after(roll);
    if flags.json {
        let counts = |way: &Piles| -> Value {
            let standard = Category::STANDARD;
            let none = standard.iter().map(|slot| (slot.key(), 0));
            none.chain(way.0.iter().map(|pile| (pile.category.key(), pile.turned))).collect()
        };
        terminal::say_json(
            &json!({ "roll": roll, "reveals": ways.iter().map(counts).collect::<Value>() }),
        );
    } else {
        let headings = piles.0.iter().map(|pile| format!("{} (of {})", pile.category, pile.cards));
        terminal::say(format!("With a roll of {roll}, an opponent could turn over any one row:"));
        let row = |way: &Piles| way.0.iter().map(|pile| pile.turned.to_string()).collect();
        terminal::say(terminal::table(headings, ways.iter().map(row)));
    }
    Ok(())
}
