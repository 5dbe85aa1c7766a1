//! PDF cards and sheets, SVG maps and battle reports. Internal to Sandtable.
//!
//! [`cards()`] prints rosters, and handouts such as [`scenario_sheet`] are each a `Sheet` of
//! blocks. Both are first laid out as marks on pages, which is what the tests read, and only then
//! written as PDF. [`report()`] tells the story of a game.

mod cards;
mod drawing;
mod error;
mod handouts;
mod map;
mod page;
mod paper;
mod pdf;
mod playtest;
mod report;
mod sheet;
mod svg;
#[cfg(test)]
mod testing;
mod text;
mod words;

pub use cards::{CardLayout, CardOptions, cards};
pub use drawing::Drawing;
pub use error::{PrintError, UnknownChoice};
pub use handouts::{
    Notice, house_rules_sheet, pairings_sheet, quick_reference, result_slips, scenario_sheet,
    standings_sheet,
};
pub use map::map;
pub use paper::Paper;
pub use pdf::{Pdf, unprintable};
pub use playtest::{PLAYTEST_STYLES, playtest_page, playtest_report};
pub use report::{ReportFormat, report};
use sheet::{Align, Block, Column, Fit, Sheet, Table, sheet};
pub use svg::svg;
use text::Prose;
