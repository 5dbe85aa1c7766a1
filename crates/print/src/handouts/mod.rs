//! Pages for tables with no phones.

mod house;
mod reference;
mod scenario;
mod tournament;

pub use self::tournament::{Notice, pairings_sheet, result_slips, standings_sheet};
pub(crate) use house::Setting;
pub use house::house_rules_sheet;
pub use reference::quick_reference;
pub use scenario::{has_scenario, scenario_sheet};
