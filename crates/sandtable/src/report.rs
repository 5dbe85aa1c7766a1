//! The `report` command.

use std::path::PathBuf;

use clap::Args;
use game::Chronicle;
use print::ReportFormat;

use crate::terminal::{self, Failure};

#[derive(Args)]
pub(crate) struct Report {
    /// A game file, as saved from a game's page
    file: PathBuf,
    /// html, md or bbcode
    #[arg(long, default_value = "md")]
    format: ReportFormat,
    /// Where to write it, if not to standard output
    #[arg(short, long)]
    output: Option<PathBuf>,
}

impl Report {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let bytes = terminal::read(&self.file)?;
        let chronicle =
            Chronicle::read(&bytes).map_err(|error| Failure::in_file(&self.file, [error]))?;
        if let Some(guess) = import::sheet::decode(&bytes).and_then(|decoded| decoded.guess) {
            terminal::warn_of(&self.file, guess);
        }
        let report = print::report(&chronicle, self.format);
        match self.output {
            Some(path) => terminal::write(&path, report)?,
            None => terminal::say(report),
        }
        Ok(())
    }
}
