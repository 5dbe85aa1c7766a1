//! Printed sheets for playing without phones.

mod house;
mod reference;
mod scenario;
mod tournament;

pub use self::tournament::{RoundDetails, pairings_sheet, result_slips, standings_sheet};

pub use house::house_rules_sheet;
pub use reference::quick_reference;
pub use scenario::scenario_sheet;

use crate::{Block, Prose};

/// What a D6 needs.
fn needs(score: u8) -> String {
    match score {
        ..6 => format!("{score}+"),
        6 => "6".into(),
        7.. => "never".into(),
    }
}

/// A heading, with the numbers of the rules that it covers.
fn heading(title: &str, rules: &str) -> Block {
    Block::Heading(Prose::from(title).italic(format!(" {rules}")))
}
