//! The `lab` commands.

use clap::{Args, Subcommand, ValueEnum};
use itertools::{Itertools, chain};
use lab::{
    Finding, Grid, Study, Subject,
    fit::Gain,
    playtest::{Design, Playtest, Pricing},
};
use rules::{HouseRules, house::PRESETS};
use serde_json::{Value, json};

use crate::{
    battles::{Battles, watched},
    house_rules::{self, QueryFlags, RulesFlags},
    terminal::{self, Failure, PdfFlags},
};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Report irregular cells, cells that can't hit, and whether Volley Fire loses hits
    Check(QueryFlags),
    /// Every table that a change alters, before and after
    Compare {
        /// The rules before [default: those of --rules if there is a --set, or else as-written]
        #[arg(long, value_name = "PRESET|FILE")]
        before: Option<String>,
        #[command(flatten)]
        unit: Unit,
        #[command(flatten)]
        flags: Flags,
    },
    /// Tables of plain odds: hitting, wounding, hand-to-hand, Orders, casting and Deep Strike
    Odds(Flags),
    /// What each shooting and assault Order and Reaction is worth against Default play
    Worth {
        #[command(flatten)]
        unit: Unit,
        #[command(flatten)]
        flags: Flags,
    },
    /// What one of the first army's cards is worth, in points of one of its squads
    Price {
        #[command(flatten)]
        battles: Box<Battles>,
        #[arg(long, value_name = "NAME")]
        card: String,
        /// The squad that takes its place
        #[arg(long, value_name = "NAME")]
        yardstick: String,
        #[arg(long)]
        json: bool,
    },
    /// Fit the steady bot's weights by self-play, and print them
    Fit {
        #[arg(long, default_value = "41kr")]
        edition: rules::Edition,
        /// For each change that is tried
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        games: u32,
        /// How many times each weight is tried
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=20))]
        passes: u32,
    },
    /// Print a rules file that holds every change from the rules as written
    File(QueryFlags),
    /// Print a two-sided quick reference for 41kR
    Reference {
        #[command(flatten)]
        rules: RulesFlags,
        #[command(flatten)]
        pdf: PdfFlags,
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub(crate) struct Unit {
    /// The unit that drills are measured on, such as "veteran Ld9 I4 A2 rapid-fire"
    #[arg(long, value_name = "WORDS", default_value = Subject::USUAL, value_parser = Subject::read)]
    unit: Subject,
}

#[derive(Args)]
pub(crate) struct Flags {
    /// Just these, such as to-hit or volley-fire [default: all]
    tables: Vec<String>,
    #[command(flatten)]
    rules: RulesFlags,
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Bbcode,
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Check(flags) => {
                let findings = lab::findings(&flags.rules.load()?.kr);
                flags.say(json!({ "findings": findings }), || show_findings(&findings));
            }
            Self::Compare { before, unit: Unit { unit }, flags } => {
                let before = before.as_deref().or(flags.rules.before_changes());
                let before = house_rules::named(before.unwrap_or(PRESETS[0].0))?.kr;
                let after = flags.rules.load()?.kr;
                flags.check_names(lab::tables(&after, unit).into_iter().map(|table| table.key))?;
                let mut tables = lab::compare(&before, &after, unit);
                tables.retain(|table| flags.wants(&table.key));
                let text = match tables.is_empty() {
                    true => "No figure changes. Change a rule with --set or --rules.".into(),
                    false => format!("{}\n\n{}", show_tables(&tables), unit.assumptions()),
                };
                flags.say(json!({ "tables": tables }), &tables, &text, &lab::findings(&after));
            }
            Self::Price { battles, card, yardstick, json } => {
                let design =
                    Design { price: Some(Pricing { card, yardstick }), ..battles.design()? };
                let playtest = Playtest::new(design).map_err(|it| Failure::BadInput(it.0))?;
                for price in battles.play(&playtest)?.price.iter() {
                    if json {
                        terminal::say_json(&json!(price));
                    } else {
                        terminal::say(price.sentence());
                    }
                }
            }
            Self::Fit { edition, games, passes } => {
                let tell = |it: Gain| {
                    terminal::say(format!("{} {:.2} takes {}.", it.weight, it.value, it.share));
                };
                let fit = |threads: &_, progress: &_| {
                    lab::fit::fit(edition, (passes, games), threads, progress, tell)
                };
                terminal::say(format!("{:.2?}", watched(None, 0, fit)?));
            }
            Self::Odds(flags) => {
                let rules = flags.rules.load()?.kr;
                let mut tables = lab::odds(&rules);
                flags.check_names(tables.iter().map(|table| table.key.clone()))?;
                tables.retain(|table| flags.wants(&table.key));
                let text = show_tables(&tables);
                flags.say(json!({ "tables": tables }), &tables, &text, &lab::findings(&rules));
            }
            Self::Worth { unit: Unit { unit }, flags } => {
                let rules = flags.rules.load()?.kr;
                let mut studies = lab::worth(&rules, unit);
                flags.check_names(studies.iter().map(|study| study.drill.to_string()))?;
                studies.retain(|study| flags.wants(&study.drill));
                let tables: Vec<_> =
                    studies.iter().flat_map(|study| study.tables.clone()).collect();
                let text = chain([unit.assumptions()], studies.iter().map(show_study)).join("\n\n");
                let json = json!({ "assumptions": unit.assumptions(), "drills": studies });
                flags.say(json, &tables, &text, &lab::findings(&rules));
            }
            Self::File(flags) => {
                let rules = flags.rules.load()?;
                let file = rules.file();
                let json = json!({ "changes": changes(&rules), "file": file });
                flags.say(json, || file.trim_end().to_owned());
            }
            Self::Reference { rules, pdf: PdfFlags { output, paper }, json } => {
                let rules = rules.load()?;
                let pdf = print::quick_reference(&rules, paper).map_err(Failure::new)?;
                let report = json!({
                    "output": output.display().to_string(),
                    "paper": paper.key(),
                    "changes": changes(&rules),
                    "warnings": pdf.warnings,
                });
                terminal::write_pdf(&output, Ok(pdf))?;
                if json {
                    terminal::say_json(&report);
                }
            }
        }
        Ok(())
    }
}

