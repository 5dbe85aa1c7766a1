//! Single pages for tables with no phones.

mod house;
mod scenario;

pub(crate) use house::Setting;
pub use house::house_rules_sheet;
pub use scenario::{has_scenario, scenario_sheet};
