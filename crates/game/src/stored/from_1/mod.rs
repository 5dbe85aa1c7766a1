//! From format 1 to format 2.

mod enlisted;
mod reader;
mod rolled_shots;

use super::migrate::Step;

/// In the order that they run.
pub(super) const STEPS: &[Step] = &[enlisted::add_sheets, rolled_shots::move_into_stat_lines];
