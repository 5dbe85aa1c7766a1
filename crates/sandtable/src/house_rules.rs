//! `--rules` and `--set`, and the `rules` commands.

use std::path::Path;

use clap::{Args, Subcommand};
use itertools::Itertools;
use rules::{HouseRules, house::PRESETS};
use serde_json::{Value, json};

use crate::terminal::{self, Failure, PdfFlags};

/// The flags of every command that applies rules.
#[derive(Args)]
pub(crate) struct RulesFlags {
    /// A preset (as-written or club), or a rules file
    #[arg(long, value_name = "PRESET|FILE", default_value = PRESETS[0].0)]
    rules: String,
    /// Change one rule; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl RulesFlags {
    /// The rules before any `--set`, if there is one.
    pub(crate) fn before_changes(&self) -> Option<&str> {
        (!self.set.is_empty()).then_some(&self.rules)
    }

    pub(crate) fn load(&self) -> Result<HouseRules, Failure> {
        named(&self.rules)?.with_settings(&self.set).map_err(|problems| {
            Failure::BadInput(problems.0.iter().map(ToString::to_string).collect())
        })
    }
}

/// The flags of a command that applies rules, and prints either text or JSON.
#[derive(Args)]
pub(crate) struct QueryFlags {
    #[command(flatten)]
    pub(crate) rules: RulesFlags,
    #[arg(long)]
    pub(crate) json: bool,
}

impl QueryFlags {
    pub(crate) fn say(&self, json: Value, text: impl FnOnce() -> String) {
        if self.json { terminal::say_json(&json) } else { terminal::say(text()) }
    }
}

/// The preset of this name, or else the rules in the file at this path.
pub(crate) fn named(name: &str) -> Result<HouseRules, Failure> {
    HouseRules::preset(name).map_or_else(|| from_file(Path::new(name)), Ok)
}

fn from_file(path: &Path) -> Result<HouseRules, Failure> {
    if !path.exists() {
        let presets = PRESETS.map(|(name, _)| name).join(", ");
        let problem = format!("There is no such file or preset. The presets are: {presets}.");
        return Err(Failure::in_file(path, [problem]));
    }
    let import::sheet::Decoded { text, guess } = import::sheet::decode(&terminal::read(path)?)
        .ok_or_else(|| Failure::in_file(path, ["This is not text. Save it as UTF-8."]))?;
    guess.iter().for_each(|guess| terminal::warn_of(path, guess));
    HouseRules::default().with_file(&text).map_err(|problems| Failure::in_file(path, problems.0))
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List every rule with its value
    Show(QueryFlags),
    /// Print the rules as written as a file, to start a club's own from
    Template,
    /// Print house rules on one page
    Sheet {
        #[command(flatten)]
        rules: RulesFlags,
        #[command(flatten)]
        pdf: PdfFlags,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Show(flags) => {
                let rules = flags.rules.load()?;
                let line = |(key, value)| format!("{key} = {value}");
                flags.say(json!(rules), || rules.settings().into_iter().map(line).join("\n"));
            }
            Self::Template => terminal::say(HouseRules::template().trim_end()),
            Self::Sheet { rules, pdf: PdfFlags { output, paper } } => {
                terminal::write_pdf(&output, print::house_rules_sheet(&rules.load()?, paper))?;
            }
        }
        Ok(())
    }
}
