//! Pages for tables with no phones.

mod house;
mod reference;
mod scenario;

pub(crate) use house::Setting;
pub use house::house_rules_sheet;
pub use reference::quick_reference;
pub use scenario::{has_scenario, scenario_sheet};
