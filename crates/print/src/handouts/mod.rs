//! Printed sheets for playing without phones.

mod house;
mod reference;
mod scenario;
mod tournament;

pub use self::tournament::{RoundDetails, pairings_sheet, result_slips, standings_sheet};
pub(crate) use house::Setting;
pub use house::house_rules_sheet;
pub use reference::quick_reference;
pub use scenario::scenario_sheet;

use crate::{Block, Prose, words};

/// A heading, with the numbers of the rules that it covers.
fn heading(title: &str, rules: &str) -> Block {
    Block::Heading(Prose::from(title).italic(format!(" {rules}")))
}

/// A table's result, from the key that it has in a rules file.
fn name(result: impl serde::Serialize) -> String {
    words::titled(serde_json::json!(result).as_str().unwrap_or_default())
}
