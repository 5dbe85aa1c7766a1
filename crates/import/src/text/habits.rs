//! How the writer of a list does things throughout.

use super::line::Line;

/// The habits that can be seen before any line is understood.
pub(super) struct Habits {
    /// Whether a list builder wrote it.
    pub(super) is_exported: bool,
    pub(super) has_headings: bool,
    /// Whether it gives costs at all.
    pub(super) is_priced: bool,
    /// Whether blank lines stand between the units under one heading.
    pub(super) is_spaced: bool,
    /// Whether a line with a cost is often followed by one without.
    pub(super) has_gear_lines: bool,
    /// Whether most lines with a cost end in a full stop.
    pub(super) has_full_stops: bool,
    /// The place of the last line with a cost, chat aside.
    pub(super) last_cost: Option<usize>,
}

impl Habits {
    pub(super) fn of(lines: &[Line<'_>], is_exported: bool) -> Self {
        let pairs = lines.iter().zip(lines.iter().skip(1));
        let in_a_section =
            pairs.filter(|(above, line)| above.is_selection() && line.is_selection());
        let after_costs =
            in_a_section.clone().filter(|(above, line)| above.is_priced() && !line.follows_gap);
        let is_body = |line: &&Line<'_>| !line.is_chat && line.heading.is_none();
        let small_costs = lines
            .iter()
            .filter(is_body)
            .filter_map(|line| line.phrase.largest().filter(|_| line.is_priced()));
        let priced = lines.iter().filter(|line| line.is_selection() && line.is_priced());
        let stopped = priced.clone().filter(|line| line.plain.text.ends_with('.'));
        Self {
            is_exported,
            has_full_stops: stopped.count() * 2 > priced.count(),
            last_cost: lines.iter().rposition(|line| line.is_priced() && !line.is_chat),
            has_headings: lines.iter().any(|line| line.heading.is_some() || line.slot_leads),
            is_priced: is_exported || small_costs.into_iter().any(|cost| cost.floor() < 500),
            is_spaced: in_a_section.clone().any(|(above, line)| {
                line.follows_gap && line.own_slot.is_none() && above.number > lines[0].number
            }),
            has_gear_lines: after_costs.filter(|(_, line)| !line.is_priced()).count() > 1,
        }
    }
}

/// Which costs come on top of a unit's own, as against being in it already. Only the sums can tell,
/// so the list is read on each view in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pricing {
    /// Those of the items on its own line.
    pub(super) adds_items: bool,
    /// Those of the lines beneath it.
    pub(super) adds_parts: bool,
    pub(super) adds_transports: bool,
}

impl Pricing {
    /// A list builder's costs include everything beneath them.
    pub(super) fn possible(habits: &Habits) -> impl Iterator<Item = Self> {
        (0..if habits.is_exported { 1 } else { 8 }).map(|bits| Self {
            adds_items: bits & 1 != 0,
            adds_parts: bits & 2 != 0,
            adds_transports: bits & 4 != 0,
        })
    }

    /// How much less usual it is than the commonest view.
    pub(super) fn doubt(self) -> i32 {
        i32::from(self.adds_items) + i32::from(!self.adds_parts) + i32::from(!self.adds_transports)
    }
}
