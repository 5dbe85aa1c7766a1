//! From format 1 to format 2.

mod enlisted;
mod reader;

use super::migrate::Step;

/// In the order that they run.
pub(super) const STEPS: &[Step] = &[enlisted::add_sheets];
