//! The doubt of reading a line as what stands around the units: a title, heading, total or note.

use army::Points;

use super::{IMPOSSIBLE, Scorer, Section, State, Sum, WRONG_TOTAL, doubt_if, section};
use crate::text::line::Line;

impl Scorer<'_> {
    pub(super) fn title(&self, state: &mut State, place: usize, cost: Option<Points>) -> i32 {
        let is_late = state.has_title || state.unit_look.is_some() || state.heading_look.is_some();
        state.has_title = true;
        state.size = cost.filter(|_| !is_late).or(state.size);
        let stands_apart = self.lines.get(place + 1).is_some_and(|next| {
            next.follows_gap || !next.is_selection() || next.own_slot.is_some()
        });
        let could_be_unit = cost.is_none() && !stands_apart && !self.habits.is_exported;
        doubt_if(is_late, IMPOSSIBLE)
            + doubt_if(could_be_unit, if self.habits.is_priced { 1 } else { 6 })
    }

    pub(super) fn heading(&self, state: &mut State, line: &Line<'_>, cost: Option<Points>) -> i32 {
        let look = line.plain.look;
        let is_under_unit =
            state.open.is_some_and(|open| look.indent > self.lines[open.head].plain.look.indent);
        let is_odd = state.heading_look.is_some_and(|usual| usual != look);
        let is_first_and_unknown =
            line.heading.is_none() && state.heading_look.is_none() && !state.has_title;
        let doubt = self.end_section(state)
            + doubt_if(is_odd && is_under_unit, 14)
            + doubt_if(is_first_and_unknown, 2);
        state.section = line.heading.as_ref().map_or(Section::Other, section);
        (state.heading_look, state.subtotal) = (Some(look), cost);
        // A total comes at the end, so the list does not go on after one.
        doubt + doubt_if(std::mem::take(&mut state.is_after_total), WRONG_TOTAL)
    }

    pub(super) fn total(&self, state: &mut State, cost: Option<Points>) -> i32 {
        if state.unit_look.is_none() {
            return doubt_if(std::mem::replace(&mut state.total, cost).is_some(), WRONG_TOTAL);
        }
        let doubt = self.end_section(state) + doubt_if(state.is_after_total, 4);
        state.is_after_total = true;
        let against = |sum: Sum| sum.against(cost.unwrap_or_default(), WRONG_TOTAL);
        doubt + against(state.in_all).min(against(state.in_force))
    }

    /// Whether the line comes before the list proper or after it.
    pub(super) fn is_outside(&self, state: &State, line: &Line<'_>) -> bool {
        let is_early = self.habits.has_headings
            && state.section == Section::BeforeAnyHeading
            && state.unit_look.is_none();
        line.own_slot.is_none() && (is_early || state.is_after_total)
    }

    /// Whether it is a sentence with a number in it, in a list whose units are not.
    pub(super) fn is_aside(&self, line: &Line<'_>) -> bool {
        line.is_sentence
            && line.is_priced()
            && line.own_slot.is_none()
            && !self.habits.has_full_stops
    }

    pub(super) fn note(&self, state: &mut State, line: &Line<'_>, cost: Option<Points>) -> i32 {
        let has_unit = line.phrase.figures.iter().any(|figure| figure.has_unit);
        if state.unit_look.is_none() && has_unit && cost >= Some(Points::whole(400)) {
            state.size = state.size.or(cost);
        }
        let has_numbers = cost.is_some() || !line.phrase.counts.is_empty();
        let is_like_a_unit =
            cost.is_some_and(|cost| cost < Points::whole(700)) && line.phrase.figures.len() < 3;
        match () {
            () if line.heading.is_some() => IMPOSSIBLE,
            () if line.is_chat || line.phrase.name.is_empty() => 0,
            () if self.is_outside(state, line) && !is_like_a_unit => 0,
            () if self.is_outside(state, line) && state.is_after_total => 3,
            () if self.is_outside(state, line) => 7,
            () if !has_numbers
                && line.traits.is_wordy
                && state.open.is_some_and(|it| it.is_closed) =>
            {
                0
            }
            () if self.is_aside(line) => 0,
            // A signature gives the size of whole armies.
            () if cost >= Some(Points::whole(1000))
                && state.section_has_units
                && line.own_slot.is_none()
                && !self.habits.is_exported =>
            {
                1
            }
            () if has_numbers || line.own_slot.is_some() => 16,
            () if !state.section_has_units && state.section != Section::BeforeAnyHeading => 12,
            () if state.is_after_note => 1,
            () => 7,
        }
    }
}
