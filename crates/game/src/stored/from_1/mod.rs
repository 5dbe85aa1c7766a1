//! From format 1 to format 2.

mod conclusions;
mod enlisted;
mod reader;
mod reminders;
mod rolled_shots;
mod sentences;

use super::migrate::Step;

/// In the order that they run.
pub(super) const STEPS: &[Step] = &[
    enlisted::add_sheets,
    conclusions::spell_out,
    sentences::mark_as_written,
    rolled_shots::move_into_stat_lines,
    reminders::say_when,
];
