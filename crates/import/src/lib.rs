//! Army lists as players save them. Internal to Sandtable.

mod encoding;
pub mod limits;
mod native;
mod problem;
mod samples;
pub mod sheet;
mod spelling;
mod table;

use army::Roster;
pub use native::{schema, to_toml};
pub use problem::{Problem, Rejected};
pub use samples::{Sample, samples};
pub use table::to_csv;

/// A roster, and what its owner should know about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub roster: Roster,
    pub warnings: Vec<Problem>,
}

/// Reads an army list, telling its format from its bytes.
pub fn read(bytes: &[u8], _file_name: Option<&str>) -> Result<Imported, Rejected> {
    let text = encoding::decode(bytes).ok_or_else(|| Rejected::because("This is not text."))?;
    let imported = match serde_json::from_str(&text) {
        Ok(roster) => native::read_json(roster)?,
        Err(_) => native::read_toml(&text)?,
    };
    limits::check(&imported.roster)?;
    Ok(imported)
}
