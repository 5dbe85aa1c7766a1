//! The doubt of reading a line as a unit, or as a part, transport or cost of the unit above.

use army::Points;

use super::{AGAINST_HABIT, IMPOSSIBLE, Open, Scorer, Section, State, doubt_if, section};
use crate::text::{
    line::Line,
    prices::Price,
    readings::{Reading, Role},
    tally::Tally,
};

impl Scorer<'_> {
    pub(super) fn unit(&self, state: &mut State, place: usize, reading: &Reading) -> i32 {
        let (line, price, habits) = (&self.lines[place], reading.price, self.habits);
        let (look, traits) = (line.plain.look, line.traits);
        let mut doubt = doubt_if(self.is_outside(state, line), 5);
        if let Some(open) = state.open.filter(|_| line.own_slot.is_none()) {
            let head = &self.lines[open.head];
            let is_cheap = |points| price.cost.is_some_and(|cost| cost < Points::whole(points));
            doubt += match is_under(line, head) {
                true if habits.is_exported => 20,
                true => 9,
                false if habits.is_exported => {
                    doubt_if(price.cost.is_none() && state.section != Section::Slotless, 6)
                }
                false if state.section == Section::Transports => 0,
                false => {
                    let is_set_apart = line.follows_gap || open.is_closed || line.shares_line;
                    let is_minor =
                        is_cheap(15) || is_cheap(60) && (traits.is_gear || traits.is_leader);
                    let is_in_platoon = head.traits.is_platoon && traits.is_squad;
                    doubt_if(habits.is_spaced && !is_set_apart, 3)
                        + doubt_if(traits.is_lower_case && !head.traits.is_lower_case, 3)
                        + doubt_if(is_cheap(30), 4)
                        + doubt_if(is_minor, 4)
                        + doubt_if(is_in_platoon, if line.follows_gap { 3 } else { 5 })
                        + doubt_if(line.says_transport, 12)
                }
            };
        }
        doubt += doubt_if(line.phrase.carries_on, 9)
            + doubt_if(self.is_aside(line), 2)
            + doubt_if(traits.is_wordy && price.cost.is_none() && price.count.is_none(), 5);
        if !habits.is_exported {
            let is_set_out_otherwise = state.unit_look.is_some_and(|usual| usual != look);
            doubt += doubt_if(traits.is_list && line.own_slot.is_none(), 8)
                + doubt_if(price.cost.is_some_and(|cost| cost < Points::ZERO), IMPOSSIBLE)
                + doubt_if(line.own_slot.is_none() && is_set_out_otherwise, 1)
                + doubt_if(price.cost >= Some(Points::whole(700 * u32::from(price.choices))), 4);
        }

        doubt += if line.slot_leads { self.end_section(state) } else { self.end_unit(state) };
        let is_the_sum = habits.last_cost == Some(place)
            && price.cost == Some(state.in_all.points)
            && price.cost >= Some(Points::whole(300))
            && price.count.is_none();
        doubt += doubt_if(is_the_sum && !habits.is_exported, 7);
        let is_section_spent =
            state.section_has_units && state.subtotal == Some(state.in_section.points);
        doubt += doubt_if(is_section_spent && price.cost > Some(Points::ZERO), 12);
        if let Some(slot) = &line.own_slot {
            (state.section, state.is_after_total) = (section(slot), false);
        }
        (state.unit_look, state.section_has_units) = (Some(look), true);
        let is_squad = traits.is_many || price.count > Some(2);
        state.open = Some(Open {
            head: place,
            tally: Tally::of(price.cost),
            has_count: price.count > Some(1),
            is_squad,
            ..Open::default()
        });
        doubt
    }

    /// The reading is of a part or of a transport.
    pub(super) fn part(&self, state: &mut State, place: usize, reading: &Reading) -> i32 {
        let (line, price, role) = (&self.lines[place], reading.price, reading.role);
        let is_transport = matches!(role, Role::Transport { .. });
        let added = matches!(role, Role::Part { added: true } | Role::Transport { added: true });
        let Some(open) = &mut state.open else { return IMPOSSIBLE };
        let head = &self.lines[open.head];
        let (is_under, indent) = (is_under(line, head), line.plain.look.indent);
        let mut doubt = match is_transport {
            true => self.as_transport(state.section, open, line, price),
            false => {
                self.as_part(state.section, open, line, reading) + doubt_if(state.is_after_note, 3)
            }
        };
        doubt += doubt_if(
            indent < head.plain.look.indent || line.plain.look.bold && !head.plain.look.bold,
            8,
        );

        if let Some(cost) = price.cost {
            let usual =
                if is_transport { self.pricing.adds_transports } else { self.pricing.adds_parts };
            doubt += match open.tally.own() {
                None => doubt_if(!added, IMPOSSIBLE),
                Some(_) if is_transport && !is_under && !self.habits.is_exported => {
                    doubt_if(!added, AGAINST_HABIT)
                }
                Some(_) if self.habits.is_exported => doubt_if(added != usual, 20),
                Some(_) => doubt_if(added != usual, AGAINST_HABIT),
            };
            if !added {
                open.may_be_itemised |=
                    is_under || open.itemised.is_some() || price.count.is_some() && !open.has_count;
                let (first_indent, sum) = open.itemised.get_or_insert((indent, Points::ZERO));
                *sum = *sum + if indent <= *first_indent { cost } else { Points::ZERO };
                doubt += doubt_if(Some(*sum) > open.tally.own() && !self.habits.is_exported, 12);
            }
        }
        open.tally.take(reading);
        (open.has_parts, open.awaits_cost) = (true, price.cost.is_none());
        open.has_transport |= is_transport;
        open.is_squad |= price.count > Some(2);
        doubt
    }

    fn as_part(&self, section: Section, open: &Open, line: &Line<'_>, reading: &Reading) -> i32 {
        let (head, price, habits) = (&self.lines[open.head], reading.price, self.habits);
        let is_priced = open.tally.own().is_some();
        let is_dear = |points| price.cost >= Some(Points::whole(points));
        let is_second_squad = open.has_count
            && price.count >= Some(5)
            && !line.traits.is_gear
            && !line.traits.is_lower_case;
        let is_added = reading.role == Role::Part { added: true };
        if is_under(line, head) {
            let is_like_a_unit =
                is_priced && is_added && (is_dear(100) || is_second_squad && is_dear(50));
            return doubt_if(is_dear(30), 1)
                + doubt_if(is_like_a_unit && !head.traits.is_platoon, 5);
        }
        let is_list = !line.phrase.items.is_empty() && price.count.is_none();
        let sizes_its_squad =
            price.count > Some(2) && !open.has_count && !open.has_parts && head.traits.is_squad;
        let is_squad = is_second_squad || line.traits.is_squad;
        let is_gear_or_leader = line.traits.is_gear || line.traits.is_leader;
        let by_content = match price.cost {
            _ if line.phrase.carries_on => return 0,
            _ if line.shares_line && price.count.is_none() => 3,
            _ if section == Section::Slotless => 6,
            _ if head.traits.is_platoon && !line.traits.is_platoon => {
                doubt_if(!line.traits.is_squad, 2)
            }
            None if is_squad => 8,
            None if is_gear_or_leader || sizes_its_squad => 0,
            None if !habits.is_priced => 6,
            None if habits.has_gear_lines || is_list || !is_priced || line.traits.is_lower_case => {
                0
            }
            None => 2,
            Some(_) if habits.is_exported => 5,
            Some(_) if sizes_its_squad => doubt_if(is_priced, 5),
            Some(_) if !is_dear(30) || !is_dear(60) && is_gear_or_leader => 1,
            Some(_) if open.tally.cost().is_none() && !is_squad => 1,
            Some(_) if !is_priced && !is_squad => 4,
            Some(_) if !is_dear(60) => 6,
            Some(_) => 10,
        };
        let is_twin = line.stems == head.stems && (open.has_count || price.count.is_none());
        by_content
            + doubt_if(is_twin, 4)
            + doubt_if(line.follows_gap, 4)
            + doubt_if(open.is_closed, 5)
    }

    fn as_transport(&self, section: Section, open: &Open, line: &Line<'_>, price: Price) -> i32 {
        let head = &self.lines[open.head];
        if line.says_transport {
            return 0;
        }
        let is_namesake = line.stems.iter().any(|stem| head.stems.contains(stem));
        let has_room =
            open.is_squad && !is_namesake && (!open.has_transport || head.traits.is_platoon);
        let cost = price.cost.unwrap_or_default().floor();
        let by_place = match section {
            _ if is_under(line, head) => 0,
            Section::Transports => IMPOSSIBLE,
            _ if self.habits.is_exported => 5,
            Section::Troops if cost <= 130 => -1,
            Section::Troops => 2,
            _ if cost <= 70 => 1,
            _ if cost <= 100 => 4,
            _ => 6,
        };
        by_place
            + doubt_if(open.tally.cost().is_none() && !is_under(line, head), 8)
            + doubt_if(!has_room, 9)
            + doubt_if(line.follows_gap, 2)
            + doubt_if(price.count > Some(1), 3)
    }

    /// A cost on a line of its own.
    pub(super) fn cost(state: &mut State, cost: Points, added: bool, is_last: bool) -> i32 {
        let Some(open) = &mut state.open else { return IMPOSSIBLE };
        let doubt = match (added, open.tally.own(), open.tally.cost()) {
            (true, own, _) => doubt_if(own.is_none() || !open.awaits_cost, IMPOSSIBLE),
            (false, _, None) => 0,
            (false, _, Some(so_far)) if so_far == cost => -2,
            (false, None, Some(parts)) => doubt_if(cost < parts, 12),
            (false, Some(_), Some(so_far)) => {
                if cost > so_far && open.has_parts && !open.is_closed { 3 } else { 12 }
            }
        };
        open.tally.take_cost(cost, added);
        // Alone at the end, and larger than all the rest, it is more like the total.
        let is_new_habit = is_last && !state.has_cost_lines && state.in_all.points > Points::ZERO;
        let doubt = doubt + doubt_if(is_new_habit && doubt >= 0 && cost > state.in_all.points, 7);
        let is_habit = state.closes_units;
        (state.has_cost_lines, state.closes_units) = (true, open.has_parts || is_habit);
        (open.is_closed, open.awaits_cost) = (open.has_parts || is_habit, false);
        doubt
    }
}

/// Whether the line is set out as belonging to `head`.
fn is_under(line: &Line<'_>, head: &Line<'_>) -> bool {
    let (own, above) = (line.plain.look, head.plain.look);
    own.indent > above.indent
        || own.indent == above.indent && above.bold && !own.bold && !head.slot_leads
}
