//! `--data`, and the `backup` command.

use std::path::PathBuf;

use clap::Args;

use crate::terminal::{self, Failure};

/// The flag of every command that uses the server's data.
#[derive(Args)]
pub(crate) struct DataFlag {
    /// The folder for games and lists [default: this platform's folder for application data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFlag {
    pub(crate) fn folder(&self) -> Result<PathBuf, Failure> {
        let folder = self.data.clone().or_else(|| Some(dirs::data_local_dir()?.join("sandtable")));
        folder.ok_or_else(|| Failure::new("Say where games are kept, with --data DIR."))
    }
}

#[derive(Args)]
pub(crate) struct Backup {
    /// A new folder for the copy. To restore it, give that folder to `serve --data`
    #[arg(value_name = "FOLDER")]
    to: PathBuf,
    #[command(flatten)]
    data: DataFlag,
}

impl Backup {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let from = self.data.folder()?;
        host::back_up(&from, &self.to).map_err(|error| match error {
            host::Error::Database(cause) => Failure::new(format!("No backup was made: {cause}.")),
            host::Error::System(cause) => Failure::in_file(&self.to, [cause]),
            host::Error::Refused(refusal) => Failure::new(refusal),
            error => Failure::in_file(&from, [error]),
        })?;
        terminal::say(format!("{} is copied to {}", from.display(), self.to.display()));
        Ok(())
    }
}
