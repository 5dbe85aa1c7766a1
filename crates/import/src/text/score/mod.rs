//! How unlikely each reading of a line is, after the lines above it.
//!
//! Doubt is counted in whole steps. A step or two is a hunch, five or so goes against the list's
//! own habits, and ten is a total that does not add up. The reading of the whole list with the
//! least doubt is taken.

mod frame;
mod units;

use army::{Category, Points};

use super::{
    habits::{Habits, Pricing},
    line::Line,
    markup::Look,
    readings::{Reading, Role},
    tally::Tally,
};
use crate::slots;

const IMPOSSIBLE: i32 = 40;
const WRONG_TOTAL: i32 = 10;
const WRONG_SUBTOTAL: i32 = 8;
const MISSING_COST: i32 = 6;
const AGAINST_HABIT: i32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    #[default]
    BeforeAnyHeading,
    Troops,
    Transports,
    Slotless,
    Other,
}

/// The unit that the next line may belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// The place of its first line among the lines.
    head: usize,
    tally: Tally,
    has_count: bool,
    is_squad: bool,
    has_parts: bool,
    has_transport: bool,
    /// Whether a cost on a line of its own has come after its parts.
    is_closed: bool,
    /// Whether the line above is a part without a cost.
    awaits_cost: bool,
    /// The indent of its first priced part, and the costs at that indent that are in its own.
    itemised: Option<(usize, Points)>,
    /// Whether it would be more than chance if those came to its cost exactly.
    may_be_itemised: bool,
}

/// Costs so far, and whether some unit had none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    points: Points,
    is_partial: bool,
}

impl Sum {
    /// The doubt, out of `full`, that comes of stating this sum as `stated`.
    fn against(self, stated: Points, full: i32) -> i32 {
        match self.is_partial {
            false if self.points == stated => 0,
            true if self.points < stated => 1,
            _ => full,
        }
    }
}

/// All that the lines so far mean for those to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    section: Section,
    open: Option<Open>,
    unit_look: Option<Look>,
    heading_look: Option<Look>,
    in_section: Sum,
    in_force: Sum,
    in_all: Sum,
    section_has_units: bool,
    /// What the section's heading says that it costs.
    subtotal: Option<Points>,
    /// A total that came before the units.
    total: Option<Points>,
    /// The size of game that the title or the opening words give.
    size: Option<Points>,
    has_title: bool,
    /// Whether some unit has had its cost on a line of its own.
    has_cost_lines: bool,
    /// Whether such a cost has come after a unit's parts, as against before them.
    closes_units: bool,
    /// Whether the rules and notes that a builder prints after the list have begun.
    is_in_appendix: bool,
    is_after_total: bool,
    is_after_note: bool,
}

/// A list, read on one view of how it gives its costs.
#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub(super) lines: &'a [Line<'a>],
    pub(super) habits: &'a Habits,
    pub(super) pricing: Pricing,
}

fn doubt_if(condition: bool, doubt: i32) -> i32 {
    if condition { doubt } else { 0 }
}

impl Scorer<'_> {
    /// Reads the line at `place` in one way, and gives the doubt that this adds.
    pub(super) fn step(&self, state: &mut State, place: usize, reading: &Reading) -> i32 {
        let (line, cost) = (&self.lines[place], reading.price.cost);
        let against_habit =
            reading.price.adds_items.is_some_and(|adds| adds != self.pricing.adds_items);
        let doubt = match reading.role {
            Role::Title => self.title(state, place, cost),
            Role::Detachment | Role::Force(_) => {
                let doubt = self.end_section(state);
                (state.in_force, state.is_after_total, state.section) =
                    (Sum::default(), false, Section::Other);
                doubt
            }
            Role::Slot => self.heading(state, line, cost),
            Role::Unit => self.unit(state, place, reading),
            Role::Part { .. } | Role::Transport { .. } => self.part(state, place, reading),
            Role::Cost { added } => {
                let is_last = Some(place) == self.habits.last_cost;
                Self::cost(state, cost.unwrap_or_default(), added, is_last)
            }
            Role::Detail => 0,
            Role::Appendix => self.end_section(state),
            Role::Subtotal => {
                let doubt =
                    doubt_if(!state.section_has_units, WRONG_SUBTOTAL) + self.end_unit(state);
                state.subtotal = cost;
                let is_too_large =
                    state.in_all != state.in_section && cost >= Some(state.in_all.points);
                doubt + doubt_if(is_too_large, 5) + self.end_section(state)
            }
            Role::Total => self.total(state, cost),
            Role::Note => self.note(state, line, cost),
        };
        let doubt = match reading.role {
            Role::Note if state.is_in_appendix && line.heading.is_none() => 0,
            Role::Unit if state.is_in_appendix && line.own_slot.is_none() => doubt + 9,
            _ => doubt,
        };
        state.is_in_appendix = match reading.role {
            Role::Slot | Role::Detachment | Role::Force(_) | Role::Unit => false,
            role => state.is_in_appendix || role == Role::Appendix,
        };
        state.is_after_note = reading.role == Role::Note;
        reading.price.doubt + doubt + doubt_if(against_habit, AGAINST_HABIT)
    }

    /// The doubt that the end of the list adds.
    pub(super) fn finish(&self, mut state: State) -> i32 {
        let doubt = self.end_section(&mut state) + self.pricing.doubt();
        let sum = state.in_all;
        let misses_size = |size: Points| sum.points > size || sum.points < size.share(97, 100);
        doubt
            + state.total.map_or(0, |total| sum.against(total, WRONG_TOTAL))
            + doubt_if(state.size.is_some_and(misses_size), 6)
            + doubt_if(state.unit_look.is_none(), IMPOSSIBLE)
    }

    fn end_unit(&self, state: &mut State) -> i32 {
        let Some(open) = state.open.take() else { return 0 };
        let cost = open.tally.cost().or(self.habits.is_exported.then_some(Points::ZERO));
        let is_priced_by_heading = state.subtotal.is_some() && state.in_section == Sum::default();
        for sum in [&mut state.in_section, &mut state.in_force, &mut state.in_all] {
            sum.points = sum.points + cost.unwrap_or_default();
            sum.is_partial |= cost.is_none();
        }
        let is_itemised =
            open.may_be_itemised && open.itemised.map(|(_, sum)| sum) == open.tally.own();
        doubt_if(cost.is_none() && self.habits.is_priced && !is_priced_by_heading, MISSING_COST)
            - doubt_if(is_itemised, 7)
    }

    fn end_section(&self, state: &mut State) -> i32 {
        let doubt = self.end_unit(state);
        let sum = std::mem::take(&mut state.in_section);
        state.section_has_units = false;
        doubt + state.subtotal.take().map_or(0, |stated| sum.against(stated, WRONG_SUBTOTAL))
    }
}

fn section(slot: &Category) -> Section {
    match slot {
        Category::Troops => Section::Troops,
        _ if slots::is_transport(slot) => Section::Transports,
        _ if slots::is_slotless(slot) => Section::Slotless,
        _ => Section::Other,
    }
}
