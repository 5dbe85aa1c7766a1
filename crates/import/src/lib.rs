//! Army lists as players save them. Internal to Sandtable.
//!
//! [`read`] takes a file in any format that we know. List builders' files, their HTML and text
//! exports and typed lists all become one tree of selections (`listing`), which is then made into
//! cards. Spreadsheets (`table`) and our own files (`native`) hold cards already.

mod builder;
mod container;
mod draft;
mod encoding;
mod format;
mod html;
pub mod limits;
mod listing;
mod native;
mod problem;
mod samples;
pub mod sheet;
mod slots;
mod spelling;
mod table;
mod text;

use army::{Card, Roster};
use container::Content;
use encoding::Decoded;
use itertools::Itertools;
pub use native::{schema, to_toml};
pub use problem::{Problem, Rejected};
pub use samples::{Sample, samples, samples_41kr};
pub use table::to_csv;

/// A roster, and what its owner should know about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub roster: Roster,
    pub warnings: Vec<Problem>,
}

impl Imported {
    /// The warnings and then the guesses, each as a line of text.
    pub fn doubts(&self) -> Vec<String> {
        let guesses = self.roster.guesses.iter().map(ToString::to_string);
        self.warnings.iter().map(ToString::to_string).chain(guesses).collect()
    }
}

/// Reads an army list, telling its format from its bytes.
///
/// `file_name` only names a list that has no name of its own. The roster has at least one card and
/// is within the [`limits`]. What the file leaves open is among [`Roster::questions`].
///
/// ```
/// let csv = "Points;Unit;Slot\n135 pts;Captain Orlo;HQ\n";
/// let roster = import::read(csv.as_bytes(), Some("lists/Night raid.csv"))?.roster;
/// assert_eq!(roster.name, "Night raid");
/// assert_eq!(roster.cards[0].points, Some(army::Points::whole(135)));
/// # Ok::<(), import::Rejected>(())
/// ```
pub fn read(bytes: &[u8], file_name: Option<&str>) -> Result<Imported, Rejected> {
    let mut imported = match container::open(bytes)? {
        Content::Workbook(tabs) => table::read_tabs(&tabs)?,
        Content::Text(Decoded { text, guess }) => {
            let mut imported = format::read(&text)?;
            imported.warnings.splice(..0, guess);
            imported
        }
    };
    limits::check(&imported.roster)?;
    limits::drop_impossible_answers(&mut imported.roster);
    if imported.roster.is_second_edition() {
        imported.roster.adopt_second_edition();
        imported.warnings.extend(unmodelled(&imported.roster));
    }
    if let Some(file_name) = file_name.filter(|_| imported.roster.name.is_empty()) {
        imported.roster.name = stem(file_name).to_owned();
    }
    let mut written = serde_json::json!(imported.roster);
    if army::make_plain(&mut written) {
        imported.roster =
            serde_json::from_value(written).map_err(|error| Problem::new(error.to_string()))?;
    }
    Ok(imported)
}

/// A warning for each weapon or power that 41kR can't fully model, once however many units have it.
fn unmodelled(roster: &Roster) -> Vec<Problem> {
    let flags = roster.cards.iter().flat_map(Card::all_units).flat_map(army::second::unmodelled);
    flags.unique().map(Problem::new).collect()
}

/// A file's name without its folders and its extension, or several as in "Raid.rosz.zip".
fn stem(path: &str) -> &str {
    const KNOWN: [&str; 13] = [
        "ros", "rosz", "zip", "xml", "json", "htm", "html", "txt", "csv", "tsv", "xlsx", "ods",
        "toml",
    ];
    let mut name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    if let Some((stem, extension)) = name.rsplit_once('.')
        && extension.len() <= 4
        && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        name = stem;
    }
    while let Some((stem, extension)) = name.rsplit_once('.')
        && KNOWN.iter().any(|known| known.eq_ignore_ascii_case(extension))
    {
        name = stem;
    }
    name
}
