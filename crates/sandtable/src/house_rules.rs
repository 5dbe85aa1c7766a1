//! `--rules` and `--set`, and the `rules` commands.

use rules::{Edition, attack::Charts, combat::Coverage};
use std::path::Path;
use std::{cmp::Reverse, path::PathBuf};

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
        let rules = named(&self.rules)?.with_settings(&self.set).map_err(|problems| {
            Failure::BadInput(problems.0.iter().map(ToString::to_string).collect())
        })?;
        if self.rules != PRESETS[0].0 || !self.set.is_empty() {
            rules.warnings().iter().for_each(terminal::warn);
        }
        Ok(rules)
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
    /// Print a JSON Schema of rules files, for editors
    Schema,
    /// Say in plain words what some rules change
    Changes(QueryFlags),
    /// Count how many of the special rules in some lists for 4th or 6th edition are worked out
    Coverage {
        /// Army lists, in any format that can be read
        #[arg(required = true)]
        lists: Vec<PathBuf>,
        /// 4th or 6th
        #[arg(long, default_value = "6th")]
        edition: Edition,
        #[command(flatten)]
        flags: QueryFlags,
    },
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
            Self::Schema => terminal::say_json(&HouseRules::schema()),
            Self::Changes(flags) => {
                let changes = flags.rules.load()?.worded_changes();
                let fields = changes
                    .iter()
                    .map(|it| json!({ "name": it.label, "rule": it.rule, "change": it.change }));
                let lines =
                    || changes.iter().map(|it| format!("{}: {}.", it.label, it.change)).join("\n");
                flags.say(json!({ "changes": Value::from_iter(fields) }), || {
                    if changes.is_empty() { "Nothing is changed.".into() } else { lines() }
                });
            }
            Self::Coverage { lists, edition, flags } => coverage(&lists, edition, &flags)?,
            Self::Template => terminal::say(HouseRules::template().trim_end()),
            Self::Sheet { rules, pdf: PdfFlags { output, paper } } => {
                terminal::write_pdf(&output, print::house_rules_sheet(&rules.load()?, paper))?;
            }
        }
        Ok(())
    }
}

/// How many of the commonest rules that are left to the players are named.
const MOST_NAMED: usize = 25;

fn coverage(lists: &[PathBuf], edition: Edition, flags: &QueryFlags) -> Result<(), Failure> {
    let (house, mut coverage) = (flags.rules.load()?, Coverage::default());
    let charts = Charts::of(edition, &house).ok_or_else(|| {
        Failure::BadInput(vec!["Rules are counted for 4th and 6th edition.".into()])
    })?;
    for path in lists {
        let read =
            import::read(&terminal::read(path)?, path.file_name().and_then(|it| it.to_str()));
        coverage.add(charts, &read.map_err(|why| Failure::in_file(path, [why]))?.roster);
    }
    let mut fields = json!(coverage);
    (fields["occurrences"], fields["share"]) =
        (json!(coverage.occurrences()), json!(coverage.share()));
    flags.say(fields, || {
  let left = coverage.left.iter().sorted_by_key(|(_, count)| Reverse(**count)).take(MOST_NAMED);
  let table = terminal::table(["Left to the players", "Times"], left.map(|(name, count)| vec![name.clone(), count.to_string()]));
  format!("Of {} occurrences of rules, {} are worked out and {} are measured by the players: {:.1}% in all.\n{table}", coverage.occurrences(), coverage.worked_out, coverage.measured, coverage.share() * 100.0)
 });
    Ok(())
}