impl Flags {
    fn wants(&self, key: &str) -> bool {
        self.tables.is_empty() || self.tables.iter().any(|wanted| wanted == key)
    }

    fn check_names(&self, known: impl Iterator<Item = String>) -> Result<(), Failure> {
        let known: Vec<_> = known.collect();
        let Some(name) = self.tables.iter().find(|name| !known.contains(name)) else {
            return Ok(());
        };
        Err(Failure::new(format!("There is no table “{name}”. There are: {}.", known.join(", "))))
    }

    /// Prints a result in the form asked for. Text and JSON end with the findings.
    fn say(&self, mut json: Value, tables: &[Grid], text: &str, findings: &[Finding]) {
        json["findings"] = json!(findings);
        match self.format {
            _ if self.json => terminal::say_json(&json),
            Format::Text => terminal::say(format!("{text}\n\n{}", show_findings(findings))),
            Format::Csv => terminal::say(lab::csv(tables).trim_end()),
            Format::Bbcode => terminal::say(lab::bbcode(tables).trim_end()),
        }
    }
}

/// Each key that is not as written, with its value.
fn changes(rules: &HouseRules) -> Value {
    rules.changes().into_iter().collect()
}

fn show_findings(findings: &[Finding]) -> String {
    let lines = findings.iter().map(|finding| format!("\n  {}  {}", finding.rule, finding.message));
    match findings {
        [] => "The lab finds nothing wrong.".into(),
        _ => format!("The lab finds:{}", lines.collect::<String>()),
    }
}

fn show_table(table: &Grid) -> String {
    let grid = terminal::table(table.headings(), table.rows.iter().map(lab::Row::texts));
    format!("{}\n{grid}", table.measure)
}

fn show_tables(tables: &[Grid]) -> String {
    let titled = |table: &Grid| format!("{} ({})\n{}", table.title, table.key, show_table(table));
    tables.iter().map(titled).join("\n\n")
}

fn show_study(Study { drill, name, rule, test, method, uncounted, tables, .. }: &Study) -> String {
    let heading = format!("{name} ({drill}, {rule})\n{method} {test}");
    let uncounted = uncounted.map(|part| format!("Can't be put as a number: {part}"));
    [heading].into_iter().chain(uncounted).chain(tables.iter().map(show_table)).join("\n")
}
