//! PDF cards and sheets, and reports of battles and playtests. Internal to Sandtable.
//!
//! [`cards()`] prints rosters, and handouts such as [`scenario_sheet`] are each a `Sheet` of
//! blocks. Both are first laid out as marks on pages, which is what the tests read, and only then
//! written as PDF. [`report()`] tells the story of a game.

mod cards;
mod error;
mod handouts;
mod page;
mod paper;
mod pdf;
mod playtest;
mod report;
mod sheet;
#[cfg(test)]
mod testing;
mod text;

pub use cards::{CardLayout, CardOptions, cards};
pub use error::{PrintError, UnknownChoice};
pub use handouts::{
    RoundDetails, house_rules_sheet, pairings_sheet, quick_reference, result_slips, scenario_sheet,
    standings_sheet,
};
pub use paper::Paper;
pub use pdf::{Pdf, unprintable};
pub use playtest::{PLAYTEST_STYLES, playtest_page, playtest_report};
pub use report::{ReportFormat, report};
use sheet::{Align, Block, Column, Fit, Sheet, sheet};
use text::Prose;
